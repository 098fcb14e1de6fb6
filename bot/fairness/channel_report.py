"""Judges every stream that a question about a channel covers, and picks the one to show in full."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.notation import recall_total
from bot.engine.tree import D6, D20
from bot.errors import Refusal
from bot.fairness.examination import outliers
from bot.fairness.history import History, LatestTest, Tally, merged, merged_by
from bot.fairness.luck import interest
from bot.fairness.results import Assessment, Outlier, StreamVerdict, Verdict
from bot.fairness.streams import Alarm, Stream, alarm_of, distance_alarm, judged_stream
from bot.fairness.verdict import DOUBLES_RATE, judge_doubles
from bot.fairness.weights import (
    COMMON_DICE,
    DOUBLES_WEIGHT,
    PHYSICAL_PLAYERS_SHARE,
    named_die_weight,
    stream_weight,
)

MOST_STREAMS = 150  # for each source


class DoublesRate(Struct, frozen=True):
    count: Outlier
    throws: int
    judgement: StreamVerdict | None  # only the whole table's rate is a stream

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict if self.judgement else Verdict.TOO_FEW

    @property
    def alarm(self) -> Alarm:
        return alarm_of(self.verdict, self.count.chance)


class SourceReport(Struct, frozen=True):
    """On one source of dice."""

    source: str
    verdict: Verdict
    shown: Stream
    assessment: Assessment  # of `shown`
    dice: list[Stream]  # each kind and each named die, and any player's that stands out: the worst first
    luck: list[Stream]  # each player's and named die's of the kind shown, the luckiest first
    d20: Stream | None  # unless it is the kind shown
    oddest: Stream  # of those that have a line, the one with the least likely luck
    doubles: DoublesRate | None
    left_out: int  # streams past the limit
    tests: dict[tuple[str, str], LatestTest]

    @property
    def alarm(self) -> Alarm:
        """The highest of anything that the report shows."""
        parts = (self.oddest, *self.luck, self.doubles)
        return max(self.shown_alarm, distance_alarm(self.assessment), *(part.alarm for part in parts if part))

    @property
    def shown_alarm(self) -> Alarm:
        return _with_test(self.shown, self.tests)

    def test_of(self, stream: Stream) -> LatestTest | None:
        return _test_of(stream, self.tests)


class _Unjudged(NamedTuple):
    """Rolls that are yet to be judged."""

    dice: str
    counts: Counter[int]
    weight: float
    player: int | None = None
    die_name: str = ""
    whole_die: Counter[int] | None = None  # where these are one player's share of a named die's rolls


def channel_reports(history: History) -> list[SourceReport]:
    """One for each source that has rolls to judge, the worst first."""
    by_source = {source: [t for t in history.tallies if t.source == source] for source in ("bot", "physical")}
    reports = [
        report for source, tallies in by_source.items() if (report := _report(history, source, tallies))
    ]
    return sorted(reports, key=_precedence, reverse=True)


def _precedence(report: SourceReport) -> tuple[int, ...]:
    """A handful of unusual rolls from one source does not go before a verdict on the other."""
    return max(report.alarm, Alarm.UNUSUAL), report.verdict.severity, report.alarm, report.assessment.rolls


def _report(history: History, source: str, tallies: list[Tally]) -> SourceReport | None:
    counted = [t for t in tallies if t.kind != "doubles" and history.dice in (None, t.dice)]
    groups = sorted(
        _of_one_name(history, counted) if history.die_name else _groups(history, source, counted),
        key=lambda group: (group.dice not in COMMON_DICE, -group.counts.total()),
    )
    streams = _without_echoes(list(_judged(groups[:MOST_STREAMS], history)))
    overall = [stream for stream in streams if stream.player == history.player or stream.die_name]
    if not overall:
        return None
    standing_out = [stream for stream in streams if _with_test(stream, history.tests) > Alarm.UNUSUAL]
    standing_out.sort(key=lambda stream: (_with_test(stream, history.tests), _concern(stream)), reverse=True)
    shown = standing_out[0] if standing_out else max(overall, key=_interest)
    doubles = _doubles(history, tallies)
    verdicts = [*(stream.judgement.verdict for stream in streams), *([doubles.verdict] if doubles else [])]
    d20s = (s for s in overall if s.theory.dice == D20.name != shown.theory.dice)
    luck = _by_luck(s for s in streams if s.theory.dice == shown.theory.dice and (s.player or s.die_name))
    return SourceReport(
        source=source,
        verdict=max(verdicts, key=lambda verdict: verdict.severity),
        shown=shown,
        assessment=shown.examined(),
        dice=_distinct([*standing_out, shown, *_one_by_one(overall)]),
        luck=luck,
        oddest=shown if standing_out else min([shown, *overall, *luck], key=lambda s: s.oddity.chance),
        d20=next(d20s, None),
        doubles=doubles,
        left_out=max(len(groups) - MOST_STREAMS, 0),
        tests=history.tests,
    )


def _test_of(stream: Stream, tests: dict[tuple[str, str], LatestTest]) -> LatestTest | None:
    """A test is of the die, and not of one player's share of its rolls."""
    return None if stream.player else tests.get((stream.die_name, stream.theory.dice))


def _with_test(stream: Stream, tests: dict[tuple[str, str], LatestTest]) -> Alarm:
    test = _test_of(stream, tests)
    return max(stream.alarm, alarm_of(test.result.verdict)) if test else stream.alarm


def _of_one_name(history: History, tallies: list[Tally]) -> Iterator[_Unjudged]:
    for dice, counts in merged_by(tallies, lambda tally: tally.dice).items():
        yield _Unjudged(dice, counts, 1 / history.named_dice, die_name=history.die_name or "")


def _groups(history: History, source: str, tallies: list[Tally]) -> Iterator[_Unjudged]:
    def weight(player: int | None, dice: str) -> float:
        found = stream_weight(
            None if player is None else history.seats[player], dice, history.ranks.get(dice)
        )
        return found * PHYSICAL_PLAYERS_SHARE if player and source == "physical" else found

    # A named die answers for its own faces, whoever threw it.
    named = [tally for tally in tallies if tally.die_name and tally.kind == "faces"]
    others = [tally for tally in tallies if not (tally.die_name and tally.kind == "faces")]
    pooled = merged_by(tallies, lambda tally: tally.dice)
    own = (tally for tally in named if history.player in (None, tally.player))
    asked = merged_by(own, lambda tally: (tally.die_name, tally.dice))
    for (name, dice), counts in merged_by(named, lambda tally: (tally.die_name, tally.dice)).items():
        own_weight = named_die_weight(history.named_dice)
        if counts == pooled[dice]:  # it is the only die of its kind, and so is everyone's stream too
            own_weight = max(own_weight, weight(None, dice))
            pooled[dice] = Counter()
        if asked.get((name, dice)) == counts:
            yield _Unjudged(dice, counts, own_weight, die_name=name)
        elif (name, dice) in asked:
            yield _Unjudged(dice, asked[name, dice], own_weight, history.player, name, whole_die=counts)
    if history.player is None:
        yield from (_Unjudged(dice, counts, weight(None, dice)) for dice, counts in pooled.items() if counts)
    for (player, dice), counts in merged_by(others, lambda tally: (tally.player, tally.dice)).items():
        if history.player in (None, player):
            yield _Unjudged(dice, counts, weight(player, dice), player)


def _judged(groups: list[_Unjudged], history: History) -> Iterator[Stream]:
    for dice, counts, weight, player, die_name, whole_die in groups:
        try:
            stream = judged_stream(recall_total(dice), counts, weight, player, die_name)
            yield (
                _no_worse_than(stream, judged_stream(stream.dice, whole_die, weight)) if whole_die else stream
            )
        except Refusal:  # a die with one outcome is no stream
            if history.dice:
                raise


def _no_worse_than(share: Stream, whole_die: Stream) -> Stream:
    """A share has no weight of its own, so it may only repeat an accusation of the whole die."""
    most = whole_die.judgement.verdict if whole_die.accused else Verdict.NO_BIAS
    if share.judgement.verdict.severity <= most.severity:
        return share
    return replace(share, judgement=replace(share.judgement, verdict=most))


def _without_echoes(streams: list[Stream]) -> list[Stream]:
    """Everyone's rolls of a kind are no second finding where one named die accounts for them."""

    def accounted_for(pooled: Stream) -> bool:
        return any(
            named.die_name
            and named.theory.dice == pooled.theory.dice
            and named.alarm >= pooled.alarm > Alarm.UNUSUAL
            for named in streams
        )

    return [stream for stream in streams if stream.player or stream.die_name or not accounted_for(stream)]


def _one_by_one(overall: list[Stream]) -> list[Stream]:
    """A kind whose rolls all belong to named dice needs no line of its own."""
    named: Counter[str] = Counter()
    for stream in overall:
        named[stream.theory.dice] += stream.judgement.rolls if stream.die_name else 0
    return [s for s in overall if s.die_name or s.player or s.judgement.rolls > named[s.theory.dice]]


def _distinct(streams: list[Stream]) -> list[Stream]:
    """Each kind and each named die once: the player who rolled most of a loaded die is no second finding."""
    first: dict[tuple[str, str], Stream] = {}
    for stream in streams:
        first.setdefault((stream.theory.dice, stream.die_name), stream)
    return list(first.values())


def _by_luck(streams: Iterable[Stream]) -> list[Stream]:
    ranked = [(stream.luck.lean, stream) for stream in streams if stream.luck]
    return [stream for _, stream in sorted(ranked, key=lambda pair: -pair[0])]


def _doubles(history: History, tallies: list[Tally]) -> DoublesRate | None:
    counts = merged(
        t for t in tallies if (t.kind, t.dice) == ("doubles", D6.name) and history.player in (None, t.player)
    )
    if not counts or history.dice not in (None, "2d6"):
        return None
    is_stream = history.player is None and not history.die_name
    judgement = judge_doubles(counts[1], counts.total(), DOUBLES_WEIGHT) if is_stream else None
    _, doubles = outliers([counts[0], counts[1]], [1 - DOUBLES_RATE, DOUBLES_RATE])
    return DoublesRate(doubles, counts.total(), judgement)


def _concern(stream: Stream) -> tuple[int, float]:
    return stream.alarm, stream.strength if stream.accused else -stream.oddity.chance


def _interest(stream: Stream) -> tuple[int, bool, float]:
    """With nothing to report, show a die that can be judged, and then the one that people ask about."""
    return (
        stream.judgement.verdict.severity,
        not stream.theory.grouped,
        interest(stream.theory.dice, stream.judgement.rolls),
    )
