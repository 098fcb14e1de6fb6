"""Reads what is typed for a fighter: a total, hit points, attacks, a change of hit points, a condition."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from bot.db.connection import Db
from bot.dnd.creature import Action
from bot.dnd.defences import UNTYPED
from bot.dnd.status import MAX_HP
from bot.dnd.volleys import first_type, strikes_of
from bot.engine import stat_blocks
from bot.engine.notation.scanner import fold
from bot.engine.rolled import Roll
from bot.engine.roller import roll_all
from bot.engine.tree import DAMAGE_TYPES, Expression, SystemRoll, Turn
from bot.errors import Refusal
from bot.features.fights.rules import purposes
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.text import one_line

MAX_ATTACKS = 25
MAX_CONDITION = 32  # characters
_PLAIN_NUMBER = re.compile(r" *(-?[0-9]{1,6}) *")
_HIT_POINTS = re.compile(r"([0-9]{1,30}) *(?:/ *([0-9]{1,30})|\(.*\))? *(?:hp)?")  # 22, 15/22 or 7 (2d6)
_ARMOUR_CLASS = re.compile(r"(?:ac *)?([0-9]{1,3})?")
_SIGNS = {"-": "damage|dmg", "+": "heal(?:ing)?", "=": "set"}
_TEMPORARY = re.compile(
    r"(?<![a-z])(?:temp(?:orary)?(?: ?(?:hp|hit ?points?))?|thp|t(?= *[0-9]|$))(?![a-z])", re.IGNORECASE
)
_OF_A_TYPE = re.compile(rf"([0-9]{{1,30}}) *({'|'.join(DAMAGE_TYPES)})(?: damage)?")
_STABLE = re.compile(r"=? *(?:stable|stabili[sz]ed?|steady)")
_ENDING = re.compile(r"(?:- *(?![ 0-9])|(?:end|not|no longer|remove) +)(.+)", re.IGNORECASE)


class HitPoints(Struct, frozen=True):
    """A number, which may be out of a maximum, or dice."""

    number: int = 0
    out_of: int | None = None
    dice: Expression | None = None
    damage_type: str = UNTYPED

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
    if _TEMPORARY.search(text):
        if (amount := _TEMPORARY.sub("", text).strip(" +=")).startswith("-") or not amount:
            raise Refusal("`temp 5` gives temporary hit points, and `temp 0` takes them away.")
        return "temp", _amount(db, request, "temp ", amount)
    for sign, words in _SIGNS.items():
        pattern = rf"(?:{re.escape(sign)}|{words})[ +]*(.+)|\+?([0-9]+) *(?:{words})"
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return sign, _amount(db, request, sign, found[1] or found[2])
    advice = "Start with `-` for damage, `+` for healing, `=` to set hit points, or `temp`. Or say `stable`."
    try:
        signs = "-+=" if _points(db, request, text).out_of is None else "="
    except Refusal:
        signs = ""
    with offers_for("change"):
        raise Refusal(advice, suggestions=[sign + text for sign in signs])


def is_stabilising(text: str) -> bool:
    return bool(_STABLE.fullmatch(text.strip().lower()))


def by_damage_type(dice: Expression, roll: Roll) -> dict[str, int]:
    """In `2d6 fire`, the type is the label of the dice as they were typed."""
    if roll.subtotals:
        return dict(roll.subtotals) | {UNTYPED: roll.untyped}
    return {first_type(strikes_of(dice)[0].damage): roll.total}


def attacks(db: Db, request: Request, text: str) -> tuple[Action, ...]:
    with offers_for("attacks"):
        if pasted := stat_blocks.every_reading(text):
            found = [purposes.as_action(read_dice(db, request, each).parts) for each in pasted]
        else:
            found = [purposes.as_action([part]) for part in read_dice(db, request, text).parts]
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


def _amount(db: Db, request: Request, sign: str, text: str) -> HitPoints:
    of_a_type = _OF_A_TYPE.fullmatch(text.lower()) if sign == "-" else None
    with offers_for("change", before=sign):
        points = _points(db, request, of_a_type[1] if of_a_type else text)
    if points.out_of is not None and sign != "=":
        raise Refusal("Only `=` takes a maximum, as in `=15/22`.")
    return HitPoints(points.number, damage_type=of_a_type[2]) if of_a_type else points


def _points(db: Db, request: Request, text: str) -> HitPoints:
    if found := _HIT_POINTS.fullmatch(fold(text).strip().lower()):
        points = HitPoints(int(found[1]), int(found[2]) if found[2] else None)
        if max(points.number, points.out_of or 0) > MAX_HP:
            raise Refusal(f"The limit is {MAX_HP:,} hit points.")
        if points.out_of is not None and points.number > points.out_of:
            raise Refusal("The maximum comes second, as in `15/22`.")
        return points
    dice = read_dice(db, request, text).one()
    if dice.test or isinstance(dice.total, Turn | SystemRoll):
        raise Refusal("Hit points are a number such as `7`, or plain dice such as `2d6+2`.")
    return HitPoints(dice=dice)
