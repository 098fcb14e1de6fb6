"""The verdict on a file of rolls, for the terminal."""

from collections.abc import Callable
from functools import partial

from bot.engine.tree import Expression
from bot.fairness.event_counts import event_to_count
from bot.logs import Log
from bot.ui.card import Card
from bot.workers.answer import Answer


def file_fairness(
    data: bytes,
    filename: str,
    asked: Expression | None,
    column: str | None,
    by: str | None = None,
    skip_impossible: bool = False,
    planned: bool = False,
) -> Answer:
    from bot.logs.reader import read_log
    from bot.logs.workbook import is_workbook

    event = event_to_count(asked)
    read = partial(read_log, data, filename, asked.total if asked else None, column, by, skip_impossible)
    log = _under_the_memory_cap(read) if is_workbook(data) else read()

    from bot.features.verdicts.as_json import fairness
    from bot.features.verdicts.cards.event_count import above, file_count_lines
    from bot.features.verdicts.cards.file import file_card
    from bot.features.verdicts.counted_events import in_file
    from bot.logs.reports import log_reports  # after any refusal, since scipy is slow to load

    reports, notes = log_reports(log, planned)
    counts = in_file([each.series for each in reports], event) if event else []

    def card(limit: int) -> Card:
        verdict = file_card(reports, notes, limit)
        return above(file_count_lines(event, counts), verdict, limit) if event else verdict

    return Answer(card, lambda: fairness(reports, notes, [count for _, count in counts]))


def _under_the_memory_cap(read: Callable[[], Log]) -> Log:
    """In a process of its own, since the workbook reader does not raise at the cap: it ends the process."""
    from bot.workers.apart import run_apart
    from bot.workers.pool import MAX_MEMORY_BYTES

    return run_apart(
        read,
        too_much=f"That workbook takes over {MAX_MEMORY_BYTES >> 30} GB of memory, which is the limit. "
        "Delete any stray cell far from the rolls, or save them as CSV.",
    )
