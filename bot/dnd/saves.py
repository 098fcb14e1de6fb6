"""A saving throw, with the saver's own bonus."""

from collections.abc import Collection

from msgspec import Struct

from bot.dnd.conditions import Modifiers, save_modifiers
from bot.dnd.scene import Combatant, RollDice
from bot.engine.attacks import d20_plus
from bot.engine.rolled import Roll
from bot.engine.tree import D20, Comparison, Expression, Node, Number, pools


class SaveResult(Struct, frozen=True):
    saver: int
    reason: str  # "save", "concentration", "Undead Fortitude", or the condition that it would shake off
    ability: str | None
    dc: int | None
    passed: bool | None  # None if the bonus or the DC is unknown, so that the table has to say
    rules: tuple[str, ...] = ()
    roll: Roll | None = None  # None if it failed by itself, or is unknown
    hidden_bonus: int | None = None  # a monster's, which is not in `roll`: only its keeper may see it


class SavingRoll(Struct, frozen=True):
    """What one combatant would roll."""

    dice: Node | None  # None if the bonus is unknown
    hidden_bonus: int | None
    modifiers: Modifiers


def saving_roll(
    saver: Combatant,
    ability: str | None,
    *,
    magical: bool = False,
    typed: Node | None = None,
    ignored: Collection[str] = (),
) -> SavingRoll:
    """`typed` is the roll that the notation gives the target. Where it has its own, only the edge counts."""
    modifiers = save_modifiers(saver, ability, magical=magical).without(ignored)
    bonus = saver.creature.save_bonus(ability) if ability else None
    own = saver.saving_rolls.get(ability or "") if bonus is None else d20_plus(0 if saver.monster else bonus)
    if own is None:
        return SavingRoll(modifiers.applied_to(typed) if typed else None, None, modifiers)
    edges = [pool.keep.keeps_high for pool in pools(typed) if pool.die == D20 and pool.keep] if typed else []
    if edges:
        own = (
            Modifiers(advantage=("typed",)) if edges[0] else Modifiers(disadvantage=("typed",))
        ).applied_to(own)
    return SavingRoll(modifiers.applied_to(own), bonus if saver.monster else None, modifiers)


def roll_save(
    saver: Combatant,
    ability: str | None,
    dc: int | None,
    roll: RollDice,
    *,
    reason: str = "save",
    magical: bool = False,
    typed: Node | None = None,
    ignored: Collection[str] = (),
) -> SaveResult:
    saving = saving_roll(saver, ability, magical=magical, typed=typed, ignored=ignored)
    rules = saving.modifiers.rules
    if saving.modifiers.fails:
        return SaveResult(saver.id, reason, ability, dc, False, rules)
    if saving.dice is None or dc is None:
        return SaveResult(saver.id, reason, ability, dc, None, rules)
    test = Comparison(">=", Number(dc)) if saving.hidden_bonus is None else None
    [rolled] = roll(saver.id, [Expression(saving.dice, test, f"{reason}: {saver.creature.name}")])
    passed = rolled.total + (saving.hidden_bonus or 0) >= dc
    return SaveResult(saver.id, reason, ability, dc, passed, rules, rolled, saving.hidden_bonus)
