"""A question for the forecast, and all that its card tells."""

from msgspec import Struct

from bot.features.forecast.lineup import Forecast, Lineup
from bot.features.forecast.omissions import Omission
from bot.features.forecast.rating import Rating
from bot.features.forecast.variations import Variations


class ForecastQuestion(Struct, frozen=True):
    lineup: Lineup
    monsters: tuple[tuple[int, str], ...]  # so many of each name, as they were asked for or as they now stand
    stock: str | None = None  # the stock groups that are the party, as a button holds them
    assumed: bool = False  # nobody asked for those: the channel has no party
    varied: int | None = None  # the place in `monsters` of the one to vary, if not the commonest


class ForecastReport(Struct, frozen=True):
    question: ForecastQuestion
    forecast: Forecast
    omissions: list[Omission]
    unknown_saves: list[str]  # names
    rating: Rating | None
    ganging_up: Forecast | None = None  # if the monsters were to focus, where they were not asked to
    variations: Variations | None = None
