"""BOXCARS_TEST_PYTHON names another interpreter to run the bot with, such as one with the wheel installed."""

import os
import sys
from pathlib import Path

import pytest

from benchmarks.local_discord import BotProcess, LocalDiscord

PYTHON = os.environ.get("BOXCARS_TEST_PYTHON", sys.executable)
UNWARMED = Path(__file__).with_name("unwarmed_bot.py")


@pytest.fixture
async def discord():
    if os.name != "posix":
        pytest.skip("needs signals and process groups")
    async with LocalDiscord() as discord:
        yield discord


@pytest.fixture
async def unstarted(discord, tmp_path, request):
    script = None if request.node.get_closest_marker("warms_its_worker") else UNWARMED
    async with BotProcess(discord, tmp_path, python=PYTHON, script=script) as bot:
        yield bot
    print(bot.log)  # pytest shows it if the test failed


@pytest.fixture
async def bot(unstarted):
    await unstarted.start()
    return unstarted
