"""Erasing a person or a channel."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.storage import erasing, players
from bot.storage.connection import Db
from bot.storage.database import Database
from bot.table import initiative, monopoly
from bot.table.call import Call

ROLLS_AT_A_TIME = 2_000  # so that other tables' rolls get their turn while a long history goes


def require_channel_manager(call: Call) -> None:
    if not call.manages_channel:
        raise Refusal("Erasing a channel's history needs Manage Channels. `/forget me` erases your own.")


async def forget_user(database: Database, call: Call) -> None:
    await _in_steps(database, call, _erase_user)


async def forget_channel(database: Database, call: Call) -> None:
    require_channel_manager(call)
    await _in_steps(database, call, _erase_channel)


async def _in_steps(database: Database, call: Call, step: Callable[[Db, Call], bool]) -> None:
    begun = False
    try:
        while not await database.write(step, call):
            begun = True
    except Refusal:
        if begun:
            raise Refusal(
                "My database stopped answering part of the way. Run `/forget` again to finish."
            ) from None
        raise
    await database.flush_log()


def _erase_user(db: Db, call: Call) -> bool:
    seats = players.of_user(db, call.user)
    if erasing.some_rolls(db, [player.id for player in seats], ROLLS_AT_A_TIME):
        return False
    for player in seats:
        monopoly.erase(db, call, player)
        initiative.erase(db, call, player)
    erasing.rest_of_user(db, call.user)
    return True


def _erase_channel(db: Db, call: Call) -> bool:
    if erasing.some_rolls(db, players.in_channel(db, call.channel), ROLLS_AT_A_TIME):
        return False
    erasing.rest_of_channel(db, call.channel)
    return True
