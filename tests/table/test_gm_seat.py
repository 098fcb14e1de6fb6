from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.db.connection import connect
from bot.db.files import prepare
from bot.engine import parse
from bot.errors import Refusal
from bot.table import gm_seat, history, sessions
from bot.table.request import Request, caller
from bot.table.stored import players

HOUR = 3_600_000
GM, PLAYER = 1, 2


@pytest.mark.parametrize(
    ("command", "option", "more"),
    [("session gm", "user", {}), ("session start", "gm", {}), ("session start", "gm", {"sealed": True})],
)
async def test_a_player_cannot_take_the_seat_or_give_it_to_a_friend(ann, bo, cy, command, option, more):
    await ann("session gm")
    await bo.roll("d20")
    for wanted in (bo, cy):
        refused = await bo(command, **{option: wanted}, **more)
        assert refused.private
        assert "This channel has a GM" in refused
    assert "Session 2" not in await bo("session list")
    assert "d977" not in await bo.tap(await bo.roll("d977", secret="blind"), "View")


async def test_the_bare_command_takes_an_empty_seat_and_otherwise_says_who_has_it(night, ann, bo):
    assert "is now this channel's GM" in await ann("session gm")
    for asker in (bo, night.person("Mod", manager=True)):
        told = await asker("session gm")
        assert told.private
        assert not told.buttons
        assert "is this channel's GM" in told
    assert "You are this channel's GM" in await ann("session gm")


async def test_the_gm_or_a_manager_hands_the_seat_over(night, ann, bo, cy):
    await ann("session gm")
    await ann("session gm", user=bo)
    assert "You are" in await bo("session gm")
    assert (await ann("session gm", user=ann)).private
    await night.person("Mod", manager=True)("session start", gm=cy)
    assert "You are" in await cy("session gm")


async def test_anyone_may_start_a_session_under_the_sitting_gm(ann, bo):
    await ann("session gm")
    assert "has begun" in await bo("session start", gm=ann)


@pytest.fixture
def db(tmp_path):
    prepare(tmp_path / "a.db")
    with closing(connect(tmp_path / "a.db")) as db:
        gm_seat.give(db, at(1, GM), GM)
        yield db


def at(hour, user):
    """In a group DM."""
    return Request(round(hour * HOUR), round(hour * HOUR), 5, user, f"user{user}", False, 6 * HOUR)


def roll(db, request, **secret):
    history.roll_and_store(db, request, caller(db, request), [parse("d20")], **secret)


def test_in_a_dm_the_seat_is_empty_after_a_whole_session_without_the_gm(db):
    assert gm_seat.holder(db, at(100, PLAYER)) == GM
    roll(db, at(100, PLAYER))
    assert gm_seat.holder(db, at(101, PLAYER)) == GM
    assert gm_seat.holder(db, replace(at(200, PLAYER), server=9)) == GM
    assert gm_seat.take_if_empty(db, at(200, PLAYER)) is None
    assert players.gm(db, 5) == PLAYER
    assert gm_seat.holder(db, at(201, GM)) == PLAYER


@pytest.mark.parametrize(("roller", "secret"), [(GM, {}), (PLAYER, {"secrecy": "blind", "gm": GM})])
def test_in_a_dm_a_roll_by_the_gm_or_for_them_keeps_the_seat(db, roller, secret):
    roll(db, at(100, PLAYER))
    roll(db, at(101, roller), **secret)
    assert gm_seat.holder(db, at(200, PLAYER)) == GM


def test_in_a_dm_a_session_that_is_started_and_ended_in_mid_game_frees_nothing(db):
    sessions.start(db, at(2, PLAYER), None, None)
    sessions.end(db, at(2.1, PLAYER))
    with pytest.raises(Refusal, match="has a GM"):
        gm_seat.give(db, at(2.2, PLAYER), PLAYER)
