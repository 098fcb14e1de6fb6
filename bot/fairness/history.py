"""What a channel has counted, in the form in which reports take it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Literal, TypeAlias, TypeVar

from msgspec import Struct

from bot.fairness.results import Planned

# "total only" counts, under the value 0, those of the "totals" that were entered without their faces.
Kind: TypeAlias = Literal["faces", "totals", "doubles", "total only"]
Key = TypeVar("Key", bound=Hashable)


class Tally(Struct, frozen=True):
    """How often each value came up for one player, with one kind of dice from one source."""

    kind: Kind
    dice: str
    source: str
    die_name: str
    player: int
    counts: dict[int, int]


def merged(tallies: Iterable[Tally]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for tally in tallies:
        counts.update(tally.counts)
    return counts


def merged_by(tallies: Iterable[Tally], key: Callable[[Tally], Key]) -> dict[Key, Counter[int]]:
    """With the most-rolled group first."""
    groups: dict[Key, Counter[int]] = {}
    for tally in tallies:
        groups.setdefault(key(tally), Counter()).update(tally.counts)
    return dict(sorted(groups.items(), key=lambda group: -group[1].total()))


class LatestTest(Struct, frozen=True):
    """The planned test of a named die that finished last."""

    result: Planned
    tests: int  # that the die has finished
    reopened: bool = False


class History(Struct, frozen=True):
    """One question's share of a channel's tallies, with what fixes each stream's weight."""

    tallies: list[Tally]
    seats: dict[int, int | None]  # by player
    ranks: dict[str, int]  # by dice
    named_dice: int = 0  # whatever the filters; but with `die_name`, only the kinds of die under that name
    kinds_left_out: int = 0
    dice: str | None = None
    player: int | None = None
    die_name: str | None = None
    tests: dict[tuple[str, str], LatestTest] = {}  # by the die's name and kind
