"""Settling blows that were left in doubt."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.limits import check_dice
from bot.engine.rolled import Roll
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.features.fights.actions import bonuses, store
from bot.features.fights.actions import hit_points as changing
from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.actions.store import FightState
from bot.features.fights.rules import saves
from bot.features.fights.rules.state import Doubt, Effect, Fighter
from bot.table import history
from bot.table.request import Request


class Ruled(Struct, frozen=True):
    changed: Changed
    saving_rolls: list[tuple[Fighter, Roll]] = []


def rule(db: Db, request: Request, id: int, fighter: int | None, ruling: int) -> Ruled:
    """Settles one target's doubt, or with no `fighter` all that the caller may."""
    state, effect, doubts = _theirs(db, request, id, fighter)
    return Ruled(_settled(db, request, state, effect, [(each, ruling) for each in doubts]))


def ask_again(db: Db, request: Request, id: int) -> Ruled:
    state, effect, _ = _theirs(db, request, id, None)
    return Ruled(Changed(state, effect, request.name))


def roll_saves(db: Db, request: Request, id: int, typed_bonus: str) -> Ruled:
    """For each monster that is waiting. Players roll their own."""
    state, effect, doubts = _theirs(db, request, id, None)
    dice = bonuses.read(db, request, typed_bonus)
    check_dice([Part(dice, len(doubts))])
    rolled, rulings = [], []
    for doubt in doubts:
        if (fighter := state.fight.fighter(doubt.fighter)) and fighter.monster and doubt.dc is not None:
            test = saves.test(dice.total, doubt.dc, fighter.name)
            [roll] = history.roll_and_store(db, request, store.roller_for(db, request, fighter), [test]).rolls
            rolled.append((fighter, roll))
            rulings.append((doubt, int(bool(roll.success))))
    if not rulings:
        raise Refusal("No monster of yours has a save left to roll, so nothing changed.")
    return Ruled(_settled(db, request, state, effect, rulings), rolled)


def _theirs(db: Db, request: Request, id: int, fighter: int | None) -> tuple[FightState, Effect, list[Doubt]]:
    state = store.running(db, request)
    effect, asking = state.fight.effect(id), store.person(db, request)
    doubts = [each for each in effect.doubts if fighter in (None, each.fighter)] if effect else []
    if not effect or not doubts:
        raise Refusal("That has already been settled, so nothing changed.")
    theirs = [each.id for each in state.fight.order if effect.by == request.user or asking.may_change(each)]
    if not (doubts := [each for each in doubts if each.fighter in theirs]):
        raise Refusal("Only whoever rolled that, its target's player and the GM can settle it.")
    return state, effect, doubts


def _settled(
    db: Db, request: Request, state: FightState, effect: Effect, rulings: list[tuple[Doubt, int]]
) -> Changed:
    changes = {doubt.fighter: doubt.rulings[place].damage for doubt, place in rulings}
    left = tuple(each for each in effect.doubts if each.fighter not in changes)
    return changing.record(db, request, state, replace(effect, doubts=left), changes.items())
