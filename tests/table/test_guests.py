from contextlib import closing
from pathlib import Path

import pytest

from bot.db.connection import connect
from bot.table import guests


def seats(night):
    with closing(connect(Path(night.services.settings.database))) as db:
        return db.execute("SELECT name, seat FROM players WHERE seat ORDER BY seat").fetchall()


async def test_a_listed_guest_throws_with_their_own_roll_and_claims_in_a_tap(night, ann, bo, cy, dice):
    start = await ann("monopoly start", players="Ann, Bo")
    assert "No guest here is called `Cy`" in await cy.tap(start, "I am Bo")
    await ann("monopoly roll", faces="12")
    dice.will_show(2, 2)
    thrown = await bo.roll("2d6")
    assert "Bo moves 4 and throws again" in thrown
    assert "1 roll and a place in the game" in await bo.tap(thrown, "I am Bo")
    assert "No guest" in await bo.tap(start, "I am Bo")
    assert "Took back Bo's 2 + 2" in await bo.tap(thrown, "Undo")
    assert "guest" not in await ann("monopoly status")
    assert [(row["player"], bool(row["player_id"])) for row in await ann.history()] == [
        ("Ann", True),
        ("Bo", True),
    ]
    await bo.tap(await bo("forget", what="me"), "Erase")
    assert [row["player"] for row in await ann.history()] == ["Ann"] and "Bo" not in await ann(
        "monopoly status"
    )


async def test_a_guest_is_marked_beside_their_namesake_until_they_are_one(ann, bo):
    await ann("record", dice="d6", faces="1:1200", player="bo")
    await bo.roll("d6", secret="me")
    assert "(guest)" not in await ann("session log")
    own = await bo("record", dice="d6", faces="1 6")
    assert "bo (guest)" in await ann("session log")
    assert guests.ROLLS_AT_A_TIME < 1200 and "1,200 rolls" in await bo.tap(own, "I am bo")
    assert "guest" not in await ann("session log")
    assert "Bo has 1,203 real rolls" in await ann("record", dice="d6", faces="2", player="bo")
    assert "Bo has 1,201 real rolls" in await bo.tap(own, "Undo")


@pytest.mark.parametrize(("rolled", "seat"), [("guest", 1), ("account", 2), ("both", 4)])
async def test_only_two_streams_that_become_one_take_a_new_seat(night, ann, bo, rolled, seat):
    start = await ann("monopoly start", players="Bo")
    if rolled != "account":
        await ann("monopoly roll")
    await ann.roll("d20")
    if rolled != "guest":
        await bo.roll("d20")
    await bo.tap(start, "I am Bo")
    assert [place for name, place in seats(night) if name == "Bo"] == [seat]


async def test_a_keypad_for_a_claimed_guest_says_so(ann, bo):
    pad = await ann("record", dice="d6", player="Bo")
    await bo.tap(await bo("record", dice="d6", faces="1"), "I am Bo")
    assert "erased or claimed" in await ann.tap(pad, "3")


async def test_an_undone_entry_leaves_a_guest_who_is_in_the_game(ann):
    await ann("monopoly start", players="Gran")
    entry = await ann("record", dice="d6", faces="1", player="Gran")
    assert "new guest" not in entry
    await ann.tap(entry, "Undo")
    assert "1. Gran" in await ann("monopoly status")


async def test_an_account_with_a_place_of_its_own_is_not_taken_for_the_guest(ann, bo):
    start = await ann("monopoly start", players=f"Bo, {bo.member.mention}, Ann")
    assert "Details" in (await bo.roll("2d6")).buttons
    assert "1. Bo (guest)\n2. Bo\n3. Ann" in await ann("monopoly status")
    await bo.tap(start, "I am Bo")
    assert "1. Bo\n2. Ann\n" in await ann("monopoly status")
