"""What of a creature the forecast plays, and what it leaves out."""

from collections.abc import Iterator

from msgspec import Struct

from bot.dnd.creature import Action, Creature
from bot.dnd.scene import Combatant
from bot.dnd.status import LEGENDARY_RESISTANCE
from bot.dnd.volleys import expressions_of, volleys_of, with_extra_attacks, with_sneak_attack
from bot.engine.tree import Save, SystemRoll
from bot.features.forecast.lineup import Lineup, kind_of


class Omission(Struct, frozen=True):
    """What one kind of creature has, and the forecast did not count."""

    name: str
    things: tuple[str, ...]
    monster: bool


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


def not_counted(lineup: Lineup) -> list[Omission]:
    """The monsters' come first. Of several alike, the first speaks for all."""
    omissions, seen = [], []
    for combatant in (*lineup.monsters, *lineup.party):
        things = [f"being {condition.text}" for condition in combatant.status.conditions]
        if kind_of(combatant) not in seen:
            seen.append(kind_of(combatant))
            things += _left_out(combatant)
        if things:
            omissions.append(
                Omission(combatant.creature.name, tuple(dict.fromkeys(things)), combatant.monster)
            )
    return omissions


def with_unknown_saves(lineup: Lineup) -> list[str]:
    """The names of those who may have to make a save with no known bonus, which is then taken as +0."""
    names = []
    for side, foes in (lineup.party, lineup.monsters), (lineup.monsters, lineup.party):
        abilities = {
            strike.ability
            for foe in foes
            for action in _usable(foe.creature)
            for volley in volleys_of(foe.creature, action)
            for strike in volley.strikes
            if isinstance(strike, Save) and not strike.saving_roll
        }
        for each in side:
            unknown = abilities - set(each.saving_rolls)
            if any(not ability or each.creature.save_bonus(ability) is None for ability in unknown):
                names.append(each.creature.name)
    return list(dict.fromkeys(names))


def _left_out(combatant: Combatant) -> Iterator[str]:
    """What is surest to matter comes first, since a card may have room for only a few."""
    creature = combatant.creature
    harmful = harmful_actions(creature)
    if not harmful:
        yield "no attack is known"
    played = {action.name: action for action in (*harmful, *healing_actions(combatant))}
    others = [action for action in (*creature.actions, *creature.spells) if action.name not in played]
    yield from (each.name for each in others if each.kind not in ("check", "reminder"))
    yield from (f"{each.condition} by {each.name}" for each in played.values() if each.condition)
    yield from (each.name for each in others if each.kind == "reminder" and not each.spell)
    if creature.legendary_resistances:
        yield LEGENDARY_RESISTANCE
    for action in played.values():
        if (action.partly_read or action.concentration) and not action.condition:
            yield f"part of {action.name}"
    yield from creature.reminders
    yield from (each.name for each in others if each.spell)
    if creature.unread:
        yield "lines that were not read"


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
