"""Lays out a table as the first shape that fits it, and says how."""

from msgspec.structs import replace

from bot.engine.notation import reading
from bot.engine.tree import Node
from bot.errors import Refusal
from bot.logs.cells import Word, quoted
from bot.logs.groups import by_column, die_column, numeric_die_column, split_by_die
from bot.logs.headings import DICE_NAME, Role, named_dice, names_a_group
from bot.logs.layout import Layout
from bot.logs.log import LogOptions, check_series
from bot.logs.remarks import check_no_roll_is_skipped, check_remarks
from bot.logs.sections import Section, check_one_die, sections
from bot.logs.shapes import packed, rolls, tallies
from bot.logs.table import Column, Table, labels
from bot.text import listed

SHAPES = (
    tallies.headed_tally,
    tallies.bare_tally,
    tallies.few_pairs,
    packed.faces_in_a_cell,
    rolls.chosen_column,
    rolls.totals,
    rolls.dice_of_a_throw,
    rolls.column_for_each_die,
    rolls.list_of_rolls,  # takes whatever is left
)
_ASIDES_SEARCHED = 200


def table_layout(table: Table, title: str, options: LogOptions) -> Layout:
    """`title` is the name of the sheet or the file, which may name the dice."""
    check_no_roll_is_skipped(table)
    if found := sections(table, options.dice):
        return _section_by_section(found, options)
    return _one_layout(table, title, options)


def _section_by_section(found: list[Section], options: LogOptions) -> Layout:
    kept = [section for section in found if options.dice is None or section.dice in (None, options.dice)]
    if not kept:
        raise Refusal(
            f"That file holds the rolls of {listed([quoted(section.name) for section in found])}. "
            "Leave out `dice`, or pick one kind with it.",
            suggestions=list(dict.fromkeys(reading(each.dice) for each in found if each.dice))[:5],
        )
    layouts, runs = [], []
    for section in kept:
        layouts.append(_one_layout(section.table, "", replace(options, dice=section.dice or options.dice)))
        for run in layouts[-1].runs:
            name = f"{section.name}: {run.name}" if len(layouts[-1].runs) > 1 else section.name
            runs.append(replace(run, name=name, dice=section.dice or run.dice))
    how = f"{layouts[0].how}, split at each line that names a die"
    if left_out := [quoted(section.name) for section in found if section not in kept]:
        how += f"; left out {listed(left_out)}"
    return replace(layouts[0], how=how, runs=runs)


def _one_layout(table: Table, title: str, options: LogOptions) -> Layout:
    check_remarks(table)
    chosen = table.find(options.column) if options.column else None
    sides, by = numeric_die_column(table, chosen), by_column(table, options, chosen)
    # The numbers that name a die or a group are no rolls.
    kept = (replace(c, role=Role.ASIDE, numeric=False, whole=False) if c is by else c for c in table.columns)
    table = replace(table, columns=[c for c in kept if not (sides and c.index == sides.index)])
    layout = next(found for shape in SHAPES if (found := shape(table, options.dice, chosen)))
    if not options.pooled:
        check_series(len(layout.runs))
    hint = _titled_dice(table, layout) or named_dice(title)
    names = sides or die_column(table, layout)
    if not names and not by and len(layout.runs) == 1:
        check_one_die(layout.runs[0])
    runs = split_by_die(table, names, layout, options) if names else layout.runs
    used = {column.index for column in (names, by, *layout.runs[0].columns, *layout.columns) if column}
    unused = [column for column in table.columns if column.index not in used]
    layout = replace(layout, runs=[replace(run, hint=hint) for run in runs], by=by, unused=unused)
    return replace(layout, how=_described(table, layout, names))


def _titled_dice(table: Table, layout: Layout) -> Node | None:
    """The dice that the lines of text name, if they agree and no column names its own."""
    if any(named_dice(column.heading) for column in layout.columns):
        return None
    texts = [text for _, text in table.comments[:_ASIDES_SEARCHED]]
    texts += [
        cell for _, row in table.asides[:_ASIDES_SEARCHED] for cell in row[:10] if isinstance(cell, Word)
    ]
    named = {named_dice(match[0]) for text in texts if (match := DICE_NAME.search(text))}
    return named.pop() if len(named) == 1 else None


def _described(table: Table, layout: Layout, names: Column | None) -> str:
    how = "across: " + layout.how.replace("in column", "in row") if table.unit == "column" else layout.how
    if names:
        how += f", by the dice in {names.label}"
    if layout.by and not (names and names.index == layout.by.index):
        how += f", by {layout.by.label}"
    # A column of names is not ignored: its groups are judged too.
    if ignored := [c for c in layout.unused if c.numeric or not names_a_group(c.heading)]:
        how += f"; ignored {labels(ignored)}"
    if table.asides:
        place, row = table.asides[0]
        text = quoted(" ".join(str(cell) for cell in row[:10] if cell is not None))
        more = f" and {len(table.asides) - 1:,} more" if len(table.asides) > 1 else ""
        how += f"; skipped {table.unit} {place} ({text}){more}"
    return how
