"""The turns that `odds.py` times, and each library's way to their odds.

The figures are the mean and variance of the damage, and the chance to drop the target within 1 to 10 turns.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import icepool

from bot.engine.chances import odds
from bot.engine.dropping_a_target import dropped_within
from bot.engine.notation import parse

Die: TypeAlias = Any
TURNS = 10


class Swing(NamedTuple):
    times: int
    to_hit: int
    ac: int
    dice: int
    sides: int
    bonus: int
    advantage: bool = False
    blessed: bool = False


class Turn(NamedTuple):
    text: str
    hp: int
    swings: list[Swing]
    rider: tuple[int, int] | None = None  # dice and sides


CASES = [
    Turn("d20+6 vs 12 for 3d8+4", 45, [Swing(1, 6, 12, 3, 8, 4)]),
    Turn("2#d20+7+d4 adv vs 15 for 2d6+4", 90, [Swing(2, 7, 15, 2, 6, 4, advantage=True, blessed=True)]),
    Turn("2#d20+7 vs 15 for d6+4 once 3d6", 75, [Swing(2, 7, 15, 1, 6, 4)], (3, 6)),
    Turn(
        "d20+11 vs 18 for 2d10+6 & 2#d20+11 vs 18 for 2d6+6",
        120,
        [Swing(1, 11, 18, 2, 10, 6), Swing(2, 11, 18, 2, 6, 6)],
    ),
    Turn("4#d20+11 adv vs 19 for 2d6+15", 250, [Swing(4, 11, 19, 2, 6, 15, advantage=True)]),
    Turn("8#d20+11 vs 19 for 2d6+5 once 5d8", 300, [Swing(8, 11, 19, 2, 6, 5)], (5, 8)),
]
WARM_UP = [  # of damage dice that no case uses
    Turn(f"2#d20+3+d4 adv vs 9 for d{n}+1 & d20+2 vs 9 for d{n}+2 once 2d{n}", 20, swings, (2, n))
    for n in (3, 5, 7)
    for swings in [[Swing(2, 3, 9, 1, n, 1, advantage=True, blessed=True), Swing(1, 2, 9, 1, n, 2)]]
]


def with_boxcars(case: Turn) -> list[float]:
    expression = parse(case.text)
    result = odds(expression)
    assert result.method == "exact"
    within = dropped_within(expression.total, result, case.hp, TURNS, TURNS)
    return [float(result.mean), float(result.variance), *within]


def _outcome(swing: Swing) -> Die:
    """0 is a miss, 1 a hit and 2 a critical hit."""

    def judged(natural: int, blessing: int = 0) -> int:
        return 2 if natural == 20 else int(natural > 1 and natural + blessing + swing.to_hit >= swing.ac)

    d20 = icepool.d20.highest(2) if swing.advantage else icepool.d20
    return icepool.map(judged, d20, icepool.d4) if swing.blessed else d20.map(judged)


def _damage(swing: Swing, rider: tuple[int, int] | None = None) -> dict[int, Die]:
    def doubled(times: int) -> Die:
        dice = (times * swing.dice) @ icepool.d(swing.sides) + swing.bonus
        return dice + (times * rider[0]) @ icepool.d(rider[1]) if rider else dice

    return {1: doubled(1), 2: doubled(2)}


def _rider_as_state(case: Turn) -> Die:
    """Forwards, through pairs of the damage so far and whether an attack has hit."""
    state = icepool.Die([(0, False)])
    for swing in case.swings:
        outcome = _outcome(swing)
        first, later = (outcome.map(_damage(swing, rider)) for rider in (case.rider, None))

        def step(total: int, spent: bool, first: Die = first, later: Die = later) -> Die:
            return (later if spent else first).map(lambda dealt: (total + dealt, spent or dealt > 0))

        state = state.map(step, star=True, repeat=swing.times)
    return state.marginals[0]


def _rider_as_mixture(case: Turn) -> Die:
    """Backwards, as Boxcars does it."""
    unspent = spent = icepool.Die([0])
    for swing in reversed(case.swings):
        outcome = _outcome(swing)
        plain, first = outcome.map(_damage(swing)), _damage(swing, case.rider)
        first_hit = outcome.reroll([0], depth="inf").map(first)
        for _ in range(swing.times):
            unspent, spent = (outcome > 0).if_else(first_hit + spent, unspent), spent + plain
    return unspent


def _no_rider(case: Turn) -> Die:
    first, *others = (swing.times @ _outcome(swing).map(_damage(swing)) for swing in case.swings)
    return sum(others, first)


def _by_clipping(damage: Die, hp: int) -> Iterator[float]:
    taken = damage = damage.clip(None, hp).simplify()
    for turn in range(TURNS):
        taken = (taken + damage).clip(None, hp) if turn else taken
        yield taken.quantity(hp) / taken.denominator()


def _by_halves(damage: Die, hp: int) -> Iterator[float]:
    """As Boxcars does it: five sums, and running totals for the rest."""
    sums = [icepool.Die([0]), damage.clip(None, hp).simplify()]
    while len(sums) <= TURNS // 2:
        sums.append((sums[-1] + sums[1]).clip(None, hp))
    for turns in range(1, TURNS + 1):
        a, b = sums[turns // 2], sums[turns - turns // 2]
        enough = sum(ways * b.quantity(">=", hp - total) for total, ways in a.items())
        yield enough / (a.denominator() * b.denominator())


def _by_time_to_sum(damage: Die, hp: int) -> Iterator[float]:
    time = damage.simplify().time_to_sum(hp, TURNS, dnf=TURNS + 1)
    return (float(time.probability("<=", turns)) for turns in range(1, TURNS + 1))


def _with_icepool(
    damage_of: Callable[[Turn], Die], dropping: Callable[[Die, int], Iterator[float]], case: Turn
) -> list[float]:
    damage = damage_of(case) if case.rider else _no_rider(case)
    return [float(damage.mean()), float(damage.variance()), *dropping(damage, case.hp)]


def icepool_formulations(case: Turn) -> list[Callable[[Turn], list[float]]]:
    riders = (_rider_as_mixture, _rider_as_state) if case.rider else (_rider_as_mixture,)
    ways = product(riders, (_by_halves, _by_clipping, _by_time_to_sum))
    return [partial(_with_icepool, *way) for way in ways]
