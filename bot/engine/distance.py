"""Total variation (TV) distance between counts and their theory, and how much of it chance alone makes."""

from collections.abc import Sequence
from math import lgamma
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = Sequence[float] | NDArray[Any]


def tv(counts: Numbers, probabilities: Numbers) -> float:
    """½ Σ |c/n − p|, over the same outcomes in the same order. With no rolls it is 0."""
    seen = np.asarray(counts, dtype=float)
    rolls = seen.sum()
    if not rolls:
        return 0.0
    return float(np.abs(seen / rolls - np.asarray(probabilities, dtype=float)).sum() / 2)


def noise_tv(n: int, probabilities: Numbers) -> float:
    """The usual approximation of `expected_tv`: ½ Σ sqrt(2p(1 − p)/(πn)). Too high where np is small."""
    if not n:
        return 0.0
    p = _uncertain(probabilities)
    return float(np.sqrt(2 * p * (1 - p) / (np.pi * n)).sum() / 2)


def expected_tv(n: int, probabilities: Numbers) -> float:
    """The mean TV of n fair rolls, by de Moivre: (1/n) Σ m(1 − p) Binomial(m; n, p), m = floor(np) + 1."""
    if not n:
        return 0.0
    p = _uncertain(probabilities)
    m = np.minimum(np.floor(n * p) + 1, n)
    # The m add up to about n, so few of them differ.
    distinct, place = np.unique(m, return_inverse=True)
    log_choose = np.array([lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) for k in distinct])[place]
    binomial = np.exp(log_choose + m * np.log(p) + (n - m) * np.log1p(-p))
    return float((m * (1 - p) * binomial).sum() / n)


def _uncertain(probabilities: Numbers) -> NDArray[np.float64]:
    """An outcome that is impossible or certain adds no noise."""
    p = np.asarray(probabilities, dtype=np.float64)
    return p[(p > 0) & (p < 1)]
