"""Tails and quantiles of one outcome's count. scipy.stats has them, and takes a second to import."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincc, ndtri

from bot.fairness.evalue import Floats


def at_least(count: ArrayLike, rolls: int, rate: ArrayLike) -> Floats:
    """For counts from 0 to `rolls`."""
    c = np.asarray(count, dtype=float)
    return np.where(c <= 0, 1.0, betainc(np.maximum(c, 1), rolls - c + 1, rate))


def at_most(count: ArrayLike, rolls: int, rate: ArrayLike) -> Floats:
    """For counts from 0 to `rolls`."""
    c = np.asarray(count, dtype=float)
    return np.where(c >= rolls, 1.0, betaincc(c + 1, np.maximum(rolls - c, 1), rate))


def quantile(share: float, rolls: int, rate: ArrayLike) -> Floats:
    """The least count that is not exceeded in `share` of runs."""
    p, z = np.asarray(rate, dtype=float), ndtri(share)
    # Cornish-Fisher lands within a step or two, however many rolls there are. Start below, and walk up.
    guess = rolls * p + z * np.sqrt(rolls * p * (1 - p)) + (z * z - 1) * (1 - 2 * p) / 6
    count = np.clip(np.floor(guess) - 1, 0, rolls)
    # Not `at_most`: this needs no precision in the far tail, and betaincc is many times slower.
    while (short := (count < rolls) & (at_least(np.minimum(count + 1, rolls), rolls, p) > 1 - share)).any():
        count = count + short
    return np.asarray(count)
