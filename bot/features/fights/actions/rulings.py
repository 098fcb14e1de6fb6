"""The table's word: answering what the rules could not know, overruling what they did, and Undo."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.aftermath import CONCENTRATION, is_concentrating
from bot.dnd.judging import judge
from bot.dnd.saves import roll_save
from bot.dnd.spending import legendary_resistances_left
from bot.engine.limits import check_dice
from bot.engine.tree import Expression, Part
from bot.errors import Refusal
from bot.features.fights.actions import attacking, bonuses, store
from bot.features.fights.actions.attacking import AttackResult
from bot.features.fights.actions.recorder import Changed, Recorder
from bot.features.fights.rules import undo
from bot.features.fights.rules.fight_state import (
    Effect,
    Fighter,
    FightState,
    GivenAnswer,
    PendingRuling,
    TargetBlows,
)
from bot.features.fights.rules.overruling import Overruling, overrulings
from bot.table.request import Request

_TOO_LATE = "That has already been taken back, or it is too long ago, so nothing changed."
_WHO_OVERRULES = "The GM can, and each player for their own."


class OverrulingOffers(Struct, frozen=True):
    effect: int
    offers: list[tuple[Fighter, Overruling]]
    resistances_left: dict[int, int]  # legendary ones, by fighter


class Overruled(Struct, frozen=True):
    fighter: Fighter
    overruling: Overruling
    result: Changed | AttackResult


def answer(db: Db, request: Request, id: int, fighter: int | None, place: int) -> Changed:
    """For one target, or with no `fighter` for all that the caller may."""
    recorder, questions = _theirs(db, request, id, lambda each: fighter in (None, each.fighter))
    for question in questions:
        if place < len(question.answers):
            _give(recorder, request, question, place)
    return _with_all_answers(db, request, recorder.save())


def roll_saves(db: Db, request: Request, id: int, own: bool, typed_bonus: str | None) -> Changed | str:
    """The caller's own, or else the monsters'. With a bonus to ask for, it gives the save's name."""
    recorder, questions = _theirs(db, request, id, lambda each: each.dc is not None)
    savers = {
        each.id: each
        for each in recorder.fight.order
        if (each.player == request.user if own else each.monster)
    }
    if not (questions := [each for each in questions if each.fighter in savers]):
        whose = "You have no" if own else "No monster of yours has a"
        raise Refusal(f"{whose} save left to roll there, so nothing changed.")
    first = questions[0]
    name = f"{first.ability.title()} save" if first.ability else "Saving throw"
    if first.ability and savers[first.fighter].own:
        bonus = bonuses.find(db, request, name, typed_bonus)
        dice = bonus.expression if bonus else None
    else:
        dice = None if typed_bonus is None else bonuses.read(db, request, typed_bonus)
    return _roll_saves(db, request, recorder, [first] if own else questions, dice) if dice else name


def ask_again(db: Db, request: Request, id: int) -> Changed:
    recorder, _ = _theirs(db, request, id, lambda _: True)
    return _with_all_answers(
        db, request, Changed(recorder.state, recorder.effect, request.name, store.person(db, request))
    )


def undo_answer(db: Db, request: Request, id: int) -> Changed:
    """The caller's own latest answer, or else the latest that they could have given. It is asked again."""
    state, effect = _with_effect(db, request, id)
    theirs = _may_settle(db, request, state, effect)
    given = [each.given for each in effect.rulings if each.given and each.fighter in theirs]
    if not given:
        raise Refusal("You have no answer there to take back, so nothing changed.")
    gone = {max(given, key=lambda each: (each.by == request.user, each.interaction)).interaction}
    for question in effect.rulings:
        if question.raised_by in gone and question.given:
            gone.add(question.given.interaction)
    recorder = Recorder(db, request, state, effect)
    recorder.take_back(each.number for each in effect.changes if each.answer in gone)
    asked = [each for each in effect.rulings if each.raised_by not in gone]
    again = [each for each in asked if each.given and each.given.interaction in gone]
    unsettled = {each.fighter for each in again if each.about != "check"}
    recorder.effect = replace(
        recorder.effect,
        rulings=tuple(replace(each, given=None) if each in again else each for each in asked),
        blows=tuple(
            TargetBlows(each.target, each.attempts) if each.target in unsettled else each
            for each in effect.blows
        ),
    )
    return _with_all_answers(db, request, recorder.save())


def undo_all(db: Db, request: Request, id: int) -> Changed:
    state, effect = _with_effect(db, request, id)
    asking = store.person(db, request)
    touched = [*state.fight.among(effect.touched), *effect.removed]
    theirs = all(map(asking.may_change, touched)) if touched else asking.is_gm
    if effect.by != request.user and not theirs:
        raise Refusal("Only whoever did that, whoever it was done to and the GM can take it back.")
    fight = undo.undo(state.fight, effect)
    if effect.roll and effect.intent:  # so that Apply knows what it was, and what it costs
        fight = undo.record(fight, Effect(effect.id, effect.by, roll=effect.roll, intent=effect.intent))
    return Changed(store.save(db, request, state, fight), effect, request.name, asking)


def offer_overrulings(db: Db, request: Request, id: int) -> OverrulingOffers:
    state, effect = _with_effect(db, request, id)
    offers = _allowed(db, request, state, effect)
    if not offers:
        raise Refusal(f"There is nothing in that for you to overrule. {_WHO_OVERRULES}")
    left = {each.id: legendary_resistances_left(each.creature, each.status) for each, _ in offers}
    return OverrulingOffers(id, offers, left)


def overrule(db: Db, request: Request, id: int, key: int) -> Overruled:
    state, effect = _with_effect(db, request, id)
    if not (chosen := [each for each in _allowed(db, request, state, effect) if each[1].key == key]):
        if any(each.key == key for each in overrulings(store.scene(db, request, state), effect)):
            raise Refusal(f"That is not for you to overrule. {_WHO_OVERRULES}")
        raise Refusal("That has already been overruled, so nothing changed.")
    [(fighter, overruling)] = chosen
    if overruling.roll_without and (intent := effect.intent):
        intent = replace(intent, ignored=intent.ignored | {overruling.roll_without})
        state = replace(state, fight=undo.undo(state.fight, effect))
        return Overruled(fighter, overruling, attacking.carry_out(db, request, state, intent))
    recorder = Recorder(db, request, state, effect, secrecy=effect.intent.secrecy if effect.intent else None)
    recorder.take_back(overruling.instead_of)
    if overruling.ruling and (blows := effect.blows_at(fighter.id)):
        stale = [each for each in effect.rulings if each.fighter == fighter.id]
        recorder.effect = replace(recorder.effect, rulings=tuple(r for r in effect.rulings if r not in stale))
        recorder.land(fighter.id, blows.attempts, overruling.ruling)
    recorder.make(overruling.changes, None if overruling.ruling else fighter.id)
    return Overruled(fighter, overruling, recorder.save())


def _allowed(db: Db, request: Request, state: FightState, effect: Effect) -> list[tuple[Fighter, Overruling]]:
    """Rolling again takes back what was done to every target, and is for no secret roll but one's own."""
    asking = store.person(db, request)
    may_undo = all(map(asking.may_change, state.fight.among(effect.touched)))
    secret = bool(effect.intent and effect.intent.secrecy) and effect.by != request.user
    if secret and not asking.is_gm:
        return []
    return [
        (fighter, each)
        for each in overrulings(store.scene(db, request, state), effect)
        if (fighter := state.fight.fighter(each.fighter)) and asking.may_change(fighter)
        if not each.roll_without or (may_undo and not secret)
    ]


def _with_effect(db: Db, request: Request, id: int) -> tuple[FightState, Effect]:
    state = store.with_effect(db, request, id)
    effect = state.fight.effect(id) if state else None
    if not state or not effect or not effect.can_be_undone:
        raise Refusal(_TOO_LATE)
    return state, effect


def _may_settle(db: Db, request: Request, state: FightState, effect: Effect) -> set[int]:
    asking = store.person(db, request)
    return {each.id for each in state.fight.order if effect.by == request.user or asking.may_change(each)}


def _theirs(
    db: Db, request: Request, id: int, is_meant: Callable[[PendingRuling], bool]
) -> tuple[Recorder, list[PendingRuling]]:
    """Each fighter's first open question, where it is meant and the caller may answer it."""
    state = store.with_effect(db, request, id)
    effect = state.fight.effect(id) if state else None
    questions = list(filter(is_meant, effect.next_questions)) if effect else []
    if not state or not effect or not questions:
        raise Refusal("That has already been settled, so nothing changed.")
    theirs = _may_settle(db, request, state, effect)
    if not (questions := [each for each in questions if each.fighter in theirs]):
        raise Refusal("Only whoever rolled that, its target's player and the GM can settle it.")
    return Recorder(db, request, state, effect, answering=True), questions


def _roll_saves(
    db: Db, request: Request, recorder: Recorder, questions: list[PendingRuling], dice: Expression
) -> Changed:
    check_dice([Part(dice, len(questions))])
    for question in questions:
        blows = recorder.effect.blows_at(question.fighter) if question.about == "save" else None
        save = roll_save(
            replace(recorder.scene()[question.fighter], saving_rolls={}),
            question.ability,
            question.dc,
            recorder.roll,
            reason=question.reason,
            magical=bool(blows and any(each.magical for each in blows.attempts)),
            typed=dice.total,
        )
        recorder.saves.append(save)
        _give(recorder, request, question, 1 if save.passed else 0)
    return _with_all_answers(db, request, recorder.save())


def _give(recorder: Recorder, request: Request, question: PendingRuling, place: int) -> None:
    rulings, chosen = list(recorder.effect.rulings), question.answers[place]
    rulings[rulings.index(question)] = replace(question, given=GivenAnswer(place, request.user, request.id))
    recorder.effect = replace(recorder.effect, rulings=tuple(rulings))
    if question.about not in ("check", "purpose") and (blows := recorder.effect.blows_at(question.fighter)):
        recorder.land(question.fighter, blows.attempts, chosen.ruling)
    else:
        recorder.make(chosen.changes, question.fighter)
    if not is_concentrating(recorder.scene()[question.fighter]):
        moot = [
            each
            for each in recorder.effect.waiting
            if (each.fighter, each.reason) == (question.fighter, CONCENTRATION)
        ]
        recorder.effect = replace(
            recorder.effect, rulings=tuple(r for r in recorder.effect.rulings if r not in moot)
        )


def _with_all_answers(db: Db, request: Request, changed: Changed) -> Changed:
    """The card of questions is edited in place, so it tells of every answer so far."""
    effect, scene = changed.effect, store.scene(db, request, changed.state)
    answered = {
        each.fighter for each in effect.rulings if each.given and changed.state.fight.fighter(each.fighter)
    }
    judgements = {
        each.target: judge(scene, each.target, each.attempts, each.ruling)
        for each in effect.blows
        if each.target in answered
    }
    return replace(changed, changes=[each for each in effect.changes if each.answer], judgements=judgements)
