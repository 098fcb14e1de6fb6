"""A session's tally."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from bot.fairness.history import merged, merged_by
from bot.features.recaps.figures import SessionFigures
from bot.table.guest_cards import claim_buttons
from bot.table.monsters_player import is_monsters
from bot.table.session_cards import session_length, session_name
from bot.table.stored.players import Player
from bot.ui.card import Button, Card, Colour, first_that_fits, lines, paragraphs
from bot.ui.charts.panels import Bins, Chances, Panel
from bot.ui.markdown import code, columns, who
from bot.ui.numbers import brief_percent, count, decimal

_TABLE_ROWS = 21
_OTHER_DICE = 8


class Spread(Struct, frozen=True):
    """What one roll's totals or one die's faces came to, beside their odds."""

    dice: str
    seen: Counter[int]
    chances: Chances
    of_faces: bool


def tally_card(figures: SessionFigures, spread: Spread | None, has_attacks: bool) -> Card:
    """`spread` is of the most-rolled dice."""
    title = f"### {session_name(figures.session)}"
    if not spread:
        return Card(
            lines(title, "No such rolls yet." if figures.dice or figures.player else "No rolls yet."),
            Colour.QUIET,
        )
    others = [
        each
        for each in merged_by(figures.tallies, lambda tally: tally.dice).items()
        if each[0] != spread.dice
    ]
    named = ", ".join(f"{code(other, 20)} ×{counts.total():,}" for other, counts in others[:_OTHER_DICE])
    more = f" and {len(others) - _OTHER_DICE} more" if len(others) > _OTHER_DICE else ""
    dice_part = lines(
        f"{'Most rolled: ' if others else ''}**{code(spread.dice, 60)}** · {_sums(spread.seen)}",
        _shares(spread.seen, spread.chances),
        f"-# Also rolled: {named}{more}. Give `dice` to see one." if others else None,
        "-# An attack with no armour class in its roll counts what it would do on a hit."
        if has_attacks
        else None,
    )
    head = lines(
        title,
        f"-# {'Lasted' if figures.session.ended_at else 'Running for'} {session_length(figures.session)}",
        _sums(merged(figures.tallies)),
    )
    versions = (paragraphs(head, lines(*_players(figures, most)), dice_part) for most in (40, 20, 10, 3))
    return Card(
        first_that_fits(versions),
        buttons=namesake_buttons(figures.players.values()),
        panels=(spread_panel(spread),),
    )


def namesake_buttons(players: Iterable[Player]) -> tuple[Button, ...]:
    """For a report in which one person may be listed twice."""
    return claim_buttons(*(player for player in players if player.shares_name and not is_monsters(player)))


def spread_panel(spread: Spread) -> Panel:
    rolls, bins = spread.seen.total(), Bins([spread.chances], include=spread.seen, most=60)
    return Panel(
        f"Every {spread.dice} thrown: {rolls:,}"
        if spread.of_faces
        else f"{count(rolls, 'roll')} of {spread.dice}",
        bins.labels,
        bars=("seen", bins.add_up(spread.seen)),
        curves=(("expected", [chance * rolls for chance in bins.add_up(spread.chances)]),),
        shares=False,
        caption=bins.caption.replace("total", "face") if spread.of_faces else bins.caption,
    )


def _sums(counts: Counter[int]) -> str:
    total = sum(value * times for value, times in counts.items())
    return f"**{count(counts.total(), 'roll')}**, sum {total}, mean {decimal(total / counts.total())}"


def _players(figures: SessionFigures, most: int) -> Iterator[str]:
    players = list(merged_by(figures.tallies, lambda tally: tally.player).items())
    for player, counts in players[:most]:
        yield f"{who(figures.players[player])}: {_sums(counts)}"
    if len(players) > most:
        yield f"… and {len(players) - most} more. Give `player` to see one."


def _shares(seen: Counter[int], chances: Chances) -> str:
    bins = Bins([chances], include=seen, most=_TABLE_ROWS)
    rows = [["Total", "Count", "Seen", "Expected"]]
    for start, times, chance in zip(bins.starts, bins.add_up(seen), bins.add_up(chances), strict=True):
        if times or chance:
            label = str(start) if bins.width == 1 else f"{start}..{start + bins.width - 1}"
            rows.append(
                [label, f"{times:.0f}", brief_percent(times / seen.total()), brief_percent(min(chance, 1))]
            )
    return columns(rows)
