"""What every game's roll has in common."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import ClassVar, TypeAlias

from msgspec import Struct
from msgspec.structs import fields

from bot.engine.systems.game_form import GameForm
from bot.engine.tree import D20, Dice, GameResult, Handful, Keep

Faces: TypeAlias = Sequence[int]

HIGHEST = Keep(1, highest=True, drop=False)
LOWEST = Keep(1, highest=False, drop=False)


class Grade(IntEnum):
    """How welcome an outcome is."""

    DIRE = -2
    BAD = -1
    MIXED = 0
    GOOD = 1
    GREAT = 2


class System(Struct, frozen=True):
    """One roll of a game. A subclass's fields are the slots of its form."""

    title: ClassVar[str]
    form: ClassVar[GameForm]
    grades: ClassVar[Mapping[str, Grade]]  # of every outcome, from worst to best

    def handfuls(self) -> tuple[Handful, ...]:
        """The dice to throw."""
        raise NotImplementedError

    def verdict(self, kept: Sequence[Faces]) -> GameResult:
        """What the kept dice of each handful come to, whatever their order."""
        raise NotImplementedError

    def score(self, verdict: GameResult) -> str:
        """The total in the game's words."""
        return str(verdict.total)

    def heading(self, verdict: GameResult) -> str | None:
        """The outcome as a reply names it."""
        return verdict.outcome

    def working(self, pools: Sequence[str]) -> str:
        """How the pools, each already written out, make the total."""
        return " · ".join(pools)

    def remark(self, kept: Sequence[Faces]) -> str | None:
        """What a player would otherwise have to work out."""
        return None

    def printed(self, handful: Handful, face: int) -> str | None:
        """What is on that face, if not its number."""
        return None

    def outcomes(self) -> tuple[str, ...]:
        return tuple(self.grades)

    def judge(self, values: Sequence[Faces], /) -> GameResult:
        """The rule, given all the dice of each handful."""
        return self.verdict([_kept(keep, faces) for keep, faces in zip(_keeps(self), values, strict=True)])

    def reading(self) -> str:
        given = ((field.name, getattr(self, field.name), field.default) for field in fields(self))
        return self.form.write({name: value for name, value, default in given if value != default})


@lru_cache(maxsize=16)  # the odds judge one roll many thousand times
def _keeps(system: System) -> list[Keep | None]:
    return [handful.dice.keep for handful in system.handfuls()]


def _kept(keep: Keep | None, faces: Faces) -> Faces:
    if not keep:
        return faces
    ranks = keep.ranks(len(faces))
    return sorted(faces)[ranks.start : ranks.stop]


def d20(edge: int) -> Handful:
    """With advantage if `edge` is 1, and disadvantage if it is -1."""
    return Handful("", Dice(2, D20, keep=HIGHEST if edge > 0 else LOWEST) if edge else Dice(1, D20))


def plus(bonus: int) -> str:
    return f" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else ""


def counted(number: int, one: str, several: str) -> str:
    return f"{number} {one if number == 1 else several}"
