"""Where a token stops, with the cards and jail: in the next turn, and in the long run."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from bot.engine.doubles import RUN_TO_JAIL
from bot.features.monopoly.rules import JAIL_TRIES
from bot.features.monopoly.squares import (
    CHANCE,
    COMMUNITY_CHEST,
    GO_TO_JAIL,
    IN_JAIL,
    JUST_VISITING,
    RAILROADS,
    SQUARES,
    UTILITIES,
)

InJail: TypeAlias = Literal["pays", "stays"]  # what a prisoner does while there is a choice

_DECK = 16
_GO = 0
_ADVANCE_TO = (_GO, 5, 11, 24, 39)  # Reading Railroad, St. Charles Place, Illinois Avenue and Boardwalk too
_THROWS = Counter((first + second, first == second) for first, second in product(range(1, 7), repeat=2))


class TokenPlace(NamedTuple):
    """A token between two throws."""

    square: int
    doubles: int = 0  # so far in this turn; 0 once the turn is over
    failed_tries: int = 0


def chance_in_a_turn(start: TokenPlace, squares: Collection[int], in_jail: InJail = "pays") -> Fraction:
    """Of stopping on at least one of them. A prisoner who fails to get out stops In Jail."""

    @cache
    def from_here(token: TokenPlace) -> Fraction:
        return sum(
            (
                chance if after.square in squares else chance * from_here(after)
                for after, chance in after_a_throw(token, in_jail).items()
                if after.square in squares or after.doubles
            ),
            Fraction(0),
        )

    return from_here(start)


@cache
def long_run(in_jail: InJail) -> list[float]:
    """The share of all throws that end on each square."""
    import numpy as np

    tokens = [TokenPlace(square, run) for square in range(SQUARES) for run in range(RUN_TO_JAIL)]
    tokens += [TokenPlace(IN_JAIL, 0, tries) for tries in range(JAIL_TRIES)]
    places = {token: place for place, token in enumerate(tokens)}
    flow = -np.eye(len(tokens))
    for token, place in places.items():
        for after, chance in after_a_throw(token, in_jail).items():
            flow[places[after], place] += float(chance)
    flow[0] = 1  # one balance follows from the others, and gives way to the shares adding up to 1
    shares = [0.0] * (SQUARES + 1)
    for token, share in zip(tokens, np.linalg.solve(flow, np.eye(len(tokens))[0]), strict=True):
        shares[token.square] += round(float(share), 12)
    return shares


@cache
def after_a_throw(token: TokenPlace, in_jail: InJail) -> dict[TokenPlace, Fraction]:
    chances: defaultdict[TokenPlace, Fraction] = defaultdict(Fraction)
    for (total, doubles), ways in _THROWS.items():
        for after, chance in _moved(token, total, doubles, in_jail):
            chances[after] += chance * Fraction(ways, _THROWS.total())
    return dict(chances)


def _moved(
    token: TokenPlace, total: int, doubles: bool, in_jail: InJail
) -> Iterator[tuple[TokenPlace, Fraction]]:
    square, run, failed_tries = token
    tries = square == IN_JAIL and in_jail == "stays"
    run = run + 1 if doubles and not tries else 0  # doubles that open the door bring no further throw
    if tries and not doubles and failed_tries + 1 < JAIL_TRIES:
        yield TokenPlace(IN_JAIL, 0, failed_tries + 1), Fraction(1)
    elif run == RUN_TO_JAIL:
        yield TokenPlace(IN_JAIL), Fraction(1)
    else:
        for stop, chance in _stops(((JUST_VISITING if square == IN_JAIL else square) + total) % SQUARES):
            yield TokenPlace(stop, 0 if stop == IN_JAIL else run), chance


def _stops(square: int) -> list[tuple[int, Fraction]]:
    """Where a token that lands there is left."""
    if square in CHANCE:
        railroad, utility = _next(RAILROADS, square), _next(UTILITIES, square)
        cards = [*_ADVANCE_TO, railroad, railroad, utility, square - 3, IN_JAIL]
    elif square in COMMUNITY_CHEST:
        cards = [_GO, IN_JAIL]
    else:
        return [(IN_JAIL if square == GO_TO_JAIL else square, Fraction(1))]
    moved = [(stop, chance / _DECK) for card in cards for stop, chance in _stops(card)]
    return [*moved, (square, 1 - Fraction(len(cards), _DECK))]


def _next(squares: Collection[int], after: int) -> int:
    return min(squares, key=lambda square: (square - after) % SQUARES)
