"""Damage dice that frighten a character without often dropping them."""

from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate, count
from math import ceil, floor

from msgspec import Struct

from bot.engine.bounds import MAX_TOTAL, extent
from bot.engine.chances import Method, Odds, as_float, odds_within
from bot.engine.dropping_a_target import check_hp, check_is_damage, dropped_within, in_doubt
from bot.engine.notation import reading
from bot.engine.rewriting import critical
from bot.engine.tree import (
    Attack,
    Dice,
    Expression,
    Node,
    Number,
    Quotient,
    Sum,
    SureHit,
    Turn,
    numbered_die,
)
from bot.errors import Refusal

MAX_HP = 1_000
MAX_HITS = 20
DEFAULT_RISK, DEFAULT_LOW, DEFAULT_HIGH = 5, 60, 80
DIE_SIZES = (4, 6, 8, 10, 12)
SMALL_DIE_SIZES = (2, 3)
_RAREST = 1000  # sides of the die whose top face alone hurts
_SHARE = 1 / 3  # of the time for odds, for a hit and again for its crit


class Goal(Struct, frozen=True):
    """Take `low` to `high` percent of `hp`, and all of it at most `risk` percent of the time."""

    hp: int
    risk: float = DEFAULT_RISK
    low: float = DEFAULT_LOW
    high: float = DEFAULT_HIGH

    def __post_init__(self) -> None:
        check_hp(self.hp, MAX_HP)
        for name in "risk", "low", "high":
            if not 0 <= getattr(self, name) <= 100:  # NaN fails too
                raise Refusal(f"`{name}` is a percentage from 0 to 100.")
        if self.low > self.high:
            raise Refusal(f"`low` ({self.low:g}%) cannot be above `high` ({self.high:g}%).")

    @property
    def band(self) -> tuple[int, int]:
        """The lowest and highest damage in the band. If it holds no whole number, it is the one below."""
        highest = floor(self.hp * _percent(self.high))
        return min(ceil(self.hp * _percent(self.low)), highest), highest


def goal_of(hp: int, risk: float, low: float | None, high: float | None) -> Goal:
    """An end that was left out moves out of the way of the one that was given."""
    width = DEFAULT_HIGH - DEFAULT_LOW
    if low is None:
        low = max(high - width, 0) if high is not None and high < DEFAULT_LOW else DEFAULT_LOW
    if high is None:
        high = min(low + width, 100) if low > DEFAULT_HIGH else DEFAULT_HIGH
    return Goal(hp, risk, low, high)


class Weighed(Struct, frozen=True):
    dice: str
    mean: float
    in_band: float
    lethal: float
    crit_lethal: float
    method: Method  # the weaker of the hit's and the crit's


def suggest(goal: Goal) -> list[Weighed]:
    """The NdS+M with the best chance of the band for each die size, best first."""
    # Smaller dice are tried only when the usual ones are all too lethal.
    for sizes in DIE_SIZES, SMALL_DIE_SIZES, (1,):
        if fits := [fit for sides in sizes if (fit := _best_fit(goal, sides))]:
            fits.sort(key=lambda fit: fit[0], reverse=True)
            return [weigh(goal, Expression(node)) for _, node in fits]
    # Any damage at all drops 1 hp, so what is left is a roll that seldom deals any.
    if goal.hp == 1 and _percent(goal.risk) * _RAREST >= 1:
        sides = max(ceil(1 / _percent(goal.risk)), 2)
        return [weigh(goal, Expression(Quotient(Dice(1, numbered_die(sides)), Number(sides))))]
    return []


def weigh(goal: Goal, expression: Expression) -> Weighed:
    return _weighed(goal, expression.total, _damage(expression))


def weigh_hit_by_hit(goal: Goal, expression: Expression) -> tuple[Weighed, list[float]]:
    """With the chance that 1, 2, 3... hits add up to `hp`, until it is nearly certain or at MAX_HITS."""
    hit = _damage(expression)
    return _weighed(goal, expression.total, hit), dropped_within(expression.total, hit, goal.hp, 1, MAX_HITS)


def _weighed(goal: Goal, damage: Node, hit: Odds) -> Weighed:
    doubled = _all_critical(damage) if isinstance(damage, Turn) else critical(damage)
    try:
        crit_range = extent(doubled)
    except Refusal as refusal:
        raise Refusal(f"A critical hit doubles those dice. {refusal}") from None
    crit = odds_within(Expression(doubled), _SHARE)
    (lowest, highest), hit_range = goal.band, extent(damage)
    return Weighed(
        dice=reading(damage),
        mean=float(hit.mean),
        # Negative damage counts as 0, which a band from 0 includes.
        in_band=_chance(hit, hit_range, lowest or -MAX_TOTAL, highest),
        lethal=_chance(hit, hit_range, goal.hp, MAX_TOTAL),
        crit_lethal=_chance(crit, crit_range, goal.hp, MAX_TOTAL),
        method="simulated" if crit.method == "simulated" else hit.method,
    )


def _all_critical(turn: Turn) -> Turn:
    """Every attack is a critical hit, and every save fails."""
    strikes, once = [], turn.once
    for strike in turn.strikes:
        if not isinstance(strike, Attack):
            strikes.append(SureHit(strike.damage, strike.times))
            continue
        first = Sum((strike.damage, once)) if once else strike.damage
        strikes += [SureHit(critical(first)), SureHit(critical(strike.damage), strike.times - 1)]
        once = None
    return Turn(tuple(strikes))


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
    check_is_damage(expression)
    return odds_within(expression, _SHARE)


def _chance(odds: Odds, possible: tuple[int, int], low: int, high: int) -> float:
    """Of a total from `low` to `high`."""
    chance = as_float(odds.at_most(high) - odds.at_most(low - 1))
    always, never = low <= possible[0] <= possible[1] <= high, max(low, possible[0]) > min(high, possible[1])
    return chance if odds.method == "exact" or always or never else in_doubt(chance, odds)


def _percent(value: float) -> Fraction:
    """As it was typed: 0.1 is a thousandth, not the nearest float to that."""
    return Fraction(str(value)) / 100
