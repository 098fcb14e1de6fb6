"""The chance of landing on a square in one turn, by the dice alone."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cache
from itertools import product

from msgspec import Struct

from bot.engine.doubles import RUN_TO_JAIL
from bot.engine.notation.scanner import fold
from bot.errors import Refusal
from bot.features.monopoly.squares import SQUARES
from bot.text import one_line, quoted

_THROWS = list(product(range(1, 7), repeat=2))
_SPACES = re.compile(r"([0-9]{1,2})(?:-([0-9]{1,2}))?")


class LandingOdds(Struct, frozen=True):
    in_the_turn: Fraction
    first_throw: Fraction
    each: dict[int, Fraction]  # by spaces ahead. One turn can land on several


def landing_odds(typed: str) -> LandingOdds:
    spaces = read_spaces(typed)
    first_throw = Fraction(sum(first + second in spaces for first, second in _THROWS), len(_THROWS))
    return LandingOdds(chance_to_land(spaces), first_throw, {each: chance_to_land([each]) for each in spaces})


def chance_to_land(spaces: Collection[int]) -> Fraction:
    """On at least one of them. Doubles throw again, and the third doubles do not move."""

    @cache
    def from_here(moved: int, run: int) -> Fraction:
        ways: Fraction | int = 0
        for first, second in _THROWS:
            if first == second and run + 1 == RUN_TO_JAIL:
                continue
            if moved + first + second in spaces:
                ways += 1
            elif first == second:
                ways += from_here(moved + first + second, run + 1)
        return Fraction(ways, len(_THROWS))

    return from_here(0, 0)


def read_spaces(typed: str) -> list[int]:
    text = re.sub(r" ?(?:-|\bto\b) ?", "-", " ".join(fold(typed).split()))
    spaces: set[int] = set()
    for word in re.sub(r"[,;、&]|\b(?:and|or)\b", " ", text).split():
        found = _SPACES.fullmatch(word)
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= low <= high <= SQUARES:
            raise Refusal(
                f"{quoted(one_line(word, 20))} is not a number of spaces from 1 to {SQUARES}. "
                "Say how far ahead each square is, such as `6 8 9`."
            )
        spaces.update(range(low, high + 1))
    if not spaces:
        raise Refusal("Say how far ahead each square is, such as `6 8 9`.")
    return sorted(spaces)
