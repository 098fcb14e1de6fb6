"""The game as it is stored, and as a reply shows it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.errors import Refusal
from bot.features.monopoly.rules import Game, StepKind, Throw, TurnOutcome
from bot.table import people
from bot.table.game_steps import UNDO_STEPS, require_latest
from bot.table.request import Request, caller, require_a_say
from bot.table.stored import players
from bot.table.stored.games import GameStore
from bot.table.stored.players import Player
from bot.text import name_key


class Moment(Struct, frozen=True):
    """The game after one step. A button carries a step's interaction id, and works while that is current."""

    game: Game
    step: int
    throw_step: int = 0


class Undoable(Struct, frozen=True):
    before: Moment
    interaction: int
    by: int  # the player who tapped or typed


class MonopolyState(Struct, frozen=True):
    now: Moment
    starter: int | None
    past: tuple[Undoable, ...] = ()
    proposal: Moment | None = None  # a new game that waits for "Start over"
    last_dice_real: bool = False
    undone_bot_throws: int = 0  # they stay in the history
    played_at: int = 0  # the time of its last step
    ended: bool = False  # it is kept for Undo, until another game begins


class UndoneStep(Struct, frozen=True):
    step: StepKind
    player: Player
    throw: Throw | None
    stays_in_history: bool


class Board(Struct, frozen=True):
    """All that a card shows: the game, its players' names, and what has just happened."""

    now: Moment
    players: dict[int, Player]
    can_undo: bool
    has_keypad: bool
    namesake: Player | None  # a guest in the game who has the caller's name
    undone_bot_throws: int
    outcome: TurnOutcome | None = None
    actor: int | None = None
    earlier_throw: Throw | None = None
    just_begun: bool = False  # by a throw, with no `/monopoly start`
    seated_by_roll: bool = False  # by a plain 2d6, which may have been meant for something else
    undone: UndoneStep | None = None


store = GameStore("monopoly", MonopolyState)


def running(db: Db, channel: int) -> MonopolyState | None:
    state = store.load(db, channel)
    return None if not state or state.ended else state


def load(db: Db, request: Request, step: int | None = None) -> MonopolyState:
    if not (state := running(db, request.channel)):
        raise Refusal("No Monopoly game is running here. `/monopoly start` begins one.")
    require_latest(step, state.now.step, "/monopoly status")
    return state


def save(db: Db, request: Request, state: MonopolyState) -> Board:
    store.save(db, request.channel, replace(state, played_at=request.time))
    return board(db, request, state)


def advance(
    db: Db, request: Request, state: MonopolyState, game: Game, actor: int | None, *, threw: bool = False
) -> Board:
    now = Moment(game, request.id, request.id if threw else state.now.throw_step)
    past = (*state.past, Undoable(state.now, request.id, caller(db, request).id))[-UNDO_STEPS:]
    return replace(save(db, request, replace(state, now=now, past=past)), actor=actor)


def board(db: Db, request: Request, state: MonopolyState) -> Board:
    game = state.now.game
    seated = {token.player: players.by_id(db, token.player) for token in game.tokens}
    accounts = {name_key(each.name) for each in seated.values() if each.user}  # even those yet to throw
    seated = {key: players.marked(each, accounts) for key, each in seated.items()}
    namesakes = (each for each in seated.values() if each.user is None and people.is_caller(each, request))
    return Board(
        state.now,
        seated,
        can_undo=bool(state.past),
        has_keypad=game.real_dice or state.last_dice_real,
        namesake=next(namesakes, None),
        undone_bot_throws=state.undone_bot_throws,
    )


def own_place(db: Db, request: Request, state: MonopolyState) -> Player | None:
    """The caller's account, or else the guest who has their name."""
    own = [each for each in board(db, request, state).players.values() if people.is_caller(each, request)]
    return min(own, key=lambda each: each.user is None, default=None)


def require_a_say_in_game(db: Db, request: Request, state: MonopolyState, action: str) -> None:
    if not own_place(db, request, state):
        require_a_say(db, request, action, [state.starter])
