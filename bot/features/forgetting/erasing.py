"""Erasing a person or a channel, in steps short enough that other tables' rolls get their turn."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

from msgspec import Struct

from bot.db.connection import Db
from bot.db.database import HOST, Database
from bot.errors import Refusal
from bot.features.forgetting import queries
from bot.table.hooks import Hooks
from bot.table.request import Request
from bot.table.stored import channels, players

Subject: TypeAlias = Literal["user", "channel", "server"]

ROLLS_AT_A_TIME = 200  # one may hold 10,000 faces
TALLIES_AT_A_TIME = 5_000
_DISCORD_EPOCH = 1_420_070_400_000


class Holdings(Struct, frozen=True):
    channels: list[int]
    rolls: int


def require_channel_manager(request: Request) -> None:
    if not request.manages_channel:
        who = "needs Manage Channels" if request.server else "in a group DM is for whoever hosts this bot"
        raise Refusal(f"Erasing a channel's history {who}. `/forget me` erases your own.")


async def forget_user(database: Database, request: Request) -> None:
    await _in_steps(database, request.user, partial(_erase_user, request))
    await database.flush_log()


async def forget_channel(database: Database, request: Request) -> None:
    require_channel_manager(request)
    await _in_steps(database, request.user, partial(_erase_channel, request.hooks, request.channel))
    await database.flush_log()


def holdings(db: Db, subject: Subject, id_: int) -> Holdings:
    """What the host would erase."""
    if subject == "user":
        found = players.of_user(db, id_)
        return Holdings([player.channel for player in found], queries.count_rolls(db, found))
    ids = _channels(db, subject, id_)
    return Holdings(ids, sum(queries.count_rolls(db, players.in_channel(db, each).values()) for each in ids))


async def forget_for_host(database: Database, hooks: tuple[Hooks, ...], subject: Subject, id_: int) -> None:
    if subject == "user":
        now = round(time.time() * 1000)
        # A game that loses a player takes the request's id as its step, which retires its old buttons.
        await forget_user(
            database, Request((now - _DISCORD_EPOCH) << 22, now, 0, id_, "", False, 0, hooks=hooks)
        )
        return
    for channel in await database.read(_channels, subject, id_):
        await _in_steps(database, HOST, partial(_erase_channel, hooks, channel))
    await database.flush_log()


async def forget_idle_channels(database: Database, hooks: tuple[Hooks, ...], unused_since: int) -> int:
    """How many there were."""
    erased = 0
    for channel in await database.read(channels.unused_since, unused_since):
        if await database.write(channels.is_unused_since, channel, unused_since):  # even now, at its turn
            await _in_steps(database, HOST, partial(_erase_channel, hooks, channel))
            erased += 1
    if erased:
        await database.flush_log()
    return erased


def _channels(db: Db, subject: Subject, id_: int) -> list[int]:
    if subject == "server":
        return channels.in_server(db, id_)
    return [id_] if channels.is_known(db, id_) else []


async def _in_steps(database: Database, person: int, step: Callable[[Db], bool]) -> None:
    begun, start = False, time.monotonic()
    try:
        while not await database.write_for(person, step):
            # SQLite has no queue between processes. Without a rest, `boxcars forget` would lock the bot out.
            await asyncio.sleep(time.monotonic() - start)
            begun, start = True, time.monotonic()
    except Refusal:
        if begun:
            raise Refusal("My database stopped answering part of the way. Erase again to finish.") from None
        raise


def _erase_user(request: Request, db: Db) -> bool:
    """Whether it is finished."""
    own = players.of_user(db, request.user)
    if queries.some_rolls(db, own, ROLLS_AT_A_TIME):
        return False
    if queries.some_tallies_of_players(db, own, TALLIES_AT_A_TIME):
        return False
    for feature in request.hooks:
        if feature.erase_player:
            for player in own:
                feature.erase_player(db, request, player)
        if feature.erase_user:
            feature.erase_user(db, request.user)
    queries.rest_of_user(db, request.user)
    return True


def _erase_channel(hooks: tuple[Hooks, ...], channel: int, db: Db) -> bool:
    if queries.some_rolls(db, players.in_channel(db, channel).values(), ROLLS_AT_A_TIME):
        return False
    if queries.some_tallies_of_channel(db, channel, TALLIES_AT_A_TIME):
        return False
    for feature in hooks:
        if feature.erase_channel:
            feature.erase_channel(db, channel)
    queries.rest_of_channel(db, channel)
    return True
