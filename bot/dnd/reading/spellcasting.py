"""A creature's spells: from a stat block's Spellcasting, or from a list of names with their notes."""

import re
from typing import Any

from msgspec.structs import replace

from bot.dnd.creature import Action, Book, Creature
from bot.dnd.notes import read_note, split_notes, with_notes
from bot.dnd.reading.entries import SPELL_GROUP
from bot.dnd.reading.figures import Draft, split_list
from bot.dnd.spells import find_spell, known_spell
from bot.engine.stat_blocks.paste import ABILITY
from bot.text import MAX_LABEL, one_line

_GROUP = re.compile(rf"\b({SPELL_GROUP}) ?:", re.IGNORECASE)
_CASTS = re.compile(r"\bcasts? (?:the )?((?:\([^()]*\)|[^.(])+)")
_AFTER_THE_NAMES = re.compile(
    r"(?: spells?)?"
    r"(?:,? (?:requiring|using|with|without|in response|twice|at will|on (?:itself|that)|if)\b.*)?$"
)
_FIGURES = {
    "spell_dc": re.compile(r"spell save dc (\d{1,2})"),
    "spell_attack": re.compile(r"([-+]\d{1,2}) to hit with spell"),
    "caster_level": re.compile(r"(\d{1,2})(?:st|nd|rd|th)[- ]*level spellcaster"),
}
_ITS_ABILITY = re.compile(rf"spell ?casting ability is ({ABILITY})|({ABILITY}) as (?:the|its) spell ?casting")


def read_spellcasting(draft: Draft, name: str, notes: dict[str, Any], sentences: str) -> bool:
    """Whether this trait or action is only the casting of spells, which are then in the draft."""
    opening, *groups = _GROUP.split(sentences)
    if not name or name == "Multiattack" or re.search(r"(?i)attack(?: roll)?:|saving throw:", sentences):
        return False
    named = _spells_cast(opening, draft.book)
    if not groups and not named:
        return False
    _read_caster(draft, opening.lower())
    if not groups and notes["cost"] == "legendary":
        return False
    draft.spells += [
        _with(item, notes if "uses" in notes or "recharge" in notes else {**notes, "at_will": True})
        for item in named
    ]
    slots = dict(enumerate(draft.fields.get("slots", ()), 1))
    for group, items in zip(groups[::2], groups[1::2], strict=True):
        if found := re.search(r"(\d).*\((\d) slot", group):
            slots[int(found[1])] = int(found[2])
        limit = {} if group.lower().startswith("cantrip") else read_note(group)
        items = re.split(r"\* ?(?=[A-Z])|\. |(?<=[a-z]) (?=The \w+ casts)", items)[0].replace("*", "")
        draft.spells += [
            _with(item.rstrip("."), {**notes, **limit, "level": None}) for item in split_list(items)
        ]
    draft.set("slots", tuple(slots.get(level, 0) for level in range(1, max(slots, default=0) + 1)))
    return True


def read_spell_item(item: str, caster: Creature, book: Book) -> Action:
    """A name with its notes. A spell that the books lack is a reminder."""
    name, fields = split_notes(item)
    if not (
        spell := known_spell(name, caster, book)
        or known_spell(re.sub(r"\([^()\d]*\)", "", name), caster, book)
    ):
        return replace(Action(one_line(name, MAX_LABEL), kind="reminder", magical=True), **fields)
    spell = spell.at_level(fields.pop("level", 0))
    return replace(spell, **fields)


def spell_cast(draft: Draft, sentences: str) -> Action | None:
    """The spell that a legendary action casts, if it has figures."""
    if not (items := _spells_cast(sentences, draft.book)):
        return None
    spell = read_spell_item(items[0], Creature("", **draft.fields), draft.book)
    return None if spell.kind == "reminder" else replace(spell, at_will=True, higher=())


def _spells_cast(sentences: str, book: Book) -> list[str]:
    """As in "the priest casts Bless or Healing Word, using the same ability"."""
    if not (found := _CASTS.search(sentences)):
        return []
    listed = _AFTER_THE_NAMES.sub("", re.sub(r" \((?!level)[^()]*\)", "", found[1]), count=1)
    for joint in (r",(?: or| and)? | or ", r",(?: or| and)? | or | and "):  # Detect Evil and Good is one
        items = re.split(joint, listed)
        if all(find_spell(item.partition(" (")[0], book) for item in items):
            return items
    return []


def _read_caster(draft: Draft, text: str) -> None:
    for field, pattern in _FIGURES.items():
        if found := pattern.search(text):
            draft.fields.setdefault(field, int(found[1]))
    if (found := _ITS_ABILITY.search(text)) and (
        score := draft.fields.get("abilities", {}).get((found[1] or found[2])[:3])
    ):
        draft.fields.setdefault("spell_modifier", (score - 10) // 2)


def _with(item: str, notes: dict[str, Any]) -> str:
    """The item as a plain line would list it. Of its own brackets, only a level is kept."""
    name, _, brackets = item.partition("(")
    level = re.search(r"level (\d) version|(\d)(?:st|nd|rd|th)[- ]level", brackets)
    bare = Action(name.strip())
    return with_notes(replace(bare, **{**notes, "level": int(level[1] or level[2]) if level else None}), bare)
