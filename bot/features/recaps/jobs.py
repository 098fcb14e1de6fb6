"""A session's tally, and its recap."""

from itertools import islice
from pathlib import Path

from bot.db.connection import snapshot
from bot.engine.chances import odds_within
from bot.engine.notation import recall_total
from bot.engine.tree import Expression, Turn
from bot.fairness.history import Tally, merged_by
from bot.features.recaps.figures import SessionQuestion, nights_played, session_figures
from bot.features.recaps.tally import Spread, tally_card
from bot.ui.card import Card
from bot.ui.charts.panels import chances_of

_ODDS_SHARE = 0.5
_KINDS_READ = 100
_NEARLY_ALL = 0.9  # of a night's rolls: a Catan night may begin with a roll for who goes first


def tally(database: Path, asked: SessionQuestion) -> Card:
    with snapshot(database) as db:
        found = session_figures(db, asked, "totals")
        nights = {} if asked.session else nights_played(db, asked)
    kinds = islice(merged_by(found.tallies, lambda each: each.dice), _KINDS_READ)
    has_attacks = any(isinstance(recall_total(dice), Turn) for dice in kinds)
    return tally_card(found, _most_rolled(found.tallies), has_attacks, nights)


def recap(database: Path, asked: SessionQuestion) -> Card:
    from bot.fairness.session_luck import rarest_roll, table_luck
    from bot.features.recaps.recap import recap_card

    with snapshot(database) as db:
        found = session_figures(db, asked, "faces", "totals", "doubles")
    faces, totals = found.by_people("faces"), found.by_people("totals")
    luck = table_luck(faces, totals)
    # The faces of a huge die are tallied in ranges, so it has no luck, and the chart falls back on totals.
    if luck and not _is_of_one_expression(totals):
        charted = [each for each in faces if each.dice == luck.dice]
    else:
        charted = totals or found.by_monsters("totals")
    return recap_card(found, luck, rarest_roll(totals), _most_rolled(charted))


def _is_of_one_expression(totals: list[Tally]) -> bool:
    rolls = [counts.total() for counts in merged_by(totals, lambda each: each.dice).values()]
    return max(rolls, default=0) >= _NEARLY_ALL * sum(rolls)


def _most_rolled(tallies: list[Tally]) -> Spread | None:
    if not tallies:
        return None
    dice, seen = next(iter(merged_by(tallies, lambda each: each.dice).items()))
    chances = chances_of(odds_within(Expression(recall_total(dice)), _ODDS_SHARE))
    return Spread(dice, seen, chances, of_faces=tallies[0].kind == "faces")
