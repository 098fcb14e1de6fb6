"""What a roll came to, with every face that it took."""

from collections.abc import Iterator
from math import prod

from msgspec import Struct

from bot.engine.events import Hand
from bot.engine.tree import D20, SUCCESS, Dice, Die, Expression, Strike


class Landing(Struct, frozen=True):
    face: int
    rerolled: bool = False
    exploded: bool = False


class RolledDie(Struct):
    """One die of a pool, with every throw that went into it."""

    throws: list[Landing]
    value: int  # after clamping
    kept: bool = True


class RolledPool(Struct, frozen=True):
    dice: Dice
    rolled: list[RolledDie]


def hand_of(pools: list[RolledPool], total: int, target: int = 0) -> Hand:
    kept = [(pool.dice.die, die.value) for pool in pools for die in pool.rolled if die.kept]
    return Hand(total, [value for _, value in kept], [value for die, value in kept if die == D20], target)


class Roll(Struct, frozen=True):
    expression: Expression
    pools: list[RolledPool]  # in the order thrown; for a system's roll, one for each handful
    total: int
    target: int | None = None
    outcome: str | None = None  # of a test, a system's roll or a lone attack or save, where it is known
    subtotals: tuple[tuple[str, int], ...] = ()  # by damage type; a turn's are in `damage.settle`
    turn: "RolledTurn | None" = None

    @property
    def success(self) -> bool | None:
        """Whether it passed its test, if it has one."""
        return self.outcome == SUCCESS if self.expression.test else None

    @property
    def untyped(self) -> int:
        """The part of the total that has no damage type."""
        return self.total - sum(amount for _, amount in self.subtotals)

    def throws(self) -> Iterator[tuple[Die, int, bool]]:
        """Every natural face in the order thrown, with its die and whether it was kept."""
        for pool in self.pools:
            for rolled in pool.rolled:
                for throw in rolled.throws:
                    yield pool.dice.die, throw.face, rolled.kept and not throw.rerolled

    def faces(self) -> list[tuple[Die, int]]:
        return [(die, face) for die, face, _ in self.throws()]

    def kept_d20s(self) -> list[int]:
        return [face for die, face, kept in self.throws() if kept and die == D20]

    def product(self) -> int:
        """Of the kept faces."""
        return prod(face for _, face, kept in self.throws() if kept)


class RolledStrike(Struct, frozen=True):
    """One attack or save of a turn. Each part is a roll of its own, with its own arithmetic and dice."""

    strike: Strike
    check: Roll | None  # the roll to hit, or the saving roll
    damage: Roll | None  # before any halving; None after a known miss
    natural: int | None = None
    critical: bool = False  # the damage dice were doubled


class RolledTurn(Struct, frozen=True):
    """Where the armour class is unknown, so is the first hit, and both forms of `once` may be rolled."""

    strikes: list[RolledStrike]  # repeats are written out
    once: Roll | None = None
    once_critical: Roll | None = None
