"""What the statistics return. Scripts get these from `assess`, so they hold no numpy values."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

SUSPICIOUS_AT = 20  # weight × evidence; fair dice ever get there 1 time in 20 at most
BIASED_AT = 100
ENOUGH_ROLLS = 30
SAMPLES = 10_000  # behind a p-value: the real one, and the simulated fair ones
MAX_ROLLS = 10**12  # beyond this, rounding error shows in the evidence


class Verdict(StrEnum):
    TOO_FEW = "too few rolls"
    NO_BIAS = "no bias shown"
    SUSPICIOUS = "suspicious"
    BIASED = "biased"

    @property
    def severity(self) -> int:
        """0 to 3, in the order above."""
        return list(Verdict).index(self)


class Cause(Struct, frozen=True):
    """The largest part of the evidence. It means something only once the dice are accused."""

    kind: Literal["face", "high", "low", "shape"]
    index: int | None = None  # of the outcome, for "face"
    too_often: bool | None = None  # for "face"; otherwise too seldom


class StreamVerdict(Struct, frozen=True):
    rolls: int
    verdict: Verdict
    log10_evidence: float  # before the weight
    weight: float
    cause: Cause


class Outlier(Struct, frozen=True):
    """One outcome's count against theory.

    `chance` is that of so many or more when `seen >= expected`, and otherwise of so few or fewer. It
    makes no allowance for having picked the outcome afterwards, and is 0.0 below about 1e-308.
    """

    index: int
    seen: int
    expected: float
    chance: float


class BlindSpot(Struct, frozen=True):
    """How often one outcome would have to come up to be caught four times in five."""

    index: int
    fair_rate: float
    caught_rate: float | None  # None while not even every roll alike would be caught
    target_rate: float  # a modest bias
    # In all, to catch the target rate. It exceeds the rolls so far exactly when that rate could still
    # hide. None when the outcome is so rare that MAX_ROLLS would not do.
    rolls_needed: int | None


class Assessment(StreamVerdict, frozen=True):
    tv: float
    expected_tv: float
    fair_tv: tuple[float, float]  # the middle 95% for fair dice
    p_value: float  # of the TV distance; valid for one look only
    least_p_value: float  # that the simulation can give, so the true one may be far below it
    tv_upper_bound: float
    band: list[tuple[int, int]]  # the counts that each fair outcome stays within, at least 95% of the time
    furthest: Outlier
    lowest: Outlier
    highest: Outlier
    blind_spot: BlindSpot


class Planned(Struct, frozen=True):
    """The outcome of a test whose length was fixed beforehand. It is never "too few rolls"."""

    rolls: int
    verdict: Verdict
    p_value: float
    cause: Cause


class Luck(Struct, frozen=True):
    """The two shares leave out the runs that tie, so they add up to less than 1."""

    rolls: int
    mean: float
    fair_mean: float
    luckier_than: float  # the share of fair runs of as many rolls with a lower sum
    unluckier_than: float  # and with a higher sum

    @property
    def lean(self) -> float:
        """From −1, the unluckiest, to 1."""
        return self.luckier_than - self.unluckier_than
