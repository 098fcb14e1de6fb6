"""How much work a simulated roll is, known before any is made."""

from bisect import bisect_left, bisect_right

from bot.engine.tree import MAX_EXPLOSIONS, Dice, Die, Expression, Node, Trigger, children

# Rough nanoseconds, for one node of one roll and for one die.
_NODE, _DRAW, _SORT, _REROLL, _EXPLODE = 8, 5, 8, 6, 15


def trigger_places(die: Die, trigger: Trigger) -> range:
    """Where the trigger's faces stand among the die's."""
    return range(bisect_left(die.faces, trigger.low), bisect_right(die.faces, trigger.high))


def dice_per_roll(dice: Dice) -> float:
    """The mean number of throws that stand: N·(1 + p + ... + p^100), where p is the chance to explode."""
    if dice.explode is None:
        return dice.count
    sides = len(dice.die.faces)
    bursting = trigger_places(dice.die, dice.explode.on)
    chance = len(bursting) / sides
    if dice.reroll:
        rerolled = trigger_places(dice.die, dice.reroll.on)
        standing = len(bursting) - len(
            range(max(bursting.start, rerolled.start), min(bursting.stop, rerolled.stop))
        )
        if dice.reroll.once:
            chance = (standing + len(rerolled) * chance) / sides
        else:
            chance = standing / (sides - len(rerolled))
    return dice.count * (1 - chance ** (MAX_EXPLOSIONS + 1)) / (1 - chance)


def seconds_per_roll(expression: Expression) -> float:
    target = _nanoseconds(expression.test.target) if expression.test else 0
    return (_nanoseconds(expression.total) + target) / 1e9


def _nanoseconds(node: Node) -> float:
    if not isinstance(node, Dice):
        return _NODE + sum(map(_nanoseconds, children(node)))
    each = _DRAW + _SORT * bool(node.keep) + _REROLL * bool(node.reroll) + _EXPLODE * bool(node.explode)
    return _NODE + each * dice_per_roll(node)
