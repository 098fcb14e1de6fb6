"""Loading and saving a channel's fight, and who is asking."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.errors import Refusal
from bot.features.fights.rules.rights import Person
from bot.features.fights.rules.state import Fight, Fighter, upgraded
from bot.table import monsters_player as monsters
from bot.table.request import Request, caller
from bot.table.stored import players
from bot.table.stored.games import GameStore
from bot.table.stored.players import Player


class Panel(Struct, frozen=True, omit_defaults=True):
    """What one person has chosen so far in their private panel."""

    id: int  # of the interaction that opened it
    actor: int | None = None
    targets: tuple[int, ...] = ()
    edge: int = 0  # 1 for advantage, -1 for disadvantage
    blessed: bool = False
    roll: int | None = None  # the roll that it applies, if it is for that


class FightState(Struct, frozen=True):
    fight: Fight
    id: int  # of the interaction that began the fight
    step: int  # and of the one that last passed the turn on
    active_at: int = 0
    panels: dict[int, Panel] = {}  # by user
    aims: dict[int, tuple[int, ...]] = {}  # each fighter's last single target


_store = GameStore("initiative", FightState)


def load(db: Db, channel: int) -> FightState | None:
    state = _store.load(db, channel)
    return state and replace(state, fight=upgraded(state.fight))


def running(db: Db, request: Request) -> FightState:
    if not (state := load(db, request.channel)):
        raise Refusal("No fight is on here, so nothing changed. `/initiative` starts one.")
    return state


def live(db: Db, request: Request) -> FightState | None:
    """The fight, unless it is a bare turn order or was left uncleared after an earlier session."""
    state = load(db, request.channel)
    if not state or request.time - state.active_at >= request.idle_limit:
        return None
    return state if any(each.status.max_hp for each in state.fight.order) else None


def put(db: Db, channel: int, state: FightState) -> None:
    """A fight that nobody is left in is over."""
    if state.fight.order:
        _store.save(db, channel, state)
    else:
        _store.clear(db, channel)


def save(db: Db, request: Request, state: FightState, fight: Fight | None = None) -> FightState:
    caller(db, request)  # erasing finds a person's channels by their players
    state = replace(with_fight(request, state, fight or state.fight), active_at=request.time)
    put(db, request.channel, state)
    return state


def with_fight(request: Request, state: FightState, fight: Fight) -> FightState:
    """If the turn has passed to someone else, the buttons of the turn before stop working."""
    before = state.fight
    passed = before.begun and fight.order and before.current.id != fight.current.id
    return replace(state, fight=fight, step=request.id if passed else state.step)


def without_panel(state: FightState, request: Request) -> FightState:
    return replace(state, panels={user: each for user, each in state.panels.items() if user != request.user})


def person(db: Db, request: Request) -> Person:
    return Person(request.user, players.gm(db, request.channel) == request.user)


def participant(db: Db, request: Request, fight: Fight) -> Person:
    if not (asking := person(db, request)).takes_part(fight):
        raise Refusal("You are not in this fight. Tap Join, or roll in with `/initiative d20+2`.")
    return asking


def require_may_change(asking: Person, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if not asking.may_change(fighter):
            who = "its player, whoever entered it" if fighter.player else "whoever entered it"
            raise Refusal(f"Only {who} and the GM can change {fighter.name}.")


def require_may_name_gm(db: Db, request: Request, user: int) -> None:
    """A GM sees every monster's numbers, so only someone who has them can hand them on."""
    if request.manages_channel or not (state := load(db, request.channel)):
        return
    asking, named = person(db, request), Person(user, players.gm(db, request.channel) == user)
    if any(f.has_numbers and not (asking.may_see(f) or named.may_see(f)) for f in state.fight.order):
        raise Refusal(
            "A new GM would see the hidden numbers of this fight's monsters. Until it is cleared, only "
            "the GM, whoever entered them, or someone with Manage Channels can name one."
        )


def roller_for(db: Db, request: Request, fighter: Fighter | None) -> Player:
    """Whose dice this fighter's are, in the history."""
    me = caller(db, request)
    if fighter and fighter.monster:
        return monsters.guest(db, request)
    return players.account(db, request.channel, fighter.player) if fighter and fighter.player else me
