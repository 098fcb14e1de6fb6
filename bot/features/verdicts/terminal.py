"""The verdict on a file of rolls."""

from bot.engine.tree import Node
from bot.workers.answer import Answer


def file_fairness(
    data: bytes,
    filename: str,
    dice: Node | None,
    column: str | None,
    by: str | None = None,
    skip_impossible: bool = False,
    planned: bool = False,
) -> Answer:
    from bot.logs.reader import read_log

    log = read_log(data, filename, dice, column, by, skip_impossible)

    from bot.features.verdicts.as_json import fairness
    from bot.features.verdicts.cards.file import file_card
    from bot.logs.reports import log_reports  # after any refusal, since scipy is slow to load

    reports, notes = log_reports(log, planned)
    return Answer(lambda limit: file_card(reports, notes, limit), lambda: fairness(reports, notes))
