"""Guests, who have only a name, and the accounts that turn out to be them."""

from msgspec import Struct

from bot.db.connection import Db
from bot.errors import Refusal
from bot.table import hooks
from bot.table import monsters_player as monsters
from bot.table.request import Request, caller
from bot.table.stored import guests, players
from bot.table.stored.players import Player
from bot.text import quoted

ROLLS_AT_A_TIME = 500  # so that other tables' rolls get their turn while a long history moves


class Namesake(Struct, frozen=True):
    """A guest who has the name of an account."""

    guest: Player
    rolls: int


class ClaimedGuest(Struct, frozen=True):
    account: Player
    rolls: int
    in_a_game: bool


def namesake(db: Db, request: Request) -> Player | None:
    """The guest here whom the caller may claim."""
    return _claimable(db, request.channel, request.name)


def namesakes(db: Db, request: Request) -> list[Namesake]:
    """In this channel and in every other that the caller has used. Erasing the caller leaves them."""
    names = {each.channel: each.name for each in players.of_user(db, request.user)}
    found = (_claimable(db, *place) for place in (names | {request.channel: request.name}).items())
    return [Namesake(guest, guests.count_rolls(db, guest)) for guest in found if guest]


def claim(db: Db, request: Request) -> ClaimedGuest | None:
    """Makes the caller's namesake and the caller one player. None means that it must be called again."""
    if not (guest := namesake(db, request)):
        raise Refusal(
            f"No guest here is called {quoted(request.name)}. "
            "You can claim only a guest whose name is the one that you show in this channel."
        )
    account = caller(db, request)
    if guests.move_rolls(db, guest, account, ROLLS_AT_A_TIME):
        return None
    claimed = ClaimedGuest(account, guests.count_rolls(db, guest), hooks.has_player(db, request, guest))
    guests.move_tallies(db, guest, account)
    guests.move_seat(db, guest, account)
    hooks.merge_guest(db, request, guest, account)
    guests.remove(db, guest)
    return claimed


def is_unused(db: Db, request: Request, player: Player) -> bool:
    """Whether this is a guest with no rolls and no place in a game."""
    return (
        player.user is None
        and not guests.count_rolls(db, player)
        and not hooks.has_player(db, request, player)
    )


def drop_if_unused(db: Db, request: Request, player: Player) -> None:
    """So that a mistyped name does not stay among the players."""
    if is_unused(db, request, player):
        guests.remove(db, player)


def _claimable(db: Db, channel: int, name: str) -> Player | None:
    guest = guests.called(db, channel, name)
    return None if guest and monsters.is_monsters(guest) else guest
