"""Why these dice can never make an event. What only its odds can show is left to them."""

from typing import TypeAlias

from bot.engine.bounds import extent, span
from bot.engine.events import (
    LARGEST_GROUP,
    LONGEST_RUN,
    OF_THE_TOTAL,
    SECOND_GROUP,
    TOTAL,
    Before,
    Clause,
    InARow,
    Often,
)
from bot.engine.kept_dice import can_show, is_of_d20s, lots, most_kept
from bot.engine.notation.events import clauses
from bot.engine.notation.spelling import reading
from bot.engine.tree import D20, Event, Node, pools

MAX_ROLLS = 10_000  # in one question

Problem: TypeAlias = tuple[str, list[str]]  # the reason, and events that may have been meant


def why_not(dice: Node, event: Event) -> Problem | None:
    every = [clause for condition in event.conditions() for each in condition for clause in each]
    for clause in every:
        if problem := _of_total(dice, clause) or _of_faces(dice, clause):
            return problem if len(every) == 1 and not event.stretch else (problem[0], [])
    match event.stretch:
        case Often(rolls) | InARow(rolls) if not 1 <= rolls <= MAX_ROLLS:
            return f"Ask about 1 to {MAX_ROLLS:,} rolls.", []
        case Often(rolls, times) | InARow(rolls, times) if times > rolls:
            return f"Nothing comes up {times:,} times in only {rolls:,}.", []
        case InARow(times=0):
            return "A run is at least one roll long.", []
        case Before(rival) if rival == event.condition:
            return "That is the same thing on both sides of `before`.", []
    return None


def _of_total(dice: Node, clause: Clause) -> Problem | None:
    measure, low, high = clause.limits[0]
    if measure != TOTAL:
        return None
    least, most = extent(dice)
    if (low is None or low <= most) and (high is None or high >= least):
        return None
    ends = f"{least} or more" if span(dice)[1] is None else f"from {least} to {most}"
    return (
        f"The total of `{reading(dice)}` is {ends}, so it cannot be `{clause.words.removeprefix('total ')}`.",
        [],
    )


def _of_faces(dice: Node, clause: Clause) -> Problem | None:
    if clause.limits[0].measure in OF_THE_TOTAL:
        return None
    kept = sum(map(most_kept, lots(dice)))
    for (kind, face), _, _ in clause.limits:
        if kind == "natural" and not (d20s := [pool for pool in pools(dice) if pool.die == D20]):
            return f"`nat` is the face of a d20, and `{reading(dice)}` has none.", [f"any {face}"]
        if kind == "natural" and len(d20s) > sum(len(pools(lot)) for lot in lots(dice) if is_of_d20s(lot)):
            return "Those braces may keep another die instead of the d20.", [f"any {face}"]
        showing = d20s if kind == "natural" else pools(dice)
        if kind in ("face", "natural") and not any(can_show(pool, face) for pool in showing):
            total = f"{'no ' if clause.denied else ''}total {face}"
            return f"No die of `{reading(dice)}` shows {face}.", [total]
    if kept < (needed := _dice_needed(clause)):
        return f"`{clause.words}` takes {needed} dice, and `{reading(dice)}` has {kept}.", []
    if clause.words in (clauses.ALL_DIFFERENT.words, clauses.STRAIGHT.words):
        every = pools(dice)
        sides = max(len(pool.die.faces) for pool in every)
        if kept > sides and all(pool.plain and pool.die.numbered for pool in every):
            return f"Those {kept} dice have only {sides} faces between them, so two always match.", []
    if any(limit.measure == LARGEST_GROUP and (limit.low or 2) < 2 for limit in clause.limits):
        return "It takes two or more to be alike.", ["all different"]
    return None


def _dice_needed(clause: Clause) -> int:
    if clause.words in (clauses.ALL_THE_SAME.words, clauses.ALL_DIFFERENT.words, clauses.STRAIGHT.words):
        return 2
    needs = {measure: low or 0 for measure, low, _ in clause.limits}
    if needs.get(SECOND_GROUP):
        return needs[SECOND_GROUP] + needs.get(LARGEST_GROUP, needs[SECOND_GROUP])
    return needs.get(LONGEST_RUN) or sum(needs.values())
