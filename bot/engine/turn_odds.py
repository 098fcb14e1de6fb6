"""The figures of a turn's separate strikes, and its mean damage against any target.

Means add up, so none of this needs the distribution of the whole turn.
"""

from fractions import Fraction
from functools import cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.attacks import CRITICAL_HIT, MISS, SAVED, lacks_ac, lacks_save
from bot.engine.chances import Odds, budget_for, odds_within
from bot.engine.exact.budget import Budget, TooCostly
from bot.engine.exact.distribution import Distribution
from bot.engine.exact.turn_damage import damage_on, outcome_ways
from bot.engine.exact.walk import Walk
from bot.engine.tree import Attack, Expression, Node, Save, Strike, SureHit, Turn

_LEFTOVER = 0.01  # of the share, for each part once the budget is spent


class StrikeOdds(Struct, frozen=True):
    """Of one attack or save, without its repeats or `once`. None depends on what is unknown."""

    strike: Strike
    hit: Fraction | None  # critical hits included; for a save, the chance that it fails
    crit: Fraction | None
    mean: Fraction | None


class TurnOdds:
    """It remembers the odds of each part, so ask one about the same turn against many targets."""

    def __init__(self, share: float = 1.0) -> None:
        self._share, self._budget = share, budget_for(share)
        self._odds_of = cache(self._distribution)
        self._chances = cache(self._outcome_chances)
        self._mean_on = cache(self._mean_damage)
        self.simulated = False  # whether any figure so far rests on a simulation

    def strike(self, strike: Strike) -> StrikeOdds:
        chances, alone = self._chances(strike), Turn((strike,))
        crit = chances.get(CRITICAL_HIT, Fraction(0))
        if lacks_ac(alone) or lacks_save(alone):
            return StrikeOdds(
                strike, None, None if isinstance(strike, Attack) and strike.always_crit else crit, None
            )
        hit = 1 - chances.get(MISS, Fraction(0)) - chances.get(SAVED, 0)
        return StrikeOdds(strike, hit, crit, self._mean(strike, chances, None))

    def mean(self, turn: Turn) -> Fraction:
        total, unspent = Fraction(0), Fraction(1)
        for strike in turn.strikes:
            chances = self._chances(strike)
            each = self._mean(strike, chances, None)
            total += strike.times * each
            if turn.once and isinstance(strike, Attack) and (miss := chances[MISS]) < 1:
                all_miss = miss**strike.times
                total += (
                    unspent * (1 - all_miss) / (1 - miss) * (self._mean(strike, chances, turn.once) - each)
                )
                unspent *= all_miss
        return total

    def _outcome_chances(self, strike: Strike) -> dict[str, Fraction]:
        ways = outcome_ways(strike, self._odds_of)
        return {outcome: Fraction(each, sum(ways.values())) for outcome, each in ways.items()}

    def _mean(self, strike: Strike, chances: dict[str, Fraction], once: Node | None) -> Fraction:
        # The damage of an outcome is the same against every target.
        bare = replace(strike, saving_roll=None) if isinstance(strike, Save) else SureHit(strike.damage)
        return sum(
            (p * self._mean_on(outcome, bare, once) for outcome, p in chances.items() if p), Fraction(0)
        )

    def _mean_damage(self, outcome: str, strike: Strike, once: Node | None) -> Fraction:
        return Odds(damage_on(outcome, strike, once, self._odds_of, Budget(inf, inf)), "exact").mean

    def _distribution(self, node: Node) -> Distribution:
        try:
            return Walk(node, self._budget).totals
        except TooCostly:
            odds = odds_within(Expression(node), self._share * _LEFTOVER)
            self.simulated |= odds.method == "simulated"
            return odds.distribution
