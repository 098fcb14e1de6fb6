"""How any feature's card names a session, and says that it has begun or ended."""

from bot.table.sessions import StartedSession
from bot.table.stored.session_rows import Session
from bot.text import shorten
from bot.ui.card import Card, lines
from bot.ui.markdown import escape, mention
from bot.ui.numbers import duration


def session_name(session: Session, limit: int = 80) -> str:
    return f"Session {session.number}" + (f": {escape(shorten(session.name, limit))}" if session.name else "")


def session_length(session: Session) -> str:
    return duration((session.ended_at or session.active_at) - session.started_at)


def started_card(started: StartedSession, idle_hours: float) -> Card:
    return Card(
        lines(
            f"### ▶️ {session_name(started.session)} has begun",
            f"{session_name(started.replaced)} is over." if started.replaced else None,
            f"The GM is {mention(started.gm)}."
            if started.gm
            else "`/session gm` names a GM, for secret rolls.",
            f"-# It ends with `/session end`, or after {idle_hours:g} h without a roll.",
        )
    )


def ended_card(session: Session) -> Card:
    return Card(f"### 🏁 {session_name(session)} is over\nIt lasted {session_length(session)}.")
