"""A channel's report says no more and no less than its rolls do."""

import pytest

from bot.fairness import planned
from bot.fairness.channel_report import channel_reports
from bot.fairness.history import History, LatestTest, Tally
from bot.features.verdicts.cards.channel import channel_card, channel_details_card
from bot.features.verdicts.cards.wording import planned_odds
from bot.features.verdicts.question import FairnessFigures, FairnessQuestion
from bot.table.stored.players import Player

PLAYERS = {
    seat: Player(seat, 1, seat, name, seat) for seat, name in enumerate(["Ann", "Bo", "Cy", "Di", "Ed"], 1)
}
EVEN, MANY_SIXES, LOADED = (20,) * 6, (18, 20, 17, 16, 12, 37), (40, 40, 40, 40, 40, 160)


def tally(counts, name="", player=1, source="physical"):
    return Tally("faces", f"d{len(counts)}", source, name, player, dict(enumerate(counts, 1)))


def card(*tallies, make=channel_card, tested=None, **filters):
    named = len({(each.die_name, each.dice) for each in tallies if each.die_name})
    tests = {("red", "d6"): LatestTest(planned(tested), 1)} if tested else {}
    history = History(list(tallies), {seat: seat for seat in PLAYERS}, {}, named, tests=tests, **filters)
    return make(FairnessFigures(FairnessQuestion(1, **filters), PLAYERS, history), channel_reports(history))


def headline(found):
    return found.text.splitlines()[0]


def first_finding(found):
    return found.text.split("**How lucky were we?**\n")[1].splitlines()[0]


@pytest.mark.parametrize("filters", [{}, {"die_name": "red"}])
def test_a_failed_test_leads_and_the_difference_is_explained(filters):
    others = [] if filters else [tally((15,) * 20)]
    found = card(tally(MANY_SIXES, "red"), *others, tested=MANY_SIXES, **filters)
    assert "Biased: red `d6` shows 6 too often, by its planned test" in headline(found)
    assert "Without the test, its 120 rolls would not prove as much" in found.text
    assert "no bias shown" not in found.text.lower()


def test_a_passed_test_leads_too():
    assert "✅ No bias shown: red `d6` passed its planned test" in headline(
        card(tally(EVEN, "red"), tested=EVEN)
    )


def test_a_passed_test_does_not_hide_what_later_rolls_show():
    found = card(tally(LOADED, "red"), tested=EVEN)
    assert "🚨 Planned test of red `d6`: no bias shown. On all its rolls: biased" in headline(found)
    assert "since it counts 360 rolls" in found.text


def test_a_player_is_not_given_the_verdict_of_a_die_that_he_borrowed():
    found = card(tally(LOADED, "red"), tally((0, 1, 0, 1, 0, 1), "red", player=2), player=2, tested=LOADED)
    assert "Too few rolls" in headline(found)
    assert "averages **4.0** over 3 rolls" in found.text
    assert "363" not in found.text
    assert "Verdict on red" in [button.label for button in found.buttons]


def test_one_bad_night_at_a_table_of_five_is_put_in_its_place():
    unlucky = tally((*[3] * 8, *[1] * 4, *[1] * 8), player=5, source="bot")
    found = card(*(tally((2,) * 20, player=seat, source="bot") for seat in range(1, 5)), unlucky)
    assert "Among 5 players, someone is usually lucky or unlucky" in found.text
    assert "sealed: true" in found.text


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ((2,) * 16 + (1,) * 4, "a large bias could hide in 36 rolls: 20 could come up"),
        ((20,) * 20, "a modest bias could hide in 400 rolls"),
        ((200,) * 20, "a small bias could still hide"),
    ],
)
def test_what_could_hide_follows_the_number_of_rolls(counts, words):
    assert words in card(tally(counts)).text


def test_one_named_die_with_remarkable_luck_gets_no_excuse():
    found = card(tally(MANY_SIXES, "red"), die_name="red")
    assert "red `d6` may be loaded: test it. No bias shown yet" in headline(found)
    assert "so many dice" not in found.text


def test_few_rolls_are_not_said_to_be_able_to_match_the_odds():
    text = card(tally((1,) * 12 + (0,) * 8)).text
    assert "exactly" not in text
    assert text.count("Total variation") == 1


@pytest.mark.parametrize(
    ("tallies", "reason"),
    [
        ([tally((5,) * 20), tally((4, 4, 4, 4, 4, 12))], "`d6` showed 6 on **12** of 32"),
        ([tally((12, 28, 13, 28, 27, 12))], "rolled unevenly"),
        ([tally((2,) * 9 + (10,) + (2,) * 10)], "showed 10 on **10** of 48"),
    ],
    ids=["another die", "the distance", "a d20's middle face"],
)
def test_unusual_luck_is_in_the_headline_and_its_reason_comes_first(tallies, reason):
    found = card(*tallies, player=1)
    assert "✅" not in headline(found)
    assert reason in first_finding(found)


def test_odds_past_the_simulations_reach_say_under():
    assert "under 1 in 10,000" in planned_odds(planned(LOADED))
    details = card(tally(LOADED), make=channel_details_card).text
    assert "under 0.01% of the time" in details
    assert "as they stand now" in details


def test_the_picture_carries_the_verdict_and_whose_dice_they_are():
    [panel] = card(tally(LOADED, player=2), player=2).panels
    assert panel.heading == ("Biased: Bo's d6 shows 6 too often", "Real dice · Bo · all history")
