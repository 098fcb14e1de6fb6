"""Passing the turn on, moving and removing fighters, and ending the fight."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.aftermath import end_concentration
from bot.dnd.status import Concentrate, Condition, Status, changed
from bot.dnd.turn_steps import end_of_turn, start_of_turn
from bot.errors import Refusal
from bot.features.fights.actions import choosing, store, summaries
from bot.features.fights.actions.recorder import Changed, Recorder
from bot.features.fights.rules import durations, fighter_names, turn_order, undo
from bot.features.fights.rules.fight_state import Fight, Fighter, FightState
from bot.features.fights.rules.rights import Person
from bot.features.fights.rules.scores import FightSummary, summary_of
from bot.table.request import Request, require_a_say


class Reordered(Struct, frozen=True):
    changed: Changed  # with what the rules did as one turn ended and the next began
    passed_on: bool
    ran_out: list[tuple[Fighter, Condition]]
    moved: list[Fighter] = []


def show(db: Db, request: Request) -> FightState | None:
    return store.load(db, request.channel)


def status(db: Db, request: Request) -> tuple[Fight, Person]:
    if not (state := show(db, request)):
        raise Refusal("No fight is on here. `/initiative` starts one, and `/party` shows the characters.")
    return state.fight, store.person(db, request)


def begin(db: Db, request: Request, step: int) -> Reordered:
    return _reordered(_at_step(db, request, step), turn_order.begin)


def next_turn(db: Db, request: Request, step: int) -> Reordered:
    recorder = _at_step(db, request, step)
    if now := recorder.fight.now:
        recorder.take(end_of_turn(recorder.scene(), now.fighter, recorder.roll), now.fighter)
    return _reordered(recorder, turn_order.next_turn)


def back(db: Db, request: Request, step: int) -> Reordered:
    """It takes back what the rules did as this turn came, or they would do it twice."""
    recorder = _at_step(db, request, step)
    for effect in recorder.fight.effects:
        if effect.opened and effect.opened == recorder.fight.now and not effect.removed:
            recorder.fight = undo.undo(recorder.fight, effect)
    recorder.fight = turn_order.back(recorder.fight)
    return Reordered(recorder.save(), True, [])


def move(db: Db, request: Request, target: str, before: str | None) -> Reordered:
    state = store.running(db, request)
    _, fighters = choosing.to_change(db, request, target)
    others = fighter_names.find(state.fight, before, request.user, "before") if before else []
    ahead_of = min(others, key=state.fight.order.index, default=None)

    def moved(fight: Fight) -> Fight:
        for fighter in fighters:
            fight = turn_order.move(fight, fighter, ahead_of)
        return fight

    return replace(_reordered(Recorder(db, request, state), moved), moved=fighters)


def remove(db: Db, request: Request, target: str) -> Reordered | FightState:
    """If that is everyone it would end the fight, which comes back unchanged so that they can be asked."""
    state = store.running(db, request)
    _, fighters = choosing.to_change(db, request, target)
    if len(fighters) == len(state.fight.order):
        return about_to_clear(db, request, state.id)
    recorder = Recorder(db, request, state)
    for fighter in fighters:
        recorder.make(end_concentration(recorder.scene(), fighter.id))

    def without_them(fight: Fight) -> Fight:
        fight = undo.remove(fight, recorder.effect, fight.among(tuple(each.id for each in fighters)))
        recorder.effect = fight.effects[-1]
        return fight

    return _reordered(recorder, without_them)


def about_to_clear(db: Db, request: Request, fight: int) -> FightState:
    state = show(db, request)
    if not state or state.id != fight:
        raise Refusal("That fight is already over, so nothing changed.")
    involved = [user for each in state.fight.order for user in (each.entered_by, each.player)]
    require_a_say(db, request, "end this fight", involved)
    return state


def clear(db: Db, request: Request, fight: int) -> FightSummary:
    state = about_to_clear(db, request, fight)
    summary = summary_of(state.fight, state.session)
    summaries.keep(db, request.channel, summary)
    everyone = (*state.fight.removed, *state.fight.order)
    store.hand_back(
        db, request.channel, [replace(each, status=_after_the_fight(each.status)) for each in everyone]
    )
    store.save(db, request, state, Fight())
    return summary


def _after_the_fight(status: Status) -> Status:
    """Wounds, spent slots and conditions with no end stay with a character."""
    lasting = (each for each in status.conditions if not (each.ends or each.held_by or each.repeated_save))
    return replace(changed(status, Concentrate(None)), conditions=tuple(lasting), saved_in=0)


def _at_step(db: Db, request: Request, step: int) -> Recorder:
    state = show(db, request)
    if not state or state.step != step:
        raise Refusal(
            "That turn is already over, so nothing changed. `/initiative` shows where things stand."
        )
    return Recorder(db, request, replace(state, step=request.id))


def _reordered(recorder: Recorder, reorder: Callable[[Fight], Fight]) -> Reordered:
    before = recorder.fight
    after = recorder.fight = reorder(before)
    if after.now and after.now != before.now:
        recorder.effect = replace(recorder.effect, opened=after.now)
        for caster in after.order:
            if durations.spell_has_run_out(after, caster):
                recorder.make(end_concentration(recorder.scene(), caster.id))
        recorder.take(start_of_turn(recorder.scene(), after.now.fighter, recorder.roll), after.now.fighter)
    return Reordered(recorder.save(), after.now != before.now, durations.ran_out(before, after))
