"""The container's health check, and restoring a backup beside the real bot."""

import asyncio
import json
import re
import signal
import time
from pathlib import Path

import pytest

from benchmarks.local_discord import until
from bot import health
from bot.cli import main
from tests.process.support import shown_rolls, stored_rolls

PROGRAM, *HEALTH_CHECK = json.loads(
    re.search(r"HEALTHCHECK .*CMD (.*)", Path("deploy/Dockerfile").read_text())[1]
)


@pytest.fixture(autouse=True)
def the_bots_settings(unstarted, monkeypatch):
    monkeypatch.chdir(unstarted.folder)
    monkeypatch.setenv("BOXCARS_DATABASE", str(unstarted.database))


async def test_the_health_check_fails_unless_the_bot_is_connected(unstarted, discord, monkeypatch):
    assert (PROGRAM, main(HEALTH_CHECK)) == ("boxcars", 1)
    await unstarted.start()
    await until(lambda: main(HEALTH_CHECK) == 0)

    discord.gateway_is_up.clear()
    await discord.sockets.pop(0).close(code=4000)
    await until(lambda: main(HEALTH_CHECK) == 1)
    discord.gateway_is_up.set()
    await until(lambda: main(HEALTH_CHECK) == 0)

    await unstarted.stop(signal.SIGKILL)
    later = time.time() + health.STALE_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert main(HEALTH_CHECK) == 1


async def test_the_bot_carries_on_from_a_restored_backup(bot, discord):
    await discord.slash("roll", dice="d1000")
    assert await asyncio.to_thread(main, ["backup", "today.db"]) == 0
    lost = await discord.slash("roll", dice="d1000")
    assert await asyncio.to_thread(main, ["restore", "today.db"]) == 2
    await bot.stop()

    assert main(["restore", "today.db"]) == 0
    await bot.start()
    await discord.slash("roll", dice="d1000")
    del discord.replies[lost.id]
    assert stored_rolls(bot.database) == shown_rolls(discord)
