"""What a chart shows, as plain data, and how wide distributions are cut into a readable number of bars."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, count
from math import gcd

from msgspec import Struct

from bot.engine.chances import Odds

MAX_BARS = 120
_TAIL = 1e-3  # of a wide distribution, left off each end of its chart
_ALWAYS_WHOLE = 40  # totals


class Panel(Struct, frozen=True):
    """Every list has one entry for each bar."""

    title: str
    labels: list[str]
    bars: tuple[str, list[float]] | None = None  # a name for the legend, and heights
    shaded: tuple[str, list[float]] | None = None  # drawn over the bars
    curves: tuple[tuple[str, list[float]], ...] = ()
    band: tuple[str, list[tuple[int, int]]] | None = None
    shares: bool = True  # otherwise counts
    caption: str = ""


def chances_of(odds: Odds) -> dict[int, float]:
    denominator = odds.denominator
    return {total: ways / denominator for total, ways in odds.outcomes()}


class Bins:
    """At most about `most` bars that cover these distributions, and every total in `include`."""

    def __init__(
        self, distributions: Sequence[Mapping[int, float]], include: Iterable[int] = (), most: int = MAX_BARS
    ) -> None:
        totals = sorted({*include, *(total for chances in distributions for total in _body(chances))})
        self._low, self._high = low, high = totals[0], totals[-1]
        # The step comes from every total, so that those in a thin tail fall on the same grid.
        step = gcd(*(total - low for chances in (totals, *distributions) for total in chances)) or 1
        slots = (high - low) // step + 1
        if slots <= most and slots <= max(4 * len(totals), _ALWAYS_WHOLE):
            self.starts, self.width = list(range(low, high + 1, step)), 1
        elif len(totals) <= most:  # sparse: side by side, since to scale they would be hairlines
            self.starts, self.width = totals, 1
        else:
            self.width = step * next(size for size in _round_sizes() if slots <= size * most)
            self.starts = list(range(low // self.width * self.width, high + 1, self.width))
            self._low, self._high = self.starts[0], self.starts[-1] + self.width - 1

    @property
    def labels(self) -> list[str]:
        return [str(start) for start in self.starts]

    @property
    def caption(self) -> str:
        return f"total, in groups of {self.width:,}" if self.width > 1 else "total"

    def add_up(self, amounts: Mapping[int, float]) -> list[float]:
        sums = [0.0] * len(self.starts)
        for total, amount in amounts.items():
            if self._low <= total <= self._high:
                place = bisect_right(self.starts, total) - 1
                if self.width > 1 or self.starts[place] == total:
                    sums[place] += amount
        return sums


def _body(chances: Mapping[int, float]) -> list[int]:
    totals = list(chances)
    if len(totals) <= _ALWAYS_WHOLE:
        return totals
    running = list(accumulate(chances.values()))
    return totals[bisect_left(running, _TAIL) : bisect_left(running, running[-1] - _TAIL) + 1]


def _round_sizes() -> Iterable[int]:
    return (digit * 10**zeros for zeros in count() for digit in (1, 2, 5))
