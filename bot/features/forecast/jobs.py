"""The forecasts that run in a worker, or in the terminal."""

from functools import partial

from msgspec import to_builtins
from msgspec.structs import replace

from bot.engine.exact.budget import TooCostly
from bot.errors import Refusal
from bot.features.forecast.cards import details_card, forecast_card
from bot.features.forecast.encounter import MAX_FIGHTS, USUAL_FIGHTS, Encounter, Forecast, check_playable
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
    encounter, play = question.encounter, _Forecaster(question.encounter, _SEED).play
    report = _report(question, play(encounter, USUAL_FIGHTS))
    varied = commonest(encounter)
    if question.varied is not None:
        name = question.monsters[question.varied][1]
        varied = next((each for each in encounter.monsters if each.creature.name == name), varied)
    variations = variations_of(
        encounter, varied, report.forecast, partial(play, fights=_FIGHTS_FOR_A_VARIATION)
    )
    could_gang_up = encounter.tactics == "spread" and len(encounter.party) > 1
    ganging_up = play(replace(encounter, tactics="focus"), USUAL_FIGHTS) if could_gang_up else None
    return forecast_card(replace(report, ganging_up=ganging_up, variations=variations))


def details(question: ForecastQuestion) -> Card:
    return details_card(
        _report(question, _Forecaster(question.encounter, _SEED).play(question.encounter, USUAL_FIGHTS))
    )


def alone(question: ForecastQuestion, fights: int, seed: int | None) -> Answer:
    """Only the encounter that was asked for."""
    if not 1 <= fights <= MAX_FIGHTS:
        raise Refusal(f"`fights` is a whole number from 1 to {MAX_FIGHTS:,}.")
    if seed is not None and seed < 0:
        raise Refusal("`seed` is a whole number from 0 up.")
    report = _report(question, _Forecaster(question.encounter, seed).play(question.encounter, fights))
    return Answer(lambda limit: details_card(report, limit, whole=True), lambda: _json(report))


class _Forecaster:
    """Plays one encounter and its variations, with the same tables."""

    def __init__(self, encounter: Encounter, seed: int | None) -> None:
        from bot.features.forecast.tables import Kinds  # it loads numpy

        check_playable(encounter)
        self._seed, self._kinds = seed, Kinds(encounter)

    def play(self, encounter: Encounter, fights: int) -> Forecast:
        from bot.features.forecast.playing import play

        try:
            return play(encounter, fights, self._seed, self._kinds)
        except TooCostly:
            raise Refusal("An action there has too many dice to work out. Give it fewer.") from None


def _report(question: ForecastQuestion, forecast: Forecast) -> ForecastReport:
    encounter = question.encounter
    return ForecastReport(
        question, forecast, not_counted(encounter), with_unknown_saves(encounter), rating_of(encounter)
    )


def _json(report: ForecastReport) -> Json:
    left_out = [f"{each.name}: {thing}" for each in report.omissions for thing in each.things]
    return {**to_builtins(report.forecast), "not_counted": left_out}
