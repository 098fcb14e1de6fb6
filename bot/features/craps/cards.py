"""Replies in a round of craps."""

from bot.engine.craps import PassLine, Round, chance_to_win
from bot.features.craps.actions import CrapsState, ThrowResult, UndoneThrow
from bot.ui.card import Button, Card, Colour, lines
from bot.ui.charts.pips import two_dice
from bot.ui.markdown import who
from bot.ui.numbers import count, percent
from bot.ui.taps import Tap

_OUTCOMES = {
    PassLine.NATURAL: ("{total}, a natural: pass line wins", Colour.GOOD),
    PassLine.CRAPS: ("{total}, craps: pass line loses", Colour.BAD),
    PassLine.POINT_SET: ("The point is {total}", Colour.PLAIN),
    PassLine.POINT_MADE: ("{total}, the point: pass line wins", Colour.GOOD),
    PassLine.SEVEN_OUT: ("Seven out: pass line loses", Colour.BAD),
    PassLine.NO_DECISION: ("{total}: the point is still {point}", Colour.PLAIN),
}


class CrapsThrow(Tap, tag="craps"):
    step: int


class CrapsUndo(Tap, tag="craps-undo"):
    step: int


class CrapsUndoAnyway(Tap, tag="craps-undo-anyway"):
    step: int


def craps_card(thrown: ThrowResult) -> Card:
    pair, state = thrown.pair, thrown.after
    template, colour = _OUTCOMES[thrown.outcome]
    heading = template.format(total=pair.first + pair.second, point=state.round.point)
    text = lines(
        f"## {heading}",
        f"{who(thrown.shooter)} threw **{pair.first} + {pair.second}**",
        _standing(state),
        _cleared(thrown.last_night),
    )
    return Card(text, colour, _buttons(state), picture=two_dice(pair.first, pair.second), speech=heading)


def undone_card(undone: UndoneThrow) -> Card:
    heading = f"### ↩️ Took back {who(undone.shooter)}'s {undone.pair.first} + {undone.pair.second}"
    return Card(lines(heading, _standing(undone.after)), Colour.QUIET, _buttons(undone.after))


def _standing(state: CrapsState) -> str:
    point, undone = state.round.point, state.undone_bot_throws
    chance = chance_to_win(point)
    goal = f"Throw {point} before a 7" if point else "Next is a come-out"
    also = f" · the tally also counts {count(undone, 'undone throw')}" if undone else ""
    return lines(
        f"{goal}: **{percent(chance)}** to win ({chance})",
        f"-# Wins {state.round.wins:,} · losses {state.round.losses:,}{also}",
    )


def _cleared(last_night: Round | None) -> str | None:
    if last_night in (None, Round()):
        return None
    point = f" and its point of {last_night.point} are" if last_night and last_night.point else " is"
    return f"-# This is a new session, so the last one's score{point} cleared."


def _buttons(state: CrapsState) -> tuple[Button, ...]:
    roll = Button("Roll", CrapsThrow(state.step), "primary")
    return (roll, Button("Undo", CrapsUndo(state.step))) if state.past else (roll,)
