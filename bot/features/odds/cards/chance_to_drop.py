"""The chance to drop a target, turn by turn."""

import math
from collections.abc import Sequence
from fractions import Fraction

from bot.features.odds.cards.mean_damage import MOST_STRIKES, strike_lines
from bot.features.odds.cards.wording import LETTERS, key, lettered, title, weakest_method
from bot.features.odds.findings import DropChances, Findings
from bot.text import listed
from bot.ui.card import Card, lines
from bot.ui.charts.panels import Panel
from bot.ui.markdown import columns
from bot.ui.numbers import brief_percent, decimal, percent, whole_percent

_MOST_TURNS = 12  # rows of a table
_AS_GOOD_AS_DOWN = 0.99


def drop_card(options: Sequence[Findings]) -> Card:
    drops = [found.drop for found in options if found.drop]
    within, hp = _until_all_are_down(drops), drops[0].hp
    turns = [str(turn) for turn in range(1, len(within[0]) + 1)]
    if len(options) == 1:
        [found] = options
        head = lines(
            title(found),
            f"# {percent(within[0][0])}",
            f"to drop **{hp:,} hp** in one turn. {_expected(drops[0])}",
            f"Mean damage **{decimal(found.whole.odds.mean)}**",
            *strike_lines(found, MOST_STRIKES),
        )
        table = _turn_table(["Dropped"], [list(map(brief_percent, within[0]))])
        panel = Panel(f"Chance to drop {hp:,} hp", turns, ("dropped by then", within[0]), caption="turns")
    else:
        entries = (
            lines(
                heading,
                f"**{percent(drop.within[0])}** in one turn. {_expected(drop)}",
                f"-# Mean damage {decimal(found.whole.odds.mean)}",
            )
            for heading, drop, found in zip(key(options), drops, options, strict=True)
        )
        soonest = min(drop.expected_turns for drop in drops)
        best = [LETTERS[option] for option, drop in enumerate(drops) if drop.expected_turns == soonest]
        head = lines(
            f"### Quickest to drop {hp:,} hp: {'none' if math.isinf(soonest) else listed(best)}", *entries
        )
        table = _turn_table(LETTERS[: len(options)], [list(map(_narrow_percent, each)) for each in within])
        curves = tuple(zip(lettered(options), within, strict=True))
        panel = Panel(f"Chance to drop {hp:,} hp", turns, curves=curves, caption="turns", style="lines")
    return Card(lines(head, table, weakest_method(options)), panels=(panel,))


def _expected(drop: DropChances) -> str:
    if math.isinf(drop.expected_turns):
        return "It would take for ever."
    turns = decimal(drop.expected_turns, 1) if drop.expected_turns < 1000 else "over 1,000"
    return f"It takes **{turns}** {'turn' if turns == '1' else 'turns'} on average."


def _until_all_are_down(drops: Sequence[DropChances]) -> list[list[float]]:
    """Lists of one length. A list that has ended was nearly certain by then."""
    turns = max(sum(chance < _AS_GOOD_AS_DOWN for chance in drop.within[:-1]) + 1 for drop in drops)
    return [(drop.within + drop.within[-1:] * turns)[:turns] for drop in drops]


def _turn_table(headings: Sequence[str], chances: list[list[str]]) -> str | None:
    rows = [[str(turn), *row] for turn, row in enumerate(zip(*chances, strict=True), 1)]
    rows = [row for row in rows if set(row[1:]) != {"0%"}]
    stride = math.ceil(len(rows) / _MOST_TURNS)
    return columns([["Turns", *headings], *rows[::stride]]) if rows and chances[0][1:] else None


def _narrow_percent(chance: Fraction | float) -> str:
    """Four of these fit a phone."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return whole_percent(chance)
