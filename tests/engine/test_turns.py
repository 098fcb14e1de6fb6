import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.attacks import against
from bot.engine.bounds import extent
from bot.engine.chances import odds, odds_within
from bot.engine.damage import settle
from bot.engine.limits import check_dice
from bot.engine.roller import replay, roll
from bot.engine.simulation import simulate
from bot.engine.tree import Attack, Expression, Part, Save, Sum, Turn, Typed
from bot.engine.turn_odds import TurnOdds
from bot.errors import Refusal
from tests.engine.small_turns import attack_odds, attacks, tree, turn_odds, turns
from tests.engine.test_simulation import assert_follows

SWORD = Attack(tree("d20+7"), tree("d6+4"))


def turn_of(*strikes, once=None):
    return Expression(Turn(strikes, once and tree(once)))


@settings(max_examples=150)
@given(turns)
def test_a_turn_matches_brute_force(turn):
    worked, expected = odds(Expression(turn)), turn_odds(turn)
    assert worked.method == "exact"
    assert {total: Fraction(ways, worked.denominator) for total, ways in worked.outcomes()} == expected
    assert TurnOdds().mean(turn) == worked.mean
    low, high = extent(turn)
    assert low <= min(expected) <= max(expected) <= high


@settings(max_examples=60)
@given(attacks.filter(lambda attack: attack.ac and attack.times == 1))
def test_an_attack_names_its_outcomes(attack):
    worked, expected = odds(turn_of(attack)), Counter(attack_odds(attack))
    assert Counter(worked.chances) == expected
    figures = TurnOdds().strike(attack)
    assert (figures.hit, figures.crit) == (1 - expected["miss"], expected["critical hit"])
    assert figures.mean == worked.mean


@settings(max_examples=60)
@given(turns)
def test_a_simulated_turn_follows_its_odds(turn):
    run = simulate(Expression(turn), 20_000, 1)
    assert_follows(run.counts, run.exact)
    assert all(abs(run.outcomes[name] / run.rolls - p) < 0.02 for name, p in run.exact.chances.items())


def met_by(armour, rolled):
    """The same dice, with the armour class filled in where the turn left it out."""
    strikes = [
        replace(each, strike=replace(each.strike, ac=armour))
        if isinstance(each.strike, Attack) and each.strike.ac is None
        else each
        for each in rolled.turn.strikes
    ]
    return settle(replace(rolled.turn, strikes=strikes))


@settings(max_examples=25)
@given(turns, st.integers(8, 22))
def test_a_rolled_turn_follows_its_odds_even_when_judged_afterwards(turn, ac):
    expression, choose = Expression(turn), random.Random(3).choice
    rolls = [roll(expression, choose) for _ in range(700)]
    assert_follows(Counter(rolled.total for rolled in rolls), odds(expression))
    assert_follows(Counter(met_by(ac, rolled).total for rolled in rolls), odds(against(expression, ac)))
    assert all(replay(expression, [face for _, face in rolled.faces()]) == rolled for rolled in rolls[:20])


def test_a_known_miss_rolls_no_damage():
    rolled = replay(against(turn_of(SWORD, once="3d6"), ac=15), [7])
    assert (rolled.total, rolled.outcome, rolled.turn.strikes[0].damage) == (0, "miss", None)


def test_once_falls_on_whichever_attack_turns_out_to_hit_first():
    rolled = replay(turn_of(SWORD, SWORD, once="d8"), [5, 3, 20, 1, 2, 4, 8, 7])
    for ac, expected in (
        (12, [("hit", 7 + 4), ("critical hit", 7)]),
        (13, [("miss", 0), ("critical hit", 7 + 15)]),
    ):
        assert [(blow.outcome, blow.damage) for blow in met_by(ac, rolled).blows] == expected


def test_once_has_the_first_type_of_its_attack():
    damage = Sum((Typed(tree("d6"), "piercing"), Typed(tree("d6"), "fire")))
    rolled = replay(turn_of(Attack(tree("d20"), damage), once="d8"), [10, 1, 2, 8])
    assert settle(rolled.turn).by_type == {"piercing": 9, "fire": 2}


def test_half_rounds_the_whole_down_once():
    damage = Sum((Typed(tree("d6"), "fire"), Typed(tree("d6"), "cold")))
    rolled = replay(turn_of(Save(damage, 15, half=True)), [5, 3])
    assert (rolled.total, rolled.outcome) == (8, None)
    assert settle(rolled.turn, saved=True).by_type == {"fire": 3, "cold": 1}
    assert settle(rolled.turn, saved=False).by_type == {"fire": 5, "cold": 3}


def test_what_the_turn_states_is_not_overridden():
    known = against(turn_of(SWORD, Save(tree("d6"), 12, half=False)), ac=10, save=-1)
    assert against(known, ac=30, save=9) == known
    assert [blow.damage for blow in settle(replay(known, [3, 2, 6, 12]).turn, saved=True).blows] == [6, 6]


def test_the_limit_on_dice_counts_critical_hits():
    check_dice([Part(turn_of(Attack(tree("d20"), tree("2400d6"), times=2)))])
    with pytest.raises(Refusal, match="10,000 dice"):
        check_dice([Part(turn_of(Attack(tree("d20"), tree("2600d6"), times=2)))])


def test_a_turn_that_is_too_large_is_simulated():
    attack = Attack(tree("d20+7"), tree("40d100000"), 15, times=3)
    sampled, figures = odds_within(turn_of(attack), 0.05, seed=1), TurnOdds(0.05)
    assert sampled.method == "simulated"
    assert sampled.mean == pytest.approx(3 * 0.7 * 2_000_020, rel=0.05)
    assert (figures.strike(attack).hit, figures.simulated) == (Fraction(13, 20), True)
