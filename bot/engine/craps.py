"""The pass line."""

from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

NATURALS = (7, 11)
CRAPS = (2, 3, 12)


class PassLine(Enum):
    NATURAL = auto()
    CRAPS = auto()
    POINT_SET = auto()
    POINT_MADE = auto()
    SEVEN_OUT = auto()
    NO_DECISION = auto()


class Round(Struct, frozen=True):
    point: int | None = None
    wins: int = 0
    losses: int = 0


def throw(state: Round, total: int) -> tuple[Round, PassLine]:
    won, lost = Round(None, state.wins + 1, state.losses), Round(None, state.wins, state.losses + 1)
    if state.point is None:
        if total in NATURALS:
            return won, PassLine.NATURAL
        if total in CRAPS:
            return lost, PassLine.CRAPS
        return replace(state, point=total), PassLine.POINT_SET
    if total == state.point:
        return won, PassLine.POINT_MADE
    return (lost, PassLine.SEVEN_OUT) if total == 7 else (state, PassLine.NO_DECISION)


def chance_of(*totals: int) -> Fraction:
    return Fraction(sum(6 - abs(total - 7) for total in totals), 36)


def chance_to_win(point: int | None) -> Fraction:
    if point is not None:
        return chance_of(point) / chance_of(point, 7)
    points = (total for total in range(2, 13) if total not in NATURALS + CRAPS)
    return chance_of(*NATURALS) + sum(chance_of(total) * chance_to_win(total) for total in points)
