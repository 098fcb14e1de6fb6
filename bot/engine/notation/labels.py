"""Reads what follows the dice as a label, unless it looks as if it was meant to change the roll."""

import re

from bot.engine.notation.keywords import KEYWORD
from bot.engine.notation.pools import ONE_MODIFIER
from bot.engine.notation.scanner import DIE, SIGN, WORD_END, Scanner
from bot.errors import Refusal

_WORD_START = r"(?<![^\W_])"
_TAIL = re.compile(r"([^;#]*)[^;]*")
_STARTS_WITH_NUMBER = re.compile(r"[\W_]*\d")
_DICE = re.compile(rf"(?<![^\W\d_]){DIE}")
_ADDED_DICE = re.compile(rf"[-+] *[0-9]*{DIE}\S*")
_KEYWORD = re.compile(rf"[-(\[]?{_WORD_START}({KEYWORD}){WORD_END}[)\]]?")
_ARITHMETIC = re.compile(rf"((?:[-+*/^]|{SIGN}|{_WORD_START}(?:x|vs\.?|dc:?|plus|minus|times)) *\(?[0-9]+)")
# Without a number, only those that are not also a word or an initial.
_MODIFIER = re.compile(
    rf"{_WORD_START}((?=[a-z]{{1,3}}(?:{SIGN}|[0-9]))(?>{ONE_MODIFIER})+"
    rf"|[kd][hl](?: [0-9]+)?|[ekr] [0-9]+|e(?= *$)){WORD_END}"
)
_KEEP_IN_WORDS = re.compile(
    rf"{_WORD_START}(keep|drop)(?:p?ing)? +(?:the +)?(?:([0-9]+) +)?"
    rf"(?:(high(?:est)?|best|top)|low(?:est)?|worst)(?: +([0-9]+))?{WORD_END}"
)
# Other bots' modifiers that have no spelling here, and changes that are asked for in words.
_UNSUPPORTED = re.compile(
    rf"{_WORD_START}(?:(?:b|c[sf]|ds|k|km|ra|tl){SIGN}?[0-9]+{WORD_END}"
    r"|(?:keep|drop|re-?roll|explode)(?:ing)? +(?:on +)?(?:[0-9]+|ones))"
)


def read_label(scan: Scanner) -> str:
    """Reads to the next semicolon or the end."""
    return _Tail(scan).label()


def is_note(text: str) -> bool:
    """Whether what stands in square brackets after a die, as in `1d8[slashing]`, can only be a label."""
    return _has_words(text) and not any(pattern.search(text) for pattern in (_DICE, _KEYWORD, _ARITHMETIC))


class _Tail:
    def __init__(self, scan: Scanner) -> None:
        self._scan = scan
        self._dice_end = len(scan.text[: scan.at].rstrip())
        scan.skip_spaces()
        tail = scan.take(_TAIL)
        assert tail
        self._start, self._end = tail.span()
        self._unmarked = tail[1].rstrip()  # all before any "#"
        self._words_start = self._start + self._unmarked.startswith(("!", ",", ":"))

    def label(self) -> str:
        if not self._unmarked:
            return self._scan.typed[self._start + 1 : self._end]
        if refusal := self._bad_start() or self._hidden_change():
            raise refusal
        if not _has_words(self._unmarked):
            raise self._scan.refusal("I don't know what this means.", self._start)
        return self._scan.typed[self._words_start : self._end]

    def _bad_start(self) -> Refusal | None:
        scan, start, text = self._scan, self._start, self._unmarked
        touches = start == self._dice_end
        if text[0] == "!" and (touches or not text[1:].lstrip()[:1].isalpha()):
            message = "`!` explodes the dice that it touches, and after a space starts a label."
            return self._refusal(message, start, *scan.rewritten(self._dice_end, start, ""))
        if text[0] in ")]":
            return scan.refusal("This bracket closes nothing.", start)
        if dice := self._search(_DICE):
            added = self._search(_ADDED_DICE)
            offers = (
                [self._moved(added, added[0])]
                if added
                else []
                if touches and text[0] != ","
                else self._joined("+", "; ")
            )
            return self._refusal(
                "There are more dice here, with nothing to say how they count.", dice.start(), *offers
            )
        if _STARTS_WITH_NUMBER.match(text) or text[0].isnumeric():
            closed_up = self._joined("") if scan.text[self._dice_end - 1].isalpha() else []
            offers = [*closed_up, *self._joined("+", " # ")] if text[0] in "0123456789" else []
            return self._refusal(
                "This number has no sign before it. A label that starts with one needs `#`.", start, *offers
            )
        if touches and text[0] not in ",:[" and scan.text[start - 1] != "]" and not self._search(_MODIFIER):
            if len(text) < 3:  # another bot's modifier, such as !p
                return scan.refusal("I don't know this modifier.", start)
            return self._refusal("I don't know this modifier. A label needs a space before it.", start)
        return None

    def _hidden_change(self) -> Refusal | None:
        if found := self._search(_KEYWORD):
            offers = [self._moved(found, found[1])]
        elif found := self._search(_MODIFIER):
            offers = [self._moved(found, found[1].replace(" ", ""), onto_pool=True)]
        elif found := self._search(_KEEP_IN_WORDS):
            modifier = found[1][0] + ("h" if found[3] else "l") + (found[2] or found[4] or "1")
            offers = [self._moved(found, modifier, onto_pool=True)]
        elif found := self._search(_ARITHMETIC):
            offers = [self._moved(found, found[1])]
        elif found := self._search(_UNSUPPORTED):
            offers = []
        else:
            return None
        return self._refusal(
            f"`{found[0]}` would be part of the label here, and not count.", found.start(), *offers
        )

    def _search(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(self._scan.text, self._start, self._start + len(self._unmarked))

    def _joined(self, *joints: str) -> list[str]:
        return self._scan.rewritten(self._dice_end, self._words_start, *joints)

    def _moved(self, found: re.Match[str], piece: str, *, onto_pool: bool = False) -> str:
        """The input with this taken out of the label, and `piece` put after the dice or their last pool."""
        typed, place = self._scan.typed, self._scan.pool_end if onto_pool else self._dice_end
        rest = typed[self._words_start : found.start()] + typed[found.end() :]
        return f"{typed[:place]}{'' if onto_pool else ' '}{piece}{typed[place : self._dice_end]} {rest}"

    def _refusal(self, message: str, at: int, *offers: str) -> Refusal:
        as_label = self._joined(" # ") if _has_words(self._unmarked) else []
        return self._scan.refusal(message, at, [*offers, *as_label])


def _has_words(text: str) -> bool:
    """Letters, or emoji and other signs beyond ASCII."""
    return any(char.isalpha() or not (char.isascii() or char.isnumeric()) for char in text)
