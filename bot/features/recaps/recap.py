"""The recap that ends a session."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.engine.tree import D20
from bot.fairness.history import Tally, merged
from bot.fairness.results import ENOUGH_ROLLS
from bot.fairness.session_luck import RareRoll, TableLuck
from bot.features.recaps.figures import SessionFigures
from bot.features.recaps.luck_wording import ABOUT_AVERAGE, expected, luck_line
from bot.features.recaps.tally import Spread, names, namesake_buttons, spread_panel
from bot.table.session_cards import ended_card, session_name
from bot.ui.card import Card, lines, paragraphs
from bot.ui.charts.panels import headed
from bot.ui.markdown import code, who
from bot.ui.numbers import count, one_in

_FEW_TOTALS = 16  # as many as 3d6 has


def recap_card(
    figures: SessionFigures, luck: TableLuck | None, rarest: RareRoll | None, spread: Spread | None
) -> Card:
    assert figures.session
    ended = ended_card(figures.session)
    if not spread:
        return Card(f"{ended.text} Nobody rolled.")
    totals, pairs = figures.by_people("totals"), merged(figures.by_people("doubles"))
    players = {tally.player for tally in totals}
    counted = lines(
        ended.text,
        f"**{count(merged(totals).total(), 'roll')}** by {count(len(players), 'player')}" if totals else None,
        _naturals(figures.by_people("faces")),
        f"🎲 Doubles: {pairs[1]:,} in {count(pairs.total(), 'throw')} of two dice" if pairs else None,
    )
    highlights = [
        *(_luck(figures, luck) if luck else ()),
        _furthest_off(spread),
        _rarest(figures, rarest) if rarest else None,
    ]
    day = datetime.fromtimestamp(figures.session.started_at // 1000, UTC).date()
    heading = session_name(figures.session), f"{day} · {names(figures, figures.tallies)}", *highlights
    return Card(
        paragraphs(counted, lines(*highlights), _monsters(figures)),
        buttons=namesake_buttons(figures.players, totals),
        panels=headed([spread_panel(spread)], *heading),
    )


def _naturals(faces: list[Tally]) -> str | None:
    if not (d20s := merged(tally for tally in faces if tally.dice == D20.name)):
        return None
    return (
        f"🌟 {count(d20s[20], 'natural 20')} · 💀 {count(d20s[1], 'natural 1')} "
        f"from {count(d20s.total(), 'd20')}, dropped dice too"
    )


def _monsters(figures: SessionFigures) -> str | None:
    if not (rolls := merged(figures.by_monsters("totals")).total()):
        return None
    return lines(f"👹 The monsters made {count(rolls, 'roll')}", _naturals(figures.by_monsters("faces")))


def _luck(figures: SessionFigures, table: TableLuck) -> Iterator[str]:
    """Only good luck makes someone the luckiest, and only bad luck the unluckiest."""
    dice = code(table.dice, 30)
    best, worst = table.players[0], table.players[-1]
    if len(table.players) == 1:
        ends = [("🍀 Luck", best)]
    else:
        ends = [("🍀 Luckiest", best)] if best[1].luckier_than >= ABOUT_AVERAGE else []
        if worst[1].unluckier_than >= ABOUT_AVERAGE:
            ends.append(("🌧️ Unluckiest", worst))
    for title, (player, luck) in ends:
        owner = f"**{who(figures.players[player])}**'s {dice}"
        yield f"{title}: {luck_line(owner, luck, 'dice')}"
    if not ends:
        yield f"🍀 Luck: everyone's {dice} was about average."


def _furthest_off(spread: Spread) -> str | None:
    """What a Catan table reads off the chart: the totals that were most over, and most under, their due."""
    rolls = spread.seen.total()
    if spread.of_faces or rolls < ENOUGH_ROLLS or not 2 < len(spread.chances.totals) <= _FEW_TOTALS:
        return None
    due = {total: rolls * chance for total, chance in spread.chances.items()}
    under, *_, over = sorted(due, key=lambda total: spread.seen[total] - due[total])
    hot, cold = (
        f"**{total}** came up {count(spread.seen[total], 'time')} ({expected(due[total])})"
        for total in (over, under)
    )
    return f"📊 On {code(spread.dice, 30)}, {hot}, and {cold}."


def _rarest(figures: SessionFigures, roll: RareRoll) -> str:
    rolled = f"**{who(figures.players[roll.player])}**'s **{roll.total}** on {code(roll.dice, 60)}"
    return f"💎 Rarest roll: {rolled}. A total so {'high' if roll.high else 'low'} is {one_in(roll.chance)}."
