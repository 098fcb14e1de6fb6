"""A sealed session's seed and salt, and its numbered rolls."""

from collections.abc import Iterator

from bot.db.connection import Db


def set_seed(db: Db, session: int, seed: bytes) -> None:
    db.execute("UPDATE sessions SET seed = ? WHERE id = ?", (seed, session))


def set_salt(db: Db, session: int, salt: int) -> bool:
    """False if it is too late: the session is over, or the bot has rolled in it with no number."""
    salted = db.execute(
        "UPDATE sessions SET salt = :salt WHERE id = :session AND seed IS NOT NULL AND ended_at IS NULL "
        "AND NOT EXISTS (SELECT 1 FROM rolls WHERE session_id = :session AND source = 'bot')",
        {"salt": salt, "session": session},
    )
    return salted.rowcount > 0


def drop_seed(db: Db, session: int) -> None:
    db.execute("UPDATE sessions SET seed = NULL WHERE id = ? AND salt IS NULL", (session,))


def opened(db: Db, session: int) -> tuple[bytes, int, int] | None:
    """The seed, the salt and the last number, but only of a session whose end is stored."""
    found: tuple[bytes, int, int] | None = db.execute(
        "SELECT seed, salt, last_number FROM sessions "
        "WHERE id = ? AND salt IS NOT NULL AND ended_at IS NOT NULL",
        (session,),
    ).fetchone()
    return found


def last_number(db: Db, session: int) -> int:
    row = db.execute("SELECT last_number FROM sessions WHERE id = ?", (session,)).fetchone()
    return row[0] if row else 0


def numbered_rolls(db: Db, session: int) -> Iterator[tuple[int, str, str, int]]:
    """The number, dice, packed faces and total of each, in order."""
    return db.execute(
        "SELECT number, dice, faces, total FROM rolls "
        "WHERE session_id = ? AND number IS NOT NULL ORDER BY number",
        (session,),
    )
