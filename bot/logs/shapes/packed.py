"""The shape in which a cell holds several faces: `2,5`, `2+5`, or a run of digits such as `53636`."""

import re
from collections import Counter
from functools import partial
from itertools import chain

from bot.engine.tree import Dice, Node, numbered_die
from bot.logs.cells import Cell, Figure, cell_at
from bot.logs.headings import Role
from bot.logs.layout import Layout, Run, Splitter
from bot.logs.outcomes import fits, smallest_die
from bot.logs.table import Column, Table, labels

_MAY_HOLD_FACES = (Role.NATURAL, Role.FACE, Role.RESULT, Role.ROLL, Role.UNKNOWN)
_FACES_APART = re.compile(r"[([]?\d{1,3}(?:[ ,;+&/|-]+\d{1,3})+[])]?")
_SHORTEST_RUN_OF_A_D10 = 5  # a shorter number is read without its leading zeros
_SHORTEST_UNNAMED_RUN = 4  # without `dice`, shorter numbers are more likely a large die's rolls
_FEWEST_DIGITS = 20  # fewer may be a typing slip, or a tally's counts


def faces_in_a_cell(table: Table, dice: Node | None, chosen: Column | None) -> Layout | None:
    if dice is not None and not (isinstance(dice, Dice) and dice.plain and dice.die.numbered):
        return None
    columns = [chosen] if chosen else [c for c in table.columns if c.numeric and c.role in _MAY_HOLD_FACES]
    split = partial(_faces, _shortest_run(dice))
    packed = [column for column in columns if _are_packed(column.sample, dice, split, fewest=0)]
    cells = [cell for column in packed for cell in column.sample]
    if not _are_packed(cells, dice, split, _FEWEST_DIGITS):
        return None
    every_cell = [cell for column in columns for cell in column.sample]
    if not table.headed and _are_packed(every_cell, dice, split, _FEWEST_DIGITS):
        packed = columns  # the last run of a line may be a single digit
    elif any(_holds_plain_rolls(column, dice) for column in columns if column not in packed):
        return None  # then the long numbers beside them are ids or dates
    summed = dice if dice and dice.count > 1 else None
    where = f"each cell of {labels(packed)}" if table.headed else "each number or group"
    how = f"{where} as {'one throw' if summed else 'several faces'}"
    apart = [[column] for column in packed] if table.headed else [packed]
    runs = [
        Run(
            table,
            partial(_totals, summed, split, some) if summed else partial(_each_face, split, some),
            some,
            some[0].heading,
            faces_in=None if summed else split,
        )
        for some in apart
    ]
    return Layout(how, packed, runs)


def _shortest_run(dice: Dice | None) -> int | None:
    """The fewest digits that are several faces, or None for a die whose own faces can be that long."""
    if dice is None:
        return _SHORTEST_UNNAMED_RUN
    sides = len(dice.die.faces)
    return 2 if sides < 10 else _SHORTEST_RUN_OF_A_D10 if sides == 10 else None


def _faces(shortest_run: int | None, cell: Cell) -> list[Cell]:
    text = str(cell)
    if isinstance(cell, Figure) and _FACES_APART.fullmatch(text):
        return list(map(int, re.findall(r"\d+", text)))
    if shortest_run and text.isdecimal() and len(text) >= shortest_run:
        return list(map(int, text))
    return [cell]


def _are_packed(cells: list[Cell], dice: Dice | None, split: Splitter, fewest: int) -> bool:
    """Most must be, so that a wrong cell is refused for what it is."""
    written = [cell for cell in cells if isinstance(cell, int | Figure)]
    several = [faces for faces in map(split, written) if len(faces) > 1]
    if not several or 5 * len(several) < 4 * len(written):
        return False
    faces = Counter(face for face in chain.from_iterable(several) if isinstance(face, int))
    in_runs = all(str(cell).isdecimal() for cell in written)
    if in_runs and faces.total() < fewest:
        return False
    if dice is None:
        return fits(faces, Dice(1, numbered_die(8))) if in_runs else smallest_die(faces) is not None
    if dice.count > 1 and all(isinstance(cell, int) and fits([cell], dice) for cell in written):
        return False  # 11 and 12 are totals
    wrong = sum(times for face, times in faces.items() if not fits([face], Dice(1, dice.die)))
    return 10 * wrong <= faces.total()


def _holds_plain_rolls(column: Column, dice: Dice | None) -> bool:
    if not column.repeats or not column.whole:
        return False
    return fits(column.numbers, dice) if dice else smallest_die(column.numbers) is not None


def _cells(columns: list[Column], table: Table) -> Counter[Cell]:
    if len(columns) == 1:
        return Counter(cell_at(row, columns[0].index) for row in table.rows)
    left_out = {column.index for column in table.columns if column not in columns}
    return Counter(
        cell for row in table.rows for at, cell in enumerate(row) if cell is not None and at not in left_out
    )


def _each_face(split: Splitter, columns: list[Column], table: Table) -> Counter[Cell]:
    faces: Counter[Cell] = Counter()
    for cell, times in _cells(columns, table).items():
        for face, in_cell in Counter(split(cell)).items():
            faces[face] += in_cell * times
    return faces


def _totals(dice: Dice, split: Splitter, columns: list[Column], table: Table) -> Counter[Cell]:
    """A cell that is not one whole throw stays as it is, and so is refused unless it is a total."""
    totals: Counter[Cell] = Counter()
    for cell, times in _cells(columns, table).items():
        faces = split(cell)
        shown = [face for face in faces if isinstance(face, int) and face in dice.die.faces]
        totals[sum(shown) if len(shown) == len(faces) == dice.count else cell] += times
    return totals
