"""What is asked of a log, what comes of reading it, and the limits on it."""

from msgspec import Struct

from bot.engine.tree import Node
from bot.errors import Refusal, Remedy

MAX_BYTES = 10 * 1024 * 1024
MAX_LOGGED_ROLLS = 1_000_000
MAX_SERIES = 20
TOO_MANY_ROLLS = "That file holds more than a million rolls, which is the limit. Send a part of it."
TOO_LARGE = "That file is over 10 MB, which is the limit. Send a part of it, or a tally."
POOL = Remedy("Pool them all", {"by": "none"})


class LogOptions(Struct, frozen=True):
    dice: Node | None = None  # one die, whose faces are counted, or an expression, whose totals are
    column: str | None = None  # a heading, a number from 1, a sheet's name, or `sheet!column`
    by: str | None = None  # a column whose values each get a report
    pooled: bool = False  # one report for each kind of dice, whatever the columns and sheets
    skip_impossible: bool = False


class Series(Struct, frozen=True):
    """The rolls that one report judges."""

    name: str
    dice: Node
    counts: dict[int, int]  # by face or total, in ascending order, without zeros
    skipped: int = 0  # blank, unknown or impossible cells
    splits: dict[str, list["Series"]] = {}  # the same rolls in groups, under each column that may matter
    guessed: bool = False  # nothing but the values says which dice these are
    throws: dict[tuple[int, ...], int] = {}  # by the faces of all its dice, where the file has those

    @property
    def rolls(self) -> int:
        return sum(self.counts.values())


class Log(Struct, frozen=True):
    series: list[Series]
    notes: list[str]  # how the file was read, in the same plain text as a refusal


def check_series(count: int) -> None:
    if count > MAX_SERIES:
        raise Refusal(
            f"That file holds {count} sets of rolls, and the limit is {MAX_SERIES}. "
            "Pick one with `column`, or pool them with `by` as `none`.",
            remedies=[POOL],
        )
