"""A channel's pass-line round. Its point and score last for one session."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine import craps as rules
from bot.engine.doubles import Pair
from bot.engine.tree import D6
from bot.errors import Refusal
from bot.features.real_dice import game_throws
from bot.table import game_steps, history, sessions
from bot.table.request import Request, caller, has_a_say
from bot.table.stored import players, rolls
from bot.table.stored.games import GameStore
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow
from bot.table.stored.session_rows import Session


class EarlierRound(Struct, frozen=True):
    before: rules.Round
    interaction: int


class CrapsState(Struct, frozen=True):
    round: rules.Round
    step: int
    session: int | None = None  # where a stored state has none, `step` is a throw, whose session it is
    past: tuple[EarlierRound, ...] = ()
    undone_bot_throws: int = 0  # they stay in the history


class ThrowResult(Struct, frozen=True):
    shooter: Player
    pair: Pair
    outcome: rules.PassLine
    after: CrapsState
    last_night: rules.Round | None  # which this throw has cleared away


class UndoneThrow(Struct, frozen=True):
    shooter: Player
    pair: Pair
    after: CrapsState


_store = GameStore("craps", CrapsState)


def throw(db: Db, request: Request, faces: str | None = None, step: int | None = None) -> ThrowResult:
    stored = _load(db, request, step)
    shooter = caller(db, request)
    pair = game_throws.throw_two(db, request, shooter, faces, "craps")
    session = sessions.running(db, request)
    assert session
    before, last_night = stored, None
    if _session_of(db, stored) not in (None, session.id):
        before, last_night = CrapsState(rules.Round(), 0), stored.round
    state, outcome = rules.throw(before.round, pair.first + pair.second)
    past = (*before.past, EarlierRound(before.round, request.id))[-game_steps.UNDO_STEPS :]
    after = replace(before, round=state, step=request.id, session=session.id, past=past)
    _store.save(db, request.channel, after)
    return ThrowResult(shooter, pair, outcome, after, last_night)


def undo_or_ask(db: Db, request: Request, step: int) -> UndoneThrow | Session:
    """If it would change a session that is over, that session is returned and nothing is undone."""
    row = _last_throw(db, request, _load(db, request, step))
    return game_steps.ended_session_changed_by_undo(db, request, row.interaction_id) or undo(
        db, request, step
    )


def undo(db: Db, request: Request, step: int) -> UndoneThrow:
    state = _load(db, request, step)
    row = _last_throw(db, request, state)
    *past, last = state.past
    history.take_back(db, request.channel, last.interaction)
    undone = state.undone_bot_throws + (row.source == "bot")
    after = replace(state, round=last.before, step=request.id, past=tuple(past), undone_bot_throws=undone)
    _store.save(db, request.channel, after)
    (_, first), (_, second) = rolls.unpack_faces(row.faces)
    return UndoneThrow(players.by_id(db, row.player_id), Pair(D6, first, second), after)


def _last_throw(db: Db, request: Request, state: CrapsState) -> RollRow:
    """Refuses unless the caller may take it back."""
    if not state.past or not (rows := rolls.of_interaction(db, state.past[-1].interaction)):
        raise Refusal("There is nothing to undo.")
    if not has_a_say(db, request, [players.by_id(db, rows[0].player_id).user]):
        raise Refusal(
            "Only whoever threw that, the channel's GM or someone with Manage Channels can undo it."
        )
    return rows[0]


def _load(db: Db, request: Request, step: int | None) -> CrapsState:
    state = _store.load(db, request.channel) or CrapsState(rules.Round(), 0)
    game_steps.require_latest(step, state.step, "/craps")
    return state


def _session_of(db: Db, state: CrapsState) -> int | None:
    return state.session or next((row.session_id for row in rolls.of_interaction(db, state.step)), None)
