"""Throws, jail, and taking a step back."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.doubles import Pair
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.features.monopoly import rules
from bot.features.monopoly.roster import start
from bot.features.monopoly.rules import Game, StepKind, TurnOutcome
from bot.features.monopoly.state import (
    Board,
    MonopolyState,
    Undoable,
    UndoneStep,
    advance,
    load,
    own_place,
    require_a_say_in_game,
    running,
    save,
)
from bot.features.real_dice import game_throws
from bot.table import game_steps, history, sessions
from bot.table.request import Request, caller
from bot.table.stored import players, rolls
from bot.table.stored.players import Player
from bot.table.stored.session_rows import Session


class OutOfTurn(Struct, frozen=True):
    """A throw that waits for the caller's word. Nothing was thrown or stored."""

    step: int
    due: Player
    run: int  # the doubles that they have thrown in this turn
    newcomer: bool
    real: Pair | None


def throw(db: Db, request: Request, faces: str | None = None, step: int | None = None) -> Board | OutOfTurn:
    if just_begun := step is None and not running(db, request.channel):
        start(db, request, None)
    state = load(db, request, step)
    game = state.now.game
    player = _mover(db, request, game)
    if game.has_left(player.id):
        raise Refusal("You have left this game, so nothing was thrown. `/monopoly join` brings you back.")
    if game.due is None or rules.in_turn(game, player.id):
        return replace(_throw(db, request, state, player, faces), just_begun=just_begun)
    real = None if faces is None else game_throws.read_throw(faces)
    return OutOfTurn(state.now.step, players.by_id(db, game.due), game.run, not game.token(player.id), real)


def go_ahead(db: Db, request: Request, step: int, faces: str | None, for_whoever_is_due: bool) -> Board:
    """The answer to `OutOfTurn`. Nobody skips a player who has doubles to throw."""
    state = load(db, request, step)
    game, me = state.now.game, caller(db, request)
    if for_whoever_is_due and game.due:
        return _throw(db, request, state, players.by_id(db, game.due), faces)
    if not game.run:
        return _throw(db, request, state, me, faces)
    if game.token(me.id):
        raise Refusal("Someone has thrown doubles, and the next throw is theirs.")
    return advance(db, request, state, rules.join_next(game, me.id), me.id)


def take_as_move(db: Db, request: Request, parts: list[Part]) -> Board | None:
    """Takes a bare 2d6 as a throw, if a game is being played in this session and it is the caller's turn."""
    if parts != [Part(game_throws.TWO_DICE)] or not (state := running(db, request.channel)):
        return None
    if not sessions.is_this_session(db, request, state.played_at):
        return None
    game = state.now.game
    player = _mover(db, request, game)
    own = own_place(db, request, state) or caller(db, request)
    if player.id != own.id or not rules.in_turn(game, player.id):
        return None
    return replace(_throw(db, request, state, player, None), seated_by_roll=not game.token(player.id))


def send_to_jail(db: Db, request: Request, throw_step: int) -> Board:
    state = load(db, request)
    if throw_step != state.now.throw_step:
        raise Refusal(
            "That button is from an earlier throw, so nothing changed. Use the latest reply's buttons."
        )
    game = state.now.game
    return replace(
        advance(db, request, state, rules.send_to_jail(game), game.last_mover), outcome=TurnOutcome.SENT
    )


def release(db: Db, request: Request, step: int, outcome: TurnOutcome) -> Board:
    state = load(db, request, step)
    player = _mover(db, request, state.now.game)
    game = rules.release(state.now.game, player.id)
    return replace(advance(db, request, state, game, player.id), outcome=outcome)


def undo_or_ask(db: Db, request: Request, step: int) -> Board | Session:
    """If it would change a session that is over, that session is returned and nothing is undone."""
    _, last = _last_step(db, request, step)
    return game_steps.ended_session_changed_by_undo(db, request, last.interaction) or undo(db, request, step)


def undo(db: Db, request: Request, step: int) -> Board:
    state, last = _last_step(db, request, step)
    kind, player = rules.step_between(last.before.game, state.now.game)
    history.take_back(db, request.channel, last.interaction)
    stays = bool(rolls.of_interaction(db, last.interaction))
    thrown = state.now.game.last_throw if kind is StepKind.THROW else None
    earlier = replace(
        state,
        now=replace(last.before, step=request.id),
        past=state.past[:-1],
        last_dice_real=not stays if thrown else state.last_dice_real,
        undone_bot_throws=state.undone_bot_throws + stays,
    )
    return replace(
        save(db, request, earlier), undone=UndoneStep(kind, players.by_id(db, player), thrown, stays)
    )


def _last_step(db: Db, request: Request, step: int) -> tuple[MonopolyState, Undoable]:
    """Refuses unless the caller may take it back."""
    state = load(db, request, step)
    if not state.past:
        raise Refusal("There is nothing to undo.")
    if state.past[-1].by != caller(db, request).id:
        require_a_say_in_game(db, request, state, "undo someone else's step in this game")
    return state, state.past[-1]


def _throw(db: Db, request: Request, state: MonopolyState, player: Player, faces: str | None) -> Board:
    before = state.now.game
    pair = game_throws.throw_two(db, request, player, faces, "Monopoly")
    game, outcome = rules.throw(before, player.id, pair.first, pair.second)
    board = advance(
        db, request, replace(state, last_dice_real=faces is not None), game, player.id, threw=True
    )
    return replace(board, outcome=outcome, earlier_throw=before.last_throw)


def _mover(db: Db, request: Request, game: Game) -> Player:
    """With a list, anyone plays for whoever's turn it is."""
    me = caller(db, request)
    return players.by_id(db, game.due) if game.fixed_order and game.due is not None else me
