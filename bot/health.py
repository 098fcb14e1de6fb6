"""Whether the bot is connected, told to other processes by a file beside the database.

The event loop itself keeps the file fresh, so a bot that hangs or is killed counts as gone too.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_REFRESH_SECONDS = 1
STALE_SECONDS = 10


def is_connected(database: Path) -> bool:
    try:
        return time.time() - _marker(database).stat().st_mtime < STALE_SECONDS
    except OSError:
        return False


async def keep_reporting(database: Path, connected: Callable[[], bool]) -> None:
    """Runs until it is cancelled."""
    try:
        while True:
            _report(database, connected())
            await asyncio.sleep(_REFRESH_SECONDS)
    finally:
        _report(database, connected=False)


def _report(database: Path, connected: bool) -> None:
    with suppress(OSError):  # a full or read-only disk makes the file go stale, which is the right answer
        if connected:
            _marker(database).touch(0o600)
        else:
            _marker(database).unlink(missing_ok=True)


def _marker(database: Path) -> Path:
    return database.with_name(f".{database.name}.connected")
