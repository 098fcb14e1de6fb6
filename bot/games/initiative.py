"""A fight's turn order."""

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.text import name_key

MAX_FIGHTERS = 40


class Fighter(Struct, frozen=True):
    name: str
    total: int
    entered_by: int | None
    own: bool  # under the roller's own name, which another account may share

    @property
    def key(self) -> int | str | None:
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
    if not fight.begun:  # people are still rolling in, and the highest goes first
        return replace(fight, order=order)
    keys = [each.key for each in order]
    if fight.order[fight.turn].key == fighter.key != keys[fight.turn]:
        fight = _without(fight, fighter.key)  # moving with the turn would skip or repeat the others
    return Fight(order, keys.index(fight.order[fight.turn].key), fight.round)


def next_turn(fight: Fight) -> Fight:
    rounds, turn = divmod(fight.turn + 1, len(fight.order))
    return replace(fight, turn=turn, round=fight.round + rounds)


def erase(fight: Fight, user: int) -> Fight:
    """Takes out their own entry. Those that they made under other names fight on."""
    fight = _without(fight, user)
    order = (replace(each, entered_by=None) if each.entered_by == user else each for each in fight.order)
    return replace(fight, order=tuple(order))


def _without(fight: Fight, key: int | str | None) -> Fight:
    order = tuple(each for each in fight.order if each.key != key)
    rounds, turn = divmod(sum(each.key != key for each in fight.order[: fight.turn]), len(order) or 1)
    return Fight(order, turn, fight.round + rounds)
