"""Being told to stop, at any moment."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from benchmarks.local_discord import until
from tests.process.support import has_chart, needs_linux, odds_held_in_a_worker, signal_workers, total

pytestmark = needs_linux

# Importing runs finalisers all the time, and Python discards any exception raised in one, even SystemExit.
SIGNALLED_IN_A_FINALISER = """
import signal, sys
from bot.cli import main

class Finaliser:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

def on_event(event, arguments):
    if event == "import" and arguments[0] == "discord":
        Finaliser()

sys.addaudithook(on_event)
sys.exit(main(["run"]))
"""


async def first_refused_roll(discord):
    async with asyncio.timeout(5):
        while total(reply := await discord.slash("roll", dice="d20")):
            pass
    return reply


@pytest.mark.parametrize(
    ("whole_group", "how"),
    [(False, signal.SIGTERM), (True, signal.SIGTERM), (True, signal.SIGINT)],
    ids=["SIGTERM", "SIGTERM to the workers too, as from systemd", "Ctrl-C"],
)
async def test_stopping_finishes_the_command_in_hand_and_leaves_no_worker(bot, discord, whole_group, how):
    odds = await odds_held_in_a_worker(bot)
    (os.killpg if whole_group else os.kill)(bot.pid, how)
    latecomer = await first_refused_roll(discord)
    assert latecomer.private
    assert "restarting" in latecomer.text

    signal_workers(bot, signal.SIGCONT)
    assert await bot.exit_status() == 0
    assert has_chart(odds)
    await until(lambda: not bot.workers())
    assert "Traceback" not in bot.log


@pytest.mark.warms_its_worker
@pytest.mark.parametrize("step", ["GET users/@me", "PUT applications/commands", "GET gateway/bot"])
async def test_sigterm_while_waiting_for_discord_exits_0(unstarted, discord, step):
    discord.hangs_on = step
    await unstarted.launch()
    await until(lambda: step in discord.requests)
    assert await unstarted.stop() == 0
    await until(lambda: not unstarted.workers())
    assert "Traceback" not in unstarted.log


def test_sigterm_while_still_importing_exits_0(tmp_path):
    # With no token, a bot that missed the signal stops at 78 before it connects to anything.
    ended = subprocess.run(
        [sys.executable, "-c", SIGNALLED_IN_A_FINALISER],
        cwd=tmp_path,
        env=os.environ | {"DISCORD_TOKEN": ""},
        capture_output=True,
        timeout=60,
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
