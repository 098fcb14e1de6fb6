"""What a fight adds to a plain public roll, whose reply pushes the fight's card out of sight."""

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.rolled import Roll
from bot.features.fights.actions import dying, store
from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.actions.store import FightState
from bot.features.fights.rules import purposes as blows
from bot.features.fights.rules.rights import owes_death_save
from bot.table.request import Request


class Beside(Struct, frozen=True):
    state: FightState
    can_be_applied: bool
    counted: Changed | None = None  # a death save


def roll(db: Db, request: Request, rolls: list[Roll]) -> Beside | None:
    if not (state := store.live(db, request)):
        return None
    if len(rolls) == 1 and dying.is_death_save(rolls[0]):
        actor = store.person(db, request).actor(state.fight)
        if actor and owes_death_save(state.fight, actor):
            counted = dying.count(db, request, state, actor, rolls[0])
            return Beside(counted.state, False, counted)
    return Beside(state, bool(blows.amounts(rolls)))
