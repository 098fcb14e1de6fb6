"""What a forecast did not count, from what matters most to what cannot matter."""

from collections.abc import Callable, Collection, Iterator
from enum import IntEnum

from msgspec import Struct

from bot.dnd.conditions import is_a_reminder
from bot.dnd.creature import Action
from bot.dnd.scene import Combatant
from bot.dnd.volleys import volleys_of
from bot.engine.tree import Save
from bot.features.forecast.harmless import is_harmless
from bot.features.forecast.lineup import Lineup, kind_of
from bot.features.forecast.repertoire import condition_laid_by, harmful_actions, healing_actions


class Weight(IntEnum):
    DECISIVE = 0  # damage, or a condition that changes rolls
    LIKELY = 1  # another action
    POSSIBLE = 2  # a trait, part of an action, or another spell
    NONE = 3


class Omission(Struct, frozen=True):
    """What one kind of creature has, and the forecast did not count."""

    name: str
    monster: bool
    things: tuple[str, ...]  # that could change the fight, the weightiest first
    harmless: tuple[str, ...]


def not_counted(lineup: Lineup, used_by: Callable[[Combatant], Collection[str]]) -> list[Omission]:
    """The monsters' come first, and the weightiest of those. `used_by` names the actions that were taken."""
    weights: dict[tuple[bool, str], dict[str, Weight]] = {}
    seen = []
    for combatant in (*lineup.monsters, *lineup.party):
        found = weights.setdefault((combatant.monster, combatant.creature.name), {})
        for condition in combatant.status.conditions:
            if is_a_reminder(condition.text):
                found[f"being {condition.text}"] = Weight.DECISIVE
        if kind_of(combatant) not in seen:
            seen.append(kind_of(combatant))
            found.update(_left_out(combatant, used_by(combatant)))
    ranked = [(monster, name, found) for (monster, name), found in weights.items() if found]
    ranked.sort(key=lambda each: (not each[0], min(each[2].values())))
    return [_omission(name, monster, found) for monster, name, found in ranked]


def with_unknown_saves(lineup: Lineup) -> list[str]:
    """The names of those who may have to make a save with no known bonus, which is then taken as +0."""
    names = []
    for side, foes in (lineup.party, lineup.monsters), (lineup.monsters, lineup.party):
        abilities = {ability for foe in foes for ability in _saves_forced_by(foe)}
        for each in side:
            unknown = abilities - set(each.saving_rolls)
            if any(not ability or each.creature.save_bonus(ability) is None for ability in unknown):
                names.append(each.creature.name)
    return list(dict.fromkeys(names))


def _saves_forced_by(foe: Combatant) -> Iterator[str | None]:
    for action in harmful_actions(foe.creature):
        for volley in volleys_of(foe.creature, action):
            yield from (
                each.ability for each in volley.strikes if isinstance(each, Save) and not each.saving_roll
            )
            if volley.source.save:
                yield volley.source.save.ability


def _omission(name: str, monster: bool, weights: dict[str, Weight]) -> Omission:
    things = sorted(weights, key=weights.__getitem__)
    count = sum(weight < Weight.NONE for weight in weights.values())
    return Omission(name, monster, tuple(things[:count]), tuple(things[count:]))


def _left_out(combatant: Combatant, used: Collection[str]) -> Iterator[tuple[str, Weight]]:
    creature = combatant.creature
    harmful = harmful_actions(creature)
    if not harmful:
        yield "no attack is known", Weight.DECISIVE
    playable = {action.name: action for action in (*harmful, *healing_actions(combatant))}
    for action in (*creature.actions, *creature.spells):
        if action.name not in playable:
            if action.kind != "check" or action.spell:
                yield action.name, _weight_of(action)
        elif action.condition and not (
            action.name in used and any(map(condition_laid_by, volleys_of(creature, action)))
        ):
            yield f"{action.condition} by {action.name}", _weight_of(action)
        elif action.partly_read or (action.concentration and not action.condition):
            yield f"part of {action.name}", Weight.POSSIBLE
    for trait in creature.reminders:
        yield trait, Weight.NONE if is_harmless(trait) else Weight.POSSIBLE
    if creature.unread:
        yield "lines that were not read", Weight.LIKELY


def _weight_of(action: Action) -> Weight:
    if action.condition:
        return Weight.LIKELY if is_a_reminder(action.condition) else Weight.DECISIVE
    if action.kind == "damage":
        return Weight.DECISIVE
    if action.kind == "reminder" and is_harmless(action.name):
        return Weight.NONE
    return Weight.POSSIBLE if action.spell else Weight.LIKELY
