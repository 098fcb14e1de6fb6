"""The end of a planned test."""

from bot.fairness.plans import usual_rolls
from bot.fairness.results import Assessment, Planned, Verdict
from bot.fairness.streams import Alarm, Stream, planned_alarm
from bot.features.real_dice.die_test_cards import earlier_tests, named_die
from bot.features.real_dice.die_tests import DieTestProgress
from bot.features.recaps.luck_wording import expected
from bot.features.verdicts.cards import wording
from bot.ui.card import Card, lines, paragraphs
from bot.ui.charts.panels import headed
from bot.ui.numbers import count


def verdict_card(progress: DieTestProgress, result: Planned, stream: Stream, found: Assessment) -> Card:
    test, die = progress.test, named_die(progress.test.name, progress.test.dice)
    alarm = planned_alarm(result, stream, found)
    headline = _headline(die, result, stream, found, alarm)
    text = paragraphs(
        lines(
            f"### {headline}",
            f"-# A planned test. {wording.REOPENED if test.reopened else 'This verdict is final.'}",
        ),
        lines(
            f"- {wording.planned_odds(result)}",
            f"- {_finding(result, stream, found, alarm)}",
            f"- {wording.unevenness(die, found)}" if alarm is Alarm.UNUSUAL else None,
            f"- {_meaning(result, alarm, usual_rolls(len(stream.counts)))}",
        ),
        lines(*earlier_tests(progress)),
        f"-# {wording.distance(die, found, alarm)}",
    )
    panel = wording.seen_panel(f"{test.name}: {count(result.rolls, 'roll')}", stream, found)
    return Card(
        text,
        wording.colour(result.verdict, alarm),
        panels=headed([panel], headline, f"A planned test of {count(result.rolls, 'roll')}"),
    )


def _headline(die: str, result: Planned, stream: Stream, found: Assessment, alarm: Alarm) -> str:
    match alarm:
        case Alarm.ORDINARY:
            return f"✅ No bias shown: {die} passed its test"
        case Alarm.UNUSUAL:
            return f"🎲 No bias shown: {die} passed its test, with unusual luck"
        case Alarm.REMARKABLE:
            return f"🤨 No bias shown: {die} passed its test, but with remarkable luck"
        case _:
            fault = f"{die} {wording.fault(result.cause, stream)}"
            if result.cause.kind == "shape":
                fault += f", above all on {stream.theory.labels[found.furthest.index]}"
            return wording.headline(result.verdict, alarm, die, fault)


def _finding(result: Planned, stream: Stream, found: Assessment, alarm: Alarm) -> str:
    """The figure that the headline is about."""
    if alarm is Alarm.REMARKABLE:
        index, odds = stream.oddest_face.index, wording.odds(stream.oddest_face)
    elif result.cause.kind in ("high", "low") and (luck := stream.luck):
        return f"It averages **{luck.mean:.1f}**, where a fair die averages {luck.fair_mean:g}."
    else:
        index, odds = found.furthest.index if result.cause.index is None else result.cause.index, ""
    seen = f"**{stream.counts[index]:,}** of {count(result.rolls, 'roll')}"
    return f"It showed {stream.theory.labels[index]} on {seen} ({expected(found.furthest.expected)}).{odds}"


def _meaning(result: Planned, alarm: Alarm, usual: int) -> str:
    if result.verdict is Verdict.BIASED:
        return wording.GAPS
    if result.verdict is Verdict.SUSPICIOUS:
        return "One fair die in 20 gets this verdict, so it is a warning and not proof."
    if alarm is Alarm.REMARKABLE:
        return "The test can overlook a single odd face. `/fairness` with this die's `name` weighs that too."
    if result.rolls < usual:
        return f"So short a test misses all but a large bias. The usual length is {usual:,} rolls."
    return "A slight bias could still hide. A test this long catches a modest one four times in five."
