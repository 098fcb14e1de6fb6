"""Slots, uses and recharge: what an action costs, and what is left."""

from bot.dnd.creature import Action, Creature
from bot.dnd.status import LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE, Change, Spend, SpendSlot, Status


def slots_left(creature: Creature, status: Status) -> dict[int, int]:
    """By level, for each level at which it has slots."""
    return {
        level: max(slots - status.spent_slots.get(level, 0), 0)
        for level, slots in enumerate(creature.slots, 1)
        if slots
    }


def uses_left(action: Action, status: Status) -> int | None:
    """None if there is no limit. An action that recharges has one use."""
    most = 1 if action.recharge else action.uses
    return None if most is None else max(most - status.spent.get(action.name, 0), 0)


def legendary_actions_left(creature: Creature, status: Status) -> int:
    return max(creature.legendary_actions - status.spent.get(LEGENDARY_ACTIONS, 0), 0)


def legendary_resistances_left(creature: Creature, status: Status) -> int:
    return max(creature.legendary_resistances - status.spent.get(LEGENDARY_RESISTANCE, 0), 0)


def slots_for(creature: Creature, status: Status, action: Action) -> list[int]:
    """The levels at which it could cast this now, from the lowest."""
    if not action.slot:
        return []
    return [level for level, left in slots_left(creature, status).items() if left and level >= action.slot]


def shortage(creature: Creature, status: Status, action: Action) -> str | None:
    """Why it should not be able to do this now, in words that follow its name. The table decides."""
    if uses_left(action, status) == 0:
        return f"has not recharged {action.name}" if action.recharge else f"has no use of {action.name} left"
    if action.slot and creature.slots and not slots_left(creature, status).get(action.slot):
        return f"has no level {action.slot} slot left"
    counted = action.cost == "legendary" and creature.legendary_actions
    if counted and legendary_actions_left(creature, status) < action.legendary_cost:
        return "has too few legendary actions left"
    return None


def costs(creature: Creature, status: Status, action: Action) -> list[Change]:
    """What it has run out of is not spent again, so that it never owes any."""
    changes: list[Change] = []
    if uses_left(action, status):
        changes.append(Spend(action.name))
    if action.slot and slots_left(creature, status).get(action.slot):
        changes.append(SpendSlot(action.slot))
    if action.cost == "legendary" and legendary_actions_left(creature, status):
        changes.append(Spend(LEGENDARY_ACTIONS, action.legendary_cost))
    return changes
