"""Doubles in a plain roll, and runs of them."""

import re
from fractions import Fraction

from msgspec import Struct

from bot.engine.rolled import Roll
from bot.engine.tree import D6, DAMAGE_TYPES, Die, Node, SystemRoll, Turn, Typed, children, pools

RUN_TO_JAIL = 3
DOUBLES_CHANCE = Fraction(1, 6)  # with two d6

_NAMES_DAMAGE = re.compile(rf"\b(?:damage|dmg|{'|'.join(DAMAGE_TYPES)})\b", re.IGNORECASE)


class Pair(Struct, frozen=True):
    die: Die
    first: int
    second: int

    @property
    def doubles(self) -> bool:
        return self.first == self.second


def paired_die(total: Node) -> Die | None:
    """The die, if the only dice are two plain ones of one size, and neither damage nor another game's."""
    if any(isinstance(node, Turn | SystemRoll | Typed) for node in (total, *children(total))):
        return None
    found = pools(total)
    die = found[0].die if found else None
    if not die or sum(pool.count for pool in found) != 2 or not die.numbered or len(die.faces) < 2:
        return None
    return die if all(pool.plain and pool.die == die for pool in found) else None


def pair_in(roll: Roll) -> Pair | None:
    if sum([pool.dice.count for pool in roll.pools]) != 2 or not (die := paired_die(roll.expression.total)):
        return None
    faces = roll.faces()
    return Pair(die, faces[0][1], faces[1][1])


def announced_pair(roll: Roll) -> Pair | None:
    """Nobody cares whether damage dice match."""
    pair = pair_in(roll)
    return None if pair and _NAMES_DAMAGE.search(roll.expression.label or "") else pair


def pair_for_run(roll: Roll) -> Pair | None:
    """Two d6 that could move a token. With both a bonus and a label, they are a greatsword or the like."""
    pair = announced_pair(roll)
    if not pair or pair.die != D6:
        return None
    return None if roll.expression.label and roll.total != pair.first + pair.second else pair


def next_run(run: int, doubles: bool) -> int:
    """After the third in a row, the count starts again."""
    return run % RUN_TO_JAIL + 1 if doubles else 0
