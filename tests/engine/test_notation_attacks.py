import pytest

from bot.engine.notation import adjusted, recall, recall_total, written
from bot.engine.tree import Dice, numbered_die
from bot.errors import Refusal
from tests.engine.typed_dice import parse_all, saved_rolls

SWORD = "for 2d6+4 slashing"

READINGS = {
    "1d20 + 4 AC 13 for 1d8 + 2": "d20+4 vs 13 for d8+2",
    "d20+4 > 13 for d8 axe": "d20+4 vs 14 for d8 # axe",
    "+4 to hit, 1d8+2 Piercing damage": "d20+4 for d8+2 piercing",
    "-1 for d4": "d20-1 for d4",
    "d20+4 to hit vs 13, d8 damage": "d20+4 vs 13 for d8",
    "d20+4 for d8 vs 13 dis": "2d20kl1+4 vs 13 for d8",
    "d20+4 crit on 18 for d8": "d20+4 for d8 crit>=18",
    "d20+4 for d8 crit 19-20 crit": "d20+4 for d8 crit>=19 crit",
    "d20+4 for d8 +d4 to hit": "d20+4+d4 for d8",
    "d20 for 1 acid": "d20 for 1 acid",
    "d20 for 5 damage": "d20 for 5 damage",
    "d20 for d8[cold] + d6 (fire) + 2": "d20 for d8 cold + d6+2 fire",
    "d20 for d8 damage + d6 fire": "d20 for d8 damage + d6 fire",
    "d20+5 for d10 fire bolt": "d20+5 for d10 fire # fire bolt",
    "+4 to hit crit>=19, d8": "d20+4 for d8 crit>=19",
    "2#claw & sword vs 15": f"2#d20+4 vs 15 for d6+2 [claw] & d20+7 vs 15 {SWORD} [sword]",
    "d20 for d6 & d20 vs 15 for d8": "d20 for d6 & d20 vs 15 for d8",
    # Saves
    "6d6 cold save +3 dc 14 for half": "6d6 cold save d20+3 dc 14 half",
    "6d6 cold damage, DC 14 Constitution saving throw, half": "6d6 cold con save dc 14 half",
    "d8 save d20+1 adv dc 12 negates flame": "d8 save 2d20kh1+1 dc 12 negates # flame",
    "9 fire save dc 12 negates": "9 fire save dc 12 negates",
    # Turns
    "2#d20+4 for d6 & d20+4 for d8": "2#d20+4 for d6 & d20+4 for d8",
    "d20 for d6 cold Claw & d20 for d8 Bite": "d20 for d6 cold [cold Claw] & d20 for d8 [Bite]",
    "3#d4+1 force & d20 for d8 [# Dagger +1]": "3#d4+1 force & d20 for d8 [# Dagger +1]",
    "2#d20+4 for d6 cold once 2d6 vs 13 rogue": "2#d20+4 vs 13 for d6 cold once 2d6 # rogue",
    # Saved rolls, adjusted
    "adv sword vs 15": f"2d20kh1+7 vs 15 {SWORD} # sword",
    "sword +d4 to hit +2d6 damage": f"d20+7+d4 {SWORD} + 2d6 # sword",
    "sword + bless to hit + d6 fire crit": f"d20+7+d4 {SWORD} + d6 fire crit # sword",
    "2#claw & sword": f"2#d20+4 for d6+2 [claw] & d20+7 {SWORD} [sword]",
    "d20 for d6 [# dmg] & 2d6 [Fire Breath]": "d20 for d6 [# dmg] & 2d6 [Fire Breath]",
    "2#sword once 3d6": f"2#d20+7 {SWORD} once 3d6 # sword",
    "breath save +2 dc 16": "8d6 fire save d20+2 dc 16 half # breath",
    "atk for smite": "d20+5 for d8 slashing + 2d8 radiant # atk, smite",
    "sneak dc 20": "pf2 +9 dc 20 # sneak",
    # No attack
    "d20 for 2 fire giants": "d20 # for 2 fire giants",
    "d20 for atk": "d20 # for atk",
    "d20+7 to hit": "d20+7 # to hit",
    "d20 once more": "d20 # once more",
    "8d6 fire & ice": "8d6 # fire & ice",
    "8d6 dex save": "8d6 # dex save",
    "d20+2 dc 13 dex save for half": "d20+2>=13 # dex save for half",
    "8d6 crit >= 19": "16d6>=19",
}

QUESTIONS = {
    "claw+d4": ["claw+d4 to hit", "claw+d4 damage"],
    "claw >= 12": ["claw vs 12"],
    "d20 for d8 x2": ["2#d20 for d8", "d20 for d8*2"],
    "d20 vs 10 for 8": ["d20 vs 10 for 8 damage", "d20>=10 # for 8"],
    "d20 for bless": ["d20 for d4 # bless", "d20 # for bless"],
    "d20+5 & d8": ["d20+5; d8", "d20+5+d8"],
    "d20 axe for d8": ["d20 for d8 # axe", "d20 # axe for d8"],
    "6d6 save dc 14": ["6d6 save dc 14 half", "6d6 save dc 14 negates", "6d6 # save dc 14"],
}

HALF_WRITTEN = {
    "d20+7 for": "d20+7 vs 15 for 2d6+4",
    "for 2d6": "d20+7 vs 15 for 2d6+4",
    "d20+7 for d8 vs": "d20+7 vs 15 for 2d6+4",
    "d20+7 < 15 for d8": "d20+7 vs 15 for 2d6+4",
    "8d6 save half": "8d6 save d20+2 dc 15 half",
    "8d6 fire dex save d20+2 negates": "8d6 save d20+2 dc 15 half",
    "d20+7 for d8 &": "joins the attacks",
    "d20+7 for d8 once": "first hit",
    "breath once 3d6": "first hit",
    "d20+7 crit on 19": "d20+7 for 2d6+4 crit on 19",
    "d20 for d8 crit 17-19": "up to 20",
    "breath adv": "the target's roll",
    "breath crit": "no roll to hit",
    "2*sword": "whole roll",
    "60#claw & 41#sword": "100 rolls",
}


@pytest.mark.parametrize(("typed", "reading"), READINGS.items())
def test_how_it_is_read_and_read_back(typed, reading):
    parts = parse_all(typed, saved_rolls)
    assert written(parts) == reading
    assert parse_all(reading) == list(recall(reading)) == parts
    assert recall_total(reading) == parts[0].expression.total


@pytest.mark.parametrize(("typed", "offers"), QUESTIONS.items())
def test_what_is_unclear_gets_each_reading_offered(typed, offers):
    with pytest.raises(Refusal) as refused:
        parse_all(typed, saved_rolls)
    assert list(refused.value.suggestions) == offers


@pytest.mark.parametrize(("typed", "form"), HALF_WRITTEN.items())
def test_what_is_half_written_is_shown_the_whole_form(typed, form):
    with pytest.raises(Refusal) as refused:
        parse_all(typed, saved_rolls)
    assert form in str(refused.value)


@pytest.mark.parametrize(
    ("dice", "changes", "result"),
    [
        ("d20+2 hit; d8", {"advantage": True}, "2d20kh1+2 # hit; d8"),
        ("2d20kl1+2", {"advantage": True}, "d20+2"),
        ("3d20kh1", {"advantage": True}, "3d20kh1"),
        ("d20>=12", {"disadvantage": True, "bonus": Dice(1, numbered_die(4))}, "2d20kl1+d4>=12"),
        ("d20 for d8 & d6 save d20 dc 9 half", {"advantage": True}, "2d20kh1 for d8 & d6 save d20 dc 9 half"),
    ],
)
def test_adjusting_changes_only_the_rollers_d20s(dice, changes, result):
    assert written(adjusted(parse_all(dice), **changes)) == result


def test_damage_alone_cannot_be_given_advantage():
    with pytest.raises(Refusal, match="no attack"):
        adjusted(parse_all("8d6"), advantage=True)
