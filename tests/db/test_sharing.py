"""Time here is a clock that the work itself moves on."""

import asyncio
import threading

import pytest

from bot.db.database import Database
from bot.db.files import prepare
from bot.db.sharing import PATIENCE_SECONDS, READERS, Clocks
from bot.errors import Refusal
from bot.table.stored import players

HOG, ANN, BO = 1, 2, 3


class Stopwatch:
    def __init__(self):
        self.now = 0.0
        self.events = []

    def work(self, db, name, seconds=0.0):
        self.now += seconds
        self.events.append(name)

    def note_commits(self, db):
        db.set_trace_callback(lambda statement: statement == "COMMIT" and self.events.append("|"))


@pytest.fixture
def watch():
    return Stopwatch()


@pytest.fixture
async def database(tmp_path, watch):
    prepare(tmp_path / "a.db")
    database = Database(tmp_path / "a.db", Clocks(lambda: watch.now, lambda: watch.now))
    await database.write(watch.note_commits)
    watch.events.clear()
    yield database
    await database.close()


async def test_others_go_ahead_of_a_backlog_and_commit_without_it(database, watch):
    await asyncio.gather(
        *(database.write_for(HOG, watch.work, name, 0.3) for name in "123"),
        database.write_for(ANN, watch.work, "a"),
        database.write_for(BO, watch.work, "b"),
        database.write_for(ANN, watch.work, "A"),
    )
    assert "".join(watch.events) == "1|abA|2|3|"


async def test_a_flood_of_cheap_writes_is_a_backlog_too(database, watch):
    flood = (database.write_for(HOG, watch.work, ".", 0.03) for _ in range(10))
    await asyncio.gather(*flood, database.write_for(ANN, watch.work, "a"))
    assert "".join(watch.events) == "..|a|..|..|..|..|"


async def test_quick_writes_keep_their_order_and_share_a_commit(database, watch):
    asked = (HOG, "1"), (ANN, "a"), (HOG, "2"), (BO, "b")
    await asyncio.gather(*(database.write_for(person, watch.work, name, 0.001) for person, name in asked))
    assert "".join(watch.events) == "1a2b|"


async def test_closing_waits_for_the_writes_of_someone_who_is_resting(database, watch):
    writes = asyncio.gather(*(database.write_for(HOG, watch.work, name, 0.3) for name in "12"))
    await asyncio.sleep(0)
    await database.close()
    assert "".join(watch.events) == "1|2|"
    await writes


async def test_a_write_that_has_waited_too_long_is_refused_and_never_runs(database, watch):
    slow = database.write_for(HOG, watch.work, "1", PATIENCE_SECONDS + 1)
    _, late = await asyncio.gather(
        slow, database.write_for(HOG, players.set_gm, 1, 7), return_exceptions=True
    )
    assert isinstance(late, Refusal)
    assert "nothing was rolled or changed" in str(late)
    assert await database.read(players.gm, 1) is None


async def test_one_persons_reads_leave_a_reader_for_others_and_expire(database, watch):
    released = threading.Event()
    stuck = [
        asyncio.create_task(database.read_for(HOG, lambda _: released.wait(30))) for _ in range(READERS + 1)
    ]
    await asyncio.sleep(0)
    assert await database.read_for(ANN, players.gm, 1) is None
    assert not any(read.done() for read in stuck)
    watch.now += PATIENCE_SECONDS + 1
    released.set()
    first, *late = await asyncio.gather(*stuck, return_exceptions=True)
    assert first is True
    assert all(isinstance(read, Refusal) for read in late)
