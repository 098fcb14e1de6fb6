"""What happens by itself as a turn starts and ends."""

from collections.abc import Collection

from bot.dnd.aftermath import Consequences, Remark
from bot.dnd.saves import roll_save
from bot.dnd.scene import Combatant, RollDice, Scene
from bot.dnd.status import LEGENDARY_ACTIONS, REGENERATION, DeathSaveResult, Healing, Relieve, Restore, Rise
from bot.engine.rolled import Roll
from bot.engine.systems import death_save
from bot.engine.tree import D6, Comparison, Dice, Expression, Number, SystemRoll

RECHARGE = "recharge"
DEATH_SAVE = Expression(SystemRoll(death_save.DeathSave()))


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
            text = f"recharges {action.name}" if rolled.success else f"does not recharge {action.name}"
            consequences.remarks.append(Remark(id, RECHARGE, text, rolled))
            if rolled.success:
                consequences.make([(id, Restore(action.name))])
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
            consequences.saves.append(save)
            if save.passed:
                consequences.make([(id, Relieve(condition.text))])
                consequences.remarks.append(Remark(id, "repeated save", f"is no longer {condition.text}"))
    return consequences


def roll_death_save(id: int, round: int, roll: RollDice) -> tuple[Roll, DeathSaveResult]:
    [rolled] = roll(id, [DEATH_SAVE])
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
