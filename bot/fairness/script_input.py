"""Counts and probabilities as a script passes them to `assess` and `evidence`."""

import math
from collections.abc import Iterable, Mapping
from typing import SupportsFloat

from msgspec.structs import replace

from bot.errors import Refusal
from bot.fairness.examination import examine
from bot.fairness.results import MAX_ROLLS, Assessment
from bot.fairness.theory import Theory
from bot.fairness.verdict import judge

SUM_TOLERANCE = 1e-6


class Sample:
    """Checks them, and sets the impossible outcomes aside while the others keep their places."""

    def __init__(
        self, counts: Iterable[SupportsFloat], probabilities: Iterable[SupportsFloat] | None
    ) -> None:
        seen = checked_counts(counts)
        chances = [1.0] * len(seen) if probabilities is None else _checked_probabilities(probabilities, seen)
        self._size = len(seen)
        self._places = [index for index, chance in enumerate(chances) if chance > 0]
        if len(self._places) < 2:
            raise Refusal("There must be at least two possible outcomes to compare.")
        self._counts = [seen[index] for index in self._places]
        whole = math.fsum(chances)
        self._theory = Theory(
            dice="",
            probabilities=[chances[index] / whole for index in self._places],
            labels=[str(index) for index in self._places],
            values=list(self._places),
            grouped=False,
            starts=self._places,
            possible=[(index, index) for index in self._places],
        )

    def log10_evidence(self) -> float:
        return judge(self._theory, self._counts, 1.0).log10_evidence

    def assess(self) -> Assessment:
        found, places = examine(self._theory, self._counts, 1.0), self._places
        band, cause = dict(zip(places, found.band, strict=True)), found.cause
        return replace(
            found,
            band=[band.get(index, (0, 0)) for index in range(self._size)],
            cause=cause if cause.index is None else replace(cause, index=places[cause.index]),
            furthest=replace(found.furthest, index=places[found.furthest.index]),
            lowest=replace(found.lowest, index=places[0]),
            highest=replace(found.highest, index=places[-1]),
            blind_spot=replace(found.blind_spot, index=places[found.blind_spot.index]),
        )


def checked_counts(counts: Iterable[SupportsFloat]) -> list[int]:
    numbers = _numbers(counts, "counts")
    for count in numbers:
        if count < 0 or not count.is_integer():
            raise Refusal(f"A count is a whole number, 0 or more, and `{count:g}` is not.")
    if sum(numbers) > MAX_ROLLS:
        raise Refusal(f"The counts add up to more than {MAX_ROLLS:,} rolls.")
    return [int(count) for count in numbers]


def _checked_probabilities(probabilities: Iterable[SupportsFloat], counts: list[int]) -> list[float]:
    chances = _numbers(probabilities, "probabilities")
    if len(chances) != len(counts):
        raise Refusal(f"There are {len(counts)} counts and {len(chances)} probabilities.")
    for index, (chance, count) in enumerate(zip(chances, counts, strict=True)):
        if not 0 <= chance <= 1:
            raise Refusal(f"A probability is from 0 to 1, and `{chance:g}` is not.")
        if chance == 0 and count:
            raise Refusal(f"The outcome at index {index} is impossible, yet its count is {count}.")
    if abs(math.fsum(chances) - 1) > SUM_TOLERANCE:
        raise Refusal(f"The probabilities add up to {math.fsum(chances):.7g}, not to 1.")
    return chances


def _numbers(items: Iterable[SupportsFloat], name: str) -> list[float]:
    # A Counter would pass for its keys, and a string for its digits.
    if isinstance(items, Mapping | str):
        raise Refusal(f"Give the {name} as a list, with one number for each outcome in order.")
    try:
        return [float(item) for item in items]
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"The {name} must be a list of numbers: {error}.") from None
