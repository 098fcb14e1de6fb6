"""Guests, who have only a name, and the accounts that turn out to be them."""

from msgspec import Struct

from bot.db.connection import Db
from bot.errors import Refusal
from bot.table import hooks, people
from bot.table.monsters_player import is_monsters
from bot.table.request import Request, caller
from bot.table.stored import guest_rows, players
from bot.table.stored.players import Player
from bot.text import quoted

ROLLS_AT_A_TIME = 500  # so that other tables' rolls get their turn while a long history moves


class GuestRolls(Struct, frozen=True):
    guest: Player
    rolls: int


class LeftBehind(Struct, frozen=True):
    """The guests who may be the caller, and whom erasing the caller does not reach."""

    namesakes: list[GuestRolls]  # in every channel that the caller has used
    guests_here: bool


class GuestClaim(Struct, frozen=True):
    account: Player
    wanted: GuestRolls
    needs_confirming: bool


class ClaimedGuest(Struct, frozen=True):
    account: Player
    guest: Player
    rolls: int
    in_a_game: bool


def namesake(db: Db, request: Request) -> Player | None:
    """The guest here who has the name that the caller shows."""
    return _called(db, request.channel, request.name)


def choices(db: Db, request: Request) -> list[GuestRolls]:
    """For someone who says that they are a guest, but has no guest's name."""
    if not (found := _in_channel(db, request)):
        raise Refusal("No guest is left here: each has been claimed or erased.")
    return [_with_rolls(db, guest) for guest in found]


def left_behind(db: Db, request: Request) -> LeftBehind:
    names = {each.channel: each.name for each in players.of_user(db, request.user)}
    found = (_called(db, *place) for place in (names | {request.channel: request.name}).items())
    return LeftBehind([_with_rolls(db, guest) for guest in found if guest], bool(_in_channel(db, request)))


def ask_for(db: Db, request: Request, guest_id: int) -> GuestClaim:
    """The guest's rolls could then be erased, so a passer-by's word is not enough."""
    guest = _guest(db, request, guest_id)
    is_trusted = request.manages_channel or people.is_caller(guest, request)
    return GuestClaim(caller(db, request), _with_rolls(db, guest), needs_confirming=not is_trusted)


def require_may_confirm(db: Db, request: Request, guest_id: int, account_id: int) -> None:
    """Whoever named the guest was here first, and no newcomer can become so. Anyone can become the GM."""
    guest = _guest(db, request, guest_id)
    own = [player for player in players.of_user(db, request.user) if player.channel == request.channel]
    if not request.manages_channel and not any(each.id < guest.id and each.id != account_id for each in own):
        raise Refusal(
            f"That is for someone else who was here before {quoted(guest.name)}, such as whoever entered "
            "that name, or for someone with Manage Channels."
        )


def merge(db: Db, request: Request, guest_id: int, account_id: int) -> ClaimedGuest | None:
    """Makes the guest and the account one player. None means that it must be called again."""
    guest = _guest(db, request, guest_id)
    if not (account := players.unless_gone(db, account_id)):
        raise Refusal("Whoever asked for that has been erased since.")
    if guest_rows.move_rolls(db, guest, account, ROLLS_AT_A_TIME):
        return None
    claimed = ClaimedGuest(
        account, guest, guest_rows.count_rolls(db, guest), hooks.has_player(db, request, guest)
    )
    guest_rows.move_tallies(db, guest, account)
    guest_rows.move_seat(db, guest, account)
    hooks.merge_guest(db, request, guest, account)
    guest_rows.remove(db, guest)
    return claimed


def is_unused(db: Db, request: Request, player: Player) -> bool:
    """Whether this is a guest with no rolls and no place in a game."""
    return (
        player.user is None
        and not guest_rows.count_rolls(db, player)
        and not hooks.has_player(db, request, player)
    )


def drop_if_unused(db: Db, request: Request, player: Player) -> None:
    """So that a mistyped name does not stay among the players."""
    if is_unused(db, request, player):
        guest_rows.remove(db, player)


def _in_channel(db: Db, request: Request) -> list[Player]:
    everyone = players.in_channel(db, request.channel).values()
    return [player for player in everyone if player.user is None and not is_monsters(player)]


def _guest(db: Db, request: Request, guest_id: int) -> Player:
    if not (guest := next((each for each in _in_channel(db, request) if each.id == guest_id), None)):
        raise Refusal("That guest has been claimed or erased already.")
    return guest


def _called(db: Db, channel: int, name: str) -> Player | None:
    guest = guest_rows.called(db, channel, name)
    return None if guest and is_monsters(guest) else guest


def _with_rolls(db: Db, guest: Player) -> GuestRolls:
    return GuestRolls(guest, guest_rows.count_rolls(db, guest))
