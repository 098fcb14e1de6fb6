import itertools
from collections import Counter

import numpy as np
import pytest

from bot.engine.tree import D6, D20, FATE, Die, numbered_die
from bot.errors import Refusal
from bot.fairness.luck import luck
from bot.fairness.results import Luck


@pytest.mark.parametrize(
    ("die", "faces"),
    [
        (D20, [1]),
        (D20, [20, 20]),
        (D6, [1, 2, 2, 6]),
        (FATE, [-1, -1, 0, 1]),
        (Die("d{10,30,30,70}", (10, 30, 30, 70)), [30, 30, 70]),
        (Die("d{1,2,1000000}", (1, 2, 1_000_000)), [1, 2, 1_000_000]),
    ],
)
def test_short_runs_are_exact(die, faces):
    sums = np.array([sum(run) for run in itertools.product(die.faces, repeat=len(faces))])
    found = luck(die, Counter(faces))
    assert (found.rolls, found.mean, found.fair_mean) == (len(faces), np.mean(faces), np.mean(die.faces))
    assert found.luckier_than == pytest.approx((sums < sum(faces)).mean())
    assert found.unluckier_than == pytest.approx((sums > sum(faces)).mean())


@pytest.mark.parametrize(
    ("die", "tally", "error"),
    [
        (D20, {10: 700, 11: 300}, 1e-6),
        (numbered_die(1000), {380: 17}, 1e-4),
        (Die("d{0,1,1,2,90}", (0, 1, 1, 2, 90)), {0: 30, 1: 80, 2: 40, 90: 50}, 5e-3),
    ],
)
def test_long_runs_are_close(die, tally, error):
    chances = np.ones(1)
    for _ in range(sum(tally.values())):
        chances = np.convolve(chances, np.bincount(die.faces) / len(die.faces))
    total, found = sum(face * count for face, count in tally.items()), luck(die, tally)
    exact = chances[:total].sum(), chances[total + 1 :].sum()
    assert (found.luckier_than, found.unluckier_than) == pytest.approx(exact, abs=error)


def test_no_rolls_and_no_choice_are_no_luck():
    assert luck(D6, {}) == Luck(0, 3.5, 3.5, 0, 0)
    assert luck(numbered_die(1), {1: 9}) == Luck(9, 1, 1, 0, 0)


def test_a_die_that_is_stored_in_ranges_is_refused():
    with pytest.raises(Refusal, match="1,000 sides"):
        luck(numbered_die(1001), {1: 1})
