"""What of a creature the forecast plays."""

from collections.abc import Iterator

from bot.dnd.conditions import condition_name, is_a_reminder
from bot.dnd.creature import Action, Creature, SavingThrow
from bot.dnd.damage_odds import can_be_laid, deciding_save
from bot.dnd.scene import Combatant
from bot.dnd.status import Condition
from bot.dnd.volleys import Volley, expressions_of, volleys_of, with_extra_attacks, with_sneak_attack
from bot.engine.tree import SystemRoll
from bot.features.forecast.lineup import Lineup


def harmful_actions(creature: Creature) -> list[Action]:
    """As they are taken, a spell at each of its slots. The unlimited come first, and so win a tie."""
    actions = [
        with_sneak_attack(creature, with_extra_attacks(creature, action))
        for action in _usable(creature)
        if action.kind == "damage"
    ]
    return sorted(
        _at_each_slot(creature, actions), key=lambda each: bool(each.slot or each.uses or each.recharge)
    )


def healing_actions(combatant: Combatant) -> list[Action]:
    """Only the fallen are healed, and a monster that falls is dead."""
    actions = [
        action
        for action in _usable(combatant.creature)
        if action.kind == "healing" and not action.on_self and action.cost != "legendary"
    ]
    return [] if combatant.monster else list(_at_each_slot(combatant.creature, actions))


def condition_laid_by(volley: Volley) -> Condition | None:
    """None where its end is in the part of the action that was not read, such as a grip's escape DC."""
    source, save = volley.source, deciding_save(volley)
    if not source.condition or is_a_reminder(source.condition) or not can_be_laid(volley):
        return None
    repeated = SavingThrow(save.ability, save.dc) if source.save_repeats and save and save.ability else None
    if source.partly_read and not (source.rounds or repeated or condition_name(source.condition) == "prone"):
        return None
    return Condition(source.condition, repeated_save=repeated, magical=source.spell)


def conditions_in_play(lineup: Lineup) -> list[str]:
    """The names of those that someone has or may be given."""
    conditions: list[Condition | None] = []
    for each in (*lineup.party, *lineup.monsters):
        creature = each.creature
        conditions += each.status.conditions
        for action in (action for action in _usable(creature) if action.condition):
            conditions += map(condition_laid_by, volleys_of(creature, action))
    return sorted({condition_name(each.text) for each in conditions if each and not is_a_reminder(each.text)})


def _usable(creature: Creature) -> Iterator[Action]:
    for action in (*creature.actions, *creature.spells):
        if action.kind not in ("damage", "healing") or action.cost == "reaction":
            continue
        if action.cost == "legendary" and creature.legendary_actions < action.legendary_cost:
            continue
        expressions = expressions_of(action)
        if expressions and not any(each.test or isinstance(each.total, SystemRoll) for each in expressions):
            yield action


def _at_each_slot(creature: Creature, actions: list[Action]) -> Iterator[Action]:
    for action in actions:
        if not action.slot:
            yield action
            continue
        for level, slots in enumerate(creature.slots, 1):
            if slots and level >= action.slot:
                yield action.at_level(level)
