"""Transactions. Writes that arrive together share one commit, and none returns before it is on disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.db.connection import Db, Writer
from bot.db.sharing import SLICE_SECONDS, Clocks, Readers, Write, WriteQueue
from bot.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

HOST = 0  # who asks for work that is no Discord user's
FLUSH_RETRY_SECONDS = 1.0
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_IOERR: "failing to save",
    sqlite3.SQLITE_CANTOPEN: "out of reach",
}


class Database:
    def __init__(self, path: Path, clocks: Clocks | None = None) -> None:
        self.path = path
        self._clocks = clocks = clocks or Clocks()
        self._writer = Writer(path)
        self._readers = Readers(path, clocks)  # so that reports never wait for a commit
        self._queue = WriteQueue(clocks)
        self._committer: asyncio.Task[None] | None = None
        self._flusher: asyncio.Task[None] | None = None

    async def read(self, work: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.read_for(HOST, work, *args, **kwargs)

    async def write(self, work: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.write_for(HOST, work, *args, **kwargs)

    async def read_for(
        self, person: int, work: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `work` on one consistent view of the database."""

        def in_snapshot(db: Db) -> T:
            db.execute("BEGIN")
            try:
                return _call(work, db, *args, **kwargs)
            finally:
                db.rollback()

        try:
            return await self._readers.run(person, in_snapshot)
        except sqlite3.OperationalError as error:
            if _trouble(error) == "read-only":
                await self._disconnect()
            raise _explained(error) from None

    async def write_for(
        self, person: int, work: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `work` whole or not at all, after this person's earlier writes."""
        done = self._queue.add(person, lambda db: _call(work, db, *args, **kwargs))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await done

    async def flush_log(self) -> None:
        """Empties the write-ahead log, where erased rows linger: now, or as soon as nobody is reading it."""
        if not await self._writer.empty_log() and (self._flusher is None or self._flusher.done()):
            self._flusher = asyncio.create_task(self._keep_flushing())

    async def flushed(self) -> None:
        """Waits for what `flush_log` had to leave for later."""
        if self._flusher:
            await asyncio.wait([self._flusher])

    async def close(self) -> None:
        if self._flusher:
            self._flusher.cancel()
        if self._committer:
            await asyncio.wait([self._committer])
        await self._disconnect()

    async def _keep_flushing(self) -> None:
        while not await self._writer.empty_log():
            await asyncio.sleep(FLUSH_RETRY_SECONDS)

    async def _commit_waiting(self) -> None:
        while batch := await self._queue.next_batch():
            try:
                outcomes = await self._commit(batch)
            except Exception as error:
                outcomes = [_explained(error)] * len(batch)
            self._queue.settle(batch, outcomes)

    async def _commit(self, batch: list[Write]) -> list[Any]:
        run = partial(_run_batch, batch, self._clocks)
        try:
            return await self._writer.transaction(run)
        except sqlite3.OperationalError as error:
            if _trouble(error) != "read-only":
                raise
        # It may be writable by now: SQLite only looks at the file's permissions when it opens it.
        await self._disconnect()
        return await self._writer.transaction(run)

    async def _disconnect(self) -> None:
        await self._readers.close()
        await self._writer.close()


def _call(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """A future cannot carry StopIteration, and its caller would wait for ever."""
    try:
        return work(*args, **kwargs)
    except StopIteration as error:
        raise RuntimeError("The work raised StopIteration") from error


def _run_batch(batch: list[Write], clocks: Clocks, db: Db) -> list[Any]:
    """The result or exception of each write that there was time for. One that fails is taken back alone."""
    outcomes = []
    deadline = clocks.wall() + SLICE_SECONDS
    for write in batch:
        began = clocks.processor()
        db.execute("SAVEPOINT work")
        try:
            outcomes.append(write.work(db))
        except Exception as error:
            if _trouble(error):
                raise
            db.execute("ROLLBACK TO work")
            outcomes.append(error)
        db.execute("RELEASE work")
        write.seconds = clocks.processor() - began
        if clocks.wall() > deadline:
            break
    return outcomes


def _trouble(error: Exception) -> str | None:
    return _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def _explained(error: Exception) -> Exception:
    """A refusal if the fault is the host's, and else the bug itself."""
    if not (trouble := _trouble(error)):
        return error
    log.warning("The database is %s: %s", trouble, error)
    return Refusal(f"My database is {trouble} just now, so nothing was rolled or changed. Try again soon.")
