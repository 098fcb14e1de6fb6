"""Trials of an event, as arrays. One trial is a roll, or for a question about many rolls, all of them."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.engine.bounds import dice_per_roll
from bot.engine.events import (
    LARGEST_GROUP,
    RUNS,
    Before,
    Condition,
    InARow,
    Measure,
    Often,
    holds,
    looks_at_faces,
)
from bot.engine.kept_dice import Lot, is_of_d20s, lots, total_from
from bot.engine.simulation import sampler
from bot.engine.simulation.generators import Draw, Values
from bot.engine.simulation.workload import MAX_SECONDS, seconds_per_roll
from bot.engine.tree import FAILURE, SUCCESS, Dice, Event, Expression, Group, Node, pools
from bot.errors import Refusal

Flags = NDArray[np.bool_]

_DICE_AT_ONCE = 1 << 18
_NO_DIE = np.iinfo(np.int64).max  # fills the rows of a table, and sorts last


def sample_event(total: Node, event: Event, trials: int, draw: Draw) -> sampler.SimulatedRolls:
    """Its totals are 1 for a trial in which the event happened, and 0 for any other."""
    at_once = max(int(_DICE_AT_ONCE / max(sum(map(dice_per_roll, pools(total))), 1)), 1)

    def rolled(rolls: int) -> list[Flags]:
        parts = [_judged(total, event, size, draw) for size in sampler.batches(rolls, at_once)]
        return [np.concatenate(each) for each in zip(*parts, strict=True)]

    if isinstance(stretch := event.stretch, Before):
        affordable = MAX_SECONDS / seconds_per_roll(Expression(total, event))
        successes = _races(rolled, trials, at_once, affordable)
    else:
        stretch = stretch or Often(1)
        successes = sum(
            int(_over(stretch, rolled(size * stretch.rolls)[0].reshape(size, stretch.rolls)).sum())
            for size in sampler.batches(trials, max(at_once // stretch.rolls, 1))
        )
    counts = {total: count for total, count in enumerate((trials - successes, successes)) if count}
    return sampler.SimulatedRolls(
        list(counts), list(counts.values()), {FAILURE: trials - successes, SUCCESS: successes}
    )


def _over(stretch: Often | InARow, happened: Flags) -> Flags:
    if isinstance(stretch, InARow):
        return np.asarray(_streaks(happened).max(axis=1) >= stretch.times)
    times = happened.sum(axis=1)
    return np.asarray(
        (times >= stretch.least) & (times <= (stretch.rolls if stretch.most is None else stretch.most))
    )


def _races(rolled: Callable[[int], list[Flags]], trials: int, at_once: int, affordable: float) -> int:
    """Rolls on and on. Each roll that makes either side ends one trial, and the next begins."""
    wins = ended = rolls = 0
    while ended < trials:
        first, rival = rolled(at_once)
        results = (~rival)[first | rival][: trials - ended]
        wins, ended, rolls = wins + int(results.sum()), ended + len(results), rolls + at_once
        if ended < trials and rolls * trials > affordable * (2 * ended + 10):
            raise Refusal("Those two come up too seldom to simulate that many waits for one of them.")
    return wins


def _judged(total: Node, event: Event, rolls: int, draw: Draw) -> list[Flags]:
    conditions: tuple[Condition, ...] = event.conditions()
    faces = naturals = np.full((rolls, 1), _NO_DIE)
    if looks_at_faces(*conditions):
        tables = [(lot, _kept(lot, rolls, draw)) for lot in lots(total)]
        totals = total_from(total, (_sum(lot, table) for lot, table in tables), np.minimum, np.maximum)
        faces = np.sort(np.hstack([table for _, table in tables]), axis=1)
        naturals = np.hstack([naturals, *(table for lot, table in tables if is_of_d20s(lot))])
    else:
        totals = sampler.totals_of(total, rolls, draw)
    targets = sampler.totals_of(event.target, rolls, draw) if event.target else 0

    @cache
    def measured(measure: Measure) -> Values:
        match measure.kind:
            case "total" | "lead":
                return np.asarray(totals - (targets if measure.kind == "lead" else 0))
            case "parity":
                return np.asarray(totals % 2)
            case "face" | "natural":
                return np.asarray(
                    ((faces if measure.kind == "face" else naturals) == measure.face).sum(axis=1)
                )
            case "largest" | "second":
                return _group_sizes(faces)[:, -1 if measure == LARGEST_GROUP else -2]
            case "longest run" | "runs":
                return _runs(faces, longest=measure != RUNS)

    return [holds(condition, measured) for condition in conditions]


def _kept(lot: Lot, rolls: int, draw: Draw) -> Values:
    """A row for each roll, with the value of each die that counts."""
    table = np.hstack([_thrown(pool, rolls, draw) for pool in pools(lot)])
    if keep := lot.keep:
        table.sort(axis=1)
        sizes, places = (table != _NO_DIE).sum(axis=1, keepdims=True), np.arange(table.shape[1])
        named = places >= sizes - keep.count if keep.highest else places < keep.count
        return np.where(named == keep.drop, _NO_DIE, table)
    return table


def _thrown(dice: Dice, rolls: int, draw: Draw) -> Values:
    first = sampler.standing_places(dice, rolls * dice.count, draw)
    values, less = sampler.faces_at(dice, first), bool(dice.explode and dice.explode.penetrating)
    extras = [(of, sampler.faces_at(dice, at) - less) for of, at in sampler.explosions(dice, first, draw)]
    if dice.explode and dice.explode.compound:
        for owners, faces in extras:
            values[owners] += faces
        extras = []
    columns = _extra_columns(dice, extras, rolls) if extras else []
    return np.hstack([_clamped(dice, values).reshape(rolls, dice.count), *columns])


def _extra_columns(dice: Dice, extras: list[tuple[NDArray[np.intp], Values]], rolls: int) -> Iterator[Values]:
    for owners, faces in extras:
        rows = owners // dice.count
        places = np.arange(len(rows)) - np.searchsorted(rows, rows)
        table = np.full((rolls, places.max() + 1), _NO_DIE)
        table[rows, places] = _clamped(dice, faces)
        yield table


def _clamped(dice: Dice, values: Values) -> Values:
    if dice.minimum is None and dice.maximum is None:
        return values
    return np.clip(values, dice.minimum, dice.maximum)


def _sum(lot: Lot, table: Values) -> Values:
    scores = table if isinstance(lot, Group) else sampler.scores_of(lot, table)
    return np.asarray(np.where(table == _NO_DIE, 0, scores).sum(axis=1))


def _streaks(flags: Flags) -> Values:
    """At each place of each row, how many flags in a row end there."""
    running = flags.cumsum(axis=1)
    return np.asarray(running - np.maximum.accumulate(np.where(flags, 0, running), axis=1))


def _group_sizes(faces: Values) -> Values:
    """Of each sorted row, in ascending order, with zeros in front."""
    padded = np.pad(faces, ((0, 0), (1, 1)), constant_values=_NO_DIE)
    sizes = _streaks(padded[:, :-2] == faces) + 1
    ends = (faces != padded[:, 2:]) & (faces != _NO_DIE)
    return np.sort(np.pad(sizes * ends, ((0, 0), (1, 0))), axis=1)


def _runs(faces: Values, *, longest: bool) -> Values:
    """Of each sorted row, the length of the longest run, or else how many runs there are."""
    before = np.pad(faces, ((0, 0), (1, 0)), constant_values=_NO_DIE)[:, :-1]
    new = (faces != before) & (faces != _NO_DIE)
    starts = new & (faces - 1 != before)
    if not longest:
        return np.asarray(starts.sum(axis=1))
    distinct = new.cumsum(axis=1)
    return np.asarray(
        (distinct - np.maximum.accumulate(np.where(starts, distinct - 1, 0), axis=1)).max(axis=1)
    )
