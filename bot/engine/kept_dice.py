"""The dice whose faces an event looks at, and how their sums make up the total."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, TypeAlias

from msgspec.structs import replace

from bot.engine.bounds import extent
from bot.engine.tree import (
    D20,
    Dice,
    Extreme,
    Group,
    Negate,
    Node,
    Number,
    Product,
    Quotient,
    Sum,
    Typed,
    children,
    pools,
)
from bot.errors import Refusal

Lot: TypeAlias = Dice | Group  # dice that are kept or dropped together; a group's are single dice


def lots(node: Node) -> list[Lot]:
    """In the order rolled."""
    if isinstance(node, Dice):
        return [node]
    if not isinstance(node, Group):
        return [lot for child in children(node) for lot in lots(child)]
    if not all(map(_is_one_die, node.options)):
        raise Refusal("Those braces keep totals and not dice, so ask about the total and not about faces.")
    return [node]


def is_of_d20s(lot: Lot) -> bool:
    return all(pool.die == D20 for pool in pools(lot))


def most_kept(lot: Lot) -> int:
    if isinstance(lot, Group):
        return len(lot.keep.ranks(len(lot.options)))
    thrown = lot.count * (1 + lot.explode.most) if lot.explode and not lot.explode.compound else lot.count
    return len(lot.keep.ranks(thrown)) if lot.keep else thrown


def can_show(pool: Dice, face: int) -> bool:
    """A die shows what it counts as, after rerolls, `!!`, `mi` and `ma`. It ignores their gaps."""
    if pool.explode and not pool.explode.compound:
        lower = face + pool.explode.penetrating
        return any(can_show(replace(pool, explode=None), each) for each in (face, lower))
    one = replace(pool, count=1, keep=None, counting=None)
    if one.plain:
        return face in pool.die.faces
    low, high = extent(one)
    return low <= face <= high


def total_from(
    node: Node,
    sums: Iterator[Any],
    lower: Callable[[Any, Any], Any] = min,
    higher: Callable[[Any, Any], Any] = max,
) -> Any:  # noqa: ANN401
    """Given the sum of each lot in turn. Those may be arrays of many rolls."""
    if isinstance(node, Dice | Group):
        return next(sums)
    parts = [total_from(child, sums, lower, higher) for child in children(node)]
    match node:
        case Number(value):
            return value
        case Sum() | Typed():
            return sum(parts)
        case Negate():
            return -parts[0]
        case Product():
            return parts[0] * parts[1]
        case Quotient():
            return parts[0] // parts[1]
        case Extreme(pick):
            return reduce(lower if pick == "min" else higher, parts)
    raise ValueError("a turn and another game's roll have no events")


def _is_one_die(node: Node) -> bool:
    if not isinstance(node, Dice) or node.count > 1 or node.counting:
        return False
    return node.explode is None or node.explode.compound
