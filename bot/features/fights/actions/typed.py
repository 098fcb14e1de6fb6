"""Reads what is typed for a fighter: a total, hit points, attacks, a change of hit points, a condition."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from bot.db.connection import Db
from bot.engine import stat_blocks
from bot.engine.notation import parse_all, written
from bot.engine.notation.scanner import fold
from bot.engine.roller import roll_all
from bot.engine.tree import Expression, SystemRoll, Turn
from bot.errors import Refusal
from bot.features.fights.rules.durations import MAX_CONDITION
from bot.features.fights.rules.status import MAX_HP
from bot.table import saved
from bot.table.request import Request
from bot.text import one_line

MAX_ATTACKS = 25
_PLAIN_NUMBER = re.compile(r" *(-?[0-9]{1,6}) *")
_HIT_POINTS = re.compile(r"([0-9]{1,30}) *(?:/ *([0-9]{1,30})|\(.*\))? *(?:hp)?")  # 22, 15/22 or 7 (2d6)
_ARMOUR_CLASS = re.compile(r"(?:ac *)?([0-9]{1,3})?")
_SIGNS = {"-": "damage|dmg", "+": "heal(?:ing)?", "=": "set", "temp": "temp(?:orary)?(?: hp)?|thp"}
_ENDING = re.compile(r"(?:- *(?![ 0-9])|(?:end|not|no longer|remove) +)(.+)", re.IGNORECASE)


class HitPoints(Struct, frozen=True):
    """A number, which may be out of a maximum, or dice."""

    number: int = 0
    out_of: int | None = None
    dice: Expression | None = None

    def drawn(self, request: Request) -> int:
        """These dice are kept nowhere, as a monster's hit points must not be."""
        return (
            min(max(roll_all([self.dice], request.faces)[0].total, 1), MAX_HP) if self.dice else self.number
        )


def rolled_at_the_table(text: str) -> int | None:
    number = _PLAIN_NUMBER.fullmatch(fold(text))
    return int(number[1]) if number else None


def hit_points(db: Db, request: Request, text: str) -> HitPoints:
    with offers_for("hp"):
        points = _points(db, request, text)
    if not (points.dice or points.number or points.out_of):
        raise Refusal("Give `hp` as a number above 0, as `15/22`, or as dice such as `2d6`.")
    return points


def armour_class(text: str) -> int | None:
    """From a form, where it may be left empty."""
    if not (found := _ARMOUR_CLASS.fullmatch(fold(text).strip().lower())):
        raise Refusal("An armour class is a number, such as `15`.")
    return int(found[1]) if found[1] else None


def hp_change(db: Db, request: Request, text: str) -> tuple[str, HitPoints]:
    """The sign is `-`, `+`, `=` or `temp`, and it is for all that follows: `-2d6+3` takes 2d6+3 away."""
    text = fold(text).strip()
    for sign, words in _SIGNS.items():
        found = re.fullmatch(
            rf"(?:{re.escape(sign)}(?! hp|orary)|{words})[ +]*(.+)|\+?([0-9]+) *(?:{words})",
            text,
            re.IGNORECASE,
        )
        if found and not (sign == "+" and re.search(_SIGNS["temp"], text, re.IGNORECASE)):
            with offers_for("change", before="temp " if sign == "temp" else sign):
                points = _points(db, request, found[1] or found[2])
            if points.out_of is not None and sign != "=":
                raise Refusal("Only `=` takes a maximum, as in `=15/22`.")
            return sign, points
    advice = "Start with `-` for damage, `+` for healing, `=` to set hit points, or `temp`."
    try:
        signs = "-+=" if _points(db, request, text).out_of is None else "="
    except Refusal:
        signs = ""
    with offers_for("change"):
        raise Refusal(advice, suggestions=[sign + text for sign in signs])


def attacks(db: Db, request: Request, text: str) -> tuple[str, ...]:
    with offers_for("attacks"):
        if pasted := stat_blocks.every_reading(text):
            found = [written(parse_all(each)) for each in pasted]
        else:
            found = [written([part]) for part in saved.read_dice(db, request, text)]
    if len(found) > MAX_ATTACKS:
        raise Refusal(f"The limit is {MAX_ATTACKS} attacks for one fighter.")
    return tuple(dict.fromkeys(found))


def condition(text: str) -> tuple[str, bool]:
    """Its name, and whether it is to end."""
    text = one_line(text, 2 * MAX_CONDITION)
    ending = _ENDING.fullmatch(text)
    if not (name := one_line(ending[1] if ending else text, MAX_CONDITION)):
        raise Refusal("Name a condition, such as `prone`. `end prone` ends it.")
    return name, bool(ending)


@contextmanager
def offers_for(option: str, before: str = "", after: str = "") -> Iterator[None]:
    """Makes a refusal's suggestions fit an option other than `dice`."""
    try:
        yield
    except Refusal as refusal:
        refusal.option = option
        refusal.suggestions = tuple(before + each + after for each in refusal.suggestions)
        raise


def _points(db: Db, request: Request, text: str) -> HitPoints:
    if found := _HIT_POINTS.fullmatch(fold(text).strip().lower()):
        points = HitPoints(int(found[1]), int(found[2]) if found[2] else None)
        if max(points.number, points.out_of or 0) > MAX_HP:
            raise Refusal(f"The limit is {MAX_HP:,} hit points.")
        if points.out_of is not None and points.number > points.out_of:
            raise Refusal("The maximum comes second, as in `15/22`.")
        return points
    dice = saved.read_one(db, request, text)
    if dice.test or isinstance(dice.total, Turn | SystemRoll):
        raise Refusal("Hit points are a number such as `7`, or plain dice such as `2d6+2`.")
    return HitPoints(dice=dice)
