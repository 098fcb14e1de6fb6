"""The forecasts that run in a worker, or in the terminal."""

from contextlib import suppress
from time import process_time

from msgspec import to_builtins
from msgspec.structs import replace

from bot.dnd.scene import Combatant
from bot.engine.exact.budget import TooCostly
from bot.errors import Refusal
from bot.features.forecast.cards import details_card, forecast_card
from bot.features.forecast.lineup import MAX_FIGHTS, USUAL_FIGHTS, Forecast, Lineup, check_playable
from bot.features.forecast.omissions import not_counted, with_unknown_saves
from bot.features.forecast.rating import rating_of
from bot.features.forecast.report import ForecastQuestion, ForecastReport
from bot.features.forecast.variations import commonest, variations_of
from bot.ui.as_json import Json
from bot.ui.card import Card
from bot.workers.answer import Answer

_SEED = 1  # so that Details, and one more and then one fewer, show the card's own figures
_FIGHTS_FOR_A_VARIATION = 2_000
_SECONDS_FOR_EXTRAS = 6  # after which no other forecast is begun, so that a huge fight still gets its answer


def with_variations(question: ForecastQuestion) -> Card:
    lineup, forecaster, start = question.lineup, _Forecaster(question, _SEED), process_time()
    report = forecaster.report(USUAL_FIGHTS)

    def play(other: Lineup, fights: int = _FIGHTS_FOR_A_VARIATION) -> Forecast:
        if process_time() - start > _SECONDS_FOR_EXTRAS:
            raise TimeoutError
        return forecaster.play(other, fights)

    with suppress(TimeoutError):
        if lineup.tactics == "spread" and len(lineup.party) > 1:
            report = replace(report, ganging_up=play(replace(lineup, tactics="focus"), USUAL_FIGHTS))
        report = replace(report, variations=variations_of(lineup, _varied(question), report.forecast, play))
    return forecast_card(report)


def details(question: ForecastQuestion) -> Card:
    return details_card(_Forecaster(question, _SEED).report(USUAL_FIGHTS))


def alone(question: ForecastQuestion, fights: int, seed: int | None) -> Answer:
    """Only the encounter that was asked for."""
    if not 1 <= fights <= MAX_FIGHTS:
        raise Refusal(f"`fights` is a whole number from 1 to {MAX_FIGHTS:,}.")
    if seed is not None and seed < 0:
        raise Refusal("`seed` is a whole number from 0 up.")
    report = _Forecaster(question, seed).report(fights)
    return Answer(lambda limit: details_card(report, limit, whole=True), lambda: _json(report))


class _Forecaster:
    """Plays one encounter and its variations, with the same tables."""

    def __init__(self, question: ForecastQuestion, seed: int | None) -> None:
        from bot.features.forecast.kinds import Kinds  # it loads numpy

        check_playable(question.lineup)
        self._question, self._seed, self._kinds = question, seed, Kinds(question.lineup)

    def report(self, fights: int) -> ForecastReport:
        """Ask before any variation is played, so that it names what these fights never used."""
        lineup = self._question.lineup
        forecast = self.play(lineup, fights)
        omissions = not_counted(lineup, self._kinds.used_by)
        return ForecastReport(
            self._question, forecast, omissions, with_unknown_saves(lineup), rating_of(lineup)
        )

    def play(self, lineup: Lineup, fights: int) -> Forecast:
        from bot.features.forecast.playing import play

        try:
            return play(lineup, fights, self._seed, self._kinds)
        except TooCostly:
            raise Refusal("An action there has too many dice to work out. Give it fewer.") from None


def _varied(question: ForecastQuestion) -> Combatant:
    name = None if question.varied is None else question.monsters[question.varied][1]
    named = (each for each in question.lineup.monsters if each.creature.name == name)
    return next(named, None) or commonest(question.lineup)


def _json(report: ForecastReport) -> Json:
    left_out = [f"{each.name}: {thing}" for each in report.omissions for thing in each.things]
    return {**to_builtins(report.forecast), "not_counted": left_out}
