"""What one cell holds. A cell's type is its kind, so the types in a row are its pattern."""

import re
from typing import TypeAlias

from bot.text import one_line


class Word(str):
    """A name, a heading or a remark."""


class Stamp(str):
    """A date or a time."""


class Figure(str):
    """Like a number, but not plainly a whole one: `3.5`, `12%`, `1,234`, `1O`."""


class Missing(str):
    """Stands for a roll that was not written down."""


Cell: TypeAlias = int | Word | Stamp | Figure | Missing | None
Row: TypeAlias = tuple[Cell, ...]

MAX_DIGITS = 15
_LONGEST_PADDED = 4  # digits, as in a counter's `0001`
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00\x1a\u200b-\u200f\ufeff]")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,'’\s]\d{3}){1,4}")
_KINDS = re.compile(
    r"""
      (?P<blank>   [-=_*:]{3,} | ```\w* | [][]? )
    | (?P<missing> [-–—?x.]{1,3} | unknown | unk | n/?a | nan | null | none | missing | blank | cocked
                   | \#(?:n/a|[a-z/0]+[!?]) )
    | ['[]? (?:nat(?:ural)?[ .]*)?
      (?P<number>  [-+]?\d{1,15} (?:[.,]\d{1,20})? (?:e[-+]?\d\d?)? ) []:.)!]?
                   (?:\ *\( (?:[^\d()]* | (?!nat)[a-z]{2}[^()]*) \))?
    | (?P<stamp>   (?:\d{1,4}[-/.]\d\d?[-/.]\d | \d\d?:\d\d
                   | \d\d?[-/. ]+(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)).* )
    | (?P<figure>  \+ | -?inf(?:inity)? | (?!\d+d[\df%]) [^\w\#]*+ \d [\W\d]*+ [a-z]? [\W\d]*+ )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def read_cell(text: str) -> Cell:
    if text.isdecimal():
        # The zeros that start a run of a d10's faces are faces too.
        is_run = len(text) > MAX_DIGITS or (len(text) > _LONGEST_PADDED and text[0] == "0")
        return Figure(text) if is_run else int(text)
    text = _INVISIBLE.sub("", text).strip().replace("−", "-")
    match = _KINDS.fullmatch(text)
    if match is None:
        return Word(text)
    if match["number"] and not _GROUPED.fullmatch(text):
        value = float(match["number"].replace(",", "."))
        if value.is_integer() and abs(value) < 10**MAX_DIGITS:
            return int(value)
    if match.lastgroup == "blank":
        return None
    return Missing(text) if match["missing"] else Stamp(text) if match["stamp"] else Figure(text)


def as_count(cell: Cell) -> int | None:
    """A count is whole, so in one `1,234` and `1.234` can only be thousands."""
    if isinstance(cell, Figure) and _GROUPED.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    return cell if isinstance(cell, int) and cell >= 0 else None


def cell_at(row: Row, index: int) -> Cell:
    return row[index] if index < len(row) else None


def shortened(content: object) -> str:
    """A file's content, made short and harmless for a message."""
    return one_line(str(content)[:160].replace("`", ""), 40)


def quoted(content: object) -> str:
    return f"`{shortened(content) or '?'}`"
