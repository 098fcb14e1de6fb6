"""A tree as text. The canonical reading parses back to the same tree.

Databases and posted buttons hold readings, so the spelling of one can never change.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from bot.engine.tree import (
    Dice,
    Die,
    Expression,
    Extreme,
    Negate,
    Node,
    Number,
    Part,
    Product,
    Quotient,
    Sum,
    Trigger,
)

_HAS_TRIGGER = re.compile("[!<>=]")


@lru_cache(maxsize=512)  # a roll needs its reading for the history, the tallies and the reply
def reading(dice: Expression | Node) -> str:
    """Without the label."""
    if not isinstance(dice, Expression):
        text = spell(dice, _pool)
        # A leading -d20 is disadvantage in other bots, and the parser would ask.
        return "-1" + text[1:] if text.startswith("-d20") and not text[4:5].isdecimal() else text
    total = reading(dice.total)
    if not dice.test:
        return total
    gap = " " if _HAS_TRIGGER.search(total) else ""  # a sign that touches "!" would be its trigger
    return f"{total}{gap}{dice.test.sign}{gap}{spell(dice.test.target, _pool)}"


def written(parts: Iterable[Part]) -> str:
    """A whole command, with its repeats and labels."""
    return "; ".join(
        (f"{part.times}#" if part.times > 1 else "")
        + reading(part.expression)
        + (f" # {part.expression.label}" if part.expression.label else "")
        for part in parts
    )


def spell(node: Node, pool: Callable[[Dice], str], gap: str = "", signs: str = "+-*/") -> str:
    """The arithmetic with as few brackets as it needs. `pool` writes each pool, in the order rolled."""
    plus, minus, times, over = list(signs)

    def write(node: Node, bracket: tuple[type, ...] = ()) -> str:
        if isinstance(node, bracket):
            return f"({write(node)})"
        match node:
            case Dice():
                return pool(node)
            case Number(value):
                return str(value)
            case Negate(operand):
                return minus + write(operand, (Sum, Product, Quotient))
            case Sum(terms):
                return write(terms[0]) + "".join(
                    f"{gap}{minus}{gap}{write(term.operand, (Sum,))}"
                    if isinstance(term, Negate)
                    else f"{gap}{plus}{gap}{write(term)}"
                    for term in terms[1:]
                )
            case Product(left, right) | Quotient(left, right):
                sign = times if isinstance(node, Product) else over
                return f"{write(left, (Sum,))}{gap}{sign}{gap}{write(right, (Sum, Product, Quotient))}"
            case Extreme(pick, options):
                return f"{pick}({f',{gap}'.join(map(write, options))})"

    return write(node)


def _pool(dice: Dice) -> str:
    text = dice.die.name if dice.count == 1 else f"{dice.count}{dice.die.name}"
    if dice.reroll:
        text += ("ro" if dice.reroll.once else "rr") + _trigger(dice.reroll.on, dice.die).removeprefix("=")
    if dice.explode:
        on_top_face = dice.explode.on.low == dice.die.faces[-1]
        text += ("!!" if dice.explode.compound else "!") + (
            "" if on_top_face else _trigger(dice.explode.on, dice.die)
        )
    if dice.minimum is not None:
        text += f"mi{dice.minimum}"
    if dice.maximum is not None:
        text += f"ma{dice.maximum}"
    if keep := dice.keep:
        text += f"{'d' if keep.drop else 'k'}{'h' if keep.highest else 'l'}{keep.count}"
    if counting := dice.counting:
        text += f"t{counting.success}" + ("" if counting.failure is None else f"f{counting.failure}")
    return text


def _trigger(on: Trigger, die: Die) -> str:
    if on.low == on.high:
        return f"={on.low}"
    return f"<={on.high}" if on.low == die.faces[0] else f">={on.low}"
