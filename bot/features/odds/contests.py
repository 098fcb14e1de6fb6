"""Chances of passing a test or beating another roll, with what samples and cut explosions leave in doubt."""

from array import array
from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate
from typing import assert_never

from msgspec import Struct

from bot.engine.bounds import extent
from bot.engine.chances import Odds, versus
from bot.engine.tree import COMPARE, Between, Comparison, Event, Expression, Node, OneOf, Sign, TotalTest

_TRUNCATED = Fraction(1, 10**9)


class Chance(Struct, frozen=True):
    value: Fraction
    unseen: Fraction | None = None  # how far a 0 or a 1 may be off, where the other side is possible too


class Contest(Struct, frozen=True):
    wins: Chance
    ties: Chance
    losses: Chance


def chance_to_pass(expression: Expression, odds: Odds) -> Chance | None:
    if not expression.test or odds.chance is None:
        return None
    if isinstance(expression.test, Event):
        return doubtful(odds.chance, odds)
    return _chance(odds.chance, expression.total, expression.test, odds)


def contest(ours: Node, our_odds: Odds, theirs: Node, their_odds: Odds) -> Contest:
    signs: tuple[Sign, ...] = (">", "=", "<")
    by_sign = zip(versus(our_odds, their_odds), signs, strict=True)
    return Contest(*(_chance(p, ours, Comparison(sign, theirs), our_odds, their_odds) for p, sign in by_sign))


def doubtful(value: Fraction, *sources: Odds) -> Chance:
    """Of something that could go either way."""
    if 0 < value < 1 or all(odds.method == "exact" for odds in sources):
        return Chance(value)
    # With 95% confidence, what n samples all missed is rarer than 3/n.
    return Chance(value, max(Fraction(3, odds.samples) if odds.samples else _TRUNCATED for odds in sources))


def passing_with(odds: Odds, test: TotalTest, target: Odds | None) -> "array[float]":
    """For each total, the chance of rolling it and passing. A comparison needs the odds of its target."""
    rolled = ((total, ways / odds.denominator) for total, ways in odds.outcomes())
    if not isinstance(test, Comparison):
        return array("d", (chance * (total in test) for total, chance in rolled))
    assert target
    totals = target.distribution.totals
    under = array("d", accumulate((ways / target.denominator for _, ways in target.outcomes()), initial=0.0))
    over, level, short = (COMPARE[test.sign](gap, 0) for gap in (1, 0, -1))
    passing = array("d")
    for total, chance in rolled:
        below, up_to = under[bisect_left(totals, total)], under[bisect_right(totals, total)]
        passing.append(chance * (over * below + level * (up_to - below) + short * (under[-1] - up_to)))
    return passing


def _chance(value: Fraction, total: Node, test: TotalTest, *sources: Odds) -> Chance:
    return Chance(value) if _settled(total, test) else doubtful(value, *sources)


def _settled(total: Node, test: TotalTest) -> bool:
    """Whether every total in its range passes, or none does."""
    low, high = extent(total)
    match test:
        case Comparison(sign, target):
            target_low, target_high = extent(target)
            least, most = low - target_high, high - target_low
            return len({COMPARE[sign](gap, 0) for gap in (least, most, min(max(0, least), most))}) == 1
        case OneOf(totals):
            passing = sum(low <= each <= high for each in totals)
        case Between():
            passing = max(min(high, test.high) - max(low, test.low) + 1, 0)
        case _:
            assert_never(test)
    return passing in (0, high - low + 1)
