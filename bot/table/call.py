"""Who is asking, where and when."""

from collections.abc import Collection

from msgspec import Struct

from bot.errors import Refusal
from bot.storage import players
from bot.storage.connection import Db


class Call(Struct, frozen=True):
    id: int  # of the interaction
    time: int  # in milliseconds
    channel: int
    user: int
    name: str
    manages_channel: bool
    idle_limit: int  # the milliseconds without a roll after which a session is over


def caller(db: Db, call: Call) -> players.Player:
    return players.account(db, call.channel, call.user, call.name)


def require_a_say(db: Db, call: Call, action: str, involved: Collection[int | None]) -> None:
    """Keeps a passer-by from ending what others are playing. `involved` are its starter and players."""
    if not (call.manages_channel or call.user in involved or call.user == players.gm(db, call.channel)):
        raise Refusal(
            f"To {action}, you must have started it, be one of its players or the channel's GM, "
            "or have Manage Channels."
        )
