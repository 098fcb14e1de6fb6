"""SIGTERM, at any moment."""

import asyncio
import os
import signal

import pytest

from benchmarks.local_discord import until
from tests.process.support import has_chart, needs_linux, odds_held_in_a_worker, signal_workers, total

pytestmark = needs_linux


async def first_refused_roll(discord):
    async with asyncio.timeout(5):
        while total(reply := await discord.slash("roll", dice="d20")):
            pass
    return reply


async def test_sigterm_finishes_the_command_in_hand_and_leaves_no_worker(bot, discord):
    odds = await odds_held_in_a_worker(bot)
    os.kill(bot.pid, signal.SIGTERM)
    latecomer = await first_refused_roll(discord)
    assert latecomer.private
    assert "restarting" in latecomer.text

    signal_workers(bot, signal.SIGCONT)
    assert await bot.exit_status() == 0
    assert has_chart(odds)
    await until(lambda: not bot.workers())
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("step", ["GET users/@me", "PUT applications/commands", "GET gateway/bot"])
async def test_sigterm_while_waiting_for_discord_exits_0(unstarted, discord, step):
    discord.hangs_on = step
    await unstarted.launch()
    await until(lambda: step in discord.requests)
    assert await unstarted.stop() == 0
    await until(lambda: not unstarted.workers())
    assert "Traceback" not in unstarted.log


async def test_sigterm_while_still_importing_exits_0(unstarted):
    await unstarted.launch()
    await until(lambda: int(unstarted.status("SigCgt"), 16) >> (signal.SIGTERM - 1) & 1)  # it has a handler
    assert await unstarted.stop() == 0
    await until(lambda: not unstarted.workers())
    assert "Traceback" not in unstarted.log
