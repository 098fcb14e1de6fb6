import re
from pathlib import Path

import pytest

from bot.engine import parse, roll
from bot.engine.notation import Names, read_dice, reading, recall, written
from bot.engine.notation.events.examples import event_completions
from bot.errors import Refusal


def asked(text, **options):
    return written(read_dice(text, for_odds=True, with_tips=True, **options).parts)


def refusal(text, for_odds=True):
    with pytest.raises(Refusal) as raised:
        read_dice(text, for_odds=for_odds)
    return raised.value


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("doubles", "2d6 doubles"),
        ("Snake Eyes!", "2d6 snake eyes"),
        ("boxcars or 7", "2d6 boxcars or total 7"),
        ("2d6=7 or 10 or more", "2d6 total 7 or 10 or more"),
        ("a pair with two d20s", "2d20 doubles"),
        ("2d6 fire + d4 cold 1", "2d6+d4 at least one 1"),
        ("how likely is a YAHTZEE?", "5d6 all the same"),
        ("nat20 with advantage", "2d20kh1 nat 20"),
        ("chance of a crit with advantage", "2d20kh1 nat 20"),
        ("two crits in a row", "d20 nat 20 twice in a row"),
        ("5d6 one pair", "5d6 doubles"),
        ("d20+5 dis natural one", "2d20kl1+5 nat 1"),
        ("What are the odds of rolling at least one 6 with 3 dice?", "3d6 at least one 6"),
        ("what's the chance of a full house on five dice", "5d6 full house"),
        ("odds of not rolling a 7 in ten throws with a pair of dice", "2d6 no total 7 in 10 rolls"),
        ("doubles on 2d10 in twenty-four rolls", "2d10 doubles in 24 rolls"),
        ("a six in 4 rolls of a d6", "d6 total 6 in 4 rolls"),
        ("probability of a pair with two eight-sided dice", "2d8 doubles"),
        ("chance of 2d6>=8", "2d6>=8"),
        ("5d6 4-of-a-kind", "5d6 four of a kind"),
        ("3d6 any 5 but no 6's", "3d6 at least one 5 and no 6s"),
        ("3d6 no 1s or 2s", "3d6 no 1s and no 2s"),
        ("4d6 shows 5, 2, 1, 2", "4d6 shows 1 2 2 5"),
        ("4dF any -1", "4dF at least one -1"),
        ("2d6 two sixes", "2d6 at least two 6s"),
        ("2d6 7", "2d6=7"),
        ("2d6 1", "2d6 at least one 1"),
        ("d20 twenty", "d20=20"),
        ("2d6 2, 3 or 12", "2d6=2,3,12"),
        ("2d6 no 7 or 11", "2d6 no total 7 and no total 11"),
        ("3d6 at least 15", "3d6>=15"),
        ("d20+5 under 10", "d20+5<10"),
        ("2d6 odd and 10+", "2d6 odd and 10 or more"),
        ("2d6 under 4 or over 10", "2d6 under 4 or over 10"),
        ("2d6=6,8 and doubles", "2d6 total 6 and doubles or total 8 and doubles"),
        ("2d6 doubles and >=8", "2d6 doubles and 8 or more"),
        ("6<=2d6<=8 in a hundred rolls", "2d6 between 6 and 8 in 100 rolls"),
        ("d20+5 vs 15 3 in a row", "d20+5 15 or more 3 times in a row"),
        ("2d6 at least three 7s in 20 rolls", "2d6 total 7 at least 3 times in 20 rolls"),
        ("d6 exactly two sixes in 10 rolls", "d6 at least one 6 exactly twice in 10 rolls"),
        ("2d6 no doubles and no 7 in 3 rolls", "2d6 doubles or total 7 never in 3 rolls"),
        ("3#2d6 doubles # jail; yahtzee", "3#2d6 doubles # jail; 5d6 all the same"),
    ],
)
def test_a_question_has_a_reading_that_can_be_typed_back(typed, read):
    assert asked(typed) == read
    assert asked(read) == read
    assert written(recall(read)) == read


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("2d6 no 6 in 60 rolls", ("2d6 no total 6 in 60 rolls", "2d6 no 6s in 60 rolls")),
        ("2d6 5 or 6", ("2d6=5,6", "2d6 at least one 5 or at least one 6")),
        ("a six with 2 dice", ("2d6=6", "2d6 at least one 6")),
        ("4d6 two sixes", ("4d6 at least two 6s", "4d6 exactly two 6s")),
        (
            "doubles twice in 5 rolls",
            ("2d6 doubles at least twice in 5 rolls", "2d6 doubles exactly twice in 5 rolls"),
        ),
        ("full house", ("5d6 full house",)),
        ("5d6 three of a knd", ("5d6 three of a kind",)),
    ],
)
def test_what_could_mean_two_things_asks(typed, offers):
    assert refusal(typed).suggestions == offers


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2d6 full house", "takes 5 dice"),
        ("4d6kh3 four of a kind", "takes 4 dice"),
        ("2d6 at least three sixes", "takes 3 dice"),
        ("7d6 all different", "two always match"),
        ("2d6 any 7", "No die of `2d6` shows 7"),
        ("4d6rr1 any 1", "shows 1"),
        ("2d6 over 12", "from 2 to 12"),
        ("2d6 nat 20", "has none"),
        ("{2d6,d12}kh1 doubles", "keep totals"),
        ("doubles in 20000 rolls", "1 to 10,000 rolls"),
        ("doubles 5 in a row in 3 rolls", "5 times in only 3"),
    ],
)
def test_what_the_dice_cannot_make_is_refused_with_the_reason(typed, reason):
    assert reason in str(refusal(typed))


@pytest.mark.parametrize("label", ["pair of daggers", "double strike", "over the wall", "all in", "odd job"])
def test_on_a_roll_words_are_an_event_only_if_all_of_them_are(label):
    expression = parse(f"2d6 {label}")
    assert (expression.test, expression.label) == (None, label)


def test_on_a_roll_a_lone_number_has_more_likely_lost_its_sign():
    assert "2d6+7" in refusal("2d6 7", for_odds=False).suggestions


def test_a_stored_label_stays_a_label():
    [part] = recall("2d6 # doubles")
    assert (reading(part.expression), part.expression.label) == ("2d6", "doubles")


def test_a_saved_roll_comes_before_a_word_of_the_grammar_and_can_be_asked_about():
    saved = [Names(rolls=lambda: {"yahtzee": lambda: list(recall("5d8"))})]
    assert asked("yahtzee", sources=saved) == "5d8"
    assert asked("yahtzee two pair", sources=saved) == "5d8 two pair"
    assert asked("two pair with yahtzee", sources=saved) == "5d8 two pair"


def test_a_question_about_many_rolls_is_not_rolled():
    with pytest.raises(Refusal, match="many rolls"):
        roll(parse("2d6 no 8 in 20 rolls"))


@pytest.mark.parametrize(
    ("typed", "for_odds", "offered"),
    [
        ("5d6 fu", True, "5d6 full house"),
        ("4d8 at least o", True, "4d8 at least one 8"),
        ("2d6", True, "2d6 doubles"),
        ("2d6 doubles", True, "2d6 doubles in 10 rolls"),
        ("yah", True, "yahtzee"),
        ("doubles; 3d6 tri", True, "doubles; 3d6 triples"),
        ("5d6 ful", False, "5d6 full house"),
    ],
)
def test_autocomplete_offers_the_words(typed, for_odds, offered):
    assert offered in event_completions(typed, for_odds=for_odds)


@pytest.mark.parametrize("typed", ["2d6", "2d6 full", "d20+5 stealth"])
def test_autocomplete_leaves_a_plain_roll_alone(typed):
    assert event_completions(typed, for_odds=False) == []


def test_every_phrase_in_the_manual_is_a_question():
    table = Path("docs/odds.md").read_text(encoding="utf-8").partition("## Questions")[2].split("\n\n")[2]
    phrases = [words for row in table.splitlines()[2:] for words in re.findall("`(.*?)`", row.split("|")[2])]
    assert len(phrases) > 30
    for words in phrases:
        dice = "d20" if "nat" in words else "5d6"
        assert read_dice(f"{dice} {words}", for_odds=True).one().test, words
