"""One made-up monster, as each layout gives it."""

import textwrap

ACTIONS_2014 = """\
Multiattack. The hound makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage. If the \
target is a creature, it must succeed on a DC 13 Strength saving throw or be knocked prone.
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1 (1d4 − 1) slashing damage.
Ember Cough (Recharge 5–6). Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, \
taking 14 (4d6) fire damage on a failed save, or half as much damage on a successful one."""

ACTIONS_2024 = """\
Multiattack. The hound makes one Bite attack and two Claw attacks.
Bite. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage. Strength Saving Throw: DC 13. \
Failure: The target has the Prone condition.
Claw. Melee Attack Roll: +5, reach 5 ft. Hit: 1 (1d4 − 1) Slashing damage.
Ember Cough (Recharge 5–6). Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 14 \
(4d6) Fire damage. Success: Half damage."""

TRAIT = "Pack Tactics. The hound is bolder beside a friend."

OLD = f"""\
Cinder Hound
Medium fiend, neutral evil
Armor Class 14 (natural armor)
Hit Points 45 (7d8 + 14)
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 14 (+2) 6 (−2) 13 (+1) 7 (−2)
Saving Throws Dex +3, Con +4
Skills Perception +5, Sleight of Hand +3
Damage Resistances cold, lightning, necrotic, thunder
Damage Immunities fire
Condition Immunities charmed, frightened
Challenge 1/2 (100 XP)
{TRAIT}
Actions
{ACTIONS_2014}"""

NEW = f"""\
Cinder Hound
Medium Fiend, Neutral Evil
AC 14
HP 45 (7d8 + 14)
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 12 +1 +3 Con 14 +2 +4
Int 6 −2 −2 Wis 13 +1 +1 Cha 7 −2 −2
Skills Perception +5, Sleight of Hand +3
Resistances Cold, Lightning, Necrotic, Thunder
Immunities Fire; Charmed, Frightened
CR 1/2 (XP 100; PB +2)
Traits
{TRAIT}
Actions
{ACTIONS_2024}"""

MARKDOWN = """\
> ## Cinder Hound
> *Medium fiend, neutral evil*
> ___
> - **Armor Class** 14 (natural armor)
> - **Hit Points:** 45 (7d8 + 14)
>
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |16 (+3)|12 (+1)|14 (+2)|6 (-2)|13 (+1)|7 (-2)|
>
> - **Saving Throws** Dex +3, Con +4
> - **Skills** [Perception](/skills/perception) +5, Sleight of Hand +3
> - **Damage Resistances** :: cold, lightning, necrotic, thunder
> - **Damage Immunities** fire
> - **Condition Immunities** charmed, frightened
> - **Challenge** ½ (100 XP)
>
> ***Pack Tactics.*** The hound is bolder beside a friend.
> ### Actions
""" + "\n>\n".join(
    "> ***" + line.replace(". ", ".*** ", 1).replace("Hit:", "_Hit:_") for line in ACTIONS_2014.splitlines()
)

WEB = OLD.replace(
    "STR DEX CON INT WIS CHA\n16 (+3) 12 (+1) 14 (+2) 6 (−2) 13 (+1) 7 (−2)",
    "STR\n16 (+3)\nDEX\n12 (+1)\nCON\n14 (+2)\nINT\n6\n(-2)\nWIS\n13 (+1)\nCHA\n7 (-2)",
).replace("Armor Class ", "\nArmor Class\n")

PLAIN = """\
Cinder Hound
CR 1/2
XP 100
AC 14
HP 45
Str 16 Dex 12 Con 14 Int 6 Wis 13 Cha 7
Saves Dex +3, Con +4
Skills Perception +5, Sleight of hand +3
Resistances cold, lightning, necrotic, thunder
Immunities fire
Condition immunities charmed, frightened
Traits Pack Tactics
Multiattack: Bite & 2#Claw
Bite (lays prone, str save dc 13): d20+5 for d8+3 piercing
Claw: d20+5 for d4-1 slashing
Ember Cough (recharge 5-6, area): 4d6 fire dex save dc 12 half"""


def wrapped(block, width):
    """As a PDF's column breaks it."""
    return "\n".join(textwrap.fill(line, width) for line in block.splitlines())
