"""A channel's Monopoly game: who may do what, stale taps, and undo."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.tree import Part
from bot.errors import Refusal
from bot.games import monopoly as rules
from bot.games.monopoly import Game, Outcome
from bot.storage import players
from bot.storage.connection import Db
from bot.storage.games import Shelf
from bot.storage.players import Player
from bot.table import history, people, physical
from bot.table.call import Call, caller, require_a_say

UNDO_STEPS = 10


class Moment(Struct, frozen=True):
    """The game after one step. A button carries a step's interaction id, and works while that is current."""

    game: Game
    step: int
    throw_step: int = 0


class Undoable(Struct, frozen=True):
    before: Moment
    interaction: int
    by: int  # the player who tapped or typed


class Sitting(Struct, frozen=True):
    now: Moment
    starter: int | None
    past: tuple[Undoable, ...] = ()
    proposal: Moment | None = None  # a new game that waits for "Start over"


class Board(Struct, frozen=True):
    """The game as a reply shows it."""

    now: Moment
    players: dict[int, Player]
    can_undo: bool
    outcome: Outcome | None = None
    actor: int | None = None


class Proposal(Struct, frozen=True):
    id: int


_shelf = Shelf("monopoly", Sitting)


def start(db: Db, call: Call, names: str | None) -> Board | Proposal:
    caller(db, call)
    order = people.find_or_add_all(db, call, names, rules.MAX_PLAYERS) if names else []
    new = Moment(rules.start([player.id for player in order]), call.id)
    if not (running := _shelf.load(db, call.channel)):
        return _save(db, call, Sitting(new, call.user))
    _require_a_say(db, call, running, "replace the game that is running")
    _shelf.save(db, call.channel, replace(running, proposal=new))
    return Proposal(call.id)


def start_over(db: Db, call: Call, proposal: int) -> Board:
    running = _load(db, call)
    if not running.proposal or running.proposal.step != proposal:
        raise Refusal("That question is out of date. Run `/monopoly start` again.")
    _require_a_say(db, call, running, "replace the game that is running")
    return _save(db, call, Sitting(running.proposal, call.user))


def throw(db: Db, call: Call, faces: str | None = None, step: int | None = None) -> Board:
    if step is None and not _shelf.load(db, call.channel):
        start(db, call, None)
    return _throw(db, call, _load(db, call, step), faces)


def claim(db: Db, call: Call, parts: list[Part]) -> Board | None:
    """Takes a bare 2d6 as a throw, if there is a game and it is the caller's to throw."""
    if parts != [Part(physical.TWO_DICE)] or not (sitting := _shelf.load(db, call.channel)):
        return None
    game = sitting.now.game
    if game.fixed_order and (game.turn is None or players.by_id(db, game.turn).user != call.user):
        return None
    if not game.fixed_order and not rules.welcomes(game, caller(db, call).id):
        return None
    return _throw(db, call, sitting, None)


def send_to_jail(db: Db, call: Call, throw_step: int) -> Board:
    sitting = _load(db, call)
    if throw_step != sitting.now.throw_step:
        raise Refusal(
            "That button is from an earlier throw, so nothing changed. Use the latest reply's buttons."
        )
    game = sitting.now.game
    return _advance(db, call, sitting, rules.send_to_jail(game), game.last_mover, Outcome.SENT)


def release(db: Db, call: Call, step: int, outcome: Outcome) -> Board:
    sitting = _load(db, call, step)
    player = _mover(db, call, sitting.now.game)
    return _advance(db, call, sitting, rules.release(sitting.now.game, player.id), player.id, outcome)


def undo(db: Db, call: Call, step: int) -> Board:
    sitting = _load(db, call, step)
    if not sitting.past:
        raise Refusal("There is nothing to undo.")
    *past, last = sitting.past
    if last.by != caller(db, call).id:
        _require_a_say(db, call, sitting, "undo someone else's step in this game")
    history.take_back(db, call.channel, last.interaction)
    return _save(db, call, replace(sitting, now=replace(last.before, step=call.id), past=tuple(past)))


def join(db: Db, call: Call, name: str | None) -> Board:
    sitting = _load(db, call)
    player = _named(db, call, sitting, name)
    if player.user is None and not sitting.now.game.fixed_order:
        raise Refusal(
            "In this game everyone throws for themselves, so a guest could not. Guests need a `players` list."
        )
    return _advance(db, call, sitting, rules.join(sitting.now.game, player.id), player.id)


def leave(db: Db, call: Call, name: str | None) -> Board:
    sitting = _load(db, call)
    player = _named(db, call, sitting, name)
    if not people.is_caller(player, call):
        _require_a_say(db, call, sitting, "take someone else out of this game")
    game = rules.leave(sitting.now.game, player.id)
    if not game.order:
        raise Refusal("That is the last player. `/monopoly end` finishes the game.")
    return _advance(db, call, sitting, game, player.id)


def status(db: Db, call: Call) -> Board:
    return _board(db, _load(db, call))


def end(db: Db, call: Call) -> Board:
    sitting = _load(db, call)
    _require_a_say(db, call, sitting, "end this game")
    _shelf.clear(db, call.channel)
    return _board(db, sitting)


def erase(db: Db, call: Call, player: Player) -> None:
    if not (sitting := _shelf.load(db, player.channel)):
        return
    starter = None if sitting.starter == player.user else sitting.starter
    moments = [sitting.now, sitting.proposal, *(step.before for step in sitting.past)]
    if not any(token.player == player.id for moment in moments if moment for token in moment.game.tokens):
        _shelf.save(db, player.channel, replace(sitting, starter=starter))
    elif (game := rules.erase(sitting.now.game, player.id)).order:
        _shelf.save(db, player.channel, Sitting(Moment(game, call.id), starter))
    else:
        _shelf.clear(db, player.channel)


def _load(db: Db, call: Call, step: int | None = None) -> Sitting:
    if not (sitting := _shelf.load(db, call.channel)):
        raise Refusal("No Monopoly game is running here. `/monopoly start` begins one.")
    if step not in (None, sitting.now.step):
        raise Refusal(
            "The game has moved on since that button was posted, so nothing changed. "
            "Use the latest reply's buttons, or `/monopoly status`."
        )
    return sitting


def _throw(db: Db, call: Call, sitting: Sitting, faces: str | None) -> Board:
    player = _mover(db, call, sitting.now.game)
    pair = physical.throw_two(db, call, player, faces, "Monopoly")
    game, outcome = rules.throw(sitting.now.game, player.id, pair.first, pair.second)
    return _advance(db, call, sitting, game, player.id, outcome, threw=True)


def _mover(db: Db, call: Call, game: Game) -> Player:
    me = caller(db, call)
    return players.by_id(db, game.turn) if game.fixed_order and game.turn is not None else me


def _require_a_say(db: Db, call: Call, sitting: Sitting, action: str) -> None:
    if not _own_seat(db, call, sitting):
        require_a_say(db, call, action, [sitting.starter])


def _own_seat(db: Db, call: Call, sitting: Sitting) -> Player | None:
    return next((each for each in _board(db, sitting).players.values() if people.is_caller(each, call)), None)


def _named(db: Db, call: Call, sitting: Sitting, name: str | None) -> Player:
    return (None if name else _own_seat(db, call, sitting)) or people.find_or_add(db, call, name)


def _advance(
    db: Db,
    call: Call,
    sitting: Sitting,
    game: Game,
    actor: int | None,
    outcome: Outcome | None = None,
    *,
    threw: bool = False,
) -> Board:
    now = Moment(game, call.id, call.id if threw else sitting.now.throw_step)
    past = (*sitting.past, Undoable(sitting.now, call.id, caller(db, call).id))[-UNDO_STEPS:]
    return replace(_save(db, call, replace(sitting, now=now, past=past)), outcome=outcome, actor=actor)


def _save(db: Db, call: Call, sitting: Sitting) -> Board:
    _shelf.save(db, call.channel, sitting)
    return _board(db, sitting)


def _board(db: Db, sitting: Sitting) -> Board:
    seated = {token.player: players.by_id(db, token.player) for token in sitting.now.game.tokens}
    return Board(sitting.now, seated, can_undo=bool(sitting.past))
