"""Playing at the real bot, and comparing what it showed with what it stored."""

import asyncio
import os
import re
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, suppress

import pytest

from benchmarks.local_discord import until

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc or prlimit")

TABLES = 20
_MOST_ROLLS_A_TABLE = 2_000


def total(reply):
    """The roll that the reply shows, if it shows one."""
    headline = re.search(r"^# (\d+)$", reply.text, re.MULTILINE)
    return int(headline[1]) if headline else None


def shown_rolls(discord):
    """Each as its interaction and its total."""
    return {(reply.id, total(reply)) for reply in discord.replies.values() if total(reply)}


def stored_rolls(database):
    """Also holds the file to be sound, each interaction to one roll, and the tallies to the rolls."""
    with closing(sqlite3.connect(database)) as db:
        db.execute("BEGIN")
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rolls = db.execute("SELECT interaction_id, total FROM rolls").fetchall()
        [(tallied,)] = db.execute("SELECT total(count) FROM tallies WHERE kind = 'totals' AND session_id = 0")
    assert len(dict(rolls)) == len(rolls) == tallied
    return set(rolls)


@asynccontextmanager
async def rolls_flowing(discord):
    """Every table rolls as fast as it is answered. The block begins once that is well under way."""

    async def play(table):
        for _ in range(_MOST_ROLLS_A_TABLE):
            await discord.slash("roll", dice="3d1000", table=table)

    enough = len(discord.replies) + 10 * TABLES
    players = [asyncio.create_task(play(table)) for table in range(1, TABLES + 1)]
    try:
        await until(lambda: len(discord.replies) >= enough or any(player.done() for player in players))
        assert not [player for player in players if player.done()]
        yield players
    finally:
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)


def has_chart(reply):
    return bool(reply.values("media"))


def signal_workers(bot, how):
    workers = bot.workers()
    assert workers
    for worker in workers:
        with suppress(ProcessLookupError):
            os.kill(worker, how)


async def odds_held_in_a_worker(bot):
    """A command that stays in hand until the workers get SIGCONT, however fast the machine is."""
    assert has_chart(await bot.discord.slash("odds", dice="2d6"))  # so a worker is idle, and will be picked
    signal_workers(bot, signal.SIGSTOP)
    reply = await bot.discord.begin("odds", dice="3d8")
    assert not reply.messages
    return reply
