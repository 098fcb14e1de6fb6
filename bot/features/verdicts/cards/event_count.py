"""How often an event came up. It stands above the verdict, and never passes one itself."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.events import TOTAL, limits_of
from bot.engine.notation.events.clauses import condition_words
from bot.engine.tree import Event, Expression, single_die
from bot.fairness.event_counts import EventCount
from bot.table.stored.rolls import Source
from bot.text import MAX_NAME, one_line
from bot.ui.card import MAX_TEXT, Card, cut, lines, paragraphs
from bot.ui.markdown import code
from bot.ui.numbers import count, decimal, one_in, whole_percent

_ORDINARY = 0.1  # a tail from which a count needs no excuse
_RAREST = 1e-9
_MOST_LISTED = 6
_SOURCES = {"bot": "the bot's dice", "physical": "real dice"}


def channel_count_lines(
    event: Expression, counts: Sequence[tuple[Source, EventCount]], whose: str | None
) -> str:
    """`whose` is a player's name, ready to show."""
    (source, found), *others = counts
    apart = (
        f"-# Those are {_SOURCES[source]}. "
        f"With {_SOURCES[other]} it came up {_times(its.times)} in {_throws(its)}."
        for other, its in others
        if its.rolls
    )
    return _count_lines(event, found, whose, next(apart, None))


def _count_lines(
    event: Expression, found: EventCount, whose: str | None = None, note: str | None = None
) -> str:
    if not found.rolls:
        return lines(f"**No throws to count {_name(event)} in.**", _left_out(found))
    die, by = single_die(event.total), f" by {whose}" if whose else ""
    came_up = f"came up {_times(found.times)}" if found.times else "never came up"
    return lines(
        f"### {_name(event)} {came_up} in {_throws(found)}{by}",
        f"**{_usual(found)}** {_rarity(found, 'face' if die else 'total')}",
        f"-# Every {die.name} that was thrown counts, kept or not." if die else None,
        note,
        _left_out(found),
        "-# You picked this after seeing the dice, so it is no verdict. The verdict is below.",
    )


def file_count_lines(event: Expression, counts: Sequence[tuple[str, EventCount]]) -> str:
    if len(counts) == 1:
        return _count_lines(event, counts[0][1])
    ranked = sorted(counts, key=lambda pair: pair[1].tail)
    each = (
        f"{code(one_line(name, MAX_NAME))}: **{_times(found.times)}** in {_throws(found)}. {_usual(found)}"
        for name, found in ranked[:_MOST_LISTED]
    )
    return lines(
        f"### {_name(event)} came up {_times(sum(found.times for _, found in counts))} in all",
        *each,
        f"-# … and {len(ranked) - _MOST_LISTED} more." if ranked[_MOST_LISTED:] else None,
        f"The first is the furthest out. {_rarity(replace(ranked[0][1], any_total=None), '')}",
        f"-# It is one of {len(ranked)}, picked after seeing the dice, so it is no verdict.",
    )


def above(counted: str, verdict: Card, limit: int = MAX_TEXT) -> Card:
    return replace(verdict, text=cut(paragraphs(counted, verdict.text), limit))


def _name(event: Expression) -> str:
    assert isinstance(event.test, Event)
    words = condition_words(event.test.condition)
    [first, *more] = limits_of(event.test.condition)
    if not more and first.measure == TOTAL and words.startswith("total "):
        return words.removeprefix("total ")
    if words.startswith("no "):
        return cut(f"A throw with {words}", 80)
    return cut(words[0].upper() + words[1:], 80)


def _times(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times:,} times")


def _throws(found: EventCount) -> str:
    return count(found.rolls, "throw")


def _usual(found: EventCount) -> str:
    if found.expected < 0.5:
        return (
            "Not at all is usual."
            if found.expected < 0.05
            else f"About {decimal(found.expected, 1)} is the average."
        )
    return f"About {_times(round(found.expected))} is usual."


def _rarity(found: EventCount, kind: str) -> str:
    side = "low" if found.times < found.expected else "high"
    if found.tail >= _ORDINARY:
        return (
            f"That is ordinary: fair dice give a count that {side} {whole_percent(found.tail)} of the time."
        )
    rarity = f"Fair dice give a count that {side} {_how_often(found.tail)}"
    if found.any_total is None:
        return f"{rarity}."
    return f"{rarity}, and some {kind} or other is that far out {_how_often(found.any_total)}."


def _how_often(chance: float) -> str:
    if chance < _RAREST:
        return "less than 1 time in a billion"
    if chance > 0.6:
        return "more often than not"
    return (
        f"about 1 time in {round(1 / chance)}"
        if chance > 0.01
        else f"about {one_in(chance).replace(' in', ' time in')}"
    )


def _left_out(found: EventCount) -> str | None:
    if not found.left_out:
        return None
    return f"-# Left out: {count(found.left_out, 'throw')} of which only the total is known."
