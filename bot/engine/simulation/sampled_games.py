"""Another game's roll, for arrays of rolls. Its rule is asked once about each hand that comes up."""

from collections.abc import Callable
from itertools import accumulate, pairwise

import numpy as np

from bot.engine.simulation.generators import Values
from bot.engine.tree import GameResult, GameRule, Handful, Node


def verdicts(
    rule: GameRule, rolls: int, totals: Callable[[Node, int], Values]
) -> list[tuple[GameResult, int]]:
    """Each with how often it came up. One may be listed several times."""
    handfuls = rule.handfuls()
    table = np.hstack([_hands(handful, rolls, totals) for handful in handfuls])
    # Rows compare far faster as bytes than as numbers.
    rows = np.ascontiguousarray(table).view(f"V{table.shape[1] * table.itemsize}").ravel()
    _, firsts, counts = np.unique(rows, return_index=True, return_counts=True)
    edges = list(pairwise(accumulate((handful.dice.count for handful in handfuls), initial=0)))
    return [
        (rule.judge([hand[start:stop] for start, stop in edges]), count)
        for hand, count in zip(table[firsts].tolist(), counts.tolist(), strict=True)
    ]


def _hands(handful: Handful, rolls: int, totals: Callable[[Node, int], Values]) -> Values:
    values = totals(handful.one_die, rolls * handful.dice.count)
    for run in handful.alike:
        values[(values >= run.start) & (values < run.stop)] = run.start
    return np.sort(values.reshape(rolls, handful.dice.count), axis=1)
