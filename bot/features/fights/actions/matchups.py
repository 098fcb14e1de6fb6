"""A fighter as the target of a question about odds."""

from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.creature import Creature
from bot.dnd.scene import Matchup, unhurt
from bot.features.fights.actions import store
from bot.features.fights.rules import fighter_names
from bot.table.request import Request

_NOBODY = 0  # no fighter has this id


def matchup(db: Db, request: Request, name: str) -> Matchup | None:
    """Against the first fighter of that name whose numbers the caller may see, if there is one."""
    if not (state := store.fight_or_party(db, request)):
        return None
    asking = store.person(db, request)
    if not (
        visible := list(
            filter(asking.may_see, fighter_names.candidates(state.fight, name.strip(), request.user))
        )
    ):
        return None
    target = min(visible, key=lambda each: (each.out, each.id))
    scene, actor = store.scene(db, request, state), asking.actor(state.fight)
    if actor and actor.monster != target.monster:
        return Matchup(scene, actor.id, target.id)
    anyone = unhurt(_NOBODY, Creature(request.name), monster=not target.monster)
    return Matchup(replace(scene, combatants=(*scene.combatants, anyone)), _NOBODY, target.id)
