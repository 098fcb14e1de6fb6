from collections import Counter

import pytest

from bot.fairness.channel_report import MOST_STREAMS, channel_reports
from bot.fairness.history import History, Tally
from bot.fairness.weights import (
    DOUBLES_WEIGHT,
    EVERYONE_WEIGHT,
    PHYSICAL_PLAYERS_SHARE,
    named_die_weight,
)

LOADED, EVEN = (12, 15, 14, 16, 15, 48), (20,) * 6


def tally(counts, name="", player=1):
    return Tally("faces", f"d{len(counts)}", "physical", name, player, Counter(dict(enumerate(counts, 1))))


def report(*tallies, **filters):
    named = len({(each.die_name, each.dice) for each in tallies if each.die_name})
    seats = {each.player: each.player for each in tallies}
    [found] = channel_reports(History(list(tallies), seats, {}, named, **filters))
    return found


def test_the_weights_of_real_dice_stay_within_one():
    weights = [named_die_weight(place) for place in range(1, 100_000)]
    players = (1 - EVERYONE_WEIGHT - DOUBLES_WEIGHT) * PHYSICAL_PLAYERS_SHARE
    assert 0.999 < EVERYONE_WEIGHT + DOUBLES_WEIGHT + players + sum(weights) <= 1
    assert weights == sorted(weights, reverse=True)


def test_two_loaded_dice_do_not_cancel():
    found = report(tally((4, 20, 20, 20, 20, 56), "red"), tally((56, 20, 20, 20, 20, 4), "blue"))
    assert {stream.die_name for stream in found.dice if stream.accused} == {"red", "blue"}


def test_a_loaded_die_is_not_blamed_on_its_thrower_or_its_kind():
    found = report(tally([10 * count for count in LOADED], "red"), tally(EVEN, "blue"), tally(EVEN))
    assert [(stream.die_name, stream.accused) for stream in found.dice] == [("red", True), ("blue", False)]
    assert not any(stream.accused for stream in found.luck if stream.player)


def test_dice_that_share_a_bias_are_caught_together():
    found = report(*(tally((5, 5, 5, 5, 5, 11), f"die {number}") for number in range(16)))
    assert found.verdict == "biased"
    assert not found.shown.die_name


def test_naming_the_only_die_costs_it_no_evidence():
    assert report(tally(LOADED, "red")).shown.strength == pytest.approx(report(tally(LOADED)).shown.strength)


def test_a_filter_does_not_change_the_verdict_of_a_die_that_one_player_threw():
    tallies = tally(LOADED, "red"), tally(EVEN, "blue", player=3)
    assert report(*tallies).shown.judgement == report(*tallies, player=1).shown.judgement


def test_a_players_share_of_a_die_is_accused_only_if_the_whole_die_is():
    loaded = tally([3 * count for count in LOADED], "red")
    assert report(loaded, tally(EVEN, "red", player=2), player=1).verdict == "biased"
    evened_out = tally([3 * (48 - count) for count in LOADED], "red", player=2)
    assert report(loaded, evened_out, player=1).verdict == "no bias shown"


def test_only_so_many_streams_are_judged():
    found = report(*(tally(EVEN, player=player) for player in range(1, MOST_STREAMS + 10)))
    assert found.left_out == 10
    assert found.shown.player is None
