"""Holds the 2014 monsters, as read from the pages, against a collection that others made of them."""

import re
from collections.abc import Iterator
from typing import Any

from bot.dnd.books import lookup_key
from bot.dnd.creature import ABILITIES, Creature
from bot.engine.tree import DAMAGE_TYPES

_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def differences(monsters: list[Creature], theirs: dict[str, dict[str, Any]]) -> Iterator[str]:
    ours = {lookup_key(monster.name): monster for monster in monsters}
    yield from (f"Only they have {theirs[key]['name']}" for key in theirs if key not in ours)
    yield from (f"Only we have {ours[key].name}" for key in ours if key not in theirs)
    compared = 0
    for key in sorted(ours.keys() & theirs.keys()):
        for subject, our, their in (*_figures(ours[key], theirs[key]), *_actions(ours[key], theirs[key])):
            compared += 1
            if our != their:
                yield f"{ours[key].name}, {subject}: we have {our}, and they have {their}"
    yield f"{compared} figures and lists compared"


def _figures(our: Creature, their: dict[str, Any]) -> Iterator[tuple[str, object, object]]:
    yield "armour class", our.ac, their["armor_class"][0]["value"]
    yield "hit points", our.hp, their["hit_points"]
    yield "challenge", our.cr, their["challenge_rating"]
    yield "abilities", [our.abilities.get(each) for each in ABILITIES], [their[each] for each in _SCORES]
    bonuses = {
        each["proficiency"]["name"].partition(": ")[2].lower(): each["value"]
        for each in their["proficiencies"]
    }
    yield "saves and skills", our.saves | our.skills, bonuses
    for kind in ("resistances", "immunities", "vulnerabilities"):
        listed = their[f"damage_{kind}"]
        yield (
            kind,
            sorted(getattr(our.defences, kind)),
            sorted(each for each in listed if each in DAMAGE_TYPES),
        )
        yield f"nonmagical {kind}", bool(getattr(our.nonmagical_defences, kind)), "nonmagical" in str(listed)
    yield (
        "conditions",
        sorted(our.condition_immunities),
        sorted(each["index"] for each in their["condition_immunities"]),
    )
    spells = [
        each
        for trait in their.get("special_abilities", [])
        for each in trait.get("spellcasting", {}).get("spells", [])
    ]
    yield (
        "spells",
        {lookup_key(each.name) for each in our.spells} if spells else set(),
        {lookup_key(each["name"]) for each in spells},
    )


def _actions(our: Creature, their: dict[str, Any]) -> Iterator[tuple[str, object, object]]:
    for theirs in their.get("actions", []):
        name = re.sub(r" \(.*", "", theirs["name"])
        dice = (action.dice or "") if (action := our.action(name)) else ""
        if theirs.get("multiattack_type") == "actions":
            counts = [each["count"] for each in theirs["actions"] if each["type"] in ("melee", "ranged")]
            yield (
                "attacks",
                len(re.findall("d20", dice)) + sum(int(times) - 1 for times in re.findall(r"(\d)#d20", dice)),
                sum(counts) if all(isinstance(count, int) for count in counts) else counts,
            )
        if "attack_bonus" in theirs:
            bonus = re.match(r"d20([-+]\d+)?", dice)
            yield f"{name} to hit", bonus and int(bonus[1] or 0), theirs["attack_bonus"]
        if amounts := [each["damage_dice"] for each in theirs.get("damage", []) if "damage_dice" in each]:
            missing = [
                each
                for each in amounts
                if not re.search(rf"(?<![\dd]){re.escape(re.sub('^1d', 'd', each))}\b", dice)
            ]
            yield f"{name} ({dice}) lacks", missing, []
        if "dc" in theirs and action and action.kind != "reminder":
            dc = action.save.dc if action.save else (found := re.search(r"dc (\d+)", dice)) and int(found[1])
            yield f"{name} DC", dc, theirs["dc"]["dc_value"]
