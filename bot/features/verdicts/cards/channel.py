"""The reply to "are our dice rigged?" about a channel: how lucky were we, and is a die at fault?"""

from collections.abc import Iterator

from bot.fairness.channel_report import DoublesRate, SourceReport
from bot.fairness.history import LatestTest
from bot.fairness.plans import testable_die
from bot.fairness.results import ENOUGH_ROLLS, Verdict
from bot.fairness.streams import Alarm, Stream, alarm_of
from bot.features.real_dice.die_test_cards import named_die, plan_button
from bot.features.recaps.luck_wording import expected, luck_line
from bot.features.recaps.tally import namesake_buttons
from bot.features.verdicts.buttons import AskAboutDie, ChannelDetails
from bot.features.verdicts.cards import wording
from bot.features.verdicts.cards.details import stream_details
from bot.features.verdicts.cards.wording import capital
from bot.features.verdicts.question import FairnessFigures
from bot.table.monsters_player import is_monsters
from bot.table.session_cards import session_name
from bot.ui.card import Button, Card, Colour, first_that_fits, length, lines, paragraphs
from bot.ui.charts.panels import headed
from bot.ui.markdown import code, escape, who
from bot.ui.numbers import count
from bot.ui.taps import MAX_ID

_SOURCES = {"bot": "The bot's dice", "physical": "Real dice"}
_NOTHING_YET = Card(
    "### 🎲 Too few rolls to tell\nNothing matches yet. Use `/roll`, or `/record` for real dice.",
    Colour.QUIET,
)
_SEAL = "Still doubt the bot? With `/session start sealed: true`, anyone can check its every roll."
_AS_THEY_STAND = "-# These are the rolls as they stand now, with any made since that report."
_FAR_OUT = 0.1  # the share of players whose luck is further out


def channel_card(figures: FairnessFigures, reports: list[SourceReport]) -> Card:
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
        plan_button(die.theory.dice, die.die_name, urgent=each.alarm >= Alarm.REMARKABLE)
        for each in full
        if each.source == "physical" and (die := _die_to_test(each))
    )
    panels = [wording.seen_panel(_title(figures, each), each.shown, each.assessment) for each in full]
    return Card(
        first_that_fits(versions),
        wording.colour(reports[0].verdict, reports[0].alarm),
        (
            *tests,
            *_shared_die_buttons(reports),
            *([Button("Details", details)] if fits else []),
            *namesake_buttons(figures.players, figures.history.tallies),
        ),
        headed(panels, _headline(figures, reports[0]), _scope(figures, reports[0])),
    )


def channel_details_card(figures: FairnessFigures, reports: list[SourceReport]) -> Card:
    if not reports:
        return _NOTHING_YET
    versions = (
        paragraphs(*(_details(figures, each, most) for each in reports), _AS_THEY_STAND)
        for most in (40, 20, 10, 4, 0)
    )
    return Card(first_that_fits(versions), Colour.QUIET)


def _in_full(figures: FairnessFigures, report: SourceReport, most: int) -> str:
    shown, die = report.shown, _die(figures, report.shown)
    test = report.test_of(shown)
    return paragraphs(
        lines(f"### {_headline(figures, report)}", _scope(figures, report)),
        lines(*_about_test(shown, test)) if test else None,
        wording.luck_section(
            _reason(figures, report),
            *wording.faces(shown, die),
            *_luck(figures, report, most),
            _among_players(report),
            *(wording.faces(report.d20, _die(figures, report.d20)) if report.d20 else ()),
            _doubles(report.doubles) if report.doubles else None,
        ),
        lines(
            f"{wording.FAULT_QUESTION} {_answer(report, test)}",
            *(_each_die(figures, report, most) if len(report.dice) > 1 else ()),
            *(
                f"{named_die(each.die_name, each.theory.dice)} is shared, and has a verdict of its own."
                for each in _shared_dice(report)
            ),
        ),
        lines(
            f"-# {_SEAL}" if report.source == "bot" else None,
            f"-# {wording.distance(die, report.assessment, report.alarm)}",
            f"-# {wording.GAPS}" if (report.source, report.verdict) == ("physical", Verdict.BIASED) else None,
            _left_out(figures, report),
        ),
    )


def _about_test(stream: Stream, test: LatestTest) -> Iterator[str]:
    """Its verdict, and why the verdict on all of the die's rolls differs, if it does."""
    result, rolls = test.result, stream.judgement.rolls
    which = "Its planned test" if test.tests == 1 else f"The last of its {test.tests} planned tests"
    yield f"🧪 {which} had {count(result.rolls, 'roll')}. {wording.planned_odds(result)}"
    if test.reopened:
        yield wording.REOPENED
    without_plan = alarm_of(stream.judgement.verdict)
    if without_plan < alarm_of(result.verdict):
        yield (
            f"Without the test, its {count(rolls, 'roll')} would not prove as much: "
            "when the length is not fixed first, that takes about twice as many."
        )
    elif without_plan > alarm_of(result.verdict):
        why = (
            "it weighs a single odd face more"
            if rolls == result.rolls
            else f"it counts {count(rolls, 'roll')}"
        )
        yield f"The report below goes further than the test, since {why}."


def _answer(report: SourceReport, test: LatestTest | None) -> str:
    if test and alarm_of(test.result.verdict) >= max(report.alarm, Alarm.SUSPICIOUS):
        return f"{'Very likely' if report.alarm is Alarm.BIASED else 'Perhaps'}, by its planned test."
    return wording.answer(
        report.verdict, report.alarm, report.shown, report.assessment, _can_be_tested(report)
    )


def _reason(figures: FairnessFigures, report: SourceReport) -> str | None:
    """Why the headline says more than "ordinary luck"."""
    if report.doubles and report.doubles.alarm > report.oddest.alarm:
        return _doubles(report.doubles)
    odd = wording.reason(report.oddest, _die(figures, report.oddest))
    return odd or wording.unevenness(_die(figures, report.shown), report.assessment)


def _among_players(report: SourceReport) -> str | None:
    """One player's bad night looks like a finding, until all who could have had one are counted."""
    lucks = [each.luck for each in report.luck if each.luck and each.player and not each.die_name]
    further_out = min((1 - max(luck.luckier_than, luck.unluckier_than) for luck in lucks), default=1.0)
    if len(lucks) < 2 or further_out > _FAR_OUT or report.alarm >= Alarm.REMARKABLE:
        return None
    chance = 1 - (1 - 2 * further_out) ** len(lucks)
    where = "most tables" if chance > 0.5 else f"1 table in {round(1 / chance)}"
    usual = f"Among {len(lucks)} players, someone is usually lucky or unlucky."
    return f"{usual} Luck this far out turns up at {where}."


def _die_to_test(report: SourceReport) -> Stream | None:
    """The one whose luck the headline speaks of, and else the one that is charted."""
    dice = [report.oddest, report.shown] if report.oddest.alarm > report.shown_alarm else [report.shown]
    return next((each for each in dice if testable_die(each.dice)), None)


def _shared_dice(report: SourceReport) -> list[Stream]:
    """The named dice of which only one player's rolls are in the report."""
    return [each for each in report.dice if each.die_name and each.player][:2]


def _shared_die_buttons(reports: list[SourceReport]) -> Iterator[Button]:
    names = (each.die_name for report in reports for each in _shared_dice(report))
    return (Button(f"Verdict on {name}", AskAboutDie(name)) for name in dict.fromkeys(names))


def _in_brief(figures: FairnessFigures, report: SourceReport) -> str:
    rolled = f"{count(report.assessment.rolls, 'roll')} of {_die(figures, report.shown)}"
    return lines(
        f"**{_SOURCES[report.source]}: {report.verdict}**",
        f"-# {rolled}, TV {report.assessment.tv:.3f}. `source: {report.source}` has the whole report.",
    )


def _details(figures: FairnessFigures, report: SourceReport, most: int) -> str:
    """With `most` lines of each list, and for 0 the figures alone."""
    die = _die(figures, report.shown)
    own = stream_details(die, report.shown, report.assessment, _scope(figures, report), table=most > 0)
    if not most:
        return own
    return paragraphs(
        own,
        lines("**Every die**", *_each_die(figures, report, most)) if len(report.dice) > 1 else None,
        lines("**Luck**", *_luck(figures, report, most)) if len(report.luck) > 1 else None,
    )


def _about_doubles(report: SourceReport) -> bool:
    return bool(report.doubles and report.doubles.alarm > max(report.shown_alarm, Alarm.UNUSUAL))


def _headline(figures: FairnessFigures, report: SourceReport) -> str:
    if report.doubles and _about_doubles(report):
        often = "often" if report.doubles.count.seen > report.doubles.count.expected else "seldom"
        return wording.headline(
            report.verdict, report.alarm, "doubles", f"doubles come up too {often} on `2d6`"
        )
    shown = report.shown
    die = named_die(shown.die_name, shown.theory.dice) if shown.die_name else _die(figures, shown)
    if test := report.test_of(shown):
        return _headline_with_test(die, report, test)
    wrong = f"{die} {wording.fault(shown.judgement.cause, shown)}"
    return wording.headline(report.verdict, report.alarm, die, wrong, _can_be_tested(report))


def _can_be_tested(report: SourceReport) -> bool:
    """Whether it is about one named die, which someone can pick up and roll."""
    shown = report.shown
    return bool(
        shown.die_name and testable_die(shown.dice) and not shown.player and not _about_doubles(report)
    )


def _headline_with_test(die: str, report: SourceReport, test: LatestTest) -> str:
    sign, result, shown = wording.SIGNS[report.alarm], test.result, report.shown
    if shown.accused and shown.alarm > alarm_of(result.verdict):
        return f"{sign} Planned test of {die}: {result.verdict}. On all its rolls: {shown.judgement.verdict}"
    if result.verdict is Verdict.NO_BIAS:
        return f"{sign} No bias shown: {die} passed its planned test"
    fault = wording.fault(result.cause, shown)
    return f"{sign} {result.verdict.capitalize()}: {die} {fault}, by its planned test"


def _scope(figures: FairnessFigures, report: SourceReport) -> str:
    asked = figures.question
    scope = (
        escape(asked.die_name) if asked.die_name else _SOURCES[report.source],
        "everyone" if asked.player is None else who(figures.players[asked.player]),
        session_name(asked.session) if asked.session else "all history",
    )
    return f"-# {' · '.join(scope)}"


def _die(figures: FairnessFigures, stream: Stream) -> str:
    if stream.die_name:
        die = named_die(stream.die_name, stream.theory.dice)
        return f"{die} ({who(figures.players[stream.player])}'s rolls)" if stream.player else die
    dice = code(stream.theory.dice, 30)
    if stream.player is None:
        return f"the {dice}"
    player = figures.players[stream.player]
    return f"{who(player)}' {dice}" if is_monsters(player) else f"{who(player)}'s {dice}"


def _title(figures: FairnessFigures, report: SourceReport) -> str:
    player = figures.players[report.shown.player].name if report.shown.player else None
    whose = player or report.shown.die_name or _SOURCES[report.source]
    return f"{whose}: {count(report.assessment.rolls, 'roll')}"


def _luck(figures: FairnessFigures, report: SourceReport, most: int) -> list[str]:
    ranked = [luck_line(capital(_die(figures, each)), each.luck) for each in report.luck if each.luck]
    if len(ranked) > most + 1:
        ranked[most // 2 : -most // 2] = [f"… and {len(ranked) - most} in between."]
    return ranked


def _doubles(doubles: DoublesRate) -> str:
    seen = (
        f"**{doubles.count.seen:,}** of {count(doubles.throws, 'throw')} ({expected(doubles.count.expected)})"
    )
    return f"`2d6` showed doubles on {seen}.{wording.odds(doubles.count)}"


def _each_die(figures: FairnessFigures, report: SourceReport, most: int) -> Iterator[str]:
    for stream in report.dice[:most]:
        die = capital(_die(figures, stream))
        yield f"- {die}, {count(stream.judgement.rolls, 'roll')}: {_standing(stream, report.test_of(stream))}"
    if len(report.dice) > most:
        yield f"- … and {len(report.dice) - most} more. Give `dice` or `name` to see one."


def _standing(stream: Stream, test: LatestTest | None) -> str:
    if test and alarm_of(test.result.verdict) >= max(stream.alarm, Alarm.SUSPICIOUS):
        return f"**{test.result.verdict}** by its planned test, {wording.fault(test.result.cause, stream)}"
    if stream.accused:
        return f"**{stream.judgement.verdict}**, {wording.fault(stream.judgement.cause, stream)}"
    if test:
        return "passed its planned test"
    if stream.alarm is Alarm.REMARKABLE:
        return "**remarkable luck**, short of proof"
    return "nothing against it" if stream.judgement.rolls >= ENOUGH_ROLLS else "too soon to say"


def _left_out(figures: FairnessFigures, report: SourceReport) -> str | None:
    if figures.history.kinds_left_out or report.left_out:
        return "-# Only the most-rolled dice were judged. Give `dice`, `name` or `player` for the others."
    return None
