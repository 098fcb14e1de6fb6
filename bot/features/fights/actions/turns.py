"""Passing the turn on, and ending the fight."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.errors import Refusal
from bot.features.fights.actions import store
from bot.features.fights.actions.store import FightState
from bot.features.fights.rules import durations as conditions
from bot.features.fights.rules import turn_order as order
from bot.features.fights.rules.rights import Person
from bot.features.fights.rules.state import Fight, Fighter
from bot.features.fights.rules.status import Condition
from bot.table.request import Request, require_a_say


class Passed(Struct, frozen=True):
    state: FightState
    ran_out: list[tuple[Fighter, Condition]]


def show(db: Db, request: Request) -> FightState | None:
    return store.load(db, request.channel)


def status(db: Db, request: Request) -> tuple[Fight, Person]:
    if not (state := show(db, request)):
        raise Refusal("No fight is on here. `/initiative` starts one.")
    return state.fight, store.person(db, request)


def begin(db: Db, request: Request, step: int) -> Passed:
    return _pass(db, request, step, order.begin)


def next_turn(db: Db, request: Request, step: int) -> Passed:
    return _pass(db, request, step, order.next_turn)


def back(db: Db, request: Request, step: int) -> Passed:
    return _pass(db, request, step, order.back)


def about_to_clear(db: Db, request: Request, fight: int) -> FightState:
    state = show(db, request)
    if not state or state.id != fight:
        raise Refusal("That fight is already over, so nothing changed.")
    involved = [user for each in state.fight.order for user in (each.entered_by, each.player)]
    require_a_say(db, request, "end this fight", involved)
    return state


def clear(db: Db, request: Request, fight: int) -> Fight:
    state = about_to_clear(db, request, fight)
    store.save(db, request, state, Fight())
    return state.fight


def _pass(db: Db, request: Request, step: int, move: Callable[[Fight], Fight]) -> Passed:
    state = show(db, request)
    if not state or state.step != step:
        raise Refusal(
            "That turn is already over, so nothing changed. `/initiative` shows where things stand."
        )
    after = store.save(db, request, replace(state, step=request.id), move(state.fight))
    return Passed(after, conditions.ran_out(state.fight, after.fight))
