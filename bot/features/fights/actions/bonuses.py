"""A person's own roll for initiative, a skill or a save. An unknown one is asked for once, and kept."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.creature import ABILITIES, MAX_ACTIONS, SKILLS, Action, Creature
from bot.engine.attacks import d20_plus
from bot.engine.limits import MAX_CHARACTERS
from bot.engine.notation import reading, recall
from bot.engine.notation.scanner import fold
from bot.engine.tree import Expression, Node, SystemRoll, Turn
from bot.errors import Refusal
from bot.features.characters import store as characters
from bot.table import saved
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.table.stored import saved_rolls
from bot.text import name_key, one_line, quoted

_SHORT_FOR = {"initiative": "init", "saving": "save", "throw": "", "check": "", "roll": ""} | {
    ability: ability[:3]
    for ability in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}
_NUMBER_FIRST = re.compile(r"[0-9]+(?![0-9]* *[d#])", re.IGNORECASE)
_FLAT = re.compile(r"d20([-+][0-9]+)?")
_SCORES = range(8, 31)  # a bare number below these is far likelier a bonus


class Bonus(Struct, frozen=True):
    expression: Expression
    kept_as: str | None = None  # the saved roll that it has just become
    kept_on: str | None = None  # or the character that has just been given it
    not_kept: str | None = None  # or why it could not be kept


def find(db: Db, request: Request, name: str, typed: str | None) -> Bonus | None:
    """None if neither their character nor a saved roll has it and they have typed nothing."""
    if typed is not None:
        return _kept(db, request, name, read(db, request, typed))
    character = characters.played(db, request.channel, request.user)
    if character and (own := of_creature(character.creature, name)):
        return Bonus(own)
    same = [roll for roll in saved.listed(db, request) if _key(roll.name) == _key(name)]
    if not same:
        return None
    closest = min(same, key=lambda each: name_key(each.name) != name_key(name))
    if not (expression := _one_total(closest.dice)):
        raise _not_a_bonus(f"Your saved roll {quoted(closest.name)}")
    return Bonus(expression)


def of_creature(creature: Creature, name: str) -> Expression | None:
    key = _key(name)
    for action in creature.actions:
        if action.kind == "check" and action.dice and _key(action.name) == key:
            return _one_total(action.dice)
    if ability := save_named(name):
        bonus = creature.save_bonus(ability)
    elif key == "init":
        bonus = creature.initiative_bonus
    else:
        bonus = creature.modifier(key) if key in ABILITIES else creature.skill_bonus(key)
    return None if bonus is None else Expression(d20_plus(bonus))


def saved_saves(db: Db, user: int) -> dict[str, Node]:
    """Those of their saved rolls that are saving throws, by ability."""
    named = ((save_named(roll.name), roll.dice) for roll in saved_rolls.of_user(db, user).values())
    totals = ((ability, _one_total(dice)) for ability, dice in named if ability)
    return {ability: expression.total for ability, expression in totals if expression}


def save_named(name: str) -> str | None:
    """The ability, if this is the name of a saving throw."""
    ability, _, rest = _key(name).partition(" ")
    return ability if ability in ABILITIES and rest == "save" else None


def is_ability_check(name: str) -> bool:
    return _key(name) in (*SKILLS, *ABILITIES, "init")


def read(db: Db, request: Request, typed: str) -> Expression:
    """`+3`, `3`, `+3 adv` or whole dice."""
    text = fold(one_line(typed, MAX_CHARACTERS)).strip()
    if text in ("0", "+0", "-0"):
        text = "d20"
    elif text.startswith(("+", "-")):
        text = f"d20{text}"
    elif _NUMBER_FIRST.match(text):
        text = f"d20+{text}"
    try:
        expression = Expression(read_dice(db, request, text).one().total)
    except Refusal:
        expression = None
    if not (expression and is_bare_total(expression)):
        raise _not_a_bonus(quoted(one_line(typed, 40)))
    return expression


def as_score(typed: str) -> tuple[int, int] | None:
    """A number with no sign that could be an ability score, and the bonus that such a score gives."""
    text = fold(typed).strip()
    score = int(text) if text.isascii() and text.isdecimal() and len(text) <= 2 else 0
    return (score, (score - 10) // 2) if score in _SCORES else None


def is_bare_total(expression: Expression) -> bool:
    """Whether it has no outcome. Another game's roll may have none, such as `pf2 +9` with no DC."""
    if isinstance(total := expression.total, SystemRoll):
        return not total.rule.outcomes()
    return not (expression.test or isinstance(total, Turn))


def _kept(db: Db, request: Request, name: str, expression: Expression) -> Bonus:
    name = _skill_in_brackets(name) or name
    try:
        if not (character := characters.played(db, request.channel, request.user)):
            return Bonus(expression, kept_as=saved.add(db, request, name, reading(expression)).roll.name)
        if of_creature(character.creature, name) == expression:
            return Bonus(expression)
        characters.revise(db, character, _with_bonus(character.creature, name, reading(expression)))
        return Bonus(expression, kept_on=character.name)
    except Refusal as refusal:
        return Bonus(expression, not_kept=str(refusal))


def _with_bonus(creature: Creature, name: str, dice: str) -> Creature:
    key = _key(name)
    others = tuple(each for each in creature.actions if each.kind != "check" or _key(each.name) != key)
    if flat := _FLAT.fullmatch(dice):
        creature, bonus = replace(creature, actions=others), int(flat[1] or 0)
        if ability := save_named(name):
            return replace(creature, saves=creature.saves | {ability: bonus})
        if key in SKILLS:
            return replace(creature, skills=creature.skills | {key: bonus})
        if key == "init":
            return replace(creature, initiative=bonus)
    if len(others) >= MAX_ACTIONS:
        raise Refusal(f"{creature.name} has {MAX_ACTIONS} rolls, which is the limit.")
    return replace(creature, actions=(*others, Action(saved.checked_name(name), dice, "check")))


def _one_total(dice: str) -> Expression | None:
    [part, *more] = recall(dice)
    total = Expression(part.expression.total)
    return total if not more and part.times == 1 and is_bare_total(total) else None


def _not_a_bonus(what: str) -> Refusal:
    return Refusal(
        f"{what} is neither a bonus such as `+3` nor one roll such as `d20+3`. Nothing was rolled."
    )


def _skill_in_brackets(name: str) -> str | None:
    """The books write `Wisdom (Perception)`."""
    inside = name.partition("(")[2].partition(")")[0].strip()
    return inside if name_key(inside) in SKILLS else None


def _key(name: str) -> str:
    """What `Dex save` and `dexterity saving throw` have in common."""
    words = name_key(_skill_in_brackets(name) or name).split()
    return " ".join(short for word in words if (short := _SHORT_FOR.get(word, word)))
