"""The forecasts that run in a worker, or in the terminal."""

from functools import partial

from msgspec import to_builtins
from msgspec.structs import replace

from bot.engine.exact.budget import TooCostly
from bot.errors import Refusal
from bot.features.forecast.cards import details_card, forecast_card
from bot.features.forecast.lineup import MAX_FIGHTS, USUAL_FIGHTS, Forecast, Lineup, check_playable
from bot.features.forecast.rating import rating_of
from bot.features.forecast.repertoire import not_counted, with_unknown_saves
from bot.features.forecast.report import ForecastQuestion, ForecastReport
from bot.features.forecast.variations import commonest, variations_of
from bot.ui.as_json import Json
from bot.ui.card import Card
from bot.workers.answer import Answer

_SEED = 1  # so that Details, and one more and then one fewer, show the card's own figures
_FIGHTS_FOR_A_VARIATION = 2_000


def with_variations(question: ForecastQuestion) -> Card:
    lineup, play = question.lineup, _Forecaster(question.lineup, _SEED).play
    report = _report(question, play(lineup, USUAL_FIGHTS))
    varied = commonest(lineup)
    if question.varied is not None:
        name = question.monsters[question.varied][1]
        varied = next((each for each in lineup.monsters if each.creature.name == name), varied)
    variations = variations_of(lineup, varied, report.forecast, partial(play, fights=_FIGHTS_FOR_A_VARIATION))
    could_gang_up = lineup.tactics == "spread" and len(lineup.party) > 1
    ganging_up = play(replace(lineup, tactics="focus"), USUAL_FIGHTS) if could_gang_up else None
    return forecast_card(replace(report, ganging_up=ganging_up, variations=variations))


def details(question: ForecastQuestion) -> Card:
    return details_card(
        _report(question, _Forecaster(question.lineup, _SEED).play(question.lineup, USUAL_FIGHTS))
    )


def alone(question: ForecastQuestion, fights: int, seed: int | None) -> Answer:
    """Only the encounter that was asked for."""
    if not 1 <= fights <= MAX_FIGHTS:
        raise Refusal(f"`fights` is a whole number from 1 to {MAX_FIGHTS:,}.")
    if seed is not None and seed < 0:
        raise Refusal("`seed` is a whole number from 0 up.")
    report = _report(question, _Forecaster(question.lineup, seed).play(question.lineup, fights))
    return Answer(lambda limit: details_card(report, limit, whole=True), lambda: _json(report))


class _Forecaster:
    """Plays one encounter and its variations, with the same tables."""

    def __init__(self, lineup: Lineup, seed: int | None) -> None:
        from bot.features.forecast.tables import Kinds  # it loads numpy

        check_playable(lineup)
        self._seed, self._kinds = seed, Kinds(lineup)

    def play(self, lineup: Lineup, fights: int) -> Forecast:
        from bot.features.forecast.playing import play

        try:
            return play(lineup, fights, self._seed, self._kinds)
        except TooCostly:
            raise Refusal("An action there has too many dice to work out. Give it fewer.") from None


def _report(question: ForecastQuestion, forecast: Forecast) -> ForecastReport:
    lineup = question.lineup
    return ForecastReport(
        question, forecast, not_counted(lineup), with_unknown_saves(lineup), rating_of(lineup)
    )


def _json(report: ForecastReport) -> Json:
    left_out = [f"{each.name}: {thing}" for each in report.omissions for thing in each.things]
    return {**to_builtins(report.forecast), "not_counted": left_out}
