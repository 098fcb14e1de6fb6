"""A creature as `boxcars creature --json` prints it."""

import re

from bot.dnd.creature import ABILITIES, SKILLS, Creature
from bot.dnd.plain_lines import write_creature
from bot.dnd.volleys import volleys_of
from bot.engine.tree import Attack


def creature_json(creature: Creature) -> dict[str, object]:
    saves = {ability: creature.save_bonus(ability) for ability in ABILITIES}
    skills = {skill: creature.skill_bonus(skill) for skill in (*SKILLS, *creature.skills)}
    return {
        "name": creature.name,
        "book": creature.book,
        "level": creature.level,
        "cr": creature.cr,
        "ac": creature.ac,
        "hp": creature.hp,
        "initiative": creature.initiative_bonus,
        "abilities": creature.abilities,
        "saves": {ability: bonus for ability, bonus in saves.items() if bonus is not None},
        "skills": {skill: bonus for skill, bonus in skills.items() if bonus is not None},
        "resistances": creature.defences.resistances,
        "immunities": creature.defences.immunities,
        "vulnerabilities": creature.defences.vulnerabilities,
        "actions": [
            {"name": re.sub(r" ?\([^()]*\)", "", action.name), "dice": action.dice}
            for action in creature.actions
        ],
        "attacks_per_action": _attacks_per_action(creature),
        "spell_dc": creature.spell_dc,
        "slots": creature.slots,
        "spells": [spell.name for spell in creature.spells],
        "unread": creature.unread,
        "text": write_creature(creature),
    }


def _attacks_per_action(creature: Creature) -> int:
    """A monster's are those of its Multiattack."""
    multiattack = next((action for action in creature.actions if action.parts), None)
    volleys = volleys_of(creature, multiattack) if multiattack else []
    return max(creature.attacks_per_action, sum(isinstance(volley.strikes[0], Attack) for volley in volleys))
