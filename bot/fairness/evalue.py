"""The e-value: the mean of three likelihood ratios against fair dice, each a martingale from 1.

Everything is in natural logs. Counts have the outcomes on their last axis; any axes before it are
separate samples.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import gammaln

from bot.fairness.results import Cause

Floats: TypeAlias = NDArray[np.float64]

SHAPE_STRENGTHS = 4.0 ** np.arange(8)
FACE_STRENGTHS = np.array([2.0, 16.0, 128.0])
TILTS = np.outer([-1, 1], 0.025 * 2.0 ** np.arange(6)).ravel()

_STIRLING_FROM = 1000
_LEAST_PROBABILITY = 1e-300  # keeps strength / probability finite


class EValue:
    """The evidence against one distribution. Every probability is above 0."""

    def __init__(self, probabilities: Sequence[float], values: Sequence[float]) -> None:
        p = np.maximum(np.array(probabilities, dtype=float), _LEAST_PROBABILITY)
        self.probabilities: Floats = p
        # 1 − p, which for an all but certain outcome would round to 0.
        self.others: Floats = 1 - p
        self.others[p.argmax()] = np.delete(p, p.argmax()).sum()

        # Half of the prior is on the two end faces, which are the ones that people load.
        face_prior = np.full(len(p), 0.5 / len(p))
        face_prior[[0, -1]] += 0.25
        self._face_prior = np.log(face_prior)

        offsets = np.array([value - values[0] for value in values], dtype=float)
        offsets -= p @ offsets
        self._tilted = np.outer(offsets / np.sqrt(p @ offsets**2), TILTS)  # t·z
        self._tilt_norms = _log_sum(self._tilted.T + np.log(p))  # Σ p exp(t·z)

    def log(self, counts: ArrayLike) -> Floats:
        seen = np.asarray(counts, dtype=float)
        parts = self._shape(seen), _log_sum(self._faces(seen)), _log_mean(self._tilts(seen))
        return _log_mean(np.stack(parts, axis=-1))

    def explain(self, counts: Sequence[int]) -> tuple[float, Cause]:
        """The evidence of one sample, and its largest part."""
        seen = np.array(counts, dtype=float)
        faces, tilts = self._faces(seen), self._tilts(seen)
        index = int(faces.argmax())
        parts = np.array([self._shape(seen), _log_sum(faces), _log_mean(tilts)])
        causes = (
            Cause("shape"),
            Cause("face", index, too_often=bool(seen[index] > seen.sum() * self.probabilities[index])),
            Cause("high" if TILTS[tilts.argmax()] > 0 else "low"),
        )
        return float(_log_mean(parts)), causes[parts.argmax()]

    def _shape(self, seen: Floats) -> Floats:
        # Dirichlet(a·k·p) against p: Π R(a·k·p, c) / (R(a·k, n) Π p^c)
        strengths = SHAPE_STRENGTHS * len(self.probabilities)
        outcomes = _rise(np.outer(strengths, self.probabilities), seen[..., None, :]).sum(axis=-1)
        return _log_mean(outcomes - _rise(strengths, seen.sum(axis=-1, keepdims=True)))

    def _faces(self, seen: Floats) -> Floats:
        rolls = seen.sum(axis=-1, keepdims=True)
        each = log_rate_evidence(seen, rolls, self.probabilities, self.others)
        return np.asarray(self._face_prior + each)

    def _tilts(self, seen: Floats) -> Floats:
        # exp(t Σ c·z) / (Σ p exp(t·z))^n
        return np.asarray(seen @ self._tilted - seen.sum(axis=-1, keepdims=True) * self._tilt_norms)


def log_rate_evidence(hits: ArrayLike, rolls: ArrayLike, rate: ArrayLike, other_rate: ArrayLike) -> Floats:
    """The evidence that one event does not come up at `rate`. `other_rate` is 1 − rate."""
    c, n, p, q = (np.asarray(figure, dtype=float)[..., None] for figure in (hits, rolls, rate, other_rate))
    a = FACE_STRENGTHS
    # Beta(a, a·q/p) against p: R(a, c) R(a·q/p, n − c) / (R(a/p, n) p^c q^(n − c))
    return _log_mean(_rise(a, c) + _rise(a * q / p, n - c) - _rise(a / p, n))


def _rise(start: Floats, steps: Floats) -> Floats:
    """log(R(a, x) / a^x), where R(a, x) = Γ(a + x) / Γ(a). The powers cancel those of p in each ratio."""
    large = start >= _STIRLING_FROM
    a = np.minimum(start, _STIRLING_FROM)
    direct = gammaln(a + steps) - gammaln(a) - steps * np.log(a)
    # A rare total makes a as large as 1e300, where the difference of two gammaln is all rounding error.
    a = np.maximum(start, _STIRLING_FROM)
    stirling = (a + steps - 0.5) * np.log1p(steps / a) - steps + (1 / (a + steps) - 1 / a) / 12
    return np.where(large, stirling, direct)


def _log_sum(logs: Floats) -> Floats:
    # scipy's logsumexp spends several times as long on its checks as a die takes to judge.
    top = logs.max(axis=-1)
    return np.asarray(top + np.log(np.exp(logs - top[..., None]).sum(axis=-1)))


def _log_mean(logs: Floats) -> Floats:
    return np.asarray(_log_sum(logs) - np.log(logs.shape[-1]))
