"""What a shape makes of a table: where its rolls are, and how to count them."""

from collections import Counter
from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from bot.engine.tree import Node
from bot.logs.cells import Cell, cell_at
from bot.logs.table import Column, Table

Splitter: TypeAlias = Callable[[Cell], list[Cell]]


class Run(Struct, frozen=True):
    """The cells of one series, not yet checked."""

    table: Table
    count: Callable[[Table], Counter[Cell]]  # works on any of the table's rows
    columns: list[Column]  # that hold the faces
    name: str = ""
    dice: Node | None = None  # as the file names them
    hint: Node | None = None  # the dice that a title or the file's name gives
    exact: bool = False  # a program wrote the faces, so 0 is no 10 and 10, 20, 30 are no tens die's
    summed: bool = False  # each column holds one die of a throw
    faces_in: Splitter | None = None  # where a cell holds several faces
    throws: Callable[[Table], Counter[tuple[int, ...]]] | None = None  # the faces behind the totals


class Layout(Struct, frozen=True):
    how: str  # completes "Read ..."
    columns: list[Column]  # of rolls or counts
    runs: list[Run]
    bare: bool = False  # nothing but rolls, as many to a line as fit
    by: Column | None = None
    unused: list[Column] = []
    notes: list[str] = []


def cells_of(column: Column, may_end_early: bool, table: Table) -> Counter[Cell]:
    cells = [cell_at(row, column.index) for row in table.rows]
    while may_end_early and cells and cells[-1] is None:
        cells.pop()  # this die was rolled less often than the others
    return Counter(cells)
