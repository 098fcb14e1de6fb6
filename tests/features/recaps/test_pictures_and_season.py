import pytest

from bot.features.recaps import jobs
from bot.features.recaps.figures import SessionQuestion
from bot.table.stored import session_rows


async def recap_panel(night):
    database = night.services.database
    session = await database.read(session_rows.latest, night.channel.id)
    [panel] = jobs.recap(database.path, SessionQuestion(night.channel.id, session)).panels
    return panel


@pytest.mark.parametrize(
    ("dice", "title"), [("30#2d6", "30 rolls of 2d6"), ("9#2d6; 9#3d6", "Every d6 thrown: 45")]
)
async def test_a_night_of_one_expression_is_charted_by_its_totals(night, ann, dice, title):
    await ann.roll(dice)
    assert (await recap_panel(night)).title == title


async def test_a_recaps_picture_says_whose_night_it_was(night, ann, bo, dice):
    await ann("session start", name="Catan *finals* 🎲")
    dice.will_show(6, 6, 6, 6, 1, 2)
    await ann.roll("2#2d6")
    await bo.roll("2d6")
    title, who, luckiest, *_ = (await recap_panel(night)).heading
    assert title == "Session 1: Catan *finals*"
    assert who.endswith("Ann and Bo")
    assert luckiest.startswith("Luckiest: Ann's d6")


async def test_the_season_is_every_night_by_player(ann, bo):
    assert "No rolls" in await ann("session tally", session="all")
    await ann("record", dice="2d6", totals="8 6")
    await bo("record", dice="2d6", totals="4")
    await ann("session start")
    await ann("record", dice="2d6", totals="10")
    season = await bo("session tally", session="All")
    assert "The season\n-# 2 nights\n4 rolls" in season
    assert "Ann: 3 rolls, sum 24, mean 8, in 2 nights\nBo: 1 roll, sum 4, mean 4, in 1 night" in season
    assert season.has_picture
    assert "1 night\n1 roll" in await bo("session tally", session="all", player="Bo")
    assert ("All: the whole season", "all") in await ann.choices("session tally", "session", "")


async def test_a_catan_nights_recap_names_its_hot_and_cold_totals(ann):
    await ann("record", dice="2d6", totals="2:1 3:2 4:3 5:9 6:5 7:6 9:4 10:3 11:2 12:1")
    assert "5 came up 9 times (4 expected), and 8 came up 0 times (5 expected)" in await ann("session end")


async def test_a_missed_attack_is_not_the_rarest_roll(ann, dice):
    dice.will_show(1, 6)
    await ann.roll("d20+7 for 2d6")
    await ann.roll("d6")
    assert "Rarest roll: Ann's 6 on `d6`" in await ann("session end")
