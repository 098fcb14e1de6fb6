"""From a tree to its distribution."""

from functools import reduce
from operator import floordiv

from bot.engine.bounds import extent
from bot.engine.exact.arithmetic import maximum, multiply, pairwise, scale
from bot.engine.exact.budget import Budget
from bot.engine.exact.distribution import Distribution, certain
from bot.engine.exact.pools import pool
from bot.engine.exact.sums import add_all
from bot.engine.tree import Dice, Extreme, Negate, Node, Number, Product, Quotient, Sum, pools

MISPLACED = 5e-10  # of the probability, on each side of a test
MEAN_ERROR = 1e-6


def distribution(node: Node, budget: Budget) -> tuple[Distribution, bool]:
    """The distribution, and whether explosions were cut short. Raises TooCostly."""
    exploding = sum([dice.explode is not None for dice in pools(node)])
    if not exploding:
        return _walk(node, 0, budget), False
    # Misplaced probability moves the mean by at most itself times the distance between the extremes.
    low, high = extent(node)
    tolerance = min(MISPLACED, MEAN_ERROR / (high - low + 1)) / exploding
    return _walk(node, tolerance, budget), True


def _walk(node: Node, tolerance: float, budget: Budget) -> Distribution:
    match node:
        case Dice():
            return pool(node, tolerance, budget)
        case Number(value):
            return certain(value)
        case Sum(terms):
            return add_all([_walk(term, tolerance, budget) for term in terms], budget)
        case Negate(operand):
            return scale(_walk(operand, tolerance, budget), -1, budget)
        case Product(left, right):
            return multiply(_walk(left, tolerance, budget), _walk(right, tolerance, budget), budget)
        case Quotient(left, right):
            return pairwise(floordiv, _walk(left, tolerance, budget), _walk(right, tolerance, budget), budget)
        case Extreme(pick, options):
            sign = 1 if pick == "max" else -1  # min(a, b) = −max(−a, −b)
            signed = (scale(_walk(option, tolerance, budget), sign, budget) for option in options)
            return scale(reduce(lambda a, b: maximum(a, b, budget), signed), sign, budget)
