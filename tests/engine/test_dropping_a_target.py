from fractions import Fraction
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.chances import odds, odds_within
from bot.engine.dropping_a_target import dropped_within, expected_turns
from bot.engine.notation import parse
from bot.engine.tree import Expression
from tests.engine.brute_force import combine, enumerate_odds
from tests.engine.small_trees import pools


def chances(text, hp, fewest=1, most=20):
    expression = parse(text)
    return dropped_within(expression.total, odds_within(expression, 0.1, seed=1), hp, fewest, most)


@settings(max_examples=80)
@given(pools(most=2), st.integers(1, 30))
def test_dropping_matches_brute_force(dice, hp):
    damage, taken, expected = enumerate_odds(dice), {0: Fraction(1)}, []
    for _ in range(7):
        taken = combine(lambda so_far, more: min(so_far + max(more, 0), hp), taken, damage)
        expected.append(float(taken.get(hp, 0)))
    assert dropped_within(dice, odds(Expression(dice)), hp, 7, 7) == expected


@pytest.mark.parametrize(("text", "hp"), [("d6", 1), ("2d6", 22), ("d4-2", 5), ("d100", 30)])
def test_the_expected_turns_add_up_the_chances_of_still_standing(text, hp):
    standing = [1 - chance for chance in chances(text, hp, 150, 150)]
    assert expected_turns(odds(parse(text)), hp) == pytest.approx(1 + sum(standing))


def test_no_damage_never_drops():
    assert chances("d4-4", 1, most=3) == [0, 0, 0]
    assert expected_turns(odds(parse("d4-4")), 1) == inf


def test_the_list_ends_once_it_is_nearly_certain():
    assert chances("d2+4", 11) == [0, 0.75, 1]
    assert len(chances("d2+4", 11, fewest=10)) == 10


def test_rounding_for_many_hit_points_is_too_small_to_see():
    assert chances("500d6", 7000, most=4)[3] == float(odds(parse("2000d6")).at_least(7000))


def test_what_no_sample_reached_is_still_possible():
    assert 0 < chances("10d1000000/1000", 9990)[0] < 0.001
