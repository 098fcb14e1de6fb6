import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.db.database import Database
from bot.db.files import migration_scripts, prepare
from bot.db.sharing import Clocks
from bot.errors import Refusal
from bot.features.monopoly import roster, turns
from bot.features.rolling import actions as rolling
from bot.table.request import Request
from bot.table.stored import players

SCRIPTS = migration_scripts()


@pytest.fixture
async def database(tmp_path):
    prepare(tmp_path / "a.db")
    database = Database(tmp_path / "a.db", Clocks(wall=lambda: 0))
    yield database
    await database.close()


def request(number):
    return Request(number, 0, channel=1, user=1, name="Ann", manages_channel=False, idle_limit=1000)


def run(db, statement):
    return db.execute(statement).fetchall()


def gms(database):
    with closing(sqlite3.connect(database.path)) as other:
        return [gm for (gm,) in other.execute("SELECT gm_id FROM channels ORDER BY id")]


async def test_a_write_is_durable_when_it_returns(database):
    await database.write(players.set_gm, 1, 7)
    assert gms(database) == [7]
    assert await database.write(run, "PRAGMA synchronous") == [(2,)]
    assert await database.write(run, "PRAGMA fullfsync") == [(1,)]
    assert await database.write(run, "PRAGMA journal_mode") == [("wal",)]


async def test_writes_that_arrive_together_share_a_commit_but_not_a_failure(database):
    def half_done(db):
        players.set_gm(db, 2, 2)
        raise Refusal("no")

    statements = []
    await database.write(lambda db: db.set_trace_callback(statements.append))
    statements.clear()
    writes = (
        database.write(players.set_gm, 1, 1),
        database.write(half_done),
        database.write(players.set_gm, 3, 3),
    )
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Refusal, type(None)]
    assert gms(database) == [1, 3]
    assert statements.count("COMMIT") == 1


async def test_a_full_database_refuses_and_recovers(database):
    await database.write(run, "PRAGMA max_page_count = 1")
    with pytest.raises(Refusal, match="full"):
        await database.write(rolling.roll_typed, request(1), "10000d6", None, None)
    await database.write(run, "PRAGMA max_page_count = 10000")
    await database.write(rolling.roll_typed, request(2), "10000d6", None, None)
    assert await database.read(run, "SELECT interaction_id FROM rolls") == [(2,)]
    assert await database.read(
        run, "SELECT sum(count) FROM tallies WHERE kind = 'faces' AND session_id = 0"
    ) == [(10000,)]


async def test_a_read_only_database_refuses_until_the_moment_it_is_writable(ordinary_users_folder):
    path = ordinary_users_folder / "a.db"
    prepare(path, SCRIPTS)
    path.chmod(0o400)
    database = Database(path)
    try:
        with pytest.raises(Refusal, match="read-only"):
            await database.write(players.set_gm, 1, 1)
        assert await database.read(players.gm, 1) is None
        path.chmod(0o600)
        await database.write(players.set_gm, 2, 2)
        assert gms(database) == [2]
    finally:
        await database.close()


async def test_side_files_become_writable_again_with_the_database(database):
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("INSERT INTO channels (id) VALUES (1)").connection.commit()
        side_files = list(database.path.parent.glob("a.db-*"))
        for file in side_files:
            file.chmod(0o444)
        await database.write(players.set_gm, 1, 1)
        assert [file.stat().st_mode for file in side_files] == [database.path.stat().st_mode] * 2


async def test_a_mistake_in_sql_is_a_bug_and_not_a_refusal(database):
    with pytest.raises(sqlite3.OperationalError):
        await database.write(run, "SELECT nothing FROM nowhere")


async def test_taps_that_race_throw_once(database):
    await database.write(roster.start, request(1), "Ann, Bo")
    taps = (database.write(turns.throw, request(number), step=1) for number in range(2, 7))
    results = await asyncio.gather(*taps, return_exceptions=True)
    assert [isinstance(result, Refusal) for result in results] == [False] + [True] * 4
    assert await database.read(run, "SELECT count(*) FROM rolls") == [(1,)]


def find_nothing(_):
    return next(iter(()))


async def test_a_write_that_raises_stop_iteration_neither_hangs_nor_has_others_made_twice(database):
    made = []
    writes = asyncio.gather(database.write(find_nothing), database.write(made.append), return_exceptions=True)
    failed, _ = await asyncio.wait_for(writes, 5)
    await database.write(run, "SELECT 1")
    assert isinstance(failed, RuntimeError)
    assert len(made) == 1


async def test_a_read_that_raises_stop_iteration_does_not_keep_its_turn(database):
    with pytest.raises(RuntimeError):
        await asyncio.wait_for(database.read(find_nothing), 5)
    assert await database.read(run, "SELECT 1") == [(1,)]
