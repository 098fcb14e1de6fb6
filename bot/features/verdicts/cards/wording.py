"""One stream of rolls in plain words. A verdict's phrase appears only where it is the verdict.

`die` is always the stream's name as a sentence has it, in markdown: the `d20`, Bo's `d20`, red `d6`.
"""

from collections.abc import Iterator

from bot.engine.tree import D20
from bot.fairness.results import (
    BIASED_AT,
    ENOUGH_ROLLS,
    SAMPLES,
    SUSPICIOUS_AT,
    Assessment,
    Cause,
    Outlier,
    Planned,
    Verdict,
)
from bot.fairness.streams import Alarm, Stream, distance_alarm
from bot.features.recaps.luck_wording import expected, luck_line
from bot.ui.card import Colour, lines
from bot.ui.charts.panels import Panel
from bot.ui.numbers import count, one_in, percent, whole_percent

FAULT_QUESTION = "**Is a die at fault?**"
REOPENED = "An Undo reopened it after an earlier verdict, so its odds hold only if that mended a slip."
GAPS = "A record with gaps looks the same: it only counts if every roll was written down."

_COLOURS = {
    Alarm.ORDINARY: Colour.GOOD,
    Alarm.UNUSUAL: Colour.PLAIN,
    Alarm.REMARKABLE: Colour.PLAIN,
    Alarm.SUSPICIOUS: Colour.GOLD,
    Alarm.BIASED: Colour.BAD,
}
SIGNS = {
    Alarm.ORDINARY: "✅",
    Alarm.UNUSUAL: "🎲",
    Alarm.REMARKABLE: "🤨",
    Alarm.SUSPICIOUS: "⚠️",
    Alarm.BIASED: "🚨",
}
_WORTH_ODDS = 0.1
_RAREST_SAID = 1e-12


def colour(verdict: Verdict, alarm: Alarm) -> Colour:
    return Colour.QUIET if verdict is Verdict.TOO_FEW and alarm < Alarm.REMARKABLE else _COLOURS[alarm]


def headline(verdict: Verdict, alarm: Alarm, die: str, wrong: str, can_be_tested: bool = False) -> str:
    """`wrong` says what is wrong, if anything is. Only ordinary luck gets the green tick."""
    too_few = verdict is Verdict.TOO_FEW
    match alarm:
        case Alarm.BIASED | Alarm.SUSPICIOUS:
            text = f"{alarm.name.capitalize()}: {wrong}"
        case Alarm.REMARKABLE:
            so_far = "too few rolls to judge" if too_few else "no bias shown yet"
            text = f"Remarkable luck with {die}, but {so_far}"
            if can_be_tested:
                text = f"{capital(die)} may be loaded: test it. {so_far.capitalize()}"
        case _ if too_few:
            return "🎲 Too few rolls to tell"
        case Alarm.UNUSUAL:
            text = "Unusual luck, but no bias shown"
        case Alarm.ORDINARY:
            text = "No bias shown: ordinary luck explains these rolls"
    return f"{SIGNS[alarm]} {text}"


def answer(verdict: Verdict, alarm: Alarm, shown: Stream, found: Assessment, can_be_tested: bool) -> str:
    """To the question whether a die is at fault. `can_be_tested` says that it is one real die."""
    match alarm:
        case Alarm.BIASED:
            return f"Very likely. Fair dice ever look this bad at most 1 time in {BIASED_AT}."
        case Alarm.SUSPICIOUS:
            return (
                f"Perhaps. Fair dice ever look this bad at most 1 time in {SUSPICIOUS_AT}. "
                "Keep rolling: a real bias grows clearer."
            )
        case Alarm.REMARKABLE if can_be_tested:
            return (
                "It may be. This is remarkable luck, but not yet proof. A test on new rolls will settle it."
            )
        case Alarm.REMARKABLE:
            return (
                "It may be, but this is not proof. With so many dice, faces and nights to pick from, "
                "fair dice do rare things. Only new rolls can settle it."
            )
        case _ if verdict is Verdict.TOO_FEW:
            return f"It takes {ENOUGH_ROLLS} rolls of one die to start telling."
        case _:
            return f"Nothing points to one, {_what_could_hide(shown, found)}."


def _what_could_hide(stream: Stream, found: Assessment) -> str:
    spot, rolls = found.blind_spot, count(found.rolls, "roll")
    if spot.caught_rate is None:
        return f"but almost any bias could hide in {rolls}"
    if spot.caught_rate <= spot.target_rate:
        return "though a small bias could still hide"
    size = "large" if spot.caught_rate > 2 * spot.target_rate - spot.fair_rate else "modest"
    return (
        f"but a {size} bias could hide in {rolls}: {stream.theory.labels[spot.index]} could come up "
        f"{whole_percent(spot.caught_rate)} of the time, not {whole_percent(spot.fair_rate)}"
    )


def fault(cause: Cause, stream: Stream) -> str:
    """Without its subject."""
    if cause.index is not None:
        return f"shows {stream.theory.labels[cause.index]} too {'often' if cause.too_often else 'seldom'}"
    return "rolls too unevenly" if cause.kind == "shape" else f"rolls too {cause.kind}"


def luck_section(*findings: str | None) -> str:
    """A finding that is also the reason for the headline stands once, at the top."""
    return lines("**How lucky were we?**", *(f"- {each}" for each in dict.fromkeys(findings) if each))


def reason(stream: Stream, die: str) -> str | None:
    """The finding that makes these rolls' luck more than ordinary, if it is."""
    if stream.alarm is Alarm.ORDINARY:
        return None
    if stream.oddity.kind == "average" and stream.luck:
        return luck_line(capital(die), stream.luck)
    if stream.oddity.kind == "uneven" and not stream.accused:
        return f"{capital(die)} rolled far less evenly than dice usually do."
    return _face_line(stream, die, stream.oddest_face)


def unevenness(die: str, found: Assessment) -> str | None:
    if not distance_alarm(found):
        return None
    return f"{capital(die)} rolled unevenly. Fair dice are this uneven {how_often(found)} of the time."


def how_often(found: Assessment) -> str:
    """That fair dice have such a TV distance."""
    return f"{'under' if found.p_value <= found.least_p_value else 'about'} {percent(found.p_value)}"


def faces(stream: Stream, die: str) -> Iterator[str]:
    """The face that stands out most, and a d20's natural 1s and 20s."""
    if stream.theory.dice != D20.name or stream.alarm >= Alarm.REMARKABLE:
        yield _face_line(stream, die, stream.oddest_face)
    if stream.theory.dice != D20.name:
        return
    ones, twenties = stream.ends
    if odds(ones) or odds(twenties):
        yield from (_face_line(stream, die, face) for face in stream.ends)
    else:
        yield (
            f"{capital(die)} showed **{count(ones.seen, 'natural 1')}** and "
            f"**{count(twenties.seen, 'natural 20')}** in {count(stream.judgement.rolls, 'roll')} "
            f"({expected(ones.expected)} of each)."
        )


def _face_line(stream: Stream, die: str, face: Outlier) -> str:
    """A face that was picked from many gets its odds only where they are still out of the ordinary."""
    is_end, label = face in stream.ends, stream.theory.labels[face.index]
    if is_end and stream.theory.dice == D20.name:
        label = f"a natural {label}"
    is_news = stream.alarm >= Alarm.REMARKABLE or (stream.alarm and stream.oddity.kind == "face")
    return (
        f"{capital(die)} showed {label} on **{face.seen:,}** of {count(stream.judgement.rolls, 'roll')} "
        f"({expected(face.expected)}).{odds(face) if is_end or is_news else ''}"
    )


def odds(outlier: Outlier) -> str:
    """With a space before it, or nothing for an everyday count."""
    if outlier.chance > _WORTH_ODDS:
        return ""
    chance = "under 1 in a trillion" if outlier.chance < _RAREST_SAID else one_in(outlier.chance)
    return f" The chance of so {'many' if outlier.seen >= outlier.expected else 'few'} is **{chance}**."


def distance(die: str, found: Assessment, alarm: Alarm) -> str:
    """`alarm` is the headline's."""
    low, high = (f"{end:.3f}" for end in found.fair_tv)
    usual = low if low == high else f"{low} to {high}"
    text = (
        f"Total variation, or how far {die} is from the odds, on a scale of 0 to 1: TV {found.tv:.3f}. "
        f"In {count(found.rolls, 'roll')}, fair dice usually give {usual}"
    )
    if alarm >= Alarm.REMARKABLE and found.tv <= found.fair_tv[1]:
        return f"{text}, but this blunt measure can miss what stands out above."
    return f"{text}."


def planned_odds(result: Planned) -> str:
    if result.verdict is Verdict.NO_BIAS:
        return f"A fair die looks at least this odd in {whole_percent(result.p_value)} of such tests."
    at_most = "under" if result.p_value <= 1 / SAMPLES else "only"
    return f"A fair die looks this bad in {at_most} {one_in(result.p_value)} such tests."


def seen_panel(title: str, stream: Stream, found: Assessment) -> Panel:
    theory = stream.theory
    return Panel(
        title,
        [str(start) for start in theory.starts] if theory.grouped else theory.labels,
        bars=("seen", list(map(float, stream.counts))),
        curves=(("expected", [chance * found.rolls for chance in theory.probabilities]),),
        band=("fair range (95%)", found.band),
        shares=False,
        caption=theory.dice[:40] + (", in groups" if theory.grouped else ""),
    )


def capital(die: str) -> str:
    """A person's or a die's own name stays as it is spelled."""
    return f"T{die[1:]}" if die.startswith("the `") else die
