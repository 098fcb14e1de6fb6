"""Another game's roll: its rule is asked about every set of values that it can tell apart."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from math import comb, prod

from bot.engine.exact.budget import Budget, room_for_tally, time_for
from bot.engine.exact.distribution import Distribution
from bot.engine.tree import GameResult, GameRule, Handful, Node

JUDGE_STEPS = 30  # of one call to a rule, besides reading its dice


def verdict_ways(
    rule: GameRule, odds_of: Callable[[Node], Distribution], budget: Budget
) -> Counter[GameResult]:
    handfuls = rule.handfuls()
    counts = [handful.dice.count for handful in handfuls]
    dice = [_told_apart(handful, odds_of(handful.one_die)) for handful in handfuls]
    sizes = [comb(count + len(die) - 1, count) for die, count in zip(dice, counts, strict=True)]
    budget.spend(
        time_for(prod(sizes) * (JUDGE_STEPS + sum(counts)) + 20 * sum(sizes)),
        scratch=room_for_tally(sum(sizes), 64 * max(counts)),
    )
    hands = [list(_hands(die, count)) for die, count in zip(dice, counts, strict=True)]
    verdicts: Counter[GameResult] = Counter()
    for hand in product(*hands):
        values, ways = zip(*hand, strict=True)
        verdicts[rule.judge(values)] += prod(ways)
    return verdicts


def _told_apart(handful: Handful, die: Distribution) -> list[tuple[int, int]]:
    """Each value with its ways. The first of a run of alike values stands for them all."""
    merged: Counter[int] = Counter()
    for value, ways in zip(die.totals, die.ways, strict=True):
        merged[next((run.start for run in handful.alike if value in run), value)] += ways
    return list(merged.items())


def _hands(die: list[tuple[int, int]], count: int) -> Iterator[tuple[list[int], int]]:
    """Each multiset of `count` values, with the ways to roll it."""
    waiting: list[tuple[list[int], int, int]] = [([], 1, 0)]
    while waiting:
        values, ways, start = waiting.pop()
        if not (left := count - len(values)):
            yield values, ways
            continue
        for place in range(start, len(die)):
            value, value_ways = die[place]
            for many in range(left if place == len(die) - 1 else 1, left + 1):
                waiting.append(
                    (values + [value] * many, ways * comb(left, many) * value_ways**many, place + 1)
                )
