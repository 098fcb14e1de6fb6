"""How a feature takes part in what happens outside it. `cogs/features.py` lists who has which hooks."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from bot.db.connection import Db
from bot.dnd.scene import Matchup
from bot.dnd.status import Condition
from bot.engine.notation import Names
from bot.engine.rolled import Roll
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.table.stored.players import Player
from bot.table.stored.rolls import Secrecy
from bot.table.stored.saved_rolls import SavedRoll
from bot.ui.card import Card

if TYPE_CHECKING:
    from bot.table.request import Request

# A hook runs in the transaction, and what it gives back makes its card once that is on disk.
Addition: TypeAlias = Callable[[Card], Card]


class Move(Struct, frozen=True):
    """A roll that a game took as a move of its own."""

    card: Callable[[], Card]


class AimedRoll(Struct, frozen=True):
    """The reply to a roll at a target. A private card goes first, which hides the command's options."""

    private_card: Callable[[], Card] | None
    public_cards: Callable[[], Iterable[Card]]


class Targets(Struct, frozen=True):
    """What gives meaning to the `target` of a roll."""

    roll_at: Callable[[Db, "Request", str, str | None, Secrecy | None, str], AimedRoll]
    choices: Callable[[Db, "Request", str], list[tuple[str, str]]]  # for autocomplete: shown, and sent
    matchup: Callable[[Db, "Request", str], Matchup | None]  # for odds, if the caller may see its numbers


class Hooks(Struct, frozen=True):
    # Rolls, spells and words by name. It is called for every roll, so it only says how to load them.
    names: Callable[[Db, "Request"], Names] | None = None
    # Those of its rolls that autocomplete offers, before the saved ones.
    offered_rolls: Callable[[Db, "Request"], list[SavedRoll]] | None = None

    # A public roll: a game may take it as a move, and anything may add to its reply.
    take_as_move: Callable[[Db, "Request", list[Part]], Move | None] | None = None
    add_to_roll: Callable[[Db, "Request", list[Roll]], Addition | None] | None = None
    targets: Targets | None = None
    # The recap of the session with this id.
    add_to_recap: Callable[[Db, "Request", int], Addition | None] | None = None

    # Whether a timed condition in this channel is over. It stays stored, for going back a turn.
    has_run_out: Callable[[Db, int, Condition], bool] | None = None

    # `/forget`: a person in each channel that they have used, then the person, and a whole channel.
    erase_player: Callable[[Db, "Request", Player], None] | None = None
    erase_user: Callable[[Db, int], None] | None = None
    erase_channel: Callable[[Db, int], None] | None = None
    # What it stores about a person, by heading, in a form that msgspec can write as JSON.
    copy_of_user: Callable[[Db, int], dict[str, object]] | None = None

    # Guests: whether its state names this player, and giving a guest's place to an account.
    has_player: Callable[[Db, Player], bool] | None = None
    merge_guest: Callable[[Db, "Request", Player, Player], None] | None = None

    # Refuses a new GM who would see what it hides.
    guard_gm: Callable[[Db, "Request", int], None] | None = None


def take_as_move(db: Db, request: "Request", parts: list[Part]) -> Move | None:
    moves = (each.take_as_move(db, request, parts) for each in request.hooks if each.take_as_move)
    return next(filter(None, moves), None)


def additions_to_roll(db: Db, request: "Request", rolls: list[Roll]) -> tuple[Addition, ...]:
    additions = (each.add_to_roll(db, request, rolls) for each in request.hooks if each.add_to_roll)
    return tuple(filter(None, additions))


def additions_to_recap(db: Db, request: "Request", session: int) -> tuple[Addition, ...]:
    additions = (each.add_to_recap(db, request, session) for each in request.hooks if each.add_to_recap)
    return tuple(filter(None, additions))


def roll_at(
    db: Db, request: "Request", dice: str, label: str | None, secrecy: Secrecy | None, target: str
) -> AimedRoll:
    return _targets(request).roll_at(db, request, dice, label, secrecy, target)


def target_choices(db: Db, request: "Request", typed: str) -> list[tuple[str, str]]:
    return _targets(request).choices(db, request, typed)


def matchup(db: Db, request: "Request", name: str) -> Matchup | None:
    found = (each.targets.matchup(db, request, name) for each in request.hooks if each.targets)
    return next(filter(None, found), None)


def _targets(request: "Request") -> Targets:
    for each in request.hooks:
        if each.targets:
            return each.targets
    raise Refusal("There is nothing to aim at here.")


def has_player(db: Db, request: "Request", player: Player) -> bool:
    return any(each.has_player(db, player) for each in request.hooks if each.has_player)


def merge_guest(db: Db, request: "Request", guest: Player, account: Player) -> None:
    for each in request.hooks:
        if each.merge_guest:
            each.merge_guest(db, request, guest, account)


def require_may_name_gm(db: Db, request: "Request", user: int) -> None:
    for each in request.hooks:
        if each.guard_gm:
            each.guard_gm(db, request, user)
