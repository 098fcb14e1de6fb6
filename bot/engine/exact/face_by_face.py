"""The ways in which dice make a condition, counted from the highest face down. No roll is ever listed.

A state is how many dice of each kind are yet to be placed, what the condition needs to know of those that
have been, and their sum. Faces that the condition cannot tell apart are dealt with together.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import repeat
from math import comb, prod
from typing import NamedTuple, TypeAlias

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
from bot.engine.exact.budget import Budget, room_for_tally, time_for
from bot.engine.exact.distribution import Distribution
from bot.engine.tree import Dice

_OF_GROUPS_AND_RUNS = (LARGEST_GROUP, SECOND_GROUP, LONGEST_RUN, RUNS)

Seen: TypeAlias = tuple[int, ...]  # the value of each measure so far, and last the length of the open run
DECIDED: Seen = ()  # the condition has come out one way, whatever the other dice show
Left: TypeAlias = tuple[int, ...]
States: TypeAlias = dict[Left, dict[tuple[Seen, int], int]]


class Heap(NamedTuple):
    """Dice that are kept or dropped together, and that explode no further."""

    kinds: Sequence[tuple[int, Distribution]]  # how many dice, and the faces of one
    kept: range  # the places that count, from the lowest die
    of_d20s: bool
    worth: int  # what a point of its score adds to a state's sum
    scoring: Dice | None


class _Face(NamedTuple):
    value: int | None  # None for faces that the condition does not tell apart
    ways: tuple[int, ...]  # for a die of each kind to show it
    later: tuple[int, ...]  # for it to show a face that is yet to come
    many: int = 1
    after_a_gap: bool = False


class _Move(NamedTuple):
    """Some of the dice that are left show the face."""

    kept: int
    naturals: int
    added: int
    left: Left
    ways: int


class Measures:
    """Follows the measures of faces that a condition sets limits to. They only ever grow.

    Each is rounded down to the last value at which some limit changes its answer, which keeps states few.
    """

    def __init__(self, condition: Condition) -> None:
        self._condition = condition
        edges: dict[Measure, set[int]] = {measure: {0} for measure in _OF_GROUPS_AND_RUNS}
        for measure, low, high in limits_of(condition):
            if measure not in OF_THE_TOTAL:
                edges.setdefault(measure, {0}).update((low or 0, 0 if high is None else high + 1))
        self.of_groups = len(edges[LARGEST_GROUP] | edges[SECOND_GROUP]) > 1
        self.of_runs = len(edges[LONGEST_RUN] | edges[RUNS]) > 1
        self.named = {measure.face for measure in edges if measure not in _OF_GROUPS_AND_RUNS}
        edges[LARGEST_GROUP] |= edges[SECOND_GROUP]  # since the largest may become the second
        self._edges = [sorted(each) for each in edges.values()]
        self.places = {measure: place for place, measure in enumerate(edges)}
        self.start: Seen = (0,) * (len(edges) + 1)
        # The first way in which the condition is decided early is not counted, but taken from the whole.
        self.uncounted: bool | None = None
        self._steps: dict[tuple[Seen, int | None, int, int, bool], Seen | None] = {}

    def after(self, seen: Seen, face: int | None, kept: int, naturals: int, after_a_gap: bool) -> Seen | None:
        """None once the condition is decided in the way that is not counted."""
        key = seen, face, kept, naturals, after_a_gap
        if key not in self._steps:
            self._steps[key] = seen and self._judged(self._grown(*key))
        return self._steps[key]

    def _grown(self, seen: Seen, face: int | None, kept: int, naturals: int, after_a_gap: bool) -> Seen:
        largest, second, longest, runs, *counts, run = seen
        run = (0 if after_a_gap else run) + 1 if kept else 0
        second, largest = max(second, min(kept, largest)), max(largest, kept)
        values = [largest, second, max(longest, run), min(runs + (run == 1), self._edges[3][-1]), *counts]
        if face is not None:
            for measure, count in (Measure("face", face), kept), (Measure("natural", face), naturals):
                if measure in self.places:
                    values[self.places[measure]] = count
        rounded = [edges[bisect_right(edges, n) - 1] for edges, n in zip(self._edges, values, strict=True)]
        rounded[3] = values[3]  # runs are added up one by one
        return (*rounded, min(run, max(self._edges[2][-1], 1)) if self.of_runs else 0)

    def _judged(self, seen: Seen) -> Seen | None:
        alternatives = [{self._decided(clause, seen) for clause in clauses} for clauses in self._condition]
        if {True} in alternatives:
            outcome = True
        elif all(False in clauses for clauses in alternatives):
            outcome = False
        else:
            return seen
        if self.uncounted is None:
            self.uncounted = outcome
        return None if outcome == self.uncounted else DECIDED

    def _decided(self, clause: Clause, seen: Seen) -> bool | None:
        met = True
        for measure, low, high in clause.limits:
            if measure not in self.places:
                return None
            value = seen[self.places[measure]]
            if high is not None and value > high:
                return clause.denied
            met = met and high is None and value >= (low or 0)
        return not clause.denied if met else None


def count_endings(heaps: Sequence[Heap], measures: Measures, budget: Budget) -> dict[tuple[Seen, int], int]:
    """The ways to end with each set of measures and each sum, but for those that `measures` leaves out."""
    return _Placer(heaps, measures, budget).endings()


def ways_in_all(heaps: Sequence[Heap]) -> int:
    return prod(die.denominator**count for heap in heaps for count, die in heap.kinds)


class _Placer:
    def __init__(self, heaps: Sequence[Heap], measures: Measures, budget: Budget) -> None:
        self._heaps, self._measures, self._budget = heaps, measures, budget
        self._kinds = [kind for heap in heaps for kind in heap.kinds]
        self._bits = sum(count * die.bits for count, die in self._kinds)
        self._drops = any(len(heap.kept) < sum(count for count, _ in heap.kinds) for heap in heaps)

    def endings(self) -> dict[tuple[Seen, int], int]:
        states: States = {tuple(count for count, _ in self._kinds): {(self._measures.start, 0): 1}}
        for face in self._faces():
            moves: dict[Left, list[_Move]] = {}
            if face.many == 1:
                states = self._placed(states, face, moves)
            else:
                states = self._placed_on_several(states, face, moves)
        return states.get((0,) * len(self._kinds), {})

    def _faces(self) -> Iterator[_Face]:
        measures, dice = self._measures, [die for _, die in self._kinds]
        sides = sum(len(die.ways) for die in dice)
        self._budget.spend(time_for(3 * sides), scratch=room_for_tally(sides, 0))
        ways_of = [dict(zip(die.totals, die.ways, strict=True)) for die in dice]
        values = set[int]().union(*ways_of)
        in_order = self._drops or measures.of_runs or any(heap.worth for heap in self._heaps)
        apart = values if in_order else values & measures.named
        self._budget.spend(time_for(40 * len(apart) * len(dice)))
        later = tuple(die.denominator for die in dice)
        for value in sorted(apart, reverse=True):
            ways = tuple([each.get(value, 0) for each in ways_of])
            later = tuple([before - own for before, own in zip(later, ways, strict=True)])
            yield _Face(value, ways, later, after_a_gap=value + 1 not in values)
        if not (others := values - apart):
            return
        if not measures.of_groups:
            yield _Face(None, later, (0,) * len(dice))
            return
        alike = Counter(zip(*(map(each.get, others, repeat(0)) for each in ways_of), strict=True))
        for ways, many in alike.items():
            later = tuple([before - many * own for before, own in zip(later, ways, strict=True)])
            yield _Face(None, ways, later, many)

    def _placed_on_several(self, states: States, face: _Face, moves: dict[Left, list[_Move]]) -> States:
        """Of `many` like faces, j come up: choose them, and place at least one die on each."""
        result: States = defaultdict(lambda: defaultdict(int))
        for shown in range(face.many + 1):
            choices = comb(face.many, shown)
            for left, endings in states.items():
                if all(later or not count for count, later in zip(left, face.later, strict=True)):
                    self._budget.spend(time_for(len(endings), self._bits, self._bits / 4))
                    for key, ways in endings.items():
                        result[left][key] += choices * ways
            if shown == face.many or not (states := self._placed(states, face, moves)):
                break
        return result

    def _placed(self, states: States, face: _Face, moves: dict[Left, list[_Move]]) -> States:
        after, gap = self._measures.after, face.after_a_gap and self._measures.of_runs
        named = face.value if face.value in self._measures.named else None
        result: States = defaultdict(lambda: defaultdict(int))
        entries = 0
        for left, endings in states.items():
            if left not in moves:
                moves[left] = self._moves(left, face, named)
            steps = len(endings) * len(moves[left])
            self._budget.spend(
                time_for(10 + 7 * steps) + time_for(steps, self._bits / 2, self._bits / 16),
                scratch=room_for_tally(2 * (entries + steps), self._bits + 500),
            )
            for kept, naturals, added, still_left, move_ways in moves[left]:
                for (seen, total), ways in endings.items():
                    if (grown := after(seen, named, kept, naturals, gap)) is not None:
                        tally, key = result[still_left], (grown, total + added if grown else 0)
                        entries += key not in tally
                        tally[key] += ways * move_ways
        return result

    def _moves(self, left: Left, face: _Face, named: int | None) -> list[_Move]:
        moves, start = [_Move(0, 0, 0, (), 1)], 0
        for heap in self._heaps:
            own = slice(start, start := start + len(heap.kinds))
            options = self._heap_moves(heap, left[own], face, own, named)
            self._budget.spend(time_for(10 * len(moves) * len(options), self._bits / 8))
            moves = [
                _Move(
                    a.kept + b.kept,
                    a.naturals + b.naturals,
                    a.added + b.added,
                    a.left + b.left,
                    a.ways * b.ways,
                )
                for a in moves
                for b in options
            ]
        return moves if face.many == 1 else [move for move in moves if move.kept]

    def _heap_moves(self, heap: Heap, left: Left, face: _Face, own: slice, named: int | None) -> list[_Move]:
        placings: list[tuple[Left, int]] = [((), 1)]
        for count, ways, later in zip(left, face.ways[own], face.later[own], strict=True):
            options = list(self._shares(count, ways, later or face.many > 1, heap.of_d20s, named))
            self._budget.spend(time_for(25 * len(placings) * len(options), self._bits / 8))
            placings = [((*rest, n), a * b) for rest, a in placings for n, b in options]
        score = 0 if face.value is None else heap.scoring.score(face.value) if heap.scoring else face.value
        top, merged = min(sum(left), heap.kept.stop), Counter[tuple[int, Left]]()
        for rest, ways in placings:
            below = sum(rest)
            if 0 < below <= heap.kept.start:  # none of the others is kept, so they may show anything lower
                rest, ways = (0,) * len(rest), ways * prod(map(pow, face.later[own], rest))
            merged[max(top - max(below, heap.kept.start), 0), rest] += ways
        return [
            _Move(kept, kept if heap.of_d20s else 0, kept * score * heap.worth, rest, ways)
            for (kept, rest), ways in merged.items()
            if ways
        ]

    def _shares(
        self, count: int, ways: int, may_wait: int, of_d20s: bool, named: int | None
    ) -> Iterator[tuple[int, int]]:
        """How many of these like dice may be left after this face, and the ways for the others to show it."""
        if not ways or not may_wait:
            self._budget.spend(time_for(1, self._bits, self._bits / 8))
            yield (0, ways**count) if ways else (count, 1)
            return
        measures, choices = self._measures, 1
        for shown in range(count + 1):
            naturals = shown if of_d20s else 0
            if not self._drops and measures.after(measures.start, named, shown, naturals, False) is None:
                return  # that many on one face decide the condition by themselves
            self._budget.spend(time_for(10, self._bits / 4))
            yield count - shown, choices
            choices = choices * ways * (count - shown) // (shown + 1)
