"""The lines that give a creature's own figures: armour class, abilities, defences, slots and the like."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import SKILLS, TRAITS, Book, Defences
from bot.engine.stat_blocks.paste import ABILITY
from bot.engine.tree import DAMAGE_TYPES
from bot.errors import Refusal

CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
CLASSES = (
    *("artificer", "barbarian", "bard", "cleric", "druid", "fighter", "monk"),
    *("paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard"),
)
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_ONE_TO_A_CREATURE = {"ac": "armour class", "hp": "number of hit points", "cr": "challenge rating"}
_NUMBER = r"([1-9]\d{0,4})(?![\d.,]?\d|d\d)"
_BONUS = r"([-+]? ?\d{1,3})(?!\d|d\d| ?[-+*/] ?\w)"
_SIGNED = r"[-+] ?\d{1,3}(?!\d|d\d)"
_DICE = r"\d*d\d+(?: ?[-+] ?\d+(?:d\d+)?)*"
_IS = r" ?[:=]? ?"
_CLASS = rf"(?:{'|'.join(CLASSES)})"
_LEVEL = r"(?:level|lvl?\.?)"
_SLOTS_OF_A_LEVEL = r"(?:([1-9])(?:st|nd|rd|th)(?:[ -]level)?|level ([1-9]))[ :=x(]+(?:\d/)?(\d)\b\)?"
_EXPERIENCE = re.compile(r"\(?(?:\d[\d,]* ?e?xp\b|\be?xp:? ?\d[\d,]*)\)?", re.IGNORECASE)
_WORDS = r"(?:[a-z'()-]+ ){0,4}?"


class Draft(Struct):
    """A creature as far as it has been read."""

    book: Book
    fields: dict[str, Any] = {}  # of Creature
    spells: list[str] = []  # each with its notes. They are looked up last, when the caster is known
    unread: list[str] = []

    def set(self, field: str, value: object) -> None:
        if field in _ONE_TO_A_CREATURE and self.fields.get(field, value) != value:
            raise Refusal(f"gives a second {_ONE_TO_A_CREATURE[field]}. Give one creature at a time.")
        self.fields[field] = value

    def put(self, field: str, key: str, value: int) -> None:
        self.fields.setdefault(field, {})[key] = value

    def add(self, field: str, *values: str) -> None:
        self.fields[field] = tuple(dict.fromkeys((*self.fields.get(field, ()), *values)))


_Reader: TypeAlias = Callable[[Draft, re.Match[str]], None]


def read_figures(draft: Draft, text: str) -> bool:
    """Whether the line starts with a figure. One line may hold several, and goes unread if more is left."""
    at = 0
    while figure := _figure_at(text, at):
        read, found = figure
        read(draft, found)
        at = len(text) - len(text[found.end() :].lstrip(" ,;.·•"))
    if at and re.search(r"\d", text[at:]):
        draft.unread.append(text)
    return at > 0


def starts_with_a_figure(text: str) -> bool:
    return _figure_at(text, 0) is not None


def split_list(text: str) -> list[str]:
    """At semicolons if it has any, and else at commas. Those in brackets do not count."""
    outside = r"(?![^()]*\))"
    items = re.split(f";{outside}" if re.search(f";{outside}", text) else f",{outside}", text)
    return [item.strip() for item in items if item.strip(" -—")]


def _figure_at(text: str, at: int) -> tuple[_Reader, re.Match[str]] | None:
    return next(((read, found) for pattern, read in _FIGURES if (found := pattern.match(text, at))), None)


def _whole(digits: str) -> int:
    return int(re.sub("[ ,]", "", digits))


def _number(field: str) -> _Reader:
    return lambda draft, found: draft.set(field, _whole(found[1]))


def _dice(field: str) -> _Reader:
    return lambda draft, found: draft.set(field, found[1].replace(" ", "").lower())


def _average_hit_points(draft: Draft, found: re.Match[str]) -> None:
    draft.set("hp", max(int(found[1]) * (int(found[2]) + 1) // 2 + _whole(found[3] or "0"), 1))


def _challenge(draft: Draft, found: re.Match[str]) -> None:
    draft.set("cr", float(Fraction(found[1])))
    if xp := re.search(r"\d{1,3}(?: ?,? ?\d{3})*", re.sub(r"(?i)pb.*", "", found[2] or "")):
        draft.set("xp", _whole(xp[0]))


def _ability(draft: Draft, found: re.Match[str]) -> None:
    ability, score = found["ability"][:3].lower(), int(found["score"])
    draft.put("abilities", ability, score)
    if (save := found.groupdict().get("save")) and _whole(save) != (score - 10) // 2:
        draft.put("saves", ability, _whole(save))


def _bonuses(draft: Draft, found: re.Match[str]) -> None:
    saves = found[1].lower() != "skills"
    for item in re.split(r"[,;]|(?<=\d) (?=[A-Za-z]+ ?[-+])", found[2]):
        named = re.fullmatch(
            rf"([^\W\d][^\d:+]*?)(?: ?\(\w+\))?{_IS}({_SIGNED})\.?( \(.*)?", item.strip().lower()
        )
        if named and not saves:
            draft.put("skills", skill_name(named[1]) or named[1], _whole(named[2]))
        elif named and re.fullmatch(ABILITY, named[1]):
            draft.put("saves", named[1][:3], _whole(named[2]))
        else:
            named = None
        if item.strip() and (not named or named[3]):
            draft.unread.append(f"{found[1]} {item.strip()}")


def skill_name(name: str) -> str | None:
    """As SKILLS spells it, wherever a page has put its spaces."""
    return next((skill for skill in SKILLS if skill.replace(" ", "") == name.lower().replace(" ", "")), None)


def _defences(draft: Draft, found: re.Match[str]) -> None:
    kind = {"res": "resistances", "imm": "immunities", "vul": "vulnerabilities"}[found[1][:3].lower()]
    for clause in found[2].lower().split(";"):
        words = re.findall(r"[a-z\d]+", re.sub(r"\([^()\d]*\)", "", clause).replace("non-m", "nonm"))
        types = [word for word in words if word in DAMAGE_TYPES]
        conditions = [word for word in words if word in CONDITIONS and kind == "immunities"]
        rest = [word for word in words if word not in (*types, *conditions, "and", "damage", "none")]
        if "nonmagical" in rest:
            physical = [each for each in types if each in _PHYSICAL] or types or list(_PHYSICAL)
            _defend(draft, "nonmagical_defences", kind, physical)
            types = [each for each in types if each not in physical]
        elif rest:  # only an item that is one word is sure to apply always
            items = {item.strip() for item in clause.split(",")}
            qualified = not {"from", "while", "when", "if", "against", "by", "except"}.isdisjoint(rest)
            types = [each for each in types if each in items and not qualified]
            draft.unread.append(f"{found[1]} {clause.strip()}")
        _defend(draft, "defences", kind, types)
        draft.add("condition_immunities", *conditions)


def _defend(draft: Draft, field: str, kind: str, types: list[str]) -> None:
    old = draft.fields.get(field, Defences())
    draft.set(field, replace(old, **{kind: tuple(dict.fromkeys((*getattr(old, kind), *types)))}))


def _class(draft: Draft, found: re.Match[str]) -> None:
    text = _EXPERIENCE.sub("", found[1]).strip()
    levels = [int(digits) for digits in re.findall(r"\d{1,2}", text)]
    if len(levels) > max(len(re.split("[/,]", text)), 2) and 2 * max(levels) == sum(levels):
        levels.remove(max(levels))  # their total, as in "Paladin 6 / Sorcerer 3 (9)"
    if len(levels) == 1:
        text = re.sub(rf"(?i)\(?(?:\b{_LEVEL} ?)?\d+(?:(?:st|nd|rd|th)[ -]level)?\)?", "", text)
    if sum(levels):
        draft.set("level", sum(levels))
    if text := " ".join(text.split()).strip(" ,-"):
        draft.set("character_class", text)


def _traits(draft: Draft, found: re.Match[str]) -> None:
    for name in split_list(found[1]):
        known = name.title() in TRAITS and name.title() != "Regeneration"  # which needs its amount
        draft.add("traits" if known else "reminders", name.title() if known else name)


def _regeneration(draft: Draft, found: re.Match[str]) -> None:
    draft.add("traits", "Regeneration")
    draft.set("regeneration", int(found[1]))
    draft.add("regeneration_stopped_by", *re.findall("|".join(DAMAGE_TYPES), found[2].lower()))
    draft.set("regenerates_from_zero", "from 0" in found[2])


def _slots_by_level(draft: Draft, found: re.Match[str]) -> None:
    listed = re.findall(_SLOTS_OF_A_LEVEL, found[1].lower())
    slots = {int(ordinal or level): int(count) for ordinal, level, count in listed}
    draft.set("slots", tuple(slots.get(level, 0) for level in range(1, max(slots) + 1)))


def _rules(draft: Draft, found: re.Match[str]) -> None:
    draft.book = "2014" if found[1] == "2014" else "2024"


def _not_used(draft: Draft, found: re.Match[str]) -> None:
    if re.search(r"\d", found[0]):
        draft.unread.append(found[0])


_PATTERNS: list[tuple[str, _Reader]] = [
    (rf"(?:ac|armou?r class){_IS}{_NUMBER}(?: ?\([^()\d]*\))?", _number("ac")),
    (
        rf"(?:max(?:imum)?\.? )?(?:hp|hit points?)(?: max(?:imum)?)?{_IS}(?:\d+ ?(?:/|of) ?)?"
        rf"([1-9]\d{{0,2}},\d{{3}}|[1-9]\d{{0,4}})(?![\d.,]?\d|d\d)(?: ?\({_DICE}\))?",
        _number("hp"),
    ),
    (rf"(?:hp|hit points){_IS}(\d{{1,3}})d(\d{{1,3}})(?: ?({_SIGNED}))?", _average_hit_points),
    (
        rf"init(?:iative)?(?: bonus)?{_IS}(?:1?d20 ?)?{_BONUS}(?! ?(?:adv|dis))(?: ?\(\d+\))?",
        _number("initiative"),
    ),
    (
        rf"(?:cr|challenge(?: rating)?){_IS}(1/[248]|\d{{1,2}}(?:\.\d+)?)(?![\d/]|d\d)( ?\([^()]*\))?",
        _challenge,
    ),
    (rf"xp{_IS}(\d{{1,3}}(?:,?\d{{3}})?)\b", _number("xp")),
    (
        rf"(?P<ability>{ABILITY}){_IS}(?P<score>\d{{1,2}})(?!\d|d\d|#)"
        rf"(?: ?\([-+]? ?\d+\)| {_SIGNED})?(?: (?P<save>{_SIGNED}))?",
        _ability,
    ),
    (rf"(?P<ability>{ABILITY}){_IS}{_SIGNED} \(?(?P<score>\d{{1,2}})\)?(?!\d|d\d)", _ability),
    (rf"(saves|saving throws|skills)\b{_IS}(?!d\d)([^\W\d].*)", _bonuses),
    (
        rf"(?:damage |condition |defen[cs]es:? )?(resistances?|immunit(?:y|ies)|vulnerabilit(?:y|ies))\b"
        rf"(?!.*d\d){_IS}(.*)",
        _defences,
    ),
    (rf"(?:spell ?(?:save )?|save )dc{_IS}{_NUMBER}", _number("spell_dc")),
    (rf"spell attack(?: bonus| modifier)?{_IS}{_BONUS}(?! for| \d)", _number("spell_attack")),
    (rf"spell(?:casting)? mod(?:ifier)?{_IS}{_BONUS}", _number("spell_modifier")),
    (rf"caster level{_IS}{_NUMBER}", _number("caster_level")),
    (rf"(?:spell )?slots{_IS}((?:{_SLOTS_OF_A_LEVEL}[ ,;]*)+)", _slots_by_level),
    (
        rf"(?:spell )?slots{_IS}(\d\b(?:[ ,/]+\d\b){{0,8}})",
        lambda draft, found: draft.set("slots", tuple(map(int, re.findall(r"\d", found[1])))),
    ),
    (
        r"(?:spells(?: known| prepared)?|cantrips):? (?!.*: .*d\d)(.+)",
        lambda draft, found: draft.spells.extend(split_list(found[1])),
    ),
    (rf"rules{_IS}(2014|2024)", _rules),
    (rf"hit dice{_IS}({_DICE})", _dice("hit_dice")),
    (rf"sneak attack{_IS}\+?(\d{{1,2}}d\d{{1,2}})$", _dice("sneak_attack")),
    (rf"attacks per action{_IS}([1-9])\b", _number("attacks_per_action")),
    (r"extra attack$", lambda draft, _: draft.set("attacks_per_action", 2)),
    (rf"legendary action(?:s| uses){_IS}([1-9])\b", _number("legendary_actions")),
    (rf"legendary resistances?{_IS}([1-9])\b(?: ?/ ?day)?", _number("legendary_resistances")),
    (rf"regeneration{_IS}{_NUMBER}((?:from 0|\D)*)", _regeneration),
    (r"traits:? (?!.*d\d)(.+)", _traits),
    (r"class(?: (?:&|and) level|es)?:? (?!.*d\d)(.+)", _class),
    (
        rf"({_WORDS}{_CLASS}[ ,]*\(?(?:{_LEVEL} ?)?\d{{1,2}}\)?"
        rf"(?: ?[/,] ?{_WORDS}{_CLASS} \d{{1,2}})*)(?=$|[,;])",
        _class,
    ),
    (
        rf"((?:{_LEVEL}{_IS}\d{{1,2}}|\d{{1,2}}(?:st|nd|rd|th)[ -]level)(?: {_WORDS}{_CLASS}\b)?)(?=$|[,;])",
        _class,
    ),
    (
        r"(?:speed|senses|languages|gear|proficiency(?: bonus|(?=:? \+))|passive \w+)\b(?!.*d\d)"
        r".*?(?=$| (?:ac|hp|init|initiative):? [-+]?\d)",
        _not_used,
    ),
]
_FIGURES = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _PATTERNS]
