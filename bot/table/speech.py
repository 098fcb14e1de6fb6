"""Results read aloud, for people whose eyes are not on the chat."""

from collections.abc import Sequence
from itertools import accumulate

from bot.table.request import Shown
from bot.text import shorten
from bot.ui.card import Card, Colour
from bot.ui.markdown import escape, who
from bot.ui.rolls.card import summary

_MOST_TOLD = 120  # characters of results, since Discord stops reading after about 200


def speaking_card(speaks: bool) -> Card:
    if not speaks:
        return Card("🔇 Results are no longer read aloud here.", Colour.QUIET)
    return Card(
        "🔊 Each public roll of my dice here is now read aloud.\n"
        "-# To hear it, have this channel open and allow text-to-speech in Discord's settings."
    )


def spoken_card(shown: Sequence[Shown], own_words: str | None) -> Card:
    return Card(own_words or told(shown), plain=True, spoken=True)


def told(shown: Sequence[Shown]) -> str:
    """In one short line."""
    first = shown[0]
    label = first.roll.expression.label
    every = [escape(shorten(summary(each.roll), 60)).replace(" · ", ", ") for each in shown]
    lengths = accumulate(len(result) + 2 for result in every)
    results = every[: max(sum(length <= _MOST_TOLD for length in lengths), 1)]
    more = f" and {len(every) - len(results)} more" if len(every) > len(results) else ""
    return (
        f"{who(first.player)}{f', {escape(shorten(label, 30))}' if label else ''}: {'; '.join(results)}{more}"
    )
