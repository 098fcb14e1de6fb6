"""A number that was meant for another option, and typed after the dice."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine.simulation import MAX_SIMULATED_ROLLS
from bot.errors import Refusal, Remedy
from bot.ui.numbers import count

_ENDS_IN_ROLLS = re.compile(
    r"(.*[^-+*/<>=, ]) +(?:x *)?([0-9][0-9,]{0,8})(?: +(?:times|rolls))?", re.IGNORECASE
)


@contextmanager
def offering_rolls(dice: str) -> Iterator[None]:
    """If `/simulate 2d6 1000` is refused, the number is one tap from being its `rolls`."""
    try:
        yield
    except Refusal as refusal:
        found = _ENDS_IN_ROLLS.fullmatch(dice.strip())
        if found and 10 <= (rolls := int(found[2].replace(",", ""))) <= MAX_SIMULATED_ROLLS:
            refusal.remedies += (Remedy(count(rolls, "roll"), {"dice": found[1], "rolls": rolls}),)
        raise
