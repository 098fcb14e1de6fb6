import math

import numpy as np
import pytest

from bot.engine.tree import D20, Dice
from bot.fairness import assess
from bot.fairness.examination import examine
from bot.fairness.theory import theory_of

TWO_D6 = [(6 - abs(total - 7)) / 36 for total in range(2, 13)]


def binomial(counts, rolls, rate):
    return sum(math.comb(rolls, count) * rate**count * (1 - rate) ** (rolls - count) for count in counts)


def test_wolfs_red_die():
    found = assess([3407, 3631, 3176, 2916, 3448, 3422])
    assert found.verdict == "biased"
    assert (found.tv, found.expected_tv) == pytest.approx((0.02873, 0.00631), abs=1e-5)
    assert found.log10_evidence == pytest.approx(15.22, abs=0.01)
    assert found.tv_upper_bound == pytest.approx(0.04065, abs=1e-5)
    assert found.p_value == 1 / 10_000
    assert (found.furthest.index, found.furthest.seen) == (3, 2916)


@pytest.mark.parametrize(("heads", "tails"), [(14, 6), (270, 230)])
def test_the_p_value_of_a_coin_is_its_two_tails(heads, tails):
    exact = 2 * binomial(range(tails + 1), heads + tails, 0.5)
    assert assess([heads, tails]).p_value == pytest.approx(exact, abs=0.015)


def test_asking_again_gives_the_same_figures():
    assert assess([23, 12, 18, 23, 6, 18]) == assess([23, 12, 18, 23, 6, 18])


@pytest.mark.parametrize("rolls", [60, 1000, 100_000])
def test_fair_dice_stay_in_the_fair_range(rolls):
    samples = np.random.default_rng(1).multinomial(rolls, TWO_D6, size=4000)
    distances = np.abs(samples / rolls - TWO_D6).sum(axis=1) / 2
    low, high = assess(samples[0], TWO_D6).fair_tv
    assert ((distances < low).mean(), (distances > high).mean()) == pytest.approx((0.025, 0.025), abs=0.01)


@pytest.mark.parametrize("rolls", [0, 1, 7, 40, 300])
@pytest.mark.parametrize("rate", [1e-80, 0.001, 0.05, 1 / 6, 0.5, 0.93])
def test_the_fair_band_is_exact(rolls, rate):
    low, high = (
        next(count for count in range(rolls + 1) if binomial(range(count + 1), rolls, rate) >= share)
        for share in (0.025, 0.975)
    )
    assert assess([0, rolls], [rate, 1 - rate]).band[0] == (low, high)


def test_natural_ones_and_twenties_have_their_plain_odds():
    found = assess([8] + [2] * 14 + [1] * 4 + [0])
    assert found.furthest == found.lowest
    assert (found.lowest.seen, found.lowest.expected, round(1 / found.lowest.chance)) == (8, 2, 1405)
    assert (found.highest.index, found.highest.chance) == (19, pytest.approx(0.95**40))
    assert found.band == [(0, 5)] * 20


def test_the_furthest_total_is_the_least_likely_one():
    counts = [22, 20, 30, 40, 50, 45, 50, 43, 30, 20, 10]  # 7 is off by 15, and 2 by only 12
    assert assess(counts, TWO_D6).furthest.index == 0


@pytest.mark.parametrize(("each", "caught"), [(15, 0.124), (50, 0.088)])
def test_what_a_d20_could_hide(each, caught):
    spot = assess([each] * 20).blind_spot
    assert (spot.index, spot.fair_rate, spot.target_rate, spot.rolls_needed) == (19, 0.05, 0.1, 610)
    assert spot.caught_rate == pytest.approx(caught, abs=0.0005)


def test_nothing_could_be_caught_in_two_rolls():
    spot = assess([1, 1, 0, 0, 0, 0]).blind_spot
    assert (spot.caught_rate, spot.target_rate, spot.rolls_needed) == (None, pytest.approx(0.25), 520)


def test_the_blind_spot_of_totals_is_the_likeliest_one():
    assert assess([0] * 11, TWO_D6).blind_spot.index == 5


def test_a_lighter_stream_needs_more_rolls():
    assert examine(theory_of(Dice(1, D20)), [15] * 20, 0.012).blind_spot.rolls_needed > 900


@pytest.mark.parametrize("rolls", range(590, 640, 7))
def test_more_rolls_are_asked_for_only_while_the_target_could_hide(rolls):
    spot = assess([rolls] + [0] * 19).blind_spot
    assert (spot.rolls_needed > rolls) == (spot.caught_rate > spot.target_rate)
