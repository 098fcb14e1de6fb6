"""The shapes in which each cell is a roll, and which columns those are."""

from collections import Counter
from functools import partial
from itertools import chain, pairwise

from bot.engine.notation import reading
from bot.engine.tree import Dice, Die, Node, single_die
from bot.errors import Refusal
from bot.logs.cells import Cell, Figure, Missing, Row, Word, cell_at
from bot.logs.headings import Role, named_dice
from bot.logs.layout import Layout, Run, cells_of
from bot.logs.outcomes import smallest_die
from bot.logs.table import Column, Table, labels

_NEVER_ROLLS = (Role.SHARE, Role.MODIFIER, Role.ASIDE, Role.COUNT)
_SAID_TO_BE_ROLLS = (Role.FACE, Role.RESULT, Role.ROLL)
_ALSO_COUNTERS = ("roll", "rolls", "throw", "throws")
_LONG_RUN = 12  # rolls that never fall, which chance does not give
_WELL_FILLED = 30  # rolls, by which a column has reached the upper half of its die


def chosen_column(table: Table, dice: Node | None, chosen: Column | None) -> Layout | None:
    return _apart(table, [chosen]) if chosen else None


def totals(table: Table, dice: Node | None, chosen: Column | None) -> Layout | None:
    """Totals are judged where `dice` is an expression, or where there is nothing else."""
    rolls, sums = _rolls_and_sums(table)
    if sums and dice is not None and single_die(dice) is None:
        return _apart(table, [column for column in rolls if column.dice == dice] or sums)
    if not rolls and any(column.role in (Role.NATURAL, Role.MODIFIER) for column in table.columns):
        raise _pick(table, sums, f"{sums[0].label} seems to include a modifier, so it is not a die's faces.")
    return None if rolls else _apart(table, sums)


def dice_of_a_throw(table: Table, dice: Node | None, chosen: Column | None) -> Layout | None:
    """`3,4` is one throw, where `dice` is `2d6`."""
    if not (isinstance(dice, Dice) and dice.plain and dice.count == len(columns := _rolls(table)) > 1):
        return None
    for column in columns:
        # Most must be faces, so that a wrong one is refused for what it is.
        faces = 10 * sum(value in dice.die.faces for value in column.numbers) >= 9 * len(column.numbers)
        if not faces or named_dice(column.heading) == dice or (None in column.sample and not table.headed):
            return None
    how = f"each {table.unit} as one throw, adding {labels(columns)}"
    count, throws = partial(_summed, columns, dice.die), partial(_whole_throws, columns, dice.die)
    return Layout(how, columns, [Run(table, count, columns, summed=True, throws=throws)])


def column_for_each_die(table: Table, dice: Node | None, chosen: Column | None) -> Layout | None:
    if not table.headed:
        return None
    _check_not_modified(table, columns := _rolls(table))
    if dice is None or (matching := [column for column in columns if column.dice in (dice, None)]):
        return _apart(table, matching if dice else columns)
    raise Refusal(
        f"No column is of `{reading(dice)}`: there is {labels(columns)}. "
        "Leave out `dice`, or pick one with `column`.",
        suggestions=list(dict.fromkeys(reading(column.dice) for column in columns if column.dice))[:5],
    )


def list_of_rolls(table: Table, dice: Node | None, chosen: Column | None) -> Layout:
    """Without a header, every number is a roll of the same dice."""
    _check_not_modified(table, columns := _rolls(table))
    _check_alike(table, columns)
    left_out = {column.index for column in table.columns if column not in columns}
    many = "every number as a roll of the same dice (`column` picks one column)"
    how = many if len(columns) > 1 else f"one roll a {table.unit}"
    return Layout(how, columns, [Run(table, partial(_pooled, left_out), columns)], bare=True)


def _apart(table: Table, columns: list[Column]) -> Layout:
    several = len(columns) > 1
    runs = [
        Run(table, partial(cells_of, c, several), [c], c.heading or (c.label if several else ""), c.dice)
        for c in columns
    ]
    return Layout(f"the rolls in {labels(columns)}", columns, runs)


def _summed(columns: list[Column], die: Die, table: Table) -> Counter[Cell]:
    sums: Counter[Cell] = Counter()
    for throw, times in _throws(columns, table).items():
        faces = [cell for cell in throw if isinstance(cell, int) and cell in die.faces]
        wrong = [cell for cell in throw if cell not in faces and not isinstance(cell, Missing | None)]
        # A wrong face is kept as text, since as a number it could pass for a total.
        sums[Figure(wrong[0]) if wrong else sum(faces) if len(faces) == len(throw) else None] += times
    return sums


def _whole_throws(columns: list[Column], die: Die, table: Table) -> Counter[tuple[int, ...]]:
    whole: Counter[tuple[int, ...]] = Counter()
    for throw, times in _throws(columns, table).items():
        faces = tuple(cell for cell in throw if isinstance(cell, int) and cell in die.faces)
        if len(faces) == len(throw):
            whole[faces] = times
    return whole


def _throws(columns: list[Column], table: Table) -> Counter[tuple[Cell, ...]]:
    return Counter(zip(*([cell_at(row, c.index) for row in table.rows] for c in columns), strict=True))


def _pooled(left_out: set[int], table: Table) -> Counter[Cell]:
    cells = Counter(chain.from_iterable(table.rows))
    if left_out:
        end = max(left_out) + 1
        cells -= Counter(cell for row in table.rows for i, cell in enumerate(row[:end]) if i in left_out)
    for label in [cell for cell in cells if isinstance(cell, Word) and cell.endswith(":")]:
        del cells[label]
    if cells.pop(None, 0):
        cells[None] = sum(_gaps(row, left_out) for row in table.rows if None in row)
    return cells


def _gaps(row: Row, left_out: set[int]) -> int:
    """Only a gap between rolls is a skipped one: other blanks pad short lines."""
    filled = [index for index, cell in enumerate(row) if cell is not None and index not in left_out]
    return sum(row[i] is None and i not in left_out for i in range(filled[0], filled[-1])) if filled else 1


def _rolls_and_sums(table: Table) -> tuple[list[Column], list[Column]]:
    """The columns of numbers, without the counters, modifiers and the like."""
    numeric = [column for column in table.columns if column.numeric]
    columns = [c for c in numeric if c.role not in _NEVER_ROLLS and (c.heading or not table.headed)]
    if len(numeric) > 1:
        # In a wide block of rolls, some column in the middle counts up by chance.
        edges = numeric if table.headed else [*numeric[:2], numeric[-1]]
        spare = {c for c in edges if _is_bookkeeping(c, first=table.headed or c is numeric[0])}
        spare |= {c for c in numeric if c.role is Role.UNKNOWN and not c.whole} | _in_comments(table, numeric)
        columns = [c for c in columns if c not in spare] or [c for c in columns if c.repeats]
    if not columns:
        raise _pick(table, numeric, f"Nothing in {labels(numeric or table.columns)} looks like rolls.")
    sums = [column for column in columns if column.role is Role.TOTAL or _adds_up(column, columns)]
    sums += [column for column in columns if _is_modified(column, numeric)]
    return [column for column in columns if column not in sums], sums


def _rolls(table: Table) -> list[Column]:
    """Those whose headings say that they are rolls, and any others that are plainly of the same die."""
    columns, _ = _rolls_and_sums(table)
    natural = [column for column in columns if column.role is Role.NATURAL]
    named = natural or [column for column in columns if column.role in _SAID_TO_BE_ROLLS]
    if len(named) > 1 and any(column.role is Role.RESULT for column in named):
        raise _pick(table, named, f"{labels(named)} could each be the rolls.")
    return [c for c in columns if not named or c in named or _is_rolled_like(c, named[0])]


def _is_bookkeeping(column: Column, first: bool) -> bool:
    """A counter, which may restart, or a number that never falls, such as a session's or a date's."""
    values = column.numbers
    steps = list(pairwise(values))
    rises = sum(b == a + 1 for a, b in steps)
    restarts = sum(b in (values[0], 1) for a, b in steps if b != a + 1)
    if rises == len(steps) > 1 and (rises > 4 or (first and values[0] in (0, 1))):
        return True
    unnamed = column.role is Role.UNKNOWN
    if len(values) < _LONG_RUN or not (unnamed or column.heading.lower() in _ALSO_COUNTERS):
        return False
    if 2 * rises >= len(steps) and rises + restarts >= 0.95 * len(steps):
        return True
    in_order = values in (sorted(values), sorted(values, reverse=True))
    return in_order and (unnamed or not column.repeats)


def _adds_up(column: Column, columns: list[Column]) -> bool:
    """Whether the last column is the sum of the others, whatever its heading."""
    if column is not columns[-1] or len(columns) < 3 or len(column.numbers) < 3:
        return False
    rows = zip(*(other.sample for other in columns), strict=True)
    whole = [cells for row in rows if len(cells := [c for c in row if isinstance(c, int)]) == len(row)]
    return len(whole) > 2 and all(sum(row[:-1]) == row[-1] for row in whole)


def _is_modified(column: Column, numeric: list[Column]) -> bool:
    """Whether a `Result` is a roll plus the modifiers."""
    if column.role is not Role.RESULT:
        return False
    modifiers = [other for other in numeric if other.role is Role.MODIFIER]
    return any(_adds_up(column, [roll, *modifiers, column]) for roll in numeric if roll.role is Role.ROLL)


def _in_comments(table: Table, numeric: list[Column]) -> set[Column]:
    """The columns that only a few lines reach, all of them with words after their rolls."""
    start = numeric[0].index
    worded = [c.index for c in table.columns if c.index > start and not c.numeric]
    if table.headed or len(worded) < 2:  # more rolls may follow a single word
        return set()
    words = worded[0]
    plain = (len(row) for row in table.rows if len(row) > words and Word not in map(type, row[start:]))
    longest = max(plain, default=words)
    return {c for c in numeric if c.index >= longest and 2 * len(c.numbers) <= len(c.sample)}


def _is_rolled_like(column: Column, rolls: Column) -> bool:
    ours, theirs = set(column.numbers), set(rolls.numbers)
    gains = [b - a for a, b in zip(rolls.numbers, column.numbers, strict=False)]
    return (
        column.role is Role.UNKNOWN
        and len(gains) >= _LONG_RUN
        and min(gains) < 0 < max(gains)  # a total stays on one side of its roll
        and smallest_die(ours) == smallest_die(theirs) is not None
        and len(ours) >= 0.7 * len(theirs)
    )


def _check_not_modified(table: Table, columns: list[Column]) -> None:
    """Of two columns that say nothing of themselves, one may be the other plus a modifier."""
    if [column.role for column in columns] != [Role.UNKNOWN] * 2:
        return
    for low, high in (columns, columns[::-1]):
        pairs = zip(low.sample, high.sample, strict=True)
        gains = [b - a for a, b in pairs if isinstance(a, int) and isinstance(b, int)]
        if gains and min(gains) >= 0 and len(gains) - gains.count(0) >= _LONG_RUN:
            raise _pick(table, columns, f"As {high.label} is never below {low.label}, it may hold totals.")


def _check_alike(table: Table, columns: list[Column]) -> None:
    """Columns that are plainly not of one die must not be pooled."""
    tops = {column: max(column.numbers) for column in columns if len(column.numbers) >= _WELL_FILLED}
    if tops:
        low, high = min(tops, key=tops.__getitem__), max(tops, key=tops.__getitem__)
        if 3 * sum(value > tops[low] for value in high.numbers) > len(high.numbers):
            ends = f"{low.label} stop at {tops[low]}, and those in {high.label} reach {tops[high]}"
            raise _pick(table, columns, f"The values in {ends}, so they are not one die's.")


def _pick(table: Table, columns: list[Column], problem: str) -> Refusal:
    return Refusal(f"{problem} Name the column of rolls with `column`.", remedies=table.picks(columns))
