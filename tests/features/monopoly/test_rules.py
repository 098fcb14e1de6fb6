from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.features.monopoly import rules as monopoly
from bot.features.monopoly.landing_odds import chance_to_land, read_spaces
from bot.features.monopoly.rules import Game, Throw, Token, TurnOutcome
from tests.features.monopoly.rulebook import Rulebook

THROWS = list(product(range(1, 7), repeat=2))


def allowed(step, *arguments):
    try:
        return step(*arguments)
    except Refusal:
        return None


@settings(max_examples=300)
@given(
    st.integers(1, 4),
    st.lists(
        st.one_of(
            st.sampled_from([(1, 1), (1, 2)]), st.sampled_from(["send", "pay", "pay", 1, 2, (4, 4), (5, 6)])
        ),
        min_size=15,
        max_size=60,
    ),
)
def test_the_state_machine_follows_the_rulebook(players, steps):
    game, book = monopoly.start(list(range(1, players + 1))), Rulebook(range(1, players + 1))
    for step in steps:
        if isinstance(step, tuple):
            game, _ = monopoly.throw(game, game.turn, *step)
            book.throw(*step)
        elif step == "send":
            after = allowed(monopoly.send_to_jail, game)
            assert (after is None) == (book.moved is None)
            if after:
                game = after
                book.send()
        elif step == "pay":
            after = allowed(monopoly.release, game, game.turn)
            assert (after is None) == (book.tries.pop(book.queue[0], None) is None)
            game = after or game
        elif step in book.queue and len(book.queue) > 1:
            game = monopoly.leave(game, step)
            book.leave(step)
        assert (game.turn, game.run) == (book.queue[0], book.doubles)
        assert {token.player: token.failed_tries for token in game.order if token.in_jail} == book.tries


def chance_of(wanted, game, goes_on):
    """Over every sequence of throws by player 1."""
    chance = Fraction(0)
    for faces in THROWS:
        after, outcome = monopoly.throw(game, 1, *faces)
        chance += Fraction(1, 36) * (
            chance_of(wanted, after, goes_on) if outcome is goes_on else outcome is wanted
        )
    return chance


def test_one_turn_in_216_ends_in_jail():
    assert chance_of(TurnOutcome.THIRD_DOUBLES, monopoly.start([1]), TurnOutcome.THROWS_AGAIN) == Fraction(
        1, 216
    )


def test_91_prisoners_in_216_throw_their_way_out():
    jailed = monopoly.send_to_jail(monopoly.throw(monopoly.start([1]), 1, 1, 2)[0])
    assert chance_of(TurnOutcome.THREW_OUT, jailed, TurnOutcome.STAYED) == Fraction(91, 216)


def test_the_third_failed_try_pays_and_moves():
    game = monopoly.send_to_jail(monopoly.throw(monopoly.start([1]), 1, 1, 2)[0])
    outcomes = []
    for _ in range(4):
        game, outcome = monopoly.throw(game, 1, 1, 2)
        outcomes.append(outcome)
    assert outcomes == [TurnOutcome.STAYED, TurnOutcome.STAYED, TurnOutcome.THIRD_TRY, TurnOutcome.MOVED]


@given(st.integers(1, 4), st.lists(st.sampled_from([(1, 1), (1, 2)]), max_size=30))
def test_after_its_first_round_a_game_with_no_list_keeps_the_same_turn(players, throws):
    everyone = list(range(1, players + 1))
    listed, unlisted = monopoly.start(everyone), monopoly.start([])
    for faces in [(1, 2)] * (players + 1) + throws:
        player = listed.due
        assert monopoly.in_turn(unlisted, player)
        listed, unlisted = (monopoly.throw(game, player, *faces)[0] for game in (listed, unlisted))
        assert [token for token in listed.tokens if token.throws] == list(unlisted.tokens)
    assert [each for each in everyone if monopoly.in_turn(unlisted, each)] == [listed.due]
    assert players == 1 or not monopoly.in_turn(unlisted, 9)


def test_in_the_first_round_the_order_is_that_of_the_throws():
    game = monopoly.start([])
    for player in (1, 2, 3):
        game = monopoly.join(game, player)
    for player in (3, 4, 1):
        assert monopoly.in_turn(game, player)
        game, _ = monopoly.throw(game, player, 1, 2)
    assert [token.player for token in game.order] == [3, 4, 1, 2]
    assert not monopoly.in_turn(game, 3)
    assert monopoly.join(monopoly.throw(game, 2, 1, 2)[0], 5).due == 5


def test_a_stored_game_that_kept_no_turn_finds_it():
    game = Game(False, tuple(Token(player, throws=2) for player in (1, 2, 3)), None, 0, Throw(2, 1, 2), 2)
    assert game.due == monopoly.erase(game, 2).due == 3
    assert monopoly.leave(game, 3).due == 1


def test_merging_two_places_keeps_the_guests_and_adds_up_their_throws():
    game = monopoly.start([1, 2, 3])
    for player in (1, 2):
        game, _ = monopoly.throw(game, player, 1, 2)
    for account, places in ((9, [(9, 1), (2, 1), (3, 0)]), (2, [(2, 2), (3, 0)]), (3, [(3, 1), (2, 1)])):
        merged = monopoly.merge(game, 1, account)
        assert [(token.player, token.throws) for token in merged.order] == places
        assert merged.due == 3


@pytest.mark.parametrize("spaces", [[6, 8, 9], [7], [12, 14], [1], [2, 4], [35], [36]])
def test_the_odds_of_landing_are_those_of_playing_every_turn(spaces):
    def chance(game, moved):
        ways = Fraction(0)
        for faces in THROWS:
            after, outcome = monopoly.throw(game, 1, *faces)
            if outcome is not TurnOutcome.THIRD_DOUBLES and moved + sum(faces) in spaces:
                ways += 1
            elif outcome is TurnOutcome.THROWS_AGAIN:
                ways += chance(after, moved + sum(faces))
        return ways / 36

    assert chance_to_land(spaces) == chance(monopoly.start([1]), 0)


def test_spaces_as_people_type_them():
    assert read_spaces("９, 2 to 4 or 6–7 9") == [2, 3, 4, 6, 7, 9]
    for typed in ("", "0", "41", "-3", "9-6", "6.5", "Boardwalk"):
        assert allowed(read_spaces, typed) is None


def test_paying_waits_for_the_prisoners_turn():
    game = monopoly.start([])
    for player in (1, 2, 1):
        game, _ = monopoly.throw(game, player, 1, 2)
    jailed = monopoly.send_to_jail(game)
    assert allowed(monopoly.release, jailed, 1) is None
    assert not monopoly.release(monopoly.throw(jailed, 2, 1, 2)[0], 1).token(1).in_jail
