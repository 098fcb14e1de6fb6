import operator
import pickle
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.chances import exact_odds, odds, odds_within, versus
from bot.engine.notation import parse
from bot.engine.tree import COMPARE, Comparison, Expression
from tests.engine.brute_force import combine, enumerate_odds
from tests.engine.small_trees import pools


def odds_of(text):
    return odds(parse(text))


def test_two_dice():
    two = odds_of("2d6")
    assert (two.method, two.chance, two.samples, two.margin) == ("exact", None, None, 0)
    assert list(two.outcomes()) == list(zip(range(2, 13), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], strict=True))
    assert (two.denominator, two.mean, two.variance) == (36, 7, Fraction(35, 6))
    assert (two.at_most(7), two.at_least(10), two.probability(7)) == tuple(
        Fraction(n, 36) for n in (21, 6, 6)
    )
    assert (two.at_most(1), two.at_least(-5), two.at_least(13), two.probability(40)) == (0, 1, 0, 0)


def test_quantiles_and_likeliest():
    assert [odds_of("d20").quantile(q) for q in (0, 0.05, 0.051, 0.5, Fraction(19, 20), 1)] == [
        1,
        1,
        2,
        10,
        19,
        20,
    ]
    assert odds_of("3d6").likeliest() == [10, 11]
    with pytest.raises(ValueError, match="between 0 and 1"):
        odds_of("d6").quantile(50)


def test_a_gap_is_no_outcome():
    tens = odds_of("d4*10")
    assert [total for total, _ in tens.outcomes()] == [10, 20, 30, 40]
    assert (tens.probability(15), tens.at_least(15)) == (0, Fraction(3, 4))


def test_the_figures_describe_the_left_of_a_test():
    tested = odds_of("3d8>=15")
    assert (tested.chance, tested.mean, tested.denominator) == (Fraction(13, 32), Fraction(27, 2), 512)


@pytest.mark.parametrize(("text", "ways"), [("2d6=6,8,9", 14), ("2d6=1,12,40", 1), ("6<=2d6<=9", 20)])
def test_a_set_or_a_range_names_its_outcomes(text, ways):
    assert odds_of(text).chances == {"failure": Fraction(36 - ways, 36), "success": Fraction(ways, 36)}


def test_the_method_covers_both_sides():
    assert odds_of("d20 > d6!").method == "truncated"
    assert odds_within(parse("d20 > 1000d1000"), 0.01).method == "simulated"


@settings(max_examples=80)
@given(pools(most=3), pools(most=3), st.sampled_from(sorted(COMPARE)))
def test_comparisons_match_brute_force(left, right, sign):
    a, b = enumerate_odds(left), enumerate_odds(right)
    assert odds(Expression(left, Comparison(sign, right))).chance == combine(COMPARE[sign], a, b).get(True, 0)
    expected = tuple(combine(how, a, b).get(True, 0) for how in (operator.gt, operator.eq, operator.lt))
    assert versus(odds(Expression(left)), odds(Expression(right))) == expected


def test_versus_with_long_fractions():
    difference = odds_of("500d6-400d8")
    expected = difference.at_least(1), difference.probability(0), difference.at_most(-1)
    assert versus(odds_of("500d6"), odds_of("400d8")) == expected


def test_versus_rounds_what_would_take_too_long():
    many = odds_of("3000d6")
    wins, tie, losses = versus(many, many)
    assert wins == losses
    assert wins + tie + losses == 1
    assert abs(tie - odds_of("6000d6").probability(21_000)) < 1e-50  # by symmetry
    assert 0 < versus(many, odds_of("3000d6+14999"))[0] < 1e-50


@pytest.mark.parametrize("text", ["1000d100", "500d100", "100d100kh50", "d1000000", "100d100kh50+100d100"])
def test_large_rolls_are_exact(text):
    large = odds_of(text)
    assert large.method == "exact"
    assert sum(ways for _, ways in large.outcomes()) == large.denominator


@pytest.mark.parametrize(
    "text",
    [
        "10000d1000000",
        "10000d100kh5000",
        "d1000000*d1000000",
        "100d1000000!>=500000dl3",
        "500d{1,10,1000,1000000,1000000000}",
        "d1000000/(d1000000)",
    ],
)
def test_what_is_too_costly_is_simulated(text):
    assert exact_odds(parse(text).total, 0.1) is None
    sampled = odds_within(parse(text), 0.01, seed=1)
    assert sampled.method == "simulated"
    assert sampled.samples == sum(ways for _, ways in sampled.outcomes()) >= 1000


def test_a_simulated_chance_is_within_its_margin():
    sampled = odds_within(parse("d1000000*d1000000 > d1000000*d1000000"), 0.1, seed=1)
    assert sampled.margin == pytest.approx(0.0031, abs=1e-4)
    assert abs(sampled.chance - 0.5) < 4 * sampled.margin  # eight standard errors


def test_odds_survive_pickling():
    restored = pickle.loads(pickle.dumps(odds_of("2d6>=10")))
    assert (restored.chance, restored.mean) == (Fraction(1, 6), 7)


def test_importing_loads_no_heavy_library():
    program = (
        "import sys, bot.engine.chances, bot.engine.simulation, bot.features.odds.balancing;"
        "print({'numpy', 'gmpy2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
