"""The four rules for words after the dice that nothing marks as a label."""

import pytest

from bot.engine.notation import Names, read_dice, written
from bot.errors import Refusal
from tests.engine.typed_dice import saved_rolls

SOURCES = [Names(rolls=saved_rolls, creatures=lambda: {"umber hulk"}, words=lambda: {"lucky charm"})]


def offers(typed, *, for_odds=False):
    with pytest.raises(Refusal) as refused:
        read_dice(typed, SOURCES, for_odds=for_odds)
    return list(refused.value.suggestions)


def read(typed, *, for_odds=False):
    return written(read_dice(typed, SOURCES, for_odds=for_odds).parts)


@pytest.mark.parametrize("dice", ["d20+3", "3d8", "d20+3 for d8"])
@pytest.mark.parametrize(
    "words",
    [
        "graze 3",
        "lucky charm 2",
        "fireball 5",
        "level 4",
        "at 5th",
        "lvl3",
        "c4",
        "prof two",
        "ap 2 goblin",
        "level 4 goblins",
        "4th level",
        "x",
        "sa",
        "cpr",
        "wng",
        "fifth level",
        "fours",
        "fifteen",
        "level one",
        "(2 attacks)",
        "(reroll 1s)",
        "orc 50%",
        "vaesen",
        "world of darkness",
    ],
)
def test_a_number_a_lone_letter_or_a_game_asks_and_may_be_made_a_label(dice, words):
    assert offers(f"{dice} {words}")[-1] == f"{dice} # {words}"


@pytest.mark.parametrize(
    "words",
    [
        "goblin 2",
        "orc3",
        "wolves 1 and 2",
        "for 3 goblins",
        "on 4 fire giants",
        "the 2nd troll",
        "vs 3 orcs",
        "orc B",
        "goblin no. 2",
        "for 2 young green dragons",
        "second wind",
        "round 3",
        "turn 2, kobold 11",
        "umber hulk 2",
        "for two umber hulks",
        "two-handed",
        "the big one",
        "(level 4)",
        "if I can",
        "once more",
        "psychic blades",
        "twist of fate",
        "death save",
        "I jump the chasm",
    ],
)
def test_other_words_are_a_label(words):
    assert read(f"d20+3 {words}") == f"d20+3 # {words}"


@pytest.mark.parametrize(
    "words", ["graze 3", "lucky charm 2", "fireball 5", "with advantage", "+2 bless", "cpr", "x"]
)
def test_square_brackets_mark_a_label(words):
    assert read(f"d20+3 [{words}]") == f"d20+3 # {words}"


@pytest.mark.parametrize(
    ("typed", "likeliest"),
    [
        ("3d6 blades", "blades 3"),
        ("2d blades", "blades 2"),
        ("d100 coc 40", "coc 40"),
        ("2d6+1 pbta", "pbta +1"),
        ("6d10 vtm hunger 2", "v5 6 hunger 2"),
        ("coc 40 listen hard", "coc 40 hard # listen"),
        ("8d10 8 again", "8d10!>=8"),
        ("6d10 difficulty 6", "6d10t6"),
        ("8d6 max", "8d6mi6"),
        ("d20+5 (2 attacks)", "2#d20+5"),
        ("d20+5 for d8 fire reroll 1s", "d20+5 for d8ro1 fire"),
        ("d20 goblin 2 times", "2#d20 # goblin"),
        ("5d6 keep highest three", "5d6kh3"),
        ("d20 for d6 claw 2 & d20 for d8", "d20 for d6 [claw 2] & d20 for d8"),
    ],
)
def test_what_the_words_may_mean_is_offered_first(typed, likeliest):
    assert offers(typed)[0] == likeliest


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        ("sr 9", "wild"),
        ("sw d6", "frenzy"),
        ("sw d6", "rof 3"),
        ("sw d6", "wounded"),
        ("sr 9", "reroll"),
        ("v5 5", "specialty"),
        ("pf2 +7", "incapacitation"),
        ("blades 2", "devil's bargain"),
        ("v5 5", "blood surge"),
        ("pf2 +7", "agile"),
        ("dh", "experience"),
        ("pbta", "ongoing"),
        ("coc 40", "pushed"),
    ],
)
def test_a_games_own_rule_word_asks_there_and_nowhere_else(roll, words):
    assert offers(f"{roll} {words}") == [f"{roll} # {words}"]
    assert read(f"d12 {words.rstrip(' 3')}") == f"d12 # {words.rstrip(' 3')}"


@pytest.mark.parametrize(
    ("dice", "extra", "words"),
    [("d20+5", "+2", "if raging"), ("d20+7 for d8", "+d6", "when undead"), ("2d6", "-1", "unless flanking")],
)
def test_a_term_that_depends_on_the_case_is_offered_without_it_and_with_it(dice, extra, words):
    assert offers(f"{dice} {extra} {words}") == [dice, f"{dice}{extra} # {words}"]


def test_a_turn_with_a_repeat_is_offered_no_second_repeat():
    assert offers("2#d20 for d6 & d20 for d8 twice") == ["2#d20 for d6 & d20 for d8 # twice"]


def test_a_rule_word_that_is_only_a_verb_is_a_label():
    assert read("blades 2 push the door") == "blades 2 # push the door"


@pytest.mark.parametrize("words", ["farkle", "lucky number", "stealth somehow"])
def test_the_odds_ask_about_a_word_that_a_roll_takes_for_a_label(words):
    assert read(f"3d6 {words}") == f"3d6 # {words}"
    assert offers(f"3d6 {words}", for_odds=True) == [f"3d6 # {words}"]


@pytest.mark.parametrize(
    "words", ["sleight of hand check", "Wisdom saving throw", "longsword attack", "breath", "lucky charm"]
)
def test_the_odds_know_what_rolls_are_for(words):
    assert read(f"d20+1 {words}", for_odds=True) == f"d20+1 # {words}"


@pytest.mark.parametrize("joint", [" or ", " vs ", ", "])
@pytest.mark.parametrize("both", [("d20+7 for 2d6", "2#d20+5 for d8"), ("sword", "claw")])
def test_the_odds_offer_to_compare_two_attacks(both, joint):
    assert offers(joint.join(both), for_odds=True)[0] == "; ".join(both)


def test_the_odds_never_offer_to_compare_a_roll_to_hit_with_its_damage():
    assert offers("d20+6 3d8+4", for_odds=True) == ["d20+6 for 3d8+4", "d20+6+3d8+4"]
