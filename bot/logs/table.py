"""Parts a sheet's titles, header, remarks and total rows from its data."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.tree import Node
from bot.errors import Refusal, Remedy
from bot.logs.cells import Cell, Figure, Missing, Row, Stamp, Word, as_count, cell_at, quoted, shortened
from bot.logs.headings import TOTAL, Role, named_dice, role_of
from bot.logs.log import MAX_SERIES
from bot.logs.sheet import MAX_CELLS, LogSheet
from bot.text import listed

MAX_COLUMNS = 1_000  # a longer line can only be a list of rolls
SAMPLE_ROWS = 2_000  # enough to tell what a column is
_TOP_ROWS = 30
_MOST_PICKS = 5
_YEARS = range(1900, 2101)
_STATISTIC = re.compile(r"count|n|min(imum)?|max(imum)?|mode|sd|st\w* ?dev\w*|variance", re.IGNORECASE)
_TITLE_WORD = re.compile(r"d\d+|dice|rolls|test|sided", re.IGNORECASE)  # `My green d20` heads no columns

Pattern = tuple[type, ...]  # the kinds of a row's cells
Usual = dict[int, type]  # by column, the kind that rows of data have there


class Column(Struct, frozen=True, eq=False):
    index: int
    heading: str
    role: Role
    dice: Node | None  # that the heading names
    sample: list[Cell]
    numbers: list[int]  # those of the sample
    numeric: bool
    whole: bool  # numeric, and mostly without fractions

    @property
    def label(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.index + 1}"

    @property
    def repeats(self) -> bool:
        return len(set(self.numbers)) < len(self.numbers)


class Table(Struct, frozen=True):
    rows: list[Row]
    places: Sequence[int]
    unit: str
    columns: list[Column]  # those with a heading or a value
    headed: bool
    asides: list[tuple[int, Row]]  # the titles, remarks and total rows, by place
    comments: list[tuple[int, str]] = []
    paired: bool = False  # written as `1: 23, 2: 12`

    def find(self, wanted: str, option: str = "column") -> Column | None:
        """By heading, or else by number."""
        key = shortened(wanted).casefold()
        named = [column for column in self.columns if shortened(column.heading).casefold() == key]
        if len(named) > 1:
            numbers = listed([str(column.index + 1) for column in named])
            problem = f"Columns {numbers} are all headed {quoted(wanted)}. Give `{option}` a number."
            raise Refusal(problem, remedies=self.picks(named, option))
        return next(iter(named or (column for column in self.columns if str(column.index + 1) == key)), None)

    def picks(self, columns: Sequence[Column], option: str = "column") -> list[Remedy]:
        """A remedy for each of the first few, by its heading where no other column has it."""
        headings = Counter(shortened(column.heading).casefold() for column in self.columns)
        return [
            Remedy(f"Use {c.label.strip('`')}", {option: c.heading})
            if c.heading and headings[shortened(c.heading).casefold()] == 1
            else Remedy(f"Use column {c.index + 1}", {option: str(c.index + 1)})
            for c in columns[:_MOST_PICKS]
        ]

    def part(self, rows: Sequence[int]) -> "Table":
        return replace(self, rows=[self.rows[i] for i in rows], places=[self.places[i] for i in rows])

    def at(self, place: int) -> str:
        return f"{self.unit.capitalize()} {place}"

    def has(self, place: int, cell: Cell, column: Column | None) -> str:
        under = f" under {column.label}" if column and column.heading else ""
        return f"{self.at(place)} has {'a blank' if cell is None else quoted(cell)}{under}"


def labels(columns: Sequence[Column]) -> str:
    return listed([column.label for column in columns])


def upright(sheet: LogSheet) -> LogSheet:
    """Turns a table that runs across, under a row of faces or of roll numbers, so that it runs down."""
    if len(sheet.rows) > _TOP_ROWS + MAX_SERIES:
        return sheet
    rows = [row for row in sheet.rows if sum(isinstance(cell, int | Figure) for cell in row) > 1]
    if len(rows) < 2 or len(rows) * max(map(len, rows)) > MAX_CELLS:
        return sheet
    start = min(next(i for i, cell in enumerate(row) if cell is not None) for row in rows)
    top = [cell for cell in rows[0] if isinstance(cell, int)]
    in_order = len(top) > 2 and top in (list(range(top[0], top[0] + len(top))), list(range(len(top), 0, -1)))
    if all(isinstance(row[start], Word | None) for row in rows[1:]):
        across = in_order or [role_of(str(row[start])) for row in rows[:2]] in (
            [role, Role.COUNT] for role in (Role.FACE, Role.RESULT, Role.ROLL, Role.TOTAL)
        )
    else:
        only_shares_below = all(Figure in map(type, row) for row in rows[2:])
        across = in_order and only_shares_below and isinstance(rows[0][start], int)
    if not across:
        return sheet
    turned = {place: row for place, row in enumerate(zip_longest(*rows), 1) if row.count(None) < len(row)}
    return LogSheet(sheet.name, list(turned.values()), list(turned), "column")


def find_table(sheet: LogSheet) -> Table | None:
    """None for a sheet without a row of data."""
    seen: dict[Pattern, Pattern] = {}
    patterns = [seen.setdefault(one := tuple(map(type, row[:MAX_COLUMNS])), one) for row in sheet.rows]
    usual = _usual_kinds(Counter(patterns))
    if not usual:
        return None
    start, header = _top(sheet, usual)
    remarks = {pattern for pattern in seen if _is_remark(pattern, usual, headed=bool(header))}
    worded = {pattern for pattern in seen if Word in pattern}
    is_data = [
        not (pattern in remarks or (pattern in worded and (row == header or _is_summary(row, usual))))
        for row, pattern in zip(sheet.rows, patterns, strict=True)
    ]
    is_data[:start] = [False] * start
    for at in range(max(start, len(patterns) - _TOP_ROWS), len(patterns) - 1):
        row = sheet.rows[at]
        if not {int, Figure} & set(patterns[at]) and row != header and _is_summary(row, usual):
            is_data[at + 1] = False  # the figure stands under its label
    rows = list(compress(sheet.rows, is_data))
    asides = [
        (place, row)
        for place, row, kept in zip(sheet.places, sheet.rows, is_data, strict=True)
        if not kept and row != header
    ]
    kinds = _kinds(Counter(compress(patterns, is_data)))
    headings = {index: str(cell) for index, cell in enumerate(header[:MAX_COLUMNS]) if cell is not None}
    numbered = "d1" in map(str.lower, headings.values())  # `D1, D2, D3` name no dice
    columns = []
    for index in sorted({*kinds, *headings}):
        heading, held = headings.get(index, ""), kinds[index]
        sample = [cell_at(row, index) for row in rows[:SAMPLE_ROWS]]
        numbers = [cell for cell in sample if isinstance(cell, int)]
        figures = [as_count(cell) for cell in sample if isinstance(cell, Figure)]
        # One number among many words is a remark, but one word among the rolls must not hide them.
        numeric = held[int] >= max(1, held[Word] + held[Stamp])
        whole = numeric and 2 * figures.count(None) <= len(numbers) + len(figures)
        dice = None if numbered else named_dice(heading)
        columns.append(Column(index, heading, role_of(heading), dice, sample, numbers, numeric, whole))
    places = list(compress(sheet.places, is_data))
    if not rows or not columns:
        return None
    return Table(rows, places, sheet.unit, columns, bool(header), asides, sheet.comments, sheet.paired)


def _kinds(patterns: Counter[Pattern]) -> dict[int, Counter[type]]:
    """How many numbers (as `int`), words and stamps each column holds."""
    kinds: dict[int, Counter[type]] = defaultdict(Counter)
    for pattern, times in patterns.items():
        for index, kind in enumerate(pattern):
            if kind in (int, Figure, Word, Stamp):
                kinds[index][int if kind is Figure else kind] += times
    return kinds


def _usual_kinds(patterns: Counter[Pattern]) -> Usual:
    """Only of the columns that most rows with a number fill."""
    kinds = _kinds(Counter({one: times for one, times in patterns.items() if int in one or Figure in one}))
    fullest = max((tally[int] for tally in kinds.values()), default=0)
    return {
        index: max((int, Stamp, Word), key=tally.__getitem__)
        for index, tally in sorted(kinds.items())
        if 2 * tally.total() > fullest
    }


def _top(sheet: LogSheet, usual: Usual) -> tuple[int, Row]:
    """Where the data starts, and the header above it, which may be empty."""
    rows = sheet.rows[:_TOP_ROWS]
    filled = [[cell for cell in row[:MAX_COLUMNS] if cell is not None] for row in rows]
    lone_thousands = sum(
        len(cells) == 1 and isinstance(cells[0], int) and cells[0] >= 1000 for cells in filled
    )
    start, header, best = 0, Row(), (0, 0)
    for at, (row, cells) in enumerate(zip(rows, filled, strict=True)):
        known = sum(isinstance(cell, Word) and role_of(cell) is not Role.UNKNOWN for cell in cells)
        where_rolls_go = [cell_at(row, index) for index, kind in usual.items() if kind is int]
        if at == start and _is_numbered_title(row, cells, usual):
            start = at + 1
        elif not _is_text(row, usual):
            if at == start and len(cells) == lone_thousands == 1 and cells[0] in _YEARS:
                start = at + 1
            elif header or not (isinstance(cells[0], Word) or len(cells) == 1 < len(usual)):
                break  # above a header, `Rolls,240` may yet turn out to be a title
        elif _heads(row, usual, sheet.spaced) and (known, len(cells)) >= best:
            if at == start or known or len(cells) > 1:
                start, header, best = at + 1, row, (known, len(cells))
        elif header and {type(cell) for cell in where_rolls_go} != {Word}:
            break
        elif at == start:
            start = at + 1
    return start, header


def _is_numbered_title(row: Row, cells: Sequence[Cell], usual: Usual) -> bool:
    """Whether it is like `20 sided die test`, or like the `,1,2,3` above a grid."""
    if list(cells) == list(range(1, len(cells) + 1)):
        return len(cells) >= (3 if row[0] is None and 0 in usual else 6)
    words = [cell for cell in cells if isinstance(cell, Word)]
    return (
        isinstance(cells[0], int)
        and Word not in usual.values()
        and len(words) == len(cells) - 1 > 1
        and any(map(_TITLE_WORD.fullmatch, words))
    )


def _is_text(row: Row, usual: Usual) -> bool:
    cells = [(cell_at(row, index), kind) for index, kind in usual.items()]
    numbers = [cell for cell, _ in cells if isinstance(cell, int | Figure)]
    if not numbers:
        unknown_roll = any(kind is int and isinstance(cell, Missing) for cell, kind in cells)
        return not unknown_roll or any(kind is int and isinstance(cell, Word) for cell, kind in cells)
    misplaced = [isinstance(cell, Word) and kind is not Word for cell, kind in cells]
    numbered = numbers == list(range(1, len(numbers) + 1))  # as in `Roll,1,2,3`
    return sum(misplaced) >= len(numbers) or (misplaced[0] and numbered)


def _heads(row: Row, usual: Usual, spaced: bool) -> bool:
    """Whether a row of text names every column of numbers. A counter on the left may go unnamed."""
    cells = [cell_at(row, index) for index, kind in usual.items() if kind is int]
    words = [cell for cell in cells if isinstance(cell, Word)]
    roles = [role_of(word) for word in words]
    if spaced:
        about_dice = Role.UNKNOWN in roles and any(map(_TITLE_WORD.fullmatch, words))
        return len(row) == max(usual) + 1 and not about_dice
    return None not in (cells[1:] or cells) or Role.COUNT in roles[1:]


def _is_remark(pattern: Pattern, usual: Usual, headed: bool) -> bool:
    """Whether a line such as `Session 3` starts with text where the data has none."""
    index, kind = next(((i, kind) for i, kind in enumerate(pattern) if kind is not type(None)), (0, int))
    if kind not in (Word, Stamp) or usual.get(index) in (kind, Word):
        return False
    numbers = pattern.count(int) + pattern.count(Figure)
    if headed or index not in usual:
        return numbers == 0 and (usual.get(index) is int or pattern.count(Word) == 1)
    return numbers <= pattern.count(Word) and (kind is Word or numbers == 0)


def _is_summary(row: Row, usual: Usual) -> bool:
    for index, cell in enumerate(row):
        if type(cell) is not Word or (index and index not in usual):
            continue
        # Among names, `Max` is a player.
        if TOTAL.fullmatch(cell) or (usual.get(index) is not Word and _STATISTIC.fullmatch(cell)):
            # After a roll, `average` is a note on it.
            return int not in map(type, row[:index]) or usual.get(index) is not Word
    return False
