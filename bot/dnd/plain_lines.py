"""Writes a creature as the plain lines, which `read_creature` reads back to the same one."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from bot.dnd.action_lines import action_line
from bot.dnd.books import BOOKS
from bot.dnd.creature import ABILITIES, Action, Book, Creature
from bot.dnd.notes import with_notes
from bot.dnd.reading import NOT_READ, read_creature
from bot.dnd.reading.figures import CLASSES
from bot.dnd.reading.spellcasting import read_spell_item
from bot.errors import Refusal

_SPELLS_TO_A_LINE = 25  # a cleric's whole list is too long for the reader as one line


def write_creature(creature: Creature) -> str:
    lines = (
        _name(creature.name),
        *_figures(creature),
        *_defences(creature),
        *_features(creature),
        *(action_line(action, creature.actions) for action in creature.actions),
        *_spellcasting(creature),
        *(NOT_READ + line for line in creature.unread),
    )
    return "\n".join(line for line in lines if line)


def challenge_rating(cr: float) -> str:
    return str(Fraction(cr)) if cr in (0.125, 0.25, 0.5) else f"{cr:g}"


def _name(name: str) -> str:
    try:
        return name if read_creature(name).name == name else f"Name: {name}"
    except Refusal:
        return f"Name: {name}"


def _line(heading: str, value: object, form: str = "") -> str:
    return "" if value is None or value == "" else f"{heading} {value:{form}}"


def _list(heading: str, items: Iterable[str]) -> str:
    items = list(items)
    if any("," in re.sub(r"\([^()]*\)", "", item) for item in items):
        return f"{heading} {'; '.join(items)};"
    return _line(heading, ", ".join(items))


def _figures(creature: Creature) -> Iterator[str]:
    named, level = creature.character_class or "", creature.level
    if level and named.lower() in CLASSES:
        yield f"{named} {level}"
    else:
        yield _line("Class", named)
        yield _line("Level", level)
    if creature.cr is not None:
        yield f"CR {challenge_rating(creature.cr)}"
    yield _line("XP", creature.xp)
    yield _line("AC", creature.ac)
    yield _line("HP", creature.hp)
    yield _line("Hit dice", creature.hit_dice)
    yield _line("Initiative", creature.initiative, "+")
    scores, saves = creature.abilities, creature.saves
    yield " ".join(f"{ability.title()} {scores[ability]}" for ability in ABILITIES if ability in scores)
    yield _list("Saves", (f"{each.title()} {saves[each]:+}" for each in ABILITIES if each in saves))
    yield _list("Skills", (f"{skill.capitalize()} {bonus:+}" for skill, bonus in creature.skills.items()))


def _defences(creature: Creature) -> Iterator[str]:
    for kind in ("resistances", "immunities", "vulnerabilities"):
        always, nonmagical = (
            ", ".join(getattr(each, kind)) for each in (creature.defences, creature.nonmagical_defences)
        )
        clauses = (always, nonmagical and f"{nonmagical} from nonmagical attacks")
        yield _line(kind.title(), "; ".join(filter(None, clauses)))
    yield _list("Condition immunities", creature.condition_immunities)


def _features(creature: Creature) -> Iterator[str]:
    yield _list(
        "Traits", (*(trait for trait in creature.traits if trait != "Regeneration"), *creature.reminders)
    )
    if creature.regeneration:
        stopped = _line("stopped by", " or ".join(creature.regeneration_stopped_by))
        from_zero = "even from 0" if creature.regenerates_from_zero else ""
        yield _list("Regeneration", filter(None, (str(creature.regeneration), from_zero, stopped)))
    yield _line("Legendary actions", creature.legendary_actions or None)
    yield _line("Legendary resistances", creature.legendary_resistances or None)
    yield _line(
        "Attacks per action", creature.attacks_per_action if creature.attacks_per_action > 1 else None
    )
    yield _line("Sneak Attack", creature.sneak_attack)


def _spellcasting(creature: Creature) -> Iterator[str]:
    figures = (
        _line("Spell DC", creature.spell_dc),
        _line("Spell attack", creature.spell_attack, "+"),
        _line("Spell modifier", creature.spell_modifier, "+"),
        _line("Caster level", creature.caster_level),
    )
    yield ", ".join(filter(None, figures))
    yield _line("Slots", " ".join(map(str, creature.slots)))
    listed = {book: [_spell_item(spell, creature, book) for spell in creature.spells] for book in BOOKS}
    book = min(BOOKS, key=lambda each: (listed[each].count(None), len(str(listed[each]))))
    if any(items != listed[book] for items in listed.values()):
        yield f"Rules {book}"
    names = [item or spell.name for item, spell in zip(listed[book], creature.spells, strict=True)]
    for start in range(0, len(names), _SPELLS_TO_A_LINE):
        yield _list("Spells", names[start : start + _SPELLS_TO_A_LINE])
    yield from (
        action_line(spell) for item, spell in zip(listed[book], creature.spells, strict=True) if not item
    )


def _spell_item(spell: Action, caster: Creature, book: Book) -> str | None:
    """Its name and notes, or None if they would not bring back its figures from this book."""
    item = with_notes(spell, read_spell_item(spell.name, caster, book))
    return item if read_spell_item(item, caster, book) == spell else None
