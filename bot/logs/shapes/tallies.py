"""The shapes in which each row is a face and how often it came up."""

import math
from collections import Counter
from functools import partial
from itertools import pairwise
from statistics import fmean, pvariance

from msgspec.structs import replace

from bot.engine.bounds import span
from bot.engine.tree import Node
from bot.errors import Refusal, Remedy
from bot.logs.cells import Cell, Figure, Missing, Stamp, Word, as_count, cell_at
from bot.logs.headings import Role, named_dice
from bot.logs.layout import Layout, Run
from bot.logs.outcomes import COMMON_SIDES, fits, smallest_die
from bot.logs.table import SAMPLE_ROWS, Column, Table, labels
from bot.text import listed

_FACE_ROLES = (Role.FACE, Role.NATURAL, Role.RESULT, Role.ROLL, Role.TOTAL, Role.UNKNOWN)  # likeliest first
_ALSO_FACES = ("#", "no", "nr", "num", "sides")  # where no other column can be
_SUMS = ("total", "sum", "grand total", "grand sum")
_NO_FACE_SEEN = ("unknown", "cocked", "missing", "blank")  # any other gap may stand for a face
_COINCIDENCE = 0.001
_MILD_COINCIDENCE = 0.02  # enough where the counts cannot be rolls
_USUAL_SIDES = 20  # at most; nearly any counts would pass for the rolls of a d100
_MAX_UNNAMED = 3  # columns of whole numbers: face, count and percentage


def headed_tally(table: Table, dice: Node | None, chosen: Column | None) -> Layout | None:
    """A heading such as `Count` says that it is one."""
    columns = _one_tally(table, chosen)
    faces = next((column for role in _FACE_ROLES for column in columns if column.role is role), None)
    faces = faces or next((c for c in columns if c.heading.lower().rstrip(".") in _ALSO_FACES), None)
    counts = [column for column in columns if column.role is Role.COUNT]
    counts = [column for column in counts if column.numeric] or counts  # not the strokes beside them
    if faces is None or not counts:
        return None
    values = faces.numbers
    if len(values) > 3 and not _counts_up(faces) and all(map(_counts_up, counts)):
        return None  # `Count` numbers the rolls
    # Several tallies under one another list their faces in order. Rolls repeat at random.
    in_order = 3 * sum(0 <= b - a <= 1 for a, b in pairwise(values)) >= 2 * (len(values) - 1)
    if in_order or not faces.repeats or chosen in counts:
        return _tally(table, faces, counts, chosen)
    if chosen is None:
        raise _either(faces, counts[0], tally_by=counts[0], rolls_in=faces)
    return None


def bare_tally(table: Table, dice: Node | None, chosen: Column | None) -> Layout | None:
    """Without such a heading, a tally shows by a column that lists each face once."""
    columns = _one_tally(table, chosen)
    keys = [c for c in columns if c.role in _FACE_ROLES and len(c.numbers) > 1 and not c.repeats]
    if not keys or len(table.rows) > SAMPLE_ROWS or (not table.headed and len(columns) > _MAX_UNNAMED):
        return None
    key = max(keys, key=lambda c: (c.role is Role.FACE, _counts_up(c), -max(c.numbers)))
    counts, faces = _count_columns(columns, key), key.numbers
    if not counts or any(_belongs_to_rolls(column, key) for column in table.columns):
        return None
    tally = _tally(table, key, counts, chosen)
    ascending = len(faces) > 2 and faces == sorted(faces)
    if key.role is Role.FACE or (ascending and (chosen is key or key.role is Role.RESULT)):
        return tally

    dice = dice or named_dice(key.heading) or named_dice(counts[0].heading)
    die = dice or smallest_die(faces)
    values = [value for column in counts for value in map(as_count, column.sample) if value is not None]
    if die is None or not fits(faces, die) or not values:
        return None
    low, high = span(die)
    size = high - low + 1 if low is not None and high is not None else max(faces) - min(faces) + 1
    if _counts_up(key):
        return _unless_numbered_rolls(tally, key, values, size, dice, chosen)
    rolled = _rolled_with(values, dice)
    doubt = _COINCIDENCE if rolled or counts[0].role is Role.TOTAL else _MILD_COINCIDENCE
    if (ascending and len(faces) == size) or _by_chance(faces, values, size) < doubt:
        return None if rolled and len(counts) > 1 else tally
    if ascending and not table.headed and len(counts) == 1 and chosen is None:
        raise _either(key, counts[0], tally_by=key, rolls_in=counts[0])
    return None


def few_pairs(table: Table, dice: Node | None, chosen: Column | None) -> Layout | None:
    """`1: 23, 6: 12` is too short to show that it is a tally, but it is not four rolls."""
    columns = [column for column in table.columns if column.whole]
    if not table.paired or len(columns) != 2 or len(table.rows) > _USUAL_SIDES:
        return None
    faces, counts = columns
    if faces.repeats or _counts_up(faces) or chosen is counts:
        return None
    if chosen is faces:
        return _tally(table, faces, [counts], chosen)
    raise _either(faces, counts, tally_by=faces, rolls_in=counts)


def _tally(table: Table, faces: Column, counts: list[Column], chosen: Column | None) -> Layout:
    counts = counts if chosen is None or chosen is faces else [chosen]
    runs = []
    for c in counts:
        name = (c.heading or c.label) if len(counts) > 1 else "" if c.role is Role.COUNT else c.heading
        runs.append(Run(table, partial(_tallied, faces, c), [faces], name, c.dice or faces.dice))
    return Layout(f"as a tally, with faces in {faces.label} and counts in {labels(counts)}", counts, runs)


def _one_tally(table: Table, chosen: Column | None) -> list[Column]:
    """The columns of whole numbers. Of tallies side by side, each with its own faces, the chosen one's."""
    columns = [column for column in table.columns if column.role is Role.COUNT or column.whole]
    starts = [a.index for a, b in pairwise(columns) if a.role in _FACE_ROLES and b.role is Role.COUNT]
    if len(starts) < 2:
        return columns
    if chosen is None:
        raise Refusal(
            f"Columns {listed([str(start + 1) for start in starts])} each start a tally. Pick one by "
            "its number with `column`, or, if they are of one die, put them under one another.",
            remedies=table.picks([column for column in columns if column.index in starts]),
        )
    left = max((start for start in starts if start <= chosen.index), default=0)
    right = min((start for start in starts if start > chosen.index), default=math.inf)
    return [column for column in columns if left <= column.index < right]


def _counts_up(column: Column) -> bool:
    values = column.numbers
    return len(values) > 2 and values[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(values))


def _unless_numbered_rolls(
    tally: Layout, key: Column, values: list[int], size: int, dice: Node | None, chosen: Column | None
) -> Layout | None:
    """A column of 1, 2, 3, ... that fits the die is either its faces or the numbers of the rolls."""
    faces, first = key.numbers, tally.columns[0]
    complete = len(faces) == size
    rolled = _rolled_with(values, dice)
    if not rolled and (complete or faces[0] == 0) and (dice or size <= _USUAL_SIDES):
        return tally
    named_rolls = len(tally.columns) > 1 or first.role is Role.ROLL
    # Counts huddle around their mean, where rolls spread over the die.
    huddled = complete and pvariance(values) <= 2 * fmean(values)
    if chosen or (named_rolls and not huddled) or (dice is None and _USUAL_SIDES < len(faces) < size):
        return None
    # Rolls of a smaller die huddle too.
    if huddled and not named_rolls and (dice or smallest_die([*values, size]) == rolled):
        return replace(tally, how=f"{tally.how} (if those are rolls, set `column` to `{first.index + 1}`)")
    raise _either(key, first, tally_by=key, rolls_in=first)


def _rolled_with(values: list[int], dice: Node | None) -> Node | None:
    """The dice that these would-be counts could as well be rolls of."""
    if dice is None:
        return smallest_die(values) if max(values) <= _USUAL_SIDES else None
    return dice if fits(values, dice) else None


def _belongs_to_rolls(column: Column, key: Column) -> bool:
    """Whether it is a column that no tally has beside its faces."""
    if column.role in (Role.NATURAL, Role.MODIFIER) or any(isinstance(cell, Stamp) for cell in column.sample):
        return True
    return column is not key and column.numeric and column.role in (Role.FACE, Role.RESULT)


def _either(faces: Column, counts: Column, tally_by: Column, rolls_in: Column) -> Refusal:
    return Refusal(
        f"This could be a tally, with faces in {faces.label} and counts in {counts.label}, "
        f"or a list of rolls in {rolls_in.label}. Set `column` to `{tally_by.index + 1}` for the tally, "
        f"or to `{rolls_in.index + 1}` for the rolls.",
        remedies=[
            Remedy("It is a tally", {"column": str(tally_by.index + 1)}),
            Remedy("It is a list of rolls", {"column": str(rolls_in.index + 1)}),
        ],
    )


def _count_columns(columns: list[Column], key: Column) -> list[Column]:
    others = [column for column in columns if column is not key and not _counts_up(column)]
    counts = [column for column in others if column.role in (Role.UNKNOWN, Role.ROLL)] or [
        column for column in others if column.role is Role.TOTAL or column.heading == "#"
    ]
    return counts[:1] + [column for column in counts[1:] if not _is_share(column, counts[0])]


def _is_share(column: Column, counts: Column) -> bool:
    pairs = [(as_count(a) or 0, as_count(b) or 0) for a, b in zip(column.sample, counts.sample, strict=True)]
    total = sum(count for _, count in pairs) or 1
    # `16.667` reads as thousands.
    return any(all(abs(a / scale - 100 * b / total) <= 0.5 for a, b in pairs) for scale in (1, 1000))


def _by_chance(faces: list[int], counts: list[int], size: int) -> float:
    """How often rolls of a die of this size would all differ, and be as well sorted as these."""
    chance = math.prod(max(1 - seen / size, 0) for seen in range(len(faces)))
    for values in (faces, counts):
        if len(set(values)) > 1 and values in (sorted(values), sorted(values, reverse=True)):
            return chance * 2 / math.factorial(min(len(faces), 20))
    return chance


def _tallied(faces: Column, column: Column, table: Table) -> Counter[Cell]:
    _check_thousands(table, column)
    cells: Counter[Cell] = Counter()
    total = 0
    stated = [
        (place, count)
        for place, row in table.asides
        if place > table.places[0]
        and any(isinstance(cell, Word) and cell.lower().startswith(_SUMS) for cell in row)
        and (count := as_count(cell_at(row, column.index))) is not None
    ]
    for place, row in zip(table.places, table.rows, strict=True):
        face, cell = cell_at(row, faces.index), cell_at(row, column.index)
        if cell is None and isinstance(face, int) and not _is_past_its_die(face, faces, column):
            raise Refusal(
                f"{table.has(place, cell, column)}, where the count of `{face}` should be. "
                "Write the count, or 0 if it never came up."
            )
        count = 0 if cell in (None, "-", "–", "—") else as_count(cell)
        if count is None:
            raise Refusal(f"{table.has(place, cell, column)}, which is not a count. Correct it.")
        last = face is None and row is table.rows[-1]
        if count and isinstance(face, Word | None) and (count == total or last):
            stated.append((place, count))  # a total row without the word, or in another language
        elif count and (face is None or (isinstance(face, Missing) and face.lower() not in _NO_FACE_SEEN)):
            raise Refusal(f"{table.has(place, cell, column)}, but no face. Correct it.")
        else:
            cells[face] += count
            total += count
    if stated and total not in (max(stated)[1], sum(count for _, count in stated)):
        raise Refusal(
            f"{table.at(max(stated)[0])} gives a total of `{max(stated)[1]}`, but the counts in "
            f"{column.label} add up to {total}. Correct the tally, or delete that {table.unit}."
        )
    return cells


def _is_past_its_die(face: int, faces: Column, counts: Column) -> bool:
    """A small die's counts stop short, in a table that lists the faces of a larger one."""
    pairs = zip(faces.sample, counts.sample, strict=True)
    top = max((each for each, count in pairs if isinstance(each, int) and count is not None), default=0)
    return face > top and top in (0, *COMMON_SIDES) and max(faces.numbers) > top + 1


def _check_thousands(table: Table, column: Column) -> None:
    """`3.000` may be three, and in `1,3,407` a thousands separator has split the count."""
    if all(isinstance(cell, Figure) and cell.endswith(".000") for cell in column.sample):
        at = table.has(table.places[0], cell_at(table.rows[0], column.index), column)
        raise Refusal(f"{at}, which could be thousands or decimals. Write the counts as plain digits.")
    after = next((c for c in table.columns if c.index == column.index + 1 and not c.heading), None)
    if after is None or not (rest := after.numbers):
        return
    if table.headed or (max(rest) < 1000 and sum(rest) > 20 * sum(column.numbers) > 0):
        raise Refusal(
            f"Column {after.index + 1} has `{rest[0]}` after a count in {column.label}. "
            "Write the counts without commas, or give every column a heading."
        )
