"""A character's rolls, under every name that a player would type for them."""

import re
from collections import Counter

from msgspec import Struct

from bot.dnd.creature import ABILITIES, ABILITY_NAMES, SKILLS, Action, Creature
from bot.engine.notation import labelled, recall
from bot.engine.tree import Part
from bot.text import name_key

SNEAK_ATTACK = "Sneak Attack"
_AFTER_A_WEAPON = re.compile(r",|\(| of | ?\+")  # as in "Dagger, +1" and "Longsword of Vengeance"
_WEAPON = re.compile(
    "(?:axe|bow|club|dagger|flail|glaive|halberd|hammer|javelin|lance|mace|maul|morningstar|pike|rapier"
    "|scimitar|sling|spear|staff|sword|trident|whip)$"
)


class NamedRoll(Struct, frozen=True):
    name: str
    dice: str
    other_names: tuple[str, ...] = ()

    def parts(self) -> list[Part]:
        return labelled(list(recall(self.dice)), self.name)


def by_name(creature: Creature) -> dict[str, NamedRoll]:
    """By `name_key`. Its spells are left to the books, which know every level of them."""
    rolls = every_roll(creature)
    others = {name_key(name): roll for roll in rolls for name in roll.other_names}
    return others | {name_key(roll.name): roll for roll in reversed(rolls)}


def every_roll(creature: Creature) -> list[NamedRoll]:
    return [*actions(creature), *skills(creature), *saves(creature), *checks(creature)]


def action_named(creature: Creature, key: str) -> Action | None:
    """The action or spell behind a name that was typed in a roll, which may be short for it."""
    roll = by_name(creature).get(key)
    return creature.action(roll.name if roll else key)


def actions(creature: Creature) -> list[NamedRoll]:
    """A weapon also goes by its plain kind, unless another is of that kind too."""
    with_dice = {action.name: action.dice for action in creature.actions if action.dice}
    short_names = {name: _short_names(name) for name in with_dice}
    counts = Counter(short for names in short_names.values() for short in names)
    rolls = [
        NamedRoll(name, dice, tuple(short for short in short_names[name] if counts[short] == 1))
        for name, dice in with_dice.items()
    ]
    return [*rolls, NamedRoll(SNEAK_ATTACK, creature.sneak_attack)] if creature.sneak_attack else rolls


def skills(creature: Creature) -> list[NamedRoll]:
    bonuses = {skill: creature.skill_bonus(skill) for skill in [*SKILLS, *creature.skills]}
    return [
        NamedRoll(skill.title().replace(" Of ", " of "), _d20(bonus), (f"{skill} check",))
        for skill, bonus in bonuses.items()
        if bonus is not None
    ]


def saves(creature: Creature) -> list[NamedRoll]:
    return [
        NamedRoll(f"{ability.title()} save", _d20(bonus), _spellings(ability, " save", " saving throw"))
        for ability in ABILITIES
        if (bonus := creature.save_bonus(ability)) is not None
    ]


def checks(creature: Creature) -> list[NamedRoll]:
    """Of each ability, and the other rolls of a d20 that are neither a skill nor a save."""
    bonuses = [
        ("Initiative", creature.initiative_bonus, ("init",)),
        *(
            (f"{each.title()} check", creature.modifier(each), _spellings(each, "", " check"))
            for each in ABILITIES
        ),
        ("Spell attack", creature.spell_attack, ()),
    ]
    return [NamedRoll(name, _d20(bonus), others) for name, bonus, others in bonuses if bonus is not None]


def _short_names(name: str) -> set[str]:
    kind = _AFTER_A_WEAPON.split(name_key(name))[0].strip()
    last_word = kind.rpartition(" ")[2]
    return {kind, last_word} if _WEAPON.search(last_word) else {kind}


def _spellings(ability: str, *endings: str) -> tuple[str, ...]:
    return tuple(name + ending for name in (ability, ABILITY_NAMES[ability]) for ending in endings)


def _d20(bonus: int) -> str:
    return f"d20{bonus:+}" if bonus else "d20"
