"""What `/fight` does to fighters, and Undo."""

from collections.abc import Iterable

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.rolled import Roll
from bot.errors import Refusal, Remedy
from bot.features.fights.actions import remembered as characters
from bot.features.fights.actions import store, typed
from bot.features.fights.actions.store import FightState
from bot.features.fights.rules import durations as conditions
from bot.features.fights.rules import targets as names
from bot.features.fights.rules import turn_order as order
from bot.features.fights.rules import undo as effects
from bot.features.fights.rules.rights import Person, character_of
from bot.features.fights.rules.state import Effect, Fight, Fighter
from bot.features.fights.rules.status import MAX_HP, Change, Damage, Healing, Relieve, SetHp, TempHp
from bot.table import history
from bot.table.request import Request
from bot.text import quoted


class Changed(Struct, frozen=True):
    state: FightState
    effect: Effect
    by: str  # their name
    roll: Roll | None = None


def hit_points(db: Db, request: Request, text: str, target: str | None) -> Changed:
    state, asking = store.running(db, request), store.person(db, request)
    sign, points = typed.hp_change(db, request, text)
    fighters = _theirs(state.fight, asking, target)
    if sign != "=":
        require_hit_points(fighters)
    roll = None
    if points.dice and (sign in ("+", "-") or all(each.character for each in fighters)):
        roller = store.roller_for(db, request, _rolls_it(state.fight, asking, fighters))
        [roll] = history.roll_and_store(db, request, roller, [points.dice]).rolls

    def change() -> Change:
        amount = min(max(roll.total, 0), MAX_HP) if roll else points.drawn(request)
        if sign == "=":
            return SetHp(amount, points.out_of)
        return Damage(amount) if sign == "-" else Healing(amount) if sign == "+" else TempHp(amount)

    changes = [(each.id, change()) for each in fighters]
    changed = record(db, request, state, Effect(request.id, request.user), changes, roll)
    first_counted = tuple(each.id for each in fighters if not each.status.max_hp)
    for fighter in changed.state.fight.among(first_counted):
        characters.remember_as(db, request, changed.state.fight, fighter)
    return changed


def condition(db: Db, request: Request, text: str, target: str | None, rounds: int | None) -> Changed:
    state = store.running(db, request)
    fight, (name, ending) = state.fight, typed.condition(text)
    fighters = _theirs(fight, store.person(db, request), target)
    changes: list[tuple[int, Change]]
    if ending:
        changes = [(each.id, Relieve(name)) for each in fighters if conditions.has(fight, each, name)]
        if not changes:
            present = dict.fromkeys(c.text for each in fighters for c in conditions.active(fight, each))
            remedies = [Remedy(f"End {each}", {"text": f"end {each}"}) for each in present]
            raise Refusal(f"There is no {quoted(name)} to end there.", remedies=remedies[: names.MOST_OFFERS])
    else:
        changes = [
            (f.id, change) for f in fighters for change in conditions.afflicting(fight, f, name, rounds)
        ]
    return record(db, request, state, Effect(request.id, request.user), changes)


def remove(db: Db, request: Request, target: str) -> Changed:
    state = store.running(db, request)
    fighters = _theirs(state.fight, store.person(db, request), target)
    if len(fighters) == len(state.fight.order) > 1:  # with nobody left, there would be no fight to undo it in
        raise Refusal("That is everyone. To end the fight, tap Clear on `/initiative`.")
    fight = effects.remove(state.fight, Effect(request.id, request.user), fighters)
    return Changed(store.save(db, request, state, fight), fight.effects[-1], request.name)


def move(db: Db, request: Request, target: str, before: str | None) -> Changed:
    state = store.running(db, request)
    fight, fighters = state.fight, _theirs(state.fight, store.person(db, request), target)
    others = names.find(fight, before, request.user, "before") if before else []
    ahead_of = min(others, key=fight.order.index, default=None)
    for fighter in fighters:
        fight = order.move(fight, fighter, ahead_of)
    moved = Effect(request.id, request.user, aimed_at=tuple(each.id for each in fighters))
    return Changed(store.save(db, request, state, fight), moved, request.name)


def undo(db: Db, request: Request, id: int) -> Changed:
    state = store.load(db, request.channel)
    effect = state.fight.effect(id) if state else None
    if not state or not effect or not (effect.marks or effect.removed or effect.doubts):
        raise Refusal("That has already been taken back, or it is too long ago, so nothing changed.")
    asking = store.person(db, request)
    touched = [*state.fight.among(effect.touched), *effect.removed]
    theirs = all(map(asking.may_change, touched)) if touched else asking.is_gm
    if effect.by != request.user and not theirs:
        raise Refusal("Only whoever did that, whoever it was done to and the GM can take it back.")
    return Changed(store.save(db, request, state, effects.undo(state.fight, effect)), effect, request.name)


def record(
    db: Db,
    request: Request,
    state: FightState,
    effect: Effect,
    changes: Iterable[tuple[int, Change]],
    roll: Roll | None = None,
) -> Changed:
    fight = effects.record(state.fight, effect, changes)
    return Changed(store.save(db, request, state, fight), fight.effects[-1], request.name, roll)


def require_hit_points(fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if not fighter.status.max_hp:
            raise Refusal(f"{fighter.name} has no hit points yet. Set them first, as with `/fight hp =22`.")


def _theirs(fight: Fight, asking: Person, target: str | None) -> list[Fighter]:
    if target:
        fighters = names.find(fight, target, asking.user)
        store.require_may_change(asking, fighters)
        return fighters
    if own := character_of(fight, asking.user):
        return [own]
    offered = [each for each in fight.order if asking.may_change(each)][: names.MOST_OFFERS]
    raise Refusal(
        "You have no character in this fight. "
        + ("Who is meant?" if offered else "`/initiative` enters one."),
        remedies=[Remedy(each.name, {"target": names.handle(fight, each)}) for each in offered],
    )


def _rolls_it(fight: Fight, asking: Person, fighters: list[Fighter]) -> Fighter | None:
    return character_of(fight, asking.user) if fighters[0].character else fighters[0]
