import re

import pytest

HOUR = 3600


@pytest.mark.parametrize(("settings", "hours"), [({}, 6), ({"session_idle_hours": 0.5}, 0.5)])
async def test_a_session_ends_by_itself_when_idle(night, ann, hours):
    for wait in (0, hours * HOUR - 1, hours * HOUR - 1, hours * HOUR):
        await night.env.advance_time(wait)
        await ann.roll("d6")
    assert [row["session"] for row in await ann.history(scope="all")] == ["1", "1", "1", "2"]
    assert len(await ann.history()) == 1
    await night.env.advance_time(hours * HOUR)
    assert "No session is running" in await ann("session end")
    assert "running" not in await ann("session list")


async def test_the_tally_has_players_sums_and_shares(ann, bo, dice):
    dice.will_show(3, 4, 1, 6, 6, 6, 20)
    await ann.roll("2#2d6")
    await bo.roll("2d6>=8; d20")
    tally = await ann("session tally")
    for words in (
        "4 rolls, sum 46, mean 11.5",
        "Ann: 2 rolls, sum 14, mean 7",
        "Bo: 2 rolls, sum 32",
        "`d20` ×1",
    ):
        assert words in tally
    assert tally.has_picture
    assert re.search(r" 7 +2 +66.7% +16.7%", tally.text)
    only_bo = await ann("session tally", dice="2D6", player="bo")
    assert "1 roll, sum 12" in only_bo
    assert "Ann" not in only_bo
    assert (await ann("session tally", player="nobody")).private


async def test_the_tally_stays_readable_at_a_crowded_table(night):
    for number in range(30):
        person = night.person(f"{'_' * 30}{number}")
        await person.roll(f"d1000+{number}; {number + 1}d100; d1000")
    for command in ("session tally", "fairness", "session end"):
        reply = await person(command)
        assert reply.has_picture
        assert len(reply.text) <= 4000
        assert reply.text.count("\n") < 65


async def test_the_log_is_the_last_dozen_newest_first(ann):
    for number in range(14):
        await ann.roll(f"d1+{number}")
    assert re.findall(r"^\*\*(\d+)", (await ann("session log")).text, re.M) == [
        str(n) for n in range(14, 2, -1)
    ]


async def test_the_recap(night, ann, bo, dice):
    await ann("session start", name="The Crypt")
    dice.will_show(20, 20, 19, 1, 2, 3, 4, 4, 6, 6, 6)
    await ann.roll("3#d20")
    await night.env.advance_time(2.5 * HOUR)
    await bo.roll("3#d20; 2d6; 3d6")
    recap = await bo("session end")
    assert recap.has_picture
    for words in (
        *(
            "The Crypt",
            "2 h 30 min",
            "8 rolls by 2 players",
            "2 natural 20s",
            "1 natural 1",
            "Doubles: 1 in 1",
        ),
        *("Luckiest: Ann", "Unluckiest: Bo", "Bo's 18 on `3d6`. A total so high is 1 in 216"),
    ):
        assert words in recap


@pytest.mark.parametrize("text", ["d1", "d1000000", "d{0,5}", "15>=d20", "1000d1000"])
async def test_reports_cope_with_odd_dice(ann, text):
    await ann.roll(text)
    for command in ("session tally", "fairness", "session end"):
        reply = await ann(command)
        assert not reply.private
        assert reply.has_picture or command == "fairness"


async def test_earlier_sessions_open_by_number_or_name(ann):
    await ann("session start", name="Crypt")
    await ann.roll("d4")
    assert "Session 1: Crypt is over" in await ann("session start")
    await ann.roll("2#d8")
    assert re.search(r"Session 2.*2 rolls.*\n.*Session 1: Crypt.*1 roll", (await ann("session list")).text)
    for session in ("1", "crypt", "Session 1"):
        assert "`d4`" in await ann("session tally", session=session)
    assert await ann.choices("session tally", "session", "cry") == [("Session 1 ⟶ Crypt", "1")]


async def test_a_passer_by_cannot_end_or_replace_a_session(night, ann, bo, cy):
    gm, manager = night.person("Di"), night.person("Mod", manager=True)
    for allowed in (ann, bo, gm, manager):
        await ann("session start", gm=gm)
        await bo.roll("d6")
        for command in ("session end", "session start"):
            assert "Manage Channels" in await cy(command)
        assert "is over" in await allowed("session end")


async def test_a_stray_roll_does_not_hide_the_night_from_log_and_export(ann):
    await ann("session start", name="The mine")
    await ann.roll("d977")
    await ann("session end")
    await ann.roll("d4")
    assert "d977" not in await ann("session log")
    assert "d977" in await ann("session log", session="the mine")
    assert [row["dice"] for row in await ann.history(session="1")] == ["d977"]
    assert "not both" in await ann("session export", session="1", scope="all")
    assert "no session" in await ann("session export", session="9")


async def test_the_log_names_outcomes(ann, dice):
    dice.will_show(2, 4, 4)
    await ann.roll("d20 vs 15 for d8")
    await ann.roll("pbta")
    log = await ann("session log")
    assert "2 misses" in log
    assert "weak hit" in log


async def test_the_export_is_private(ann):
    await ann.roll("d20")
    assert (await ann("session export")).private
