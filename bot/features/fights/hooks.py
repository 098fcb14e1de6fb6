"""A fight adds its next steps to a plain roll, guards its monsters' numbers, and lets go of the forgotten."""

from functools import partial

from bot.db.connection import Db
from bot.engine.rolled import Roll
from bot.features.fights.actions import attacking as striking
from bot.features.fights.actions import plain_rolls as beside
from bot.features.fights.actions import remembered as characters
from bot.features.fights.actions import store, turns
from bot.features.fights.actions.store import require_may_name_gm
from bot.features.fights.cards import attack_cards as strikes
from bot.features.fights.cards import autocomplete as choices
from bot.features.fights.cards.beside import with_fight
from bot.features.fights.checks import actions as checks
from bot.features.fights.rules import undo as effects
from bot.features.fights.rules.state import Fight
from bot.table.hooks import Addition, AimedRoll, Hooks, Targets
from bot.table.request import Request
from bot.table.stored.players import Player
from bot.table.stored.rolls import Secrecy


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


def _roll_at(
    db: Db, request: Request, dice: str, label: str | None, secrecy: Secrecy | None, target: str
) -> AimedRoll:
    struck = striking.roll_at(db, request, dice, label, secrecy, target)
    private_card = partial(strikes.secret_card, struck) if struck.secrecy else None
    return AimedRoll(private_card, partial(strikes.public_cards, struck))


def _target_choices(db: Db, request: Request, typed: str) -> list[tuple[str, str]]:
    state = turns.show(db, request)
    return choices.target_choices(state.fight if state else Fight(), typed)


HOOKS = Hooks(
    targets=Targets(_roll_at, _target_choices),
    add_to_roll=_add_to_roll,
    erase_player=_erase,
    guard_gm=require_may_name_gm,
)
