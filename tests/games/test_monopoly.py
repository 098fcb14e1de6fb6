from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games import monopoly
from bot.games.monopoly import Outcome

THROWS = list(product(range(1, 7), repeat=2))


class Rulebook:
    """The rules as a person would follow them, with a queue of players and a list of prisoners."""

    def __init__(self, players):
        self.queue, self.tries, self.doubles, self.moved = list(players), {}, 0, None

    def pass_the_dice(self):
        self.queue.append(self.queue.pop(0))
        self.doubles = 0

    def throw(self, first, second):
        player = self.moved = self.queue[0]
        if player in self.tries:
            self.tries[player] += 1
            if first == second or self.tries[player] == 3:
                del self.tries[player]
            else:
                self.moved = None
        elif first == second:
            self.doubles += 1
            if self.doubles < 3:
                return
            self.tries[player], self.moved = 0, None
        self.pass_the_dice()

    def send(self):
        self.tries[self.moved] = 0
        if self.doubles:
            self.pass_the_dice()
        self.moved = None

    def leave(self, player):
        if player == self.queue[0]:
            self.doubles = 0
        self.queue.remove(player)
        self.tries.pop(player, None)
        self.moved = None if self.moved == player else self.moved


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
    assert chance_of(Outcome.THIRD_DOUBLES, monopoly.start([1]), Outcome.THROWS_AGAIN) == Fraction(1, 216)


def test_91_prisoners_in_216_throw_their_way_out():
    jailed = monopoly.send_to_jail(monopoly.throw(monopoly.start([1]), 1, 1, 2)[0])
    assert chance_of(Outcome.THREW_OUT, jailed, Outcome.STAYED) == Fraction(91, 216)


def test_the_third_failed_try_pays_and_moves():
    game = monopoly.send_to_jail(monopoly.throw(monopoly.start([1]), 1, 1, 2)[0])
    outcomes = []
    for _ in range(4):
        game, outcome = monopoly.throw(game, 1, 1, 2)
        outcomes.append(outcome)
    assert outcomes == [Outcome.STAYED, Outcome.STAYED, Outcome.THIRD_TRY, Outcome.MOVED]
