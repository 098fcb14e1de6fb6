"""What an expression's modifiers do, in words, so that nobody has to trust the notation."""

from collections.abc import Iterator

from bot.engine.tree import (
    Dice,
    Explode,
    Expression,
    Group,
    Keep,
    Node,
    SystemRoll,
    Trigger,
    children,
)


def meaning(expression: Expression) -> str:
    phrases = dict.fromkeys(phrase for side in expression.sides() for phrase in _all_phrases(side))
    return " · ".join(list(phrases)[:6])


def _all_phrases(node: Node) -> Iterator[str]:
    if isinstance(node, Dice):
        yield from _phrases(node)
    elif not isinstance(node, SystemRoll):  # its rule decides what its dice do
        for child in children(node):
            yield from _all_phrases(child)
    if isinstance(node, Group):
        yield f"{_keeping(node.keep)} of the totals"


def _phrases(dice: Dice) -> list[str]:
    phrases = []
    if dice.reroll:
        phrases.append(f"rerolls {_faces(dice.reroll.on)} {'once' if dice.reroll.once else 'until it stops'}")
    if dice.explode:
        phrases.append(_exploding(dice.explode))
    if dice.minimum is not None:
        phrases.append(f"a die counts at least {dice.minimum}")
    if dice.maximum is not None:
        phrases.append(f"a die counts at most {dice.maximum}")
    if dice.keep:
        phrases.append(_keeping(dice.keep))
    if counting := dice.counting:
        less = "" if counting.failure is None else f", less those of {counting.failure} or under"
        phrases.append(f"counts dice of {counting.success} or more{less}")
    return phrases


def _exploding(explode: Explode) -> str:
    text = f"explodes{' once' if explode.once else ''} on {_faces(explode.on)}"
    text += ", into the same die" if explode.compound else ""
    return text + (", and each extra die counts one less" if explode.penetrating else "")


def _keeping(keep: Keep) -> str:
    many = f" {keep.count}" if keep.count > 1 else ""
    return f"{'drops' if keep.drop else 'keeps'} the {'highest' if keep.highest else 'lowest'}{many}"


def _faces(trigger: Trigger) -> str:
    if trigger.low == trigger.high:
        return str(trigger.low)
    return f"{trigger.low}{'–' if trigger.low >= 0 else ' to '}{trigger.high}"
