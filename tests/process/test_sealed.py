"""A sealed session's numbers, on the real process."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing, suppress

from benchmarks.local_discord import until
from bot.features.proofs.verifying import verify
from bot.features.proofs.writing import proof
from bot.table.stored.session_rows import Session

PLAYERS = 12


async def test_kills_restarts_and_refusals_leave_no_gap_and_no_repeat(bot, discord, tmp_path):
    await (await discord.slash("session start", sealed=True)).until_it_says("Sealed.")

    async def play(player):
        with suppress(TimeoutError, ConnectionError):
            for dice in ("3d1000", "2#d20", "2d6+", "9000d2!") * 500:
                await discord.slash("roll", dice=dice, player=player)

    for how in (signal.SIGKILL, signal.SIGTERM, signal.SIGKILL):
        enough = len(discord.replies) + 10 * PLAYERS
        players = [asyncio.create_task(play(player)) for player in range(1, PLAYERS + 1)]
        await until(lambda enough=enough: len(discord.replies) >= enough)
        await bot.stop(how)
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)
        await bot.start()
    await discord.slash("session end")

    ranges = (re.search(r"🔏 Rolls? (\d+)(?: to (\d+))?", reply.text) for reply in discord.replies.values())
    shown = [n for found in ranges if found for n in range(int(found[1]), int(found[2] or found[1]) + 1)]
    with closing(sqlite3.connect(bot.database)) as db:
        stored = [number for (number,) in db.execute("SELECT number FROM rolls ORDER BY number")]
    assert stored == list(range(1, len(stored) + 1))
    assert len(shown) == len(set(shown)) > 100
    assert set(shown) <= set(stored)
    name, data = proof(bot.database, Session(1, 1, None, None, 0, 0, 0), 10**7).file
    (tmp_path / name).write_bytes(data)
    checked = verify(tmp_path / name)
    assert (checked.fault, checked.erased, checked.last) == (None, [], len(stored))
