"""Reads what follows the dice as a label, unless it looks as if it was meant to change the roll."""

import re

from bot.engine.notation.keywords import KEYWORD
from bot.engine.notation.scanner import DIE, SIGN, WORD_END, Scanner
from bot.errors import Refusal

_WORD_START = r"(?<![^\W_])"
_TAIL = re.compile(r"([^;#]*)[^;]*")
_KEYWORD = re.compile(rf"{_WORD_START}{KEYWORD}{WORD_END}")
_DICE = re.compile(rf"(?<![^\W\d_]){DIE}")
_MODIFIERS = r"(?:(?:[kd][hl]|k|r[or]|m[ia]|t)[0-9]+)+"
_CHANGE = re.compile(
    rf"(?:[-+*/^]|{SIGN}) *\(?[0-9]+"
    rf"|{_WORD_START}(?:x|vs\.?|dc:?|plus|minus|times) *[0-9]+"
    rf"|{_WORD_START}{_MODIFIERS}{WORD_END}"
    rf"|{_WORD_START}(?:keep|drop|re-?roll|explode)(?:ing)? +(?:the +|on +)?(?:[0-9]+|highest|lowest|ones)"
)
_STARTS_WITH_NUMBER = re.compile(r"[\W_]*\d")


def read_label(scan: Scanner) -> str:
    """Reads to the next semicolon or the end."""
    dice_end = len(scan.text[: scan.at].rstrip())
    scan.skip_spaces()
    tail = scan.take(_TAIL)
    assert tail
    start, end, unmarked = tail.start(), tail.end(), tail[1].rstrip()
    if not unmarked:
        return scan.typed[start + 1 : end]

    def refuse(message: str, at: int, *offers: str) -> Refusal:
        as_label = scan.rewritten(dice_end, start + unmarked.startswith("!"), " # ")
        return scan.refusal(message, at, [*offers, *(as_label if _has_words(unmarked) else ())])

    def joined(*joints: str) -> list[str]:
        return scan.rewritten(dice_end, start + unmarked.startswith(","), *joints)

    def moved(found: re.Match[str]) -> str:
        """The input with that piece of the label put straight after the dice."""
        typed = scan.typed
        rest = typed[start + unmarked.startswith("!") : found.start()] + typed[found.end() :]
        return f"{typed[:dice_end]} {found[0]} {rest}"

    words = unmarked.removeprefix("!").removeprefix(",").strip()
    if unmarked[0] == "!" and (start == dice_end or not words[:1].isalpha()):
        raise refuse(
            "`!` explodes the dice that it touches, and after a space starts a label.", start, *joined("")
        )
    if unmarked[0] in ")]":
        raise scan.refusal("This bracket closes nothing.", start)
    if dice := _DICE.search(scan.text, start, tail.end(1)):
        message = "There are more dice here, with nothing to say how they count."
        raise refuse(message, dice.start(), *joined("+", "; "))
    if _STARTS_WITH_NUMBER.match(unmarked) or unmarked[0].isnumeric():
        closed_up = joined("") if scan.text[dice_end - 1].isalpha() else []
        offers = [*closed_up, *joined("+", " # ")] if unmarked[0] in "0123456789" else []
        raise refuse(
            "This number has no sign before it. A label that starts with one needs `#`.", start, *offers
        )
    if start == dice_end and unmarked[0] not in ",:" and scan.text[start - 1] != "]":
        if len(unmarked) < 3:  # another bot's modifier, such as !p
            raise scan.refusal("I don't know this modifier.", start)
        raise refuse("I don't know this modifier. A label needs a space before it.", start)
    if keyword := _KEYWORD.search(scan.text, start, tail.end(1)):
        message = f"`{keyword[0]}` is inside the label, so I can't tell whether it applies."
        raise refuse(message, keyword.start(), moved(keyword))
    if change := _CHANGE.search(scan.text, start, tail.end(1)):
        message = f"`{change[0]}` is inside the label, where it would not count."
        raise refuse(message, change.start(), moved(change))
    if not _has_words(unmarked):
        raise scan.refusal("I don't know what this means.", start)
    return scan.typed[start + (unmarked[0] in "!,:") : end]


def is_note(text: str) -> bool:
    """Whether what stands in square brackets after a die, as in `1d8[slashing]`, can only be a label."""
    return _has_words(text) and not _DICE.search(text) and not _KEYWORD.fullmatch(text.strip())


def _has_words(text: str) -> bool:
    """Letters, or emoji and other signs beyond ASCII."""
    return any(char.isalpha() or not (char.isascii() or char.isnumeric()) for char in text)
