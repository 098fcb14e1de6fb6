"""The reply to "are our dice rigged?" about a file. Its worst report is shown in full."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.fairness.plans import testable_die
from bot.fairness.results import Verdict
from bot.fairness.streams import Alarm, alarm_of
from bot.features.real_dice.die_test_cards import plan_button
from bot.features.recaps.luck_wording import luck_line
from bot.features.verdicts.buttons import FileDetails, JudgeAs
from bot.features.verdicts.cards import wording
from bot.features.verdicts.cards.details import stream_details
from bot.logs.outcomes import other_dice
from bot.logs.reports import Judged, LogReport
from bot.text import MAX_NAME, one_line
from bot.ui.card import (
    BUTTONS_IN_A_ROW,
    MAX_TEXT,
    Button,
    Card,
    Colour,
    cut,
    first_that_fits,
    length,
    lines,
    paragraphs,
)
from bot.ui.charts.panels import headed
from bot.ui.markdown import code, escape_around_code
from bot.ui.numbers import count

_MOST_PANELS = 3


def file_card(reports: list[LogReport], notes: list[str], limit: int = MAX_TEXT) -> Card:
    """For where there are no buttons, so the details follow."""
    card = _summary(_worst_first(reports), notes, limit)
    details = file_details_card(reports, limit - length(card.text) - 2).text
    return replace(card, text=first_that_fits([paragraphs(card.text, details), card.text], limit))


def upload_card(reports: list[LogReport], notes: list[str], upload: int) -> Card:
    reports = _worst_first(reports)
    worst = reports[0].stream
    doubtful = reports[0].alarm in (Alarm.REMARKABLE, Alarm.SUSPICIOUS) and testable_die(worst.dice)
    test = [plan_button(worst.theory.dice, "", urgent=True)] if doubtful else []
    series = reports[0].series
    offers = other_dice(series.counts, series.dice) if series.guessed else []
    if len(offers) > BUTTONS_IN_A_ROW:
        offers = [dice for dice in offers if dice.startswith("d")][:BUTTONS_IN_A_ROW]
    others = tuple(Button(dice, JudgeAs(upload, dice)) for dice in offers)
    card = _summary(reports, notes, MAX_TEXT, "Not that die? Tap the right one." if others else None)
    return replace(
        card, rows=(others,) if others else (), buttons=(*test, Button("Details", FileDetails(upload)))
    )


def file_details_card(reports: list[LogReport], limit: int = MAX_TEXT) -> Card:
    reports = _worst_first(reports)
    each = [
        stream_details(_die(r, reports), r.stream, r.assessment, None, table=len(reports) == 1)
        for r in reports
    ]
    versions = (
        paragraphs(*each[:most], f"-# … and {len(each) - most} more." if each[most:] else None)
        for most in range(len(each), 0, -1)
    )
    return Card(first_that_fits(versions, limit), Colour.QUIET)


def _summary(reports: list[LogReport], notes: list[str], limit: int, advice: str | None = None) -> Card:
    worst = reports[0]
    stream, die, alarm = worst.stream, _die(worst, reports), worst.alarm
    verdict = max((each.assessment.verdict for each in reports), key=lambda each: each.severity)
    luck = wording.luck_section(
        *(_group_luck(worst.lucky_group) if worst.lucky_group else ()),
        wording.reason(stream, die) or wording.unevenness(die, worst.assessment),
        *wording.faces(stream, die),
        *([luck_line(wording.capital(die), stream.luck)] if stream.luck else ()),
    )
    one_die = len(reports) == 1 and not worst.series.splits and bool(testable_die(stream.dice))
    answer = _planned_answer(worst) or wording.answer(verdict, alarm, stream, worst.assessment, one_die)
    headline, source = _headline(worst, die, verdict, one_die), f"{code(_name(worst))} · {_rolls(worst)}"
    versions = (
        paragraphs(
            lines(f"### {headline}", f"-# {source}", advice),
            luck,
            lines(f"{wording.FAULT_QUESTION} {answer}", *_each_die(reports, most)),
            lines(
                f"-# {wording.distance(die, worst.assessment, alarm)}",
                f"-# {wording.GAPS}" if alarm is Alarm.BIASED else None,
                *(f"-# {escape_around_code(cut(note, room))}" for note in notes),
            ),
        )
        for most, room in ((len(reports), 400), (len(reports), 200), (8, 200), (3, 100))
    )
    panels = tuple(
        wording.seen_panel(
            f"{_name(each)}: {count(each.assessment.rolls, 'roll')}", each.stream, each.assessment
        )
        for each in reports[:_MOST_PANELS]
    )
    return Card(
        first_that_fits(versions, limit),
        wording.colour(verdict, alarm),
        panels=headed(panels, headline, source),
    )


def _worst_first(reports: list[LogReport]) -> list[LogReport]:
    return sorted(
        reports,
        key=lambda each: (each.alarm, each.assessment.verdict.severity, each.stream.strength),
        reverse=True,
    )


def _headline(worst: LogReport, die: str, verdict: Verdict, one_die: bool) -> str:
    cause, proviso = worst.stream.judgement.cause, ""
    if worst.planned and _planned_answer(worst):
        cause, proviso = worst.planned.cause, ", by the planned test"
    wrong = f"{die} {wording.fault(cause, worst.stream)}{proviso}"
    lucky = _group(worst.lucky_group) if worst.lucky_group else die
    headline = wording.headline(verdict, worst.alarm, lucky, wrong, one_die)
    return f"{headline} (I guessed {code(worst.stream.theory.dice)})" if worst.series.guessed else headline


def _group(group: Judged) -> str:
    series, stream = group
    return f"{code(one_line(series.name, MAX_NAME))} ({code(stream.theory.dice, 30)})"


def _group_luck(group: Judged) -> Iterator[str]:
    _, stream = group
    if reason := wording.reason(stream, _group(group)):
        yield reason
    yield from wording.faces(stream, _group(group))
    if stream.luck:
        yield luck_line(_group(group), stream.luck)


def _planned_answer(report: LogReport) -> str | None:
    """Where the planned test alone accuses the die, or accuses it more strongly."""
    if report.planned and alarm_of(report.planned.verdict) > report.stream.alarm:
        return "That depends on the number of rolls having been fixed before the first."
    return None


def _each_die(reports: list[LogReport], most: int) -> Iterator[str]:
    for report in reports[:most]:
        stream, verdict = report.stream, report.assessment.verdict
        if len(reports) > 1:
            line = f"- {code(_name(report))}, {_rolls(report)}, TV {report.assessment.tv:.3f}: "
            if stream.accused:
                yield f"{line}**{verdict}**, {wording.fault(stream.judgement.cause, stream)}"
            else:
                luck = "**remarkable luck**, but " if stream.alarm is Alarm.REMARKABLE else ""
                yield f"{line}{luck}{verdict}"
        if planned := report.planned:
            die = wording.capital(_die(report, reports))
            yield f"- {die} as a planned test: **{planned.verdict}**. {wording.planned_odds(planned)}"
    if len(reports) > most:
        yield f"- … and {len(reports) - most} more."


def _rolls(report: LogReport) -> str:
    skipped = f", {report.series.skipped:,} skipped" if report.series.skipped else ""
    return f"{count(report.assessment.rolls, 'roll')} of {code(report.stream.theory.dice, 30)}{skipped}"


def _die(report: LogReport, reports: list[LogReport]) -> str:
    name, dice = _name(report), report.stream.theory.dice
    if len(reports) == 1:
        return f"the {code(dice, 30)}"
    return code(name) if dice.lower() in name.lower().split() else f"{code(name)} ({code(dice, 30)})"


def _name(report: LogReport) -> str:
    return one_line(report.series.name, MAX_NAME) or "rolls"
