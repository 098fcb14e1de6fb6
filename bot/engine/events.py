"""What can be asked of a roll besides its total, such as `full house` or `no 8 in 20 rolls`.

Every clause comes down to limits on a few measures of the kept dice. So the roller, the exact odds and the
simulator only take those measures, and `holds` judges for all three.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct


class Measure(NamedTuple):
    kind: Literal["total", "parity", "lead", "largest", "second", "longest run", "runs", "face", "natural"]
    face: int = 0


TOTAL = Measure("total")
PARITY = Measure("parity")  # 1 for an odd total
LEAD = Measure("lead")  # of the total over a target that is rolled too
LARGEST_GROUP = Measure("largest")  # of dice that show one face
SECOND_GROUP = Measure("second")
LONGEST_RUN = Measure("longest run")  # of faces that follow one another
RUNS = Measure("runs")
OF_THE_TOTAL = frozenset((TOTAL, PARITY, LEAD))


class Limit(NamedTuple):
    """Both ends pass, and None is an open end."""

    measure: Measure
    low: int | None = None
    high: int | None = None


class Clause(Struct, frozen=True):
    """It holds when all of its limits do, or if it is `denied`, when they do not."""

    words: str  # its one spelling, without the denial
    limits: tuple[Limit, ...]
    denied: bool = False


# It holds when all the clauses of any one alternative do.
Condition: TypeAlias = tuple[tuple[Clause, ...], ...]


class Often(Struct, frozen=True):
    """From `least` to `most` times in so many rolls."""

    rolls: int
    least: int = 1
    most: int | None = None


class InARow(Struct, frozen=True):
    """So many times in a row, anywhere in so many rolls."""

    rolls: int
    times: int


class Before(Struct, frozen=True):
    """Strictly before: a roll that makes both counts against it."""

    rival: Condition


Stretch: TypeAlias = Often | InARow | Before


def limits_of(*conditions: Condition) -> Iterator[Limit]:
    return (limit for each in conditions for clauses in each for clause in clauses for limit in clause.limits)


def looks_at_faces(*conditions: Condition) -> bool:
    return any(limit.measure not in OF_THE_TOTAL for limit in limits_of(*conditions))


def holds(condition: Condition, measured: Callable[[Measure], Any]) -> Any:  # noqa: ANN401
    """The measures may be arrays of many rolls, and then so is the answer."""
    some: Any = False
    for clauses in condition:
        every: Any = True
        for clause in clauses:
            within: Any = True
            for measure, low, high in clause.limits:
                value = measured(measure)
                if low is not None:
                    within = within & (value >= low)
                if high is not None:
                    within = within & (value <= high)
            every = every & (within ^ clause.denied)
        some = some | every
    return some


class Hand(Struct, frozen=True):
    """One roll, as an event sees it."""

    total: int
    faces: Sequence[int] = ()  # of the kept dice
    naturals: Sequence[int] = ()  # of the kept d20s
    target: int = 0

    def measured(self, measure: Measure) -> int:
        match measure.kind:
            case "total":
                return self.total
            case "parity":
                return self.total % 2
            case "lead":
                return self.total - self.target
            case "face":
                return self.faces.count(measure.face)
            case "natural":
                return self.naturals.count(measure.face)
            case "largest" | "second":
                groups = [*sorted(Counter(self.faces).values(), reverse=True), 0, 0]
                return groups[0] if measure == LARGEST_GROUP else groups[1]
            case "longest run" | "runs":
                offsets = (face - place for place, face in enumerate(sorted(set(self.faces))))
                runs = [len(list(run)) for _, run in groupby(offsets)]
                return len(runs) if measure == RUNS else max(runs, default=0)
