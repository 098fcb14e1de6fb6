"""Damage dice that frighten a character without often dropping them."""

from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate, count
from math import ceil, floor, nextafter

from msgspec import Struct

from bot.engine.bounds import MAX_TOTAL, extent
from bot.engine.chances import Method, Odds, as_float, odds_within
from bot.engine.notation import reading
from bot.engine.notation.keywords import critical
from bot.engine.tree import Dice, Expression, Node, Number, Sum, numbered_die
from bot.errors import Refusal

MAX_HP = 1_000
MAX_HITS = 20
DEFAULT_RISK, DEFAULT_LOW, DEFAULT_HIGH = 5, 60, 80
DIE_SIZES = (4, 6, 8, 10, 12)
_NEARLY_CERTAIN = 0.999
_SHARE = 1 / 3  # of the time for odds: an attack, its crit and its run of hits are asked for together


class Goal(Struct, frozen=True):
    """Take `low` to `high` percent of `hp`, and all of it at most `risk` percent of the time."""

    hp: int
    risk: float = DEFAULT_RISK
    low: float = DEFAULT_LOW
    high: float = DEFAULT_HIGH

    def __post_init__(self) -> None:
        if not 1 <= self.hp <= MAX_HP:
            raise Refusal(f"`hp` is a whole number from 1 to {MAX_HP:,}.")
        for name in "risk", "low", "high":
            if not 0 <= getattr(self, name) <= 100:  # NaN fails too
                raise Refusal(f"`{name}` is a percentage from 0 to 100.")
        if self.low > self.high:
            raise Refusal(f"`low` ({self.low:g}%) cannot be above `high` ({self.high:g}%).")

    @property
    def band(self) -> tuple[int, int]:
        """The lowest and highest damage in the band. If it holds no whole number, the first is higher."""
        return ceil(self.hp * _percent(self.low)), floor(self.hp * _percent(self.high))


class Attack(Struct, frozen=True):
    dice: str
    mean: float
    in_band: float
    lethal: float
    crit_lethal: float
    method: Method  # the weaker of the hit's and the crit's


def suggest(goal: Goal) -> list[Attack]:
    """The NdS+M with the best chance of the band for each die size, best first."""
    fits = [fit for sides in DIE_SIZES if (fit := _best_fit(goal, sides))]
    fits.sort(key=lambda fit: fit[0], reverse=True)
    return [weigh(goal, Expression(node)) for _, node in fits]


def weigh(goal: Goal, expression: Expression) -> Attack:
    hit = _damage(expression)
    doubled = critical(expression.total)
    try:
        crit_range = extent(doubled)
    except Refusal as refusal:
        raise Refusal(f"A critical hit doubles those dice. {refusal}") from None
    crit = odds_within(Expression(doubled), _SHARE)
    (lowest, highest), hit_range = goal.band, extent(expression.total)
    return Attack(
        dice=reading(expression.total),
        mean=float(hit.mean),
        # Negative damage counts as 0, which a band from 0 includes.
        in_band=_chance(hit, hit_range, lowest or -MAX_TOTAL, highest),
        lethal=_chance(hit, hit_range, goal.hp, MAX_TOTAL),
        crit_lethal=_chance(crit, crit_range, goal.hp, MAX_TOTAL),
        method="simulated" if crit.method == "simulated" else hit.method,
    )


def drop_chances(goal: Goal, expression: Expression) -> list[float]:
    """The chance that 1, 2, 3... hits add up to `hp`, until it is nearly certain or at MAX_HITS."""
    import numpy as np

    hit = _damage(expression)
    ways = [0] * (goal.hp + 1)
    for total, total_ways in hit.outcomes():
        ways[min(max(total, 0), goal.hp)] += total_ways
    damage = np.array([each / hit.denominator for each in ways])
    least, most = extent(expression.total)

    standing = np.ones(1)  # the chance of each amount of damage so far, below hp
    chances, dropped = [], 0.0
    for hits in range(1, MAX_HITS + 1):
        taken = np.convolve(standing, damage)
        standing = taken[: goal.hp]
        dropped += float(taken[goal.hp :].sum())
        settled = hits * least >= goal.hp or hits * most < goal.hp
        chances.append(float(hits * least >= goal.hp) if settled else _in_doubt(dropped, hit))
        if chances[-1] >= _NEARLY_CERTAIN:
            break
    return chances


def _best_fit(goal: Goal, sides: int) -> tuple[tuple[Fraction, Fraction], Node] | None:
    """The best dice of one size, and their merit: the band's chance, then the lower risk."""
    lowest, highest = goal.band
    risk = _percent(goal.risk)
    best: tuple[tuple[Fraction, Fraction], Node] | None = None
    for number in count(1):
        dice = Dice(number, numbered_die(sides))
        rolled = odds_within(Expression(dice), 1)
        rolls = rolled.denominator
        # under[t] is the ways to roll less than t.
        under = [0] * (number + 1) + list(accumulate(ways for _, ways in rolled.outcomes()))
        under += [rolls] * (goal.hp + 2 - len(under))
        # The dice give at least half of the mean, and a larger bonus is only ever more lethal.
        bonuses = range(min(number * (sides + 1) // 2, highest) + 1)
        allowed = floor(risk * rolls)
        bonuses = bonuses[: bisect_right(bonuses, allowed, key=lambda m: rolls - under[goal.hp - m])]
        # More dice only raise the total, so neither of these gets better again.
        reachable = Fraction(under[highest + 1], rolls)
        if not bonuses or not reachable or (best and reachable < best[0][0]):
            break
        banded = [under[highest + 1 - m] - under[max(lowest - m, 0)] for m in bonuses]
        bonus = banded.index(max(banded))
        merit = Fraction(banded[bonus], rolls), Fraction(under[goal.hp - bonus], rolls)
        if merit[0] and (best is None or merit > best[0]):
            best = merit, Sum((dice, Number(bonus))) if bonus else dice
    return best


def _damage(expression: Expression) -> Odds:
    if expression.test:
        dice = reading(expression.total)
        raise Refusal(f"Damage is a total, not a test. Give the dice alone: `{dice}`.", suggestions=[dice])
    return odds_within(expression, _SHARE)


def _chance(odds: Odds, possible: tuple[int, int], low: int, high: int) -> float:
    """Of a total from `low` to `high`."""
    chance = as_float(odds.at_most(high) - odds.at_most(low - 1))
    always, never = low <= possible[0] <= possible[1] <= high, max(low, possible[0]) > min(high, possible[1])
    return chance if odds.method == "exact" or always or never else _in_doubt(chance, odds)


def _in_doubt(chance: float, odds: Odds) -> float:
    """For what can go either way, though every sample or counted explosion may have gone one."""
    doubt = 1 / (odds.samples + 2) if odds.samples else 0  # Laplace's rule of succession
    return min(max(chance, doubt, nextafter(0, 1)), 1 - doubt, nextafter(1, 0))


def _percent(value: float) -> Fraction:
    """As it was typed: 0.1 is a thousandth, not the nearest float to that."""
    return Fraction(str(value)) / 100
