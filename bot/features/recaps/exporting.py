"""A channel's history as files."""

from pathlib import Path

from bot.db.connection import snapshot
from bot.features.recaps.export_file import export_cards
from bot.features.recaps.reports import every_roll
from bot.table.stored.sessions import Session
from bot.ui.card import Card

DEADLINE_SECONDS = 120.0


def export(
    database: Path, channel: int, all_sessions: bool, limit: int, session: Session | None = None
) -> list[Card]:
    """Reads the database itself, so that a long history never passes through the main process whole."""
    with snapshot(database) as db:
        scope = (
            "every session"
            if all_sessions
            else f"session {session.number}"
            if session
            else "the latest session"
        )
        return export_cards(
            every_roll(db, channel, all_sessions, session.id if session else None), scope, limit
        )
