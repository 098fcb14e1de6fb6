"""What a condition needs to know of the faces so far, as dice are placed on one face after another."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from bot.engine.events import (
    LARGEST_GROUP,
    LONGEST_RUN,
    OF_THE_TOTAL,
    RUNS,
    SECOND_GROUP,
    Clause,
    Condition,
    Measure,
    limits_of,
)

_OF_GROUPS_AND_RUNS = (LARGEST_GROUP, SECOND_GROUP, LONGEST_RUN, RUNS)

Values: TypeAlias = tuple[int, ...]  # of each measure, and last the length of the run that is still open

# Each set of values that turns up is given a number. These three have theirs from the start.
UNCOUNTED = -1  # the condition is decided in the way that is not counted, but taken from the whole
DECIDED = 0  # it has come out the other way, whatever the other dice show
NOTHING_YET = 1


class Steps(dict[int, int]):
    """Where each set of values goes when so many dice show the next face. It fills itself in."""

    def __init__(self, step: Callable[[int], int]) -> None:
        self[DECIDED], self._step = DECIDED, step

    def __missing__(self, seen: int) -> int:
        self[seen] = after = self._step(seen)
        return after


class Measures:
    """Measures of faces only ever grow, so a condition is often decided before all the dice are placed.

    Each is rounded down to the last value at which some limit changes its answer, which keeps states few.
    """

    def __init__(self, condition: Condition) -> None:
        self._condition = condition
        edges: dict[Measure, set[int]] = {measure: {0} for measure in _OF_GROUPS_AND_RUNS}
        for measure, low, high in limits_of(condition):
            if measure not in OF_THE_TOTAL:
                edges.setdefault(measure, {0}).update((low or 0, 0 if high is None else high + 1))
        edges[LARGEST_GROUP] |= edges[SECOND_GROUP]  # since the largest may become the second
        self.of_groups = len(edges[LARGEST_GROUP]) > 1
        self.of_runs = len(edges[LONGEST_RUN] | edges[RUNS]) > 1
        self.named = {measure.face for measure in edges if measure not in _OF_GROUPS_AND_RUNS}
        self.uncounted: bool | None = None  # the first way in which the condition is decided early
        self._edges = [sorted(each) for each in edges.values()]
        self._sizes = sorted({0, 1}.union(*self._edges[:2], *self._edges[4:]))  # of a group, that differ
        self._places = {measure: place for place, measure in enumerate(edges)}
        self._values: list[Values] = [(), (0,) * (len(edges) + 1)]
        self._numbers = {self._values[NOTHING_YET]: NOTHING_YET}
        self._steps: dict[tuple[int | None, int, int, bool], Steps] = {}

    def values(self, seen: int) -> dict[Measure, int]:
        return dict(zip(self._places, self._values[seen], strict=False))

    def steps(self, face: int | None, kept: int, naturals: int, after_a_gap: bool) -> Steps:
        """`face` is None unless the condition names it."""
        sizes = self._sizes
        kept = sizes[bisect_right(sizes, kept) - 1]
        naturals = 0 if face is None else sizes[bisect_right(sizes, naturals) - 1]
        if (key := (face, kept, naturals, after_a_gap)) not in self._steps:
            self._steps[key] = Steps(partial(self._after, *key))
        return self._steps[key]

    def too_many(self, face: int | None) -> int | None:
        """The fewest dice on this face that leave a roll uncounted by themselves."""
        sizes = self._sizes[1:]
        return next((n for n in sizes if self.steps(face, n, 0, False)[NOTHING_YET] == UNCOUNTED), None)

    def _after(self, face: int | None, kept: int, naturals: int, after_a_gap: bool, seen: int) -> int:
        largest, second, longest, runs, *counts, run = self._values[seen]
        values = [max(largest, kept), max(second, min(kept, largest)), longest, runs, *counts]
        if face is not None:
            for measure, count in (Measure("face", face), kept), (Measure("natural", face), naturals):
                if measure in self._places:
                    values[self._places[measure]] = count
        if self.of_runs:
            run = (0 if after_a_gap else run) + 1 if kept else 0
            values[2] = max(longest, run)
        values = [edges[bisect_right(edges, n) - 1] for edges, n in zip(self._edges, values, strict=True)]
        values[3] = min(runs + (run == 1), self._edges[3][-1])  # these add up one by one, so none is rounded
        if (grown := (*values, min(run, self._edges[2][-1] or 1))) not in self._numbers:
            self._numbers[grown] = self._number(grown)
        return self._numbers[grown]

    def _number(self, values: Values) -> int:
        alternatives = [{self._decided(clause, values) for clause in clauses} for clauses in self._condition]
        if not (outcome := {True} in alternatives) and any(False not in each for each in alternatives):
            self._values.append(values)
            return len(self._values) - 1
        if self.uncounted is None:
            self.uncounted = outcome
        return UNCOUNTED if outcome == self.uncounted else DECIDED

    def _decided(self, clause: Clause, values: Values) -> bool | None:
        met = True
        for measure, low, high in clause.limits:
            if measure not in self._places:
                return None
            value = values[self._places[measure]]
            if high is not None and value > high:
                return clause.denied
            met = met and high is None and value >= (low or 0)
        return not clause.denied if met else None
