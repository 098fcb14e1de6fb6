"""The roller again, for arrays of rolls."""

from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from typing import assert_never

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from bot.engine.attacks import lone_strike
from bot.engine.bounds import dice_per_roll
from bot.engine.simulation.generators import Draw, Places, Values
from bot.engine.simulation.sampled_games import verdicts
from bot.engine.simulation.sampled_turns import turn_damage
from bot.engine.tree import (
    COMPARE,
    FAILURE,
    SUCCESS,
    Between,
    Comparison,
    Dice,
    Event,
    Expression,
    Extreme,
    GameRule,
    Group,
    Keep,
    Negate,
    Node,
    Number,
    OneOf,
    Product,
    Quotient,
    Sum,
    SystemRoll,
    TotalTest,
    Turn,
    Typed,
)

# Changing either size changes seeded runs, apart from those of one pool that neither rerolls nor explodes.
_ROLLS_AT_ONCE = 1 << 17  # bounds the memory of a deep tree
_DICE_AT_ONCE = 1 << 17  # keeps a pool's arrays in the processor's cache
_DICE_IN_HANDS = 1 << 21  # many at once, since a system's rule is asked about each hand of each batch


class SimulatedRolls(Struct, frozen=True):
    totals: list[int]  # those that came up, in ascending order
    counts: list[int]
    outcomes: dict[str, int]  # where the expression names them


def sample(expression: Expression, rolls: int, draw: Draw) -> SimulatedRolls:
    parts = []
    outcomes: Counter[str] = Counter()
    for size in batches(rolls, _ROLLS_AT_ONCE):
        batch, named = _batch(expression, size, draw)
        parts.append(batch)
        outcomes.update(named)
    totals, counts = np.unique(np.concatenate(parts), return_counts=True)
    return SimulatedRolls(totals.tolist(), counts.tolist(), dict(outcomes))


def _batch(expression: Expression, rolls: int, draw: Draw) -> tuple[Values, dict[str, int]]:
    if isinstance(node := expression.total, SystemRoll):
        return _system(node.rule, rolls, draw)
    if isinstance(node, Turn):
        damage, outcomes = turn_damage(node, rolls, partial(totals_of, draw=draw))
        return damage, outcomes if lone_strike(node) else {}
    totals = totals_of(node, rolls, draw)
    if not expression.test:
        return totals, {}
    assert not isinstance(expression.test, Event)  # `trials` has those
    successes = int(_passes(expression.test, totals, draw).sum())
    return totals, {FAILURE: rolls - successes, SUCCESS: successes}


def _passes(test: TotalTest, totals: Values, draw: Draw) -> NDArray[np.bool_]:
    match test:
        case Comparison(sign, target):
            return np.asarray(COMPARE[sign](totals, totals_of(target, len(totals), draw)))
        case OneOf(passing):
            return np.isin(totals, passing)
        case Between(low, high):
            return (low <= totals) & (totals <= high)
        case _:
            assert_never(test)


def _system(rule: GameRule, rolls: int, draw: Draw) -> tuple[Values, dict[str, int]]:
    most = max(_DICE_IN_HANDS // sum(handful.dice.count for handful in rule.handfuls()), 1)
    judged = [
        pair for size in batches(rolls, most) for pair in verdicts(rule, size, partial(totals_of, draw=draw))
    ]
    outcomes = dict.fromkeys(rule.outcomes(), 0)
    for verdict, count in judged:
        if verdict.outcome:
            outcomes[verdict.outcome] += count
    return np.repeat([verdict.total for verdict, _ in judged], [count for _, count in judged]), outcomes


def batches(rolls: int, most: int) -> Iterator[int]:
    return (min(most, rolls - done) for done in range(0, rolls, most))


def totals_of(node: Node, rolls: int, draw: Draw) -> Values:
    if not rolls:
        return np.zeros(0, dtype=np.int64)
    match node:
        case Dice():
            most = max(int(_DICE_AT_ONCE / max(dice_per_roll(node), 1)), 1)
            return np.concatenate([_pool(node, size, draw) for size in batches(rolls, most)])
        case Number(value):
            return np.full(rolls, value, dtype=np.int64)
        case Negate(operand):
            return -totals_of(operand, rolls, draw)
        case Sum(terms):
            return reduce(np.add, (totals_of(term, rolls, draw) for term in terms))
        case Product(left, right):
            return totals_of(left, rolls, draw) * totals_of(right, rolls, draw)
        case Quotient(left, right):
            return totals_of(left, rolls, draw) // totals_of(right, rolls, draw)
        case Extreme(pick, options):
            choose = np.minimum if pick == "min" else np.maximum
            return reduce(choose, (totals_of(option, rolls, draw) for option in options))
        case Group(options, keep):
            ranks = keep.ranks(len(options))
            table = np.stack([totals_of(option, rolls, draw) for option in options], axis=1)
            table.sort(axis=1)
            return _row_sums(table[:, ranks.start : ranks.stop])
        case Typed(operand):
            return totals_of(operand, rolls, draw)
        case Turn() | SystemRoll():
            return _batch(Expression(node), rolls, draw)[0]
        case _:
            assert_never(node)


def _pool(dice: Dice, rolls: int, draw: Draw) -> Values:
    first = standing_places(dice, rolls * dice.count, draw)
    less = bool(dice.explode and dice.explode.penetrating)
    if dice.explode and not dice.explode.compound:
        if dice.keep:
            return _kept_of_uneven_pools(dice, dice.keep, first, rolls, draw)
        scores = scores_of(dice, faces_at(dice, first))
        for owners, places in explosions(dice, first, draw):
            scores[owners] += scores_of(dice, faces_at(dice, places) - less)
        return _row_sums(scores.reshape(rolls, dice.count))

    values = faces_at(dice, first)
    for owners, places in explosions(dice, first, draw):
        values[owners] += faces_at(dice, places) - less
    table = values.reshape(rolls, dice.count)
    if dice.keep:
        ranks = dice.keep.ranks(dice.count)
        table.sort(axis=1)
        table = table[:, ranks.start : ranks.stop]
    return _row_sums(scores_of(dice, table))


def _kept_of_uneven_pools(dice: Dice, keep: Keep, first: Places, rolls: int, draw: Draw) -> Values:
    """Sorts all pools in one array, by roll and then by value, and sums a stretch of each."""
    rounds = list(explosions(dice, first, draw))
    places = np.concatenate([first, *(extra for _, extra in rounds)])
    values = None  # by place, where that is no longer the die's own order
    if dice.explode and dice.explode.penetrating:
        counted = faces_at(dice, places) - (np.arange(len(places)) >= len(first))
        values, ranks = np.unique(counted, return_inverse=True)
        places = ranks.astype(np.int32)
    shift = len(dice.die.faces if values is None else values).bit_length()
    width = np.int32 if rolls << shift < 2**31 else np.int64  # narrow keys sort twice as fast
    first_keys = (np.arange(rolls + 1) << shift).astype(width)
    roll_keys = np.repeat(first_keys[:-1], dice.count)
    keys = np.concatenate([roll_keys, *(roll_keys[owners] for owners, _ in rounds)]) | places
    keys.sort()
    edges = np.searchsorted(keys, first_keys)
    starts, stops = edges[:-1], edges[1:]
    named = np.minimum(stops - starts, min(keep.count, len(keys)))
    kept = stops - starts - named if keep.drop else named
    starts, stops = (stops - kept, stops) if keep.keeps_high else (starts, starts + kept)

    running = np.zeros(len(keys) + 1, dtype=np.int64)  # may wrap around, which differences survive
    places = keys & ((1 << shift) - 1)
    np.cumsum(scores_of(dice, faces_at(dice, places) if values is None else values[places]), out=running[1:])
    return running[stops] - running[starts]


def standing_places(dice: Dice, n: int, draw: Draw) -> Places:
    """The places of n faces that stand after any reroll."""
    sides = len(dice.die.faces)
    if dice.reroll is None:
        return draw(sides, n)
    rerolled = dice.reroll.on.places(dice.die.faces)
    if dice.reroll.once:
        places = draw(sides, n)
        again = _within(places, rerolled)
        places[again] = draw(sides, len(again))
        return places
    # Rerolling until a face stands is one draw among the faces that can stand.
    places = draw(sides - len(rerolled), n)
    places += (places >= rerolled.start) * np.int32(len(rerolled))
    return places


def explosions(dice: Dice, first: Places, draw: Draw) -> Iterator[tuple[NDArray[np.intp], Places]]:
    """Each round of extra throws, with the index of the first throw that each descends from."""
    if dice.explode is None:
        return
    bursting = dice.explode.on.places(dice.die.faces)
    owners = _within(first, bursting)
    for _ in range(dice.explode.most):
        if not len(owners):
            return
        places = standing_places(dice, len(owners), draw)
        yield owners, places
        owners = owners[_within(places, bursting)]


def _within(places: Places, stretch: range) -> NDArray[np.intp]:
    return np.flatnonzero((places >= stretch.start) & (places < stretch.stop))


def faces_at(dice: Dice, places: Places | Values) -> Values:
    if dice.die.numbered:
        return np.add(places, 1, dtype=np.int64)
    return np.array(dice.die.faces, dtype=np.int64).take(places)


def scores_of(dice: Dice, values: Values) -> Values:
    if dice.minimum is not None or dice.maximum is not None:
        values = np.clip(values, dice.minimum, dice.maximum)
    if dice.counting is None:
        return values
    scores = (values >= dice.counting.success).astype(np.int64)
    if dice.counting.failure is not None:
        scores -= values <= dice.counting.failure
    return scores


def _row_sums(table: Values) -> Values:
    sums: Values = np.einsum("ij->i", table)  # several times as fast as sum() on short rows
    return sums
