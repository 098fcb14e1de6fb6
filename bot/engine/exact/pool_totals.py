"""A pool of dice with all of its modifiers."""

from collections import defaultdict
from functools import cache
from math import comb

from bot.engine.exact.arithmetic import mix
from bot.engine.exact.budget import Budget, TooCostly, room_for, time_for
from bot.engine.exact.chains import Chain
from bot.engine.exact.distribution import Distribution, certain
from bot.engine.exact.keeping import keep
from bot.engine.exact.sums import add, add_all, repeat
from bot.engine.exact.throws import scored, scores_its_face, split, standing_face, without
from bot.engine.tree import MAX_EXPLOSIONS, Dice, Explode


def pool(dice: Dice, tolerance: float, budget: Budget) -> Distribution:
    """`tolerance` is the probability that cutting explosions short may misplace."""
    die = standing_face(dice, budget)
    if explode := dice.explode:
        budget.spend(time_for(2 * len(die.ways)), room_for(len(die.ways), 0))
        if not explode.compound or (dice.keep is None and scores_its_face(dice)):
            return _exploding(die, explode, dice, tolerance, budget)
        # A compounded die is the plain sum of a pool that began as one die.
        die = _exploding(die, explode, Dice(1, dice.die), tolerance / max(dice.count, 1), budget)
    die = scored(die, dice, budget)
    if dice.keep is None:
        return repeat(die, dice.count, budget)
    return keep(die, dice.count, dice.kept, dice.keep.keeps_high, budget)


def _exploding(
    throw: Distribution, explode: Explode, dice: Dice, tolerance: float, budget: Budget
) -> Distribution:
    """N dice end as N that did not explode and e that did. Given e, all of them are independent."""
    if explode.once or explode.penetrating:
        chain = Chain(throw, explode, dice, tolerance / max(dice.count, 1), budget)
        return chain.kept(dice.count, dice.keep) if dice.keep else repeat(chain.total(), dice.count, budget)
    below, bursting, above = split(throw, explode.on)
    burst = bursting.denominator
    rest = throw.denominator - burst
    if dice.count * (burst / throw.denominator) ** (MAX_EXPLOSIONS + 1) > tolerance / 2:
        if dice.keep is not None:
            raise TooCostly  # the dice that meet the cap are not independent of e
        return repeat(Chain(throw, explode, dice, 0, budget).total(), dice.count, budget)

    weights = _explosion_weights(dice.count, burst, rest, tolerance / 2, budget)
    if dice.keep is None:
        bursting = scored(bursting, dice, budget)
        exploded = mix([(weight, repeat(bursting, e, budget)) for e, weight in enumerate(weights)], budget)
        stopped = repeat(scored(without(throw, explode.on), dice, budget), dice.count, budget)
        return add(exploded, stopped, budget)
    return _kept_of_exploding([below, bursting, above], weights, dice, budget)


def _explosion_weights(count: int, burst: int, rest: int, tolerance: float, budget: Budget) -> list[int]:
    """The negative binomial P(e) = C(N + e − 1, e)·p^e·(1 − p)^N, over one denominator.

    It ends where less than `tolerance` is left, and that goes to the last e.
    """
    sides = burst + rest
    denominator = sides**count
    terms = [rest**count]
    left = denominator - terms[0]
    while left / denominator >= tolerance:
        bits = denominator.bit_length()
        budget.spend(time_for(10, bits) + time_for(1, bits, bits / 4), room_for(2, bits))
        e = len(terms)
        terms.append(terms[-1] * (burst * (count + e - 1)) // e)
        left = left * sides - terms[-1]
        denominator *= sides
    terms[-1] += left
    return [term * sides ** (len(terms) - 1 - e) for e, term in enumerate(terms)]


def _kept_of_exploding(
    bands: list[Distribution], weights: list[int], dice: Dice, budget: Budget
) -> Distribution:
    """Sorted, the pool is b dice below the trigger, e in it and N − b above. Each band keeps its share."""
    assert dice.keep is not None
    count, highest = dice.count, dice.keep.keeps_high
    low, high = bands[0].denominator, bands[2].denominator
    scores = [scored(band, dice, budget) for band in bands]

    @cache
    def share(band: int, size: int, kept: int) -> Distribution:
        return keep(scores[band], size, kept, highest, budget) if kept else certain(0)

    splits = range(0 if high else count, (count if low else 0) + 1)
    bits = weights[0].bit_length()
    budget.spend(time_for(60 * len(splits) * len(weights)) + time_for(3 * len(splits), bits, bits))
    by_split = []
    for b in splits:
        # Values of e that keep the same from the outer bands need only one addition between them.
        alike = defaultdict(list)
        for e, weight in enumerate(weights):
            ranks = dice.keep.ranks(count + e)
            kept_low, kept_burst, kept_high = (
                len(range(max(start, ranks.start), min(stop, ranks.stop)))
                for start, stop in ((0, b), (b, b + e), (b + e, count + e))
            )
            alike[kept_low, kept_high].append((weight, share(1, e, kept_burst)))
        cases = []
        for (kept_low, kept_high), parts in alike.items():
            shares = share(0, b, kept_low), mix(parts, budget), share(2, count - b, kept_high)
            cases.append((sum(weight for weight, _ in parts), add_all(shares, budget)))
        by_split.append((comb(count, b) * low**b * high ** (count - b), mix(cases, budget)))
    return mix(by_split, budget)
