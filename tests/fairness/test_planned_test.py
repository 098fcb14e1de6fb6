from itertools import product
from math import factorial, prod

import numpy as np
import pytest
from scipy import stats

from bot.fairness import planned
from bot.fairness.planned_test import terms
from bot.fairness.results import Cause


def statistic(counts):
    """Straight from the definition."""
    k, n = len(counts), sum(counts)
    tails = [stats.binom.sf(c, n, 1 / k) + stats.binom.pmf(c, n, 1 / k) / 2 for c in counts]
    z = (np.dot(counts, range(k)) / n - (k - 1) / 2) / np.sqrt((k * k - 1) / 12 / n)
    shape, ends, face = stats.chisquare(counts).pvalue, 2 * min(tails[0], tails[-1]), k * min(tails)
    return min(shape / 0.5, ends / 0.25, face / 0.125, 2 * stats.norm.sf(abs(z)) / 0.125)


@pytest.mark.parametrize(
    "counts", [[23, 12, 18, 23, 6, 18], [0, 9], [5, 5, 5, 14], [*range(5, 25)], [3, 30, 3]]
)
def test_the_statistic_is_as_defined(counts):
    assert terms(counts).min() == pytest.approx(statistic(counts))


@pytest.mark.parametrize("counts", [[2, 3, 7], [4, 8, 0], [4, 4, 4], [1, 1, 10]])
def test_the_p_value_agrees_with_every_possible_sample(counts):
    samples = [(a, b, 12 - a - b) for a, b in product(range(13), repeat=2) if a + b <= 12]
    as_far = terms(samples).min(axis=-1) <= terms(counts).min() * (1 + 1e-9)
    ways = [factorial(12) // prod(map(factorial, sample)) for sample in samples]
    exact = np.dot(ways, as_far) / 3**12
    assert planned(counts).p_value == pytest.approx(
        exact, abs=0.0002 + 4 * np.sqrt(exact * (1 - exact) / 9999)
    )


@pytest.mark.parametrize(
    ("counts", "verdict", "cause"),
    [
        ([17, 17, 17, 17, 16, 36], "biased", Cause("face", 5, too_often=True)),
        ([36, 17, 17, 17, 16, 17], "biased", Cause("face", 0, too_often=True)),
        ([*[14] * 6, 34, *[14] * 13], "biased", Cause("face", 6, too_often=True)),
        ([*[18] * 10, *[10] * 10], "biased", Cause("low")),
        ([23, 12, 18, 23, 6, 18], "suspicious", Cause("shape")),
    ],
)
def test_the_verdict_and_its_cause(counts, verdict, cause):
    result = planned(counts)
    assert (result.verdict, result.cause) == (verdict, cause)
    assert result == planned(counts)


@pytest.mark.parametrize("counts", [[20] * 6, [0, 0], [1, 0, 0, 0]])
def test_even_counts_or_hardly_any_show_no_bias(counts):
    assert planned(counts).verdict == "no bias shown"


@pytest.mark.parametrize("counts", [[], [7], [1] * 1001, [1, -1], [1.5, 2], "123", {1: 2, 2: 3}])
def test_bad_counts_are_refused(counts):
    with pytest.raises(ValueError, match=r"count|faces"):
        planned(counts)
