"""Splits a table in which a column says which die each row is of."""

from collections import defaultdict

from msgspec.structs import replace

from bot.engine.notation import reading
from bot.engine.tree import Node, pools
from bot.errors import Refusal
from bot.fairness.logs.cells import Cell, Word, cell_at
from bot.fairness.logs.headings import Role, named_dice
from bot.fairness.logs.layout import Layout
from bot.fairness.logs.log import MAX_SERIES
from bot.fairness.logs.table import Column, Table
from bot.fairness.logs.wording import listed, quoted

_MAX_LABELS = 1_000


def die_column(table: Table) -> Column | None:
    for column in table.columns:
        words = [cell for cell in column.sample if isinstance(cell, Word)][:20]
        if words and not column.numeric:
            mostly_filled = 2 * column.sample.count(None) < len(column.sample)
            if column.heading.lower() in ("die", "dice") or (mostly_filled and all(map(named_dice, words))):
                return column
    return None


def split_by_die(
    table: Table, labels: Column, layout: Layout, dice: Node | None
) -> list[tuple[str, Node | None, Table]]:
    """The name, the dice if they are known, and the rows of each die. With `dice`, no other dice."""
    natural = any(column.role is Role.NATURAL for column in layout.columns)
    groups: dict[tuple[str, Node | None], list[int]] = defaultdict(list)
    members: dict[Cell, list[int]] = {}
    label: Cell = None
    for at, row in enumerate(table.rows):
        label = cell_at(row, labels.index) or label  # a name is often written only on its first row
        if label not in members:
            if len(members) == _MAX_LABELS:
                raise Refusal(
                    f"There are too many different dice under {labels.label}. Send a part of the file."
                )
            members[label] = groups[_identity(str(label or "unnamed"), natural)]
        members[label].append(at)
    kept = {(name, own): rows for (name, own), rows in groups.items() if dice is None or own in (dice, None)}
    if not kept or len(kept) > MAX_SERIES:
        names = listed([quoted(name) for name, _ in groups])
        raise Refusal(f"The rolls under {labels.label} are of {names}. Pick one kind with `dice`.")
    return [
        (
            name,
            own,
            replace(table, rows=[table.rows[i] for i in rows], places=[table.places[i] for i in rows]),
        )
        for (name, own), rows in kept.items()
    ]


def _identity(label: str, natural: bool) -> tuple[str, Node | None]:
    dice = named_dice(label)
    if dice is None:
        return label, None
    if natural:
        dice = next(iter(pools(dice)), dice)  # the natural roll of `d20+5` is a d20's
    return (label if " " in label.replace(" + ", "").replace(" - ", "") else reading(dice)), dice
