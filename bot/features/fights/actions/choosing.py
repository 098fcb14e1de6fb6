"""Whom a `/fight` command is about."""

from bot.db.connection import Db
from bot.errors import Refusal, Remedy
from bot.features.fights.actions import store
from bot.features.fights.rules import fighter_names
from bot.features.fights.rules.fight_state import Fighter, FightState
from bot.features.fights.rules.rights import character_of
from bot.table.request import Request


def to_change(
    db: Db, request: Request, target: str | None, *, any_player: bool = False
) -> tuple[FightState, list[Fighter]]:
    """With `any_player`, whoever takes part may choose any player's fighter, and not only their own."""
    state = None if target else store.with_own_fighter(db, request)
    if not (state := state or store.fight_or_party(db, request)):
        raise Refusal(
            "No fight is on here and you have no character, so nothing changed. "
            "`/initiative` starts a fight, and `/character import` makes a character."
        )
    fight, asking = state.fight, store.person(db, request)
    if target:
        fighters = fighter_names.find(fight, target, asking.user)
        guarded = [each for each in fighters if each.monster or not (any_player and asking.takes_part(fight))]
        store.require_may_change(asking, guarded)
        return state, fighters
    if own := character_of(fight, asking.user):
        return state, [own]
    offered = [each for each in fight.order if asking.may_change(each)][: fighter_names.MOST_OFFERS]
    raise Refusal(
        "You have no character here. " + ("Who is meant?" if offered else "`/initiative` enters one."),
        remedies=[Remedy(each.name, {"target": fighter_names.handle(fight, each)}) for each in offered],
    )
