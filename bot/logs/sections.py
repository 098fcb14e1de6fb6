"""Cuts a table where a line such as `Blue d6` or `# d6` starts another die's rolls."""

import math
import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.notation import reading
from bot.engine.tree import Node, single_die
from bot.errors import Refusal
from bot.logs.cells import Row, Word, quoted, read_cell, shortened
from bot.logs.headings import DICE_NAME, OCCASION, named_dice
from bot.logs.layout import Run
from bot.logs.log import MAX_SERIES
from bot.logs.outcomes import smallest_die
from bot.logs.sheet import LogSheet
from bot.logs.table import SAMPLE_ROWS, Table, find_table

_LONGEST_NAME = 4  # words
_DIE_IN_WORDS = re.compile(r"(\S+ ){1,2}(die|dice)|(die|dice) #?\w+", re.IGNORECASE)
_ABOUT_THE_SAME_DIE = re.compile(r"\b(same|cocked|dropped|lost|fell|rerolled|damage)\b", re.IGNORECASE)
_HARDLY_EVER = 1e-8
_MOST_SECTIONS = 10 * MAX_SERIES


class Section(Struct, frozen=True):
    name: str
    dice: Node | None  # that its name gives
    table: Table


def sections(table: Table, asked: Node | None) -> list[Section]:
    """One for each name, and none unless the file holds the rolls of more than one die."""
    if table.unit == "column":
        return []
    first, last = table.places[0], table.places[-1]
    lines = [(place, text) for place, text in _lines_of_text(table) if place < last]
    titles = [text for place, text in lines if place < first and _is_name(text)]
    above = [dice for place, text in lines if place < first and (dice := named_dice(text))]
    starts = [(0, titles[-1] if titles else "")]
    current = above[-1] if above else asked
    for place, text in (line for line in lines if line[0] > first):
        dice = named_dice(text)
        if not _is_name(text):
            _check_same_die(table, place, text, dice, current)
        elif not (DICE_NAME.fullmatch(text) and dice == current and (above or len(starts) > 1)):
            starts.append((place, text))
            current = dice or current
        if len(starts) > _MOST_SECTIONS:
            raise Refusal(f"Over {_MOST_SECTIONS} lines name a die, which is the limit. Use a column for it.")
    return _cut(table, starts) if len(starts) > 1 else []


def check_one_die(run: Run) -> None:
    """Whatever a line among the rolls says, those below it must not be plainly of another die."""
    table = replace(run.table, asides=[])  # a tally's total row is not a part's
    lines = [line for line in _lines_of_text(run.table) if table.places[0] < line[0] < table.places[-1]]
    if not 0 < len(lines) <= _MOST_SECTIONS or table.unit == "column":
        return
    cuts = [0, *(bisect_left(table.places, place) for place, _ in lines), len(table.rows)]
    parts = (
        run.count(table.part(range(*ends))) if ends[0] < ends[1] else Counter() for ends in pairwise(cuts)
    )
    above: Counter[int] = Counter()
    for (place, text), part in zip([(0, ""), *lines], parts, strict=True):
        below = Counter({cell: times for cell, times in part.items() if isinstance(cell, int) and times})
        if _stops_short(above, below) or _stops_short(below, above):
            raise Refusal(
                f"The rolls above {table.at(place).lower()} ({quoted(text)}) reach {max(above)}, and those "
                f"below it {max(below)}. If they are different dice, name them there, as in `Blue d6`."
            )
        above += below


def _stops_short(rolls: Counter[int], others: Counter[int]) -> bool:
    """Whether so many rolls would hardly all stay so low, if they were of the same die as the others."""
    if not rolls or not others:
        return False
    higher = sum(times for value, times in others.items() if value > max(rolls))
    if 3 * higher < others.total():
        return False
    as_low = rolls.total() + others.total() - higher
    # The chance that a shuffle of them all would deal none of the higher ones to `rolls`.
    shares = ((as_low - dealt) / (as_low + higher - dealt) for dealt in range(min(rolls.total(), 1000)))
    return math.prod(shares) < _HARDLY_EVER


def _lines_of_text(table: Table) -> list[tuple[int, str]]:
    """Titles, remarks and comments in order. The heading of a lone column is a title too."""
    lines = [(place, text.strip("#/ \t\n,;|")) for place, text in table.comments]
    for place, row in [*table.asides, *_lone_names(table)]:
        lines.append((place, " ".join(str(cell) for cell in row[:10] if cell is not None)))
    if len(table.columns) == 1:
        lines.append((table.places[0] - 1, table.columns[0].heading))
    return sorted((place, shortened(text.strip("-–—=*_~<>:[]() "))) for place, text in lines if text)


def _lone_names(table: Table) -> list[tuple[int, Row]]:
    """In a column of players, a die's name on a line of its own passes for a player without a roll."""
    worded = (row for row in table.rows[:SAMPLE_ROWS] if int in map(type, row))
    names = {cell for row in worded for cell in row[:10] if isinstance(cell, Word)}
    if not names or all(map(_is_name, names)):
        return []
    rows = zip(table.places, table.rows, strict=True)
    return [
        (place, row)
        for place, row in rows
        if int not in map(type, row)
        and any(isinstance(cell, Word) and cell not in names for cell in row[:10])
    ]


def _is_name(text: str) -> bool:
    if len(text.split()) > _LONGEST_NAME or OCCASION.search(text) or _ABOUT_THE_SAME_DIE.search(text):
        return False
    return bool(DICE_NAME.search(text) or _DIE_IN_WORDS.fullmatch(text))


def _check_same_die(table: Table, place: int, text: str, named: Node | None, current: Node | None) -> None:
    """A sentence that names another kind of die may or may not be about the rolls below it."""
    if named is None or single_die(named) is None:
        return
    above = bisect_left(table.places, place)
    earlier = ([cell for cell in column.sample[:above] if isinstance(cell, int)] for column in table.columns)
    if named not in ([current] if current else [smallest_die(numbers) for numbers in earlier if numbers]):
        raise Refusal(
            f"{table.at(place)} ({quoted(text)}) may start the rolls of another die. "
            f"If it does, shorten it to `{reading(named)}`, and if not, delete it."
        )


def _cut(table: Table, starts: list[tuple[int, str]]) -> list[Section]:
    named_at = {place for place, _ in starts}
    asides = [(place, row) for place, row in table.asides if place > table.places[0]]
    every_line = sorted([*zip(table.places, table.rows, strict=True), *asides], key=lambda line: line[0])
    lines = [(place, row) for place, row in every_line if place not in named_at]
    places = [place for place, _ in lines]
    cuts = [*(bisect_left(places, place) for place, _ in starts), len(lines)]
    by_name: dict[str, tuple[str, list[tuple[int, Row]]]] = {}
    for (_, name), start, end in zip(starts, cuts, cuts[1:], strict=False):
        name = name or f"Above {table.at(starts[1][0]).lower()}"
        by_name.setdefault(name.casefold(), (name, _header(table)))[1].extend(lines[start:end])
    found = []
    for name, own in by_name.values():
        if part := find_table(
            LogSheet(name, [row for _, row in own], [place for place, _ in own], table.unit)
        ):
            found.append(Section(name, named_dice(name), part))
    return found


def _header(table: Table) -> list[tuple[int, Row]]:
    """To stand above each section, unless it only names the first die."""
    headings = {column.index: column.heading for column in table.columns}
    if not table.headed or (len(headings) == 1 and _is_name(table.columns[0].heading)):
        return []
    return [(0, tuple(read_cell(headings.get(index, "")) for index in range(max(headings) + 1)))]
