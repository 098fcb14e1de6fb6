"""Changing fighters, and taking a change back."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.features.fights.rules import turn_order as order
from bot.features.fights.rules.state import Effect, Fight, Fighter, Mark
from bot.features.fights.rules.status import Change, Status, changed

UNDO_DEPTH = 30


def record(fight: Fight, effect: Effect, changes: Iterable[tuple[int, Change]] = ()) -> Fight:
    """Makes these changes, each to the fighter with its id, as a new effect or as more of an earlier one."""
    marks = list(effect.marks)
    for id, change in changes:
        if fighter := fight.fighter(id):
            fight = replace(fight, marked=fight.marked + 1)
            marks.append(Mark(fight.marked, id, change, fighter.status))
            fight = fight.with_fighter(replace(fighter, status=changed(fighter.status, change)))
    effects = [*(each for each in fight.effects if each.id != effect.id), replace(effect, marks=tuple(marks))]
    fight = replace(fight, effects=tuple(effects))
    return _dropped(fight, effects[0]) if len(effects) > UNDO_DEPTH else fight


def remove(fight: Fight, effect: Effect, fighters: list[Fighter]) -> Fight:
    for fighter in fighters:
        fight = order.remove(fight, fighter.id)
    return record(fight, replace(effect, removed=tuple(fighters)))


def undo(fight: Fight, effect: Effect) -> Fight:
    """As if it had never happened: whatever came later is done again without it."""
    for fighter in effect.removed:
        if not any(each.own and fighter.own and each.player == fighter.player for each in fight.order):
            fight, _ = order.enter(fight, fighter)
    marks = sorted((mark for each in fight.effects for mark in each.marks), key=lambda mark: mark.number)
    statuses: dict[int, Status] = {}
    redone: dict[int, Mark] = {}
    for mark in marks:
        if mark.fighter in effect.touched:
            before = statuses.setdefault(mark.fighter, mark.before)
            if mark not in effect.marks:
                redone[mark.number] = replace(mark, before=before)
                statuses[mark.fighter] = changed(before, mark.change)

    def restored(fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
        return tuple(replace(each, status=statuses.get(each.id, each.status)) for each in fighters)

    kept = (
        replace(
            each, marks=tuple(redone.get(m.number, m) for m in each.marks), removed=restored(each.removed)
        )
        for each in fight.effects
        if each.id != effect.id
    )
    return replace(fight, order=restored(fight.order), effects=tuple(kept))


def made_final(fight: Fight, fighter: int, up_to: int) -> Fight:
    """This fighter's marks, up to that number, can no longer be taken back."""
    kept = (
        replace(each, marks=tuple(m for m in each.marks if m.fighter != fighter or m.number > up_to))
        for each in fight.effects
    )
    return replace(fight, effects=tuple(kept))


def erase(fight: Fight, user: int) -> Fight:
    """Takes out their characters, and their id. The monsters that they entered fight on."""

    def unsigned(fighters: Iterable[Fighter]) -> tuple[Fighter, ...]:
        others = (each for each in fighters if each.player != user)
        return tuple(replace(each, entered_by=None) if each.entered_by == user else each for each in others)

    for fighter in (*fight.order, *(gone for effect in fight.effects for gone in effect.removed)):
        if fighter.player == user:
            fight = made_final(order.remove(fight, fighter.id), fighter.id, fight.marked)
    effects = (
        replace(each, removed=unsigned(each.removed), by=None, repeat=None)
        if each.by == user
        else replace(each, removed=unsigned(each.removed))
        for each in fight.effects
    )
    return replace(fight, order=unsigned(fight.order), effects=tuple(effects))


def _dropped(fight: Fight, effect: Effect) -> Fight:
    """What came before a forgotten mark goes with it, since `undo` could not do that one again."""
    for mark in effect.marks:
        fight = made_final(fight, mark.fighter, mark.number)
    return replace(fight, effects=tuple(each for each in fight.effects if each.id != effect.id))
