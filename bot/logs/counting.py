"""Settles which dice a run is of, checks each of its cells against them, and counts it whole or in groups."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.notation import reading
from bot.engine.tree import Dice, Node, numbered_die
from bot.errors import Refusal, Remedy
from bot.logs.cells import Cell, Figure, Stamp, Word, read_cell, shortened
from bot.logs.groups import groups_of, may_matter
from bot.logs.layout import Run
from bot.logs.log import Series
from bot.logs.outcomes import assume_die, can_show, could_be, dice_that_fit, fits, zero_face
from bot.logs.table import MAX_COLUMNS, Column, Table
from bot.text import listed

_D10, _D100 = Dice(1, numbered_die(10)), Dice(1, numbered_die(100))
_TENS = set(range(0, 101, 10))
_MOST_LISTED = 10
_LONGEST_LIST = 400  # characters, so that what to do about them still fits in a reply


class Counted(Struct, frozen=True):
    run: Run
    dice: Node
    cells: Counter[Cell]
    faces: dict[Cell, int]  # what each cell that is a roll counts as
    impossible: dict[Cell, int]  # the cells that are neither rolls nor blank, and how often each is there
    notes: list[str]
    guessed: bool  # nothing but the values says which dice these are

    def series(self, name: str, cells: Counter[Cell], table: Table) -> Series:
        counts = {self.faces[cell]: times for cell, times in cells.items() if times and cell in self.faces}
        skipped = cells.total() - sum(counts.values())
        throws = self.run.throws(table) if self.run.throws else {}
        return Series(
            name, self.dice, dict(sorted(counts.items())), skipped, guessed=self.guessed, throws=throws
        )

    def whole(self, unused: list[Column]) -> Series:
        """With its groups under each of these columns that may matter."""
        splits = {}
        for column in unused:
            with suppress(Refusal):  # there are too many groups, or one is no tally by itself
                if may_matter(column, self.dice) and len(groups := self.by(column)) > 1:
                    splits[column.label] = groups
        return replace(self.series(self.run.name, self.cells, self.run.table), splits=splits)

    def by(self, column: Column) -> list[Series]:
        groups = groups_of(self.run.table, column).items()
        series = (self.series(name, self.run.count(part), part) for name, part in groups)
        return [one for one in series if one.counts]


def common_die(runs: list[Run]) -> Dice | None:
    """The die that runs suggest together. A short one may not show it by itself."""
    cells = sum((run.count(run.table) for run in runs if not run.dice), Counter[Cell]())
    numbers = _numbers(cells)
    with suppress(Refusal):
        return assume_die(numbers) if numbers else None
    return None


def count(run: Run, dice: Node | None, common: Dice | None) -> Counted | None:
    """None for a run that holds nothing."""
    cells, dice, notes = run.count(run.table), dice or run.dice, []
    numbers = _numbers(cells)
    faces = {value: value for value, times in numbers.items() if times}
    impossible = {cell: times for cell, times in cells.items() if isinstance(cell, Word | Stamp | Figure)}
    if not faces and not impossible:
        return None
    if not faces and dice is None:
        raise Refusal(
            f"{next(_lines(run, {*impossible}))}, which is not a roll. Pick the rolls with `column`."
        )
    if dice in (None, _D10, _D100) and not run.exact and len(faces) > 2 and numbers.keys() <= _TENS:
        dice, faces = _D10, {value: value // 10 for value in faces}
        faces |= {100: 100} if 0 in faces and 100 in faces else {}  # the top face is 00 or 100, not both
        notes.append("Read 00, 10 … 90 as the ten faces of a tens die, judged as a `d10`.")
    hinted = run.hint if dice is None and run.hint and fits(faces, run.hint) else None
    guessed = dice is None and hinted is None
    if dice is None:
        dice = hinted or (common if common and could_be(numbers, common) else assume_die(numbers))
        source = "the title or file name" if hinted else "the values"
        notes.append(f"Assumed `{reading(dice)}` from {source}; `dice` sets another.")
    if (top := zero_face(dice)) and not run.exact and 0 in faces and top not in faces.values():
        faces[0] = top
        notes.append(f"Read 0 as {top}.")
    possible = can_show(dice)
    rolls: dict[Cell, int] = {value: face for value, face in faces.items() if possible(face)}
    wrong: dict[Cell, int] = {value: numbers[value] for value in faces if value not in rolls}
    return Counted(run, dice, cells, rolls, wrong | dict(impossible.items()), notes, guessed)


def impossible_values(found: list[tuple[str, Counted]]) -> str:
    """Lists them for the whole file, so that all can be corrected at once. Each run comes with its sheet."""
    lines = (line for sheet, one in found for line in _lines(one.run, {*one.impossible}, sheet))
    shown = list(islice(lines, _MOST_LISTED))
    while len("".join(shown)) > _LONGEST_LIST and len(shown) > 1:
        shown.pop()
    more = next(lines, None) or sum(len(one.impossible) for _, one in found) > len(shown)
    shown[1:] = [line[0].lower() + line[1:] for line in shown[1:]]
    return listed([*shown, "so on"] if more else shown, limit=_MOST_LISTED + 1)


def refuse_impossible(found: list[tuple[str, Counted]]) -> Refusal:
    names = {f"`{_rolled_with(one)}`": None for _, one in found}
    wrong = sum(sum(one.impossible.values()) for _, one in found)
    cells = sum((one.cells for _, one in found), Counter[Cell]())
    numbers = _numbers(cells)
    misfit = any(isinstance(cell, int) for _, one in found for cell in one.impossible)
    it = "it" if wrong <= 1 else "them" if wrong <= _MOST_LISTED else f"all {wrong:,}"
    return Refusal(
        f"{impossible_values(found)}, which {listed(list(names))} cannot roll. Correct the file, "
        f"skip {it} with `skip_impossible`, or say what was rolled with `dice` and where with `column`.",
        suggestions=dice_that_fit(numbers) if misfit else [],
        remedies=[Remedy(f"Skip {it}", {"skip_impossible": True})],
    )


def _rolled_with(one: Counted) -> str:
    return shortened(
        one.dice.die.name if one.run.summed and isinstance(one.dice, Dice) else reading(one.dice)
    )


def _lines(run: Run, cells: set[Cell], sheet: str = "") -> Iterator[str]:
    """As in "Line 7 has `51`", for each time that one of these cells is there."""
    if run.summed:
        cells = {read_cell(str(cell)) for cell in cells}
    columns = {column.index: column for column in run.columns}
    last = None  # a heading is not repeated
    for place, row in zip(run.table.places, run.table.rows, strict=True):
        found: Iterable[tuple[int, Cell]] = () if cells.isdisjoint(row) else enumerate(row)
        if run.faces_in:
            found = ((index, face) for index, cell in enumerate(row) for face in run.faces_in(cell))
        for index, cell in found:
            if cell in cells and (index in columns or index >= MAX_COLUMNS):
                column, last = (None if index == last else columns.get(index)), index
                yield run.table.has(place, cell, column) + (f" in {sheet}" if sheet else "")


def _numbers(cells: Counter[Cell]) -> dict[int, int]:
    return {cell: times for cell, times in cells.items() if isinstance(cell, int)}
