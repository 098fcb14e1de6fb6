"""The odds of an expression: exact where that is affordable, and simulated where it is not."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import nextafter, sqrt
from operator import mul
from typing import Literal, TypeAlias, assert_never

from bot.engine.events import Before
from bot.engine.exact.arithmetic import contest, contest_time
from bot.engine.exact.budget import Budget, TooCostly, time_for
from bot.engine.exact.distribution import Distribution, from_tally
from bot.engine.exact.event_chance import event_chance
from bot.engine.exact.walk import Walk
from bot.engine.tree import (
    COMPARE,
    FAILURE,
    SUCCESS,
    Between,
    Comparison,
    Event,
    Expression,
    Node,
    OneOf,
    SystemRoll,
    TotalTest,
)
from bot.errors import Refusal

Method: TypeAlias = Literal["exact", "truncated", "simulated"]

EXACT_SECONDS = 2.0
EXACT_BYTES = 220e6
SAMPLING_SECONDS = 1.0
MAX_SAMPLES = 1_000_000
MIN_SAMPLES = 1_000
RACES = 10_000
VERSUS_SECONDS = 0.2  # four expressions make six pairs
VERSUS_BITS = 200
READER_BYTES = 32  # for each outcome, in the arrays that a chart or a simulation makes of them


class Odds:
    """How likely each total is. When simulated, the fractions are shares of the samples.

    An event's totals are 1 when it happens and 0 when it does not.
    """

    __slots__ = ("_moments", "chance", "chances", "distribution", "method")

    def __init__(
        self,
        distribution: Distribution,
        method: Method,
        chance: Fraction | None = None,
        chances: Mapping[str, Fraction] | None = None,
    ) -> None:
        self.distribution = distribution
        self._moments: tuple[Fraction, Fraction] | None = None
        self.method = method
        self.chance = chance  # of passing the test, if there is one
        self.chances = dict(chances or {})  # of each named outcome, from worst to best

    def __repr__(self) -> str:
        return f"<Odds {self.method}, mean {float(self.mean):g}, variance {float(self.variance):g}>"

    @property
    def denominator(self) -> int:
        return self.distribution.denominator

    @property
    def mean(self) -> Fraction:
        return self._mean_and_variance()[0]

    @property
    def variance(self) -> Fraction:
        return self._mean_and_variance()[1]

    @property
    def samples(self) -> int | None:
        return self.denominator if self.method == "simulated" else None

    @property
    def margin(self) -> float:
        """The 95% margin of error on any one chance. It is widest at one half: 1.96·sqrt(¼/n)."""
        return 0.98 / sqrt(self.samples) if self.samples else 0.0

    def outcomes(self) -> Iterator[tuple[int, int]]:
        """Each possible total, from the lowest, with its ways out of `denominator`."""
        return zip(self.distribution.totals, self.distribution.ways, strict=True)

    def probability(self, total: int) -> Fraction:
        totals = self.distribution.totals
        return self._share(bisect_left(totals, total), bisect_right(totals, total))

    def at_least(self, total: int) -> Fraction:
        return self._share(bisect_left(self.distribution.totals, total), None)

    def at_most(self, total: int) -> Fraction:
        return self._share(0, bisect_right(self.distribution.totals, total))

    def quantile(self, q: float | Fraction) -> int:
        """The lowest total whose `at_most` reaches q. A float means its decimal: 0.05 is 1/20."""
        if not 0 <= q <= 1:
            raise ValueError("a quantile lies between 0 and 1")
        share = Fraction(str(q)) if isinstance(q, float) else q
        needed = -(-share.numerator * self.denominator // share.denominator)
        running = zip(self.distribution.totals, accumulate(self.distribution.ways), strict=True)
        return next(total for total, ways in running if ways >= needed)

    def likeliest(self) -> list[int]:
        most = max(self.distribution.ways)
        return [total for total, ways in self.outcomes() if ways == most]

    def _share(self, start: int, stop: int | None) -> Fraction:
        return Fraction(sum(self.distribution.ways[start:stop]), self.denominator)

    def _mean_and_variance(self) -> tuple[Fraction, Fraction]:
        if self._moments is None:
            totals, ways, n = self.distribution.totals, self.distribution.ways, self.denominator
            first = sum(map(mul, totals, ways))
            second = sum(map(mul, map(mul, totals, totals), ways))
            self._moments = Fraction(first, n), Fraction(second * n - first * first, n * n)
        return self._moments


def odds(expression: Expression) -> Odds:
    """The odds of the total, and the chance of the test if there is one. Answers within a few seconds."""
    return odds_within(expression, 1.0)


def odds_within(expression: Expression, share: float, seed: int | None = None) -> Odds:
    """As `odds`, in that share of its time and memory. With a seed, simulated odds repeat."""
    return _computed(expression, share) or _sampled(expression, share, seed)


def exact_odds(node: Node, seconds: float) -> Odds | None:
    """Exact or truncated odds, or None if they are estimated to take longer than that."""
    return _computed(Expression(node), seconds / EXACT_SECONDS)


def versus(a: Odds, b: Odds) -> tuple[Fraction, Fraction, Fraction]:
    """The chances that a rolls higher, that they tie, and that b rolls higher.

    For hundreds of dice on both sides they are only within 10^-50, though 0 and 1 stay exact.
    """
    first, second = a.distribution, b.distribution
    if contest_time(first, second) > VERSUS_SECONDS:
        first, second = first.rounded(VERSUS_BITS), second.rounded(VERSUS_BITS)
    above, level, below = contest(first, second)
    pairs = first.denominator * second.denominator
    return Fraction(above, pairs), Fraction(level, pairs), Fraction(below, pairs)


def budget_for(share: float) -> Budget:
    return Budget(EXACT_SECONDS * share, EXACT_BYTES * min(share, 1))


def as_float(chance: Fraction) -> float:
    return share_of(chance.numerator, chance.denominator)


def share_of(ways: int, denominator: int) -> float:
    """Never rounds a doubt to certainty, or a possibility to none."""
    share = ways / denominator
    return min(max(share, nextafter(0, 1)), nextafter(1, 0)) if 0 < ways < denominator else share


def _computed(expression: Expression, share: float) -> Odds | None:
    budget = budget_for(share)
    try:
        if isinstance(expression.test, Event):
            return _of_event(expression, event_chance(expression.total, expression.test, budget))
        walk = Walk(expression.total, budget)
        totals, truncated, ways = walk.totals, walk.truncated, walk.outcome_ways
        # Reading the result takes a few passes over it, and fractions have to be reduced.
        size, bits = len(totals.ways), totals.bits
        budget.spend(time_for(4 * size, bits / 2) + time_for(10, bits, bits), size * READER_BYTES)
        if expression.test:
            ways, target_truncated = _test_ways(expression.test, totals, budget)
            truncated |= target_truncated
    except TooCostly:
        return None
    named = totals.denominator if isinstance(expression.total, SystemRoll) else sum(ways.values())
    return _with_outcomes(expression, totals, "truncated" if truncated else "exact", ways, named)


def _of_event(expression: Expression, chance: Fraction) -> Odds:
    ways = {0: chance.denominator - chance.numerator, 1: chance.numerator}
    totals = from_tally({total: each for total, each in ways.items() if each}, chance.denominator)
    method: Method = "truncated" if any(pool.endless for pool in expression.pools()) else "exact"
    return Odds(totals, method, chance, {FAILURE: 1 - chance, SUCCESS: chance})


def _test_ways(test: TotalTest, totals: Distribution, budget: Budget) -> tuple[dict[str, int], bool]:
    """The ways to fail and to pass, and whether the target's explosions were cut short."""
    match test:
        case Comparison(sign, node):
            target = Walk(node, budget)
            budget.spend(contest_time(totals, target.totals))
            by_difference = zip((1, 0, -1), contest(totals, target.totals), strict=True)
            passing = sum(ways for difference, ways in by_difference if COMPARE[sign](difference, 0))
            pairs = totals.denominator * target.totals.denominator
            return {FAILURE: pairs - passing, SUCCESS: passing}, target.truncated
        case OneOf():
            passing = sum(totals.ways_within(total, total) for total in test.totals)
        case Between(low, high):
            passing = totals.ways_within(low, high)
        case _:
            assert_never(test)
    return {FAILURE: totals.denominator - passing, SUCCESS: passing}, False


def _sampled(expression: Expression, share: float, seed: int | None) -> Odds:
    from bot.engine.simulation import generators, sampler, trials, workload  # these load numpy

    affordable = min(SAMPLING_SECONDS / workload.seconds_per_roll(expression), MAX_SAMPLES) * min(share, 1)
    samples = max(int(affordable) // MIN_SAMPLES, 1) * MIN_SAMPLES
    if not isinstance(event := expression.test, Event):
        sample = sampler.sample(expression, samples, generators.quick(seed))
    elif samples * workload.seconds_per_roll(expression) > workload.MAX_SECONDS / 2:
        raise Refusal("That is too many dice to count or to simulate. Ask about fewer dice, or fewer rolls.")
    else:
        # A wait for one of two events takes many rolls, and nobody knows how many beforehand.
        samples = min(samples, RACES) if isinstance(event.stretch, Before) else samples
        sample = trials.sample_event(expression.total, event, samples, generators.quick(seed))
    totals = Distribution(sample.totals, sample.counts, samples)
    return _with_outcomes(expression, totals, "simulated", sample.outcomes, samples)


def _with_outcomes(
    expression: Expression, totals: Distribution, method: Method, ways: dict[str, int], out_of: int
) -> Odds:
    chances = {name: Fraction(each, out_of) for name, each in ways.items() if any(ways.values())}
    return Odds(totals, method, chances[SUCCESS] if expression.test else None, chances)
