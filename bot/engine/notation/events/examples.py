"""Ways to finish a question that is being typed, for autocomplete."""

import re
from contextlib import suppress
from itertools import islice

from bot.engine.notation.events.asking import read_question
from bot.engine.notation.scanner import Scanner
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
_LONGEST_QUESTION = 60  # characters
_LETTERS_ON_A_ROLL = 3  # before a label is taken for the start of an event
_MOST = 12


def event_completions(typed: str, *, for_odds: bool) -> list[str]:
    """Each is all of the text, and can be sent as it stands."""
    if not typed.strip():
        return list(_WITH_NO_DICE) if for_odds else []
    earlier, semicolon, last = typed.rpartition(";")
    if len(last) > _LONGEST_QUESTION:
        return []
    sides = _SIDES.findall(last.lower())
    clauses = [phrase.format(top=sides[-1] if sides else 6) for phrase in _CLAUSES]
    stretches = _STRETCHES if for_odds else ()
    texts = [
        last[: word.start()] + phrase
        for word in _WORD.finditer(last)
        for phrase in (*clauses, *stretches)
        if phrase.startswith(begun := last[word.start() :].lower())
        and (for_odds or len(begun) >= _LETTERS_ON_A_ROLL)
    ]
    if for_odds and last.strip():
        takes_a_clause = _is_an_event(f"{last} even")
        texts += [f"{last.rstrip()} {phrase}" for phrase in (clauses if takes_a_clause else stretches)]
    events = (text for text in dict.fromkeys(texts) if text != last and _is_an_event(text))
    return [earlier + semicolon + text for text in islice(events, _MOST)]


def _is_an_event(text: str) -> bool:
    """Without the door's offers for what is refused, which would be slow at every keystroke."""
    with suppress(Refusal):
        asked = read_question(Scanner(text))
        return bool(asked and isinstance(asked.expression.test, Event))
    return False
