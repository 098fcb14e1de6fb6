"""From a tree to its distribution."""

from collections import Counter
from operator import floordiv
from typing import assert_never

from bot.engine.attacks import lone_strike
from bot.engine.bounds import extent, most_pools
from bot.engine.exact.arithmetic import multiply, pairwise, scale
from bot.engine.exact.budget import Budget
from bot.engine.exact.distribution import Distribution, certain, from_tally
from bot.engine.exact.game_outcomes import verdict_ways
from bot.engine.exact.pool_totals import pool
from bot.engine.exact.shortlist import extreme, keep_among
from bot.engine.exact.sums import add_all, repeat
from bot.engine.exact.turn_damage import outcome_ways, turn_damage
from bot.engine.tree import (
    Dice,
    Expression,
    Extreme,
    GameRule,
    Group,
    Negate,
    Node,
    Number,
    Product,
    Quotient,
    Sum,
    SystemRoll,
    Turn,
    Typed,
    pools,
)

MISPLACED = 5e-10  # of the probability, on each side of a test
MEAN_ERROR = 1e-6


class Walk:
    """The distribution of one tree. Raises TooCostly."""

    def __init__(self, node: Node, budget: Budget, misplaced: float = MISPLACED) -> None:
        self._budget = budget
        self._pools: dict[Dice, Distribution] = {}
        self._tolerance = 0.0
        self.truncated = any(dice.endless for dice in pools(node))  # explosions are cut short
        if self.truncated:
            # Misplaced probability moves the mean by at most itself times the distance between the extremes.
            low, high = extent(node)
            endless = sum(times for dice, times in most_pools(Expression(node)) if dice.endless)
            self._tolerance = min(misplaced, MEAN_ERROR / (high - low + 1)) / endless
        self.outcome_ways: dict[str, int] = {}  # where the tree names its outcomes
        self.totals = self._walk(node)

    def _walk(self, node: Node) -> Distribution:
        walk, budget = self._walk, self._budget
        match node:
            case Dice():
                if not (known := self._pools.get(node)):
                    known = self._pools[node] = pool(node, self._tolerance, budget)
                return known
            case Number(value):
                return certain(value)
            case Sum(terms):
                alike = [(walk(term), n) for term, n in Counter(terms).items()]
                return add_all([repeat(each, n, budget) if n > 1 else each for each, n in alike], budget)
            case Negate(operand):
                return scale(walk(operand), -1, budget)
            case Product(left, right):
                return multiply(walk(left), walk(right), budget)
            case Quotient(left, right):
                return pairwise(floordiv, walk(left), walk(right), budget)
            case Extreme(pick, options):
                return extreme([walk(option) for option in options], pick == "max", budget)
            case Group(options, keep):
                return keep_among([walk(option) for option in options], keep, budget)
            case Typed(operand):
                return walk(operand)
            case Turn():
                if strike := lone_strike(node):
                    self.outcome_ways = outcome_ways(strike, walk)
                return turn_damage(node, walk, budget)
            case SystemRoll(rule):
                return self._system(rule)
            case _:
                assert_never(node)

    def _system(self, rule: GameRule) -> Distribution:
        self.outcome_ways = dict.fromkeys(rule.outcomes(), 0)
        totals: Counter[int] = Counter()
        for verdict, ways in verdict_ways(rule, self._walk, self._budget).items():
            totals[verdict.total] += ways
            if verdict.outcome:
                self.outcome_ways[verdict.outcome] += ways
        return from_tally(totals, totals.total())
