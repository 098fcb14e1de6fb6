import random
from collections import Counter
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.features.monopoly.board_odds import TokenPlace, chance_in_a_turn, long_run
from bot.features.monopoly.squares import IN_JAIL, completions, edition_of, read_start, read_targets


def squares(typed):
    return sorted(square for place in read_targets(typed) for square in place.squares)


@pytest.mark.parametrize(
    ("start", "targets", "percent"),
    [
        ("Pacific Avenue", "dark blue", 29.3832),
        ("Just Visiting", "orange", 40.9235),
        ("Go", "Illinois", 1.2916),
    ],
)
def test_the_chance_in_the_next_turn(start, targets, percent):
    chance = chance_in_a_turn(TokenPlace(read_start(start).squares[0]), squares(targets))
    assert float(100 * chance) == pytest.approx(percent, abs=5e-5)


def test_a_prisoner_who_tries_for_doubles_throws_once():
    orange = squares("orange")
    back_three = Fraction(1, 16)  # double six reaches Chance
    assert chance_in_a_turn(TokenPlace(IN_JAIL), orange, "stays") * 36 == 2 + back_three
    assert chance_in_a_turn(TokenPlace(IN_JAIL, failed_tries=2), orange, "stays") * 36 == 14 + back_three


@pytest.mark.parametrize(
    ("name", "percent"),
    [("jail", 3.95), ("Illinois", 3.1858), ("Go", 3.0961), ("New York", 3.0852), ("Just Visiting", 2.2695)],
)
def test_the_long_run_of_a_player_who_pays(name, percent):
    assert 100 * long_run("pays")[squares(name)[0]] == pytest.approx(percent, abs=1e-4)


def test_the_long_run_of_a_player_who_stays_is_that_of_a_played_game():
    dice, stops, throws = random.Random(1), Counter(), 150_000
    square = run = tries = 0
    for _ in range(throws):
        first, second = dice.randint(1, 6), dice.randint(1, 6)
        jailed = square == IN_JAIL
        run = run + 1 if first == second and not jailed else 0
        tries = tries + 1 if jailed and first != second else 0
        if run == 3 or 0 < tries < 3:
            square = IN_JAIL
        else:
            square, tries = ((10 if jailed else square) + first + second) % 40, 0
            if square in (7, 22, 36):
                railroad, utility = {7: (15, 12), 22: (25, 28), 36: (5, 12)}[square]
                square = dice.choice(
                    [0, 24, 11, 5, 39, utility, railroad, railroad, square - 3, 30, *[square] * 6]
                )
            if square in (2, 17, 33):
                square = dice.choice([0, 30, *[square] * 14])
            square = IN_JAIL if square == 30 else square
        run = 0 if square == IN_JAIL else run
        stops[square] += 1
    assert [stops[square] / throws for square in range(41)] == pytest.approx(long_run("stays"), abs=0.003)


@pytest.mark.parametrize(
    ("typed", "wanted", "edition"),
    [
        ("Park Lane, Mayfair", [37, 39], "London"),
        ("park place boardwalk", [37, 39], "US"),
        ("st james or B. & O.", [16, 25], "US"),
        ("kings cross and the Angel", [5, 6], "London"),
        ("Marlborough St", [18], "London"),
        ("Penn RR", [15], "US"),
        ("waterworks", [28], "US"),
        ("the reds", [21, 23, 24], "US"),
        ("stations", [5, 15, 25, 35], "London"),
        ("railroads + utilities", [5, 12, 15, 25, 28, 35], "US"),
        ("chance", [7, 22, 36], "US"),
        ("GO", [0], "US"),
        ("jail", [IN_JAIL], "US"),
        ("go to jail", [IN_JAIL], "US"),
    ],
)
def test_squares_as_people_name_them(typed, wanted, edition):
    assert squares(typed) == wanted
    assert edition_of(read_targets(typed)) == edition


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("Pennsylvania", ("Pennsylvania Railroad", "Pennsylvania Avenue")),
        ("red, blue", ("red, light blue", "red, dark blue")),
        ("Bordwalk", ("Boardwalk",)),
        ("Narnia", ()),
        (",", ()),
    ],
)
def test_a_name_that_does_not_tell_asks(typed, offers):
    with pytest.raises(Refusal) as raised:
        read_targets(typed)
    assert raised.value.suggestions == offers


def test_autocomplete_finishes_the_last_name():
    assert completions("orange, may", several=True) == ["orange, Mayfair"]
    assert completions("pac", several=False) == ["Pacific Avenue"]


async def test_the_answer_comes_first_and_on_the_board_that_was_typed(ann):
    reply = await ann("monopoly odds", **{"from": "regent street", "to": "dark blue"})
    assert reply.text.startswith("## 29.4% to stop on dark blue")
    assert "Mayfair" in reply
    assert reply.has_picture


async def test_a_prisoner_is_told_both_ways_out(ann):
    reply = await ann("monopoly odds", **{"from": "jail", "to": "orange"})
    assert "40.9%" in reply
    assert "Trying for doubles instead: 5.7%" in reply


async def test_with_no_start_it_is_the_long_run(ann):
    reply = await ann("monopoly odds")
    assert "Orange is the colour most landed on" in reply
    assert reply.has_picture


async def test_a_doubtful_start_is_settled_with_a_tap(ann):
    asked = await ann("monopoly odds", **{"from": "Pennsylvania", "to": "Boardwalk"})
    assert "From Pennsylvania Avenue" in await ann.tap(asked, "Pennsylvania Avenue")
