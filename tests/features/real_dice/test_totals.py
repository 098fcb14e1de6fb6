"""Real dice that are entered by their total."""

import pytest

from bot.engine.chances import exact_odds
from bot.engine.notation import recall
from bot.errors import Refusal
from bot.features.real_dice.totals import check_are_faces, possible_totals, read_totals
from bot.logs.reader import read_log
from tests.features.verdicts.test_fairness import verdicts


def expression(dice):
    return recall(dice)[0].expression


@pytest.mark.parametrize("dice", ["2d6", "d20+5", "4dF", "4d6kh3", "d8-d4", "2d6mi2+1", "10-d6"])
def test_the_totals_offered_are_those_that_can_come_up(dice):
    odds = exact_odds(expression(dice).total, 1.0)
    assert list(possible_totals(expression(dice))) == [total for total, _ in odds.outcomes()]


@pytest.mark.parametrize(
    "dice", ["d6!", "2*d6", "2d6>=7", "d{1,3}+d{1,3}", "pbta +1", "d20+5 vs 12 for d6", "7"]
)
def test_dice_that_do_not_simply_add_up_take_no_totals(dice):
    with pytest.raises(Refusal, match="simply add up"):
        read_totals(expression(dice), "7")


@pytest.mark.parametrize("typed", ["8 8 11", "8, 8,11", "8\n8 and 11", "8:2 11: 1", "８ 8 11"])
def test_totals_as_people_type_them(typed):
    assert [roll.total for roll in read_totals(expression("2d6"), typed)] == [8, 8, 11]


@pytest.mark.parametrize(
    ("typed", "named"), [("8 13", "`13`"), ("1", "2 to 12"), (" ", "Give"), ("7:99999", "at most")]
)
def test_wrong_totals_are_refused(typed, named):
    with pytest.raises(Refusal, match=named):
        read_totals(expression("2d6"), typed)


@pytest.mark.parametrize(
    ("dice", "total", "face"), [("d20", 7, 7), ("d20+5", 7, 2), ("10-d6", 9, 1), ("10-d6", 4, 6)]
)
def test_one_dies_total_gives_its_face(dice, total, face):
    [roll] = read_totals(expression(dice), str(total))
    assert (roll.total, roll.faces()[0][1]) == (total, face)


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("11 12", ["Totals: 11 12", "Faces: 1 1, 1 2"]),
        ("12", ["Totals: 12", "Faces: 1 2"]),
        ("8 5 9", ["Totals: 8 5 9"]),
        ("5 6 4", ["Totals: 5 6 4"]),
    ],
)
def test_faces_that_could_all_be_totals_ask(typed, labels):
    with pytest.raises(Refusal) as caught:
        check_are_faces(expression("2d6"), typed)
    assert [remedy.label for remedy in caught.value.remedies] == labels


@pytest.mark.parametrize("typed", ["3 4", "34", "11 34", "double 6", "1 1"])
async def test_plain_faces_do_not_ask(ann, typed):
    assert "Recorded" in await ann("record", dice="2d6", faces=typed)


@pytest.mark.parametrize(
    ("label", "totals"), [("Totals: 11 12", ["11", "12"]), ("Faces: 1 1, 1 2", ["2", "3"])]
)
async def test_a_tap_says_which(ann, label, totals):
    await ann.tap(await ann("record", dice="2d6", faces="11 12"), label)
    assert [row["total"] for row in await ann.history()] == totals


async def test_a_keypad_of_totals(ann, bo):
    pad = await ann("record", dice="2d6")
    assert pad.buttons == [*map(str, range(2, 13)), "Undo"]
    for person, key in ((ann, "8"), (bo, "12"), (ann, "7"), (ann, "Undo")):
        await person.tap(pad, key)
    assert "Last: 8 12" in pad[0]
    rows = [(row["player"], row["total"], row["faces"]) for row in await ann.history()]
    assert rows == [("Ann", "8", ""), ("Bo", "12", "")]
    assert "12 · Bo `2d6` ✍️" in await ann("session log")


async def test_totals_count_as_totals_and_not_as_faces_or_doubles(ann):
    await ann("record", dice="2d6", totals="12:40 7:5")
    assert "45 rolls" in await ann("session tally")
    report = await ann("fairness")
    assert "Biased: the `2d6`" in report
    assert "doubles" not in report
    assert verdicts(await ann("fairness", dice="d6")) == ["too few rolls"]
    export = (await ann("session export")).files["rolls.csv"]
    for dice in (None, expression("2d6").total):
        assert [series.counts for series in read_log(export, "rolls.csv", dice).series] == [{7: 5, 12: 40}]
    recap = await ann("session end")
    assert recap.has_picture
    assert "Doubles" not in recap


async def test_undo_takes_totals_out_of_every_tally(ann):
    await ann("record", dice="2d6", faces="1 2")
    before = (await ann("fairness")).text, (await ann("session tally")).text
    entry = await ann("record", dice="2d6", totals="8 5 8", name="casino")
    assert "`8 5 8`" in entry
    assert "3 rolls" in await ann("fairness", name="casino")
    assert "`8 5 8`" in await ann.tap(entry, "Undo")
    assert ((await ann("fairness")).text, (await ann("session tally")).text) == before


async def test_a_games_eleven_asks_too(ann):
    question = await ann("monopoly roll", faces="11")
    assert question.buttons == ["1 1", "5 6"]
    await ann.tap(question, "5 6")
    assert [row["total"] for row in await ann.history()] == ["11"]
