"""Everything that a question about odds finds out about one roll."""

from fractions import Fraction
from itertools import accumulate
from math import comb

from msgspec import Struct

from bot.engine.attacks import lacks_ac, lacks_save
from bot.engine.bounds import extent, span
from bot.engine.chances import Odds, odds_within, share_of
from bot.engine.dropping_a_target import check_is_damage, dropped_within, expected_turns
from bot.engine.tree import Event, Expression, Node, Part, Sum, SystemRoll, Turn
from bot.engine.turn_odds import StrikeOdds, TurnOdds
from bot.errors import Refusal
from bot.features.odds.contests import Chance, chance_to_pass

FEWEST_TURNS, MOST_TURNS = 10, 40


class Successes(Struct, frozen=True):
    """The chances for 0, 1, 2... passes of a repeated test."""

    exactly: list[float]
    or_more: list[float]


class DropChances(Struct, frozen=True):
    hp: int
    within: list[float]  # one turn, two turns...
    expected_turns: float


class Findings(Struct, frozen=True):
    expression: Expression
    odds: Odds
    span: tuple[int | None, int | None]
    chance: Chance | None = None  # of its test
    times: int = 1
    sum: "Findings | None" = None  # of a repeat's totals
    successes: Successes | None = None  # of a repeated test
    strikes: list[StrikeOdds] | None = None
    drop: DropChances | None = None

    @property
    def whole(self) -> "Findings":
        """The sum of a plain repeat, and otherwise the one roll."""
        return self.sum if self.sum and not self.expression.test else self


def find(part: Part, hp: int | None, share: float) -> Findings:
    """`hp` has no answer while an armour class or a save is unknown."""
    expression, total = part.expression, part.expression.total
    if hp:
        check_is_damage(expression)
    is_event = isinstance(expression.test, Event)
    # The roll itself keeps its whole share, so that a repeat does not change its method.
    odds, all_of_them = odds_within(expression, share), None if is_event else _summed(part)
    sum_found = find(Part(Expression(all_of_them)), hp, share / 2) if all_of_them else None
    drop = sum_found.drop if sum_found else None
    if hp and not (drop or lacks_ac(total) or lacks_save(total)):
        drop = DropChances(
            hp, dropped_within(total, odds, hp, FEWEST_TURNS, MOST_TURNS), expected_turns(odds, hp)
        )
    is_turn, totals = isinstance(total, Turn), odds.distribution.totals
    return Findings(
        expression,
        odds,
        span=(totals[0], totals[-1]) if is_event or (is_turn and odds.method == "exact") else span(total),
        chance=chance_to_pass(expression, odds),
        times=part.times,
        sum=sum_found,
        successes=_successes(odds.chance, part.times) if odds.chance is not None and part.times > 1 else None,
        strikes=list(map(TurnOdds(share / 4).strike, total.strikes)) if isinstance(total, Turn) else None,
        drop=drop,
    )


def _summed(part: Part) -> Node | None:
    """The sum of a repeat's totals, where they can be added up."""
    if part.times == 1 or isinstance(part.expression.total, SystemRoll):
        return None
    total = Sum((part.expression.total,) * part.times)
    try:
        extent(total)
    except Refusal:
        return None
    return total


def _successes(chance: Fraction, times: int) -> Successes:
    passing, failing = chance.numerator, chance.denominator - chance.numerator
    ways = [comb(times, n) * passing**n * failing ** (times - n) for n in range(times + 1)]
    or_more = list(accumulate(reversed(ways)))[::-1]
    return Successes(*([share_of(each, or_more[0]) for each in series] for series in (ways, or_more)))
