"""Tells a tally of faces and counts from columns of rolls."""

import math
from itertools import pairwise
from statistics import fmean, pvariance

from bot.engine.bounds import span
from bot.engine.tree import Node
from bot.errors import Refusal
from bot.fairness.logs.cells import Figure, as_count
from bot.fairness.logs.headings import Role, named_dice
from bot.fairness.logs.layout import Tally
from bot.fairness.logs.outcomes import fits, smallest_die
from bot.fairness.logs.table import SAMPLE_ROWS, Column, Table

_FACE_ROLES = (Role.FACE, Role.NATURAL, Role.RESULT, Role.ROLL, Role.TOTAL, Role.UNKNOWN)  # likeliest first
_COINCIDENCE = 0.01


def find_tally(table: Table, dice: Node | None, chosen: Column | None) -> Tally | None:
    columns = [column for column in table.columns if column.role is Role.COUNT or _is_whole(column)]
    tally = _by_headings(columns) or _by_values(table, columns, dice, chosen)
    if tally is None or chosen is None or chosen is tally.faces:
        return tally
    return Tally(tally.faces, [chosen])


def _is_whole(column: Column) -> bool:
    whole = sum(isinstance(cell, int) or as_count(cell) is not None for cell in column.sample)
    return column.numeric and 2 * whole > sum(isinstance(cell, int | Figure) for cell in column.sample)


def _counts_up(values: list[int]) -> bool:
    return len(values) > 2 and values[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(values))


def _by_headings(columns: list[Column]) -> Tally | None:
    faces = [column for role in _FACE_ROLES for column in columns if column.role is role]
    counts = [column for column in columns if column.role is Role.COUNT]
    if faces and len(set(faces[0].numbers)) < len(faces[0].numbers):
        counts = [
            column for column in counts if not _counts_up(column.numbers)
        ]  # `Count` may number the rolls
    return Tally(faces[0], counts) if faces and counts else None


def _by_values(table: Table, columns: list[Column], dice: Node | None, chosen: Column | None) -> Tally | None:
    """Without a heading such as `Count`, a tally shows by a column that lists each face once."""
    keys = [c for c in columns if c.role in _FACE_ROLES and len(set(c.numbers)) == len(c.numbers) > 1]
    if not keys or len(table.rows) > SAMPLE_ROWS:
        return None
    key = max(keys, key=lambda c: (c.role is Role.FACE, _counts_up(c.numbers), -max(c.numbers)))
    if chosen is not None and chosen is not key and chosen in keys and _counts_up(chosen.numbers):
        key = chosen
    counts = [c for c in columns if c is not key and _may_count(c, key)]
    counts = counts[:1] + [column for column in counts[1:] if not _is_share(column, counts[0])]
    if not counts:
        return None
    tally = Tally(key, counts)
    faces, values = (
        key.numbers,
        [value for c in counts for value in map(as_count, c.sample) if value is not None],
    )
    die = dice or named_dice(key.heading) or smallest_die(faces)
    low, high = span(die) if die else (None, None)
    size = high - low + 1 if low is not None and high is not None else max(faces) - min(faces) + 1
    complete = len(faces) == size
    if not (complete and faces == sorted(faces)) and _by_chance(faces, values, size) > _COINCIDENCE:
        return None
    if key.role in (Role.FACE, Role.RESULT):
        return tally
    if die is None or not fits(faces, die) or not values:
        return None
    if chosen is key:
        return tally
    rolled = dice or smallest_die(values)
    could_be_rolls = (
        rolled is not None and fits(values, rolled) and (bool(dice) or max(values) <= max(size, 20))
    )
    if not _counts_up(faces) or not (could_be_rolls or (faces[0] == 1 and not complete)):
        return None if could_be_rolls and len(counts) > 1 else tally
    # The first column is either the faces or the numbers of the rolls.
    if (
        chosen is not None
        or len(counts) > 1
        or counts[0].role is Role.ROLL
        or (not dice and 20 < len(faces) < size)
    ):
        return None
    # Counts huddle around their mean, where rolls spread over the die.
    huddled = pvariance(values) <= 2 * fmean(values)
    if complete and huddled and (dice or (rolled and (span(rolled)[1] or 0) >= size)):
        return Tally(key, counts, also_rolls=True)
    raise Refusal(
        f"This could be a tally, with faces in {key.label} and counts in {counts[0].label}, or "
        f"{len(faces)} numbered rolls. Set `column` to `{key.index + 1}` for the tally, or to "
        f"`{counts[0].index + 1}` for the rolls."
    )


def _may_count(column: Column, key: Column) -> bool:
    if column.role is Role.ROLL:
        return key.role is Role.FACE or column.heading.lower() in ("rolls", "rolled", "throws")
    return column.role in (Role.UNKNOWN, Role.TOTAL) or (column.heading == "#" and column.index > key.index)


def _is_share(column: Column, counts: Column) -> bool:
    values = [as_count(cell) or 0 for cell in counts.sample]
    total = sum(values) or 1
    shares = [as_count(cell) or 0 for cell in column.sample]
    return any(
        all(
            abs(share / scale - 100 * value / total) <= 0.5
            for share, value in zip(shares, values, strict=True)
        )
        for scale in (1, 1000)  # `16.667` reads as thousands
    )


def _by_chance(faces: list[int], counts: list[int], size: int) -> float:
    """How often rolls of a die of this size would all differ, and be as well sorted as these."""
    chance = math.prod(max(1 - seen / size, 0) for seen in range(len(faces)))
    if any(values in (sorted(values), sorted(values, reverse=True)) for values in (faces, counts)):
        chance *= 2 / math.factorial(min(len(faces), 20))
    return chance
