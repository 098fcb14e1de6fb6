"""The reply to "are our dice rigged?" about a channel: how lucky were we, and is a die at fault?"""

from collections.abc import Iterator

from bot.fairness.channel_report import Doubles, Report
from bot.fairness.plans import testable_die
from bot.fairness.results import ENOUGH_ROLLS, Verdict
from bot.fairness.streams import Alarm, Stream
from bot.features.real_dice.die_test_cards import named_die, plan_button
from bot.features.recaps.luck_wording import expected, luck_line
from bot.features.recaps.tally import namesake_buttons
from bot.features.verdicts.cards import wording as verdicts
from bot.features.verdicts.cards.details import stream_details
from bot.features.verdicts.cards.wording import capital
from bot.features.verdicts.question import ChannelDetails, FairnessFigures
from bot.table.monsters_player import is_monsters
from bot.table.session_cards import session_name
from bot.ui.card import Button, Card, Colour, first_that_fits, length, lines, paragraphs
from bot.ui.markdown import code, escape, who
from bot.ui.numbers import count
from bot.ui.taps import MAX_ID

_SOURCES = {"bot": "The bot's dice", "physical": "Real dice"}
_NOTHING_YET = Card(
    "### 🎲 Too few rolls to tell\nNothing matches yet. Use `/roll`, or `/record` for real dice.",
    Colour.QUIET,
)
_TABLE_LUCK = (
    "-# Luck is not bias: at a table of five, someone is usually in the luckiest or unluckiest tenth."
)
_SEAL = "To check the bot's every roll from now on: `/session start sealed: true`."


def channel_card(figures: FairnessFigures, reports: list[Report]) -> Card:
    if not reports:
        return _NOTHING_YET
    # A second source with nothing to report gets a few lines, and no chart.
    full = [each for each in reports if each is reports[0] or each.alarm >= Alarm.REMARKABLE]
    details = ChannelDetails.of(figures.question)
    fits = length(details.id) <= MAX_ID
    versions = (
        paragraphs(
            *(_in_full(figures, each, most) for each in full),
            *(_in_brief(figures, each) for each in reports[len(full) :]),
            None if fits or most < 4 else _details(figures, reports[0], 0),
        )
        for most in (8, 4, 2)
    )
    tests = (
        plan_button(each.shown.theory.dice, each.shown.die_name, urgent=each.alarm >= Alarm.REMARKABLE)
        for each in full
        if each.source == "physical" and testable_die(each.shown.dice)
    )
    return Card(
        first_that_fits(versions),
        verdicts.colour(reports[0].verdict, reports[0].alarm),
        (
            *tests,
            *([Button("Details", details)] if fits else []),
            *namesake_buttons(figures.players.values()),
        ),
        tuple(verdicts.seen_panel(_title(figures, each), each.shown, each.assessment) for each in full),
    )


def channel_details_card(figures: FairnessFigures, reports: list[Report]) -> Card:
    if not reports:
        return _NOTHING_YET
    versions = (
        paragraphs(*(_details(figures, each, most) for each in reports)) for most in (40, 20, 10, 4, 0)
    )
    return Card(first_that_fits(versions), Colour.QUIET)


def _in_full(figures: FairnessFigures, report: Report, most: int) -> str:
    shown, die = report.shown, _die(figures, report.shown)
    return paragraphs(
        lines(f"### {_headline(figures, report)}", _scope(figures, report)),
        verdicts.luck_section(
            *verdicts.faces(shown, die),
            *_luck(figures, report, most),
            *(verdicts.faces(report.d20, _die(figures, report.d20)) if report.d20 else ()),
            *([_doubles(report.doubles)] if report.doubles else ()),
        ),
        lines(
            f"{verdicts.FAULT_QUESTION} {verdicts.answer(report.verdict, report.alarm)}",
            *(_each_die(figures, report, most) if len(report.dice) > 1 else ()),
            _SEAL if report.source == "bot" and report.alarm >= Alarm.REMARKABLE else None,
        ),
        lines(
            f"-# {verdicts.distance(die, report.assessment, report.alarm)}",
            f"-# {verdicts.GAPS}"
            if (report.source, report.verdict) == ("physical", Verdict.BIASED)
            else None,
            _left_out(figures, report),
        ),
    )


def _in_brief(figures: FairnessFigures, report: Report) -> str:
    rolled = f"{count(report.assessment.rolls, 'roll')} of {_die(figures, report.shown)}"
    return lines(
        f"**{_SOURCES[report.source]}: {report.verdict}**",
        f"-# {rolled}, TV {report.assessment.tv:.3f}. `source: {report.source}` has the whole report.",
    )


def _details(figures: FairnessFigures, report: Report, most: int) -> str:
    """With `most` lines of each list, and for 0 the figures alone."""
    die = _die(figures, report.shown)
    own = stream_details(die, report.shown, report.assessment, _scope(figures, report), table=most > 0)
    if not most:
        return own
    return paragraphs(
        own,
        lines("**Every die**", *_each_die(figures, report, most)) if len(report.dice) > 1 else None,
        lines("**Luck**", *_luck(figures, report, most), _TABLE_LUCK) if len(report.luck) > 1 else None,
    )


def _about_doubles(report: Report) -> bool:
    return bool(report.doubles and report.doubles.alarm > max(report.shown.alarm, Alarm.UNUSUAL))


def _headline(figures: FairnessFigures, report: Report) -> str:
    if report.doubles and _about_doubles(report):
        often = "often" if report.doubles.count.seen > report.doubles.count.expected else "seldom"
        return verdicts.headline(
            report.verdict, report.alarm, "doubles", f"doubles come up too {often} on `2d6`"
        )
    die, cause = _die(figures, report.shown), report.shown.judgement.cause
    return verdicts.headline(
        report.verdict, report.alarm, die, f"{die} {verdicts.fault(cause, report.shown)}"
    )


def _scope(figures: FairnessFigures, report: Report) -> str:
    asked = figures.question
    scope = (
        escape(asked.die_name) if asked.die_name else _SOURCES[report.source],
        "everyone" if asked.player is None else who(figures.players[asked.player]),
        session_name(asked.session) if asked.session else "all history",
    )
    return f"-# {' · '.join(scope)}"


def _die(figures: FairnessFigures, stream: Stream) -> str:
    if stream.die_name:
        return named_die(stream.die_name, stream.theory.dice)
    dice = code(stream.theory.dice, 30)
    if stream.player is None:
        return f"the {dice}"
    player = figures.players[stream.player]
    return f"{who(player)}' {dice}" if is_monsters(player) else f"{who(player)}'s {dice}"


def _title(figures: FairnessFigures, report: Report) -> str:
    player = figures.players[report.shown.player].name if report.shown.player else None
    whose = report.shown.die_name or player or _SOURCES[report.source]
    return f"{whose}: {count(report.assessment.rolls, 'roll')}"


def _luck(figures: FairnessFigures, report: Report, most: int) -> list[str]:
    streams, shown = report.luck, report.shown
    # Everyone's average has a line only when it is the news, and is not one player's over again.
    if (
        shown.oddity.kind == "average"
        and shown.alarm
        and all(each.counts != shown.counts for each in streams)
    ):
        streams = [shown, *streams]
    ranked = [luck_line(capital(_die(figures, each)), each.luck) for each in streams if each.luck]
    if len(ranked) > most + 1:
        ranked[most // 2 : -most // 2] = [f"… and {len(ranked) - most} in between."]
    return ranked


def _doubles(doubles: Doubles) -> str:
    seen = (
        f"**{doubles.count.seen:,}** of {count(doubles.throws, 'throw')} ({expected(doubles.count.expected)})"
    )
    return f"`2d6` showed doubles on {seen}.{verdicts.odds(doubles.count)}"


def _each_die(figures: FairnessFigures, report: Report, most: int) -> Iterator[str]:
    for stream in report.dice[:most]:
        die = capital(_die(figures, stream))
        yield f"- {die}, {count(stream.judgement.rolls, 'roll')}: {_standing(stream)}"
    if len(report.dice) > most:
        yield f"- … and {len(report.dice) - most} more. Give `dice` or `name` to see one."


def _standing(stream: Stream) -> str:
    if stream.accused:
        return f"**{stream.judgement.verdict}**, {verdicts.fault(stream.judgement.cause, stream)}"
    if stream.alarm is Alarm.REMARKABLE:
        return "**remarkable luck**, short of proof"
    return "nothing against it" if stream.judgement.rolls >= ENOUGH_ROLLS else "too soon to say"


def _left_out(figures: FairnessFigures, report: Report) -> str | None:
    if figures.history.kinds_left_out or report.left_out:
        return "-# Only the most-rolled dice were judged. Give `dice`, `name` or `player` for the others."
    return None
