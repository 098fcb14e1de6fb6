from bot.dnd.reading import read_creature
from bot.features.characters.levelling import levelled_up

SHEET = """Tam
Wizard 4
AC 12
HP 20
Spell DC 13
Spells fire bolt, sleep
Staff: d20+2 for d6
Dart: d20+3 for d4"""


def level_up(played, new, old=SHEET):
    return levelled_up(old and read_creature(old), read_creature(played), read_creature(new), "2024")


def dice(creature):
    return {action.name: action.dice for action in creature.actions}


def test_an_untouched_character_becomes_the_new_sheet():
    new = "Tam\nWizard 5\nAC 13\nHP 26\nSpell DC 14\nSpells fire bolt, fireball\nStaff: d20+3 for d6"
    assert level_up(SHEET, new) == read_creature(new)


def test_what_the_player_added_stays():
    added = "\nHorn: 2d6 thunder\nResistances fire\nSkills Stealth +5\nSpells ray of frost"
    new = SHEET.replace("Wizard 4", "Wizard 5").replace("DC 13", "DC 14") + "\nResistances cold"
    tam = level_up(SHEET + added, new)
    assert dice(tam)["Horn"] == "2d6 thunder"
    assert tam.defences.resistances == ("cold", "fire")
    assert tam.skills == {"stealth": 5}
    assert tam.action("ray of frost").dice == "d20+6 for 2d8 cold"


def test_a_figure_that_the_player_changed_stays_until_the_sheet_changes_it():
    played = SHEET.replace("AC 12", "AC 15").replace("HP 20", "HP 21")
    tam = level_up(played, SHEET.replace("HP 20", "HP 26"))
    assert (tam.ac, tam.hp) == (15, 26)


def test_an_action_that_both_changed_is_kept_in_both_forms():
    tam = level_up(SHEET.replace("for d6", "for d6+d4"), SHEET.replace("d20+2", "d20+3"))
    assert (dice(tam)["Staff"], dice(tam)["My Staff"]) == ("d20+3 for d6", "d20+2 for d6+d4")


def test_what_the_player_took_out_stays_out():
    tam = level_up(SHEET.replace("\nDart: d20+3 for d4", ""), SHEET.replace("d20+3", "d20+4"))
    assert list(dice(tam)) == ["Staff"]


def test_pasted_lines_change_only_what_they_mention():
    tam = level_up(SHEET, "Tam\nHP 26\nStaff: d20+3 for d6", old=None)
    assert (tam.hp, tam.ac, tam.level) == (26, 12, 4)
    assert dice(tam) == {"Staff": "d20+3 for d6", "Dart": "d20+3 for d4"}


def test_a_line_that_the_player_has_mended_is_not_listed_again():
    sheet = f"{SHEET}\nNot read: Sling: d20+? for d4"
    assert level_up(f"{SHEET}\nSling: d20+3 for d4", sheet, old=sheet).unread == ()


def test_dice_that_the_player_gave_a_spell_stay():
    played = f"{SHEET}\nfire bolt (cantrip): d20+5 for d10+4 fire"
    tam = level_up(played, SHEET.replace("DC 13", "DC 14"))
    assert tam.action("fire bolt").dice == "d20+5 for d10+4 fire"
    assert tam.action("sleep").save.dc == 14
