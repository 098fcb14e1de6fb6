"""Runs odds, statistics and charts in processes that can be killed, away from the event loop."""

import asyncio
import logging
import math
import os
import signal
import sys
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from bot.errors import Refusal
from bot.logs import MAX_BYTES

T = TypeVar("T")
Args = TypeVarTuple("Args")

log = logging.getLogger(__name__)

DEADLINE_SECONDS = 20.0  # twice what any input should take, for a slow or busy host
MAX_MEMORY_BYTES = 1 << 30  # about three times what the largest input that is allowed takes
MAX_QUEUE = 60
MAX_QUEUE_EACH = 20
MAX_UPLOADED_BYTES = 2 * MAX_BYTES  # files wait for a worker in the main process's memory
_MEMORY = f"{MAX_MEMORY_BYTES >> 30} GB"


class _Usage:
    def __init__(self) -> None:
        self.starts: deque[float] = deque()
        self.queued = 0
        self.turn = asyncio.Lock()  # one job at a time each, so that nobody can crowd the others out


class Workers:
    def __init__(self, processes: int, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._processes = anyio.CapacityLimiter(processes)
        self._free = asyncio.Semaphore(processes)
        self._per_minute = per_minute
        self._clock = clock
        self._usage: OrderedDict[int, _Usage] = OrderedDict()  # the longest idle first
        self._queued = 0
        self._uploaded_bytes = 0

    def admit(self, user: int) -> None:
        """Refuses if a job from this person would be refused now."""
        now = self._clock()
        while (
            self._usage
            and not (oldest := next(iter(self._usage.values()))).queued
            and oldest.starts[-1] <= now - 60
        ):
            self._usage.popitem(last=False)
        usage = self._usage.get(user) or _Usage()
        if len(usage.starts) == self._per_minute and (wait := usage.starts[0] + 60 - now) > 0:
            raise Refusal(
                f"That is a lot of odds and charts in one minute. Try again in {math.ceil(wait)} s."
            )
        if self._queued >= MAX_QUEUE or usage.queued >= MAX_QUEUE_EACH:
            raise Refusal("I am busy with odds and charts. Try again in 10 s.")

    @contextmanager
    def room_for_file(self, user: int, size: int) -> Iterator[None]:
        """Around a file's download and its job, so that none is fetched only to be refused."""
        if self._uploaded_bytes + size > MAX_UPLOADED_BYTES:
            raise Refusal("I am busy with other files. Try again in 10 s.")
        self.admit(user)
        self._uploaded_bytes += size
        try:
            yield
        finally:
            self._uploaded_bytes -= size

    def can_start(self, user: int) -> bool:
        """Whether a job from this person would have a worker at once."""
        return not self._free.locked() and not (user in self._usage and self._usage[user].queued)

    async def run(
        self, user: int, job: Callable[[*Args], T], *args: *Args, seconds: float = DEADLINE_SECONDS
    ) -> T:
        self.admit(user)
        usage = self._usage.setdefault(user, _Usage())
        self._usage.move_to_end(user)
        usage.starts.append(self._clock())
        if len(usage.starts) > self._per_minute:
            usage.starts.popleft()
        usage.queued += 1
        self._queued += 1
        try:
            async with usage.turn, self._free:  # the deadline starts when the job does
                with anyio.fail_after(seconds):
                    return await anyio.to_process.run_sync(
                        _politely, job, args, cancellable=True, limiter=self._processes
                    )
        except TimeoutError:
            log.warning("%s was stopped after %g s", job.__name__, seconds)
            raise Refusal(f"That took over {seconds:g} s, so I stopped. Try something smaller.") from None
        except MemoryError:
            raise Refusal(
                f"That takes over {_MEMORY} of memory, so I stopped. Try something smaller."
            ) from None
        except anyio.BrokenWorkerProcess:  # compiled code does not raise at the cap: it ends the process
            log.warning("The worker that ran %s died", job.__name__)
            raise Refusal(
                f"That was stopped, most likely for taking over {_MEMORY} of memory. Try something smaller."
            ) from None
        finally:
            usage.queued -= 1
            self._queued -= 1


async def warm_up(imports: Callable[[], None]) -> None:
    """Starts a worker and has it import what is slow, before anyone is waiting."""
    await anyio.to_process.run_sync(_politely, imports, (), cancellable=True)


def load_heavy_modules() -> None:
    """A new worker's first job, so that nobody waits for numpy, scipy and matplotlib."""
    from bot.fairness import channel_report  # noqa: F401
    from bot.ui.charts import drawing  # noqa: F401


def cap_memory() -> None:
    """For the rest of this process. Only Linux enforces such a limit."""
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        cap = MAX_MEMORY_BYTES if most == resource.RLIM_INFINITY else min(most, MAX_MEMORY_BYTES)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, most))


def _politely(job: Callable[[*Args], T], args: tuple[*Args]) -> T:
    cap_memory()
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, 0, 19)  # on a small server, rolls get the processor first
    for number in (signal.SIGINT, signal.SIGTERM):  # sent to the whole group, but ours to finish first
        signal.signal(number, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    return job(*args)
