"""BOXCARS_TEST_PYTHON names another interpreter to run the bot with, such as one with the wheel installed."""

import os
import sys

import pytest

from benchmarks.local_discord import BotProcess, LocalDiscord

PYTHON = os.environ.get("BOXCARS_TEST_PYTHON", sys.executable)


@pytest.fixture
async def discord():
    if os.name != "posix":
        pytest.skip("needs signals and process groups")
    async with LocalDiscord() as discord:
        yield discord


@pytest.fixture
async def unstarted(discord, tmp_path):
    async with BotProcess(discord, tmp_path, python=PYTHON) as bot:
        yield bot
    print(bot.log)  # pytest shows it if the test failed


@pytest.fixture
async def bot(unstarted):
    await unstarted.start()
    return unstarted
