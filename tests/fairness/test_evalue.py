import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from bot.fairness import evidence
from bot.fairness.evalue import EValue, log_rate_evidence


def rising(start, steps):
    return math.prod((start + step for step in range(steps)), start=Fraction(1))


def by_the_formulas(counts, chances):
    """log10 E as docs/methods.md gives it, with no logs and, but for the tilt, no rounding."""
    k, n, outcomes = len(counts), sum(counts), list(zip(counts, chances, strict=True))
    shape = sum(
        math.prod(rising(a * k * p, c) / p**c for c, p in outcomes) / rising(a * k, n)
        for a in (4**power for power in range(8))
    )
    face = sum(
        (Fraction(1, 2 * k) + Fraction(i in (0, k - 1), 4))
        * rising(a, c)
        * rising(a / p - a, n - c)
        / (rising(a / p, n) * p**c * (1 - p) ** (n - c))
        for a in (2, 16, 128)
        for i, (c, p) in enumerate(outcomes)
    )
    p = np.array(chances, dtype=float)
    z = np.arange(k) - p @ np.arange(k)
    z /= math.sqrt(p @ z**2)
    sizes = (0.025, 0.05, 0.1, 0.2, 0.4, 0.8)
    tilt = sum(math.exp(t * (counts @ z)) / (p @ np.exp(t * z)) ** n for s in sizes for t in (s, -s))
    return math.log10((shape / 8 + face / 3 + tilt / 12) / 3)


RARE = Fraction(1, 10**80)


@pytest.mark.parametrize(
    ("counts", "chances"),
    [
        ([23, 12, 18, 23, 6, 18], [Fraction(1, 6)] * 6),
        ([9, 0, 2, 1, 0, 3, 0, 0, 1, 0, 4], [Fraction(6 - abs(total - 7), 36) for total in range(2, 13)]),
        ([0, 12, 8, 0], [RARE, Fraction(1, 2) - RARE, Fraction(1, 2) - RARE, RARE]),
        ([1, 12, 8, 0], [RARE, Fraction(1, 2) - RARE, Fraction(1, 2) - RARE, RARE]),
    ],
)
def test_evidence_follows_the_formulas(counts, chances):
    assert evidence(counts, chances) == pytest.approx(by_the_formulas(counts, chances), abs=1e-8)


@pytest.mark.parametrize("counts", [(0, 0, 0), (5, 1, 0), (700, 2500, 1800)])
def test_one_more_fair_roll_leaves_the_expected_evidence_unchanged(counts):
    chances = [0.15, 0.5, 0.35]
    evalue = EValue(chances, [1, 2, 10])
    after = np.exp(evalue.log(np.array(counts) + np.eye(3)))
    assert after @ chances == pytest.approx(np.exp(evalue.log(counts)), rel=1e-8)


def test_the_evidence_on_a_rate_averages_one():
    hits = np.arange(41)
    chances = [math.comb(40, hit) * 5 ** (40 - hit) / 6**40 for hit in range(41)]
    assert np.exp(log_rate_evidence(hits, 40, 1 / 6, 5 / 6)) @ chances == pytest.approx(1)


def test_many_samples_at_once_agree_with_one_at_a_time():
    samples = list(itertools.product([0, 3, 40], repeat=3))
    together = EValue([1 / 3] * 3, [1, 2, 3]).log(samples) / math.log(10)
    assert together == pytest.approx([evidence(counts) for counts in samples], abs=1e-9)


def test_an_all_but_certain_outcome_is_no_evidence():
    assert evidence([0, 500], [RARE, 1 - RARE]) == pytest.approx(0, abs=0.2)
