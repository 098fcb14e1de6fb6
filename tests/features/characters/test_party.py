import json

import pytest


@pytest.fixture
async def wounded(ann, bo, thorin, mira, hurt):
    await hurt(ann, 20)
    await hurt(bo, 7)
    await bo.roll("fireball")


async def test_the_party_shows_how_each_stands_after_a_restart(night, cy, wounded):
    await night.restart()
    party = await cy("party")
    assert "24/44 · AC 18 · Perception 13" in party
    assert "20/27 · AC 12" in party


async def test_someone_joins_a_new_channels_party_with_one_tap(night, ann, cy, thorin):
    empty = await cy.at(night.other_channel)("party")
    assert "no character yet" in await cy.tap(empty, "Join the party")
    assert "Thorin" in await ann.tap(empty, "Join the party")


async def test_a_long_rest_restores_those_who_are_there_and_can_be_undone(ann, bo, wounded):
    await bo.pick(await ann("party"), "Thorin is away")
    rest = await bo("rest long")
    assert "Mira ❤️ 27/27 (+7)" in rest
    assert "not rested: Thorin" in rest
    assert "24/44" in await ann("character show")
    assert "3rd 2/2" in await bo("character show")
    await ann.tap(rest, "Undo")
    assert "3rd 1/2" in await bo("character show")


async def test_undo_of_a_rest_keeps_what_happened_after_it(bo, wounded, hurt):
    rest = await bo("rest long")
    await hurt(bo, 3)
    await bo.roll("fireball")
    await bo.tap(rest, "Undo")
    sheet = await bo("character show")
    assert "17/27" in sheet
    assert "3rd 0/2" in sheet


async def test_in_a_short_rest_each_spends_their_own_hit_dice(night, ann, bo, wounded, dice):
    rest = await ann.tap(await ann("party"), "Short rest")
    await night.restart()
    dice.will_show(7, 6)
    rest = await bo.tap(await ann.tap(rest, "Spend a hit die"), "Spend a hit die")
    for words in ("33/44 (+9)", "9 from a d10 · Hit dice left: 4d10", "26/27"):
        assert words in rest
    rest = await bo.tap(rest, "Undo Mira's die")
    assert "20/27" in rest
    assert "33/44" in rest
    assert [row["dice"] for row in await ann.history()][-2:] == ["d10+2", "d6"]


async def test_no_hit_die_is_wasted_or_owed(ann, paste, dice, hurt):
    await paste(ann, "Tam\nRogue 1\nHP 30")
    rest = await ann("rest short")
    assert "no wounds" in await ann.tap(rest, "Spend a hit die")
    await hurt(ann, 20)
    rest = await ann.tap(rest, "Spend a hit die")
    assert "no hit dice left" in await ann.tap(rest, "Spend a hit die")


async def test_an_older_rest_takes_no_more_taps(ann, wounded):
    short = await ann("rest short")
    await ann("rest long")
    assert "rest is over" in await ann.tap(short, "Undo")


async def test_a_passer_by_has_no_say(ann, cy, wounded):
    assert "party's players" in await cy("rest long")
    assert "party's players" in await cy.pick(await cy("party"), "Mira is away")
    assert "party's players" in await cy.tap(await ann("rest long"), "Undo")


async def test_a_rest_with_no_party_says_how_to_start(ann):
    assert "/character import" in await ann("rest short")


async def test_forgetting_offers_the_character_in_the_copy_and_then_erases_it(night, ann, bo, wounded):
    await ann("rest short")
    question = await ann("forget", what="me")
    copy = json.loads((await ann.tap(question, "Get a copy first")).files["my-boxcars-data.json"])
    assert [each["character"]["name"] for each in copy["characters"]] == ["Thorin"]
    await ann.tap(question, "Erase")
    assert "Mira" in await bo("party")
    await night.services.database.close()
    assert b"thorin" not in night.services.database.path.read_bytes().lower()
