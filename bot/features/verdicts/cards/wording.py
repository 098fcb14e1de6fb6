"""One stream of rolls in plain words. A verdict's phrase appears only where it is the verdict.

`die` is always the stream's name as a sentence has it, in markdown: the `d20`, Bo's `d20`, red `d6`.
"""

from collections.abc import Iterator

from bot.engine.tree import D20
from bot.fairness.results import (
    BIASED_AT,
    ENOUGH_ROLLS,
    SUSPICIOUS_AT,
    Assessment,
    Cause,
    Outlier,
    Planned,
    Verdict,
)
from bot.fairness.streams import Alarm, Stream, distance_alarm
from bot.features.recaps.luck_wording import expected
from bot.ui.card import Colour, lines
from bot.ui.charts.panels import Panel
from bot.ui.numbers import count, one_in, percent, whole_percent

FAULT_QUESTION = "**Is a die at fault?**"
GAPS = "A record with gaps looks the same: it only counts if every roll was written down."

_COLOURS = {
    Alarm.ORDINARY: Colour.GOOD,
    Alarm.UNUSUAL: Colour.PLAIN,
    Alarm.REMARKABLE: Colour.PLAIN,
    Alarm.SUSPICIOUS: Colour.GOLD,
    Alarm.BIASED: Colour.BAD,
}
_WORTH_ODDS = 0.1
_RAREST_SAID = 1e-12


def colour(verdict: Verdict, alarm: Alarm) -> Colour:
    return Colour.QUIET if verdict is Verdict.TOO_FEW and alarm < Alarm.REMARKABLE else _COLOURS[alarm]


def headline(verdict: Verdict, alarm: Alarm, die: str, wrong: str) -> str:
    """`wrong` says what is wrong, if anything is. Only ordinary luck gets the green tick."""
    too_few = verdict is Verdict.TOO_FEW
    match alarm:
        case Alarm.BIASED:
            return f"🚨 Biased: {wrong}"
        case Alarm.SUSPICIOUS:
            return f"⚠️ Suspicious: {wrong}"
        case Alarm.REMARKABLE:
            so_far = "too few rolls to judge" if too_few else "no bias shown yet"
            return f"🤨 Remarkable luck with {die}, but {so_far}"
        case _ if too_few:
            return "🎲 Too few rolls to tell"
        case Alarm.UNUSUAL:
            return "🎲 Unusual luck, but no bias shown"
        case Alarm.ORDINARY:
            return "✅ No bias shown: ordinary luck explains these rolls"


def answer(verdict: Verdict, alarm: Alarm) -> str:
    """To the question whether a die is at fault."""
    match alarm:
        case Alarm.BIASED:
            return f"Very likely. Fair dice ever look this bad at most 1 time in {BIASED_AT}."
        case Alarm.SUSPICIOUS:
            return (
                f"Perhaps. Fair dice ever look this bad at most 1 time in {SUSPICIOUS_AT}. "
                "Keep rolling: a real bias grows clearer."
            )
        case Alarm.REMARKABLE:
            return (
                "It may be, but this is not proof. With so many dice, faces and nights to pick from, "
                "fair dice do rare things. Only new rolls can settle it."
            )
        case _ if verdict is Verdict.TOO_FEW:
            return f"It takes {ENOUGH_ROLLS} rolls of one die to start telling."
        case _:
            return "Nothing points to one, though a small bias could still hide."


def fault(cause: Cause, stream: Stream) -> str:
    """Without its subject."""
    if cause.index is not None:
        return f"shows {stream.theory.labels[cause.index]} too {'often' if cause.too_often else 'seldom'}"
    return "rolls too unevenly" if cause.kind == "shape" else f"rolls too {cause.kind}"


def luck_section(*findings: str) -> str:
    return lines("**How lucky were we?**", *(f"- {finding}" for finding in findings))


def faces(stream: Stream, die: str) -> Iterator[str]:
    """The face that stands out most, and a d20's natural 1s and 20s."""
    is_d20, stands_out = stream.theory.dice == D20.name, stream.alarm >= Alarm.REMARKABLE
    rolls, (ones, twenties) = count(stream.judgement.rolls, "roll"), stream.ends
    naturals = stream.ends if is_d20 else ()
    with_odds = any(map(odds, naturals))
    shown = [stream.oddest_face] if stands_out or not is_d20 else []
    for face in dict.fromkeys([*shown, *(naturals if with_odds else ())]):
        label = "a natural " * (face in naturals) + stream.theory.labels[face.index]
        yield (
            f"{capital(die)} showed {label} on **{face.seen:,}** of {rolls} ({expected(face.expected)})."
            f"{odds(face) if face in stream.ends or stands_out else ''}"
        )
    if naturals and not with_odds:
        yield (
            f"{capital(die)} showed **{count(ones.seen, 'natural 1')}** and "
            f"**{count(twenties.seen, 'natural 20')}** in {rolls} ({expected(ones.expected)} of each)."
        )
    if stream.oddity.kind == "uneven" and not stream.accused:
        yield f"{capital(die)} rolled far less evenly than dice usually do."


def odds(outlier: Outlier) -> str:
    """With a space before it, or nothing for an everyday count."""
    if outlier.chance > _WORTH_ODDS:
        return ""
    chance = "under 1 in a trillion" if outlier.chance < _RAREST_SAID else one_in(outlier.chance)
    return f" The chance of so {'many' if outlier.seen >= outlier.expected else 'few'} is **{chance}**."


def distance(die: str, found: Assessment, alarm: Alarm) -> str:
    """`alarm` is the headline's."""
    low, high = map(whole_percent, found.fair_tv)
    text = (
        f"For {die} to match the odds exactly, {whole_percent(found.tv)} of its {count(found.rolls, 'roll')} "
        f"would have to change (TV {found.tv:.3f}). With fair dice that is usually "
        f"{low if low == high else f'{low} to {high}'}"
    )
    if alarm is Alarm.UNUSUAL and distance_alarm(found):
        return f"{text}, and this much about {percent(found.p_value)} of the time."
    if alarm >= Alarm.REMARKABLE and found.tv <= found.fair_tv[1]:
        return f"{text}, but this blunt measure can miss what stands out above."
    return f"{text}."


def planned_odds(result: Planned) -> str:
    if result.verdict is Verdict.NO_BIAS:
        return f"A fair die looks at least this odd in {whole_percent(result.p_value)} of such tests."
    return f"A fair die looks this bad in only {one_in(result.p_value)} such tests."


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
