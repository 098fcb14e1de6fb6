"""Counts to a verdict on the dice that gave them. Pure and synchronous."""

from collections.abc import Iterable
from typing import SupportsFloat

from bot.fairness.results import Assessment, Planned

__all__ = ["assess", "evidence", "planned"]

# The imports are inside the functions because the bot's main process must not load numpy or scipy.


def assess(
    counts: Iterable[SupportsFloat], probabilities: Iterable[SupportsFloat] | None = None
) -> Assessment:
    """The verdict on how often each outcome was seen, with the figures behind it.

    The outcomes are taken as equally spaced, in the order given, and by default as equally likely.
    """
    from bot.fairness.script_input import Sample

    return Sample(counts, probabilities).assess()


def evidence(counts: Iterable[SupportsFloat], probabilities: Iterable[SupportsFloat] | None = None) -> float:
    """log10 of the e-value alone. Fair dice ever take the e-value to 20 at most 5% of the time."""
    from bot.fairness.script_input import Sample

    return Sample(counts, probabilities).log10_evidence()


def planned(counts: Iterable[SupportsFloat]) -> Planned:
    """The verdict on a die's equally likely faces, if the number of rolls was fixed before the first."""
    from bot.fairness.planned_test import planned_test
    from bot.fairness.script_input import checked_counts

    return planned_test(checked_counts(counts))
