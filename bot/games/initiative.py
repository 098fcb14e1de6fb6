"""A fight's turn order."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.text import name_key

MAX_FIGHTERS = 40


class Fighter(Struct, frozen=True):
    name: str
    total: int
    entered_by: int
    own: bool  # under the roller's own name, which another account may share

    @property
    def key(self) -> int | str:
        return self.entered_by if self.own else name_key(self.name)


class Fight(Struct, frozen=True):
    order: tuple[Fighter, ...] = ()
    turn: int = 0
    round: int = 1

    @property
    def begun(self) -> bool:
        return (self.round, self.turn) != (1, 0)


def enter(fight: Fight, fighter: Fighter) -> Fight:
    """Adds a fighter, or moves one who is there. A tie goes to whoever came first."""
    others = [other for other in fight.order if other.key != fighter.key]
    if len(others) >= MAX_FIGHTERS:
        raise Refusal(f"The order is full: the limit is {MAX_FIGHTERS}. Let one roll stand for a group.")
    order = tuple(sorted([*others, fighter], key=lambda each: -each.total))
    # Until the first turn has been passed on, people are still rolling in and the highest goes first.
    turn = [each.key for each in order].index(fight.order[fight.turn].key) if fight.begun else 0
    return replace(fight, order=order, turn=turn)


def next_turn(fight: Fight) -> Fight:
    rounds, turn = divmod(fight.turn + 1, len(fight.order))
    return replace(fight, turn=turn, round=fight.round + rounds)


def without(fight: Fight, leaves: Callable[[Fighter], bool]) -> Fight:
    order = tuple(fighter for fighter in fight.order if not leaves(fighter))
    rounds, turn = divmod(sum(not leaves(fighter) for fighter in fight.order[: fight.turn]), len(order) or 1)
    return Fight(order, turn, fight.round + rounds)
