"""A session's last few rolls."""

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.rolled import Roll
from bot.table import history, sessions
from bot.table.request import Request
from bot.table.stored import players, rolls
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow
from bot.table.stored.session_rows import Session

LOG_LENGTH = 12


class LatestRolls(Struct, frozen=True):
    session: Session
    entries: list[tuple[Player, RollRow, Roll]]  # the newest first


def latest_rolls(db: Db, request: Request, text: str | None) -> LatestRolls | None:
    if not (session := sessions.find(db, request, text)):
        return None
    rows = rolls.newest_in_session(db, session.id, LOG_LENGTH)
    return LatestRolls(
        session, [(players.by_id(db, row.player_id), row, history.replayed(row)) for row in rows]
    )
