"""One type for a character and a monster, and one for anything that it can do.

Both are stored as JSON, so their field names and values are part of the database format. A creature holds
all its own figures, those of its spells too, so that the rules need no book.
"""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.text import name_key

MAX_ACTIONS = 60
MULTIATTACK = "Multiattack"

Book: TypeAlias = Literal["2014", "2024"]
Trait: TypeAlias = Literal["Pack Tactics", "Magic Resistance", "Regeneration", "Undead Fortitude"]
Cost: TypeAlias = Literal["action", "bonus", "reaction", "legendary"]
Kind: TypeAlias = Literal[
    "damage",  # `dice` is an attack, a save against damage, or bare damage
    "healing",  # `dice` is the amount
    "temp hp",  # `dice` is the amount
    "attack",  # it deals no damage, as a web: `dice` is only the roll to hit
    "save",  # it deals no damage, as Hold Person: `save` is all there is
    "check",  # `dice` is rolled and does nothing to anyone
    "reminder",  # it has no dice that could be read
]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ABILITY_NAMES = {
    name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}
TRAITS: tuple[Trait, ...] = ("Pack Tactics", "Magic Resistance", "Regeneration", "Undead Fortitude")
SKILLS = {
    "acrobatics": "dex",
    "animal handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight of hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}


class SavingThrow(Struct, frozen=True):
    ability: str  # one of ABILITIES
    dc: int | None = None  # None for a spell whose caster's DC is unknown


class Action(Struct, frozen=True, omit_defaults=True):
    """A name and Boxcars notation, with what the notation cannot say."""

    name: str
    dice: str | None = None
    kind: Kind = "damage"
    cost: Cost = "action"
    legendary_cost: int = 1
    ranged: bool = False
    magical: bool = False  # a spell or a magical weapon
    area: bool = False
    targets: int = 1  # how many it may be aimed at, each for the whole of it, as Mass Healing Word
    on_self: bool = False  # as Second Wind
    recharge: int | None = None  # the lowest face of a d6 that brings it back
    uses: int | None = None  # between rests
    short_rest: bool = False  # a short rest brings its uses back too
    level: int | None = None  # of a spell: 0 for a cantrip. From 1 it takes a slot, unless it has `uses`
    at_will: bool = False  # a spell that takes no slot
    higher: tuple[str, ...] = ()  # its dice with each slot above `level`, if they grow
    concentration: bool = False
    condition: str | None = None  # in lower case; laid by a failed save, or else by a hit
    save: SavingThrow | None = None  # against `condition`, where `dice` holds no save of its own
    save_repeats: bool = False  # at the end of each of the target's turns
    rounds: int | None = None  # how long `condition` and concentration last, if they run out by themselves
    parts: tuple[str, ...] = ()  # of a Multiattack: the name of the action behind each of its strikes
    partly_read: bool = False  # it does more than these fields say

    @property
    def spell(self) -> bool:
        return self.level is not None

    @property
    def slot(self) -> int | None:
        """The level of the slot that it spends, if it spends one."""
        return self.level if self.level and self.uses is None and not self.at_will else None

    def at_level(self, level: int) -> "Action":
        """The same spell, cast with a slot of this level."""
        if not self.level or level <= self.level:
            return self
        steps = level - self.level
        dice = self.higher[min(steps, len(self.higher)) - 1] if self.higher else self.dice
        return replace(self, level=level, dice=dice, higher=self.higher[steps:])


class Defences(Struct, frozen=True, omit_defaults=True):
    """Each is a list of damage types."""

    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()


class Creature(Struct, frozen=True, omit_defaults=True):
    """What does not change in a fight. Wounds and spent slots are in its `Status`."""

    name: str
    book: Book | None = None  # of a book's own monster, whose figures are no secret
    character_class: str | None = None  # as written: "Fighter", or "Fighter 3 / Rogue 2"
    level: int | None = None
    cr: float | None = None
    xp: int | None = None
    ac: int | None = None
    hp: int | None = None  # the maximum; a monster's average
    initiative: int | None = None  # None where it is only the Dexterity modifier, or unknown
    abilities: dict[str, int] = {}  # scores, by "str" to "cha"
    saves: dict[str, int] = {}  # the bonuses that were given
    skills: dict[str, int] = {}  # the bonuses that were given, by lower-case name
    defences: Defences = Defences()
    nonmagical_defences: Defences = Defences()  # "from nonmagical attacks"
    condition_immunities: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    regeneration: int = 0  # hit points at the start of its turn
    regeneration_stopped_by: tuple[str, ...] = ()  # damage types
    regenerates_from_zero: bool = False  # as a troll, which dies only if its regeneration is stopped
    legendary_actions: int = 0  # in a round
    legendary_resistances: int = 0
    actions: tuple[Action, ...] = ()  # a Multiattack is one of them, with all its strikes in its dice
    attacks_per_action: int = 1  # Extra Attack: it repeats a weapon whose dice are a single attack
    sneak_attack: str | None = None  # its dice
    spell_dc: int | None = None
    spell_attack: int | None = None
    spell_modifier: int | None = None
    caster_level: int | None = None  # a monster's, for its cantrips; a character's is its `level`
    slots: tuple[int, ...] = ()  # from first level up
    spells: tuple[Action, ...] = ()  # with this caster's figures; those with none are reminders
    hit_dice: str | None = None  # a character's: "5d10", or "3d10+2d8"
    reminders: tuple[str, ...] = ()  # the names of traits and features that no rule here applies
    unread: tuple[str, ...] = ()  # lines with a number in them that could not be read

    def modifier(self, ability: str) -> int | None:
        return (self.abilities[ability] - 10) // 2 if ability in self.abilities else None

    def save_bonus(self, ability: str) -> int | None:
        return self.saves.get(ability, self.modifier(ability))

    def skill_bonus(self, skill: str) -> int | None:
        return self.skills.get(skill, self.modifier(SKILLS[skill]) if skill in SKILLS else None)

    @property
    def initiative_bonus(self) -> int | None:
        return self.modifier("dex") if self.initiative is None else self.initiative

    @property
    def passive_perception(self) -> int | None:
        return None if (bonus := self.skill_bonus("perception")) is None else 10 + bonus

    def action(self, name: str) -> Action | None:
        """The action or spell of this name, however it is capitalised."""
        wanted = name_key(name)
        return next((each for each in (*self.actions, *self.spells) if name_key(each.name) == wanted), None)
