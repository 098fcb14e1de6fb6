"""What a dice expression means. The roller, the exact odds and the simulator all walk this tree."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct

MAX_EXPLOSIONS = 100  # of one die, in the odds as in the roll

Sign: TypeAlias = Literal[">=", ">", "<=", "<", "="]
# Any, because these compare arrays as well as numbers.
COMPARE: dict[Sign, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


class Die(Struct, frozen=True):
    """A kind of die. Its faces are equally likely, in ascending order, and may repeat."""

    name: str
    faces: range | tuple[int, ...]

    @property
    def numbered(self) -> bool:
        """Whether it shows 1 to its number of sides."""
        return isinstance(self.faces, range)


def numbered_die(sides: int) -> Die:
    return Die(f"d{sides}", range(1, sides + 1))


D6 = numbered_die(6)
D20 = numbered_die(20)
FATE = Die("dF", (-1, 0, 1))


class Trigger(Struct, frozen=True):
    """The faces from `low` to `high`. At least one face of the die is among them."""

    low: int
    high: int

    def __contains__(self, face: int) -> bool:
        return self.low <= face <= self.high

    def places(self, faces: Sequence[int]) -> range:
        """Where its faces stand among these, which are in ascending order."""
        return range(bisect_left(faces, self.low), bisect_right(faces, self.high))


class Reroll(Struct, frozen=True):
    on: Trigger
    once: bool  # otherwise until the face stops matching


class Explode(Struct, frozen=True):
    on: Trigger
    compound: bool  # the extra throws add into the same die, instead of joining the pool


class Keep(Struct, frozen=True):
    """Keeps, or with `drop` drops, the `count` highest or lowest dice of the pool."""

    count: int
    highest: bool
    drop: bool

    @property
    def keeps_high(self) -> bool:
        return self.highest != self.drop

    def ranks(self, pool: int) -> range:
        """The places that are kept, when a pool of this size is sorted from low to high."""
        kept = max(pool - self.count, 0) if self.drop else min(self.count, pool)
        return range(pool - kept, pool) if self.keeps_high else range(kept)


class Count(Struct, frozen=True):
    """A die scores 1 at `success` or more, and -1 at `failure` or less. `failure` is below `success`."""

    success: int
    failure: int | None = None


class Dice(Struct, frozen=True):
    """A pool of like dice. Its modifiers apply in the order of the fields.

    Every throw is subject to the reroll, those that an explosion adds too. The face that stands then
    may explode. Each die of the resulting pool is clamped, the pool is cut by `keep`, and the kept
    dice add up their scores.
    """

    count: int
    die: Die
    reroll: Reroll | None = None
    explode: Explode | None = None
    minimum: int | None = None
    maximum: int | None = None
    keep: Keep | None = None
    counting: Count | None = None

    @property
    def plain(self) -> bool:
        return self == Dice(self.count, self.die)

    def clamp(self, value: int) -> int:
        if self.minimum is not None and value < self.minimum:
            return self.minimum
        if self.maximum is not None and value > self.maximum:
            return self.maximum
        return value

    def score(self, value: int) -> int:
        """What a kept die adds to the total, given its clamped value. It never falls as the value rises."""
        if self.counting is None:
            return value
        if value >= self.counting.success:
            return 1
        return -1 if self.counting.failure is not None and value <= self.counting.failure else 0


class Number(Struct, frozen=True):
    value: int  # never negative: that is a Negate


class Negate(Struct, frozen=True):
    operand: "Node"


class Sum(Struct, frozen=True):
    terms: tuple["Node", ...]


class Product(Struct, frozen=True):
    left: "Node"
    right: "Node"


class Quotient(Struct, frozen=True):
    """Rounds down. The range of `right` never includes zero."""

    left: "Node"
    right: "Node"


class Extreme(Struct, frozen=True):
    pick: Literal["min", "max"]
    options: tuple["Node", ...]


Node: TypeAlias = Dice | Number | Negate | Sum | Product | Quotient | Extreme


class Comparison(Struct, frozen=True):
    sign: Sign
    target: Node


class Expression(Struct, frozen=True):
    """One roll: a total, which may be tested against a target."""

    total: Node
    test: Comparison | None = None
    label: str | None = None

    def pools(self) -> list[Dice]:
        """Every pool, in the order in which they are rolled."""
        return pools(self.total) + pools(self.test.target) if self.test else pools(self.total)


class Part(Struct, frozen=True):
    """What stands between two semicolons: an expression, and how often to roll it."""

    expression: Expression
    times: int = 1


def single_die(node: Node | None) -> Die | None:
    """The die, if this is one plain die and nothing else."""
    return node.die if isinstance(node, Dice) and node.count == 1 and node.plain else None


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Sum():
            return node.terms
        case Extreme():
            return node.options
        case Product(left, right) | Quotient(left, right):
            return left, right
        case Negate(operand):
            return (operand,)
    return ()


def pools(node: Node) -> list[Dice]:
    if isinstance(node, Dice):
        return [node]
    return [] if isinstance(node, Number) else [pool for child in children(node) for pool in pools(child)]
