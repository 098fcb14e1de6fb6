import re

from tests.features.fights.fighting import hit_points, taps


def order(reply):
    return re.findall(r"^` ?(-?\d+)` \**([\w ]+\w)", reply.text, re.M)


async def test_a_fight_from_first_roll_to_clear(night, ann, bo, cy, dice):
    assert "No fight" in await ann("initiative")
    dice.will_show(10, 18, 3)
    await ann("initiative", dice="d20+2")
    await bo("initiative", dice="2#d20", name="Goblin")
    first = await bo("initiative", dice="−1")
    assert order(first) == [("18", "Goblin 1"), ("12", "Ann"), ("3", "Goblin 2"), ("-1", "Bo")]
    assert len(await ann.history()) == 3
    await night.restart()
    reply = await ann.tap(first, "Next turn")
    assert "Round 1: Ann's turn" in reply
    assert "nothing changed" in await bo.tap(first, "Next turn")
    assert "Ann's turn" in await bo("initiative", dice="25", name="Dragon")
    for _ in range(3):
        reply = await ann.tap(reply, "Next turn")
    assert "Round 2: Dragon's turn" in reply
    assert "Manage Channels" in await cy.tap(reply, "Clear")
    question = await ann.tap(first, "Clear")
    assert question.private
    assert "goes on" in await ann.tap(question, "Keep fighting")
    assert "after 2 rounds" in await ann.tap(await ann.tap(first, "Clear"), "End the fight")
    await ann("initiative", dice="4")
    assert "already over" in await ann.tap(first, "Clear")


async def test_rolling_again_moves_a_fighter_but_a_namesake_is_someone_else(night, ann):
    await ann("initiative", dice="4")
    await night.person("Ann")("initiative", dice="9")
    assert order(await ann("initiative", dice="15")) == [("15", "Ann"), ("9", "Ann")]


async def test_moving_whoever_is_up_skips_nobody(ann):
    for name, total in (("Imp", "20"), ("Orc", "15"), ("Elf", "10")):
        reply = await ann("initiative", dice=total, name=name)
    await ann.tap(reply, "Next turn")
    assert "Orc's turn" in await ann("initiative", dice="14", name="Orc")
    assert "Round 1: Elf's turn" in await ann("initiative", dice="1", name="Orc")


async def test_a_bare_turn_order_adds_nothing_to_rolls(ann):
    await ann.tap(await ann("initiative", dice="4"), "Begin")
    assert (await ann.roll("2d6+1")).buttons == ["Roll again", "Details"]


async def test_join_asks_once_and_the_character_is_remembered_in_its_channel(night, ann, bo, dice):
    card = await ann("initiative")
    dice.will_show(10)
    joined = await bo.fill_in(await bo.tap(card, "Join"), "+2", "22", "15")
    assert joined.message.id == card.message.id
    assert order(joined) == [("12", "Bo")]
    assert "still rolling in" in joined
    assert "already in the order" in await bo.tap(joined, "Join")
    await bo("fight hp", change="-5")
    await taps(bo, joined, "Clear", "End the fight")
    assert "already over" in await bo.tap(joined, "Join")
    await bo.tap(await ann("initiative"), "Join")
    assert "22/22 · AC 15" in await bo("fight status")
    assert "22" not in await bo.at(night.other_channel)("initiative", dice="3")


async def test_once_begun_a_newcomer_never_takes_the_turn_and_back_mends_a_skip(ann, bo, cy):
    await ann("initiative", dice="9")
    call = await ann.tap(await bo("initiative", dice="5"), "Begin")
    assert "Round 1: Ann's turn" in await cy("initiative", dice="20")
    skipped = await taps(ann, call, "Next turn", "Next turn")
    call = await ann.tap(skipped, "Back")
    assert "Round 1: Bo's turn" in call
    assert f"<@{bo.member.id}>" in call.message.content
    assert "nothing changed" in await ann.tap(skipped, "Back")
    assert "still rolling in" in await taps(ann, call, "Back", "Back", "Back")


async def test_a_second_wave_is_numbered_on_and_is_as_strong(ann, dice):
    dice.will_show(3, 4, 9, 8)
    await ann("initiative", dice="2#d20", name="Goblin", hp="d6")
    dice.will_show(7, 6)
    await ann("initiative", dice="2#d20", name="goblin")
    await ann("initiative", dice="1", name="Goblin", hp="9")
    expected = {"Goblin 1": "3/3", "Goblin 2": "4/4", "goblin 3": "4/4", "goblin 4": "4/4", "Goblin 5": "9/9"}
    assert await hit_points(ann) == expected


async def test_a_player_entered_by_name_and_their_own_entry_are_one_fighter(ann, bo, cy):
    await ann("session gm", user=ann)
    await ann("initiative", dice="4", name="Bo")
    joined = await bo("initiative", dice="11", hp="22")
    assert order(joined) == [("11", "Bo")]
    assert "already in the order is now" in joined
    assert order(await ann("initiative", dice="6", name="bo")) == [("6", "Bo")]
    assert "not yours to change" in await cy("initiative", dice="1", name="Bo")
    await cy.roll("d4")
    asked = await ann("initiative", dice="2", name="Cy", hp="18")
    assert "18/18" in await ann.tap(asked, "Cy's character")
    assert order(await cy("initiative", dice="9")) == [("9", "Cy"), ("6", "Bo")]


async def test_taking_a_monsters_name_does_not_take_the_monster(night, ann):
    await ann("initiative", dice="4", name="Ogre", hp="859")
    namesake = night.person("Ogre")
    joined = await namesake("initiative", dice="9")
    assert "Two fighters are called Ogre" in joined
    assert not await hit_points(namesake)
    asked = await ann("fight hp", change="-9", target="Ogre")
    await ann.tap(asked, "Ogre (initiative 4)")
    assert await hit_points(ann) == {"Ogre": "850/859"}


async def test_the_gm_enters_a_players_character_who_then_joins_as_it(ann, bo):
    await ann("session gm", user=ann)
    card = await ann("initiative", dice="4", name="Thorin", hp="31", player=f"<@{bo.member.id}>")
    assert "31/31" in card
    assert "28/31" in await bo("fight hp", change="-3")
    await taps(ann, card, "Clear", "End the fight")
    assert "Thorin · 31/31" in await bo.fill_in(await bo.tap(await ann("initiative"), "Join"), "0", "", "")


async def test_a_tie_is_explained_and_the_gm_can_move_a_fighter(ann, bo, cy):
    await ann("session gm", user=ann)
    await bo("initiative", dice="9")
    tied = await cy("initiative", dice="9")
    assert order(tied) == [("9", "Bo"), ("9", "Cy")]
    assert "entered first" in tied
    assert (await cy("fight move", target="Bo")).private
    assert order(await ann("fight move", target="Cy", before="Bo")) == [("9", "Cy"), ("9", "Bo")]
    assert order(await ann("fight move", target="Cy")) == [("9", "Bo"), ("9", "Cy")]


async def test_bad_numbers_enter_and_roll_nothing(ann):
    for options in ({"hp": "0"}, {"hp": "9/5"}, {"hp": "plenty"}, {"attacks": "d20+4 for"}, {"hp": "1" * 9}):
        assert (await ann("initiative", dice="d20", name="Orc", **options)).private
    assert "No fight" in await ann("initiative")
    assert not await ann.history()


async def test_another_games_roll_serves_if_it_has_only_a_total(ann, dice):
    dice.will_show(5, 8)
    assert order(await ann("initiative", dice="pf2 +9")) == [("14", "Ann")]
    await ann("saved add", name="Stealth", dice="pf2 +9")
    assert "✅ 17 Ann" in await ann.tap(await ann("check", name="Stealth", dc=15), "Roll")
    for judged in ("pf2 +9 dc 20", "d20 vs 10", "d20 for d6"):
        assert "has an outcome" in await ann("initiative", dice=judged)
