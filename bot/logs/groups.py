"""Splits a table's rows by a column: one that names their dice, or one to group them by."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace

from bot.engine.notation import reading
from bot.engine.tree import Node, pools, single_die
from bot.errors import Refusal
from bot.logs.cells import Cell, Word, cell_at, quoted, shortened
from bot.logs.headings import OCCASION, Role, depends_on_the_roll, named_dice, names_a_group
from bot.logs.layout import Layout, Run
from bot.logs.log import MAX_SERIES, POOL, LogOptions, Series
from bot.logs.outcomes import COMMON_SIDES
from bot.logs.table import Column, Table
from bot.text import listed, name_key

_MAX_LABELS = 1_000
_SIZE_HEADING = re.compile(r"((die|dice|# of|number of) )?(sides|size|type)|die|dice", re.IGNORECASE)
_ENOUGH_ROWS = 12  # for rolls not to fall in turn by chance
_ROW_OF_ROLLS = 5  # beside fewer, a name is more likely a player's
_DEPENDENT = (
    "{} seems to depend on the roll, so its groups would make fair dice look biased. "
    "Give `by` a column that was known before the roll, such as the die or the player."
)


def numeric_die_column(table: Table, chosen: Column | None) -> Column | None:
    """The column that gives each row's die by its number of sides, or as die 1, 2 or 3."""
    others = [c for c in table.columns if c.numeric and not _SIZE_HEADING.fullmatch(c.heading)]
    if all(other.role in (Role.COUNT, Role.SHARE, Role.ASIDE) for other in others):
        return None
    headed = (c for c in table.columns if c is not chosen and _SIZE_HEADING.fullmatch(c.heading))
    return next((column for column in headed if column.numeric and _names_dice(column)), None)


def _names_dice(column: Column) -> bool:
    """Under `Die`, the numbers may as well be the rolls."""
    values = column.numbers
    if 1 in values:
        in_turn = max(values) <= 3 or all(b in (1, a, a + 1) for a, b in pairwise(values))
        return in_turn and len(values) >= max(_ENOUGH_ROWS, 3 * len(set(values)))
    return column.role is Role.ASIDE or 4 * sum(value in COMMON_SIDES for value in values) > 3 * len(values)


def die_column(table: Table, layout: Layout) -> Column | None:
    for column in table.columns:
        words = [cell for cell in column.sample if isinstance(cell, Word)][:20]
        if words and not column.numeric:
            mostly_filled = 2 * column.sample.count(None) < len(column.sample)
            if column.heading.lower() in ("die", "dice") or (mostly_filled and all(map(named_dice, words))):
                return column
    first = table.columns[0]
    if layout.bare and len(layout.columns) >= _ROW_OF_ROLLS:
        names = {str(cell) for cell in first.sample if isinstance(cell, Word)}
        stems = {name.rstrip("0123456789: ").lower() for name in names}
        apart = len(stems) > 1 or (len(names) > 1 and stems <= {"die", "dice"})
        if apart and not first.numeric and len(names) <= MAX_SERIES and not any(map(OCCASION.search, names)):
            return first
    return None


def split_by_die(table: Table, labels: Column, layout: Layout, options: LogOptions) -> list[Run]:
    """The runs of each die. With `dice`, those of no other dice."""
    dice = options.dice
    natural = any(column.role is Role.NATURAL for column in layout.columns)
    prefix = "Die " if 1 in labels.numbers else "d"
    groups: dict[tuple[str, Node | None], list[int]] = defaultdict(list)
    # A name is often written only on its first row.
    for label, rows in _rows_by_label(table, labels, lambda cell: not cell).items():
        name = f"{prefix}{label}" if isinstance(label, int) else str(label or "unnamed").rstrip(":")
        groups[_identity(name, natural)] += rows
    kept = {(name, own): rows for (name, own), rows in groups.items() if dice is None or own in (dice, None)}
    if not kept or (len(kept) > MAX_SERIES and not options.pooled):
        names = listed([quoted(name) for name, _ in groups])
        raise Refusal(
            f"The rolls under {labels.label} are of {names}. Pick one kind with `dice`.",
            suggestions=list(dict.fromkeys(reading(own) for _, own in groups if own and own != dice))[:5],
            remedies=[POOL] if kept else [],
        )
    runs = []
    for (name, own), rows in kept.items():
        part = table.part(sorted(rows))
        for run in layout.runs:
            full_name = f"{name}: {run.name}" if name and len(layout.runs) > 1 else name or run.name
            runs.append(replace(run, table=part, name=full_name, dice=run.dice or own))
    return runs


def _rows_by_label(table: Table, column: Column, as_above: Callable[[Cell], bool]) -> dict[Cell, list[int]]:
    members: dict[Cell, list[int]] = defaultdict(list)
    label: Cell = None
    for at, row in enumerate(table.rows):
        label = label if as_above(cell := cell_at(row, column.index)) else cell
        members[label].append(at)
        if len(members) > _MAX_LABELS:
            raise Refusal(
                f"There are too many different names under {column.label}. Send a part of the file."
            )
    return members


def _identity(label: str, natural: bool) -> tuple[str, Node | None]:
    dice = named_dice(label)
    if dice is None:
        return label, None
    if natural:
        dice = next(iter(pools(dice)), dice)  # the natural roll of `d20+5` is a d20's
    return (label if " " in label.replace(" + ", "").replace(" - ", "") else reading(dice)), dice


def by_column(table: Table, options: LogOptions, chosen: Column | None = None) -> Column | None:
    by = table.find(options.by, "by") if options.by else None
    if by and (by is chosen or depends_on_the_roll(by.heading)):
        others = [column for column in table.columns if names_a_group(column.heading) and column is not by]
        raise Refusal(_DEPENDENT.format(by.label), remedies=table.picks(others, "by"))
    return by


def check_independent(by: Column, groups: list[Series]) -> None:
    """Under a heading that does not tell, the values may: they follow from the roll, or are a part of it."""
    if len(groups) < 2 or names_a_group(by.heading):
        return
    faces = [face for group in groups for face in group.counts]
    follows = len(set(faces)) == len(faces) and sum(group.rolls for group in groups) >= 3 * len(faces)
    if follows or _may_be_a_part(by, groups[0].dice):
        raise Refusal(_DEPENDENT.format(by.label))


def groups_of(table: Table, column: Column) -> dict[str, Table]:
    """The rows under each of the column's values, however it is spelt."""
    sparse = 2 * column.sample.count(None) > len(column.sample)
    groups: dict[str, tuple[str, list[int]]] = {}
    for label, rows in _rows_by_label(table, column, lambda cell: sparse and cell is None).items():
        name = shortened(
            f"{column.heading or 'group'} {label}" if isinstance(label, int) else label or "unnamed"
        )
        groups.setdefault(name_key(name).rstrip(".:"), (name, []))[1].extend(rows)
    if len(groups) > MAX_SERIES:
        problem = f"{column.label} has over {MAX_SERIES} values, which is the limit for `by`."
        raise Refusal(f"{problem} Send a part of the file, or pool it with `none`.", remedies=[POOL])
    whole = replace(table, asides=[])  # a tally's total row is not a group's
    return {name: whole.part(sorted(rows)) for name, rows in groups.values()}


def may_matter(column: Column, dice: Node) -> bool:
    """Whether an unused column names a die, a person or a session, and cannot hold a part of the roll."""
    faces = (column.numeric and column.role is Role.ROLL) or _may_be_a_part(column, dice)
    return names_a_group(column.heading) and not faces


def _may_be_a_part(column: Column, dice: Node) -> bool:
    """Beside totals, numbers in no order may be the faces of one of the dice."""
    return column.numeric and single_die(dice) is None and column.numbers != sorted(column.numbers)
