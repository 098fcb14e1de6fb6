import asyncio
import logging
import sqlite3
from contextlib import closing

import pytest

from bot.errors import Refusal
from bot.gateway import responding
from bot.table import history


def take_errors(caplog):
    errors = [record for record in caplog.records if record.levelno >= logging.ERROR]
    caplog.clear()
    return errors


async def test_a_bug_in_a_command_or_a_button_is_logged_once_and_answered(ann, monkeypatch, caplog):
    rolled = await ann.roll("d20")
    monkeypatch.setattr(history, "roll_all", lambda *_: 1 / 0)
    for attempt in (lambda: ann.roll("d20"), lambda: ann.tap(rolled, "Roll again")):
        reply = await attempt()
        assert reply.private
        assert "went wrong" in reply
        assert [record.exc_info[0] for record in take_errors(caplog)] == [ZeroDivisionError]
    assert len(await ann.history()) == 1


async def test_a_failed_reply_keeps_the_roll_and_does_not_roll_again(night, ann, caplog):
    night.env.inject_error("POST", "/interactions/*/*/callback", status=400)
    assert "/session log" in await ann.roll("d20")
    assert len(take_errors(caplog)) == 1
    assert len(await ann.history()) == 1


async def test_an_interaction_delivered_twice_is_stored_and_answered_once(night, ann):
    parsers, deliveries = night.env.bot._connection.parsers, []
    deliver = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda payload: (
        deliveries.append(payload),
        deliver(payload),
        deliver(payload),
    )
    assert len((await ann.roll("d20")).messages) == 1
    await night.restart()
    with night.env._bot_scope():
        night.env.bot._connection.parsers["INTERACTION_CREATE"](deliveries[0])
    await night.env.settle()
    assert sum("/callback" in request.path for request in night.env.http_requests) == 1
    assert "1 roll," in await ann("session tally")


async def test_a_locked_database_refuses_rolls_still_reports_and_recovers(night, ann):
    await ann.roll("d20")
    with closing(sqlite3.connect(night.services.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await ann.roll("d8")
        assert refused.private
        assert "locked" in refused
        assert "`d20`" in await ann("session log")
    await ann.roll("d6")
    assert [row["dice"] for row in await ann.history()] == ["d20", "d6"]


async def test_slow_work_is_deferred_and_a_late_refusal_stays_private(night, ann, monkeypatch):
    async def slowly(*job, run=night.services.workers.run):
        await asyncio.sleep(0.05)
        return await run(*job)

    monkeypatch.setattr(night.services.workers, "run", slowly)
    monkeypatch.setattr(responding, "PATIENCE_SECONDS", 0)
    assert (await ann("odds", dice="3d8")).has_picture
    assert (await ann("odds", dice="3d8", private=True)).private
    late = await ann("odds", dice="d4;d4;d4;d4;d4")
    assert [message.ephemeral for message in late.messages] == [False, True]
    assert "up to 4" in late
    assert "up to 4" not in str(late.messages[0].components)


@pytest.mark.parametrize("settings", [{"heavy_per_minute": 2}])
async def test_heavy_commands_are_limited_per_person_and_rolls_are_not(ann, bo):
    replies = [await ann("odds", dice="d4") for _ in range(3)]
    assert [reply.private for reply in replies] == [False, False, True]
    assert "Try again in" in replies[2]
    assert (await bo("odds", dice="d4")).has_picture
    assert "product" in await ann.tap(await ann.roll("d20"), "Details")


async def test_the_files_that_are_held_in_memory_are_bounded(ann, monkeypatch):
    monkeypatch.setattr("bot.workers.pool.MAX_UPLOADED_BYTES", 30)
    for _ in range(2):  # the first gives its room back
        assert (await ann("fairness", file=("a.txt", b"3\n5\n" * 5), dice="d6")).has_picture
    assert "Try again in" in await ann("fairness", file=("a.txt", b"3\n5\n" * 10), dice="d6")


async def test_a_session_ends_and_keeps_its_recap_whatever_the_workers_do(night, ann, monkeypatch):
    async def failing(*_):
        raise Refusal("Busy.")

    rolled = await ann.roll("d20")
    with monkeypatch.context() as patched:
        patched.setattr(night.services.workers, "run", failing)
        ended = await ann("session end")
        assert "is over" in ended
        assert not ended.private
        assert "product" in await ann.tap(rolled, "Details")
    assert (await ann.tap(ended, "Recap")).has_picture


async def test_details_never_wait_for_a_busy_worker(night, ann, monkeypatch):
    rolled = await ann.roll("d20")
    assert "Beats" in await ann.tap(rolled, "Details")
    monkeypatch.setattr(night.services.workers, "can_start", lambda _: False)
    details = await ann.tap(rolled, "Details")
    assert "product" in details
    assert "Beats" not in details
