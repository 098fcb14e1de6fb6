"""The exact chance of an event."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import count, product
from math import comb, prod
from typing import TypeAlias

from msgspec.structs import replace

from bot.engine.bounds import MAX_TOTAL
from bot.engine.events import (
    OF_THE_TOTAL,
    Before,
    Clause,
    Condition,
    Hand,
    Measure,
    Often,
    holds,
    limits_of,
    looks_at_faces,
)
from bot.engine.exact.budget import Budget, TooCostly, time_for
from bot.engine.exact.distribution import Distribution, certain
from bot.engine.exact.face_by_face import Heap, count_endings, ways_in_all
from bot.engine.exact.measures import DECIDED, Measures
from bot.engine.exact.throws import scored, split, standing_face, without
from bot.engine.exact.walk import MISPLACED, Walk
from bot.engine.kept_dice import Lot, is_of_d20s, lots, total_from
from bot.engine.many_rolls import chance_over
from bot.engine.rewriting import add
from bot.engine.tree import MAX_EXPLOSIONS, Dice, Event, Group, Negate, Node, pools

Kinds: TypeAlias = list[tuple[int, Distribution]]  # how many dice, and the faces of one

_FEW_DICE = 100  # whose formulas are exact, and too quick to need a budget
_SUMS_APART = 4 * MAX_TOTAL  # so that one integer can hold the sums of several lots


def event_chance(total: Node, event: Event, budget: Budget) -> Fraction:
    """Raises TooCostly. Endless explosions are cut short, as they are for a total."""
    stretch = event.stretch
    rolls = stretch.rolls if stretch and not isinstance(stretch, Before) else 1
    chance_of = _OneRoll(total, event.target, MISPLACED / rolls, budget).chance_of
    if not isinstance(stretch, Before):
        each = chance_of(event.condition)
        return chance_over(stretch, each) if stretch else each
    either = chance_of(event.condition + stretch.rival)
    return max(1 - chance_of(stretch.rival) / either, Fraction(0)) if either else either


class _OneRoll:
    def __init__(self, total: Node, target: Node | None, misplaced: float, budget: Budget) -> None:
        self._total, self._budget, self._misplaced = total, budget, misplaced
        self._targets = Walk(target, budget, misplaced).totals if target else certain(0)

    def chance_of(self, condition: Condition) -> Fraction:
        if (chance := self._by_formula(condition)) is not None:
            return chance
        if looks_at_faces(condition):
            return self._by_faces(condition)
        totals = Walk(self._total, self._budget, self._misplaced).totals
        self._pay_to_judge(condition, len(totals.ways), totals.bits)
        passing = sum(
            ways * self._passing(condition, total, {})
            for total, ways in zip(totals.totals, totals.ways, strict=True)
        )
        return Fraction(passing, totals.denominator * self._targets.denominator)

    def _by_formula(self, condition: Condition) -> Fraction | None:
        """For the commonest questions of plain dice: how many show one face, and how many are alike."""
        match self._total, condition:
            case Dice(dice, die) as pool, ((Clause(limits=(limit,), denied=denied),),) if (
                pool.plain and die.numbered and dice <= _FEW_DICE
            ):
                (kind, face), sides = limit.measure, len(die.faces)
            case _:
                return None
        if kind == "face":
            chance = chance_over(Often(dice, limit.low or 0, limit.high), Fraction(face in die.faces, sides))
        elif kind == "largest":
            within = _at_most_alike(dice, sides, dice if limit.high is None else limit.high)
            chance = Fraction(within - _at_most_alike(dice, sides, (limit.low or 0) - 1), sides**dice)
        else:
            return None
        return 1 - chance if denied else chance

    def _by_faces(self, condition: Condition) -> Fraction:
        every, measures = lots(self._total), Measures(condition)
        if any(limit.measure in OF_THE_TOTAL for limit in limits_of(condition)):
            worths, total_of = _sum_keeping(self._total, len(every))
        else:
            worths, total_of = [0] * len(every), int

        def passing(seen: int, added: int) -> int:
            if seen == DECIDED:
                return 0 if measures.uncounted else self._targets.denominator
            return self._passing(condition, total_of(added), measures.values(seen))

        tolerance = self._misplaced / max(len(pools(self._total)), 1)
        cases = [list(self._heaps(lot, worth, tolerance)) for lot, worth in zip(every, worths, strict=True)]
        self._budget.spend(time_for(300 * prod(map(len, cases))))
        parts = []
        for case in product(*cases):
            heaps = [heap for _, heap in case]
            endings, whole = count_endings(heaps, measures, self._budget), ways_in_all(heaps)
            self._pay_to_judge(condition, len(endings), whole.bit_length())
            passes = sum(ways * passing(*ending) for ending, ways in endings.items())
            if measures.uncounted:
                passes += (whole - sum(endings.values())) * self._targets.denominator
            parts.append(
                (prod(share for share, _ in case), Fraction(passes, whole * self._targets.denominator))
            )
        if len(parts) == 1:
            return parts[0][1]
        return sum((share * chance for share, chance in parts), Fraction(0)) / sum(s for s, _ in parts)

    def _passing(self, condition: Condition, total: int, of_faces: dict[Measure, int]) -> int:
        """The ways of the target with which the condition holds."""

        def measured(hand: Hand, measure: Measure) -> int:
            return of_faces[measure] if measure in of_faces else hand.measured(measure)

        targets = zip(self._targets.totals, self._targets.ways, strict=True)
        return sum(
            ways for at, ways in targets if holds(condition, partial(measured, Hand(total, target=at)))
        )

    def _pay_to_judge(self, condition: Condition, endings: int, bits: int) -> None:
        steps = 30 + 10 * sum(1 for _ in limits_of(condition))
        self._budget.spend(time_for(endings * len(self._targets.ways) * steps) + time_for(4, bits, bits))

    def _heaps(self, lot: Lot, worth: int, tolerance: float) -> Iterator[tuple[Fraction | int, Heap]]:
        """What the lot may be once its explosions are over, each with its chance."""
        cases: Iterator[tuple[Fraction | int, Kinds]]
        if isinstance(lot, Dice) and lot.explode and not lot.explode.compound:
            cases = self._after_explosions(lot, tolerance)
        else:
            cases = iter([(1, [(pool.count, self._one_die(pool, tolerance)) for pool in pools(lot)])])
        for share, kinds in cases:
            size = sum(many for many, _ in kinds)
            kept = lot.keep.ranks(size) if lot.keep else range(size)
            scoring = lot if isinstance(lot, Dice) else None
            yield share, Heap([kind for kind in kinds if kind[0]], kept, is_of_d20s(lot), worth, scoring)

    def _one_die(self, pool: Dice, tolerance: float) -> Distribution:
        one = replace(pool, count=1, keep=None, counting=None)
        if not one.explode:
            return scored(standing_face(one, self._budget), one, self._budget)
        return Walk(one, self._budget, tolerance / pool.count).totals

    def _after_explosions(self, dice: Dice, tolerance: float) -> Iterator[tuple[Fraction | int, Kinds]]:
        """Given how many throws exploded, every throw is an independent die with fewer faces."""
        assert dice.explode
        throw, explode = standing_face(dice, self._budget), dice.explode
        bursting, stopping = split(throw, explode.on)[1], without(throw, explode.on)
        burst, less = Fraction(bursting.denominator, throw.denominator), int(explode.penetrating)

        @cache
        def shown(place: int, lower_by: int) -> Distribution:
            faces = (bursting, stopping, throw)[place].mapped(1, -lower_by)
            return scored(faces, replace(dice, counting=None), self._budget)

        if not explode.once and not less:
            for more, share in self._further_explosions(dice.count, burst, tolerance):
                yield share, [(more, shown(0, 0)), (dice.count, shown(1, 0))]
            return
        for chains in range(dice.count + 1):
            self._budget.spend(time_for(100, dice.count * throw.bits))
            if not (share := comb(dice.count, chains) * burst**chains * (1 - burst) ** (dice.count - chains)):
                continue
            first = [(chains, shown(0, 0)), (dice.count - chains, shown(1, 0))]
            if explode.once:
                yield share, [*first, (chains, shown(2, less))]
                continue
            for more, further in self._further_explosions(chains, burst, tolerance):
                yield share * further, [*first, (more, shown(0, less)), (chains, shown(1, less))]

    def _further_explosions(
        self, dice: int, burst: Fraction, tolerance: float
    ) -> Iterator[tuple[int, Fraction]]:
        """The negative binomial, up to where less than `tolerance` is left."""
        if dice * float(burst) ** MAX_EXPLOSIONS > tolerance:
            raise TooCostly  # the cap on explosions would matter
        share, left = (1 - burst) ** dice, Fraction(1)
        for more in count():
            bits = left.denominator.bit_length()
            self._budget.spend(time_for(100) + time_for(8, bits, bits))
            yield more, share
            if (left := left - share) < tolerance:
                return
            share *= burst * (dice + more) / (more + 1)


def _at_most_alike(dice: int, sides: int, most: int) -> int:
    """The rolls in which no face shows more often: n! [xⁿ] (Σ xᵏ/k!)^sides, by Miller's recurrence."""
    if most >= dice:
        return int(sides**dice)
    ways = [1]  # by the number of dice
    for n in range(dice):
        sizes = range(1, min(most, n + 1) + 1)
        ways.append(sum((sides * comb(n, k - 1) - comb(n, k)) * ways[-k] for k in sizes))
    return ways[-1]


def _sum_keeping(total: Node, many: int) -> tuple[list[int], Callable[[int], int]]:
    """What a point of each lot adds to one running sum, and how to get the total from that.

    Lots that are only added or taken away share the sum. Otherwise each has its own digits in it.
    """
    terms = [term for term in add([total]).terms if lots(term)]
    if all(isinstance(term.operand if isinstance(term, Negate) else term, Dice | Group) for term in terms):
        bonus: int = total_from(total, iter([0] * many))
        return [-1 if isinstance(term, Negate) else 1 for term in terms], lambda added: added + bonus

    def digits(added: int) -> Iterator[int]:
        while True:
            added, digit = divmod(added + _SUMS_APART // 2, _SUMS_APART)
            yield digit - _SUMS_APART // 2

    return [_SUMS_APART**place for place in range(many)], lambda added: int(total_from(total, digits(added)))
