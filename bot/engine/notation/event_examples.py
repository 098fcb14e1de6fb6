"""Ways to finish a question that is being typed, for autocomplete."""

import re
from contextlib import suppress

from bot.engine.notation import read_dice
from bot.engine.tree import Event
from bot.errors import Refusal

_CLAUSES = (
    *("doubles", "at least one {top}", "no 1s", "nat 20", "nat 1", "three of a kind", "four of a kind"),
    *("two pair", "full house", "straight", "small straight", "large straight", "all the same"),
    *(
        "all different",
        "exactly one {top}",
        "at least two {top}s",
        "at most one 1",
        "any {top}",
        "all {top}s",
    ),
    *("snake eyes", "boxcars", "yahtzee", "triples", "no doubles", "shows 1 2", "even", "odd"),
)
_STRETCHES = ("in 10 rolls", "twice in a row", "at least 3 times in 20 rolls", "before total 7")
_WITH_NO_DICE = ("doubles", "4d6 at least one six", "2d6 no 8 in 20 rolls")
_SIDES = re.compile(r"d([0-9]{1,6})")
_WORD = re.compile(r"\S+")
_LONGEST_PHRASE = 7  # words
_LETTERS_ON_A_ROLL = 3  # before a label is taken for the start of an event
_MOST = 12


def event_completions(typed: str, *, for_odds: bool) -> list[str]:
    """Each is all of the text, and can be sent as it stands."""
    if not typed.strip():
        return list(_WITH_NO_DICE) if for_odds else []
    sides = _SIDES.findall(typed.lower())
    phrases = [phrase.format(top=sides[-1] if sides else 6) for phrase in _CLAUSES]
    phrases += _STRETCHES if for_odds else ()
    starts = [word.start() for word in _WORD.finditer(typed)][-_LONGEST_PHRASE:]
    begun = [(typed[:at], typed[at:].lower()) for at in starts]
    if not for_odds:
        begun = [(before, words) for before, words in begun if len(words) >= _LETTERS_ON_A_ROLL]
    elif ";" not in typed[-2:]:
        begun.append((typed.rstrip() + " ", ""))
    texts = (before + phrase for before, words in begun for phrase in phrases if phrase.startswith(words))
    return [text for text in dict.fromkeys(texts) if text != typed and _is_an_event(text)][:_MOST]


def _is_an_event(text: str) -> bool:
    with suppress(Refusal):
        return isinstance(read_dice(text).parts[-1].expression.test, Event)
    return False
