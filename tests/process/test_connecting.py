"""Logging in, the gateway and shards."""

import re

import pytest

from benchmarks.local_discord import TOKEN, until
from benchmarks.local_discord.payloads import APPLICATION
from bot import __version__
from tests.process.support import total


@pytest.mark.warms_its_worker
async def test_it_answers_a_roll_and_logs_the_invite_link_but_not_the_token(bot, discord):
    assert total(await discord.slash("roll", dice="2d6+100")) in range(102, 113)
    await until(lambda: "Invite" in bot.log)
    assert await bot.stop() == 0
    version, database, _synced, invite = bot.log.splitlines()[:4]
    assert version.endswith(f"Boxcars {__version__}")
    assert database.endswith(str(bot.database))
    link = re.search(r"https://discord\.com/oauth2/authorize\?(\S+)", invite)
    assert set(link[1].split("&")) == {
        f"client_id={APPLICATION}",
        "scope=bot+applications.commands",
        "permissions=0",
    }
    assert TOKEN not in bot.log
    assert "Traceback" not in bot.log


@pytest.mark.warms_its_worker
async def test_a_rejected_token_exits_78_with_instructions(unstarted, discord):
    unstarted.environment["DISCORD_TOKEN"] = "a.stale.token"
    await unstarted.launch()
    assert await unstarted.exit_status() == 78
    assert discord.requests == ["GET users/@me"]
    _version, _database, refusal = unstarted.log.splitlines()
    assert refusal.startswith("Discord refused the token. Choose Reset Token")
    assert "a.stale.token" not in unstarted.log
    assert "Traceback" not in unstarted.log


async def test_it_comes_back_after_the_gateway_drops(bot, discord):
    assert total(await discord.slash("roll", dice="d20"))
    await discord.sockets.pop(0).close(code=4000)
    await until(lambda: discord.sockets)
    assert total(await discord.slash("roll", dice="d20"))


async def test_two_shards_both_answer(unstarted, discord):
    discord.shards = 2
    await unstarted.start()
    assert discord.sockets[0] is not discord.sockets[1]
    for table in (1, 2):
        assert total(await discord.slash("roll", dice="d20", table=table))
