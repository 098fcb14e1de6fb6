"""The test of planned length. It holds for one look, at a number of rolls that was fixed beforehand."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtrc, ndtr

from bot.errors import Refusal
from bot.fairness import binomial
from bot.fairness.evalue import Floats
from bot.fairness.examination import seeded_by
from bot.fairness.results import BIASED_AT, SAMPLES, SUSPICIOUS_AT, Cause, Planned, Verdict
from bot.fairness.weights import MAX_OUTCOMES

FAIR_SAMPLES = SAMPLES - 1
SHARES = np.array([0.5, 0.25, 0.125, 0.125])  # of shape, ends, face and tilt

_BATCH = 1_111  # samples at a time, which bounds the memory that a d1000 takes
_TIE = 1 + 1e-9  # equal statistics may differ by rounding


def planned_test(counts: Sequence[int]) -> Planned:
    """`counts` has one entry for each of a die's equally likely faces, in order."""
    if not 2 <= len(counts) <= MAX_OUTCOMES:
        raise Refusal(f"A planned test is for a die of 2 to {MAX_OUTCOMES:,} faces.")
    if not sum(counts):
        return Planned(0, Verdict.NO_BIAS, 1.0, Cause("shape"))
    seen = terms(counts)
    p_value = float(p_values(seen.min(), _fair_statistics(counts)))
    return Planned(sum(counts), _verdict(p_value), p_value, _cause(counts, seen))


def terms(counts: ArrayLike) -> Floats:
    """Four p-values, each over its share. Counts have the faces on their last axis, and one sum."""
    seen = np.asarray(counts, dtype=float)
    sides = seen.shape[-1]
    rolls = round(float(seen.reshape(-1, sides)[0].sum()))
    expected = rolls / sides
    offsets = np.arange(sides) - (sides - 1) / 2
    shape = chdtrc(sides - 1, ((seen - expected) ** 2).sum(axis=-1) / expected)
    ends = 2 * _mid_tail(np.maximum(seen[..., 0], seen[..., -1]), rolls, sides)
    face = sides * _mid_tail(seen.max(axis=-1), rolls, sides)
    tilt = 2 * ndtr(-np.abs(seen @ offsets) / (offsets.std() * np.sqrt(rolls)))
    return np.asarray(np.stack([shape, ends, face, tilt], axis=-1) / SHARES)


def p_values(statistics: ArrayLike, fair: Floats) -> Floats:
    """A statistic is the least of the terms, so a small one is extreme."""
    as_far = np.searchsorted(np.sort(fair), np.asarray(statistics) * _TIE, side="right")
    return np.asarray((1 + as_far) / (1 + len(fair)))


def _mid_tail(counts: Floats, rolls: int, sides: int) -> Floats:
    """The chance of more than so many of one face, plus half that of exactly so many."""
    distinct, places = np.unique(counts, return_inverse=True)
    tails = binomial.at_least([distinct, distinct + 1], rolls, 1 / sides).mean(axis=0)
    return np.asarray(tails[places].reshape(np.shape(counts)))


def _fair_statistics(counts: Sequence[int]) -> Floats:
    generator = seeded_by(counts)
    fair = np.full(len(counts), 1 / len(counts))
    batches = (generator.multinomial(sum(counts), fair, size=_BATCH) for _ in range(FAIR_SAMPLES // _BATCH))
    return np.concatenate([terms(batch).min(axis=-1) for batch in batches])


def _verdict(p_value: float) -> Verdict:
    if p_value <= 1 / BIASED_AT:
        return Verdict.BIASED
    return Verdict.SUSPICIOUS if p_value <= 1 / SUSPICIOUS_AT else Verdict.NO_BIAS


def _cause(counts: Sequence[int], seen: Floats) -> Cause:
    last = len(counts) - 1
    lean = sum(count * (2 * index - last) for index, count in enumerate(counts))
    causes = (
        Cause("shape"),
        Cause("face", last if counts[last] >= counts[0] else 0, too_often=True),
        Cause("face", int(np.argmax(counts)), too_often=True),
        Cause("high" if lean > 0 else "low"),
    )
    return causes[seen.argmin()]
