"""A quick run of benchmarks/calibration.py."""

import pytest

from benchmarks.calibration import fair_die, fair_table, power


@pytest.mark.parametrize(("sides", "runs"), [(6, 300), (20, 120)])
def test_checking_a_fair_die_again_and_again_fools_only_chi_square(sides, runs):
    accused = fair_die(sides, runs)
    assert accused.evidence <= 0.05
    assert accused.chi_square > 0.25


def test_checking_a_fair_table_again_and_again_fools_only_chi_square():
    accused = fair_table(20)
    assert accused.evidence <= 0.05
    assert accused.chi_square > 0.8


@pytest.mark.parametrize(
    ("sides", "rate", "rolls", "caught"),
    [(6, 0.25, 300, 0.46), (6, 0.25, 1000, 1.0), (20, 0.1, 300, 0.33), (20, 0.1, 1000, 0.99)],
)
def test_loaded_dice_are_caught(sides, rate, rolls, caught):
    assert power(sides, rate, rolls, runs=2000) == pytest.approx(caught, abs=0.03)
