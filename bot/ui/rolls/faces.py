"""A roll's dice, written into its arithmetic so that they explain the total."""

from collections.abc import Mapping
from typing import assert_never

from bot.engine.notation.spelling import spell
from bot.engine.rolled import Landing, Roll, RolledDie, RolledPool
from bot.engine.tree import D20, Between, Comparison, Dice, Event, Node, OneOf, pools

SIGNS = {">=": "≥", "<=": "≤"}


def working(roll: Roll, most: int) -> str:
    """With up to `most` dice of each pool."""
    remaining = iter(roll.pools)

    def side(node: Node) -> str:
        return spell(node, lambda _: pool_text(next(remaining), most), " ", "+−×÷")

    total = side(roll.expression.total)
    match roll.expression.test:
        case None:
            return total
        case Comparison(sign, target):
            result = f" = {roll.target}" if pools(target) else ""
            return f"{total}, needing {SIGNS.get(sign, sign)}\u00a0{side(target)}{result}"
        case Between(low, high):
            return f"{total}, needing {low} to {high}"
        case OneOf(totals):
            *others, last = map(str, totals)
            return f"{total}, needing {', '.join(others)}{' or ' if others else ''}{last}"
        case Event(target=rolled):
            return f"{total}, against {side(rolled)}" if rolled else total
        case unknown:
            assert_never(unknown)


def pool_text(pool: RolledPool, most: int) -> str:
    more = [f"{len(pool.rolled) - most:,} more"] if len(pool.rolled) > most else []
    return "[" + ", ".join([*(die_text(pool.dice, die) for die in pool.rolled[:most]), *more]) + "]"


def typed_amounts(by_type: Mapping[str | None, int]) -> str:
    """Such as "8 slashing + 3 fire". None is for what has no type."""
    terms = " + ".join(f"{amount} {kind or 'untyped'}" for kind, amount in by_type.items())
    return terms.replace("+ -", "− ")


def die_text(dice: Dice, die: RolledDie) -> str:
    """Dropped and rerolled faces are struck through. ↻ rerolls, 💥 explodes and → is "counts as"."""
    last = die.throws[-1]
    text, shown = f"{last.face}💥" if last.exploded else str(last.face), last.face
    if len(die.throws) > 1:
        text = "".join(_earlier(throw, die.kept) for throw in die.throws[:-1]) + text
        shown = sum(throw.face for throw in die.throws if not throw.rerolled)
    if die.value != shown:
        text += f"→{die.value}"
    if not die.kept:
        return f"~~{text}~~"
    if dice.counting:
        return {1: f"**{text}**✓", -1: f"{text}✗"}.get(dice.score(die.value), text)
    return f"**{text}**" if dice.die == D20 and len(die.throws) == 1 and last.face in (1, 20) else text


def _earlier(throw: Landing, kept: bool) -> str:
    if throw.exploded:
        return f"{throw.face}💥+"
    return f"~~{throw.face}~~↻" if kept else f"{throw.face}↻"
