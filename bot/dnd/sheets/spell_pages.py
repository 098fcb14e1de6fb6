"""A sheet's spells and slots. It gives only their names: their dice come from the books."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import ABILITIES, Action, Book, Creature
from bot.dnd.reading import MAX_SPELLS
from bot.dnd.sheets.pdf_form import PdfForm, numbers_in
from bot.dnd.spells import known_spell
from bot.errors import Refusal
from bot.text import MAX_LABEL, name_key, one_line

_SLOT_LEVELS = range(1, 10)
_WIZARDS_SLOTS = 18  # `SlotsTotal 19` is first level
# Wizards' lines are `Spells 10` and a number. These are where each level starts, from the second.
_WIZARDS_LEVELS = (34, 47, 60, 73, 82, 91, 100, 107)
_WIZARDS_CANTRIPS = (14, *range(16, 23))
_MARKS = re.compile(r"\[.*?\]|<.*?>|\(.*?\)|\*")  # ritual, concentration, or a player's own remark
_FREE_CASTS = re.compile(r"([0-9]{1,2})/([LS])R\b")


class _Listed(Struct, frozen=True):
    name: str
    level: int
    free_casts: int | None = None
    short_rest: bool = False


def with_spells(creature: Creature, form: PdfForm, proficiency: int, book: Book) -> Creature:
    caster = replace(_with_casting(creature, form, proficiency), slots=_slots(form))
    spells: dict[str, Action] = {}
    lacking: dict[str, None] = {}
    for listed in [*_beyond_spells(form), *_wizards_spells(form)]:
        found = known_spell(listed.name, caster, book)
        spell = found or _reminder(listed)
        # One that is free once a day and may also be cast with a slot is counted by its slots.
        if listed.free_casts and spell.level and not any(caster.slots[spell.level - 1 :]):
            spell = replace(spell, uses=listed.free_casts, short_rest=listed.short_rest)
        spells.setdefault(name_key(spell.name), spell)
        if not found:
            lacking[listed.name] = None
        if len(spells) > MAX_SPELLS:
            raise Refusal(f"That sheet has over {MAX_SPELLS} spells, which is the limit.")
    return replace(caster, spells=tuple(spells.values()), unread=(*caster.unread, *lacking))


def _reminder(listed: _Listed) -> Action:
    return Action(listed.name, kind="reminder", magical=True, level=listed.level)


def _with_casting(creature: Creature, form: PdfForm, proficiency: int) -> Creature:
    """Two casting classes are written `12 / 14`, and the higher stands. With no class, a spell's row says."""
    rows = " / ".join(text for _, text in form.matching(r"spellsavehit[0-9]+"))
    dcs = _numbers(form, "spellsavedc") or numbers_in(" ".join(re.findall(r"[A-Z]{3} ([0-9]+)", rows)))
    attacks = _numbers(form, "spellatkbonus") or numbers_in(" ".join(re.findall(r"[-+][0-9]+", rows)))
    named = " ".join(text for _, text in form.matching(r"spellcastingability[0-9]*")).lower()
    modifiers = [
        bonus for each in ABILITIES if each in named and (bonus := creature.modifier(each)) is not None
    ]
    modifiers = modifiers or [dc - 8 - proficiency for dc in dcs] or [each - proficiency for each in attacks]
    lower = [f"A second spell DC of {dc}" for dc in sorted(set(dcs))[:-1]]
    if not modifiers:
        return creature
    return replace(
        creature,
        spell_dc=max(dcs, default=None) or 8 + proficiency + max(modifiers),
        spell_attack=max(attacks, default=proficiency + max(modifiers)),
        spell_modifier=max(modifiers),
        unread=(*creature.unread, *lower),
    )


def _numbers(form: PdfForm, field: str) -> list[int]:
    return [number for _, text in form.matching(rf"{field}[0-9]*") for number in numbers_in(text)]


def _slots(form: PdfForm) -> tuple[int, ...]:
    """A warlock with another class has `3 Slots OOO | 2 Pact OO`, and both kinds are counted."""
    slots = dict.fromkeys(_SLOT_LEVELS, 0)
    for level, name, text in _under_headers(form):
        if level and name.startswith("spellslotheader"):
            slots[level] = sum(numbers_in(text))
    for level in _SLOT_LEVELS:
        slots[level] = max(slots[level] or form.number(f"slotstotal{_WIZARDS_SLOTS + level}") or 0, 0)
    highest = max((level for level in slots if slots[level]), default=0)
    return tuple(slots.values())[:highest]


def _under_headers(form: PdfForm) -> Iterator[tuple[int, str, str]]:
    """Each of D&D Beyond's fields, after the level of the last header before it."""
    level = 0
    for name, text in form.fields:
        if name.startswith("spellheader") and text:
            level = int(digit[0]) if (digit := re.search("[1-9]", text)) else 0
        elif text:
            yield level, name, text


def _beyond_spells(form: PdfForm) -> Iterator[_Listed]:
    notes = dict(form.matching(r"spellnotes[0-9]+"))
    for level, field, text in _under_headers(form):
        if field.startswith("spellname") and (name := _name(text)):
            free = _FREE_CASTS.match(notes.get(field.replace("name", "notes"), ""))
            yield _Listed(name, level, int(free[1]), free[2] == "S") if free else _Listed(name, level)


def _wizards_spells(form: PdfForm) -> Iterator[_Listed]:
    for field, text in form.matching(r"spells10[0-9]{2,4}"):
        line = int(field.removeprefix("spells10"))
        level = 0 if line in _WIZARDS_CANTRIPS else 1 + sum(line >= start for start in _WIZARDS_LEVELS)
        yield from (_Listed(name, level) for name in map(_name, _MARKS.sub("", text).split(",")) if name)


def _name(text: str) -> str:
    """Without what is typed after it, as in `Fire Bolt - 1d10`."""
    return one_line(re.split(r" - |[:+0-9,;]", _MARKS.sub("", text))[0], MAX_LABEL)
