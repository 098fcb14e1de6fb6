"""The reply to a simulation."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.notation import reading
from bot.engine.simulation import Simulation
from bot.engine.tree import Event, Expression
from bot.features.odds.cards.event_cards import trials_card
from bot.features.odds.cards.wording import honest_percent, method_note, unknown_target_note
from bot.features.odds.contests import doubtful
from bot.ui.card import MAX_TEXT, Card, length, lines
from bot.ui.charts.panels import Bins, Panel, chances_of
from bot.ui.markdown import code
from bot.ui.numbers import count, decimal, percent


def simulation_card(expression: Expression, run: Simulation, limit: int = MAX_TEXT) -> Card:
    if isinstance(expression.test, Event):
        return _event_card(expression, expression.test, run, limit)
    theory = "exact" if run.exact.method != "simulated" else "reference"
    chances = chances_of(run.exact)
    bins = Bins([chances], include=run.counts)
    panel = Panel(
        f"{count(run.rolls, 'roll')} of {reading(expression.total)}",
        bins.labels,
        bars=("simulated", [times / run.rolls for times in bins.add_up(run.counts)]),
        curves=((theory, bins.add_up(chances)),),
        caption=bins.caption,
    )
    figures, note = (
        lines(*_figures(expression, run, theory), unknown_target_note(expression)),
        None if run.exact.method == "exact" else f"-# The line: {method_note(run.exact)}",
    )
    listing = "\n".join(f"{' '.join(map(str, faces))} = {total}" for faces, total in run.listing)
    text = lines(figures, listing and f"```\n{listing}\n```", note)
    if length(text) <= limit:
        return Card(text, panels=(panel,))
    text = lines(figures, "Each roll's faces and total are in the file.", note)
    return Card(text, panels=(panel,), file=("rolls.txt", listing.encode()))


def _event_card(expression: Expression, event: Event, run: Simulation, limit: int) -> Card:
    listing = "\n".join(
        f"{' '.join(map(str, faces))}  {'yes' if yes else 'no'}" for faces, yes in run.listing
    )
    card = trials_card(expression, event, run, listing and f"```\n{listing}\n```")
    if length(card.text) <= limit:
        return card
    card = trials_card(expression, event, run, "Each roll's faces are in the file.")
    return replace(card, file=("rolls.txt", listing.encode()))


def _figures(expression: Expression, run: Simulation, theory: str) -> Iterator[str]:
    yield f"### {count(run.rolls, 'simulated roll')} of {code(reading(expression))}"
    if run.successes is not None and run.exact.chance is not None:
        expected = (
            f", {theory} {percent(run.exact.chance)}"
            if run.exact.method == "exact" or 0 < run.exact.chance < 1
            else ""
        )
        yield f"Succeeded {count(run.successes, 'time')}: **{percent(run.successes / run.rolls)}**{expected}"
    elif run.outcomes:
        for name, times in reversed(run.outcomes.items()):
            chance = honest_percent(doubtful(run.exact.chances[name], run.exact))
            yield f"{name.capitalize()} **{percent(times / run.rolls)}**, {theory} {chance}"
    yield f"Mean **{decimal(run.mean, 4)}**, {theory} {decimal(run.exact.mean, 4)}"
    yield f"Variance **{decimal(run.variance, 4)}**, {theory} {decimal(run.exact.variance, 4)}"
    yield f"TV distance **{run.tv:.4f}**, noise level {run.noise_tv:.4f}"
    yield "-# The distance is the share of rolls that fell off theory. Chance puts it near the noise level."
    if run.exact.method == "simulated":
        yield "The reference is a sample too, so the distance runs above the noise level."
    elif run.noise_tv > 1.1 * run.expected_tv:
        yield f"With few rolls a total, the noise level overshoots: chance gives {run.expected_tv:.4f}."
    if run.listing:
        yield f"Grand total **{sum(total for _, total in run.listing)}**, average **{decimal(run.mean)}**"
    if run.seed is not None:
        yield f"Seed {run.seed} repeats this run."
