"""The tally of a session, or of the season."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from bot.fairness.history import Tally, merged, merged_by
from bot.features.recaps.figures import SessionFigures
from bot.table.guest_cards import claim_buttons
from bot.table.monsters_player import is_monsters
from bot.table.session_cards import session_length, session_name
from bot.table.stored.players import Player
from bot.text import listed
from bot.ui.card import Button, Card, Colour, first_that_fits, lines, paragraphs
from bot.ui.charts.panels import Bins, Chances, Panel, headed
from bot.ui.markdown import code, columns, who
from bot.ui.numbers import brief_percent, count, decimal

_TABLE_ROWS = 21
_OTHER_DICE = 8
_MOST_NAMES = 6


class Spread(Struct, frozen=True):
    """What one roll's totals or one die's faces came to, beside their odds."""

    dice: str
    seen: Counter[int]
    chances: Chances
    of_faces: bool


def tally_card(
    figures: SessionFigures, spread: Spread | None, has_attacks: bool, nights: dict[int, set[int]]
) -> Card:
    """`spread` is of the most-rolled dice, and `nights` has each player's sessions in the season."""
    session = figures.session
    title = f"### {session_name(session) if session else 'The season'}"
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
    if session:
        length = f"{'Lasted' if session.ended_at else 'Running for'} {session_length(session)}"
    else:
        length = count(len(set().union(*nights.values())), "night")
    head = lines(title, f"-# {length}", _sums(merged(figures.tallies)))
    versions = (
        paragraphs(head, lines(*_players(figures, nights, most)), dice_part) for most in (40, 20, 10, 3)
    )
    return Card(
        first_that_fits(versions),
        buttons=namesake_buttons(figures.players, figures.tallies),
        panels=headed([spread_panel(spread)], title, f"{length} · {names(figures, figures.tallies)}"),
    )


def names(figures: SessionFigures, tallies: list[Tally]) -> str:
    """Of those who made these rolls, the one who made most first."""
    rollers = merged_by(tallies, lambda tally: tally.player)
    return listed([who(figures.players[player]) for player in rollers], _MOST_NAMES)


def namesake_buttons(players: dict[int, Player], tallies: list[Tally]) -> tuple[Button, ...]:
    """For a report of these tallies, in which one person may be listed twice."""
    rollers = (players[player] for player in sorted({tally.player for tally in tallies}))
    return claim_buttons(*(player for player in rollers if player.shares_name and not is_monsters(player)))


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


def _players(figures: SessionFigures, nights: dict[int, set[int]], most: int) -> Iterator[str]:
    players = list(merged_by(figures.tallies, lambda tally: tally.player).items())
    for player, counts in players[:most]:
        played = f", in {count(len(nights[player]), 'night')}" if player in nights else ""
        yield f"{who(figures.players[player])}: {_sums(counts)}{played}"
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
