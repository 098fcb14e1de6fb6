"""A position in what someone typed, and refusals that point at it."""

import re
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

from bot.engine.bounds import MAX_TOTAL
from bot.engine.notation.names import Lookup, NameUsed
from bot.engine.tree import Sign
from bot.errors import Refusal
from bot.text import EMOJI, MENTION

SIGN = r"(?:>=|<=|=>|=<|==|[≥≤><=])"
SIGNS: dict[str, Sign] = {
    ">=": ">=",
    "=>": ">=",
    "≥": ">=",
    ">": ">",
    "<=": "<=",
    "=<": "<=",
    "≤": "<=",
    "<": "<",
    "=": "=",
    "==": "=",
}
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
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_COMMAND = re.compile(r"(?:[/!](?:roll|r)|roll) +(?:dice: *)?(?=\S)", re.IGNORECASE)
_ROLE_OR_CHANNEL = r"<(?:@&|#)[0-9]{15,20}>"
_MARKUP = re.compile(f"{MENTION.pattern}|{EMOJI.pattern}|{_ROLE_OR_CHANNEL}")
_OPAQUE = "\ufffc"  # stands for markup, whose digits and words are not the roller's
_SPACES = re.compile(" *")


def fold(text: str) -> str:
    return text.translate(_FOLD)


class Scanner:
    def __init__(
        self, typed: str, names: Lookup | None = None, *, stored: bool = False, for_odds: bool = False
    ) -> None:
        self.typed = _unwrap(typed if typed.isascii() else _INVISIBLE.sub("", typed))
        self.text = fold(self.typed)
        if "<" in self.typed:
            self.text = fold(_MARKUP.sub(lambda found: _OPAQUE * len(found[0]), self.typed))
        self.at = 0
        self.stored = stored  # the text is a canonical reading, so there is nothing to ask about
        self.for_odds = for_odds  # so a word is more likely a question than a label
        self.roll_start = 0  # of the roll being read, after its repeat
        self.tips: dict[str, str] = {}  # why, by the rewritten input that someone may have meant
        self.names = names or Lookup()
        self.named: dict[int, NameUsed] = {}  # by where each starts, since a roll may be read twice

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def term_ends(self) -> bool:
        """Whether a plus, a minus or the end is next. One usually is, which saves trying all else."""
        return self.text[self.at : self.at + 1] in "+-"

    def skip_spaces(self) -> None:
        self.take(_SPACES)

    def part_end(self) -> int:
        return len(self.text) if (end := self.text.find(";", self.at)) < 0 else end

    def number(self, digits: str) -> int:
        if abs(value := int(digits)) > MAX_TOTAL:
            raise self.refusal("That number passes the limit of ±10^15.", self.at - 1)
        return value

    def refusal(self, message: str, at: int | None = None, offers: Iterable[str] = ()) -> Refusal:
        return Refusal(message, suggestions=offers, place=(self.typed, self.at if at is None else at))

    def rewritten(self, start: int, end: int, *replacements: str) -> list[str]:
        """The whole input once for each way to rewrite a stretch of it."""
        return [self.typed[:start] + new + self.typed[end:] for new in replacements]

    def tip(self, why: str, start: int, end: int, replacement: str) -> None:
        self.tips[self.typed[:start] + replacement + self.typed[end:]] = why


def _unwrap(text: str) -> str:
    """Takes off what a paste brings along: backticks or square brackets around it all, and `/roll`."""
    text = text.strip()
    while len(text) > 1 and (text[0] == text[-1] == "`" or _bracketed(text)):
        text = text[1:-1].strip()
    command = _COMMAND.match(text)
    return _unwrap(text[command.end() :]) if command else text


def _bracketed(text: str) -> bool:
    depth = 0
    for index, char in enumerate(text):
        depth += (char == "[") - (char == "]")
        if depth <= 0:
            return index == len(text) - 1 and char == "]"
    return False
