"""Reads a file: finds the layout of each sheet, counts its runs, and puts the series together."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from msgspec.structs import replace

from bot.engine.notation import reading
from bot.engine.tree import Node
from bot.errors import Refusal
from bot.logs.cells import quoted, shortened
from bot.logs.counting import Counted, common_die, count, impossible_values, refuse_impossible
from bot.logs.groups import by_column, check_independent
from bot.logs.layout import Layout
from bot.logs.log import (
    MAX_BYTES,
    MAX_LOGGED_ROLLS,
    MAX_SERIES,
    TOO_LARGE,
    TOO_MANY_ROLLS,
    Log,
    LogOptions,
    Series,
    check_series,
)
from bot.logs.shapes.export import boxcars_export
from bot.logs.shapes.roll20 import roll20_chat
from bot.logs.shapes.tables import table_layout
from bot.logs.sheet import LogSheet
from bot.logs.table import Table, find_table, upright
from bot.logs.text import decode, read_text
from bot.logs.workbook import is_workbook, read_workbook
from bot.text import listed, name_key


def read_log(
    data: bytes,
    filename: str,
    dice: Node | None = None,
    column: str | None = None,
    by: str | None = None,
    skip_impossible: bool = False,
) -> Log:
    """Counts the rolls in a text, CSV or xlsx file, or raises a Refusal. `LogOptions` explains the rest."""
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    column, by = (column or "").strip() or None, (by or "").strip() or None
    pooled = by is not None and by.lower() == "none"
    options = LogOptions(dice, column, None if pooled else by, pooled, skip_impossible)
    filename = PurePath(filename).name
    if is_workbook(data):
        layouts = _layouts(read_workbook(data), filename, options)
    elif chat := roll20_chat(text := decode(data), options):
        layouts = {"": _transcript(chat, options)}
    else:
        layouts = _layouts([read_text(text)], filename, options)
    log = _counted(layouts, shortened(filename), options)
    if not log.series:
        raise Refusal("No rolls were found in that file. Write one a line, or a tally of face and count.")
    check_series(len(log.series))
    if sum(series.rolls for series in log.series) > MAX_LOGGED_ROLLS:
        raise Refusal(TOO_MANY_ROLLS)
    return log


def _layouts(sheets: list[LogSheet], filename: str, options: LogOptions) -> dict[str, Layout]:
    """By the sheet's name, which is left empty where only one has rolls."""
    sheets = [sheet for sheet in sheets if sheet.rows]
    name, _, rest = (options.column or "").partition("!")
    named = [sheet for sheet in sheets if sheet.name.strip().casefold() == name.casefold()]
    if name and named and len(sheets) > 1:
        with _in_sheet(name, keep_to_it=True):
            return _layouts(named[:1], filename, replace(options, column=rest or None))
    for sheet in sheets:
        if export := boxcars_export(sheet, options):
            only = [f"Read only the sheet {quoted(sheet.name)}."] if len(sheets) > 1 else []
            return {"": _transcript(replace(export, notes=only), options)}
    found = {sheet.name: table for sheet in sheets if (table := find_table(upright(sheet)))}
    asked = _having(found, "column", options.column)
    tables = _having(asked, "by", options.by)
    lacking = listed([quoted(name) for name in asked if name not in tables])
    notes = [f"Left out the sheets with no column {quoted(options.by)}: {lacking}."] if lacking else []
    layouts, alone = {}, len(tables) == 1
    for name, table in tables.items():
        with _in_sheet("" if alone else name):
            layout = table_layout(table, f"{name} {filename}" if alone else name, options)
        layouts["" if alone else name] = replace(layout, notes=notes)
    return layouts


def _having(tables: dict[str, Table], option: str, wanted: str | None) -> dict[str, Table]:
    kept = {name: table for name, table in tables.items() if not wanted or table.find(wanted, option)}
    if kept or not tables:
        return kept
    first = next(iter(tables.values()))
    there = listed([*{column.label: None for table in tables.values() for column in table.columns}], limit=8)
    likely = [column for column in first.columns if column.numeric == (option == "column")]
    raise Refusal(
        f"There is no column {quoted(wanted)}. Give `{option}` a heading or a number: {there}.",
        remedies=first.picks(likely, option),
    )


def _transcript(layout: Layout, options: LogOptions) -> Layout:
    runs, table = layout.runs, layout.runs[0].table
    if len(runs) > MAX_SERIES:
        note = f"Kept the {MAX_SERIES} most rolled of {len(runs)}; `dice` picks another."
        layout = replace(layout, runs=runs[:MAX_SERIES], notes=[note, *layout.notes])
    _having({"": replace(table, columns=table.columns[1:])}, "by", options.by)
    by = by_column(table, options)
    return replace(
        layout, how=layout.how + (f", by {by.label}" if by else ""), by=by, unused=table.columns[1:]
    )


@contextmanager
def _in_sheet(name: str, keep_to_it: bool = False) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if keep_to_it:
            for options in (remedy.options for remedy in refusal.remedies if "column" in remedy.options):
                options["column"] = f"{name}!{options['column']}"
        elif name:
            how = "`column` also takes one sheet's name, or `sheet!column`."
            refusal.args = (f"In the sheet {quoted(name)}: {refusal} {how}",)
        raise


def _counted(layouts: dict[str, Layout], filename: str, options: LogOptions) -> Log:
    series, notes, wrong = [], [], []
    runs = [run for layout in layouts.values() for run in layout.runs]
    merging = options.pooled or options.by is not None
    common = common_die(runs) if merging and len(runs) > 1 and not options.dice else None
    for sheet, layout in layouts.items():
        with _in_sheet(sheet):
            found = [one for run in layout.runs if (one := count(run, options.dice, common))]
            series += _series(found, layout, sheet, filename, options)
        wrong += [(sheet and quoted(sheet), one) for one in found if one.impossible]
        assumed = list(dict.fromkeys(note for one in found for note in one.notes))
        notes += [f"Read {layout.how}.", *layout.notes, " ".join(assumed[:4])]
    if wrong and not options.skip_impossible:
        raise refuse_impossible(wrong)
    notes = list(dict.fromkeys(filter(None, notes)))[:3]
    if len(layouts) > 1:
        how = "together" if merging else "apart"
        notes.insert(0, f"Read the sheets {listed([quoted(name) for name in layouts])} {how}.")
    if wrong:
        skipped = sum(sum(one.impossible.values()) for _, one in wrong)
        notes.append(f"Skipped {skipped:,} that the dice cannot show. {impossible_values(wrong)}.")
    return Log(_merged(series, filename, options) if merging else series, notes)


def _series(
    found: list[Counted], layout: Layout, sheet: str, filename: str, options: LogOptions
) -> list[Series]:
    series = []
    for one in found:
        name = one.run.name
        if layout.by:
            groups = one.by(layout.by)
            check_independent(layout.by, groups)
            for group in groups:
                plain = len(found) == 1 or name_key(name) == name_key(group.name)
                series.append(group if plain else replace(group, name=f"{group.name}: {name}"))
        elif one.faces:
            if sheet:
                name = f"{sheet}: {name or sheet}" if len(found) > 1 else sheet
            whole = one.whole([] if options.pooled else layout.unused)
            series.append(replace(whole, name=name if one.run.exact else shortened(name) or filename))
    return series


def _merged(series: list[Series], filename: str, options: LogOptions) -> list[Series]:
    """Adds up those of the same dice, and unless all are pooled, of the same name."""
    alike: dict[tuple[str, Node], list[Series]] = {}
    for one in series:
        alike.setdefault(("" if options.pooled else name_key(one.name), one.dice), []).append(one)
    merged = []
    for (_, dice), parts in alike.items():
        name = parts[0].name if options.by else shortened(reading(dice)) if len(alike) > 1 else filename
        counts = sum((Counter(part.counts) for part in parts), Counter[int]())
        skipped, guessed = sum(part.skipped for part in parts), any(part.guessed for part in parts)
        throws = sum((Counter(part.throws) for part in parts), Counter[tuple[int, ...]]())
        merged.append(
            Series(name, dice, dict(sorted(counts.items())), skipped, guessed=guessed, throws=throws)
        )
    return merged
