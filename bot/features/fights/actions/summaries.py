"""The figures of a channel's latest fights, kept for the recap of their session."""

from msgspec.structs import replace

from bot.db.connection import Db
from bot.features.fights.actions import store
from bot.features.fights.rules.scores import FightSummary, summary_of
from bot.table.stored.games import GameStore

KEPT = 20

_store = GameStore("fight summaries", list[FightSummary])


def kept(db: Db, channel: int) -> list[FightSummary]:
    return _store.load(db, channel) or []


def keep(db: Db, channel: int, summary: FightSummary) -> None:
    if summary.players and summary.session:
        _store.save(db, channel, [*kept(db, channel), summary][-KEPT:])


def of_session(db: Db, channel: int, session: int) -> list[FightSummary]:
    """With the fight that nobody has cleared. A fight belongs to the session of its last roll."""
    state = store.load(db, channel)
    uncleared = [summary_of(state.fight, state.session)] if state else []
    return [each for each in (*kept(db, channel), *uncleared) if each.session == session and each.players]


def erase(db: Db, channel: int, user: int) -> None:
    if summaries := kept(db, channel):
        others = [
            replace(each, players=tuple(player for player in each.players if player.user != user))
            for each in summaries
        ]
        _store.save(db, channel, others)
