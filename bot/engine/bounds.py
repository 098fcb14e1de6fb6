"""What is known of a tree without working out its odds: its range, and how many dice it throws."""

from collections.abc import Callable, Iterable, Sequence

from bot.engine.tree import (
    MAX_EXPLOSIONS,
    Dice,
    Extreme,
    Negate,
    Node,
    Number,
    Product,
    Quotient,
    Sum,
    Trigger,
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


def _pool_ends(dice: Dice, explosions: int) -> tuple[int, int]:
    if dice.explode:
        return _exploding_end(dice, min, explosions), _exploding_end(dice, max, explosions)
    runs = standing_faces(dice)[1] if dice.reroll else [dice.die.faces]
    kept = len(dice.keep.ranks(dice.count)) if dice.keep else dice.count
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
