"""Erasing a person or a channel, in steps short enough that other tables' rolls get their turn."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.db.database import HOST, Database
from bot.errors import Refusal
from bot.features.forgetting import queries, safety_copies
from bot.table.hooks import Hooks
from bot.table.request import Request
from bot.table.stored import channels, players

Subject: TypeAlias = Literal["user", "channel", "server"]
Step: TypeAlias = Callable[[Db], bool]  # erases a little, and says whether it has finished

ROLLS_AT_A_TIME = 200  # one may hold 10,000 faces
TALLIES_AT_A_TIME = 5_000
COMMIT_SECONDS = 0.1  # steps share a commit for this long, since each commit waits for the disk
_DISCORD_EPOCH = 1_420_070_400_000


class Holdings(Struct, frozen=True):
    channels: list[int]
    rolls: int


def require_channel_manager(request: Request) -> None:
    if not request.manages_channel:
        who = "needs Manage Channels" if request.server else "in a group DM is for whoever hosts this bot"
        raise Refusal(f"Erasing a channel's history {who}. `/forget me` erases your own.")


async def forget_user(database: Database, request: Request) -> None:
    await _erase_user(database, request.user, request)


async def forget_channel(database: Database, request: Request) -> None:
    require_channel_manager(request)
    await _erase_channel(database, request.user, request.hooks, request.channel)


def holdings(db: Db, subject: Subject, id_: int) -> Holdings:
    """What the host would erase."""
    if subject == "user":
        found = players.of_user(db, id_)
        return Holdings([player.channel for player in found], queries.count_rolls(db, found))
    ids = _channels(db, subject, id_)
    return Holdings(ids, sum(queries.count_rolls(db, players.in_channel(db, each).values()) for each in ids))


async def forget_for_host(database: Database, hooks: tuple[Hooks, ...], subject: Subject, id_: int) -> None:
    """For `boxcars forget`, which may run beside the bot."""
    rest = 2 * COMMIT_SECONDS  # SQLite has no queue between processes, so this would lock the bot out
    if subject == "user":
        now = round(time.time() * 1000)
        # A game that loses a player takes the request's id as its step, which retires its old buttons.
        request = Request((now - _DISCORD_EPOCH) << 22, now, 0, id_, "", False, 0, hooks=hooks)
        await _erase_user(database, HOST, request, rest)
    else:
        for channel in await database.read(_channels, subject, id_):
            await _erase_channel(database, HOST, hooks, channel, rest)


async def forget_idle_channels(database: Database, hooks: tuple[Hooks, ...], unused_since: int) -> int:
    """Returns the number of channels erased."""
    erased = 0
    for channel in await database.read(channels.unused_since, unused_since):
        if await database.write(channels.is_unused_since, channel, unused_since):  # even now, at its turn
            await _erase_channel(database, HOST, hooks, channel)
            erased += 1
    return erased


def _channels(db: Db, subject: Subject, id_: int) -> list[int]:
    if subject == "server":
        return channels.in_server(db, id_)
    return [id_] if channels.is_known(db, id_) else []


async def _erase_user(database: Database, person: int, request: Request, rest: float = 0) -> None:
    def in_copy(db: Db, hooks: tuple[Hooks, ...]) -> None:
        safety_copies.erase_claimed_guests(db, database.path, request.user)
        while not erase_some_of_user(replace(request, hooks=hooks), db):
            pass

    # The copies go first, while the database can still tell which of their guests this person is.
    await asyncio.to_thread(safety_copies.erase, database.path, request.hooks, in_copy)
    await _erase(database, person, partial(erase_some_of_user, request), rest)


async def _erase_channel(
    database: Database, person: int, hooks: tuple[Hooks, ...], channel: int, rest: float = 0
) -> None:
    def in_copy(db: Db, its_hooks: tuple[Hooks, ...]) -> None:
        while not _erase_some_of_channel(its_hooks, channel, db):
            pass

    await asyncio.to_thread(safety_copies.erase, database.path, hooks, in_copy)
    await _erase(database, person, partial(_erase_some_of_channel, hooks, channel), rest)


async def _erase(database: Database, person: int, step: Step, rest: float) -> None:
    """Takes the step until it has finished, and then clears the log in which erased rows linger."""
    begun = False
    try:
        while not await database.write_for(person, _one_commits_worth, step):
            begun = True
            await asyncio.sleep(rest)
    except Refusal:
        if begun:
            raise Refusal("My database stopped answering part of the way. Erase again to finish.") from None
        raise
    await database.flush_log()


def _one_commits_worth(db: Db, step: Step) -> bool:
    deadline = time.monotonic() + COMMIT_SECONDS
    while not step(db):
        if time.monotonic() >= deadline:
            return False
    return True


def erase_some_of_user(request: Request, db: Db) -> bool:
    own = players.of_user(db, request.user)
    if queries.delete_some_rolls(db, own, ROLLS_AT_A_TIME):
        return False
    if queries.delete_some_tallies_of_players(db, own, TALLIES_AT_A_TIME):
        return False
    for feature in request.hooks:
        if feature.erase_player:
            for player in own:
                feature.erase_player(db, request, player)
        if feature.erase_user:
            feature.erase_user(db, request.user)
    queries.delete_rest_of_user(db, request.user)
    return True


def _erase_some_of_channel(hooks: tuple[Hooks, ...], channel: int, db: Db) -> bool:
    if queries.delete_some_rolls(db, players.in_channel(db, channel).values(), ROLLS_AT_A_TIME):
        return False
    if queries.delete_some_tallies_of_channel(db, channel, TALLIES_AT_A_TIME):
        return False
    for feature in hooks:
        if feature.erase_channel:
            feature.erase_channel(db, channel)
    queries.delete_rest_of_channel(db, channel)
    return True
