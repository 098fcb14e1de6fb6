"""The odds of one roll's total, or of its test."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from msgspec import Struct

from bot.engine.chances import Odds
from bot.engine.notation import reading
from bot.engine.tree import Event, SystemRoll
from bot.features.odds.cards.wording import (
    answer,
    centre,
    dice_of,
    fraction,
    honest_percent,
    many_rolls,
    spread,
    title,
    weakest_method,
)
from bot.features.odds.contests import Chance
from bot.features.odds.findings import Findings
from bot.text import listed
from bot.ui.card import Card, lines, paragraphs
from bot.ui.charts.panels import Bins, Chances, Panel, chances_of
from bot.ui.markdown import columns
from bot.ui.numbers import brief_percent, decimal, one_in, percent
from bot.ui.rolls.meanings import meaning

PHONE_COLUMNS = 26
_TABLE_ROWS = 26


class TwoDice(Struct, frozen=True):
    doubles: Fraction
    board: tuple[Fraction, Fraction, Fraction] | None = None  # snake eyes, a six, three doubles
    come_out: tuple[Fraction, Fraction, Fraction] | None = None  # a win, a loss, a point


def total_card(
    found: Findings, passing: Sequence[float] | None, ties: Chance | None, two_dice: TwoDice | None
) -> Card:
    """`passing` is the chance of rolling each total and passing with it."""
    if found.chance:
        tied = f"The two sides tie **{honest_percent(ties)}** of the time." if ties else None
        value = found.chance.value
        wait = f"You wait **{many_rolls(1 / value)}** for it, on average." if 0 < value <= 0.5 else None
        head = lines(f"# {answer(found.chance, found.odds)}", title(found), fraction(found.odds), wait, tied)
    else:
        head = f"### {title(found)}"
    if found.sum:
        figures = paragraphs(
            lines(f"**The sum of all {found.times}**", *_figures(found.sum)),
            lines("**Each roll**", *_figures(found)),
        )
    else:
        figures = lines("**Each roll**" if found.times > 1 else None, *_figures(found))
    body = paragraphs(lines(head, figures), lines(*_two_dice(two_dice)) if two_dice else None)
    panels = [total_panel(f"Sum of {dice_of(found)}", found.sum.odds)] if found.sum else []
    panels.append(_panel(found, passing))
    return Card(lines(body, totals_table(found.odds), *_notes(found)), panels=tuple(panels))


def repeated_test_card(found: Findings) -> Card:
    assert found.chance
    assert found.successes
    exactly, or_more = found.successes.exactly, found.successes.or_more
    rows = [[str(n), brief_percent(p), brief_percent(or_more[n])] for n, p in enumerate(exactly)]
    likeliest = exactly.index(max(exactly))
    first = min(max(likeliest - _TABLE_ROWS // 2, 0), max(len(rows) - _TABLE_ROWS, 0))
    each = found.chance
    any_of = Chance(Fraction(or_more[1]), each.unseen and min(each.unseen * found.times, Fraction(1, 2)))
    text = lines(
        f"# {honest_percent(each)} each",
        title(found),
        f"At least one of {found.times} succeeds **{honest_percent(any_of)}**",
        f"On average **{decimal(each.value * found.times)}** succeed",
        None
        if each.unseen
        else columns([["Successes", "Odds", "Or more"], *rows[first : first + _TABLE_ROWS]]),
        None if isinstance(found.expression.test, Event) else f"Each total: {centre(found.odds)}",
        f"Their sum: {centre(found.sum.odds)}" if found.sum else None,
        *_notes(found),
    )
    bars = "", exactly
    return Card(text, panels=(Panel(dice_of(found), [row[0] for row in rows], bars, caption="successes"),))


def total_panel(name: str, odds: Odds) -> Panel:
    chances = chances_of(odds)
    bins = Bins([chances])
    return Panel(name, bins.labels, ("", bins.add_up(chances)), caption=bins.caption)


def _notes(found: Findings) -> list[str]:
    words = meaning(found.expression)
    undecided = (
        isinstance(found.expression.total, SystemRoll) and "Add a `dc` for the chance of each outcome."
    )
    return [undecided or "", words and f"-# {words}", weakest_method([found])]


def _figures(found: Findings) -> Iterator[str]:
    odds = found.odds
    yield centre(odds)
    yield spread(found)
    if odds.method != "simulated":  # where the commonest sample is mostly noise
        totals = odds.likeliest()
        each = percent(odds.probability(totals[0]))
        if len(totals) <= 4:
            yield f"Likeliest **{listed(list(map(str, totals)))}**, {each}{' each' if totals[1:] else ''}"
        else:
            yield f"Likeliest: {len(totals):,} totals from {totals[0]} to {totals[-1]}, {each} each"


def totals_table(odds: Odds) -> str | None:
    outcomes = list(islice(odds.outcomes(), _TABLE_ROWS + 1))
    if len(outcomes) > _TABLE_ROWS or odds.method != "exact":
        return None
    totals = [total for total, _ in outcomes]
    table = {"Sum": ["", "Sum", *map(str, totals)]}
    if odds.denominator < 10**PHONE_COLUMNS:
        table["Ways"] = ["", "Ways", *(str(ways) for _, ways in outcomes)]
    for above, name, chance in (
        ("", "Odds", odds.probability),
        ("At", "most", odds.at_most),
        ("At", "least", odds.at_least),
    ):
        table[name] = [above, name, *(brief_percent(chance(total)) for total in totals)]
    for spare in "Ways", "most", "least":
        if sum(max(map(len, column)) + 1 for column in table.values()) - 1 > PHONE_COLUMNS:
            table.pop(spare, None)
    return columns(list(zip(*table.values(), strict=True)))


def _two_dice(chances: TwoDice) -> Iterator[str]:
    yield f"Doubles: {percent(chances.doubles)}, {one_in(chances.doubles)}"
    if chances.board and chances.come_out:
        (snake_eyes, six, jail), (win, lose, point) = chances.board, map(percent, chances.come_out)
        yield f"Snake eyes: {percent(snake_eyes)}, {one_in(snake_eyes)}"
        yield f"At least one six: {percent(six)}, {six}"
        yield f"Three doubles: {percent(jail)}, {one_in(jail)}"
        yield f"Craps come-out: wins {win}, loses {lose}, point {point}"


def _panel(found: Findings, passing: Sequence[float] | None) -> Panel:
    if not (found.chance and passing):
        return total_panel(reading(found.expression), found.odds)
    chances = chances_of(found.odds)
    bins = Bins([chances])
    shaded = f"succeeds: {honest_percent(found.chance)}", bins.add_up(Chances(chances.totals, passing))
    bars = "fails", bins.add_up(chances)
    return Panel(reading(found.expression), bins.labels, bars, shaded, caption=bins.caption)
