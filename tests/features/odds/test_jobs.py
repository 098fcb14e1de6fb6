import re

import pytest

from bot.errors import Refusal
from bot.features.odds import jobs
from bot.ui.card import MAX_TEXT, length
from tests.engine.typed_dice import parse_with_tips


def ask(text, hp=None, ac=None, save=None):
    return jobs.odds(*parse_with_tips(text), hp, ac, save)


def result(text, **options):
    [only] = ask(text, **options).json()["results"]
    return only


def test_a_turn_is_one_result_with_its_attacks_as_written():
    turn = result("2#d20+7 for d6+4 & 2d8 save dc 11 half once 3d6", ac=15, save=1, hp=30)
    assert turn["attacks"] == [
        {"reading": "d20+7 vs 15 for d6+4", "times": 2, "hit": 0.65, "crit": 0.05, "mean": 5.05},
        {"reading": "2d8 save d20+1 dc 11 half", "times": 1, "hit": 0.45, "crit": 0, "mean": 6.3875},
    ]
    assert (turn["method"], turn["min"], turn["max"], len(turn["dropped_within"])) == ("exact", 1, 84, 10)
    assert turn["expected_turns"] == pytest.approx(1 + sum(1 - p for p in turn["dropped_within"]), abs=1e-3)


def test_what_depends_on_an_unknown_target_is_given_for_each_likely_one():
    attack = result("d20+7 for 2d6+4", hp=10)
    assert attack["attacks"][0] == {
        "reading": "d20+7 for 2d6+4",
        "times": 1,
        "hit": None,
        "crit": 0.05,
        "mean": None,
    }
    assert attack["dropped_within"] is None
    assert attack["mean_by_ac"] == {ac: result("d20+7 for 2d6+4", ac=ac)["mean"] for ac in range(10, 26)}
    assert list(result("8d6 save dc 15 half")["mean_by_save"]) == list(range(-1, 11))


def test_a_repeat_keeps_its_one_roll_and_adds_the_sum():
    repeat = result("3#d4+1", hp=15)
    assert (repeat["mean"], repeat["sum"]["mean"], repeat["sum"]["max"]) == (3.5, 10.5, 15)
    assert repeat["dropped_within"][0] == 1 / 64
    assert result("2#d4>3")["successes"] == [9 / 16, 6 / 16, 1 / 16]
    assert "sum" not in result("100#d2*100000000000000")  # it would pass the limit on a total


def test_only_endless_explosions_have_no_highest_total():
    assert [result(text)["max"] for text in ("3d6!o", "2d6!p")] == [36, None]


def test_outcomes_have_chances_only_where_they_are_decided():
    assert result("death save")["chances"] == {
        "two failures": 0.05,
        "failure": 0.4,
        "success": 0.5,
        "back up": 0.05,
    }
    assert "chances" not in result("pf2 +9")


@pytest.mark.parametrize(
    "text",
    ["5d6", "8d4", "4d6!okh1", "d{1,1000000000}", "100#d20>10", "d20 for 99d6; " * 4, "d20 for 20d6; " * 4],
)
def test_tables_fit_a_phone(text):
    [table] = re.findall("```\n(.*?)\n```", ask(text).card(MAX_TEXT).text, re.DOTALL)
    assert max(map(len, table.splitlines())) <= 26


@pytest.mark.parametrize("options", [{}, {"ac": 12}, {"ac": 12, "hp": 300}])
def test_the_longest_comparison_fits_a_message(options):
    turn = " & ".join(f"d20+{n} for d4" for n in range(3)) + " # " + "*" * 75
    assert length(ask(";".join([turn] * 4), **options).card(MAX_TEXT).text) <= MAX_TEXT


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("d6", {"hp": 0}),
        ("d6", {"hp": 10**9}),
        ("d6", {"ac": -1}),
        ("d6", {"save": 999}),
        ("d6>3", {"hp": 5}),
    ],
)
def test_a_senseless_target_is_refused(text, options):
    with pytest.raises(Refusal):
        ask(text, **options)
