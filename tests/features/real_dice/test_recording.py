import asyncio

import pytest

from bot.features.real_dice import keypads
from bot.features.real_dice.keypad_cards import keypad_card
from bot.features.real_dice.keypads import Keypad, KeypadView
from bot.features.real_dice.recording import Newcomers
from bot.table.request import Request
from bot.table.stored.players import Player
from bot.ui.taps import MAX_ID


async def entered(person):
    return [(row["player"], row["faces"]) for row in await person.history()]


async def test_a_keypad_counts_in_place_and_outlives_a_restart(night, ann, bo):
    pad = await ann("record", dice="d6", name="red: 1")
    assert pad.buttons == [*"123456", "Undo"]
    assert "0 rolls" in pad
    assert "red: 1 is a new die" in pad
    for face in "351":
        await ann.tap(pad, face)
    await night.restart()
    await bo.tap(pad, "6")
    assert "4 rolls" in pad[0]
    assert "Last: 3 5 1 6" in pad[0]
    await ann.tap(pad, "Undo")
    assert "3 rolls" in pad[0]
    assert "Last: 3 5 6" in pad[0]
    assert "Took back Ann's 1" in pad[0]
    await bo.tap(pad, "Undo")
    assert "no roll on this keypad" in await bo.tap(pad, "Undo")
    assert await entered(ann) == [("Ann", "d6:3"), ("Ann", "d6:5")]
    assert "red: 1 has 3 real rolls" in await bo("record", dice="d6", faces="2", name="RED: 1")
    assert "This die has 4 rolls in all" in await ann.tap(pad, "4")


async def test_quick_taps_all_count_in_any_order_of_arrival(night):
    def write(work, number, *args):
        request = Request(number, number, 10, 1, "Ann", False, 10**6)
        return night.services.database.write(work, request, *args)

    keypad = (await write(keypads.post, 100, "d20", None, "Gran")).keypad
    views = await asyncio.gather(*(write(keypads.press, 100 + face, keypad, face) for face in (3, 1, 4, 2)))
    assert (views[-1].rolls, views[-1].last) == (4, [1, 2, 3, 4])
    assert (await write(keypads.undo, 105, keypad)).last == [1, 2, 3]


@pytest.mark.parametrize(("dice", "key"), [("dF", "-1"), ("dF", "0"), ("d{1,1,8}", "8")])
async def test_other_dice_have_keypads(ann, dice, key):
    assert f"Last: {key}" in await ann.tap(await ann("record", dice=dice, name="null"), key)
    assert await ann.choices("record", "name", "") == [("null", "null")]


async def test_dice_without_a_keypad_are_offered_one_that_has(ann):
    assert (await ann("record", dice="d100")).buttons == []
    question = await ann("record", dice="5d6+3")
    assert question.private
    assert "6" in (await ann.tap(question, "d6")).buttons
    question = await ann("record", dice="d20 red")
    assert "red is a new die" in await ann.tap(question, "d20 named red")


def test_the_longest_keypad_fits_its_buttons():
    guest = Player(10**7, 1, None, "g" * 32, None)
    keypad = Keypad(2**63, "d{-999999,1,2,3,4,5}", "n" * 32, guest.id)
    card = keypad_card(KeypadView(keypad, guest, 0, [], None, [], Newcomers("n", "m" * 32, guest, guest)))
    assert max(len(button.tap.id) for row in (*card.rows, card.buttons) for button in row) <= MAX_ID


async def test_unclear_digits_ask_and_a_tap_settles_them(ann):
    question = await ann("record", dice="d20", faces="112", name="red")
    assert question.private
    assert await ann.history() == []
    assert "2 rolls of `d20` by Ann with red" in await ann.tap(question, "11 2")


async def test_a_paper_tally_is_shown_as_one(ann):
    reply = await ann("record", dice="d6", faces="1:23 6:12")
    assert "35 rolls" in reply
    assert "`1:23 6:12`" in reply
    assert len(await ann.history()) == 35


async def test_undo_says_what_it_took_back_in_place_of_the_entry(ann):
    await ann("record", dice="2d6", faces="1 2")
    entry = await ann("record", dice="2d6", faces="34, double 6")
    assert "Ann has 3 real rolls of `2d6`" in entry
    await ann.tap(entry, "Undo")
    assert "Took back 2 rolls of `2d6` by Ann\n`3 4, 6 6`" in entry[0]
    assert "1 real roll of" in entry[0]
    assert "recorded" not in entry[0]
    assert entry[0].buttons == []


async def test_a_mistyped_die_and_player_are_moved_in_a_tap_each(ann, bo):
    first = await ann("record", dice="d6", faces="1 2", name="crimson", player="Gran")
    assert "crimson is a new die.\n🆕 Gran is a new guest." in first
    assert first.buttons == ["Undo"]
    slip = await ann("record", dice="d6", faces="6:3", name="crimsno", player="Grna")
    assert slip.buttons == ["Undo", "Move to crimson", "Move to Gran"]
    assert "Only the person" in await bo.tap(slip, "Move to crimson")
    moved = await ann.tap(await ann.tap(slip, "Move to crimson"), "Move to Gran")
    assert "crimson has 5 real rolls" in moved
    assert "`6:3`" in moved
    assert "new" not in moved
    assert [name for name, _ in await ann.choices("record", "player", "gr")] == ["Gran (guest)"]
    assert await ann.choices("record", "name", "") == [("crimson", "crimson")]


async def test_a_keypad_offers_the_near_match_too(ann):
    await ann("record", dice="d6", faces="1", name="crimson", player="Gran")
    pad = await ann("record", dice="d6", name="crimsno", player="Grna")
    pad = await ann.tap(await ann.tap(pad, "Use crimson"), "Use Gran")
    assert "This die has 2 rolls in all" in await ann.tap(pad, "5")
    assert await entered(ann) == [("Gran", "d6:1"), ("Gran", "d6:5")]
    assert [name for name, _ in await ann.choices("record", "player", "gr")] == ["Gran (guest)"]


async def test_undoing_a_guests_only_rolls_leaves_no_guest(ann):
    await ann.tap(await ann("record", dice="d6", faces="1", player="Grna"), "Undo")
    assert await ann.choices("record", "player", "gr") == []


async def test_a_planned_test_shows_its_progress_and_takes_a_moved_entry(ann):
    await ann("dietest", dice="d6", name="crimson", rolls=10)
    pad = await ann("record", dice="d6", name="Crimson")
    assert "0 of 10" in pad
    assert "new die" not in pad
    assert "1 of 10" in await ann.tap(pad, "6")
    assert "0 of 10" in await ann.tap(pad, "Undo")
    too_long = await ann("record", dice="d6", faces="6:11", name="crimsno")
    assert "no order" in await ann.tap(too_long, "Move to crimson")
    assert len(await ann.history()) == 11
    await ann.tap(too_long, "Undo")
    slip = await ann("record", dice="d6", faces="6:10", name="crimsom")
    assert "biased" in await ann.tap(slip, "Move to crimson")


@pytest.mark.parametrize(("faces", "recorded"), [("red", "0 rolls"), ("big red 3 4", "2 rolls")])
async def test_a_name_in_place_of_the_faces_is_one_tap_away(ann, faces, recorded):
    question = await ann("record", dice="d6", faces=faces)
    reply = await ann.tap(question, question.buttons[0])
    assert recorded in reply
    assert "red is a new die" in reply


async def test_a_known_die_is_found_beside_its_kind(ann):
    await ann("record", dice="d6", faces="1", name="red")
    await ann("record", dice="d6 red", faces="2")
    assert "red has 3 real rolls" in await ann("record", dice="d6", faces="3", name="Red d6")


async def test_the_keys_keep_their_place_from_card_to_card(ann):
    await ann("dietest", dice="d4", name="red", rolls=10)
    pad = await ann("record", dice="d4", name="red", player="Gran")
    shapes = {(pad.text.count("\n"), *pad.buttons)}
    for key in ["1", "Undo", *"1234" * 3]:
        await ann.tap(pad, key)
        shapes.add((pad[0].text.count("\n"), *pad[0].buttons))
    assert len(shapes) == 1


@pytest.mark.parametrize("by_keypad", [False, True])
async def test_undo_after_the_session_asks_and_then_posts_a_true_recap(ann, by_keypad):
    await ann("record", dice="d6", faces="1 2")
    entry = await ann("record", dice="d6", **({} if by_keypad else {"faces": "6"}))
    if by_keypad:
        await ann.tap(entry, "6")
    await ann("session end")
    question = await ann.tap(entry, "Undo")
    assert question.private
    assert len(await ann.history()) == 3
    assert "2 rolls by 1 player" in await ann.tap(question, "Undo anyway")


async def test_an_ended_sessions_rolls_are_not_moved(ann):
    await ann("record", dice="d6", faces="1", name="crimson")
    slip = await ann("record", dice="d6", faces="6", name="crimsno")
    await ann("session end")
    assert "is over" in await ann.tap(slip, "Move to crimson")
    assert len(await ann.history()) == 2
