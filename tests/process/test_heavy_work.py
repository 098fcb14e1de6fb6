"""The workers, seen from outside the bot."""

import signal
from pathlib import Path

import pytest

from benchmarks.local_discord import until
from tests.process.support import has_chart, needs_linux, odds_held_in_a_worker, signal_workers, total

pytestmark = needs_linux

HEAVY = {"numpy", "scipy", "matplotlib"}


def heavy_libraries(pid):
    """Importing any of them maps its compiled modules into the process."""
    mapped = Path(f"/proc/{pid}/maps").read_text()
    return {library for library in HEAVY if f"/{library}/" in mapped}


async def test_a_killed_worker_costs_only_the_command_in_its_hands(bot, discord):
    lost = await odds_held_in_a_worker(bot)
    assert total(await discord.slash("roll", dice="d20"))
    signal_workers(bot, signal.SIGKILL)
    await until(lambda: "was stopped" in lost.text)
    assert has_chart(await discord.slash("odds", dice="3d8"))


@pytest.mark.warms_its_worker
async def test_only_workers_load_the_heavy_libraries(bot, discord):
    roll = await discord.slash("roll", dice="2d6")
    for _ in range(40):
        await discord.slash("roll", dice="2d6")
    assert has_chart(await discord.slash("odds", dice="3d8"))
    assert has_chart(await discord.slash("session tally"))
    assert has_chart(await discord.slash("fairness"))
    assert "2d6" in (await discord.tap(roll, "Details")).text
    await discord.slash("monopoly start", players="Ann, Bo")
    throw = await discord.slash("monopoly roll")
    assert "Ann" in throw.text
    assert not throw.private

    assert heavy_libraries(bot.pid) == set()
    assert set().union(*map(heavy_libraries, bot.workers())) == HEAVY
