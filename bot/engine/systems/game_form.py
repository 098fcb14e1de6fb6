"""How a system is typed: its word, then slots that each fill one field. A form reads, writes and explains."""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from bot.errors import Refusal
from bot.text import quoted

MAX_BONUS = 1000

_WHOLE = r"(?![0-9]|\.[0-9]|d[0-9%])"  # the number is no part of a longer one, nor a count of dice
_END = r"(?![^\W_])"
_TERM = re.compile(r"([-+]?) *([0-9]+)")
_BEFORE_LABEL = re.compile(r"[^;#\[]*")
_STRAY_NUMBER = re.compile(r" *(?:[-+*/] *d?[0-9]|d?[0-9]|[-+] *$)")


class Slot(Struct, frozen=True):
    field: str
    pattern: str  # its one group that takes part is the value
    spell: Callable[[int], str]
    allowed: Sequence[int]
    limit: str  # says what is allowed
    value: Callable[[str], int] = int
    required: bool = False
    names: str = ""  # words that must not be left in the label, where they would not count


Fields: TypeAlias = dict[str, int]


class GameForm(Struct, frozen=True):
    word: str
    aliases: str  # a pattern for the game's other names
    shape: str  # for people, with what is optional in square brackets
    example: str
    slots: tuple[Slot, ...]
    rule_words: str = ""  # a pattern for the game's own words for what changes a roll

    def read(self, text: str, at: int) -> tuple[Fields, int]:
        """The slots may come in any order."""
        fields: Fields = {}
        while found := self._next(text, at, fields):
            slot, match = found
            fields[slot.field] = slot.value(match[match.lastindex] if match.lastindex else "")
            if fields[slot.field] not in slot.allowed:
                raise self._refusal(slot.limit)
            at = match.end()
        if missing := [slot for slot in self.slots if slot.required and slot.field not in fields]:
            raise self._refusal(missing[0].limit)
        self._check_label(text, at)
        return fields, at

    def write(self, fields: Fields) -> str:
        return self.word + "".join(
            slot.spell(fields[slot.field]) for slot in self.slots if slot.field in fields
        )

    def rule_word_in(self, label: str) -> re.Match[str] | None:
        """One that stands before `the` or a pronoun is only a verb, as in `push the door`."""
        verb = r"(?!-| (?:the|an?|him|her|them|it|my|for|through|past|away|back)\b)"
        return re.search(rf"\b(?:{self.rule_words})\b{verb}", label) if self.rule_words else None

    def _next(self, text: str, at: int, filled: Fields) -> tuple[Slot, re.Match[str]] | None:
        for slot in self.slots:
            if slot.field not in filled and (match := re.compile(f"[ ,]*(?:{slot.pattern})").match(text, at)):
                return slot, match
        return None

    def _check_label(self, text: str, at: int) -> None:
        rest = _BEFORE_LABEL.match(text, at)
        assert rest
        if _STRAY_NUMBER.match(rest[0]):
            raise self._refusal(f"{quoted(rest[0].split()[0])} has no place there.")
        for slot in self.slots:
            if slot.names and (stray := re.search(rf"\b(?:{slot.names})(?![^\W\d])", rest[0])):
                raise self._refusal(f"`{stray[0]}` comes once, with its number, before any label.")

    def _refusal(self, cause: str) -> Refusal:
        example = f", as in `{self.example}`" if self.example != self.shape else ""
        return Refusal(f"{cause} Write `{self.shape}`{example}.")


def amount_slot(field: str, what: str, low: int, high: int, unit: str = "") -> Slot:
    """A number that the game cannot do without. `unit` is a pattern for what people may put after it."""
    pattern = rf"([0-9]+)(?:(?:{unit})(?![^\W_])|{_WHOLE})" if unit else rf"([0-9]+){_WHOLE}"
    limit = f"Give {what}, from {low} to {high}."
    return Slot(field, pattern, " {}".format, range(low, high + 1), limit, required=True)


def bonus_slot(dice: str = "", gap: str = " ", *, bare: bool = True) -> Slot:
    """`+9`, `+7+2` or a bare `9`. `dice` is a pattern for the game's own dice, which may stand before it."""
    signed = rf"(?: *[-+] *[0-9]+{_WHOLE})"
    pattern = rf"((?:[0-9]+{_WHOLE}{_END}|{signed}){signed}*)" if bare else f"({signed}+)"
    return Slot(
        "bonus",
        rf"(?:{dice}){_END}({signed}*)|{pattern}" if dice else pattern,
        lambda value: f"{gap}{value:+}",
        range(-MAX_BONUS, MAX_BONUS + 1),
        f"The bonus is at most ±{MAX_BONUS}.",
        lambda text: sum(int(sign + digits) for sign, digits in _TERM.findall(text)),
    )


def named_slot(field: str, low: int, high: int, bare: int | None = None) -> Slot:
    """`hunger 2` or `2 hunger`. `bare` is what the word means with no number."""
    unit = rf"(?: +(?:die|dice){_END})?"
    pattern = rf"{field}{unit}:? *([0-9]+){_WHOLE}{unit}|([0-9]+) *{field}{_END}{unit}"
    return Slot(
        field,
        pattern if bare is None else rf"{pattern}|{field}{_END}{unit}",
        lambda value: f" {field} {value}",
        range(low, high + 1),
        f"`{field}` is from {low} to {high}.",
        lambda text: int(text or bare or 0),
        names=field,
    )


def dc_slot(high: int, aliases: str) -> Slot:
    """The number to reach. `aliases` is a pattern for the game's own words for it."""
    names = f"dc|{aliases}"
    return Slot(
        "dc",
        rf"(?:(?:vs\.? *)?(?:{names})|vs\.?|>=|≥):? *([0-9]+){_WHOLE}",
        " dc {}".format,
        range(1, high + 1),
        f"`dc` is from 1 to {high}.",
        names=rf"dc|(?:{aliases})(?=:? *[0-9])",
    )


# 1 for advantage and -1 for disadvantage.
EDGE_SLOT = Slot(
    "edge",
    rf"(?:with +)?(adv(?:antage)?|dis(?:adv(?:antage)?)?){_END}",
    lambda edge: " adv" if edge > 0 else " dis",
    (-1, 1),
    "Give `adv` or `dis`.",
    lambda word: 1 if word.startswith("adv") else -1,
)
