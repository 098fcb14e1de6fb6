"""A turn's damage. Each strike is a mixture of its outcomes, and the strikes add up."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate
from operator import floordiv
from typing import TypeAlias, assert_never

from bot.engine.attacks import CRITICAL_HIT, FAILED_SAVE, HIT, MISS, SAVED, natural_outcome, natural_place
from bot.engine.exact.arithmetic import mix, pairwise
from bot.engine.exact.budget import Budget
from bot.engine.exact.distribution import Distribution, certain
from bot.engine.exact.sums import add, add_all, repeat
from bot.engine.rewriting import critical
from bot.engine.tree import Attack, Node, Save, Strike, Sum, SureHit, Turn

OddsOf: TypeAlias = Callable[[Node], Distribution]

_NOTHING = certain(0)


def outcome_ways(strike: Strike, odds_of: OddsOf) -> dict[str, int]:
    """From the least damage to the most. Against an unknown armour class or save, the strike lands."""
    match strike:
        case Attack():
            return _attack_ways(strike, odds_of)
        case Save():
            saving = odds_of(strike.saving_roll) if strike.saving_roll else certain(strike.dc - 1)
            failed = sum(saving.ways[: bisect_left(saving.totals, strike.dc)])
            return {SAVED: saving.denominator - failed, FAILED_SAVE: failed}
        case SureHit():
            return {HIT: 1}
        case _:
            assert_never(strike)


def damage_on(
    outcome: str, strike: Strike, once: Node | None, odds_of: OddsOf, budget: Budget
) -> Distribution:
    if outcome == MISS or (outcome == SAVED and isinstance(strike, Save) and not strike.half):
        return _NOTHING
    damage = Sum((strike.damage, once)) if once else strike.damage
    dealt = odds_of(critical(damage) if outcome == CRITICAL_HIT else damage).at_least_zero()
    return pairwise(floordiv, dealt, certain(2), budget) if outcome == SAVED else dealt


def turn_damage(turn: Turn, odds_of: OddsOf, budget: Budget) -> Distribution:
    """With `once`, it works back from the last attack: each is the first to hit, or leaves that open."""

    def mixed(strike: Strike, ways: dict[str, int], once: Node | None = None) -> Distribution:
        return mix(
            [(n, damage_on(name, strike, once, odds_of, budget)) for name, n in ways.items() if n], budget
        )

    terms = []
    unspent = spent = _NOTHING  # the attacks still to come, with `once` and without
    for strike in reversed(turn.strikes):
        ways = outcome_ways(strike, odds_of)
        if not (turn.once and isinstance(strike, Attack)):
            terms.append(repeat(mixed(strike, ways), strike.times, budget))
        elif hits := ways[HIT] + ways[CRITICAL_HIT]:
            plain, first_hit = mixed(strike, ways), mixed(strike, ways | {MISS: 0}, turn.once)
            for _ in range(strike.times):
                unspent = mix([(ways[MISS], unspent), (hits, add(first_hit, spent, budget))], budget)
                spent = add(plain, spent, budget)
    return add_all([*terms, unspent] if turn.once else terms, budget)


def _attack_ways(attack: Attack, odds_of: OddsOf) -> dict[str, int]:
    place = natural_place(attack.to_hit)
    d20, bonus = (odds_of(place.d20), odds_of(place.bonus)) if place else (_NOTHING, odds_of(attack.to_hit))
    below = [0, *accumulate(bonus.ways)]
    ways = {MISS: 0, HIT: 0, CRITICAL_HIT: 0}
    for natural, natural_ways in zip(d20.totals, d20.ways, strict=True):
        if place and (decided := natural_outcome(attack, natural)):
            ways[decided] += natural_ways * bonus.denominator
        else:
            short = 0 if attack.ac is None else below[bisect_left(bonus.totals, attack.ac - natural)]
            ways[MISS] += natural_ways * short
            ways[CRITICAL_HIT if attack.always_crit else HIT] += natural_ways * (bonus.denominator - short)
    return ways
