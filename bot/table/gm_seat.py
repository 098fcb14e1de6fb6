"""Who may name a channel's GM. The GM reads secret rolls and monsters' numbers, so the seat is guarded."""

from bot.db.connection import Db
from bot.errors import Refusal
from bot.table import hooks
from bot.table.request import Request
from bot.table.stored import players, session_rows


def holder(db: Db, request: Request) -> int | None:
    """None if the seat is anyone's to take."""
    gm = players.gm(db, request.channel)
    return None if gm is None or _is_abandoned(db, request, gm) else gm


def take_if_empty(db: Db, request: Request) -> int | None:
    """Returns whoever has the seat already, or None if the caller has now taken it."""
    if not (gm := holder(db, request)):
        give(db, request, request.user)
    return gm


def give(db: Db, request: Request, user: int) -> None:
    gm = holder(db, request)
    if gm == user:
        return
    if gm not in (None, request.user) and not request.manages_channel:
        raise Refusal(f"This channel has a GM, so nothing changed. {how_it_changes_hands(request)}")
    hooks.require_may_name_gm(db, request, user)
    players.set_gm(db, request.channel, user, request.time)


def how_it_changes_hands(request: Request) -> str:
    if request.server:
        return "The GM, or someone with Manage Channels, hands the seat over with `/session gm user:`."
    return "The GM hands the seat over with `/session gm user:`. It falls empty after a session without them."


def _is_abandoned(db: Db, request: Request, gm: int) -> bool:
    """Outside a server nobody has Manage Channels, so a GM who has left would keep the seat for ever."""
    if request.server:
        return False
    used_at = players.gm_last_active(db, request.channel, gm)
    # Without the wait, a player could start and end a session in the middle of a game, and take the seat.
    if request.time - used_at < request.idle_limit:
        return False
    return any(
        session.started_at > used_at and session.end(request.time, request.idle_limit) is not None
        for session in session_rows.newest(db, request.channel, 2)
    )
