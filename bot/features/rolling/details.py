"""Everything about a roll: its dice sorted and counted, their sum and product, and how good it was."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from bot.engine.chances import Odds, odds_within
from bot.engine.notation import reading
from bot.engine.rolled import Roll, RolledPool
from bot.engine.tree import Attack, Expression, Node
from bot.ui.card import MAX_TEXT, Card, first_that_fits, length, lines, paragraphs
from bot.ui.markdown import code, escape, for_terminal
from bot.ui.numbers import big, percent, whole_percent
from bot.ui.rolls.card import summary
from bot.ui.rolls.faces import die_text
from bot.ui.rolls.other_games import system_of

_MOST_RANKED = 10  # different totals


def ranked_card(rolls: Sequence[Roll]) -> Card:
    """The details, with how good each total was. That takes its odds, so this is work for a worker."""
    totals = dict.fromkeys(part.expression.total for roll in rolls for part in separate_rolls(roll))
    ranked = list(totals)[:_MOST_RANKED]
    return details_card(rolls, {node: odds_within(Expression(node), 0.5 / len(ranked)) for node in ranked})


def details_card(rolls: Sequence[Roll], odds: dict[Node, Odds]) -> Card:
    """A total whose odds are given is ranked among them."""
    rolls = [part for roll in rolls for part in separate_rolls(roll)]
    full = paragraphs(*(lines(_heading(roll, odds), *_dice(roll), _figures(roll)) for roll in rolls))
    if length(full) <= MAX_TEXT:
        return Card(full)
    figures = paragraphs(*(lines(_heading(roll, odds), _figures(roll)) for roll in rolls))
    note = "There are too many dice for a message, so they are all in the file."
    return Card(
        first_that_fits((paragraphs(figures, note), note)), file=("dice.txt", for_terminal(full).encode())
    )


def separate_rolls(roll: Roll) -> list[Roll]:
    """A turn is each roll that it made, labelled with what it was for. Any other roll is itself."""
    if not (turn := roll.turn):
        return [roll]
    named: list[tuple[str | None, str, Roll | None]] = []
    for place, rolled in enumerate(turn.strikes, 1):
        name = rolled.strike.name or roll.expression.label
        if len(turn.strikes) > 1:
            name = f"{place}. {name}" if name else f"#{place}"
        check = "to hit" if isinstance(rolled.strike, Attack) else "saving throw"
        named += [
            (name, check, rolled.check),
            (name, "critical damage" if rolled.critical else "damage", rolled.damage),
        ]
    named += [(None, "once a turn", turn.once), (None, "once a turn, if critical", turn.once_critical)]
    return [
        replace(part, expression=replace(part.expression, label=f"{name}, {use}" if name else use))
        for name, use, part in named
        if part
    ]


def _heading(roll: Roll, odds: dict[Node, Odds]) -> str:
    expression = roll.expression
    rank = _rank(odds[expression.total], roll) if expression.total in odds else None
    label = f" · {escape(expression.label)}" if expression.label else ""
    result = summary(roll) if system_of(roll) else roll.total
    return lines(f"{code(reading(expression), 500)} = **{result}**{label}", rank)


def _rank(odds: Odds, roll: Roll) -> str:
    if system_of(roll) and roll.outcome:
        return f"This outcome has a chance of {percent(odds.chances.get(roll.outcome, 0))}."
    beaten, tied = odds.at_most(roll.total - 1), odds.probability(roll.total)
    if odds.method != "exact":  # the tail that was cut or missed is still there to be beaten
        beaten = min(beaten, 1 - Fraction(1, 10**9))
    if odds.method == "simulated":
        return f"Beats about {whole_percent(beaten)} of rolls (simulated)."
    return f"Beats {whole_percent(beaten)} of rolls, and ties {whole_percent(tied)}."


def _dice(roll: Roll) -> Iterator[str]:
    system = system_of(roll)
    names = (
        [f"{handful.name} ".lstrip() for handful in system.handfuls()] if system else [""] * len(roll.pools)
    )
    for name, pool in zip(names, roll.pools, strict=True):
        if system and not pool.rolled:
            continue
        in_order = sorted(pool.rolled, key=lambda die: (die.value, die.kept))
        shown = ", ".join(die_text(pool.dice, die) for die in in_order)
        yield f"Sorted {name}{code(pool.dice.die.name, 40)}: {shown}"
        yield f"Counts: {_counts(pool)}"


def _counts(pool: RolledPool) -> str:
    counts = Counter(throw.face for die in pool.rolled for throw in die.throws)
    return ", ".join(f"{face} ×{times}" for face, times in sorted(counts.items()))


def _figures(roll: Roll) -> str | None:
    if not roll.pools or system_of(roll):  # flat damage, or faces that do not add up
        return None
    total = sum(face for _, face, kept in roll.throws() if kept)
    return f"Kept faces: sum **{total}**, product **{big(roll.product())}**"
