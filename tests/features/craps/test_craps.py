import shutil
from contextlib import closing
from pathlib import Path

from bot.db.connection import connect
from bot.db.files import prepare
from bot.features.craps import actions
from bot.table.request import Request


async def test_a_round_on_the_pass_line(night, ann, bo, dice):
    assert "pass line wins" in await ann("craps", faces="5 6")
    point = await ann("craps", faces="2,2")
    assert "33.3% to win (1/3)" in point
    assert "pass line" not in point
    assert point.has_picture
    await night.restart()
    dice.will_show(3, 4)
    out = await bo.tap(point, "Roll")
    assert "pass line loses" in out
    assert "Wins 1 · losses 1" in out
    assert "244/495" in out
    assert "nothing changed" in await ann.tap(point, "Roll")
    rows = await ann.history()
    assert [(row["player"], row["source"]) for row in rows] == [("Ann", "physical")] * 2 + [("Bo", "bot")]


async def test_undo_brings_the_point_back(ann, bo, dice):
    await ann("craps", faces="22")
    dice.will_show(3, 4)
    card = await ann("craps")
    assert "Only whoever threw" in await bo.tap(card, "Undo")
    await ann.tap(card, "Undo")
    assert "Took back Ann's 3 + 4\nThrow 4 before a 7" in card[0]
    assert "pass line" not in card[0]
    assert "losses 0 · the tally also counts 1 undone throw" in card[0]
    await ann.tap(card, "Undo")
    assert "come-out" in card[0]
    assert card[0].buttons == ["Roll"]
    assert [row["source"] for row in await ann.history()] == ["bot"]


async def test_the_point_and_the_score_end_with_the_night(night, ann, dice):
    await ann("craps", faces="56")
    point = await ann("craps", faces="22")
    await night.env.advance_time(24 * 3600)
    dice.will_show(3, 4)
    natural = await ann.tap(point, "Roll")
    assert "pass line wins" in natural
    assert "Wins 1 · losses 0" in natural
    assert "point of 4 are cleared" in natural
    assert "cleared" not in await ann("craps", faces="22")


async def test_undo_asks_before_it_changes_a_session_that_is_over(ann):
    thrown = await ann("craps", faces="22")
    await ann("session end")
    question = await ann.tap(thrown, "Undo")
    assert question.private
    assert len(await ann.history()) == 1
    assert "Took back Ann's 2 + 2" in await ann.tap(question, "Undo anyway")
    assert await ann.history() == []


async def test_eleven_could_be_the_faces_or_the_total(ann):
    question = await ann("craps", faces="11")
    assert question.buttons == ["1 1", "5 6"]
    assert "pass line wins" in await ann.tap(question, "5 6")


async def test_a_total_is_one_tap_from_its_faces(ann):
    question = await ann("craps", faces="8")
    assert question.buttons == ["2 6", "3 5", "4 4"]
    await ann.tap(question, "3 5")
    assert [row["faces"] for row in await ann.history()] == ["d6:3 d6:5"]


async def test_a_sealed_throw_is_numbered_and_its_undo_keeps_the_number(ann):
    await ann("session start", sealed=True)
    thrown = await ann("craps")
    assert "Roll 1" in thrown
    assert "began with roll 1" in await ann.tap(thrown, "Undo")


def test_a_round_that_a_release_stored_goes_on(tmp_path):
    for released in sorted(Path("tests/storage/released").glob("schema-*.sqlite")):
        prepare(path := Path(shutil.copy(released, tmp_path)))
        request = Request(101, 1_770_003_000_000, 10, 1, "Ann", False, 6 * 3_600_000)
        with closing(connect(path)) as db:
            assert actions.throw(db, request, "3 3", step=45).after.round.wins == 1
