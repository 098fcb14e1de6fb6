"""A fight adds its next steps to a plain roll, guards its monsters' numbers, and lets go of the forgotten."""

from functools import partial

from bot.db.connection import Db
from bot.engine.rolled import Roll
from bot.features.fights.actions import beside, characters, store
from bot.features.fights.actions.store import require_may_name_gm
from bot.features.fights.cards.beside import with_fight
from bot.features.fights.checks import actions as checks
from bot.features.fights.rules import effects
from bot.table.hooks import Addition, Hooks
from bot.table.request import Request
from bot.table.stored.players import Player


def _erase(db: Db, request: Request, player: Player) -> None:
    checks.erase(db, request, player)
    characters.forget(db, player.channel, request.user)
    if state := store.load(db, player.channel):
        state = store.with_fight(
            request, store.without_panel(state, request), effects.erase(state.fight, request.user)
        )
        store.put(db, player.channel, state)


def _add_to_roll(db: Db, request: Request, rolls: list[Roll]) -> Addition | None:
    found = beside.roll(db, request, rolls)
    return partial(with_fight, roll=request.id, beside=found) if found else None


HOOKS = Hooks(add_to_roll=_add_to_roll, erase_player=_erase, guard_gm=require_may_name_gm)
