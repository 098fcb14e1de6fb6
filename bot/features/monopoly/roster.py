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
    running,
    save,
    store,
)
from bot.table import people
from bot.table.request import Request, caller
from bot.table.stored import players
from bot.table.stored.players import Player
from bot.text import listed, quoted


class Proposal(Struct, frozen=True):
    """A new game that would replace the running one, and waits to be confirmed."""

    id: int


def start(db: Db, request: Request, names: str | None, real_dice: bool = False) -> Board | Proposal:
    caller(db, request)
    order = people.find_or_add_all(db, request, names, rules.MAX_PLAYERS) if names else []
    new = Moment(rules.start([player.id for player in order], real_dice), request.id)
    if not (state := running(db, request.channel)):
        return save(db, request, MonopolyState(new, request.user))
    require_a_say_in_game(db, request, state, "replace the game that is running")
    store.save(db, request.channel, replace(state, proposal=new))
    return Proposal(request.id)


def start_over(db: Db, request: Request, proposal: int) -> Board:
    state = load(db, request)
    if not state.proposal or state.proposal.step != proposal:
        raise Refusal("That question is out of date. Run `/monopoly start` again.")
    require_a_say_in_game(db, request, state, "replace the game that is running")
    return save(db, request, MonopolyState(state.proposal, request.user))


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
        playing = [quoted(each.name) for each in _playing(db, request, state)]
        others = f" Its players are {listed(playing, rules.MAX_PLAYERS)}." if playing else ""
        raise Refusal(f"{quoted(player.name)} is not in the game.{others}")
    if [token.player for token in state.now.game.order] == [player.id]:
        raise Refusal("That is the last player. `/monopoly end` finishes the game.")
    return _take_out(db, request, state, player)


def unseat(db: Db, request: Request, player: int) -> Board:
    """For a bystander whose plain roll put them in the game."""
    state = load(db, request)
    if not state.now.game.token(player):
        raise Refusal("That player is not in the game.")
    return _take_out(db, request, state, players.by_id(db, player))


def status(db: Db, request: Request) -> Board:
    return board(db, request, load(db, request))


def end(db: Db, request: Request, step: int | None = None) -> Board:
    state = load(db, request, step)
    require_a_say_in_game(db, request, state, "end this game")
    return save(db, request, replace(state, now=replace(state.now, step=request.id), ended=True))


def resume(db: Db, request: Request, step: int) -> Board:
    """Takes back the end of the game."""
    state = store.load(db, request.channel)
    if not state or not state.ended or state.now.step != step:
        raise Refusal("That game has been taken up again or replaced, so nothing changed.")
    require_a_say_in_game(db, request, state, "take this game up again")
    return save(db, request, replace(state, now=replace(state.now, step=request.id), ended=False))


def has_player(db: Db, player: Player) -> bool:
    state = store.load(db, player.channel)
    return state is not None and _mentions(state, player)


def erase(db: Db, request: Request, player: Player) -> None:
    if not (state := store.load(db, player.channel)):
        return
    state = replace(state, starter=None if state.starter == player.user else state.starter)
    if not _mentions(state, player):
        store.save(db, player.channel, state)
    elif (game := rules.erase(state.now.game, player.id)).order:
        store.save(db, player.channel, replace(state, now=Moment(game, request.id), past=(), proposal=None))
    else:
        store.clear(db, player.channel)


def copy_of_user(db: Db, user: int) -> dict[str, object]:
    own = {player.id for player in players.of_user(db, user)}
    games = []
    for channel, state in store.everywhere(db):
        tokens = [token for token in state.now.game.tokens if token.player in own]
        if tokens or state.starter == user:
            games.append({"channel_id": channel, "started_it": state.starter == user, "standing": tokens})
    return {"monopoly_games": games}


def merge(db: Db, request: Request, guest: Player, account: Player) -> None:
    """Posted buttons go on working, unless two places become one, which may pass the turn on."""
    if not (state := store.load(db, guest.channel)) or not _mentions(state, guest):
        return

    def merged(moment: Moment) -> Moment:
        return replace(moment, game=rules.merge(moment.game, guest.id, account.id))

    now = merged(state.now)
    past = tuple(replace(step, before=merged(step.before)) for step in state.past)
    if len(now.game.tokens) < len(state.now.game.tokens):
        now, past = replace(now, step=request.id), ()
    proposal = state.proposal and merged(state.proposal)
    store.save(db, guest.channel, replace(state, now=now, past=past, proposal=proposal))


def _mentions(state: MonopolyState, player: Player) -> bool:
    moments = [state.now, state.proposal, *(step.before for step in state.past)]
    return any(token.player == player.id for moment in moments if moment for token in moment.game.tokens)


def _take_out(db: Db, request: Request, state: MonopolyState, player: Player) -> Board:
    if not people.is_caller(player, request):
        require_a_say_in_game(db, request, state, "take someone else out of this game")
    return advance(db, request, state, rules.leave(state.now.game, player.id), player.id)


def _playing(db: Db, request: Request, state: MonopolyState) -> list[Player]:
    named = board(db, request, state).players
    return [named[token.player] for token in state.now.game.order]


def _named(db: Db, request: Request, state: MonopolyState, name: str | None) -> Player:
    """Of several with one name, it is the one who plays, or else the one who has played or could."""
    if not name:
        return own_place(db, request, state) or caller(db, request)
    groups = [_playing(db, request, state), list(board(db, request, state).players.values())]
    if not state.now.game.fixed_order:
        groups.append([player for player in people.visible(db, request) if player.user])
    found = (people.find_among(group, request, name) for group in groups)
    return next(filter(None, found), None) or people.find_or_add(db, request, name)
