"""The rows of a text file or of one worksheet, without the empty ones, and with the comments apart."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from bot.errors import Refusal
from bot.logs.cells import Row, Word, read_cell
from bot.logs.log import MAX_LOGGED_ROLLS, TOO_MANY_ROLLS

MAX_CELLS = 4 * MAX_LOGGED_ROLLS
MAX_ROWS = MAX_LOGGED_ROLLS + 10_000  # with room for headings
TOO_MANY_CELLS = (
    f"That file spreads over more than {MAX_CELLS:,} cells, which is the limit. "
    "Delete the columns that hold no rolls, and any stray cell far from them."
)
_COMMENT = re.compile(r"#(?!\d*$|\d+[.:)]$)|//")  # a bare `#` heads a counter, and `#12` is one


class LogSheet(Struct, frozen=True):
    name: str
    rows: list[Row]
    places: Sequence[int]  # where each row is in the file
    unit: str = "line"  # what those numbers count
    spaced: bool = False  # only spaces part the cells, so a title falls into cells too
    comments: list[tuple[int, str]] = []  # those that have a line to themselves, by place
    paired: bool = False  # written as `1: 23, 2: 12`


def gather(
    name: str, records: Iterable[tuple[int, Sequence[str]]], unit: str, spaced: bool = False
) -> LogSheet:
    read = lru_cache(20_000)(read_cell)  # a log repeats a few texts a million times
    rows: list[Row] = []
    places = array("L")
    comments: list[tuple[int, str]] = []
    size = 0
    for place, texts in records:
        if not any(texts):
            continue
        size += len(texts)
        if size > MAX_CELLS:
            raise Refusal(TOO_MANY_CELLS)
        if len(rows) > MAX_ROWS:
            raise Refusal(TOO_MANY_ROLLS)
        row = tuple(map(read, texts))
        if type(row[0]) is Word and _COMMENT.match(row[0]):
            comments.append((place, row[0]))
        elif row.count(None) < len(row):
            rows.append(row)
            places.append(place)
    return LogSheet(name, rows, places, unit, spaced, comments)
