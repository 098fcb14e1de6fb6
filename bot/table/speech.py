"""Results read aloud, for people whose eyes are not on the chat."""

from collections.abc import Sequence
from itertools import accumulate

from bot.engine.doubles import announced_pair
from bot.engine.rolled import Roll
from bot.table.request import PublicRoll
from bot.text import shorten
from bot.ui.card import Card
from bot.ui.markdown import escape, who
from bot.ui.rolls.card import summary

_MOST_TOLD = 120  # characters of results, since Discord stops reading after about 200


def spoken_card(shown: Sequence[PublicRoll], own_words: str | None) -> Card:
    return Card(own_words or told(shown), plain=True, spoken=True)


def told(shown: Sequence[PublicRoll]) -> str:
    """In one short line."""
    first = shown[0]
    label = first.roll.expression.label
    every = [_result(each.roll) for each in shown]
    lengths = accumulate(len(result) + 2 for result in every)
    results = every[: max(sum(length <= _MOST_TOLD for length in lengths), 1)]
    more = f" and {len(every) - len(results)} more" if len(every) > len(results) else ""
    return (
        f"{who(first.player)}{f', {escape(shorten(label, 30))}' if label else ''}: {'; '.join(results)}{more}"
    )


def _result(roll: Roll) -> str:
    words = escape(shorten(summary(roll), 60)).replace(" · ", ", ")
    pair = announced_pair(roll)
    return f"{words}, doubles" if pair and pair.doubles else words
