import asyncio
import os
import sys
import time

import pytest

from bot.engine import parse
from bot.errors import Refusal
from bot.workers import pool as workers
from bot.workers.pool import Workers


async def test_an_overdue_worker_is_killed_and_costs_one_job():
    pool = Workers(1, 60)
    before = await pool.run(1, os.getpid)
    with pytest.raises(Refusal, match="took over"):
        await pool.run(1, time.sleep, 60, seconds=0.1)
    with pytest.raises(ProcessLookupError):
        os.kill(before, 0)
    assert await pool.run(1, os.getpid) not in (before, os.getpid())


async def test_a_crashed_worker_costs_one_job():
    pool = Workers(1, 60)
    with pytest.raises(Refusal, match="was stopped"):
        await pool.run(1, os._exit, 1)
    assert await pool.run(1, abs, -2) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap")
async def test_work_that_passes_the_memory_cap_is_refused_and_the_next_job_runs():
    pool = Workers(1, 60)
    with pytest.raises(Refusal, match="over 1 GB of memory"):
        await pool.run(1, bytearray, workers.MAX_MEMORY_BYTES)
    assert await pool.run(1, abs, -2) == 2


async def test_a_refusal_comes_back_whole():
    with pytest.raises(Refusal) as refused:
        await Workers(1, 60).run(1, parse, "d6r1")
    assert (refused.value.suggestions, refused.value.place) == (("d6ro1", "d6rr1"), ("d6r1", 2))


async def test_the_rate_limit_says_how_long_to_wait_and_forgets_idle_people():
    now = 0
    pool = Workers(1, 2, clock=lambda: now)
    await pool.run(1, abs, 0)
    now = 15
    await pool.run(1, abs, 0)
    with pytest.raises(Refusal, match="Try again in 45 s"):
        await pool.run(1, abs, 0)
    now = 60
    await pool.run(1, abs, 0)
    now = 120
    await pool.run(2, abs, 0)
    assert list(pool._usage) == [2]


async def test_the_queue_is_bounded_for_each_person_and_in_all(monkeypatch):
    monkeypatch.setattr(workers, "MAX_QUEUE", 3)
    monkeypatch.setattr(workers, "MAX_QUEUE_EACH", 2)
    pool = Workers(1, 60)
    results = await asyncio.gather(
        *(pool.run(user, abs, user) for user in (1, 1, 1, 2, 3)), return_exceptions=True
    )
    assert [isinstance(result, Refusal) for result in results] == [False, False, True, False, True]
    assert await pool.run(3, abs, 3) == 3


async def test_one_persons_backlog_takes_one_worker_and_leaves_the_other():
    pool = Workers(2, 60)
    backlog = [asyncio.create_task(pool.run(1, abs, number)) for number in range(3)]
    await asyncio.sleep(0)
    assert not pool.can_start(1)
    assert pool.can_start(2)
    other = asyncio.create_task(pool.run(2, abs, 0))
    await asyncio.sleep(0)
    assert not pool.can_start(3)
    await asyncio.gather(*backlog, other)
    assert pool.can_start(1)
