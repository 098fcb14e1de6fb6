import math
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import msgspec
import pytest

from bot.errors import Refusal
from bot.fairness import assess, evidence


def test_assess_and_evidence_agree():
    counts = [23, 12, 18, 23, 6, 18]
    found = assess(counts)
    assert (found.verdict, found.rolls, found.weight) == ("no bias shown", 100, 1)
    assert found.log10_evidence == evidence(counts) == pytest.approx(0.2423, abs=1e-4)
    assert evidence(counts, [Fraction(1, 6)] * 6) == pytest.approx(evidence(counts))


def test_results_hold_plain_python_values():
    assert msgspec.to_builtins(assess([30] + [2] * 19))["cause"]["too_often"] is True


def test_no_rolls_are_too_few():
    found = assess([0] * 6)
    assert (found.verdict, found.tv, found.p_value, found.tv_upper_bound) == ("too few rolls", 0, 1, 1)
    assert found.log10_evidence == 0


def test_impossible_outcomes_keep_their_place():
    found = assess([0, 10, 0, 10, 40, 10], [0, 0.25, 0, 0.25, 0.25, 0.25])
    assert (found.lowest.index, found.furthest.index, found.cause.index) == (1, 4, 4)
    assert found.band[:3] == [(0, 0), (11, 25), (0, 0)]


@pytest.mark.parametrize("function", [assess, evidence])
@pytest.mark.parametrize(
    ("counts", "probabilities", "reason"),
    [
        ([3, -1], None, "`-1`"),
        ([3, 1.5], None, "`1.5`"),
        ([3, math.nan], None, "`nan`"),
        ([3, math.inf], None, "`inf`"),
        ([3, None], None, "list of numbers"),
        (Counter({1: 4, 2: 5}), None, "as a list"),
        ([10**13, 1], None, "more than"),
        ([], None, "at least two"),
        ([5, 0], [1, 0], "at least two"),
        ([1, 2, 3], [0.5, 0.5], "3 counts and 2 probabilities"),
        ([1, 2], [0.5, 0.4], "0.9"),
        ([1, 2], [1.5, -0.5], "`1.5`"),
        ([1, 2, 3], [0.5, 0, 0.5], "index 1 is impossible"),
    ],
)
def test_bad_input_is_refused(function, counts, probabilities, reason):
    with pytest.raises(Refusal, match=reason):
        function(counts, probabilities)


def test_what_the_main_process_imports_loads_no_numpy():
    script = (
        "import sys, bot.fairness.results, bot.fairness.weights, bot.fairness.theory;"
        "print(sorted({'numpy', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
