"""A person's own roll for initiative, a skill or a save. It is asked for once, and then saved."""

import re

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.limits import MAX_CHARACTERS
from bot.engine.notation import only, reading
from bot.engine.notation.scanner import fold
from bot.engine.tree import Expression, SystemRoll, Turn
from bot.errors import Refusal
from bot.table import saved
from bot.table.request import Request
from bot.text import name_key, one_line, quoted

_SHORT_FOR = {"initiative": "init", "saving": "save", "throw": "", "check": "", "roll": ""} | {
    ability: ability[:3]
    for ability in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}
_NUMBER_FIRST = re.compile(r"[0-9]+(?![0-9]* *[d#])", re.IGNORECASE)


class Bonus(Struct, frozen=True):
    expression: Expression
    saved_as: str | None = None  # if it was saved just now
    not_saved: str | None = None  # why it could not be


def find(db: Db, request: Request, name: str, typed: str | None) -> Bonus | None:
    """None if they have no such saved roll and have typed nothing, so that they must be asked."""
    if typed is not None:
        return _kept(db, request, name, typed)
    same = [roll.name for roll in saved.listed(db, request) if _key(roll.name) == _key(name)]
    if not same:
        return None
    closest = min(same, key=lambda each: name_key(each) != name_key(name))
    return Bonus(_one_total(db, request, closest, f"Your saved roll {quoted(closest)}"))


def read(db: Db, request: Request, typed: str) -> Expression:
    """`+3`, `3`, `+3 adv` or whole dice."""
    text = fold(one_line(typed, MAX_CHARACTERS)).strip()
    if text in ("0", "+0", "-0"):
        text = "d20"
    elif text.startswith(("+", "-")):
        text = f"d20{text}"
    elif _NUMBER_FIRST.match(text):
        text = f"d20+{text}"
    return _one_total(db, request, text, quoted(one_line(typed, 40)))


def is_bare_total(expression: Expression) -> bool:
    """Whether it has no outcome. Another game's roll may have none, such as `pf2 +9` with no DC."""
    if isinstance(total := expression.total, SystemRoll):
        return not total.rule.outcomes()
    return not (expression.test or isinstance(total, Turn))


def _kept(db: Db, request: Request, name: str, typed: str) -> Bonus:
    expression = read(db, request, typed)
    try:
        return Bonus(expression, saved_as=saved.add(db, request, name, reading(expression)).roll.name)
    except Refusal as refusal:
        return Bonus(expression, not_saved=str(refusal))


def _one_total(db: Db, request: Request, dice: str, what: str) -> Expression:
    refusal = Refusal(
        f"{what} is neither a bonus such as `+3` nor one roll such as `d20+3`. Nothing was rolled."
    )
    try:
        expression = only(saved.read_dice(db, request, dice))
    except Refusal:
        raise refusal from None
    if not is_bare_total(total := Expression(expression.total)):
        raise refusal
    return total


def _key(name: str) -> list[str]:
    """What `Dex save` and `dexterity saving throw` have in common."""
    return [short for word in name_key(name).split() if (short := _SHORT_FOR.get(word, word))]
