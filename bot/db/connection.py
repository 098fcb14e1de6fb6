"""SQLite connections: the one that writes, and those that read."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias, TypeVar

import aiosqlite

Db: TypeAlias = sqlite3.Connection
T = TypeVar("T")

# A write waits out at most the batch before it and its own, which leaves a second of Discord's three.
LOCK_WAIT_SECONDS = 1.0
_CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"
_CHECKPOINT_WAIT_SECONDS = 0.05  # nobody can write meanwhile


def connect(path: Path, mode: str = "rw") -> Db:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    db = sqlite3.connect(
        address, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
    return db


@contextmanager
def snapshot(path: Path) -> Iterator[Db]:
    """One consistent view, for a worker that reads too much to be handed it."""
    with closing(connect(path)) as db:
        db.execute("BEGIN")
        yield db


def _connect_for_service(path: Path) -> Db:
    # Side files that were made while the database was read-only would keep it so after it is not.
    for side_file in (f"{path}-wal", f"{path}-shm"):
        with suppress(OSError):
            shutil.copymode(path, side_file)
    db = connect(path)
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
        db.execute(f"PRAGMA {pragma}")
    return db


class Writer:
    """Opens when it is needed, and again after `close`.

    Only the waits, for the lock and for the disk, go to aiosqlite's thread. The statements between them
    run on the event loop: on a thread, each would have to win Python's lock back, which costs more than it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._open: tuple[Db, aiosqlite.Connection] | None = None
        self._lock = asyncio.Lock()

    async def transaction(self, work: Callable[[Db], T]) -> T:
        """Returns once it is on disk."""
        async with self._lock:
            db, thread = await self._opened()
            try:
                try:
                    db.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:  # another process is writing
                    await _waiting(thread, LOCK_WAIT_SECONDS, "BEGIN IMMEDIATE")
                result = work(db)
                await thread.commit()
            except BaseException:
                await thread.rollback()
                raise
            return result

    async def empty_log(self) -> bool:
        """Moves the write-ahead log into the database. False if that has to wait, as it does for a reader."""
        async with self._lock:
            _, thread = await self._opened()
            try:
                [(blocked, _, _)] = await _waiting(thread, _CHECKPOINT_WAIT_SECONDS, _CHECKPOINT)
                return not blocked
            except sqlite3.OperationalError:  # such as a full disk
                return False

    async def close(self) -> None:
        async with self._lock:
            opened, self._open = self._open, None
            if opened:
                await opened[1].close()

    async def _opened(self) -> tuple[Db, aiosqlite.Connection]:
        if self._open is None:
            db = await asyncio.to_thread(_connect_for_service, self._path)
            db.execute("PRAGMA busy_timeout = 0")  # the event loop never waits
            self._open = db, await aiosqlite.Connection(lambda: db, iter_chunk_size=64)
        return self._open


class Reader:
    """Works on a thread of its own, since a report can be slow. It opens when it is needed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1)
        self._db: Db | None = None

    async def run(self, work: Callable[[Db], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, work)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._close)

    def _run(self, work: Callable[[Db], T]) -> T:
        self._db = self._db or _connect_for_service(self._path)
        return work(self._db)

    def _close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None


async def _waiting(thread: aiosqlite.Connection, seconds: float, statement: str) -> Iterable[sqlite3.Row]:
    """Runs a statement that may wait this long for a lock."""
    await thread.execute_fetchall(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
    try:
        return await thread.execute_fetchall(statement)
    finally:
        await thread.execute_fetchall("PRAGMA busy_timeout = 0")
