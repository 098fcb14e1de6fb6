"""A turn, for arrays of rolls."""

from collections.abc import Callable
from typing import TypeAlias, assert_never

import numpy as np
from numpy.typing import NDArray

from bot.engine.attacks import CRITICAL_HIT, FAILED_SAVE, HIT, MISS, SAVED, natural_place
from bot.engine.rewriting import critical
from bot.engine.simulation.generators import Values
from bot.engine.tree import Attack, Node, Save, Strike, SureHit, Turn

Totals: TypeAlias = Callable[[Node, int], Values]
Mask: TypeAlias = NDArray[np.bool_]


def turn_damage(turn: Turn, rolls: int, totals: Totals) -> tuple[Values, dict[str, int]]:
    """Each roll's damage, and how often each outcome came up in the last strike."""

    def add_to(damage: Values, node: Node, where: Mask) -> None:
        damage[where] += totals(node, int(where.sum()))

    dealt, unspent = np.zeros(rolls, dtype=np.int64), np.ones(rolls, dtype=bool)
    for strike in turn.strikes:
        for _ in range(strike.times):
            outcomes, damage = _outcomes(strike, rolls, totals), np.zeros(rolls, dtype=np.int64)
            if isinstance(strike, Attack):
                add_to(damage, strike.damage, outcomes[HIT])
                add_to(damage, critical(strike.damage), outcomes[CRITICAL_HIT])
                if turn.once:
                    add_to(damage, turn.once, outcomes[HIT] & unspent)
                    add_to(damage, critical(turn.once), outcomes[CRITICAL_HIT] & unspent)
                    unspent &= outcomes[MISS]
            else:
                damage = totals(strike.damage, rolls)
            if isinstance(strike, Save):
                damage = np.where(outcomes[SAVED], damage // 2 * strike.half, damage)
            dealt += np.maximum(damage, 0)
    return dealt, {name: int(where.sum()) for name, where in outcomes.items()}


def _outcomes(strike: Strike, rolls: int, totals: Totals) -> dict[str, Mask]:
    match strike:
        case Attack():
            return _attack_outcomes(strike, rolls, totals)
        case Save():
            saved = (
                totals(strike.saving_roll, rolls) >= strike.dc
                if strike.saving_roll
                else np.zeros(rolls, bool)
            )
            return {SAVED: saved, FAILED_SAVE: ~saved}
        case SureHit():
            return {HIT: np.ones(rolls, dtype=bool)}
        case _:
            assert_never(strike)


def _attack_outcomes(attack: Attack, rolls: int, totals: Totals) -> dict[str, Mask]:
    if place := natural_place(attack.to_hit):
        natural = totals(place.d20, rolls)
        to_hit = natural + totals(place.bonus, rolls)
        fumbled, crit = natural == 1, natural >= attack.crit_from
    else:
        to_hit = totals(attack.to_hit, rolls)
        fumbled = crit = np.zeros(rolls, dtype=bool)
    missed = fumbled if attack.ac is None else fumbled | ((to_hit < attack.ac) & ~crit)
    crit = ~missed if attack.always_crit else crit
    return {MISS: missed, HIT: ~missed & ~crit, CRITICAL_HIT: crit}
