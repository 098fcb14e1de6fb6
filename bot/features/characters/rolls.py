"""A character's rolls, under every name that a player would type for them."""

import re
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.action_lines import WEAPON
from bot.dnd.creature import ABILITIES, ABILITY_NAMES, SKILLS, Action, Book, Creature
from bot.dnd.spell_rolls import spell_roll
from bot.dnd.spells import MAX_SLOT, casting_of, find_spell, has_own_dice
from bot.dnd.spending import slots_for
from bot.dnd.status import Status
from bot.engine.notation import Casting, labelled, recall
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.text import name_key, quoted

SNEAK_ATTACK = "Sneak Attack"
_AFTER_A_WEAPON = re.compile(r",|\(| of | ?\+")  # as in "Dagger, +1" and "Longsword of Vengeance"
_WEAPON = re.compile(f"(?:{WEAPON})$")


class NamedRoll(Struct, frozen=True):
    name: str
    dice: str
    other_names: tuple[str, ...] = ()
    bonus: int | None = None  # of a roll that is a d20 and a bonus

    def parts(self) -> list[Part]:
        return labelled(list(recall(self.dice)), self.name)


def by_name(creature: Creature) -> dict[str, NamedRoll]:
    """By `name_key`. Its spells are not among them, since they are `cast` at a level."""
    rolls = every_roll(creature)
    others = {name_key(name): roll for roll in rolls for name in roll.other_names}
    return others | {name_key(roll.name): roll for roll in reversed(rolls)}


def every_roll(creature: Creature) -> list[NamedRoll]:
    return [*actions(creature), *skills(creature), *saves(creature), *checks(creature)]


def action_named(creature: Creature, key: str) -> Action | None:
    """The action or spell behind a name that was typed in a roll, which may be short for it."""
    roll = by_name(creature).get(key)
    if found := creature.action(roll.name if roll else key):
        return found
    spell = find_spell(key) if creature.spells and not roll else None  # by another name, as Melf's Acid Arrow
    return creature.action(spell.name) if spell else None


def usual_level(creature: Creature, spell: Action) -> int | None:
    """The slot that it takes when none is named, where that is above its own, as a warlock's may be."""
    lowest = next(iter(slots_for(creature, Status(), spell)), None)
    return lowest if lowest != spell.level else None


def cast(creature: Creature, spell: Action, book: Book, casting: Casting) -> list[Part]:
    """From the channel's book, unless its player gave it other dice."""
    if not spell.dice and find_spell(spell.name):
        counted = " `/character show` counts its slot, under Spend or regain." if spell.slot else ""
        raise Refusal(f"{quoted(spell.name)} has no dice to roll.{counted}")
    if not spell.dice:
        raise Refusal(f"My books lack {quoted(spell.name)}. Edit, on `/character show`, gives it dice.")
    casting = replace(casting, level=casting.level or usual_level(creature, spell))
    if not has_own_dice(spell, creature):
        return spell_roll(spell.name, book, casting)
    own = casting_of(creature)
    wrong_level = casting.level and not 0 < (spell.level or 0) <= casting.level <= MAX_SLOT
    if wrong_level or (casting.dc, casting.to_hit) != (own.dc, own.to_hit):
        raise Refusal(f"Your {quoted(spell.name)} has dice of its own, and those figures do not fit them.")
    return NamedRoll(spell.name, spell.at_level(casting.level or 0).dice or "").parts()


def actions(creature: Creature) -> list[NamedRoll]:
    """A weapon also goes by its plain kind, unless another is of that kind too."""
    with_dice = {action.name: action.dice for action in creature.actions if action.dice}
    short_names = {name: _short_names(name) for name in with_dice}
    counts = Counter(short for names in short_names.values() for short in names)
    rolls = [
        NamedRoll(name, dice, tuple(short for short in short_names[name] if counts[short] == 1))
        for name, dice in with_dice.items()
    ]
    return (
        [*rolls, NamedRoll(SNEAK_ATTACK, creature.sneak_attack, ("sneak",))]
        if creature.sneak_attack
        else rolls
    )


def skills(creature: Creature) -> list[NamedRoll]:
    bonuses = {skill: creature.skill_bonus(skill) for skill in [*SKILLS, *creature.skills]}
    return [
        _check(skill_title(skill), bonus, _skill_names(skill))
        for skill, bonus in bonuses.items()
        if bonus is not None
    ]


def skill_title(skill: str) -> str:
    return skill.title().replace(" Of ", " of ")


def saves(creature: Creature) -> list[NamedRoll]:
    return [
        _check(
            f"{ability.title()} save",
            bonus,
            _spellings(ability, " save", " saves", " saving", " saving throw"),
        )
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
    return [_check(name, bonus, others) for name, bonus, others in bonuses if bonus is not None]


def _short_names(name: str) -> set[str]:
    kind = _AFTER_A_WEAPON.split(name_key(name))[0].strip()
    last_word = kind.rpartition(" ")[2]
    return {kind, last_word} if _WEAPON.search(last_word) else {kind}


def _skill_names(skill: str) -> tuple[str, ...]:
    """The books write `Wisdom (Perception)`, which must not pass for a Wisdom check with a label."""
    with_ability = _spellings(SKILLS[skill], f" ({skill})", f" {skill}") if skill in SKILLS else ()
    return (f"{skill} check", *with_ability)


def _spellings(ability: str, *endings: str) -> tuple[str, ...]:
    return tuple(name + ending for name in (ability, ABILITY_NAMES[ability]) for ending in endings)


def _check(name: str, bonus: int, other_names: tuple[str, ...]) -> NamedRoll:
    return NamedRoll(name, f"d20{bonus:+}" if bonus else "d20", other_names, bonus)
