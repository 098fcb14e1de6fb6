"""What is known of a tree without working out its odds: its range, and how many dice it throws."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import assert_never

from msgspec.structs import replace

from bot.engine.rewriting import critical
from bot.engine.tree import (
    MAX_EXPLOSIONS,
    Attack,
    Dice,
    Expression,
    Extreme,
    GameRule,
    Group,
    Negate,
    Node,
    Number,
    Product,
    Quotient,
    Save,
    Sum,
    SystemRoll,
    Trigger,
    Turn,
    Typed,
    children,
    pools,
)
from bot.errors import Refusal

MAX_TOTAL = 10**15


def extent(node: Node, explosions: int = MAX_EXPLOSIONS) -> tuple[int, int]:
    """The range of totals. Refuses a tree with a part that can pass the limit or divide by zero."""
    match node:
        case Dice():
            low, high = _pool_ends(node, explosions)
        case Number():
            return node.value, node.value
        case Sum():
            low = high = 0
            for term in node.terms:
                term_low, term_high = extent(term, explosions)
                low, high = low + term_low, high + term_high
        case Negate(operand):
            low, high = extent(operand, explosions)
            return -high, -low
        case Extreme(pick, options):
            lows, highs = zip(*[extent(option, explosions) for option in options], strict=True)
            low, high = (min(lows), min(highs)) if pick == "min" else (max(lows), max(highs))
        case Product(left, right) | Quotient(left, right):
            lefts, rights = extent(left, explosions), extent(right, explosions)
            if isinstance(node, Quotient) and rights[0] <= 0 <= rights[1]:
                raise Refusal(
                    "That could divide by zero. A divisor must be always above zero or always below."
                )
            corners = [a * b if isinstance(node, Product) else a // b for a in lefts for b in rights]
            low, high = min(corners), max(corners)
        case Group(options, keep):
            lows, highs = zip(*[extent(option, explosions) for option in options], strict=True)
            ranks = keep.ranks(len(options))
            low, high = (sum(sorted(ends)[ranks.start : ranks.stop]) for ends in (lows, highs))
        case Typed(operand):
            return extent(operand, explosions)
        case Turn():
            low, high = _turn_ends(node, explosions)
        case SystemRoll(rule):
            low, high = _system_ends(rule, explosions)
        case _:
            assert_never(node)
    if explosions == MAX_EXPLOSIONS and (high > MAX_TOTAL or low < -MAX_TOTAL):
        raise Refusal("That total could pass the limit of ±10^15.")
    return low, high


def span(node: Node) -> tuple[int | None, int | None]:
    """The range of totals as a person thinks of it: None for an end that more explosions would move."""
    low, high = extent(node)
    try:
        further_low, further_high = extent(node, MAX_TOTAL)
    except Refusal:  # only the extra explosions take a divisor to zero
        return low, high
    return None if further_low < low else low, None if further_high > high else high


def most_pools(expression: Expression) -> list[tuple[Dice, int]]:
    """The pools that one roll may throw, and how often. In a turn, that is when every attack is critical."""
    if not isinstance(turn := expression.total, Turn):
        return [(pool, 1) for pool in expression.pools()]
    parts = [(critical(turn.once), 1), (turn.once, 1)] if turn.once else []
    for strike in turn.strikes:
        worst = replace(strike, damage=critical(strike.damage)) if isinstance(strike, Attack) else strike
        parts.append((Turn((worst,)), strike.times))
    return [(pool, times) for node, times in parts for pool in pools(node)]


def dice_per_roll(dice: Dice) -> float:
    """The mean number of throws that stand: N·(1 + p + ... + p^100), where p is the chance to explode."""
    if dice.explode is None:
        return dice.count
    sides = len(dice.die.faces)
    bursting = dice.explode.on.places(dice.die.faces)
    chance = len(bursting) / sides
    if dice.reroll:
        rerolled = dice.reroll.on.places(dice.die.faces)
        standing = len(bursting) - len(
            range(max(bursting.start, rerolled.start), min(bursting.stop, rerolled.stop))
        )
        if dice.reroll.once:
            chance = (standing + len(rerolled) * chance) / sides
        else:
            chance = standing / (sides - len(rerolled))
    if dice.explode.once:
        return dice.count * (1 + chance)
    return dice.count * (1 - chance ** (MAX_EXPLOSIONS + 1)) / (1 - chance)


def matching(faces: Sequence[int], trigger: Trigger) -> Sequence[int]:
    places = trigger.places(faces)
    return faces[places.start : places.stop]


def standing_faces(dice: Dice) -> tuple[list[Sequence[int]], list[Sequence[int]]]:
    """The faces that can stand after rerolls, in ascending runs: those that explode, and those that don't."""
    runs: list[Sequence[int]] = [dice.die.faces]
    if dice.reroll and not dice.reroll.once:
        runs = _without(runs, dice.reroll.on)
    if not dice.explode:
        return [], runs
    exploding = [part for run in runs if (part := matching(run, dice.explode.on))]
    return exploding, _without(runs, dice.explode.on)


def _without(runs: list[Sequence[int]], trigger: Trigger) -> list[Sequence[int]]:
    cuts = ((run, trigger.places(run)) for run in runs)
    return [part for run, cut in cuts for part in (run[: cut.start], run[cut.stop :]) if part]


def _turn_ends(turn: Turn, explosions: int) -> tuple[int, int]:
    """A range that holds every total, though the rolls to hit may keep the damage from its ends."""
    for part in children(turn):
        extent(part, explosions)
    low = high = 0
    for strike in turn.strikes:
        least, most = extent(strike.damage, explosions)
        if isinstance(strike, Attack):
            least, most = 0, max(most, extent(critical(strike.damage), explosions)[1])
        elif isinstance(strike, Save):
            least = least // 2 if strike.half else 0
        low, high = low + strike.times * max(least, 0), high + strike.times * max(most, 0)
    if turn.once:
        high += max(0, extent(turn.once, explosions)[1], extent(critical(turn.once), explosions)[1])
    return low, high


def _system_ends(rule: GameRule, explosions: int) -> tuple[int, int]:
    corners = [
        [[end] * handful.dice.count for end in _pool_ends(handful.one_die, explosions)]
        for handful in rule.handfuls()
    ]
    totals = [rule.judge(values).total for values in product(*corners)]
    return min(totals), max(totals)


def _pool_ends(dice: Dice, explosions: int) -> tuple[int, int]:
    if dice.explode and (dice.explode.once or dice.explode.penetrating):
        return _tapering_end(dice, min, explosions), _tapering_end(dice, max, explosions)
    if dice.explode:
        return _exploding_end(dice, min, explosions), _exploding_end(dice, max, explosions)
    runs = standing_faces(dice)[1] if dice.reroll else [dice.die.faces]
    kept = dice.kept
    return kept * dice.score(dice.clamp(runs[0][0])), kept * dice.score(dice.clamp(runs[-1][-1]))


def _exploding_end(dice: Dice, pick: Callable[[Iterable[int]], int], explosions: int) -> int:
    exploding, stopping = standing_faces(dice)
    stop = pick((stopping[0][0], stopping[-1][-1]))
    again = pick((exploding[0][0], exploding[-1][-1]))
    if dice.explode and dice.explode.compound:
        value = pick((stop, again * explosions + stop, again * (explosions + 1)))
        return _total(dice, [(value, dice.count)])
    # The total is linear in the number of extra dice, except where they cross the edge of what is kept.
    most, edge = dice.count * explosions, dice.keep.count if dice.keep else 0
    extras = {0, most, min(edge, most), min(max(edge - dice.count, 0), most)}
    pools = [[(stop, dice.count), (again, extra)] for extra in extras] + [[(again, most + dice.count)]]
    return pick(_total(dice, pool) for pool in pools)


def _tapering_end(dice: Dice, pick: Callable[[Iterable[int]], int], explosions: int) -> int:
    """For `!o` and `!p`, whose extra throws differ from the first."""
    assert dice.explode
    exploding, stopping = standing_faces(dice)
    again = pick((exploding[0][0], exploding[-1][-1]))
    stop = pick((stopping[0][0], stopping[-1][-1])) if stopping else None
    between, less = 0 if dice.explode.once else explosions - 1, int(dice.explode.penetrating)
    count, edge = (1, 0) if dice.explode.compound else (dice.count, dice.keep.count if dice.keep else 0)

    # Some dice start a chain. Its last throw is one that stops, or is cut off by the cap.
    # The total is linear in the chains and their throws, except at the edge of what is kept.
    pools = [[(again, count), (again - less, count * (between + 1))]]
    if stop is not None:
        for chains in _clamped((0, 1, count, edge // 2, -(-edge // 2), edge, edge - count), count):
            unexploded = (stop, count - chains)
            pools.append([unexploded, (again, chains), (again - less, chains * (between + 1))])
            kinks = (0, chains * between, edge, edge - chains, edge - count, edge - count - chains)
            pools += [
                [unexploded, (again, chains), (again - less, extra), (stop - less, chains)]
                for extra in _clamped(kinks, chains * between)
            ]
    if dice.explode.compound:
        pools = [[(sum(value * many for value, many in pool), dice.count)] for pool in pools]
    return pick(_total(dice, pool) for pool in pools)


def _clamped(numbers: Iterable[int], most: int) -> set[int]:
    return {min(max(number, 0), most) for number in numbers}


def _total(dice: Dice, pool: list[tuple[int, int]]) -> int:
    """The total of a pool that is given as (value, how many dice show it)."""
    if not dice.keep:
        return sum(dice.score(dice.clamp(value)) * many for value, many in pool)
    # Plain arithmetic, since `span` asks about pools that are too long for a range's len().
    kept = dice.keep.ranks(sum(many for _, many in pool))
    total = start = 0
    for value, many in sorted(pool):
        total += dice.score(dice.clamp(value)) * max(min(start + many, kept.stop) - max(start, kept.start), 0)
        start += many
    return total
