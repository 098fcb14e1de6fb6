"""What the answer to a question says besides its chance: the wait, and how the chance grows."""

from fractions import Fraction
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.chances import budget_for, odds_within
from bot.engine.events import OF_THE_TOTAL, Before, Condition, InARow, Often, limits_of
from bot.engine.exact.budget import TooCostly
from bot.engine.exact.event_chance import event_chance
from bot.engine.many_rolls import chance_over
from bot.engine.tree import Dice, Event, Expression, Node

_SHARE = 0.25  # of the budget for odds
_POINTS = 24
_NEARLY_SURE = 3  # average waits, by when the chance is about 95%
_FEWEST_ROLLS, _MOST_ROLLS = 6, 10**6
_MOST_COUNTED_ROLLS = 20_000


class Curve(Struct, frozen=True):
    against: Literal["rolls", "dice"]
    chances: dict[int, Fraction]
    asked: int


class EventFigures(Struct, frozen=True):
    each: Fraction  # the chance in one roll
    wait: Fraction | None  # rolls on average: for the event, its whole run, or either side of `before`
    curve: Curve | None = None
    rival: Fraction | None = None  # the chance in one roll of what follows `before`
    both: Fraction | None = None  # that the roll which settles a `before` makes both sides


def event_figures(dice: Node, event: Event, chance: Fraction) -> EventFigures:
    def in_one_roll(condition: Condition) -> Fraction:
        found = odds_within(Expression(dice, Event(condition, None, event.target)), _SHARE).chance
        return found or Fraction(0)

    stretch = event.stretch
    each = in_one_roll(event.condition) if stretch else chance
    if isinstance(stretch, Before):
        rival, either = in_one_roll(stretch.rival), in_one_roll(event.condition + stretch.rival)
        both = max(each + rival - either, Fraction(0)) / either if either else None
        return EventFigures(each, 1 / either if either else None, rival=rival, both=both)
    wait = _wait(each, stretch.times if isinstance(stretch, InARow) else 1)
    return EventFigures(each, wait, _by_dice(dice, event) or _by_rolls(stretch or Often(1), each, wait))


def _wait(each: Fraction, run: int) -> Fraction | None:
    if each in (0, 1):
        return Fraction(run) if each else None
    whole_run = chance_over(InARow(run, run), each)
    return (1 - whole_run) / ((1 - each) * whole_run)


def _by_rolls(stretch: Often | InARow, each: Fraction, wait: Fraction | None) -> Curve:
    at_least_once = isinstance(stretch, Often) and (stretch.least, stretch.most) == (1, None)
    fewest = stretch.times if isinstance(stretch, InARow) else max(stretch.least, 1)
    reach = 2 * stretch.rolls
    if stretch.rolls == fewest and (at_least_once or isinstance(stretch, InARow)):
        reach = max(
            reach,
            min(ceil(_NEARLY_SURE * (wait or 1)), _MOST_ROLLS if at_least_once else _MOST_COUNTED_ROLLS),
        )
    counts = _spread(stretch.rolls, max(reach, _FEWEST_ROLLS))
    return Curve("rolls", {n: chance_over(replace(stretch, rolls=n), each) for n in counts}, stretch.rolls)


def _by_dice(dice: Node, event: Event) -> Curve | None:
    """For a handful of like dice, where another die is the thing that a player could change."""
    if event.stretch or not isinstance(dice, Dice) or dice.count < 3 or dice.keep or dice.explode:
        return None
    if any(limit.measure in OF_THE_TOTAL for limit in limits_of(event.condition)):
        return None
    budget, counts = budget_for(_SHARE), _spread(dice.count, min(3 * dice.count, dice.count + 50))
    try:
        chances = {n: event_chance(replace(dice, count=n), event, budget) for n in counts}
    except TooCostly:
        return None
    return Curve("dice", chances, dice.count)


def _spread(asked: int, most: int) -> range:
    """Evenly spaced, and through the number that was asked about."""
    step = ceil(most / _POINTS)
    return range(asked % step or step, most + 1, step)
