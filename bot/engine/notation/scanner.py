"""A position in what someone typed, and refusals that point at it.

The notation's patterns are plain text until first used, since compiling them all would slow the start.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from string import ascii_lowercase, ascii_uppercase

from bot.engine.bounds import MAX_TOTAL
from bot.engine.notation.names import Lookup, NameUsed
from bot.engine.tree import COMPARE, Sign
from bot.errors import Refusal
from bot.text import EMOJI, MENTION

SIGN = r"(?:>=|<=|=>|=<|==|[≥≤><=])"
SIGNS: dict[str, Sign] = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}
SIGNS |= {sign: sign for sign in COMPARE}
WORD_START = r"(?<![^\W_])"
WORD_END = r"(?![^\W_])"
FATE_F = r"f(?=(?:[kdp][hl]?|r[or]?|m[ia]|[txe])?(?![a-z]))"  # alone or before a modifier, not in a word
ENGLISH_DIE = rf"d(?:[0-9]|%|\{{|{FATE_F})"
DIE = rf"(?:{ENGLISH_DIE}|[wкд][0-9])"
OPERAND = rf"(?:[0-9(\[{{]|{DIE}|m(?:in|ax) *\()"

# One character for one, so that a place in the folded text is a place in what was typed.
# NFKC would not do: it reads d6² as d62.
_FOLD = {
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **str.maketrans(ascii_uppercase + "КД", ascii_lowercase + "кд"),
    **dict.fromkeys(map(ord, "−–—‒‐‑➖"), "-"),
    **dict.fromkeys(map(ord, "×✕✖∗"), "*"),
    **dict.fromkeys(map(ord, "÷➗∕"), "/"),
    ord("➕"): "+",
    ord("`"): " ",
    **{code: " " for code in range(0x3001) if chr(code).isspace()},
}
_INVISIBLE = "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
_COMMAND = r"(?i)(?:[/!](?:roll|r)|roll) +(?:dice: *)?(?=\S)"
_ROLE_OR_CHANNEL = r"<(?:@&|#)[0-9]{15,20}>"
_MARKUP = f"{MENTION.pattern}|{EMOJI.pattern}|{_ROLE_OR_CHANNEL}"
_OPAQUE = "\ufffc"  # stands for markup, whose digits and words are not the roller's

_compiled = cache(re.compile)


def fold(text: str) -> str:
    return text.translate(_FOLD)


class Scanner:
    def __init__(
        self, typed: str, names: Lookup | None = None, *, stored: bool = False, for_odds: bool = False
    ) -> None:
        self.typed = _unwrap(typed if typed.isascii() else re.sub(_INVISIBLE, "", typed))
        self.text = fold(self.typed)
        if "<" in self.typed:
            self.text = fold(re.sub(_MARKUP, lambda found: _OPAQUE * len(found[0]), self.typed))
        self.at = 0
        self.stored = stored  # the text is a canonical reading, so there is nothing to ask about
        self.for_odds = for_odds  # so a word is more likely a question than a label
        self.roll_start = 0  # of the roll being read, after its repeat
        self.tips: dict[str, str] = {}  # why, by the rewritten input that someone may have meant
        self.names = names or Lookup()
        self.named: dict[int, NameUsed] = {}  # by where each starts, since a roll may be read twice

    def peek(self, pattern: str, at: int | None = None) -> re.Match[str] | None:
        return _compiled(pattern).match(self.text, self.at if at is None else at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := _compiled(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def search(self, pattern: str, start: int, end: int) -> re.Match[str] | None:
        return _compiled(pattern).search(self.text, start, end)

    def as_typed(self, found: re.Match[str], group: int = 0) -> str:
        return self.typed[slice(*found.span(group))].strip()

    def term_ends(self) -> bool:
        """Whether a plus, a minus or the end is next. One usually is, which saves trying all else."""
        return self.text[self.at : self.at + 1] in "+-"

    def skip_spaces(self) -> None:
        self.take(" *")

    def part_end(self) -> int:
        return len(self.text) if (end := self.text.find(";", self.at)) < 0 else end

    def number(self, digits: str) -> int:
        if abs(value := int(digits)) > MAX_TOTAL:
            raise self.refusal("That number passes the limit of ±10^15.", self.at - 1)
        return value

    def refusal(self, message: str, at: int | None = None, offers: Iterable[str] = ()) -> Refusal:
        return Refusal(message, suggestions=offers, place=(self.typed, self.at if at is None else at))

    def ask(self, why: str, start: int, end: int, *meanings: str) -> Refusal:
        """A refusal that points at a stretch of the input, and offers each meaning in its place."""
        return self.refusal(why, start, self.rewritten(start, end, *meanings))

    def rewritten(self, start: int, end: int, *replacements: str) -> list[str]:
        """The whole input once for each way to rewrite a stretch of it."""
        return [self.typed[:start] + new + self.typed[end:] for new in replacements]


def _unwrap(text: str) -> str:
    """Takes off what a paste brings along: backticks or square brackets around it all, and `/roll`."""
    text = text.strip()
    while len(text) > 1 and (text[0] == text[-1] == "`" or (text[0] == "[" and _closes_last(text))):
        text = text[1:-1].strip()
    command = _compiled(_COMMAND).match(text)
    return _unwrap(text[command.end() :]) if command else text


def _closes_last(text: str) -> bool:
    *inside, last = accumulate((char == "[") - (char == "]") for char in text)
    return all(inside) and not last
