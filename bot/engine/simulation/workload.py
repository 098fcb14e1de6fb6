"""How much work a simulated roll is, known before any is made."""

from bot.engine.bounds import dice_per_roll
from bot.engine.events import InARow, Often, looks_at_faces
from bot.engine.tree import Dice, Event, Expression, Node, SystemRoll, Turn, children, strike_parts

MAX_SECONDS = 10  # of one simulation, as estimated

# Rough nanoseconds, for one node of one roll and for one die.
_NODE, _DRAW, _SORT, _REROLL, _EXPLODE = 8, 5, 8, 6, 15
_STRIKE, _RANK = 40, 45
_HAND, _DIE_IN_HAND = 600, 30
_CLAUSE, _DIE_IN_EVENT, _ROOM_TO_EXPLODE = 5, 40, 6


def seconds_per_roll(expression: Expression) -> float:
    """For a question about a number of rolls, of all of them."""
    each = sum(map(_nanoseconds, expression.sides()))
    if isinstance(event := expression.test, Event):
        each += _CLAUSE * sum(len(clauses) for condition in event.conditions() for clauses in condition)
        if looks_at_faces(*event.conditions()):
            each += _DIE_IN_EVENT * sum(map(_columns, expression.pools()))
    return each * rolls_in_a_trial(expression) / 1e9


def rolls_in_a_trial(expression: Expression) -> int:
    stretch = expression.test.stretch if isinstance(expression.test, Event) else None
    return stretch.rolls if isinstance(stretch, Often | InARow) else 1


def _columns(pool: Dice) -> float:
    """A table of faces is as wide as its longest roll."""
    return (dice_per_roll(pool) + 1) * _ROOM_TO_EXPLODE if pool.explode else pool.count


def _nanoseconds(node: Node) -> float:
    if isinstance(node, Turn):
        once = _nanoseconds(node.once) if node.once else 0
        strikes = (s.times * (_STRIKE + sum(map(_nanoseconds, strike_parts(s)))) for s in node.strikes)
        return once + sum(strikes)
    if isinstance(node, SystemRoll):
        return _HAND + _DIE_IN_HAND * sum(dice_per_roll(handful.dice) for handful in node.rule.handfuls())
    if not isinstance(node, Dice):
        return _NODE + sum(map(_nanoseconds, children(node)))
    each = _DRAW + _SORT * bool(node.keep) + _REROLL * bool(node.reroll) + _EXPLODE * bool(node.explode)
    if node.keep and node.explode and node.explode.penetrating:
        each += _RANK
    return _NODE + each * dice_per_roll(node)
