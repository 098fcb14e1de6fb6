"""Starting and ending a game, and who is in it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.errors import Refusal
from bot.features.monopoly import rules
from bot.features.monopoly.state import (
    Board,
    Moment,
    MonopolyState,
    advance,
    board,
    load,
    own_place,
    require_a_say_in_game,
    save,
    store,
)
from bot.table import people
from bot.table.request import Request, caller
from bot.table.stored import players
from bot.table.stored.players import Player
from bot.text import listed, quoted


class Proposal(Struct, frozen=True):
    id: int


def start(db: Db, request: Request, names: str | None, real_dice: bool = False) -> Board | Proposal:
    caller(db, request)
    order = people.find_or_add_all(db, request, names, rules.MAX_PLAYERS) if names else []
    new = Moment(rules.start([player.id for player in order], real_dice), request.id)
    if not (running := store.load(db, request.channel)):
        return save(db, request, MonopolyState(new, request.user))
    require_a_say_in_game(db, request, running, "replace the game that is running")
    store.save(db, request.channel, replace(running, proposal=new))
    return Proposal(request.id)


def start_over(db: Db, request: Request, proposal: int) -> Board:
    running = load(db, request)
    if not running.proposal or running.proposal.step != proposal:
        raise Refusal("That question is out of date. Run `/monopoly start` again.")
    require_a_say_in_game(db, request, running, "replace the game that is running")
    return save(db, request, MonopolyState(running.proposal, request.user))


def join(db: Db, request: Request, name: str | None) -> Board:
    state = load(db, request)
    player = _named(db, request, state, name)
    if player.user is None and not state.now.game.fixed_order:
        raise Refusal(
            "In this game everyone throws for themselves, so a guest could not. Guests need a `players` list."
        )
    return advance(db, request, state, rules.join(state.now.game, player.id), player.id)


def leave(db: Db, request: Request, name: str | None) -> Board:
    state = load(db, request)
    player = _named(db, request, state, name)
    if name and not state.now.game.token(player.id):
        playing = [quoted(players.by_id(db, token.player).name) for token in state.now.game.order]
        others = f" Its players are {listed(playing, rules.MAX_PLAYERS)}." if playing else ""
        raise Refusal(f"{quoted(player.name)} is not in the game.{others}")
    if not people.is_caller(player, request):
        require_a_say_in_game(db, request, state, "take someone else out of this game")
    game = rules.leave(state.now.game, player.id)
    if not game.order:
        raise Refusal("That is the last player. `/monopoly end` finishes the game.")
    return advance(db, request, state, game, player.id)


def status(db: Db, request: Request) -> Board:
    return board(db, request, load(db, request))


def end(db: Db, request: Request) -> Board:
    state = load(db, request)
    require_a_say_in_game(db, request, state, "end this game")
    store.clear(db, request.channel)
    return board(db, request, state)


def seats(db: Db, player: Player) -> bool:
    state = store.load(db, player.channel)
    return state is not None and _names(state, player)


def erase(db: Db, request: Request, player: Player) -> None:
    if not (state := store.load(db, player.channel)):
        return
    state = replace(state, starter=None if state.starter == player.user else state.starter)
    if not _names(state, player):
        store.save(db, player.channel, state)
    elif (game := rules.erase(state.now.game, player.id)).order:
        store.save(db, player.channel, replace(state, now=Moment(game, request.id), past=(), proposal=None))
    else:
        store.clear(db, player.channel)


def merge(db: Db, request: Request, guest: Player, account: Player) -> None:
    """Posted buttons go on working, unless two places become one, which may pass the turn on."""
    if not (state := store.load(db, guest.channel)) or not _names(state, guest):
        return

    def merged(moment: Moment) -> Moment:
        return replace(moment, game=rules.merge(moment.game, guest.id, account.id))

    now = merged(state.now)
    past = tuple(replace(step, before=merged(step.before)) for step in state.past)
    if len(now.game.tokens) < len(state.now.game.tokens):
        now, past = replace(now, step=request.id), ()
    proposal = state.proposal and merged(state.proposal)
    store.save(db, guest.channel, replace(state, now=now, past=past, proposal=proposal))


def _names(state: MonopolyState, player: Player) -> bool:
    moments = [state.now, state.proposal, *(step.before for step in state.past)]
    return any(token.player == player.id for moment in moments if moment for token in moment.game.tokens)


def _named(db: Db, request: Request, state: MonopolyState, name: str | None) -> Player:
    return (None if name else own_place(db, request, state)) or people.find_or_add(db, request, name)
