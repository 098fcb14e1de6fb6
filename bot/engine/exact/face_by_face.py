"""The ways in which dice make a condition, counted from the highest face down. No roll is ever listed.

A state is how many dice of each kind are yet to be placed, what the condition needs to know of those that
have been, and their sum. Faces that the condition cannot tell apart are dealt with together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import repeat
from math import comb, inf, prod
from operator import mul, sub
from typing import TypeAlias

from msgspec import Struct

from bot.engine.exact.budget import Budget, room_for_tally, time_for
from bot.engine.exact.distribution import Distribution
from bot.engine.exact.measures import DECIDED, NOTHING_YET, UNCOUNTED, Measures, Steps
from bot.engine.tree import Dice

Left: TypeAlias = tuple[int, ...]
Endings: TypeAlias = dict[tuple[int, int], int]  # the ways, by the number of a set of measures and the sum
States: TypeAlias = dict[Left, Endings]
# Some of the dice show the face: how many of them are kept, how many of those are d20s, what they add to
# the sum, what is then left, and the ways.
Share: TypeAlias = tuple[int, int, int, Left, int]
Move: TypeAlias = tuple[Steps, int, Left, int]


class Heap(Struct, frozen=True):
    """Dice that are kept or dropped together, and that explode no further."""

    kinds: Sequence[tuple[int, Distribution]]  # how many dice, and the faces of one
    kept: range  # the places that count, from the lowest die
    of_d20s: bool
    worth: int  # what a point of its score adds to a state's sum
    scoring: Dice | None


class _Face(Struct, frozen=True):
    """All that matters about a face, so that faces which are equal can share their moves."""

    ways: tuple[int, ...]  # for a die of each kind to show it
    later: tuple[int, ...]  # for it to show a face that is yet to come; only 0 or 1 if no die is dropped
    value: int = 0  # if there is a sum to keep
    named: int | None = None  # its value, if the condition names it
    after_a_gap: bool = False
    many: int = 1  # such faces


def count_endings(heaps: Sequence[Heap], measures: Measures, budget: Budget) -> Endings:
    """Without those that `measures` leaves uncounted."""
    return _Placer(heaps, measures, budget).endings()


def ways_in_all(heaps: Sequence[Heap]) -> int:
    return prod(die.denominator**count for heap in heaps for count, die in heap.kinds)


class _Placer:
    def __init__(self, heaps: Sequence[Heap], measures: Measures, budget: Budget) -> None:
        self._heaps, self._measures, self._budget = heaps, measures, budget
        self._kinds = [kind for heap in heaps for kind in heap.kinds]
        self._drops = any(len(heap.kept) < sum(count for count, _ in heap.kinds) for heap in heaps)
        self._sums = any(heap.worth for heap in heaps)
        bits = sum(count * die.bits for count, die in self._kinds)
        self._step_seconds = time_for(3) + time_for(1, bits / 2, bits / 16)
        self._power_seconds = time_for(1, bits, bits / 4)
        self._entry_bytes = room_for_tally(2, bits + 500)
        self._face = _Face((), ())
        self._moves: dict[Left, list[Move]] = {}
        self._shares: dict[tuple[int, Left], list[Share]] = {}
        self._too_many: float = 0

    def endings(self) -> Endings:
        states: States = {tuple(count for count, _ in self._kinds): {(NOTHING_YET, 0): 1}}
        for face in self._faces():
            if face != self._face:
                self._face, self._moves, self._shares = face, {}, {}
                self._too_many = self._measures.too_many(face.named) or inf
            states = self._placed(states) if face.many == 1 else self._placed_on_several(states)
        return states.get((0,) * len(self._kinds), {})

    def _faces(self) -> Iterator[_Face]:
        measures, dice = self._measures, [die for _, die in self._kinds]
        sides = sum(len(die.ways) for die in dice)
        self._budget.spend(time_for(3 * sides), scratch=room_for_tally(sides, 0))
        ways_of = [dict(zip(die.totals, die.ways, strict=True)) for die in dice]
        values = set[int]().union(*ways_of)
        apart = values if self._drops or self._sums or measures.of_runs else values & measures.named
        self._budget.spend(time_for(30 * len(apart) * len(dice)))
        later = tuple([die.denominator for die in dice])
        for value in sorted(apart, reverse=True):
            ways = tuple([each.get(value, 0) for each in ways_of])
            later = tuple(map(sub, later, ways))
            yield _Face(
                ways,
                later if self._drops else tuple(map(bool, later)),
                value if self._sums else 0,
                value if value in measures.named else None,
                measures.of_runs and value + 1 not in values,
            )
        if not (others := values - apart):
            return
        if not measures.of_groups:
            yield _Face(later, (0,) * len(dice))
            return
        alike = Counter(zip(*(map(each.get, others, repeat(0)) for each in ways_of), strict=True))
        # Faces that the small dice can show come first, since each of those dice is then soon placed.
        for ways, many in sorted(alike.items(), key=lambda entry: entry[0].count(0)):
            later = tuple(map(sub, later, map(mul, ways, repeat(many))))
            yield _Face(ways, later, many=many)

    def _placed_on_several(self, states: States) -> States:
        """Of `many` like faces, some come up: choose them, and place at least one die on each."""
        face = self._face
        ending = [place for place, later in enumerate(face.later) if not later]
        result: States = defaultdict(lambda: defaultdict(int))
        for shown in range(face.many + 1):
            choices = comb(face.many, shown)
            for left, endings in states.items():
                if not any(map(left.__getitem__, ending)):
                    self._budget.spend(len(endings) * self._power_seconds)
                    tally = result[left]
                    for key, ways in endings.items():
                        tally[key] += choices * ways
            if shown == face.many or not (states := self._placed(states)):
                break
        return result

    def _placed(self, states: States) -> States:
        result: States = {}
        for left, endings in states.items():
            if (moves := self._moves.get(left)) is None:
                moves = self._moves[left] = self._moves_from(left)
            steps = len(endings) * len(moves)
            room = (len(result) * len(endings) + steps) * self._entry_bytes
            self._budget.spend((3 + len(moves) + steps) * self._step_seconds, scratch=room)
            for after, added, still_left, move_ways in moves:
                tally = result.get(still_left)
                for (seen, total), ways in endings.items():
                    if (seen := after[seen]) != UNCOUNTED:
                        if tally is None:
                            tally = result[still_left] = defaultdict(int)
                        tally[seen, 0 if seen == DECIDED else total + added] += ways * move_ways
        return result

    def _moves_from(self, left: Left) -> list[Move]:
        face, start = self._face, 0
        shares: list[Share] = []
        for heap in self._heaps:
            own = slice(start, start + len(heap.kinds))
            if (options := self._shares.get((start, left[own]))) is None:
                options = self._shares[start, left[own]] = self._shares_of(heap, left[own], own)
            if start:
                self._budget.spend(2 * len(shares) * len(options) * self._step_seconds)
                options = [
                    (kept + b[0], naturals + b[1], added + b[2], rest + b[3], ways * b[4])
                    for kept, naturals, added, rest, ways in shares
                    for b in options
                    if kept + b[0] < self._too_many
                ]
            shares, start = options, own.stop
        steps = self._measures.steps
        return [
            (steps(face.named, kept, naturals, face.after_a_gap), added, rest, ways)
            for kept, naturals, added, rest, ways in shares
            if kept or face.many == 1
        ]

    def _shares_of(self, heap: Heap, left: Left, own: slice) -> list[Share]:
        face = self._face
        placings: list[tuple[Left, int]] = [((), 1)]
        for count, ways, later in zip(left, face.ways[own], face.later[own], strict=True):
            options = self._placings(count, ways, may_wait=bool(later) or face.many > 1)
            self._budget.spend(6 * len(placings) * len(options) * self._step_seconds + self._power_seconds)
            placings = [((*rest, n), a * b) for rest, a in placings for n, b in options]
        each = heap.worth * (heap.scoring.score(face.value) if heap.scoring else face.value)
        top, bottom = min(sum(left), heap.kept.stop), heap.kept.start
        merged: defaultdict[tuple[int, Left], int] = defaultdict(int)
        for rest, ways in placings:
            below = sum(rest)
            if 0 < below <= bottom:  # none of the others is kept, so they may show anything lower
                self._budget.spend(self._power_seconds)
                rest, ways, below = (0,) * len(rest), ways * prod(map(pow, face.later[own], rest)), 0
            merged[max(top - (below or bottom), 0), rest] += ways
        return [
            (kept, kept if heap.of_d20s else 0, kept * each, rest, ways)
            for (kept, rest), ways in merged.items()
            if kept < self._too_many
        ]

    def _placings(self, count: int, ways: int, *, may_wait: bool) -> list[tuple[int, int]]:
        """How many of these like dice may be left after this face, and the ways for the others to show it."""
        if not ways or not may_wait:
            return [(0, ways**count) if ways else (count, 1)]
        most = count if self._drops else int(min(count, self._too_many - 1))
        self._budget.spend(most * self._step_seconds)
        placings, choices = [], 1
        for shown in range(most + 1):
            placings.append((count - shown, choices))
            choices = choices * ways * (count - shown) // (shown + 1)
        return placings
