"""A sheet's fields as a creature. The fields of the player's name, notes and backstory are never read."""

import re

from msgspec.structs import replace

from bot.dnd import classes
from bot.dnd.creature import ABILITIES, ABILITY_NAMES, MAX_ACTIONS, SKILLS, Book, Creature
from bot.dnd.reading import read_creature
from bot.dnd.sheets.attack_rows import with_attacks
from bot.dnd.sheets.feature_boxes import with_features
from bot.dnd.sheets.pdf_form import PdfForm, numbers_in
from bot.dnd.sheets.spell_pages import with_spells
from bot.errors import Refusal
from bot.text import MAX_LABEL, MAX_NAME, one_line

_SKILL_FIELDS = {skill: skill.replace(" ", "") for skill in SKILLS} | {"animal handling": "animal"}
_LOWEST_LONE_SCORE = 6  # a lower number with nothing beside it is a modifier
_DEFENCE = re.compile(r"\b(resistances?|immunit(?:y|ies)|vulnerabilit(?:y|ies)) *[-:]", re.IGNORECASE)


def creature_from(form: PdfForm, book: Book) -> Creature:
    if not (form.has("charactername") and form.has("classlevel")):
        raise Refusal(
            "That PDF is a form of a make that I do not know. I read D&D Beyond's, and Wizards' of 2014."
        )
    named = _read_as_text(form)
    level = named.level
    creature = replace(
        named,
        ac=_positive(form.number("ac")),
        hp=_positive(_hit_points(form)),
        initiative=form.number("init", "initiative"),
        abilities=_given({ability: _score(form, ability) for ability in ABILITIES}),
        saves=_given({key: form.number(f"st{ability}") for key, ability in ABILITY_NAMES.items()}),
        skills=_skills(form),
        hit_dice=_hit_dice(form, level),
        unread=(*named.unread, *_second_figures(form)),
    )
    proficiency = form.number("profbonus") or classes.proficiency_bonus(level or 1)
    creature = with_spells(creature, form, proficiency, book)
    creature = with_features(with_attacks(creature, form, proficiency, book), form, book)
    too_many = (
        f"{each.name}: past the limit of {MAX_ACTIONS} actions" for each in creature.actions[MAX_ACTIONS:]
    )
    unread = dict.fromkeys([*creature.unread, *too_many])
    return replace(creature, actions=creature.actions[:MAX_ACTIONS], unread=tuple(unread))


def _read_as_text(form: PdfForm) -> Creature:
    """The boxes that hold words: `Chaos Sorcerer (9)`, or `Resistances - Poison, Fire`."""
    name, written_class = form.line("charactername", "charactername2"), form.line("classlevel")
    if not (name or written_class):
        raise Refusal(
            "That sheet is blank: it has no character's name or class. Save it once it is filled in."
        )
    _, *defences = _DEFENCE.split(form.line("defenses"))
    lines = [f"Name: {one_line(name or written_class.strip('0123456789 '), MAX_NAME)}"]
    lines += [f"Class {one_line(written_class, MAX_LABEL)}"] if written_class else []
    lines += [f"{kind} {types}" for kind, types in zip(defences[::2], defences[1::2], strict=True)]
    return read_creature("\n".join(lines))


def _hit_points(form: PdfForm) -> int | None:
    """Of `40/46` it is the second number, and hit dice typed there are none."""
    box = form.line("maxhp", "hpmax").rpartition("/")[2]
    return None if re.match(r"[0-9]* ?d ?[0-9]", box) else next(iter(numbers_in(box)), None)


def _score(form: PdfForm, ability: str) -> int | None:
    """People swap the two boxes, but a score is always greater than its modifier."""
    boxes = [text for text in (form.line(ability), form.line(f"{ability}mod")) if numbers_in(text)]
    numbers = [number for text in boxes for number in numbers_in(text)]
    if not numbers:
        return None
    only_modifier = len(set(numbers)) == 1 and (numbers[0] < _LOWEST_LONE_SCORE or boxes[0].startswith("+"))
    if only_modifier:
        return 10 + 2 * numbers[0]
    return max(numbers_in(text)[0] for text in boxes) if len(boxes) > 1 else max(numbers)


def _skills(form: PdfForm) -> dict[str, int]:
    """D&D Beyond has rows for a player's own skills too."""
    own = {
        " ".join(re.findall(r"[^\W\d]+", name.lower()))[:MAX_NAME].strip(): field.replace(
            "skill", "skillbonus"
        )
        for field, name in form.matching(r"customskill[0-9]*")
    }
    return _given({skill: form.number(field) for skill, field in (_SKILL_FIELDS | own).items() if skill})


def _hit_dice(form: PdfForm, level: int | None) -> str | None:
    """The box for the total may hold only their number, and the one for those left only their kind."""
    total = form.line("total", "hdtotal")
    dice = re.findall(r"([0-9]*) ?d ?([0-9]+)", total.lower())
    dice = dice or re.findall(r"([0-9]*) ?d ?([0-9]+)", form.line("hd").lower())
    if len(dice) == 1:
        dice = [(total if total.isdecimal() else level or dice[0][0], dice[0][1])]
    return "+".join(f"{count or 1}d{sides}" for count, sides in dice) or None


def _second_figures(form: PdfForm) -> tuple[str, ...]:
    """As in an armour class of `16 (18 with shield)`."""
    boxes = {
        "AC": form.line("ac"),
        "HP": form.line("maxhp", "hpmax").rpartition("/")[2],
        "initiative": form.line("init", "initiative"),
    }
    return tuple(
        f"The rest of the {name} box, {one_line(text, 40)}"
        for name, text in boxes.items()
        if len(numbers_in(text)) > 1
    )


def _given(numbers: dict[str, int | None]) -> dict[str, int]:
    return {name: number for name, number in numbers.items() if number is not None}


def _positive(number: int | None) -> int | None:
    return number if number and number > 0 else None
