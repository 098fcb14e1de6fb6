"""Judges each series of a log, and its groups. This loads scipy, which reading a log does not."""

import math

from msgspec import Struct
from msgspec.structs import replace

from bot import fairness
from bot.engine.tree import single_die
from bot.errors import Refusal
from bot.fairness.results import Assessment, Planned
from bot.fairness.streams import REMARKABLE, Alarm, Stream, alarm_of, distance_alarm, judged_stream
from bot.logs.cells import quoted
from bot.logs.log import MAX_SERIES, Log, Series
from bot.text import listed

Judged = tuple[Series, Stream]


class LogReport(Struct, frozen=True):
    """On one die, column or group of a file."""

    series: Series
    stream: Stream
    assessment: Assessment
    planned: Planned | None = None
    lucky_group: Judged | None = None  # one whose remarkable luck the whole would hide

    @property
    def alarm(self) -> Alarm:
        """The highest of anything that the report shows."""
        return max(
            self.stream.alarm,
            distance_alarm(self.assessment),
            alarm_of(self.planned.verdict) if self.planned else Alarm.ORDINARY,
            Alarm.REMARKABLE if self.lucky_group else Alarm.ORDINARY,
        )


def log_reports(log: Log, planned: bool = False) -> tuple[list[LogReport], list[str]]:
    """With the log's notes, and one on its groups. `planned` says that the length was fixed beforehand."""
    judged, notes = judge_log(log)
    reports = [
        LogReport(
            series,
            stream,
            stream.examined(),
            _planned(series, stream) if planned else None,
            _lucky_group(series, stream),
        )
        for series, stream in judged
    ]
    if planned and len(reports) > 1:
        notes.append("Each planned test stands alone: of several fair dice, 1 in 20 would fail its own.")
    return reports, log.notes + notes


def _lucky_group(series: Series, whole: Stream) -> Judged | None:
    if whole.alarm >= Alarm.REMARKABLE:
        return None
    # Only their luck is read, which no weight changes.
    groups = (_judged(group, 1.0) for groups in series.splits.values() for group in groups)
    lucky = (each for each in groups if each[1].oddity.chance <= REMARKABLE)
    return min(lucky, key=lambda each: each[1].oddity.chance, default=None)


def _planned(series: Series, stream: Stream) -> Planned:
    chances = stream.theory.probabilities
    if single_die(series.dice) is None or not math.isclose(min(chances), max(chances)):
        raise Refusal(
            "A planned test is of one die with equally likely faces, such as `d20`, "
            f"and not of {quoted(stream.theory.dice)}."
        )
    return fairness.planned(stream.counts)


def judge_log(log: Log) -> tuple[list[Judged], list[str]]:
    """Each series, or its groups if one of them is accused. All the weights add up to 1."""
    judged: list[Judged] = []
    accusing: dict[str, None] = {}
    together = []
    for series in log.series:
        weight = 1 / len(log.series) / (2 if series.splits else 1)
        whole = _judged(series, weight)
        splits = {
            label: [_judged(group, weight / len(series.splits) / len(groups)) for group in groups]
            for label, groups in series.splits.items()
        }
        label = max(splits, key=lambda label: max(s.strength for _, s in splits[label]), default=None)
        if label is None or not _stands_out(splits[label], whole):
            judged.append(whole)
            continue
        prefix = f"{series.name}: " if len(log.series) > 1 else ""
        judged += [(replace(group, name=prefix + group.name), stream) for group, stream in splits[label]]
        accusing[label] = None
        together.append(f"{quoted(series.name)} as a whole: {whole[1].judgement.verdict}")
    if not accusing:
        tried = [*{label: None for series in log.series for label in series.splits}]
        note = f"Also judged the rolls by {listed(tried)}, and none is more at fault than the whole."
        return judged, [note] if tried else []
    note = f"Shown by {listed([*accusing])}, since a group stands out ({listed(together, 2)}). "
    if len(judged) > MAX_SERIES:
        note += f"Kept the {MAX_SERIES} most doubtful of {len(judged)}. "
        judged = sorted(judged, key=lambda each: each[1].strength, reverse=True)[:MAX_SERIES]
    return judged, [note + "`by` as `none` pools them."]


def _stands_out(groups: list[Judged], whole: Judged) -> bool:
    """Not where the whole is worse than any group, as when they all share one loaded die."""
    worst = max((stream for _, stream in groups), key=lambda stream: stream.alarm)
    return worst.accused and worst.alarm >= whole[1].alarm


def _judged(series: Series, weight: float) -> Judged:
    return series, judged_stream(series.dice, series.counts, weight)
