"""How much one command may ask for. All of it is checked before a die is rolled."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from bot.engine.bounds import dice_per_roll, extent, most_pools
from bot.engine.tree import Die, Expression, Part, Reroll, Turn
from bot.errors import Refusal

MAX_CHARACTERS = 500
MAX_BRACKETS = 20
MAX_REPEATS = 100
MAX_DICE = 10_000
SURELY_WITHIN = MAX_DICE // 20  # expected dice, from which explosions all but never reach the limit
MAX_SIDES = 1_000_000
MAX_REROLLS = 10_000  # expected
MAX_WRITTEN = 60_000  # rolls times the characters of their reading: what a command costs to roll and store


def check_repeats(parts: Sequence[Part]) -> None:
    if sum(map(_rolls_in, parts)) > MAX_REPEATS:
        raise Refusal(f"The limit is {MAX_REPEATS} rolls at once.")


def check_length(reading: str) -> None:
    """Saved rolls and `crit` can grow a short input into one that could not be typed, or read back."""
    if len(reading) > MAX_CHARACTERS:
        raise Refusal(f"Written out in full, that passes the limit of {MAX_CHARACTERS} characters.")
    deep = reading.count("(") + reading.count("{") > MAX_BRACKETS
    if deep and max(accumulate((char in "({") - (char in ")}") for char in reading)) > MAX_BRACKETS:
        raise Refusal(f"Written out in full, that passes the limit of {MAX_BRACKETS} levels of brackets.")


def check_dice(parts: Sequence[Part]) -> None:
    dice = rerolls = 0.0
    for part in parts:
        for pool, times in most_pools(part.expression):
            throws = part.times * times * dice_per_roll(pool)
            dice += throws
            if pool.reroll:
                rerolls += throws * _rerolls_per_throw(pool.die, pool.reroll)
    if dice > MAX_DICE:
        raise Refusal(f"The limit is {MAX_DICE:,} dice in one command, counting those that explosions add.")
    if rerolls > MAX_REROLLS:
        raise Refusal(f"That would take about {rerolls:,.0f} rerolls. The limit is {MAX_REROLLS:,}.")
    for part in parts:
        for side in part.expression.sides():
            extent(side)


def may_overrun(expressions: Iterable[Expression]) -> bool:
    """Whether explosions have more than a remote chance of passing the limit while these are rolled."""
    pools = [each for expression in expressions for each in most_pools(expression)]
    if not any(pool.explode for pool, _ in pools):
        return False
    return sum(times * dice_per_roll(pool) for pool, times in pools) > SURELY_WITHIN


def _rolls_in(part: Part) -> int:
    turn = part.expression.total
    return part.times * (sum(strike.times for strike in turn.strikes) if isinstance(turn, Turn) else 1)


def _rerolls_per_throw(die: Die, reroll: Reroll) -> float:
    sides, rerolled = len(die.faces), len(reroll.on.places(die.faces))
    return rerolled / (sides if reroll.once else sides - rerolled)
