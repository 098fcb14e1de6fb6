"""One job in a process of its own, for the terminal, which has no pool to read a stranger's file in."""

import faulthandler
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

from bot.errors import Refusal
from bot.workers.pool import cap_memory

T = TypeVar("T")


def run_apart(job: Callable[[], T], *, too_much: str, seconds: float | None = None) -> T:
    """Refuses with `too_much` if the job passes the workers' memory cap, or takes longer than this."""
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(_capped, job, seconds).result()
    except (BrokenExecutor, MemoryError):
        raise Refusal(too_much) from None


def _capped(job: Callable[[], T], seconds: float | None) -> T:
    cap_memory()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # at either cap, the process ends with a stack trace
    if seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    return job()
