"""Who is asking, where and when."""

from collections.abc import Collection

from msgspec import Struct, field

from bot.db.connection import Db
from bot.engine.notation import NameUsed
from bot.engine.rolled import Roll
from bot.engine.roller import FaceSource, at_random
from bot.errors import Refusal
from bot.table.hooks import Hooks
from bot.table.stored import players


class PublicRoll(Struct, frozen=True):
    """One of the bot's public rolls."""

    player: players.Player
    roll: Roll
    number: int | None  # in a sealed session


class Receipt(Struct):
    """What an action has stored so far."""

    rows: int = 0
    to_be_spoken: bool = False
    shown: list[PublicRoll] = []
    named: tuple[NameUsed, ...] = ()  # the rolls and spells that were asked for by name
    applied: bool = False  # the roll has changed its roller's hit points already


class Request(Struct, frozen=True):
    id: int  # of the interaction
    time: int  # in milliseconds
    channel: int
    user: int
    name: str
    manages_channel: bool
    idle_limit: int  # the milliseconds without a roll after which a session is over
    server: int | None = None
    hooks: tuple[Hooks, ...] = ()
    faces: FaceSource = at_random
    receipt: Receipt = field(default_factory=Receipt)


def caller(db: Db, request: Request) -> players.Player:
    return players.account(db, request.channel, request.user, request.name)


def has_a_say(db: Db, request: Request, involved: Collection[int | None]) -> bool:
    return (
        request.manages_channel or request.user in involved or request.user == players.gm(db, request.channel)
    )


def require_a_say(db: Db, request: Request, action: str, involved: Collection[int | None]) -> None:
    """Keeps a passer-by from ending what others are playing. `involved` are its starter and players."""
    if not has_a_say(db, request, involved):
        raise Refusal(
            f"To {action}, you must have started it, be one of its players or the channel's GM, "
            "or have Manage Channels."
        )
