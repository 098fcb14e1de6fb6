"""A plain fighter, rogue, cleric or wizard of any level, by the 2024 book.

Each has the standard array, a background, the book's one subclass and its starting equipment, with no species
and no magic items. An Ability Score Improvement goes to its main ability, then to Constitution.
"""

from collections.abc import Callable
from itertools import cycle, islice
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd import classes
from bot.dnd.creature import ABILITIES, SKILLS, Action, Creature
from bot.dnd.spells import known_spell
from bot.errors import Refusal

StockClass: TypeAlias = Literal["fighter", "rogue", "cleric", "wizard"]

_HIGHEST_SCORE = 20
_IMPROVEMENTS_AT = (4, 8, 12, 16)
# For each level of spell, the levels at which a full caster gains a slot of it.
_SLOTS_AT = (
    (1, 1, 2, 3),
    (3, 3, 4),
    (5, 5, 6),
    (7, 8, 9),
    (9, 10, 18),
    (11, 19),
    (13, 20),
    (15,),
    (17,),
)
# By level of spell, from cantrips up.
_CLERIC_SPELLS = (
    ("sacred flame", "guidance", "thaumaturgy"),
    ("bless", "cure wounds", "guiding bolt", "healing word"),
    ("hold person", "spiritual weapon"),
    ("mass healing word", "spirit guardians"),
    ("guardian of faith",),
    ("flame strike", "mass cure wounds"),
    ("harm", "heal"),
    ("fire storm",),
    ("sunburst",),
    ("mass heal",),
)
_WIZARD_SPELLS = (
    ("fire bolt", "ray of frost", "mage hand"),
    ("burning hands", "magic missile", "thunderwave", "shield"),
    ("scorching ray", "shatter"),
    ("fireball", "lightning bolt"),
    ("blight", "ice storm"),
    ("cone of cold",),
    ("chain lightning", "disintegrate"),
    ("finger of death",),
    ("sunburst",),
    ("meteor swarm",),
)


class _Start(Struct, frozen=True):
    scores: tuple[int, ...]  # with its background's
    improves: tuple[str, ...]  # each to 20 in turn
    saves: tuple[str, ...]
    skills: tuple[str, ...]
    equip: Callable[[Creature, int], Creature]  # given its level
    more_improvements_at: tuple[int, ...] = ()


def stock_character(character_class: StockClass, level: int, name: str | None = None) -> Creature:
    if not 1 <= level <= classes.MAX_LEVEL:
        raise Refusal(f"A level is from 1 to {classes.MAX_LEVEL}.")
    start, die = _STARTS[character_class], classes.HIT_DIE[character_class]
    bare = Creature(
        name or character_class.title(),
        character_class=character_class.title(),
        level=level,
        abilities=_scores(start, level),
        attacks_per_action=classes.attacks_per_action({character_class: level}),
        sneak_attack=classes.sneak_attack({character_class: level}),
        hit_dice=f"{level}d{die}",
    )
    trained = replace(
        bare,
        hp=die + (level - 1) * (die // 2 + 1) + level * _modifier(bare, "con"),
        saves={ability: _proficient(bare, ability) for ability in start.saves},
        skills={skill: _proficient(bare, SKILLS[skill]) for skill in start.skills},
    )
    return start.equip(trained, level)


def stock_party(count: int, level: int) -> list[Creature]:
    """A fighter, a rogue, a cleric and a wizard, and then round again as Fighter 2 and so on."""
    party = []
    for place, kind in enumerate(islice(cycle(_STARTS), count)):
        number = place // len(_STARTS) + 1
        party.append(stock_character(kind, level, f"{kind.title()} {number}" if number > 1 else None))
    return party


def _fighter(creature: Creature, level: int) -> Creature:
    """A Champion in chain mail, with the Defense style."""
    weapons = [
        _weapon(creature, "Greatsword", "str", "2d6", "slashing"),
        _weapon(creature, "Javelin", "str", "d6", "piercing"),
    ]
    if level >= 3:
        weapons = [classes.with_critical_from(18 if level >= 15 else 19, weapon) for weapon in weapons]
    features = [classes.second_wind(level, "2024")]
    if level >= 2:
        features.append(Action("Action Surge", kind="reminder", uses=_reached(level, 2, 17), short_rest=True))
    if level >= 9:
        features.append(Action("Indomitable", kind="reminder", uses=_reached(level, 9, 13, 17)))
    return replace(creature, ac=17, actions=(*weapons, *features))


def _rogue(creature: Creature, level: int) -> Creature:
    """In leather armour, with the Alert feat."""
    expertise = ("stealth", "sleight of hand", "perception", "acrobatics")[: 2 * _reached(level, 1, 6)]
    bonus = classes.proficiency_bonus(level)
    slippery_mind = ("wis", "cha") if level >= 15 else ()
    return replace(
        creature,
        ac=11 + _modifier(creature, "dex"),
        initiative=_proficient(creature, "dex"),
        saves=creature.saves | {ability: _proficient(creature, ability) for ability in slippery_mind},
        skills=creature.skills | {skill: creature.skills[skill] + bonus for skill in expertise},
        actions=(
            _weapon(creature, "Shortsword", "dex", "d6", "piercing"),
            replace(_weapon(creature, "Shortbow", "dex", "d6", "piercing"), ranged=True),
        ),
        reminders=("Uncanny Dodge", "Evasion")[: _reached(level, 5, 7)],
    )


def _cleric(creature: Creature, level: int) -> Creature:
    """In a chain shirt, with a shield."""
    actions = [_weapon(creature, "Mace", "str", "d6", "bludgeoning")]
    if level >= 2:
        uses = 1 + _reached(level, 2, 6, 18)
        actions.append(Action("Channel Divinity", kind="reminder", uses=uses, short_rest=True))
    armed = replace(
        creature,
        ac=15 + min(_modifier(creature, "dex"), 2),
        actions=tuple(actions),
        reminders=("Disciple of Life", "Blessed Strikes")[: _reached(level, 3, 7)],
    )
    return _caster(armed, level, "wis", _CLERIC_SPELLS)


def _wizard(creature: Creature, level: int) -> Creature:
    armed = replace(
        creature,
        ac=10 + _modifier(creature, "dex"),
        actions=(_weapon(creature, "Dagger", "dex", "d4", "piercing"),),
        reminders=("Potent Cantrip", "Empowered Evocation")[: _reached(level, 3, 10)],
    )
    return _caster(armed, level, "int", _WIZARD_SPELLS)


def _caster(creature: Creature, level: int, ability: str, spells: tuple[tuple[str, ...], ...]) -> Creature:
    slots = tuple(count for levels in _SLOTS_AT if (count := _reached(level, *levels)))
    caster = replace(
        creature,
        spell_dc=8 + _proficient(creature, ability),
        spell_attack=_proficient(creature, ability),
        spell_modifier=_modifier(creature, ability),
        slots=slots,
    )
    names = [name for of_a_level in spells[: len(slots) + 1] for name in of_a_level]
    return replace(caster, spells=tuple(filter(None, (known_spell(name, caster, "2024") for name in names))))


def _scores(start: _Start, level: int) -> dict[str, int]:
    scores = dict(zip(ABILITIES, start.scores, strict=True))
    for _ in range(2 * _reached(level, *_IMPROVEMENTS_AT, *start.more_improvements_at)):
        scores[next(ability for ability in start.improves if scores[ability] < _HIGHEST_SCORE)] += 1
    return scores


def _weapon(creature: Creature, name: str, ability: str, dice: str, kind: str) -> Action:
    return Action(
        name, f"d20{_proficient(creature, ability):+} for {dice}{_modifier(creature, ability):+} {kind}"
    )


def _modifier(creature: Creature, ability: str) -> int:
    return creature.modifier(ability) or 0


def _proficient(creature: Creature, ability: str) -> int:
    return _modifier(creature, ability) + classes.proficiency_bonus(creature.level or 1)


def _reached(level: int, *levels: int) -> int:
    return sum(level >= each for each in levels)


_STARTS: dict[StockClass, _Start] = {
    "fighter": _Start(
        scores=(17, 14, 14, 8, 10, 12),
        improves=("str", "con", "wis"),
        saves=("str", "con"),
        skills=("athletics", "intimidation", "perception", "survival"),
        equip=_fighter,
        more_improvements_at=(6, 14),
    ),
    "rogue": _Start(
        scores=(12, 17, 14, 14, 10, 8),
        improves=("dex", "con", "wis"),
        saves=("dex", "int"),
        skills=("acrobatics", "deception", "investigation", "perception", "sleight of hand", "stealth"),
        equip=_rogue,
        more_improvements_at=(10,),
    ),
    "cleric": _Start(
        scores=(14, 8, 13, 10, 17, 13),
        improves=("wis", "con"),
        saves=("wis", "cha"),
        skills=("insight", "medicine", "persuasion", "religion"),
        equip=_cleric,
    ),
    "wizard": _Start(
        scores=(8, 12, 14, 17, 14, 10),
        improves=("int", "con"),
        saves=("int", "wis"),
        skills=("arcana", "history", "insight", "investigation"),
        equip=_wizard,
    ),
}
