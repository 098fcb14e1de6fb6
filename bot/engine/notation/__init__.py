"""The dice language. Every character is understood, is part of a label, or the input is refused."""

from functools import lru_cache

from bot.engine.limits import MAX_CHARACTERS, check_dice
from bot.engine.notation.grammar import SavedRolls, labelled, read_command, read_total
from bot.engine.notation.spelling import reading, written
from bot.engine.tree import Expression, Node, Part
from bot.errors import Refusal

__all__ = [
    "SavedRolls",
    "labelled",
    "only",
    "parse",
    "parse_all",
    "reading",
    "recall",
    "recall_total",
    "written",
]

_MOST_OFFERS = 5
_MOST_ATTEMPTS = 20


def parse(text: str) -> Expression:
    """One expression. Raises Refusal, a ValueError, for anything else."""
    return only(parse_all(text))


def parse_all(text: str, saved: SavedRolls = dict) -> list[Part]:
    """A whole command, which may repeat and may hold several rolls."""
    try:
        return _checked(text, saved)
    except Refusal as refusal:
        refusal.suggestions = _usable(refusal.suggestions, saved)
        refusal.about_dice = True
        raise


def only(parts: list[Part]) -> Expression:
    if len(parts) > 1 or parts[0].times > 1:
        raise Refusal("Give one roll here, with no repeat and no `;`.")
    return parts[0].expression


@lru_cache(maxsize=512)
def recall(text: str) -> tuple[Part, ...]:
    """Reads back what `reading` or `written` wrote, which labels may have taken past the length limit."""
    return tuple(read_command(text, dict))


@lru_cache(maxsize=512)
def recall_total(text: str) -> Node:
    """Reads back the reading of a total, which in `15 >= d20` has no dice."""
    return read_total(text)


def _checked(text: str, saved: SavedRolls) -> list[Part]:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"The limit is {MAX_CHARACTERS} characters.")
    parts = read_command(text, saved)
    check_dice(parts)
    return parts


def _usable(offers: tuple[str, ...], saved: SavedRolls) -> tuple[str, ...]:
    """The offers that roll, in canonical form. One that is unclear in its turn gives way to its own."""
    waiting = list(offers)
    usable: dict[str, None] = {}
    for _ in range(_MOST_ATTEMPTS):
        if not waiting:
            break
        try:
            usable[written(_checked(waiting.pop(0), saved))] = None
        except Refusal as refusal:
            waiting[:0] = refusal.suggestions
    return tuple(offer for offer in usable if len(offer) <= MAX_CHARACTERS)[:_MOST_OFFERS]
