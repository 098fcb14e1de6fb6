"""Numbers in a pasted action that its dice do not use, and that could change them."""

import re
from collections.abc import Sequence

from bot.engine.stat_blocks.damage import DICE, Amount
from bot.engine.stat_blocks.paste import COUNTS, NamedParagraph
from bot.errors import Refusal
from bot.text import quoted

_SEVERAL = "|".join(word for word, count in COUNTS.items() if count > 1)
_HARMLESS = re.compile(
    r"\bdc:? ?\d+|\bac \d+|\d(?:st|nd|rd|th)\b|\blevel \d|\bd20\b"
    r"|\b(?:to|has|than|least|by|of) \d+\b(?! ?\()"
    rf"|\b(?:\d{{1,5}}(?:[ /](?:ft\./|to |or )?\d{{1,5}})?|{_SEVERAL})\+?[ -]?(?:[a-z]+ )?"
    r"(?:ft|feet|foot|m\b|miles?|inch|pounds?|rounds?|minutes?|hours?|days?|hit points?|hp|hand|size"
    r"|targets|creatures|or (?:more|fewer|less)|exhaustion|levels?)"
    r"|recharges? \d(?: ?- ?\d)?|\d ?/ ?(?:day|turn)"
)
_REPEAT_IN_HEADING = re.compile(
    rf"\b[x×] ?([2-9])\b|\b([2-9]) ?[x×](?!\w)"
    rf"|(?:^|\()([2-9]|{_SEVERAL})(?: attacks| times)?(?:\)| (?=\w+s\b))"
)
_REPEAT = re.compile(
    rf"\b(?:attacks?|this attack|strikes?|hits?) (twice|(?:{_SEVERAL}) times)"
    rf"|\b({_SEVERAL}|[2-9])(?: \w+){{1,3}}?s\b"
)
_WIDER_CRITICAL = re.compile(r"crit[^.]*?\b(1[5-9])\b|\b(1[5-9]) ?(?:-|or|to) ?20\b[^.]*crit")
_AVERAGED = re.compile(r"(\d{1,9}) ?\( ?(\d{1,9})d(\d{1,9})(?: ?([-+] ?\d{1,9}))? ?\)")
_BRACKETED_DICE = re.compile(r"\b(\d{1,9}) ?\(([\dlios ]*d[\dlios ]+(?:[-+][\dlios ]+)*|\d+d\d+ \d+)\)")
_SCANNED_NUMBER = re.compile(r"(?<=[-+])(?:[1li] ?[\dlio]|[li])(?= to hit|, r)|(?<=\bdc )[1li] ?[\dlio]\b")
_LOOKALIKES = str.maketrans("lios", "1105", " ")


def repeats(entry: NamedParagraph, amounts: Sequence[Amount]) -> int | None:
    """How many times it may be meant to be made, as in `Claw (x2)` or "creates four darts"."""
    opening = _HARMLESS.sub("", entry.text[: amounts[0].start] if amounts else entry.text)
    opening = opening.partition("hit:")[0]
    found = (
        _REPEAT_IN_HEADING.search(f"{entry.name} {entry.brackets}".strip().lower())
        or _REPEAT.search(opening)
        or next((each for each in _REPEAT.finditer(entry.text) if each[1]), None)
    )
    word = found[found.lastindex or 0].split()[0] if found else ""
    return int(word) if word.isdecimal() else COUNTS.get(word)


def critical_from(text: str) -> int | None:
    found = _WIDER_CRITICAL.search(text)
    return int(found[1] or found[2]) if found else None


def mended(text: str) -> str:
    """A scanned page turns 1d8 into ld8 and +11 into +1 1. Dice are mended only if their average agrees."""

    def dice(found: re.Match[str]) -> str:
        if re.fullmatch(DICE, found[2].strip()):
            return found[0]
        guess = f"{found[1]} ({found[2].translate(_LOOKALIKES)})"
        if _AVERAGED.fullmatch(guess) and not wrong_average(guess, slack=0):
            return guess
        raise Refusal(f"{quoted(found[0])} looks misprinted. Mend it, and paste the action again.")

    text = _SCANNED_NUMBER.sub(lambda found: found[0].translate(_LOOKALIKES), text)
    return _BRACKETED_DICE.sub(dice, text)


def wrong_average(text: str, slack: int = 2) -> str | None:
    """An amount whose dice do not give the average that is printed before them."""
    for found in _AVERAGED.finditer(text):
        average = int(found[2]) * (int(found[3]) + 1) // 2 + int((found[4] or "0").replace(" ", ""))
        if abs(average - int(found[1])) > slack:
            return found[0]
    return None
