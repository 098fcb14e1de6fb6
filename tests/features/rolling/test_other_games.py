import pytest


async def test_a_games_roll_is_stored_with_each_die_as_what_it_is(ann, dice):
    dice.will_show(7, 7, 3)
    reply = await ann.roll("dh +2 adv dc 30 leap")
    assert "Critical" in reply
    assert "Doubles" not in reply
    [row] = await ann.history()
    assert (row["dice"], row["total"], row["faces"]) == ("dh +2 adv dc 30", "19", "d12:7 d12:7 d6:3")
    assert "chance of 8.3%" in await ann.tap(reply, "Details")


async def test_a_saved_game_roll_takes_a_dc_and_a_saved_name_wins_over_a_games_word(ann, dice):
    await ann("saved add", name="stealth", dice="pf2 +9")
    await ann("saved add", name="blades", dice="d4")
    dice.will_show(11, 3)
    assert "Success" in await ann.roll("stealth dc 20")
    assert "`d4` [3]" in await ann.roll("blades")


async def test_a_pasted_action_asks_and_one_tap_rolls_it(ann, dice):
    question = await ann.roll(
        "Oar. Melee Weapon Attack: +3 to hit, reach 10 ft., one target. Hit: 4 (1d6 + 1) bludgeoning damage, "
        "or 5 (1d8 + 1) bludgeoning damage if swung with both hands."
    )
    assert question.private
    assert "if swung with both hands" in question
    assert await ann.history() == []
    dice.will_show(12, 8)
    assert "15 to hit · 9 bludgeoning" in await ann.tap(question, "d20+3 for d8+1 bludgeoning # Oar")


async def test_a_greatsword_never_goes_to_jail(ann, dice):
    for text in ["2d6+4 greatsword"] * 3 + ["2d6 fire"] * 3:
        dice.will_show(4, 4)
        assert "jail" not in await ann.roll(text)


@pytest.mark.parametrize(("faces", "total"), [((2, 3), True), ((2, 1), True), ((7, 3), False)])
async def test_no_success_in_vampire_is_a_total_failure(ann, dice, faces, total):
    dice.will_show(*faces)
    assert ("total failure" in await ann.roll("v5 2 hunger 1 dc 2")) == total
