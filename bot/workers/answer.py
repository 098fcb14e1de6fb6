"""What a job has worked out, ready to be shown in either form."""

from collections.abc import Callable
from typing import TypeVarTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.ui.as_json import Json
from bot.ui.card import MAX_TEXT, Card, Picture
from bot.ui.charts.panels import described

Args = TypeVarTuple("Args")


class Answer(Struct, frozen=True):
    card: Callable[[int], Card]  # given the most characters that its text may have
    json: Callable[[], Json]


def as_card(job: Callable[[*Args], Answer | Card], *args: *Args) -> Card:
    """Runs a job and draws its chart, so that only the finished reply leaves the worker."""
    found = job(*args)
    card = found.card(MAX_TEXT) if isinstance(found, Answer) else found
    if not card.panels:
        return card
    from bot.ui.charts.drawing import draw

    return replace(card, panels=(), picture=Picture(draw(card.panels), described(card.panels)))
