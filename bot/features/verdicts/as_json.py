"""The verdicts on a file as JSON."""

from collections.abc import Sequence

from bot.fairness.event_counts import EventCount
from bot.logs.reports import LogReport
from bot.ui.as_json import Json


def fairness(reports: Sequence[LogReport], notes: list[str], events: Sequence[EventCount] = ()) -> Json:
    """If an event was asked about, there is a count of it for each report."""
    each = [_report(report) for report in reports]
    for report, event in zip(each, events, strict=False):
        report["event"] = {name: getattr(event, name) for name in ("rolls", "times", "expected", "tail")}
    return {"reports": each, "notes": notes}


def _report(report: LogReport) -> Json:
    theory, assessment, planned = report.stream.theory, report.assessment, report.planned
    unseen = {int(label): 0 for label in theory.labels if label.removeprefix("-").isdecimal()}
    figures = ("rolls", "tv", "expected_tv", "p_value", "log10_evidence", "tv_upper_bound", "verdict")
    return {
        "name": report.series.name,
        "dice": theory.dice,
        "guessed": report.series.guessed,
        "skipped": report.series.skipped,
        "counts": dict(sorted((unseen | report.series.counts).items())),
        **{name: getattr(assessment, name) for name in figures},
        **({"planned": {"p_value": planned.p_value, "verdict": planned.verdict}} if planned else {}),
    }
