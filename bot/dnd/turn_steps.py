"""What happens by itself as a turn starts and ends."""

from collections.abc import Collection

from bot.dnd.aftermath import Consequences, Remark
from bot.dnd.conditions import D4, save_modifiers
from bot.dnd.saves import roll_save
from bot.dnd.scene import Combatant, RollDice, Scene
from bot.dnd.status import LEGENDARY_ACTIONS, REGENERATION, DeathSaveResult, Healing, Relieve, Restore, Rise
from bot.engine.rolled import Roll
from bot.engine.systems.death_save import DeathSave
from bot.engine.tree import D6, Comparison, Dice, Expression, Number, SystemRoll

RECHARGE = "recharge"


def start_of_turn(scene: Scene, id: int, roll: RollDice, ignored: Collection[str] = ()) -> Consequences:
    """Regeneration, legendary actions and recharge. A death save is its player's to roll."""
    consequences = Consequences(scene)
    if REGENERATION not in ignored:
        _regenerate(consequences, scene[id])
    creature, status = scene[id].creature, consequences.scene[id].status
    if status.down:
        return consequences
    if LEGENDARY_ACTIONS in status.spent:
        consequences.make([(id, Restore(LEGENDARY_ACTIONS))])
    for action in (*creature.actions, *creature.spells):
        if action.recharge == 1 and action.name in status.spent:  # once a round, which needs no roll
            consequences.make([(id, Restore(action.name))])
        elif action.recharge and action.name in status.spent and RECHARGE not in ignored:
            test = Comparison(">=", Number(action.recharge))
            [rolled] = roll(id, [Expression(Dice(1, D6), test, f"{RECHARGE}: {action.name}")])
            back = Restore(action.name)
            if rolled.success:
                consequences.make([(id, back)])
                remark = Remark(id, RECHARGE, f"recharges {action.name}", rolled)
            else:
                remark = Remark(id, RECHARGE, f"does not recharge {action.name}", rolled, on_success=back)
            consequences.remarks.append(remark)
    return consequences


def end_of_turn(scene: Scene, id: int, roll: RollDice, ignored: Collection[str] = ()) -> Consequences:
    """The saves that may be repeated, each against its condition."""
    consequences, saver = Consequences(scene), scene[id]
    if saver.status.dead or (saver.monster and saver.status.down):
        return consequences
    for condition in saver.status.conditions:
        if throw := condition.repeated_save:
            save = roll_save(
                saver,
                throw.ability,
                throw.dc,
                roll,
                reason=condition.text,
                magical=condition.magical,
                ignored=ignored,
            )
            text = condition.text
            consequences.try_save(save, Relieve(text), f"is no longer {text}", f"is still {text}")
    return consequences


def roll_death_save(saver: Combatant, round: int, roll: RollDice) -> tuple[Roll, DeathSaveResult]:
    """The d4 of Bless or Bane is rolled first, and is the save's bonus."""
    modifiers, bonus = save_modifiers(saver, None, magical=False), 0
    for sign, rules in ((1, modifiers.plus_d4), (-1, modifiers.minus_d4)):
        if rules:
            bonus += sign * roll(saver.id, [Expression(D4, label=rules[0])])[0].total
    label = ", ".join(modifiers.rules) or None
    [rolled] = roll(saver.id, [Expression(SystemRoll(DeathSave(bonus)), label=label)])
    assert rolled.outcome
    return rolled, DeathSaveResult(rolled.outcome, round)


def may_rise(combatant: Combatant) -> bool:
    """Whether a monster at 0 still has a turn, in which it will regenerate."""
    creature, status = combatant.creature, combatant.status
    stopped = REGENERATION in status.spent
    return status.down and creature.regenerates_from_zero and creature.regeneration > 0 and not stopped


def _regenerate(consequences: Consequences, combatant: Combatant) -> None:
    id, status, amount = combatant.id, combatant.status, combatant.creature.regeneration
    if may_rise(combatant):
        consequences.make([(id, Rise(amount))])
        consequences.remarks.append(Remark(id, REGENERATION, "regenerates and gets up"))
    elif status.down or not amount:
        return
    elif REGENERATION in status.spent:
        consequences.make([(id, Restore(REGENERATION))])
        consequences.remarks.append(Remark(id, REGENERATION, "does not regenerate this turn"))
    elif status.hp < status.max_hp:
        consequences.make([(id, Healing(amount))])
        consequences.remarks.append(Remark(id, REGENERATION, "regenerates"))
