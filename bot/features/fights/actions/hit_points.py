"""`/fight hp`, and death saves."""

from typing import Literal

from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.judging import Attempt
from bot.dnd.status import MAX_HP, DeathSaveResult, Healing, SetHp, Stabilise, TempHp
from bot.dnd.turn_steps import roll_death_save
from bot.engine.rolled import Roll
from bot.engine.systems import death_save
from bot.engine.tree import SystemRoll
from bot.errors import Refusal
from bot.features.characters import store as characters
from bot.features.fights.actions import choosing, remembered, store, typed
from bot.features.fights.actions.recorder import Changed, Recorder
from bot.features.fights.rules.fight_state import Fighter, FightState
from bot.features.fights.rules.rights import character_of, owes_death_save
from bot.table.request import Request


def change(db: Db, request: Request, text: str, target: str | None) -> Changed:
    if typed.is_stabilising(text):
        return _stabilise(db, request, target)
    state, fighters = choosing.to_change(db, request, target)
    sign, points = typed.hp_change(db, request, text)
    if sign != "=":
        require_hit_points(fighters)
    if sign == "+":
        require_alive(fighters)
    recorder, roll = Recorder(db, request, state), None
    if points.dice and (sign in ("+", "-") or all(each.character for each in fighters)):
        roller = character_of(state.fight, request.user) if fighters[0].character else fighters[0]
        [roll] = recorder.roll(roller.id if roller else 0, [points.dice])
    for fighter in fighters:
        amount = min(max(roll.total, 0), MAX_HP) if roll else points.drawn(request)
        if sign == "-":
            amounts = typed.by_damage_type(roll.expression, roll) if roll else {points.damage_type: amount}
            recorder.land(fighter.id, [Attempt("", amounts=amounts)])
        elif sign == "=":
            recorder.make([(fighter.id, SetHp(amount, points.out_of))], fighter.id)
        else:
            recorder.make([(fighter.id, Healing(amount) if sign == "+" else TempHp(amount))])
    changed = recorder.save(roll)
    for fighter in changed.state.fight.among(tuple(each.id for each in fighters if not each.status.max_hp)):
        _remember_maximum(db, request, changed.state, fighter)
    return changed


def roll_against_death(db: Db, request: Request, id: int, step: int) -> Changed:
    states = store.fight_and_party(db, request.channel, request.user)
    state = next((each for each in states if each.step == step), None)
    fighter = state and state.fight.fighter(id)
    if not state or not fighter or not owes_death_save(state, fighter):
        raise Refusal("That death save has been rolled, or is no longer needed, so nothing changed.")
    store.require_may_change(store.person(db, request), [fighter])
    recorder = Recorder(db, request, state)
    roll, save = roll_death_save(recorder.scene()[id], _round(state), recorder.roll)
    recorder.make([(id, save)])
    return recorder.save(roll)


def count_death_save(db: Db, request: Request, roll: Roll) -> Changed | Literal["not due"] | None:
    """None unless this plain roll is a death save, and the fighter that the caller acts for is dying."""
    total = roll.expression.total
    if not (isinstance(total, SystemRoll) and isinstance(total.rule, death_save.DeathSave) and roll.outcome):
        return None
    state = store.live(db, request) or store.party(db, request.channel, request.user)
    fighter = state and store.person(db, request).actor(state.fight)
    if not state or not fighter or not (fighter.character and fighter.status.dying):
        return None
    if not owes_death_save(state, fighter):
        return "not due"
    recorder = Recorder(db, request, state)
    recorder.make([(fighter.id, DeathSaveResult(roll.outcome, _round(state)))])
    return recorder.save(roll)


def require_hit_points(fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if not fighter.status.max_hp:
            raise Refusal(f"{fighter.name} has no hit points yet. Set them first, as with `/fight hp =22`.")


def require_alive(fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if fighter.status.dead:
            raise Refusal(f"{fighter.name} is dead, and beyond healing. `/fight hp =1` brings them back.")


def _stabilise(db: Db, request: Request, target: str | None) -> Changed:
    state, fighters = choosing.to_change(db, request, target, any_player=True)
    if not (dying := [each for each in fighters if each.character and each.status.dying]):
        raise Refusal(f"{fighters[0].name} is not dying, so nothing changed.")
    recorder = Recorder(db, request, state)
    recorder.make((each.id, Stabilise()) for each in dying)
    return recorder.save()


def _round(state: FightState) -> int:
    return 0 if state.between_fights else state.fight.round


def _remember_maximum(db: Db, request: Request, state: FightState, fighter: Fighter) -> None:
    if character := store.character_behind(db, request.channel, fighter):
        characters.revise(db, character, replace(character.creature, hp=fighter.status.max_hp))
        characters.set_status(db, character, fighter.status)
    else:
        remembered.remember_as(db, request, state.fight, fighter)
