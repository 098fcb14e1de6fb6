"""A roll that anyone saw is on disk."""

import asyncio
import signal
import sys
from pathlib import Path

import pytest

from tests.process.support import needs_linux, rolls_flowing, shown_rolls, stored_rolls, total


async def test_every_shown_roll_survives_kill_9_under_load(bot, discord):
    for _ in range(2):
        async with rolls_flowing(discord):
            assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        await bot.start()
    assert total(await discord.slash("roll", dice="d20"))
    shown = shown_rolls(discord)
    assert len(shown) > 300
    assert shown <= stored_rolls(bot.database)


@needs_linux
async def test_a_full_disk_is_answered_privately_and_recovered_from(bot, discord):
    resource = pytest.importorskip("resource")
    assert total(await discord.slash("roll", dice="d20"))
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    room = Path(f"{bot.database}-wal").stat().st_size + 100_000  # it runs out in the middle of a commit
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, usual[1]))

    for _ in range(10):
        await asyncio.gather(*(discord.slash("roll", dice="3d1000", table=table) for table in range(1, 6)))
    refused = [reply for reply in discord.replies.values() if not total(reply)]
    assert refused
    assert all(reply.private and "nothing was rolled" in reply.text for reply in refused)

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    assert total(await discord.slash("roll", dice="d20"))
    await bot.stop(signal.SIGKILL)
    assert stored_rolls(bot.database) == shown_rolls(discord)


async def test_a_backup_under_load_holds_every_roll_shown_before_it(bot, discord):
    copy = bot.folder / "copy.db"
    async with rolls_flowing(discord) as players:
        before = shown_rolls(discord)
        backup = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("boxcars"), "backup", copy, cwd=bot.folder, env=bot.environment
        )
        assert await backup.wait() == 0
        assert not [player for player in players if player.done() and player.exception()]
    assert all(total(reply) for reply in discord.replies.values() if reply.messages)
    assert before
    assert before <= stored_rolls(copy)

    bot.environment["BOXCARS_DATABASE"] = str(copy)
    await bot.start()
    assert "3d1000" in (await discord.slash("session log")).text
