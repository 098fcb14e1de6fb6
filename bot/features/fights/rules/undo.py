"""Changing fighters so that the change can be taken back, and taking it back."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.dnd.status import Change, Status, changed
from bot.features.fights.rules import turn_order
from bot.features.fights.rules.fight_state import Effect, Fight, Fighter, RecordedChange, Removal
from bot.features.fights.rules.scores import rescored

UNDO_DEPTH = 30


def record(
    fight: Fight,
    effect: Effect,
    changes: Iterable[tuple[int, Change]] = (),
    *,
    because_of: int | None = None,
    answer: int | None = None,
) -> Fight:
    """Makes these changes, each to the fighter with its id, as a new effect or as more of an earlier one."""
    recorded = list(effect.changes)
    for id, change in changes:
        if fighter := fight.fighter(id):
            fight = replace(fight, recorded=fight.recorded + 1)
            recorded.append(RecordedChange(fight.recorded, id, change, fighter.status, because_of, answer))
            fight = fight.with_fighter(replace(fighter, status=changed(fighter.status, change)))
    effect = replace(effect, changes=tuple(recorded))
    effects = (*(each for each in fight.effects if each.id != effect.id), effect)
    fight = replace(rescored(fight, fight.effect(effect.id), effect), effects=effects)
    return _dropped(fight, effects[0]) if len(effects) > UNDO_DEPTH else fight


def remove(fight: Fight, effect: Effect, fighters: list[Fighter]) -> Fight:
    before = fight
    for fighter in fighters:
        fight = turn_order.remove(fight, fighter.id)
    removal = Removal(tuple(each.id for each in before.order), before.now, fight.now)
    return record(fight, replace(effect, removed=tuple(fighters), removal=removal))


def undo(fight: Fight, effect: Effect) -> Fight:
    """As if it had never happened: whatever came later is done again without it."""
    fight = take_back(_with_removed_back(fight, effect), effect.id, lambda _: True)
    fight = rescored(fight, fight.effect(effect.id), None)
    return replace(fight, effects=tuple(each for each in fight.effects if each.id != effect.id))


def spare(fight: Fight, effect: Effect, targets: set[int]) -> Fight:
    """Takes back all that an effect did to these targets, with what followed from it."""
    fight = take_back(fight, effect.id, lambda each: each.because_of in targets)
    effect = fight.effect(effect.id) or effect
    blows = tuple(each for each in effect.blows if each.target not in targets)
    rulings = tuple(each for each in effect.rulings if each.fighter not in targets)
    return record(fight, replace(effect, blows=blows, rulings=rulings))


def take_back(fight: Fight, id: int, is_meant: Callable[[RecordedChange], bool]) -> Fight:
    """Some of one effect's changes. The effect stays, with the rest."""
    effect = fight.effect(id)
    assert effect
    gone = {each.number: each.fighter for each in effect.changes if is_meant(each)}
    history = [recorded for each in fight.effects for recorded in each.changes]
    statuses: dict[int, Status] = {}
    redone: dict[int, RecordedChange] = {}
    for recorded in sorted(history, key=lambda each: each.number):
        if recorded.fighter in gone.values():
            before = statuses.setdefault(recorded.fighter, recorded.before)
            if recorded.number not in gone:
                redone[recorded.number] = replace(recorded, before=before)
                statuses[recorded.fighter] = changed(before, recorded.change)

    def restored(fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
        return tuple(replace(each, status=statuses.get(each.id, each.status)) for each in fighters)

    def without_them(each: Effect) -> Effect:
        kept = (redone.get(one.number, one) for one in each.changes if one.number not in gone)
        return replace(each, changes=tuple(kept), removed=restored(each.removed))

    fight = replace(fight, order=restored(fight.order), effects=tuple(map(without_them, fight.effects)))
    return rescored(fight, effect, fight.effect(id))


def made_final(fight: Fight, fighter: int, up_to: int | None = None) -> Fight:
    """This fighter's changes, up to that number, can no longer be taken back."""
    last = fight.recorded if up_to is None else up_to

    def without_them(effect: Effect) -> Effect:
        kept = tuple(each for each in effect.changes if each.fighter != fighter or each.number > last)
        if up_to is None:
            failed = tuple(each for each in effect.failed_rolls if each.fighter != fighter)
            effect = replace(effect, failed_rolls=failed)
        if len(kept) == len(effect.changes):
            return effect
        blows = tuple(each for each in effect.blows if each.target != fighter)
        rulings = tuple(each for each in effect.rulings if each.fighter != fighter or not each.given)
        return replace(effect, changes=kept, blows=blows, rulings=rulings)

    return replace(fight, effects=tuple(map(without_them, fight.effects)))


def changed_elsewhere(fight: Fight, fighter: int, was: Status, now: Status) -> Fight:
    """Something outside the fight has changed a character, and no Undo here may take that back with it.

    What it has spent since, and a new level's hit points, count as there all along. If that does not
    explain how it stands, as after a rest, Undo is over.
    """
    changes = (each for effect in fight.effects for each in effect.changes if each.fighter == fighter)
    if not (history := sorted(changes, key=lambda each: each.number)):
        return made_final(fight, fighter)
    first, gained = history[0].before, now.max_hp - was.max_hp
    status = replace(
        first,
        hp=max(first.hp + gained, 1) if first.hp else 0,
        max_hp=first.max_hp + gained,
        spent_slots=dict(Counter(now.spent_slots) - Counter(was.spent_slots) + Counter(first.spent_slots)),
        spent=dict(Counter(now.spent) - Counter(was.spent) + Counter(first.spent)),
    )
    redone: dict[int, RecordedChange] = {}
    for recorded in history:
        redone[recorded.number] = replace(recorded, before=status)
        status = changed(status, recorded.change)
    if status != now:
        return made_final(fight, fighter)
    effects = (
        replace(effect, changes=tuple(redone.get(each.number, each) for each in effect.changes))
        for effect in fight.effects
    )
    return replace(fight, effects=tuple(effects))


def erase(fight: Fight, user: int) -> Fight:
    """Takes out their characters, their words and their id. The monsters that they entered fight on."""
    theirs = {each.id for each in (*fight.order, *fight.removed) if each.player == user}

    def unsigned(fighters: Iterable[Fighter]) -> tuple[Fighter, ...]:
        others = (each for each in fighters if each.id not in theirs)
        return tuple(replace(each, entered_by=None) if each.entered_by == user else each for each in others)

    def without_them(effect: Effect) -> Effect:
        rulings = tuple(
            replace(each, given=replace(each.given, by=None))
            if each.given and each.given.by == user
            else each
            for each in effect.rulings
        )
        effect = replace(effect, removed=unsigned(effect.removed), rulings=rulings)
        if effect.by == user or effect.actor in theirs:
            return replace(effect, by=None, blows=(), intent=None, repeat_in=None, left_over=None)
        return effect

    for id in theirs:
        fight = made_final(turn_order.remove(fight, id), id)
    return replace(
        fight,
        order=unsigned(fight.order),
        effects=tuple(map(without_them, fight.effects)),
        scores={id: score for id, score in fight.scores.items() if id not in theirs},
    )


def _with_removed_back(fight: Fight, effect: Effect) -> Fight:
    """Each in its old place, and with its turn unless that has moved on since."""
    removal, now = effect.removal, fight.now
    for fighter in effect.removed:
        if not any(_is_the_same(each, fighter) for each in fight.order):
            behind = removal.order[removal.order.index(fighter.id) + 1 :] if removal else ()
            fight = turn_order.put_back(fight, fighter, behind)
    if removal and removal.turn_before and removal.turn_after == now:
        return turn_order.at_turn(fight, removal.turn_before)
    return fight


def _is_the_same(one: Fighter, other: Fighter) -> bool:
    return one.id == other.id or (one.own and other.own and one.player == other.player)


def _dropped(fight: Fight, effect: Effect) -> Fight:
    """What came before a forgotten change goes with it, since `undo` could not make that one again."""
    for fighter, number in {each.fighter: each.number for each in effect.changes}.items():
        fight = made_final(fight, fighter, number)
    return replace(fight, effects=tuple(each for each in fight.effects if each.id != effect.id))
