"""Transactions. Writes that arrive together share one commit, and none returns before it is on disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from bot.errors import Refusal
from bot.storage.connection import Connection, Db

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_IOERR: "failing to save",
    sqlite3.SQLITE_CANTOPEN: "out of reach",
}


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = Connection(path)
        self._reader = Connection(path)  # so that reports never wait for a commit
        self._waiting: list[tuple[Callable[[Db], Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def read(self, work: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `work` on one consistent view of the database."""

        def in_snapshot(db: Db) -> T:
            db.execute("BEGIN")
            try:
                return work(db, *args, **kwargs)
            finally:
                db.rollback()

        try:
            return await self._reader.run(in_snapshot)
        except sqlite3.OperationalError as error:
            await self._fail(error)

    async def write(self, work: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `work` whole or not at all, after every write that came before it."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda db: work(db, *args, **kwargs), done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await done

    async def flush_log(self) -> None:
        """Empties the write-ahead log, where erased rows would otherwise linger."""
        await self._writer.run(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())

    async def close(self) -> None:
        if self._committer:
            await asyncio.wait([self._committer])
        await self._disconnect()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await self._commit([work for work, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)

    async def _commit(self, batch: list[Callable[[Db], Any]]) -> list[Any]:
        try:
            return await self._writer.run(partial(_run_batch, batch))
        except sqlite3.OperationalError as error:
            await self._fail(error)

    async def _fail(self, error: sqlite3.OperationalError) -> NoReturn:
        if not (trouble := _trouble(error)):
            raise error
        log.warning("The database is %s: %s", trouble, error)
        if trouble == "read-only":
            await self._disconnect()  # SQLite only looks at the file's permissions when it opens it
        raise Refusal(f"My database is {trouble} just now, so nothing was rolled or changed. Try again soon.")

    async def _disconnect(self) -> None:
        await self._reader.close()
        await self._writer.close()


def _run_batch(batch: list[Callable[[Db], Any]], db: Db) -> list[Any]:
    """Each piece of work's result or exception. One that fails is taken back without the others."""
    outcomes = []
    db.execute("BEGIN IMMEDIATE")
    try:
        for work in batch:
            db.execute("SAVEPOINT work")
            try:
                outcomes.append(work(db))
            except Exception as error:
                if _trouble(error):
                    raise
                db.execute("ROLLBACK TO work")
                outcomes.append(error)
            db.execute("RELEASE work")
        db.commit()
    finally:
        db.rollback()
    return outcomes


def _trouble(error: Exception) -> str | None:
    return _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
