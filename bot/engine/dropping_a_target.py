"""How soon the same damage, turn after turn, adds up to a target's hit points. Less than 0 counts as 0."""

from collections.abc import Iterator
from itertools import accumulate, count
from math import inf, nextafter
from operator import mul
from typing import TypeAlias

from bot.engine.bounds import extent
from bot.engine.chances import Odds
from bot.engine.notation import reading
from bot.engine.tree import Expression, Node, SystemRoll
from bot.errors import Refusal

MAX_TARGET_HP = 10_000
NEARLY_CERTAIN = 0.999
_MOST_BITS = 2_000_000  # of all the ways below hp together. Past that they are rounded, to 200 bits or more.

Standing: TypeAlias = tuple[list[int], int]  # the ways of each amount of damage below hp, and the denominator


def check_hp(hp: int, most: int = MAX_TARGET_HP) -> None:
    if not 1 <= hp <= most:
        raise Refusal(f"`hp` is a whole number from 1 to {most:,}.")


def check_is_damage(expression: Expression) -> None:
    if expression.test:
        dice = reading(expression.total)
        raise Refusal(f"Damage is a total, not a test. Give the dice alone: `{dice}`.", suggestions=[dice])
    if isinstance(expression.total, SystemRoll):
        raise Refusal("That roll is not damage. Give dice such as `2d6+3`, or an attack.")


def dropped_within(damage: Node, odds: Odds, hp: int, fewest: int, most: int) -> list[float]:
    """For 1, 2, 3... turns: at least `fewest` of them, then until it is nearly certain or at `most`."""
    totals = odds.distribution.totals
    low, high = (totals[0], totals[-1]) if odds.method == "exact" else extent(damage)
    chances = []
    for turns, (standing, denominator) in enumerate(_still_standing(odds, hp), 1):
        if turns * low >= hp or turns * high < hp:
            chances.append(float(turns * low >= hp))
        else:
            chances.append(in_doubt(int(denominator - standing) / int(denominator), odds))
        if turns == most or (turns >= fewest and chances[-1] >= NEARLY_CERTAIN):
            break
    return chances


def expected_turns(odds: Odds, hp: int) -> float:
    """With h left, E(h) = 1 + Σ p(d)·E(h − d). It is infinite if no damage is ever dealt."""
    import numpy as np

    ways, denominator = _below(odds, hp)
    if not (hurts := (denominator - ways[0]) / denominator):
        return inf
    from_most = np.array([each / denominator / hurts for each in ways[:0:-1]])
    turns = np.zeros(len(from_most) + hp)  # in units of the wait for any damage; the zeros are for h <= 0
    for left in range(hp):
        turns[len(from_most) + left] = 1 + from_most @ turns[left : len(from_most) + left]
    return float(turns[-1]) / hurts


def in_doubt(chance: float, odds: Odds) -> float:
    """For what can go either way, though every sample or counted explosion may have gone one."""
    doubt = 1 / (odds.samples + 2) if odds.samples else 0  # Laplace's rule of succession
    return min(max(chance, doubt, nextafter(0, 1)), 1 - doubt, nextafter(1, 0))


def _still_standing(odds: Odds, hp: int) -> Iterator[tuple[int, int]]:
    """The ways to be standing after each turn, with their denominator.

    Only half of the powers are needed: a + b turns leave the target up when a and b together stay below hp.
    """
    import gmpy2  # type: ignore[import-untyped]

    one = _rounded(_below(odds, hp), hp)
    yield sum(one[0]), one[1]
    power = one
    for turns in count(2):
        if turns % 2:
            width = (power[1] * one[1]).bit_length()
            product = gmpy2.f_mod_2exp(gmpy2.pack(power[0], width) * gmpy2.pack(one[0], width), width * hp)
            power = _rounded((gmpy2.unpack(product, width), power[1] * one[1]), hp)
        else:
            running = list(accumulate(power[0]))
            room, half = [running[-1]] * (hp - len(running)) + running[::-1], power[1]
        yield sum(map(mul, power[0], room)), power[1] * half


def _below(odds: Odds, hp: int) -> Standing:
    ways = [0] * min(max(odds.distribution.totals[-1], 0) + 1, hp)
    for total, each in odds.outcomes():
        if total >= hp:
            break
        ways[max(total, 0)] += each
    return ways, odds.denominator


def _rounded(standing: Standing, hp: int) -> Standing:
    ways, denominator = standing
    if (excess := denominator.bit_length() - _MOST_BITS // hp) <= 0:
        return standing
    return [each >> excess for each in ways], denominator >> excess
