"""The verdict on a channel's dice, or on an uploaded file's."""

from pathlib import Path

from bot.db.connection import snapshot
from bot.engine.tree import Dice, Expression
from bot.fairness import planned
from bot.fairness.event_counts import event_to_count
from bot.fairness.results import Planned
from bot.features.real_dice.die_tests import DieTestProgress
from bot.features.verdicts import counted_events
from bot.features.verdicts.cards.event_count import above, channel_count_lines, file_count_lines
from bot.features.verdicts.question import FairnessFigures, FairnessQuestion, fairness_figures
from bot.ui.card import Card
from bot.ui.markdown import who
from bot.workers.answer import as_card


def channel_fairness(database: Path, asked: FairnessQuestion) -> Card:
    from bot.fairness.channel_report import channel_reports
    from bot.features.verdicts.cards.channel import channel_card

    figures = _figures(database, asked)
    card = channel_card(figures, channel_reports(figures.history))
    if not asked.event:
        return card
    with snapshot(database) as db:
        counted = counted_events.by_source(db, asked, asked.event)
    whose = who(figures.players[asked.player]) if asked.player else None
    return above(channel_count_lines(asked.event, counted, whose), card)


def channel_details(database: Path, asked: FairnessQuestion) -> Card:
    from bot.fairness.channel_report import channel_reports
    from bot.features.verdicts.cards.channel import channel_details_card

    figures = _figures(database, asked)
    return channel_details_card(figures, channel_reports(figures.history))


def upload_fairness(
    upload: int,
    data: bytes,
    filename: str,
    asked: Expression | None,
    column: str | None,
    by: str | None,
    skip: bool,
) -> tuple[Card, Card]:
    """The report, and its details: the file is not kept, so they cannot be worked out later."""
    from bot.features.verdicts.cards.file import file_details_card, upload_card
    from bot.logs.reader import read_log
    from bot.logs.reports import log_reports

    event = event_to_count(asked)
    reports, notes = log_reports(read_log(data, filename, asked.total if asked else None, column, by, skip))
    card = as_card(upload_card, reports, notes, upload)
    if event:
        card = above(
            file_count_lines(event, counted_events.in_file([each.series for each in reports], event)), card
        )
    return card, file_details_card(reports)


def _figures(database: Path, asked: FairnessQuestion) -> FairnessFigures:
    with snapshot(database) as db:
        return fairness_figures(db, asked)


def verdict(progress: DieTestProgress) -> tuple[Planned, Card]:
    from bot.fairness.streams import judged_stream
    from bot.features.verdicts.cards.die_test import verdict_card

    counts = progress.test.counts
    assert counts
    result = progress.test.verdict or planned(counts)
    stream = judged_stream(Dice(1, progress.die), dict(zip(progress.die.faces, counts, strict=True)), 1.0)
    return result, as_card(verdict_card, progress, result, stream, stream.examined())
