"""The bot's own export of a channel's rolls."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial

from msgspec.structs import replace

from bot.engine.limits import MAX_CHARACTERS
from bot.engine.notation import reading, recall_total
from bot.engine.roller import replay
from bot.engine.tree import Expression, Node, single_die
from bot.errors import Refusal
from bot.logs.cells import Cell, Word, cell_at, quoted, read_cell
from bot.logs.layout import Layout
from bot.logs.log import LogOptions
from bot.logs.shapes.transcripts import Entry, runs_of
from bot.logs.sheet import LogSheet
from bot.logs.table import Table

_NEEDED = ("source", "dice", "total", "faces")
_GROUPS = ("session", "player", "label")
_TOP_ROWS = 30


def boxcars_export(sheet: LogSheet, options: LogOptions) -> Layout | None:
    headers = ([str(cell).lower() for cell in row[:100]] for row in sheet.rows[:_TOP_ROWS])
    at, header = next(((at, one) for at, one in enumerate(headers) if set(_NEEDED) <= set(one)), (0, []))
    if not header:
        return None
    dice, wanted = options.dice, (options.column or "").lower()
    if wanted not in ("", "faces", "total") or (wanted == "total" and dice is None):
        raise Refusal("This is a Boxcars export. Leave out `column`, and choose rolls with `dice`.")
    summed = dice if wanted == "total" or single_die(dice) is None else None
    groups = [name for name in _GROUPS if name in header]
    entries = _entries(sheet, at, [header.index(name) for name in (*_NEEDED, *groups)], summed)
    what = f"the totals of `{reading(summed)}`" if summed else "the natural faces"
    apart = "" if options.pooled else ", with the bot's dice and physical dice apart"
    runs = runs_of(entries, groups, sheet.unit, dice)
    if summed:
        runs = [replace(run, throws=partial(_throws, summed)) for run in runs]
    return Layout(f"as a Boxcars export: {what}{apart}", [], runs)


def _entries(sheet: LogSheet, header_at: int, indexes: list[int], summed: Node | None) -> Iterator[Entry]:
    for place, row in zip(sheet.places[header_at + 1 :], sheet.rows[header_at + 1 :], strict=True):
        source, text, total, faces, *groups = (cell_at(row, index) for index in indexes)
        if row == sheet.rows[header_at] or (faces is None and total is None):
            continue
        suffix = f" ({str(source).lower()})"
        if suffix not in (" (bot)", " (physical)"):
            raise _wrong(sheet, place, f"the source {quoted(source or '')}, not `bot` or `physical`")
        rolled = _parsed(str(text).removeprefix("'")) if summed or faces is None else None
        if summed is None and faces is None:
            if rolled and suffix == " (physical)":  # only its total was entered
                yield place, rolled, suffix, (total, *groups)
        elif summed is None:
            for entry in str(faces).split():
                if (thrown := _faces(entry)) is None:
                    raise _wrong(sheet, place, f"{quoted(entry)}, which is not a die and its face")
                yield from ((place, die, suffix, (face, *groups)) for die, face in thrown)
        elif rolled == summed:
            yield place, summed, suffix, (total, *groups, faces)


def _throws(dice: Node, table: Table) -> Counter[tuple[int, ...]]:
    """Of the rows whose faces, which are in the last cell, make their total."""
    throws: Counter[tuple[int, ...]] = Counter()
    for (total, text), times in Counter((row[0], row[-1]) for row in table.rows).items():
        cells = (face for entry in str(text).split() for _, face in _faces(entry) or ())
        faces = tuple(face for face in cells if isinstance(face, int))
        with suppress(StopIteration, Refusal):  # too few faces for those dice, or too many dice
            if replay(Expression(dice), faces).total == total:
                throws[faces] += times
    return throws


def _wrong(sheet: LogSheet, place: int, what: str) -> Refusal:
    return Refusal(f"{sheet.unit.capitalize()} {place} has {what}.")


@lru_cache(maxsize=1024)
def _faces(entry: str) -> list[tuple[Node, Cell]] | None:
    """Of `d6:3`, or of `d{1,1,2}:1,2`. A wrong face stays text. A die of one value has none to judge."""
    name, _, shown = entry.rpartition(":")
    if (dice := _parsed(name)) is None or (die := single_die(dice)) is None:
        return None
    faces = map(read_cell, shown.split(",") if die.faces[0] != die.faces[-1] else ())
    return [(dice, f if isinstance(f, int) and f in die.faces else Word(f"{name}:{f}")) for f in faces]


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Node | None:
    try:
        return recall_total(text) if len(text) <= MAX_CHARACTERS else None
    except Refusal:
        return None
