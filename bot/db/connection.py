"""SQLite connections, each on a thread of its own."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias, TypeVar

import aiosqlite

Db: TypeAlias = sqlite3.Connection
T = TypeVar("T")

# A write waits out at most the batch before it and its own, which leaves a second of Discord's three.
LOCK_WAIT_SECONDS = 1.0
_CHECKPOINT_WAIT_MS = 50  # nobody can write meanwhile


def connect(path: Path, mode: str = "rw") -> Db:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    db = sqlite3.connect(address, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
    db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
    return db


def empty_log(db: Db) -> bool:
    """Moves the write-ahead log into the database. False if that has to wait, as it does for a reader."""
    db.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}")
    try:
        [(blocked, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return not blocked
    except sqlite3.OperationalError:  # such as a full disk
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")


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


class _Thread(aiosqlite.Connection):
    async def run(self, work: Callable[[Db], T]) -> T:
        """A whole transaction in one trip to the thread, where aiosqlite makes one for each statement."""
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class Connection:
    """Opens when it is needed, and again after `close`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread: _Thread | None = None
        self._lock = asyncio.Lock()

    async def run(self, work: Callable[[Db], T]) -> T:
        async with self._lock:
            if self._thread is None:
                thread = _Thread(partial(_connect_for_service, self._path), iter_chunk_size=64)
                await thread
                self._thread = thread
            return await self._thread.run(work)

    async def close(self) -> None:
        async with self._lock:
            thread, self._thread = self._thread, None
            if thread:
                await thread.close()
