"""What the host erases, beside the running bot."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from benchmarks.local_discord import until
from bot.cli import main
from tests.process.support import total

DAY = 86_400


def channels(bot):
    with closing(sqlite3.connect(bot.database)) as db:
        return [channel for (channel,) in db.execute("SELECT id FROM channels")]


def stored_bytes(bot):
    return b"".join(file.read_bytes() for file in bot.folder.glob("boxcars.db*"))


async def test_the_host_erases_a_user_a_channel_or_a_server(bot, discord, monkeypatch, capsys):
    async def forget(*words):
        return await asyncio.to_thread(main, ["forget", *map(str, words)]), "".join(capsys.readouterr())

    monkeypatch.chdir(bot.folder)
    monkeypatch.setenv("BOXCARS_DATABASE", str(bot.database))
    for table, label in enumerate(("quokka", "wombat", "numbat", "bilby"), 1):
        await discord.slash("roll", dice=f"2#d6 # {label}", player=table, table=table)

    monkeypatch.setattr("builtins.input", lambda _: "")
    assert await forget("user", 1) == (2, "Nothing was erased.\n")
    assert b"quokka" in stored_bytes(bot)
    monkeypatch.setattr("builtins.input", lambda _: "y")
    status, said = await forget("user", 1)
    assert status == 0
    assert "2 rolls in 1 channel" in said
    assert (await forget("channel", 2, "--yes"))[0] == (await forget("server", 3 << 22, "--yes"))[0] == 0
    for wrong in (("channel", 2), ("server", 4), ("user", "Ann"), ("user", 2**63)):
        assert (await forget(*wrong, "--yes"))[0] == 2

    assert total(await discord.slash("roll", dice="d6", table=2))
    assert [label for label in (b"quokka", b"wombat", b"numbat", b"bilby") if label in stored_bytes(bot)] == [
        b"bilby"
    ]


@pytest.mark.parametrize(("days", "left"), [(0, [1, 2]), (30, [2])])
async def test_idle_channels_are_erased_by_discords_clock_if_asked(bot, discord, days, left):
    for table in (1, 2):
        await discord.slash("roll", dice="d6", table=table)
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE channels SET used_at = used_at - iif(id = 1, 131, 129) * ?", (DAY * 1000,))
    discord.clock = lambda: time.time() - 100 * DAY  # so the host's is far ahead
    bot.environment["BOXCARS_ERASE_IDLE_DAYS"] = str(days)
    await bot.start()
    await until(lambda: not days or "idle days: 1" in bot.log)
    assert channels(bot) == left
    assert ("GET gateway" in discord.requests) == bool(days)
