"""How many times a thing comes up in so many rolls. `scipy.stats` has the same, but is slow to load."""

from bisect import bisect_left

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincc

from bot.fairness.evalue import Floats


def at_least(times: ArrayLike, rolls: int, chance: ArrayLike) -> Floats:
    times = np.asarray(times)
    return np.select([times <= 0, times > rolls], [1.0, 0.0], betainc(times, rolls - times + 1, chance))


def at_most(times: ArrayLike, rolls: int, chance: ArrayLike) -> Floats:
    times = np.asarray(times)
    return np.select([times < 0, times >= rolls], [0.0, 1.0], betaincc(times + 1, rolls - times, chance))


def quantile(share: float, rolls: int, chance: float) -> int:
    """The least count that this share of runs do not pass."""
    return bisect_left(range(rolls), share, key=lambda times: betaincc(times + 1, rolls - times, chance))
