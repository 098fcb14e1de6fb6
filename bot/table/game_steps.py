"""What the board games share: buttons that work for one step only, and taking a throw back."""

from bot.db.connection import Db
from bot.errors import Refusal
from bot.table import sessions
from bot.table.request import Request
from bot.table.session_cards import session_name
from bot.table.stored import rolls
from bot.table.stored.session_rows import Session
from bot.ui.card import Button, Card, Colour
from bot.ui.taps import Tap

UNDO_STEPS = 10
UNDONE = Card("✔️ Taken back.", Colour.QUIET)


def require_latest(tapped: int | None, latest: int, command: str) -> None:
    """A step is the id of the interaction that made it. A command has none, and is never stale."""
    if tapped not in (None, latest):
        raise Refusal(
            "The game has moved on since that button was posted, so nothing changed. "
            f"Use the latest reply's buttons, or `{command}`."
        )


def ended_session_changed_by_undo(db: Db, request: Request, step: int) -> Session | None:
    """Only a throw of real dice leaves the history, so no other step changes a session."""
    typed_in = {row.session_id for row in rolls.of_interaction(db, step) if row.source == "physical"}
    ended = (each for each in sessions.listed(db, request) if each.id in typed_in and each.ended_at)
    return next(ended, None)


def undo_question(ended: Session, undo_anyway: Tap) -> Card:
    text = f"{session_name(ended)} is over. Undo would take this throw out of that night's tally."
    return Card(text, Colour.GOLD, (Button("Undo anyway", undo_anyway, "danger"),))
