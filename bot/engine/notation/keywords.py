"""What the words `adv`, `dis` and `crit` do to a tree."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from bot.engine.tree import (
    D20,
    Comparison,
    Dice,
    Expression,
    Extreme,
    Keep,
    Negate,
    Node,
    Number,
    Product,
    Quotient,
    Sum,
)
from bot.errors import Refusal

KEYWORD = r"(?:advantage|disadvantage|disadv|adv|dis|crit)"


def apply_keywords(expression: Expression, words: Collection[str]) -> Expression:
    advantage, disadvantage = (any(word.startswith(stem) for word in words) for stem in ("adv", "dis"))
    if advantage or disadvantage:
        d20s = [pool for pool in expression.pools() if pool.die == D20]
        if len(d20s) != 1 or d20s[0].count != 1 or d20s[0].keep or d20s[0].explode:
            raise Refusal(
                "`adv` and `dis` need a single d20 that neither keeps nor explodes. "
                "For other dice, keep the higher or lower yourself, as in `2d12kh1` or `2d12kl1`."
            )
    if advantage != disadvantage:

        def twice(pool: Dice) -> Node:
            return replace(pool, count=2, keep=Keep(1, advantage, drop=False)) if pool.die == D20 else pool

        test = expression.test and Comparison(expression.test.sign, _each_pool(expression.test.target, twice))
        expression = Expression(_each_pool(expression.total, twice), test, expression.label)
    return replace(expression, total=critical(expression.total)) if "crit" in words else expression


def critical(node: Node) -> Node:
    """Twice the dice and the same bonus. A pool that keeps is rolled twice: 8d6kh6 has other odds."""
    return _each_pool(
        node, lambda pool: Sum((pool, pool)) if pool.keep else replace(pool, count=pool.count * 2)
    )


def add(terms: list[Node]) -> Sum:
    """A sum with no sum directly inside it, so that one reading has one tree."""
    flat: list[Node] = []
    for term in terms:
        flat += term.terms if isinstance(term, Sum) else (term,)
    return Sum(tuple(flat))


def _each_pool(node: Node, change: Callable[[Dice], Node]) -> Node:
    match node:
        case Dice():
            return change(node)
        case Number():
            return node
        case Negate(operand):
            return Negate(_each_pool(operand, change))
        case Sum(terms):
            return add([_each_pool(term, change) for term in terms])
        case Product(left, right) | Quotient(left, right):
            return type(node)(_each_pool(left, change), _each_pool(right, change))
        case Extreme(pick, options):
            return Extreme(pick, tuple(_each_pool(option, change) for option in options))
