from fractions import Fraction
from itertools import product

import pytest

from bot.engine.chances import odds
from bot.engine.notation import parse
from bot.errors import Refusal
from bot.features.odds.balancing import DIE_SIZES, MAX_HITS, Goal, goal_of, suggest, weigh, weigh_hit_by_hit


def drop_chances(goal, expression):
    return weigh_hit_by_hit(goal, expression)[1]


def test_the_reference_encounter():
    options = suggest(Goal(22))
    assert [(option.dice, option.in_band, option.lethal) for option in options[:4]] == [
        ("3d4+7", 0.625, 0),
        ("2d6+7", 0.5, 0),
        ("2d8+6", 0.4375, 1 / 64),
        ("2d10+3", 0.34, 0.03),
    ]
    assert (options[0].mean, round(options[0].crit_lethal, 2), options[0].method) == (14.5, 0.57, "exact")


@pytest.mark.parametrize(
    "goal", [Goal(7), Goal(22, 0), Goal(30, 25, 90, 100), Goal(13, 100, 0, 20), Goal(40)]
)
def test_no_dice_beat_the_suggestions(goal):
    lowest, highest = goal.band
    best = {}
    for sides, number in product(DIE_SIZES, range(1, goal.hp + 1)):
        dice = odds(parse(f"{number}d{sides}"))
        for bonus in range(int(dice.mean) + 1):
            in_band = dice.at_most(highest - bonus) - dice.at_most(lowest - bonus - 1)
            if in_band and dice.at_least(goal.hp - bonus) <= Fraction(goal.risk, 100):
                best[sides] = max(best.get(sides, 0), float(in_band))
    assert [option.in_band for option in suggest(goal)] == sorted(best.values(), reverse=True)


def test_the_largest_character():
    options = suggest(Goal(1000))
    assert len(options) == len(DIE_SIZES)
    assert all(0.99 < option.in_band < 1 for option in options)
    assert all(option.lethal < 0.05 for option in options)


@pytest.mark.parametrize(
    ("hp", "expected"), [(1, ["d20/20"]), (2, ["d1"]), (3, ["d2"]), (4, ["d2+1", "d3"]), (5, ["d4"])]
)
def test_the_frailest_characters_get_dice_within_the_risk(hp, expected):
    options = suggest(Goal(hp))
    assert [option.dice for option in options] == expected
    assert all(option.lethal <= 0.05 < option.in_band for option in options)


def test_nothing_fits_one_hit_point_without_risk():
    assert suggest(Goal(1, risk=0)) == []
    assert weigh(Goal(1), parse("d4")).in_band == 0


@pytest.mark.parametrize(
    ("given", "used"),
    [((85, None), (85, 100)), ((None, 30), (10, 30)), ((70, None), (70, 80)), ((None, 5), (0, 5))],
)
def test_an_end_that_nobody_typed_gives_way(given, used):
    assert goal_of(22, 5, *given) == Goal(22, 5, *used)


def test_a_turn_is_weighed_with_its_misses_and_at_its_worst():
    weighed = weigh(Goal(6), parse("2#d20 vs 11 for d2 once d2"))
    assert weighed.lethal == float(odds(parse("2#d20 vs 11 for d2 once d2")).at_least(6))
    assert weigh(Goal(12), parse("2#d20 vs 11 for d2 once d2")).crit_lethal == 1 / 64


@pytest.mark.parametrize(
    ("goal", "band"),
    [(Goal(22), (14, 17)), (Goal(100, low=7, high=29), (7, 29)), (Goal(1000, low=0.1, high=64.1), (1, 641))],
)
def test_band_edges_are_exact(goal, band):
    assert goal.band == band


@pytest.mark.parametrize(
    "arguments",
    [(0,), (1001,), (9, -1), (9, 101), (9, float("nan")), (9, 5, 90, 80), (9, 5, 0, float("inf"))],
)
def test_nonsense_goals_are_refused(arguments):
    with pytest.raises(Refusal):
        Goal(*arguments)


def test_a_test_is_not_damage():
    with pytest.raises(Refusal) as refusal:
        weigh(Goal(10), parse("2d6>=7"))
    assert refusal.value.suggestions == ("2d6",)


def test_a_crit_that_cannot_be_rolled_is_refused():
    with pytest.raises(Refusal, match="critical"):
        weigh(Goal(10), parse("d6/(d4-5)"))


def test_hits_add_up():
    chances = drop_chances(Goal(10), parse("d6+1"))
    expected = [float(odds(parse(f"{hits}d6+{hits}")).at_least(10)) for hits in range(1, 5)]
    assert chances[:4] == pytest.approx(expected)
    assert drop_chances(Goal(4), parse("d2+1")) == [0, 1]


def test_negative_damage_does_not_heal():
    assert drop_chances(Goal(1), parse("d4-3"))[:3] == pytest.approx([1 / 4, 7 / 16, 37 / 64])
    assert weigh(Goal(10, low=0), parse("d4-3")).in_band == 1


def test_a_harmless_attack_stops_being_counted():
    assert drop_chances(Goal(1000), parse("d4")) == [0] * MAX_HITS


@pytest.mark.parametrize("dice", ["1000d1000/20000", "d2!/10"])
def test_what_could_go_either_way_is_never_given_as_certain(dice):
    goal = Goal(hp=15)
    attack = weigh(goal, parse(dice))
    assert all(0 < chance < 1 for chance in (attack.in_band, attack.lethal, attack.crit_lethal))
    assert 0 < drop_chances(goal, parse(dice))[0] < 1
