"""Saying no: why, where, and what would work."""

import re
from collections.abc import Sequence
from unicodedata import east_asian_width

from bot.errors import Refusal
from bot.ui.card import MAX_BUTTON_LABEL, Button, Card, Colour, cut, length, lines
from bot.ui.markdown import code, escape_around_code
from bot.ui.taps import Tap

FAILED = Card(
    "Something went wrong on my side, and it has been logged. "
    "If this was a roll, look at `/session log` before you roll again: it may have counted.",
    Colour.BAD,
)
_REROLLS = {"ro": "once", "rr": "always"}
_REROLL = re.compile(r"(?<=[0-9F}])r[or](?=[-<>=0-9])")
_EXPLANATION = re.compile(r" · (?:(?:once|always)(?:, )?)+$")
_AROUND = 14  # characters shown on each side of the place at fault


def refusal_card(refusal: Refusal, taps: Sequence[Tap] = ()) -> Card:
    """`taps`, if there are any, are for each suggestion and then each remedy."""
    labels, as_text = [], []
    for number, reading in enumerate(refusal.suggestions, 1):
        if taps and length(reading) <= MAX_BUTTON_LABEL:
            labels.append(_explained(reading, refusal.suggestions))
        else:
            labels.append(f"{number}. {reading}")
            as_text.append((f"{number}. " if taps else "") + code(reading, 600))
    labels += [remedy.label for remedy in refusal.remedies]
    buttons = [
        Button(cut(label, MAX_BUTTON_LABEL), tap, "primary") for label, tap in zip(labels, taps, strict=False)
    ]
    if refusal.suggestions:
        advice = "Did you mean this?" if len(refusal.suggestions) == 1 else "Which did you mean?"
    else:
        advice = refusal.example
    reason = escape_around_code(cut(str(refusal), 600))
    text = lines(reason, refusal.place and _pointer(*refusal.place), advice, *as_text)
    return Card(text, Colour.GOLD if labels else Colour.BAD, tuple(buttons))


def reading_on(label: str) -> str:
    """The suggestion that a button's label offers."""
    return _EXPLANATION.sub("", label)


def _explained(reading: str, among: Sequence[str]) -> str:
    """Nobody could guess how `ro` differs from `rr`, so their buttons say it."""
    if {kind for each in among for kind in _REROLL.findall(each)} != _REROLLS.keys():
        return reading
    words = ", ".join(_REROLLS[kind] for kind in _REROLL.findall(reading.partition(" # ")[0]))
    return label if words and length(label := f"{reading} · {words}") <= MAX_BUTTON_LABEL else reading


def _pointer(text: str, at: int) -> str:
    text = "".join("'" if char == "`" else char if char.isprintable() else " " for char in text)
    start, end = max(at - _AROUND, 0), at + _AROUND
    before = ("…" if start else "") + text[start:at]
    indent = sum(2 if east_asian_width(char) in "WF" else 1 for char in before)
    return f"```\n{before}{text[at:end]}{'…' if end < len(text) else ''}\n{' ' * indent}^\n```"
