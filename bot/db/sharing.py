"""Whose turn it is at the database, so that one person's costly work holds up nobody else's.

After slow work a person rests. That leaves the database to others, and also the event loop and Python's
lock, which a slow reply takes too.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from msgspec import Struct

from bot.db.connection import Db, Reader
from bot.errors import Refusal

T = TypeVar("T")

SLICE_SECONDS = 0.05  # a commit takes on no more work after this long
PATIENCE_SECONDS = 2.0  # work that starts later might be stored, and yet miss Discord's three seconds
READERS = 4
_SLOW_SECONDS = 0.005
_REST_SECONDS = 0.03  # long enough for someone else's roll, from its arrival to its reply
_TOO_BUSY = "I could not get to that in time, so nothing was rolled or changed. Try again."


class Clocks(Struct, frozen=True):
    wall: Callable[[], float] = time.monotonic
    processor: Callable[[], float] = time.thread_time  # work is not slow just because the host is busy


# For a simulated Discord. It takes one action at a time, and its clock would never end a rest.
NEVER_SLOW = Clocks(processor=lambda: 0.0)


class Write(Struct):
    person: int
    work: Callable[[Db], Any]
    done: asyncio.Future[Any]
    queued_at: float
    seconds: float = 0.0  # of the processor


class WriteQueue:
    """First come, first served, among those who are not resting."""

    def __init__(self, clocks: Clocks) -> None:
        self._clocks = clocks
        self._waiting: list[Write] = []
        self._resting: set[int] = set()
        self._changed = asyncio.Event()

    def add(self, person: int, work: Callable[[Db], T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(Write(person, work, done, self._clocks.wall()))
        self._changed.set()
        return done

    async def next_batch(self) -> list[Write]:
        """The writes to try in the next commit. It is empty only if the queue is."""
        while True:
            self._refuse_the_late()
            self._waiting = [write for write in self._waiting if not write.done.done()]
            batch = [write for write in self._waiting if write.person not in self._resting]
            if batch or not self._waiting:
                return batch
            self._changed.clear()
            await self._changed.wait()

    def settle(self, batch: list[Write], outcomes: list[Any]) -> None:
        """Each outcome is a result or an exception. The writes past the last of them stay in the queue."""
        taken: defaultdict[int, float] = defaultdict(float)
        for write, outcome in zip(batch, outcomes, strict=False):
            taken[write.person] += write.seconds
            if write.done.cancelled():
                continue
            if isinstance(outcome, Exception):
                write.done.set_exception(outcome)
            else:
                write.done.set_result(outcome)
        for person, seconds in taken.items():
            if seconds > _SLOW_SECONDS:
                self._resting.add(person)
                _after_a_rest(partial(self._wake, person))

    def _wake(self, person: int) -> None:
        self._resting.discard(person)
        self._changed.set()

    def _refuse_the_late(self) -> None:
        too_old = self._clocks.wall() - PATIENCE_SECONDS
        for write in self._waiting:
            if write.queued_at < too_old and not write.done.done():
                write.done.set_exception(Refusal(_TOO_BUSY))


class Readers:
    """A few connections, of which one person holds at most one."""

    def __init__(self, path: Path, clocks: Clocks) -> None:
        self._clocks = clocks
        self._all = [Reader(path) for _ in range(READERS)]
        self._idle = list(self._all)
        self._free = asyncio.Semaphore(READERS)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(self, person: int, work: Callable[[Db], T]) -> T:
        queued_at, turn = self._clocks.wall(), self._turns.setdefault(person, asyncio.Lock())
        seconds = 0.0

        def timed(db: Db) -> T:
            nonlocal seconds
            began = self._clocks.processor()
            try:
                return work(db)
            finally:
                seconds = self._clocks.processor() - began

        await turn.acquire()
        try:
            return await self._on_a_connection(timed, queued_at)
        finally:
            if seconds > _SLOW_SECONDS:
                _after_a_rest(turn.release)
            else:
                turn.release()

    async def close(self) -> None:
        for connection in self._all:
            await connection.close()

    async def _on_a_connection(self, work: Callable[[Db], T], queued_at: float) -> T:
        async with self._free:
            if self._clocks.wall() - queued_at > PATIENCE_SECONDS:
                raise Refusal(_TOO_BUSY)
            connection = self._idle.pop()
            try:
                return await connection.run(work)
            finally:
                self._idle.append(connection)


def _after_a_rest(resume: Callable[[], None]) -> None:
    """The rest starts on the loop's next round, so that building the reply is no part of it."""
    loop = asyncio.get_running_loop()
    loop.call_soon(loop.call_later, _REST_SECONDS, resume)
