"""What a chart shows, as plain data, and how wide distributions are cut into a readable number of bars."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, chain, count, islice
from math import gcd
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.chances import Odds
from bot.text import EMOJI, MENTION, shorten
from bot.ui.markdown import for_terminal
from bot.ui.numbers import decimal, percent

MAX_BARS = 120
_MAX_DESCRIPTION = 1000  # Discord's limit is 1,024
_TAIL = 1e-3  # of a wide distribution, left off each end of its chart
_SHORTEN_FROM = 100_000
_ALWAYS_WHOLE = 40  # totals
_PICTOGRAPH = re.compile(r"[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")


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
    # How `curves` are drawn: as outlines of bars, as joined points, or as bars on their side.
    style: Literal["steps", "lines", "rows"] = "steps"
    leaders: list[int | None] | None = None  # the curve whose colour shades each place
    # A title and the lines under it, in plain text above the first panel, so that it can be shared alone.
    heading: tuple[str, ...] = ()


NOTHING_TO_SHOW = Panel("Nothing to show", ["none"], ("", [0]))


def headed(panels: Sequence[Panel], *markdown: str | None) -> tuple[Panel, ...]:
    """With these lines of their card above them. The lettering has no emoji, and knows no mentions."""
    texts = (MENTION.sub("someone", EMOJI.sub("", for_terminal(line))) for line in markdown if line)
    heading = (_PICTOGRAPH.sub("", text).strip() for text in texts)
    return replace(panels[0], heading=tuple(heading)), *panels[1:]


def described(panels: Sequence[Panel]) -> str:
    """For people who cannot see the chart. Its key figures are in the reply's text."""
    return shorten(" ".join(map(_described, panels)), _MAX_DESCRIPTION)


def _described(panel: Panel) -> str:
    if panel.style == "rows":
        rows = (
            f"{label} {', '.join(percent(shares[place]) for _, shares in panel.curves)}"
            for place, label in enumerate(panel.labels)
        )
        legend = ", ".join(name for name, _ in panel.curves)
        return f"Chart of {panel.title}{legend and f' for {legend}'}: {'; '.join(rows)}."
    show = percent if panel.shares else decimal
    series = [each for each in (panel.bars, *panel.curves) if each]
    peaks = (
        f"{name and f'{name}: '}highest at {panel.labels[heights.index(max(heights))]}, "
        f"with {show(max(heights))}"
        for name, heights in series
    )
    return f"Chart of {panel.title}, from {panel.labels[0]} to {panel.labels[-1]}; {'; '.join(peaks)}."


class Chances(Struct, frozen=True):
    """A distribution in floats. A million outcomes take 16 MB in arrays, and ten times that in a dict."""

    totals: Sequence[int]
    shares: Sequence[float]

    def items(self) -> Iterable[tuple[int, float]]:
        return zip(self.totals, self.shares, strict=True)


def chances_of(odds: Odds) -> Chances:
    denominator = odds.denominator
    return Chances(
        array("q", (total for total, _ in odds.outcomes())),
        array("d", (ways / denominator for _, ways in odds.outcomes())),
    )


class Bins:
    """At most about `most` bars that cover these distributions, and every total in `include`."""

    def __init__(
        self, distributions: Sequence[Chances], include: Collection[int] = (), most: int = MAX_BARS
    ) -> None:
        shown = [include, *map(_body, distributions)]
        low, high = min(chain(*shown)), max(chain(*shown))
        # The step comes from every total, so that those in a thin tail fall on the same grid.
        every = chain(include, *(chances.totals for chances in distributions))
        step = 0
        for total in every:
            if (step := gcd(step, total - low)) == 1:
                break
        step = step or 1
        slots = (high - low) // step + 1
        few = sorted(set(chain(*(islice(totals, most + 1) for totals in shown))))
        if slots <= most and slots <= max(4 * len(few), _ALWAYS_WHOLE):
            self.starts, self.width, self._to_scale = list(range(low, high + 1, step)), 1, True
        elif len(few) <= most:  # sparse: side by side, since to scale they would be hairlines
            self.starts, self.width, self._to_scale = few, 1, False
        else:
            self.width, self._to_scale = (
                step * next(size for size in _round_sizes() if slots <= size * most),
                True,
            )
            self.starts = list(range(low // self.width * self.width, high + 1, self.width))

    @property
    def labels(self) -> list[str]:
        return list(map(_short if max(map(abs, self.starts)) >= _SHORTEN_FROM else str, self.starts))

    @property
    def caption(self) -> str:
        if self.width > 1:
            return f"total, in groups of {self.width:,}"
        return "total" if self._to_scale else "possible totals, not to scale"

    def add_up(self, amounts: Chances | Mapping[int, int]) -> list[float]:
        if not isinstance(amounts, Chances):
            amounts = Chances(*zip(*sorted(amounts.items()), strict=True))
        totals, shares = amounts.totals, amounts.shares
        return [
            sum(shares[bisect_left(totals, start) : bisect_left(totals, start + self.width)])
            for start in self.starts
        ]


def _short(total: int) -> str:
    """1.8M, where that is exact."""
    for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(total) >= size and total % (size // 100) == 0:
            return f"{total / size:g}{letter}"
    return str(total)


def _body(chances: Chances) -> Sequence[int]:
    if len(chances.totals) <= _ALWAYS_WHOLE:
        return chances.totals
    running = array("d", accumulate(chances.shares))
    return chances.totals[bisect_left(running, _TAIL) : bisect_left(running, running[-1] - _TAIL) + 1]


def _round_sizes() -> Iterable[int]:
    return (digit * 10**zeros for zeros in count() for digit in (1, 2, 5))
