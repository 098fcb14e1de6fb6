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
    assert "Which guest are you?" in await cy.tap(start, "I am Bo")
    await ann("monopoly roll", faces="1 2")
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
    assert [row["player"] for row in await ann.history()] == ["Ann"]
    assert "Bo" not in await ann("monopoly status")


async def test_a_guest_is_marked_beside_their_namesake_until_they_are_one(ann, bo):
    await ann("record", dice="d6", faces="1:1200", player="bo")
    await bo.roll("d6", secret="me")
    assert "(guest)" not in await ann("session log")
    own = await bo("record", dice="d6", faces="1 6")
    assert "bo (guest)" in await ann("session log")
    assert guests.ROLLS_AT_A_TIME < 1200
    assert "1,200 rolls" in await bo.tap(own, "I am bo")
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


async def test_a_guests_first_roll_by_their_own_account_offers_to_make_them_one(ann, bo):
    await ann("record", dice="d6", faces="1 2 3", player="Bo")
    assert "I am Bo" not in (await ann.roll("d20")).buttons
    first = await bo.roll("d20")
    assert "I am Bo" not in (await bo.roll("d20")).buttons
    assert "3 rolls" in await bo.tap(first, "I am Bo")
    assert {row["player_id"] for row in await ann.history() if row["player"] == "Bo"} == {str(bo.member.id)}


async def test_an_account_with_another_name_becomes_its_guest_once_the_table_confirms(night, ann):
    start = await ann("monopoly start", players="Gran, Kit, Ann")
    await ann("monopoly roll", faces="1 2")
    gran = night.person("rose1951")
    choice = await gran.tap(start, "I am one of the guests")
    assert choice.private
    assert choice.buttons == ["I am Gran (1 roll)", "I am Kit (0 rolls)"]
    question = await gran.tap(choice, "I am Gran (1 roll)")
    assert not question.private
    assert "1. Gran" in await ann("monopoly status")
    assert "rose1951 and the guest Gran are now one player" in await ann.tap(question, "Yes, one person")
    assert "1. rose1951\n2. Kit" in await ann("monopoly status")
    assert "claimed or erased" in await gran.tap(choice, "I am Gran (1 roll)")


async def test_a_passer_by_cannot_take_a_guests_rolls_and_erase_them(night, ann, bo, cy):
    await ann("record", dice="d6", faces="1 2 3", player="Gran")
    await cy("session gm")
    await cy("record", dice="d6", faces="4", player="Gran")
    forget = await bo("forget", what="me")
    question = await bo.tap(await bo.tap(forget, "I played as a guest"), "I am Gran (4 rolls)")
    for newcomer in (bo, cy, night.person("Di")):
        assert "for someone else who was here before" in await newcomer.tap(question, "Yes, one person")
    await bo.tap(forget, "Erase")
    assert "has been erased since" in await ann.tap(question, "Yes, one person")
    assert [row["player"] for row in await ann.history()] == ["Gran"] * 4


async def test_only_a_manager_confirms_their_own_claim(night, ann):
    start = await ann("monopoly start", players="Ann, Gran")
    question = await ann.tap(await ann.tap(start, "I am Gran"), "I am Gran (0 rolls)")
    assert "for someone else" in await ann.tap(question, "Yes, one person")
    manager = night.person("Mod", manager=True)
    assert "now one player" in await manager.tap(await manager.tap(start, "I am Gran"), "I am Gran (0 rolls)")
