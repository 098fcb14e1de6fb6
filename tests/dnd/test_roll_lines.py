import pytest

from bot.dnd.reading import roll_lines
from bot.engine.notation import read_dice, written

SHEETS = {
    "Perception +5": {"Perception": "d20+5"},
    "Stealth: −1 dis": {"Stealth": "2d20kl1-1"},
    "Stealth-1": {"Stealth": "d20-1"},
    "Stealth - 1": {"Stealth": "d20-1"},
    "- **Sleight of  Hand** (Dex)\t+7\r\n\r\n2. Dex save = +3": {
        "Sleight of Hand": "d20+7",
        "Dex save": "d20+3",
    },
    "+4 Animal Handling": {"Animal Handling": "d20+4"},
    "STR 16 (+3)": {"STR": "d20+3"},
    "Skills Arcana +6, History +4": {"Arcana": "d20+6", "History": "d20+4"},
    "Saving Throws: Dex +5, Wis -1": {"Dex save": "d20+5", "Wis save": "d20-1"},
    "Fire-bolt d20+5 for 2d10": {"Fire-bolt": "d20+5 for 2d10"},
    "Fireball - 8d6": {"Fireball": "8d6"},
    "Level 3: 2#d8 # a: b": {"Level 3": "2#d8 # a: b"},
    "Mace +5 to hit, 1d6+3 bludgeoning": {"Mace": "d20+5 for d6+3 bludgeoning"},
    "Twin blades\t+5\t2d6+3 slashing": {"Twin blades": "d20+5 for 2d6+3 slashing"},
    "Dr. Who: d6": {"Dr. Who": "d6"},
    "St. Ann's mace: d20+3 for d6": {"St. Ann's mace": "d20+3 for d6"},
    "Burn: 2d6 *2": {"Burn": "2d6*2"},
    "Saves: d20+2": {"Saves": "d20+2"},
    "Stealth pf2 +9": {"Stealth": "pf2 +9"},
    "Death save +1": {"Death save": "d20+1"},
    "Sting. Melee Weapon Attack: +4 to hit, reach 5 ft., one target.\nHit: 4 (1d4 + 2) piercing damage\n"
    "plus 3 (1d6) poison damage.\nInsight +2": {
        "Sting": "d20+4 for d4+2 piercing + d6 poison # Sting",
        "Insight": "d20+2",
    },
}


@pytest.mark.parametrize(("sheet", "rolls"), SHEETS.items())
def test_lines_as_sheets_have_them(sheet, rolls):
    assert {line.name: written(read_dice(line.dice).parts) for line in roll_lines(sheet)} == rolls


@pytest.mark.parametrize("text", ["Swords", "Longsword:", "Perception 5", "d20+5", "2d6 fire"])
def test_a_line_without_both_a_name_and_dice_is_not_guessed_at(text):
    [line] = roll_lines(text)
    assert line.text == text
    assert not (line.name and line.dice)


@pytest.mark.parametrize("text", ["Skills", "Attacks:"])
def test_a_heading_is_no_line(text):
    assert roll_lines(text) == []
