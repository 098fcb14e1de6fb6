"""How much work a simulated roll is, known before any is made."""

from bot.engine.bounds import dice_per_roll
from bot.engine.tree import Dice, Expression, Node, children

# Rough nanoseconds, for one node of one roll and for one die.
_NODE, _DRAW, _SORT, _REROLL, _EXPLODE = 8, 5, 8, 6, 15


def seconds_per_roll(expression: Expression) -> float:
    target = _nanoseconds(expression.test.target) if expression.test else 0
    return (_nanoseconds(expression.total) + target) / 1e9


def _nanoseconds(node: Node) -> float:
    if not isinstance(node, Dice):
        return _NODE + sum(map(_nanoseconds, children(node)))
    each = _DRAW + _SORT * bool(node.keep) + _REROLL * bool(node.reroll) + _EXPLODE * bool(node.explode)
    return _NODE + each * dice_per_roll(node)
