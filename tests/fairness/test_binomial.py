from fractions import Fraction
from itertools import accumulate
from math import comb

import pytest

from bot.fairness.binomial import at_least, at_most, quantile


@pytest.mark.parametrize(
    "chance", [Fraction(0), Fraction(1, 20), Fraction(1, 2), Fraction(5, 6), Fraction(1)]
)
@pytest.mark.parametrize("rolls", [0, 1, 7, 120])
def test_tails_and_quantiles_agree_with_exact_sums(rolls, chance):
    each = [
        comb(rolls, times) * chance**times * (1 - chance) ** (rolls - times) for times in range(rolls + 1)
    ]
    up_to, counts = list(accumulate(each)), range(-1, rolls + 2)
    assert at_most(counts, rolls, float(chance)) == pytest.approx([0, *up_to, 1], rel=1e-9, abs=0)
    from_ = [1, 1, *(1 - share for share in up_to)]
    assert at_least(counts, rolls, float(chance)) == pytest.approx(from_, rel=1e-9, abs=0)
    for share in (0.025, 0.2, 0.975):
        assert quantile(share, rolls, float(chance)) == sum(below < share for below in up_to)


def test_the_largest_count_of_rolls_has_the_normal_range():
    assert quantile(0.975, 10**12, 0.5) == pytest.approx(5 * 10**11 + 1.959964 * 500_000, abs=2)
