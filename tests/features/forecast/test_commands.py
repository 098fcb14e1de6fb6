import re

import pytest

THORIN = "Thorin\nFighter 5\nAC 18\nHP 44\nGreatsword: 2#d20+6 for 2d6+3 slashing"
LURKER = "Bog Lurker\nAC 13\nHP 859\nBite: d20+4 for d6 piercing\nGaze: turns heads"


@pytest.fixture
async def gm(night):
    gm = night.person("Gil")
    await gm("session gm")
    return gm


@pytest.fixture
async def thorin(ann):
    await ann.fill_in(await ann("character import"), THORIN)


async def test_a_newcomer_gets_a_forecast_for_an_assumed_party_and_can_vary_it(ann):
    reply = await ann("forecast", monsters="2 wolves, 2 ogres")
    assert reply.private
    assert reply.has_picture
    assert re.match(r"### Someone drops in .+\. Someone dies in .+\.\n", reply.text)
    assert "stock characters of level 3" in reply
    assert "I assumed" in reply
    assert "prone" not in reply
    assert "Mage Hand" not in reply
    assert not re.search(r"\b(0|100)%", reply.text)
    fewer = await ann.tap(reply, "One fewer Ogre")
    assert "2 × Wolf and Ogre against" in fewer
    assert (await ann.tap(fewer, "One more Ogre")).text == reply.text
    details = await ann.tap(reply, "Details")
    assert "within 0.98 percentage points" in details
    assert "Mage Hand" in details
    assert "rates it high: 1,000 XP" in details


async def test_start_fight_outlives_a_restart_and_enters_the_party_as_it_stands(night, gm, ann, thorin):
    await ann("fight hp", change="-10")
    await gm.fill_in(await gm("monster add"), LURKER)
    forecast = await gm("forecast", monsters="2 bog lurkers")
    assert "Thorin drops in" in forecast
    await night.restart()
    started = await gm.tap(forecast, "Start fight")
    assert "859" not in started
    assert "Start fight" not in started[0].buttons
    status = await gm("fight status")
    assert status.text.count("859/859") == 2
    assert "34/44" in status
    assert "is on already" in await gm.tap(await gm("forecast", monsters="rat"), "Start fight")


async def test_the_buttons_of_a_long_list_outlive_a_restart(night, gm):
    monsters = "2 rats, bat, cat, crab, frog, owl, hawk, goat, deer, mule, pony, boar, wolf, elk, camel, ape"
    forecast = await gm("forecast", monsters=monsters, party="fighter 9")
    await night.restart()
    more = await gm.tap(forecast, "One more Rat")
    assert "3 × Rat, Bat" in more
    started = await gm.tap(more, "Start fight")
    assert "Rat 3" in started
    assert "Ape" in started


async def test_a_running_fight_is_played_on_only_for_those_who_may_see_its_monsters(gm, ann, bo, thorin):
    await gm("initiative", dice="2#d1", name="Rat", hp="1", ac=1, attacks="d1+40 for d1+99")
    assert "No player is in this fight yet" in await gm("forecast")
    await bo("saved add", name="club", dice="2#d1+40 for d4")
    await bo("initiative", dice="30", hp="5", ac=10)
    forecast = await gm("forecast")
    assert "2 × Rat against Bo, from the present turn" in forecast
    assert "Bo drops in fewer than 1 fight of 1,000" in forecast
    await gm.tap(await gm("initiative"), "Begin")
    await gm.tap(await gm("initiative"), "Next turn")
    assert "wins under 0.1%" in await gm.tap(forecast, "Details")
    denied = await bo("forecast")
    assert denied.private
    assert "give away" in denied


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({}, "Name the monsters"),
        ({"monsters": "gobiln"}, "no monster called"),
        ({"monsters": "37 goblins"}, "the limit is 40"),
        ({"monsters": "50 goblins"}, "in waves"),
        ({"monsters": "ogre", "party": "us"}, "4 level 3"),
        ({"monsters": "ogre", "party": "4 level 21"}, "1 to 20"),
    ],
)
async def test_a_refusal_says_what_to_do(ann, options, advice):
    reply = await ann("forecast", **options)
    assert reply.private
    assert advice in reply


async def test_a_party_with_nobody_standing_or_no_numbers_is_refused(ann, bo, thorin):
    await ann("fight hp", change="-44")
    assert "Nobody in the party is standing" in await ann("forecast", monsters="ogre")
    await bo.fill_in(await bo("character import"), "Mira\nHP 9\nStaff: d20+2 for d6")
    assert "armour class of Mira" in await ann("forecast", monsters="ogre")
