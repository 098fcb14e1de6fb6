"""Death saves."""

from bot.db.connection import Db
from bot.engine.rolled import Roll
from bot.engine.systems import death_save
from bot.engine.tree import Expression, SystemRoll
from bot.errors import Refusal
from bot.features.fights.actions import hit_points as changing
from bot.features.fights.actions import store
from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.actions.store import FightState
from bot.features.fights.rules.rights import owes_death_save
from bot.features.fights.rules.state import Effect, Fighter
from bot.features.fights.rules.status import DeathSave
from bot.table import history
from bot.table.request import Request


def roll_for(db: Db, request: Request, id: int, step: int) -> Changed:
    state = store.running(db, request)
    fighter = state.fight.fighter(id)
    if state.step != step or not fighter or not owes_death_save(state.fight, fighter):
        raise Refusal("That death save has been rolled, or is no longer needed, so nothing changed.")
    store.require_may_change(store.person(db, request), [fighter])
    dice = Expression(SystemRoll(death_save.DeathSave()))
    [roll] = history.roll_and_store(db, request, store.roller_for(db, request, fighter), [dice]).rolls
    return count(db, request, state, fighter, roll)


def is_death_save(roll: Roll) -> bool:
    total = roll.expression.total
    return isinstance(total, SystemRoll) and isinstance(total.rule, death_save.DeathSave)


def count(db: Db, request: Request, state: FightState, fighter: Fighter, roll: Roll) -> Changed:
    assert roll.outcome
    change = DeathSave(roll.outcome, state.fight.round)
    return changing.record(db, request, state, Effect(request.id, request.user), [(fighter.id, change)], roll)
