"""What a dice expression means. The roller, the exact odds and the simulator all walk this tree."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, Protocol, TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.events import Before, Condition, Stretch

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


@lru_cache(maxsize=64)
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
    once: bool = False  # an extra throw never explodes
    penetrating: bool = False  # an extra throw counts one less, though it explodes by its face

    @property
    def most(self) -> int:
        """How many extra throws one die can bring."""
        return 1 if self.once else MAX_EXPLOSIONS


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


class SuccessCount(Struct, frozen=True):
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
    counting: SuccessCount | None = None

    @property
    def plain(self) -> bool:
        return self == Dice(self.count, self.die)

    @property
    def endless(self) -> bool:
        """Whether explosions can follow one another, up to their cap."""
        return self.explode is not None and not self.explode.once

    @property
    def kept(self) -> int:
        """How many of its dice count, before any explosion."""
        return len(self.keep.ranks(self.count)) if self.keep else self.count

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


class Group(Struct, frozen=True):
    """The sum of the totals that are kept, as in `{2d6,d12}kh1`."""

    options: tuple["Node", ...]
    keep: Keep


DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)


class Typed(Struct, frozen=True):
    """Damage of one type. It is a whole total or damage, or a term of its outermost sum."""

    operand: "Node"
    damage_type: str


class Attack(Struct, frozen=True):
    """`attacks.py` has the rules."""

    to_hit: "Node"
    damage: "Node"
    ac: int | None = None
    crit_from: int = 20  # the lowest natural that is critical, from 2 to 20
    always_crit: bool = False  # every hit is critical
    times: int = 1
    name: str | None = None


class Save(Struct, frozen=True):
    """Damage that the target avoids, or with `half` halves, if its saving roll reaches `dc`."""

    damage: "Node"
    dc: int
    half: bool
    saving_roll: "Node | None" = None
    ability: str | None = None  # only shown: "dex"
    times: int = 1
    name: str | None = None


class SureHit(Struct, frozen=True):
    """Damage in a turn that needs no roll to hit and allows no save."""

    damage: "Node"
    times: int = 1
    name: str | None = None


Strike: TypeAlias = Attack | Save | SureHit


class Turn(Struct, frozen=True):
    """One or more strikes. Its total is the damage dealt. It is always a whole total, with no test.

    Where an armour class is unknown, only a natural 1 misses. Where a saving roll is, the save fails.
    """

    strikes: tuple[Strike, ...]
    once: "Node | None" = None  # extra damage on the first attack that hits


class Handful(Struct, frozen=True):
    """Dice that play one part in another game's roll. They explode only as `!!`."""

    name: str
    dice: Dice
    alike: tuple[range, ...] = ()  # values that the rule does not tell apart, which makes its odds quick

    @property
    def one_die(self) -> Dice:
        """The rule is given every die's value. Keeping and counting only say how they are shown."""
        return replace(self.dice, count=1, keep=None, counting=None)


class GameResult(Struct, frozen=True):
    total: int
    outcome: str | None


class GameRule(Protocol):
    """Another game's roll, with its numbers filled in. It is hashable, and equal to one that reads alike."""

    def reading(self) -> str: ...

    def handfuls(self) -> tuple[Handful, ...]: ...

    def outcomes(self) -> tuple[str, ...]:
        """All that `judge` may name, from worst to best."""

    def judge(self, values: Sequence[Sequence[int]], /) -> GameResult:
        """Given the dice of each handful, whose order within it must not matter.

        The total is at its extremes in some mix of handfuls that are all lowest or all highest.
        """


class SystemRoll(Struct, frozen=True):
    """A roll by another game's rule. It is always a whole total, with no test."""

    rule: GameRule


Node: TypeAlias = (
    Dice | Number | Negate | Sum | Product | Quotient | Extreme | Group | Typed | Turn | SystemRoll
)


class Comparison(Struct, frozen=True):
    sign: Sign
    target: Node


class OneOf(Struct, frozen=True):
    totals: tuple[int, ...]  # ascending, and all different

    def __contains__(self, total: int) -> bool:
        return total in self.totals


class Between(Struct, frozen=True):
    """Both ends pass."""

    low: int
    high: int

    def __contains__(self, total: int) -> bool:
        return self.low <= total <= self.high


class Event(Struct, frozen=True):
    """A test that looks at the faces, joins several tests, or is about many rolls."""

    condition: Condition
    stretch: Stretch | None = None
    target: Node | None = None  # rolled for the first clause, as in `d20>d20 in 3 rolls`

    def conditions(self) -> tuple[Condition, ...]:
        return (self.condition, self.stretch.rival) if isinstance(self.stretch, Before) else (self.condition,)


TotalTest: TypeAlias = Comparison | OneOf | Between
Test: TypeAlias = TotalTest | Event
SUCCESS, FAILURE = "success", "failure"  # the outcomes of a test


class Expression(Struct, frozen=True):
    """One roll: a total, which may be tested."""

    total: Node
    test: Test | None = None
    label: str | None = None

    def sides(self) -> tuple[Node, ...]:
        """The total, and the target if it is compared with one."""
        target = self.test.target if self.test and isinstance(self.test, Comparison | Event) else None
        return (self.total, target) if target else (self.total,)

    def pools(self) -> list[Dice]:
        """Every pool as written, in the order in which they are rolled."""
        return pools(*self.sides())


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
        case Dice() | Number():
            return ()
        case Extreme() | Group():
            return node.options
        case Product(left, right) | Quotient(left, right):
            return left, right
        case Negate(operand) | Typed(operand):
            return (operand,)
        case Turn(strikes, once):
            return (*(part for strike in strikes for part in strike_parts(strike)), *([once] if once else []))
        case SystemRoll(rule):
            return tuple(handful.dice for handful in rule.handfuls())
        case _:
            assert_never(node)


def strike_parts(strike: Strike) -> tuple[Node, ...]:
    match strike:
        case Attack():
            return strike.to_hit, strike.damage
        case Save():
            return (strike.damage, strike.saving_roll) if strike.saving_roll else (strike.damage,)
        case SureHit():
            return (strike.damage,)
        case _:
            assert_never(strike)


def pools(*nodes: Node) -> list[Dice]:
    found = []
    for node in nodes:
        if isinstance(node, Dice):
            found.append(node)
        elif not isinstance(node, Number):
            found += pools(*children(node))
    return found
