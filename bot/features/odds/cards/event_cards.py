"""The answer to a question such as `4d6 at least one six`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.engine.events import LARGEST_GROUP, Before, Clause, InARow, Often
from bot.engine.notation import reading
from bot.engine.notation.events import clauses
from bot.engine.simulation import Simulation
from bot.engine.tree import Event, Expression
from bot.features.odds.cards.wording import (
    LETTERS,
    answer,
    centre,
    fraction,
    honest_percent,
    key,
    lettered,
    many_rolls,
    method_note,
    title,
    weakest_method,
)
from bot.features.odds.contests import doubtful
from bot.features.odds.event_figures import Curve, EventFigures
from bot.features.odds.findings import Findings
from bot.text import listed
from bot.ui.card import Card, lines, paragraphs
from bot.ui.charts.panels import Panel
from bot.ui.markdown import code
from bot.ui.numbers import count, percent
from bot.ui.rolls.meanings import meaning

_EXPLAINED = {
    clauses.SNAKE_EYES.words: "at least two 1s",
    clauses.BOXCARS.words: "at least two 6s",
    clauses.TWO_PAIR.words: "two faces that each show twice or more",
    clauses.FULL_HOUSE.words: "three of one face and two of another",
    clauses.STRAIGHT.words: "all the dice in a run",
    clauses.SMALL_STRAIGHT.words: "a run of four or more",
    clauses.LARGE_STRAIGHT.words: "a run of five or more",
}


def event_card(found: Findings, event: Event, figures: EventFigures) -> Card:
    assert found.chance
    words = " · ".join(filter(None, (*_explanations(event), meaning(found.expression))))
    text = lines(
        f"# {answer(found.chance, found.odds)}",
        title(found),
        fraction(found.odds),
        *_in_play(event, figures),
        words and f"-# {words}",
        weakest_method([found]),
    )
    if figures.curve:
        return Card(text, panels=(_curve_panel(found.expression, event, figures.curve),))
    return Card(text, panels=(_race_panel(event, found.chance.value, figures.both or Fraction(0)),))


def events_card(options: Sequence[Findings]) -> Card:
    """Among them may be plain tests, and totals that ask nothing."""
    chances = {letter: found.chance for letter, found in zip(LETTERS, options, strict=False) if found.chance}
    highest = max(chance.value for chance in chances.values())
    best = [letter for letter, chance in chances.items() if chance.value == highest]
    leads = "is likelier" if len(chances) == 2 else "is the likeliest"
    head = f"{listed(best)} are as likely as each other" if best[1:] else f"{best[0]} {leads}"
    entries = (
        lines(heading, f"**{answer(found.chance, found.odds)}**" if found.chance else centre(found.odds))
        for heading, found in zip(key(options), options, strict=True)
    )
    names = [name for name, found in zip(lettered(options), options, strict=True) if found.chance]
    heights = [float(chance.value) for chance in chances.values()]
    head = f"### {head}: {honest_percent(chances[best[0]])}" if len(chances) > 1 else ""
    repeats = (
        "-# A repeat's chance is that of each roll." if any(found.times > 1 for found in options) else None
    )
    return Card(
        lines(paragraphs(head, *entries), repeats, weakest_method(options)),
        panels=(Panel("Chance", names, curves=(("", heights),), style="rows"),),
    )


def trials_card(expression: Expression, event: Event, run: Simulation, listing: str) -> Card:
    assert run.successes is not None
    assert run.exact.chance is not None
    seen, theory = run.successes / run.rolls, "exact" if run.exact.method != "simulated" else "reference"
    expected = doubtful(run.exact.chance, run.exact)
    usual = count(round(expected.value * run.rolls), "time")
    text = lines(
        f"### It happened {run.successes:,} of {count(run.rolls, 'time')}: {percent(seen)}",
        code(reading(expression), 200),
        f"The {theory} chance is **{honest_percent(expected)}**, so about {usual} is usual.",
        "-# Each time is a whole set of rolls." if event.stretch else None,
        None if run.seed is None else f"Seed {run.seed} repeats this run.",
        listing,
        None if run.exact.method == "exact" else f"-# The {theory} chance: {method_note(run.exact)}",
    )
    heights = (("", [seen, float(expected.value)]),)
    return Card(
        text, panels=(Panel(reading(expression), ["simulated", theory], curves=heights, style="rows"),)
    )


def _in_play(event: Event, figures: EventFigures) -> Iterator[str]:
    each, wait = f"**{percent(figures.each)}**", figures.wait and f"**{many_rolls(figures.wait)}**"
    if not wait:
        return
    match event.stretch:
        case None if figures.each < 1:
            yield f"You wait {wait} for it, on average."
        case Often():
            yield f"In one roll, {_named(event)} has a chance of {each}. You wait {wait} for it, on average."
        case InARow():
            yield f"In one roll it is {each}. You wait {wait} for the whole run, on average."
        case Before():
            yield f"In one roll they are {each} and **{percent(figures.rival or 0)}**."
            yield f"You wait {wait} for either, on average."
            if figures.both:
                yield f"Both at once, {percent(figures.both)} of the time, is not counted as before."


def _named(event: Event) -> str:
    return "it" if event.target else code(clauses.condition_words(event.condition), 80)


def _explanations(event: Event) -> list[str]:
    every = (clause for condition in event.conditions() for each in condition for clause in each)
    found = dict.fromkeys(f"{clause.words} is {words}" for clause in every if (words := _explained(clause)))
    if isinstance(often := event.stretch, Often) and (often.least, often.most) == (1, None):
        found[f"at least once in the {often.rolls:,}"] = None
    return list(found)[:4]


def _explained(clause: Clause) -> str | None:
    measure, low, high = clause.limits[0]
    if clause.words in _EXPLAINED or measure != LARGEST_GROUP or not low:
        return _EXPLAINED.get(clause.words)
    return f"{low} dice alike, and never more" if high else f"{low} or more dice alike"


def _curve_panel(expression: Expression, event: Event, curve: Curve) -> Panel:
    heights = list(map(float, curve.chances.values()))
    asked = [height if n == curve.asked else 0 for n, height in zip(curve.chances, heights, strict=True)]
    others = "by then" if curve.against == "rolls" and not event.stretch else ""
    this = count(curve.asked, "roll") if curve.against == "rolls" else f"{curve.asked:,} dice"
    return Panel(
        reading(expression),
        list(map(str, curve.chances)),
        (others, heights),
        (f"{this}: {percent(curve.chances[curve.asked])}", asked),
        caption=f"number of {curve.against}",
    )


def _race_panel(event: Event, first: Fraction, both: Fraction) -> Panel:
    assert isinstance(event.stretch, Before)
    shares = {
        "the test" if event.target else clauses.condition_words(event.condition): first,
        clauses.condition_words(event.stretch.rival): max(1 - first - both, Fraction(0)),
        **({"both at once": both} if both else {}),
    }
    return Panel(
        "Which comes first", list(shares), curves=(("", list(map(float, shares.values()))),), style="rows"
    )
