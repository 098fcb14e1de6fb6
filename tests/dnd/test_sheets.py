import random
from itertools import product

import msgspec
import pytest

from bot.dnd.creature import Action, Defences
from bot.dnd.creature_files import MAX_FILE_BYTES, read_creature_file
from bot.dnd.plain_lines import write_creature
from bot.dnd.reading import read_creature
from bot.errors import Refusal
from tests.dnd.sheet_pdfs import BEYOND, WIZARDS, pdf


def read(*pages, **options):
    return read_creature_file(pdf(*pages, **options), "2024")


def row(to_hit, damage, name="Blade", notes=""):
    fields = {"Wpn Name": name, "Wpn1 AtkBonus": to_hit, "Wpn1 Damage": damage, "Wpn Notes 1": notes}
    return read(WIZARDS | fields)


def spell_page(*rows):
    """Each row is a header, a header with its slots, or a spell's name with its notes."""
    fields = [("spellCastingAbility0", "WIS"), ("spellSaveDC0", "13"), ("spellAtkBonus0", "+5")]
    for n, (text, more) in enumerate(rows):
        names = ("spellHeader", "spellSlotHeader") if text.startswith("=") else ("spellName", "spellNotes")
        fields += [(f"{names[0]}{n}", text), (f"{names[1]}{n}", more)]
    return fields


def test_the_figures_of_an_exported_sheet():
    oriel = read(BEYOND)
    assert (oriel.name, oriel.character_class, oriel.level) == ("Oriel", "Ranger", 5)
    assert (oriel.ac, oriel.hp, oriel.initiative, oriel.hit_dice) == (16, 44, 4, "5d10")
    assert oriel.abilities == {"str": 10, "dex": 18, "con": 14, "wis": 15}
    assert oriel.saves == {"dex": 7}
    assert oriel.skills == {"animal handling": 5, "perception": 5, "sleight of hand": 4, "stealth": 7}
    assert oriel.actions == (Action("Longbow of Dusk", "d20+9 for d8+4 piercing", ranged=True, magical=True),)
    assert oriel.unread == ()


@pytest.mark.parametrize("sheet", [BEYOND, WIZARDS])
def test_the_player_and_their_notes_are_never_kept(sheet):
    assert b"Secret" not in msgspec.json.encode(read(sheet))


@pytest.mark.parametrize(
    ("written", "character_class", "level"),
    [
        ("Wild Sorcerer (9)", "Wild Sorcerer", 9),
        ("Fighter 11 / Artificer 2", "Fighter 11 / Artificer 2", 13),
        ("Level 3 rogue", "rogue", 3),
        ("5th level Monk", "Monk", 5),
        ("Druid", "Druid", None),
    ],
)
def test_class_and_level(written, character_class, level):
    tam = read(WIZARDS | {"ClassLevel": written})
    assert (tam.character_class, tam.level) == (character_class, level)


@pytest.mark.parametrize(
    ("score", "modifier", "meant"),
    [
        ("17", "+3", 17),
        ("+3", "17", 17),
        ("3", "17", 17),
        ("−1", "8", 8),
        ("", "+2", 14),
        ("0", "", 10),
        ("3", "-4", 3),
    ],
)
def test_a_score_is_found_in_either_box(score, modifier, meant):
    assert read(WIZARDS | {"DEX": score, "DEXmod ": modifier}).abilities["dex"] == meant


def test_a_players_own_skill_is_read():
    assert read(BEYOND | {"CustomSkill1": "Sea Lore", "Custom Skill Bonus 1": "+6"}).skills["sea lore"] == 6


def test_unsigned_bonuses_are_positive_and_blank_ones_follow_the_ability():
    tam = read(WIZARDS | {"ST Constitution": "4", "ST Strength": "", "Perception ": "+ 3"})
    assert (tam.save_bonus("con"), tam.save_bonus("str"), tam.skill_bonus("perception")) == (4, 3, 3)


@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({"HDTotal": "5", "HD": "d10"}, "5d10"),
        ({"HD": "1d8"}, "1d8"),
        ({"Total": "3d10 + 2d8+2"}, "3d10+2d8"),
    ],
)
def test_hit_dice(fields, dice):
    assert read(WIZARDS | fields).hit_dice == dice


@pytest.mark.parametrize(
    ("to_hit", "damage", "dice"),
    [
        ("+ 7", "1d6\xa0+\xa0str", "d20+7 for d6+3"),
        ("+0 (?)", "1D8 - 1 Slashing", "d20+0 for d8-1 slashing"),
        ("5", "2d6+3 s", "d20+5 for 2d6+3 slashing"),
        ("str + prof", "1d8+STR mod/bludg.", "d20+5 for d8+3 bludgeoning"),
        ("+5", "1d8+3 pierce + 1d6 fire", "d20+5 for d8+3 piercing + d6 fire"),
        ("+5", "1d8+3 (slashing)", "d20+5 for d8+3 slashing"),
        ("+5", "4 Bludgeoning", "d20+5 for 4 bludgeoning"),
        ("+5", "--", "d20+5"),
    ],
)
def test_an_attack_as_people_type_it(to_hit, damage, dice):
    tam = row(to_hit, damage)
    assert [action.dice for action in tam.actions] == [dice]
    assert tam.unread == ()


@pytest.mark.parametrize(
    ("to_hit", "damage"),
    [
        ("", "1d6 + 5"),
        ("+9", "1d6-1d8+st"),
        ("+5", "1d8 + rage"),
        ("+5", "1d6 + dex"),
        ("+5/+3", "1d6"),
        ("+5", "1d6 x2"),
    ],
)
def test_an_attack_that_could_mean_several_things_is_listed_and_not_guessed(to_hit, damage):
    tam = row(to_hit, damage)
    assert tam.actions == ()
    assert [damage in line for line in tam.unread] == [True]


def test_damage_for_one_hand_and_for_two_makes_two_actions():
    actions = row("+5", "1d8/1d10+3 slashing").actions
    assert {each.name: each.dice for each in actions} == {
        "Blade": "d20+5 for d8+3 slashing",
        "Blade two-handed": "d20+5 for d10+3 slashing",
    }


def test_a_note_with_a_plus_is_extra_damage_and_other_dice_in_it_are_listed():
    tam = row("+5", "1d8+3 Slashing", notes="+2d6 Lightning, Martial, Ember Edge: 1d8 Fire, Range (20/60)")
    assert tam.actions[0].dice == "d20+5 for d8+3 slashing + 2d6 lightning"
    assert tam.unread == ("Blade, sometimes: Ember Edge: 1d8 Fire",)


def test_repeated_rows_are_one_action_unless_they_differ():
    rows = {}
    for n, damage in enumerate(["1d4+3", "1d4+3", "1d4"], 2):
        rows |= {f"Wpn Name {n}": "Dagger", f"Wpn{n} AtkBonus ": "+5", f"Wpn{n} Damage ": damage}
    assert [action.name for action in read(WIZARDS | rows).actions] == ["Dagger", "Dagger 2"]


def test_attacks_typed_in_the_box_under_the_table():
    tam = read(WIZARDS | {"AttacksSpellcasting": "Club +5 1d4+3 b\rI like clubs\rSmite adds 2d8"})
    assert [(each.name, each.dice) for each in tam.actions] == [("Club", "d20+5 for d4+3 bludgeoning")]
    assert tam.unread == ("Smite adds 2d8",)


def test_defences_keep_only_damage_types():
    oriel = read(BEYOND | {"Defenses": "Resistances - Poison, Fire\nImmunities - Magical Sleep, Cold"})
    assert oriel.defences == Defences(("poison", "fire"), ("cold",))


def test_prose_runs_on_across_boxes_even_of_one_name():
    boxes = [
        ("FeaturesTraits1", "* Extra Attack • Book 1\nYou can attack three"),
        ("FeaturesTraits1", "times in an action.\n* Sneak Attack • Book 2\nAdd 2d6 once a turn, but"),
    ]
    oriel = read(BEYOND | {"CLASS  LEVEL": "Blood Hunter 11"}, boxes)
    assert (oriel.attacks_per_action, oriel.sneak_attack) == (3, "2d6")


def test_the_class_stands_in_for_prose_that_is_left_out():
    oriel = read(BEYOND | {"CLASS  LEVEL": "Fighter 11 / Rogue 5"})
    assert (oriel.attacks_per_action, oriel.sneak_attack) == (3, "3d6")


def test_features_with_limited_uses():
    prose = (
        "* Second Wind • Book 1\nCatch your breath.\n   | 2 / Short Rest • 1 Bonus Action\n"
        "* Improved Critical • Book 1\n* Lucky • Book 2\n   | Luck Points: 3 / Long Rest • Special"
    )
    actions = "Second Wind • 2 / Short Rest\nGlare • 1 / Short Rest"
    oriel = read(BEYOND | {"CLASS  LEVEL": "Fighter 4", "FeaturesTraits1": prose, "Actions1": actions})
    assert [(each.name, each.dice, each.uses, each.short_rest) for each in oriel.actions] == [
        ("Longbow of Dusk", "d20+9 for d8+4 piercing crit>=19", None, False),
        ("Second Wind", "d10+4", 2, True),
        ("Luck Points", None, 3, False),
        ("Glare", None, 1, True),
    ]


def test_spells_take_their_dice_from_the_books_and_their_level_from_the_header():
    first = spell_page(("=== 1st LEVEL ===", "4 Slots OOOO"), ("Cure Wounds", ""), ("Detect Magic [R]", ""))
    second = spell_page(
        ("Cure Wounds", ""), ("=== 2nd LEVEL ===", "3 Slots OOO | 2 Pact OO"), ("Moth Swarm <C>", "")
    )
    oriel = read(BEYOND, first, second)
    assert oriel.slots == (4, 5)
    assert [(each.name, each.level, each.dice) for each in oriel.spells] == [
        ("Cure Wounds", 1, "2d8+2"),
        ("Detect Magic", 1, None),
        ("Moth Swarm", 2, None),
    ]
    assert oriel.unread == ("Moth Swarm",)


def test_a_spell_that_is_free_once_a_day_has_uses_where_there_are_no_slots():
    [spell] = read(BEYOND, spell_page(("=== 1st LEVEL ===", ""), ("Hellish Rebuke", "1/LR, V/S"))).spells
    assert (spell.uses, spell.slot) == (1, None)


def test_of_two_casting_classes_the_higher_stands_and_the_other_is_listed():
    oriel = read(BEYOND, {"spellSaveDC0": "12 / 14", "spellAtkBonus0": "+4 / +6"})
    assert (oriel.spell_dc, oriel.spell_attack, oriel.spell_modifier) == (14, 6, 3)
    assert oriel.unread == ("A second spell DC of 12",)


def test_a_cantrips_row_keeps_its_own_damage_and_gets_its_beams_from_the_book():
    blast = {
        "Wpn Name": "Eldritch Blast",
        "Wpn1 AtkBonus": "+5",
        "Wpn1 Damage": "1d10+2 Force",
        "Wpn Notes 1": "V/S",
    }
    oriel = read(BEYOND | blast, spell_page(("=== CANTRIPS ===", "(At Will)"), ("Eldritch Blast", "V/S")))
    assert [(each.dice, each.level) for each in oriel.actions] == [("2#d20+5 for d10+2 force", 0)]
    assert oriel.spells == ()


def test_the_spell_page_of_the_fillable_sheet():
    lines = {
        "Spells 1016": "moth",
        "Spells 1015": "healing word (bonus)",
        "Spells 1046": "Moths",
        "Spells 101010": "All Moths",
    }
    tam = read(WIZARDS, {"SpellSaveDC  2": "13", "SlotsTotal 19": "4", "SlotsTotal 21": "2", **lines})
    assert tam.slots == (4, 0, 2)
    assert [(each.name, each.level) for each in tam.spells] == [
        ("moth", 0),
        ("Healing Word", 1),
        ("Moths", 2),
        ("All Moths", 9),
    ]


def test_what_is_read_comes_back_whole_from_the_plain_lines():
    spells = spell_page(("=== 1st LEVEL ===", "2 Slots OO"), ("Bless", ""), ("Moth Swarm", ""))
    more = {"FeaturesTraits1": "| Luck Points: 3 / Long Rest", "Wpn Name 2": "Sling*", "Wpn2 Damage": "1d4"}
    oriel = read(BEYOND | more, spells)
    assert read_creature(write_creature(oriel)) == oriel


def test_a_sheet_that_is_locked_only_against_changes_is_read():
    assert read(BEYOND, password="", owner_password="owner").name == "Oriel"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_is_read_too(encoding):
    assert read_creature_file("Zoë\r\nAC 15\r\n".encode(encoding), "2024").name == "Zoë"


REFUSED = {
    "scan": lambda: pdf({}),
    "flattened": lambda: pdf({}, printed=True),
    "locked": lambda: pdf(BEYOND, password="word"),
    "broken": lambda: pdf(BEYOND)[:300],
    "make that I do not know": lambda: pdf({"Text1": "Oriel"}),
    "blank": lambda: pdf({"CharacterName": "", "ClassLevel": ""}),
    "over 50 pages": lambda: pdf(BEYOND, *[{}] * 50),
    "over 300 spells": lambda: pdf(
        BEYOND, [("spellName0", "".join(name)) for name in product("moths", repeat=4)]
    ),
    "JSON": lambda: b'{\n  "name": "Oriel", "system": {}}',
    "picture": lambda: b"\x89PNG\r\n\x1a\n" + bytes(50),
    "neither a PDF nor text": lambda: b"PK\x03\x04\x14\x00\x00\x00\x08",
    "10 MB": lambda: b"%PDF-" + bytes(MAX_FILE_BYTES),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_creature_file(REFUSED[cause](), "2024")


def test_damage_to_a_file_gives_a_refusal_or_a_creature():
    whole, draw, outcomes = pdf(BEYOND), random.Random(1), set()
    for _ in range(60):
        damaged = bytearray(whole)
        for _ in range(draw.choice([1, 30])):
            damaged[draw.randrange(8, len(damaged))] = draw.randrange(256)
        try:
            outcomes.add(type(read_creature_file(bytes(damaged), "2024")).__name__)
        except Refusal:
            outcomes.add("Refusal")
    assert outcomes == {"Creature", "Refusal"}


@pytest.mark.parametrize(
    ("written", "level"),
    [
        ("Paladin 6 / Sorcerer 3 (9)", 9),
        ("Level 5 (Fighter 3/Rogue 2)", 5),
        ("Fighter 2 / Rogue 1 / Wizard 1", 4),
        ("Fighter 5 (6,500 xp)", 5),
    ],
)
def test_a_total_or_experience_beside_the_class_is_no_more_levels(written, level):
    assert read(WIZARDS | {"ClassLevel": written}).level == level


def test_a_box_may_hold_a_roll_or_wounds():
    creature = read(WIZARDS | {"Initiative": "d20+2", "Stealth ": "1d20 - 1", "HPMax": "40/46"})
    assert (creature.initiative, creature.skills["stealth"], creature.hp) == (2, -1, 46)
    assert read(WIZARDS | {"HPMax": "5d10+15"}).hp is None


@pytest.mark.parametrize("damage", ["1d8+4/1d10+4 S", "1d8+4 (1d10+4) slashing", "1d8/1d10+4 S (20/60)"])
def test_each_hand_may_have_its_own_bonus(damage):
    dice = [action.dice for action in row("+7", damage).actions[:2]]
    assert dice == ["d20+7 for d8+4 slashing", "d20+7 for d10+4 slashing"]


@pytest.mark.parametrize(
    ("save", "damage", "dice"),
    [
        ("DC 13 Dex", "2d6 fire", "2d6 fire dex save dc 13 negates"),
        ("CON 12", "1d12 poison", "d12 poison con save dc 12 negates"),
    ],
)
def test_a_row_with_a_save_says_that_it_cannot_know_what_the_save_does(save, damage, dice):
    creature = row(save, damage, "Breath")
    assert [action.dice for action in creature.actions] == [dice]
    assert creature.unread == ("Breath: whether a save halves its damage, or negates it",)


def test_a_spell_that_is_only_in_the_table_is_the_books():
    fields = {"Wpn Name": "Guiding Bolt", "Wpn1 AtkBonus": "+5", "Wpn1 Damage": "4d6", "SpellSaveDC 2": "13"}
    assert read(WIZARDS | fields).action("guiding bolt").slot == 1


def test_a_fighter_has_second_wind_though_the_sheet_does_not_say_so():
    wind = read(WIZARDS | {"ClassLevel": "Fighter 5"}).action("second wind")
    assert (wind.dice, wind.uses) == ("d10+5", 3)
