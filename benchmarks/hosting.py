"""The real bot under load: `python benchmarks/hosting.py [speed] [sealed] [sharing] [history] [memory]`.

Linux only. Discord is a stand-in on 127.0.0.1 that shares the machine, so trust the ratios more than
the times. The commands and the stored history are seeded. The bot's own dice are not.
"""

import asyncio
import os
import re
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from discord.utils import DISCORD_EPOCH
from floods import FLOODS
from local_discord import EMPTY_BOT, BotProcess, LocalDiscord, Reply, until

from bot.db.connection import connect
from bot.db.files import prepare
from bot.engine.notation import parse
from bot.table import history
from bot.table.request import Request, caller

SEED = 66
TABLES, PLAYERS = 50, 5
BYSTANDER_SECONDS = 1.0
SHORT_HISTORY, LONG_HISTORY = 1_000, 1_000_000
MEMORY_POINTS = (1_000, 10_000, 25_000, 50_000, 75_000, 100_000)
# An evening of a d20 game, with a board game on the side: each roll and how often it comes up.
MIX = {
    "d20": 15,
    "d20+5 attack": 20,
    "d20+2": 10,
    "d20+7 adv": 8,
    "d100": 2,
    "4d6kh3": 2,
    "2d6": 20,
    "d8+3 damage": 10,
    "2d6+4": 6,
    "d4+1": 3,
    "3d10": 2,
    "8d6 fireball": 2,
}


def some_dice(random: Random) -> str:
    return random.choices(list(MIX), list(MIX.values()))[0]


@asynccontextmanager
async def hosted(script: Path | None = None) -> AsyncIterator[BotProcess]:
    # Not the usual temporary folder: that is often in memory, where a commit costs nothing.
    with TemporaryDirectory(dir="/var/tmp") as folder:
        async with LocalDiscord() as discord, BotProcess(discord, Path(folder), script=script) as bot:
            yield bot


def expect(reply: Reply, key: str) -> None:
    """A refusal is quick, and must not be timed as if it were an answer."""
    if not any(reply.values(key)) or reply.private:
        raise RuntimeError(f"Not the reply that was expected: {reply.messages}")


async def roll_once(discord: LocalDiscord, random: Random, table: int = 1) -> None:
    reply = await discord.slash(
        "roll", dice=some_dice(random), player=random.randint(1, PLAYERS), table=table
    )
    expect(discord.replies.pop(reply.id), "content")


async def roll_at_every_table(discord: LocalDiscord, random: Random, rolls: int) -> None:
    async def play(table: int) -> None:
        for _ in range(rolls // TABLES):
            await roll_once(discord, random, table)

    await asyncio.gather(*map(play, range(1, TABLES + 1)))


async def draw_chart(discord: LocalDiscord, command: str) -> None:
    expect(await discord.slash(command), "media")


async def complete_dice(discord: LocalDiscord) -> None:
    expect(await discord.autocomplete("roll", dice="d2"), "choices")


async def start_and_settle(bot: BotProcess) -> None:
    """A worker is still importing when the bot connects, and would take a core from what is measured."""
    await bot.start()
    expect(await bot.discord.slash("odds", dice="3d8"), "media")


async def timed(work: Awaitable[object]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def medians(
    bots: tuple[BotProcess, ...], times: int, work: Callable[[LocalDiscord], Awaitable[object]]
) -> list[float]:
    """The bots take turns, so that a busy moment on the machine falls on all of them."""
    turns = [[await timed(work(bot.discord)) for bot in bots] for _ in range(times)]
    return [median(seconds) for seconds in zip(*turns, strict=True)]


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def compare(name: str, base: float, other: float, form: str = ",.2f") -> None:
    row(name, format(base, form), format(other, form), f"{other / base:.2f}×")


def megabytes(bot: BotProcess, field: str = "VmRSS") -> float:
    return int(bot.status(field)) * 1024 / 1e6


async def speed() -> None:
    random, burst = Random(SEED), 2_000
    async with hosted(EMPTY_BOT) as empty, hosted() as boxcars:
        await empty.start()
        await start_and_settle(boxcars)
        heading("`/roll`", "A bot that does nothing", "Boxcars", "Ratio")
        floor, ours = await medians((empty, boxcars), 1_000, lambda discord: roll_once(discord, random))
        compare("Median latency, alone (ms)", floor * 1000, ours * 1000)
        floor, ours = await medians(
            (empty, boxcars), 5, lambda discord: roll_at_every_table(discord, random, burst)
        )
        compare(f"Rolls a second, {TABLES} tables at once", burst / floor, burst / ours, ",.0f")


async def sealed() -> None:
    async with hosted() as ordinary, hosted() as under_seal:
        bots = ordinary, under_seal
        for bot in bots:
            await start_and_settle(bot)
        seal = await under_seal.discord.slash("session start", sealed=True)
        await seal.until_it_says("The salt is")
        if "Roll 1" not in (await under_seal.discord.slash("roll", dice="d20")).text:
            raise RuntimeError("The session is not sealed.")
        random = Random(SEED)
        heading("`/roll`", "An ordinary session", "A sealed one", "Ratio")
        plain, numbered = await medians(bots, 1_000, lambda discord: roll_once(discord, random))
        compare("Median latency, alone (ms)", plain * 1000, numbered * 1000)


async def bystanders_waits(discord: LocalDiscord, meanwhile: Awaitable[object]) -> list[float]:
    """Of someone in another server, who rolls twenty times a second."""
    busy, waits = asyncio.ensure_future(meanwhile), list[float]()
    while not (waits and busy.done()):
        waits.append(await timed(roll_as_bystander(discord)))
        await asyncio.sleep(0.05)
    await busy
    return waits


async def roll_as_bystander(discord: LocalDiscord) -> None:
    expect(await discord.slash("roll", dice="d20", player=2, table=2), "content")


async def sharing() -> None:
    async with hosted() as bot:
        discord = bot.discord
        await start_and_settle(bot)
        worst = quiet = max(await bystanders_waits(discord, asyncio.sleep(2)))
        heading("One person sends, all at once", "A bystander's slowest `/roll` (ms)", "Against a quiet bot")
        row("Nothing", f"{quiet * 1000:,.0f}", "1×")
        for name, flood in FLOODS.items():
            slowest = max(await bystanders_waits(discord, asyncio.gather(*await flood(discord))))
            row(name, f"{slowest * 1000:,.0f}", f"{slowest / quiet:,.0f}×")
            worst = max(worst, slowest)
    if worst > BYSTANDER_SECONDS:
        sys.exit(f"A bystander waited over the {BYSTANDER_SECONDS:g} s that is promised.")


def fill(database: Path, rolls: int) -> None:
    """One session at table 1, with a roll a second up to now."""
    random, now = Random(SEED), round(time.time() * 1000)
    expressions = {dice: parse(dice) for dice in MIX}
    prepare(database)
    with closing(connect(database)) as db:
        db.execute("BEGIN")
        for moment in range(now - rolls * 1000, now, 1000):
            user = random.randint(1, PLAYERS)
            who = 1, user, f"player{user}", False
            request = Request(
                (moment - DISCORD_EPOCH) << 22, moment, *who, 60_000, faces=lambda: random.choice
            )
            history.roll_and_store(db, request, caller(db, request), [expressions[some_dice(random)]])
        db.commit()


async def export_everything(discord: LocalDiscord) -> None:
    reply = await discord.slash("session export", scope="all")
    expect(reply, "file")
    parts = re.search(r"part 1 of (\d+)", reply.text)
    await until(lambda: len(reply.messages) == (int(parts[1]) if parts else 1))


async def forget_a_player(discord: LocalDiscord) -> None:
    reply = await discord.tap(await discord.slash("forget", what="me"), "Erase")
    await reply.until_it_says("Erased")


async def long_history() -> None:
    random = Random(SEED)
    async with hosted() as short, hosted() as long:
        bots = short, long
        fill(long.database, LONG_HISTORY)
        fill(short.database, SHORT_HISTORY)
        sizes = short.database.stat().st_size / SHORT_HISTORY, long.database.stat().st_size / LONG_HISTORY
        starts = [await timed(bot.start()) for bot in bots]
        repeated: list[tuple[str, int, Callable[[LocalDiscord], Awaitable[None]]]] = [
            ("`/session tally`", 21, lambda discord: draw_chart(discord, "session tally")),
            ("`/fairness`", 21, lambda discord: draw_chart(discord, "fairness")),
            ("Dice autocomplete", 201, complete_dice),
            ("`/roll`", 201, lambda discord: roll_once(discord, random)),  # last: it adds to the history
        ]
        heading("Rolls in one session", f"{SHORT_HISTORY:,}", f"{LONG_HISTORY:,}", "Ratio")
        for name, times, work in repeated:
            few, many = await medians(bots, times, work)
            compare(f"{name}, median (ms)", few * 1000, many * 1000)
        compare("Bytes a stored roll", *sizes, ",.0f")
        heading(f"Once, with {LONG_HISTORY:,} rolls", "Measured")
        row("Start-up", f"{starts[1]:.1f} s, against {starts[0]:.1f} s with {SHORT_HISTORY:,}")
        row("`/session export scope: all`", f"{await timed(export_everything(long.discord)):.1f} s")
        row(
            f"`/forget me`, for one of {PLAYERS} players",
            f"{await timed(forget_a_player(long.discord)):.1f} s",
        )
        row("The main process's peak memory through all of it", f"{megabytes(long, 'VmHWM'):.0f} MB")


async def memory() -> None:
    random, rolled = Random(SEED), 0
    async with hosted() as bot:
        await start_and_settle(bot)
        at_start = megabytes(bot)
        heading(f"Rolls at {TABLES} tables", "Main process, resident (MB)", "Against the start")
        for point in (0, *MEMORY_POINTS):
            await roll_at_every_table(bot.discord, random, point - rolled)
            rolled, resident = point, megabytes(bot)
            row(f"{point:,}", f"{resident:.1f}", f"{resident / at_start:.2f}×")


PARTS = {"speed": speed, "sealed": sealed, "sharing": sharing, "history": long_history, "memory": memory}


def main() -> None:
    names = sys.argv[1:] or list(PARTS)
    if not set(names) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}.")
    for name in names:
        asyncio.run(PARTS[name]())


if __name__ == "__main__":
    main()
