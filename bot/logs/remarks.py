"""Refuses skipped lines that may be rolls, or the names of different dice."""

import re
from itertools import pairwise

from bot.errors import Refusal
from bot.logs.cells import Word, cell_at, quoted
from bot.logs.headings import OCCASION, TOTAL
from bot.logs.table import Table

_ROLL_IN_WORDS = re.compile(
    r"(crit\w*( \w+)?|fumble|botch|n(?=\d)|\d+ or \d"
    r"|(about|around|approx\w*|roughly|maybe|probably|perhaps|ca|i think|rolled|an?)\W+(an? )?\d+"
    r"|(nat\w* )?(one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|[a-z]{3,5}teen|twenty))[\W\d]*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\b\d+\b")
_NAMES_A_DIE = re.compile(r"\b(die|dice|d\d+)\b", re.IGNORECASE)
_PLAIN_HEADING = re.compile(r"(rolls?|results?|values?|faces?|nat(ural)?)\W*", re.IGNORECASE)
_MAX_WORDS = 3  # a longer line is prose, unless it ends in a number


def check_no_roll_is_skipped(table: Table) -> None:
    in_place_of_rolls = [
        (place, cell)
        for place, row in table.asides
        for column in table.columns[:10]
        if column.numeric and isinstance(cell := cell_at(row, column.index), Word)
    ]
    for place, text in [*_remarks(table), *in_place_of_rolls]:
        if _ROLL_IN_WORDS.fullmatch(text):
            where = table.at(place) if place else f"The {table.unit} above the rolls"
            raise Refusal(f"{where} has {quoted(text)}, which seems to be a roll. Write it as a number.")


def check_remarks(table: Table) -> None:
    """One short remark passes. Several, or one with a number or like the title, may hide rolls or dice."""
    first, last = table.places[0], table.places[-1]
    names = [(place, text) for place, text in _remarks(table) if place <= last and _is_name(text)]
    among = [(place, text) for place, text in names if place >= first]
    if not among:
        return
    place, text = among[0]
    titles = [title for at, title in names if at < first and title != text and _are_alike(title, text)]
    texts = [*titles[-1:], *(text for _, text in among)]
    doubtful = not _are_numbered_sections(texts) if len(texts) > 1 else _NUMBER.search(text)
    if doubtful:
        raise Refusal(
            f"{table.at(place)} ({quoted(text)}) could be a roll, or name another die. "
            "Write rolls as plain numbers, give each die its own column or file, and start remarks with `#`."
        )


def _remarks(table: Table) -> list[tuple[int, str]]:
    lines = [(0, table.columns[0].heading)] if len(table.columns) == 1 else []
    for place, row in table.asides:
        cells = [cell for cell in row[:10] if cell is not None]
        if cells and isinstance(cells[0], Word) and cells[0] in row[: table.columns[0].index + 1]:
            lines.append((place, " ".join(map(str, cells))))
    return lines


def _is_name(text: str) -> bool:
    words = re.findall(r"\w+", text)
    if not words or _PLAIN_HEADING.fullmatch(text) or any(map(TOTAL.fullmatch, words)):
        return False
    if OCCASION.search(text):
        return words[-1].isdecimal() and text.endswith(f": {words[-1]}")  # `June: 20`, but not `June 20`
    return len(words) <= _MAX_WORDS or words[-1].isdecimal()


def _are_alike(one: str, other: str) -> bool:
    return len(one.split()) == len(other.split()) or all(map(_NAMES_A_DIE.search, (one, other)))


def _are_numbered_sections(texts: list[str]) -> bool:
    """As `Sitzung 1` and `Sitzung 2` are, and `Die 1` and `Die 2` are not."""
    parts = [text.rstrip(":").rpartition(" ") for text in texts]
    return not _NAMES_A_DIE.search(texts[0]) and all(
        a[0] == b[0] and a[2][:9].isdecimal() and b[2] == str(int(a[2][:9]) + 1) for a, b in pairwise(parts)
    )
