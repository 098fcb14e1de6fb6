"""How often one event came up, beside how often it should. It was picked afterwards, so it is no verdict."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from math import prod

from msgspec import Struct

from bot.engine.bounds import extent
from bot.engine.chances import budget_for, exact_odds, odds_within
from bot.engine.events import TOTAL, Condition, Hand, holds, limits_of, looks_at_faces
from bot.engine.exact.budget import TooCostly
from bot.engine.exact.event_chance import event_chance
from bot.engine.notation import reading
from bot.engine.notation.events import clauses
from bot.engine.rolled import hand_of
from bot.engine.roller import replay
from bot.engine.tree import Event, Expression, Node, single_die
from bot.errors import Refusal

_SHARE = 0.5  # of the budget for odds
_MOST_TOTALS = 200  # that are looked at one by one


class EventCount(Struct, frozen=True):
    rolls: int
    times: int
    expected: float
    tail: float  # the chance of a count at least as far out, on its own side
    any_total: float | None  # about the chance that some total or other is as far out, on either side
    left_out: int  # rolls of which only the total is known, where that cannot tell


def event_to_count(asked: Expression | None) -> Expression | None:
    """With its test as an event about one roll. None where there is no test."""
    if not asked or not asked.test:
        return None
    condition, target = clauses.as_condition(asked.test)
    if target:
        why = "I count rolls against a number, and not against other dice."
        raise Refusal(why, suggestions=[reading(asked.total)])
    counted = Expression(asked.total, Event(condition))
    if isinstance(asked.test, Event) and asked.test.stretch:
        why = "I count what comes up in one roll. For the chance over many rolls, ask `/odds`."
        raise Refusal(why, suggestions=[reading(counted)])
    return counted


class EventCounter:
    """Is given rolls by their totals or by their faces, for an expression from `event_to_count`."""

    def __init__(self, asked: Expression) -> None:
        assert isinstance(asked.test, Event)
        self.dice, self.condition = asked.total, asked.test.condition
        self._asked = asked

    def times_in_totals(self, totals: Mapping[int, int]) -> int | None:
        """None if a total cannot tell, as for doubles. It can for boxcars."""
        if single_die(self.dice) or not looks_at_faces(self.condition):
            hands = ((Hand(total, [total], [total]), times) for total, times in totals.items())
            return sum(times for hand, times in hands if holds(self.condition, hand.measured))
        if (passing := self._totals_that_tell) is None:
            return None
        return sum(times for total, times in totals.items() if total in passing)

    def happened(self, dice: Node, faces: tuple[int, ...]) -> bool:
        """Given every natural face of a roll, in the order thrown."""
        rolled = replay(Expression(dice), faces)
        return bool(holds(self.condition, hand_of(rolled.pools, rolled.total).measured))

    def count(self, rolls: int, times: int, left_out: int = 0) -> EventCount:
        tail = _tail(times, rolls, self._chance)
        others = self._other_totals
        any_total = 1 - prod(1 - _as_far_out(tail, rolls, chance) for chance in others) if others else None
        return EventCount(rolls, times, rolls * self._chance, tail, any_total, left_out)

    @cached_property
    def _chance(self) -> float:
        return float(odds_within(self._asked, _SHARE, seed=0).chance or 0)

    @cached_property
    def _other_totals(self) -> list[float]:
        """The chance of every total, if the event is one of them and any other could have caught the eye."""
        [first, *more] = limits_of(self.condition)
        is_one_total = first.low == first.high if first.measure == TOTAL else bool(single_die(self.dice))
        if more or not is_one_total or self.condition[0][0].denied:
            return []
        totals = exact_odds(self.dice, _SHARE)
        if not totals or len(totals.distribution.ways) > _MOST_TOTALS:
            return []
        return [ways / totals.denominator for _, ways in totals.outcomes()]

    @cached_property
    def _totals_that_tell(self) -> set[int] | None:
        low, high = extent(self.dice)
        if high - low > _MOST_TOTALS:
            return None
        budget, passing = budget_for(_SHARE), set()
        try:
            for total in range(low, high + 1):
                is_total = clauses.total_is("=", total)
                both: Condition = tuple((*each, is_total) for each in self.condition)
                if chance := event_chance(self.dice, Event(both), budget):
                    if chance != event_chance(self.dice, Event(((is_total,),)), budget):
                        return None
                    passing.add(total)
        except TooCostly:
            return None
        return passing


def _tail(times: int, rolls: int, chance: float) -> float:
    from bot.fairness.binomial import at_least, at_most

    return float((at_most if times < rolls * chance else at_least)(times, rolls, chance))


def _as_far_out(tail: float, rolls: int, chance: float) -> float:
    """The chance of a count whose own tail is no larger."""
    from bot.fairness.binomial import at_least, at_most

    limit, counts = tail * (1 + 1e-9), range(rolls + 1)
    low = bisect_left(counts, True, key=lambda times: bool(at_most(times, rolls, chance) > limit)) - 1
    high = bisect_left(counts, True, key=lambda times: bool(at_least(times, rolls, chance) <= limit))
    return min(float(at_most(low, rolls, chance) + at_least(high, rolls, chance)), 1)
