"""Which rolls were tapped in on which keypad."""

from bot.db.connection import Db
from bot.table.stored.rolls import unpack_faces

_NEWEST_FIRST = "ORDER BY interaction_id DESC LIMIT ?"  # by when they were tapped, whenever they arrived


def mark(db: Db, keypad: int, interaction: int) -> None:
    db.execute("UPDATE rolls SET keypad_id = ? WHERE interaction_id = ?", (keypad, interaction))


def count(db: Db, keypad: int) -> int:
    return int(db.execute("SELECT count(*) FROM rolls WHERE keypad_id = ?", (keypad,)).fetchone()[0])


def last_faces(db: Db, keypad: int, limit: int) -> list[int]:
    """The oldest first."""
    rows = db.execute(f"SELECT faces FROM rolls WHERE keypad_id = ? {_NEWEST_FIRST}", (keypad, limit))
    return [face for (packed,) in rows for _, face in unpack_faces(packed)][::-1]


def last_tap(db: Db, keypad: int, user: int) -> int | None:
    """The interaction of this person's latest roll on it."""
    row = db.execute(
        f"SELECT interaction_id FROM rolls INDEXED BY rolls_by_keypad "
        f"WHERE keypad_id = ? AND typed_by = ? {_NEWEST_FIRST}",
        (keypad, user, 1),
    ).fetchone()
    return row[0] if row else None
