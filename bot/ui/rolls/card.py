"""The reply to a roll."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.engine.doubles import DOUBLES_CHANCE, RUN_TO_JAIL, announced_pair
from bot.engine.notation import reading
from bot.engine.rolled import Roll
from bot.engine.tree import D6, Event, SystemRoll, Turn
from bot.text import shorten
from bot.ui.card import Card, Colour, first_that_fits, length, lines
from bot.ui.markdown import code, escape, escape_around_code, for_terminal
from bot.ui.numbers import one_in
from bot.ui.rolls.attacks import every_blow, turn_colour, turn_lines, turn_summary
from bot.ui.rolls.faces import typed_amounts, working
from bot.ui.rolls.meanings import meaning
from bot.ui.rolls.other_games import system_colour, system_lines, system_of, system_summary

AT_A_GLANCE = 1800  # characters; Details has whatever this leaves out
_DICE_SHOWN = (50, 20, 6, 0)  # of each pool, in ever shorter versions
_LARGE_TOTALS = 10
_NICKNAMES = {1: "🐍 **Snake eyes!** Doubles.", 6: "🚂 **Boxcars!** Doubles."}


def roll_card(
    rolls: Sequence[Roll],
    byline: str = "",
    runs: Sequence[int] | None = None,
    *,
    tips: Sequence[str] = (),
) -> Card:
    """`runs` gives each roll's place in a run of doubles. Without it, doubles go unremarked."""
    plain = [roll for roll in rolls if not isinstance(roll.expression.total, Turn | SystemRoll)]
    naturals = [
        (face, None if isinstance(roll.expression.test, Event) else roll.success)
        for roll in plain
        for face in roll.kept_d20s()
        if face in (1, 20)
    ]
    remarks = lines(
        *_naturals(naturals),
        *(_doubles(rolls, runs) if runs else ()),
        *(f"-# {escape_around_code(tip)}" for tip in tips),
    )
    colour = _colour(rolls, [face for face, _ in naturals])
    text = first_that_fits((lines(body, remarks) for body in _versions(rolls, byline)), AT_A_GLANCE)
    if length(text) <= AT_A_GLANCE:
        return Card(text, colour)
    totals = lines(byline, ", ".join(_marked(roll) for roll in rolls), remarks)
    if not any(roll.turn for roll in rolls):
        return Card(totals, colour)
    return Card(totals, colour, file=("attacks.txt", for_terminal(text).encode()))


def summary(roll: Roll) -> str:
    """What a roll came to, in one line with no markdown and no label."""
    if roll.turn:
        return turn_summary(roll.turn)
    if system := system_of(roll):
        return system_summary(system, roll)
    return f"{roll.total} · {roll.outcome}" if roll.outcome else str(roll.total)


def _versions(rolls: Sequence[Roll], byline: str) -> Iterator[str]:
    """Every one of them has every total."""
    groups = [list(group) for _, group in groupby(rolls, key=lambda roll: roll.expression)]
    for most in _DICE_SHOWN:
        if text := _if_it_fits(_in_full(groups, byline, most)):
            yield text
    yield lines(byline, *(_one_line(group) for group in groups))


def _if_it_fits(each: Iterable[str]) -> str | None:
    """Gives up at the first line too many, as writing out a hundred long rolls would hold up the bot."""
    taken, room = [], AT_A_GLANCE
    for line in each:
        taken.append(line)
        if (room := room - len(line)) < 0:
            return None
    return lines(*taken)


def _in_full(groups: list[list[Roll]], byline: str, most: int) -> Iterator[str]:
    if len(groups) == 1:
        yield " · ".join(filter(None, (byline, escape(groups[0][0].expression.label or ""))))
        yield from _group(groups[0], most, None)
    else:
        yield byline
        for group in groups:
            yield from _group(group, most, group[0].expression.label)


def _group(rolls: list[Roll], most: int, label: str | None) -> Iterator[str]:
    expression, first = rolls[0].expression, rolls[0]
    beside = f" · {escape(label)}" if label else ""
    if system := system_of(first):
        yield from system_lines(system, rolls, most, beside)
        return
    repeat = f"{len(rolls)}#" if len(rolls) > 1 and not first.turn else ""
    dice, small_print = code(repeat + reading(expression), 510 if most else 120), meaning(expression)
    if first.turn:
        for turn in filter(None, (roll.turn for roll in rolls)):
            yield from turn_lines(turn, most, beside)
        small_print = " · ".join(filter(None, (dice, small_print)))
    elif repeat:
        yield from _repeated(rolls, most, dice + beside)
    else:
        outcome = {True: " · Success ✅", False: " · Failure ❌", None: ""}[first.success]
        yield f"{'##' if label else '#'} {first.total}{beside}{outcome}"
        if first.subtotals:
            yield f"**{_subtotals(first)}**"
        if reading(expression) != str(first.total):  # a flat amount, as Heal's, has no working
            yield f"{dice} {working(first, most)}" if most else dice
    if small_print:
        yield f"-# {small_print}"


def _repeated(rolls: list[Roll], most: int, dice: str) -> Iterator[str]:
    totals = " · ".join(map(_marked, rolls))
    if len(rolls) <= _LARGE_TOTALS:
        yield f"## {totals}"
    elif not most:
        yield f"**{totals}**"
    if rolls[0].expression.test:
        yield f"{dice} · {sum(bool(roll.success) for roll in rolls)} of {len(rolls)} a success"
    else:
        yield f"{dice} · sum {sum(roll.total for roll in rolls)}"
    for roll in rolls if most else ():
        subtotals = f" ({_subtotals(roll)})" if roll.subtotals else ""
        yield f"**{_marked(roll)}**{subtotals} ← {working(roll, most)}"


def _subtotals(roll: Roll) -> str:
    by_type: dict[str | None, int] = dict(roll.subtotals)
    return typed_amounts(by_type | {None: roll.untyped} if roll.untyped else by_type)


def _one_line(rolls: list[Roll]) -> str:
    expression = rolls[0].expression
    label = escape(shorten(expression.label or "", 20))
    results = (_marked(roll) if expression.test else summary(roll) for roll in rolls)
    line = f"**{', '.join(results)}** {code(reading(expression), 20)} {label}".rstrip()
    return lines(line, *(every_blow(roll.turn) for roll in rolls if roll.turn))


def _marked(roll: Roll) -> str:
    return f"{roll.total}{ {True: ' ✅', False: ' ❌', None: ''}[roll.success] }"


def _naturals(naturals: list[tuple[int, bool | None]]) -> Iterator[str]:
    """Each comes with whether its roll passed a test. A skull beside a success would look like a mistake."""
    for face, mark, expected in ((20, "🌟", True), (1, "💀", False)):
        passes = [success for natural, success in naturals if natural == face]
        times = f" ×{len(passes)}" if len(passes) > 1 else ""
        if (not expected) in passes:
            yield f"**Natural {face}**{times}, but in a plain test only the total counts."
        elif passes:
            yield f"{mark} **Natural {face}!**{times}"


def _doubles(rolls: Sequence[Roll], runs: Sequence[int]) -> Iterator[str]:
    pairs = [pair for roll in rolls if (pair := announced_pair(roll)) and pair.doubles]
    if not pairs:
        return
    if len(rolls) > 1:
        yield f"🎲 **Doubles** in {len(pairs)} of them."
    else:
        yield (pairs[0].die == D6 and _NICKNAMES.get(pairs[0].first)) or "🎲 **Doubles!**"
    if RUN_TO_JAIL in runs:
        rarity = one_in(DOUBLES_CHANCE**RUN_TO_JAIL)
        yield f"🚔 Three in a row is {rarity}. In Monopoly, that player goes to jail."
    elif runs[-1] > 1:
        yield "That makes two in a row."


def _colour(rolls: Sequence[Roll], naturals: list[int]) -> Colour:
    if len(rolls) == 1:
        [roll] = rolls
        if roll.turn:
            return turn_colour(roll.turn)
        if system := system_of(roll):
            return system_colour(system, roll)
        if roll.success is not None:
            return Colour.GOOD if roll.success else Colour.BAD
    return Colour.GOLD if 20 in naturals else Colour.BAD if naturals else Colour.PLAIN
