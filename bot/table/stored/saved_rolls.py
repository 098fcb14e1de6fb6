"""Dice that are kept for later: a person's saved rolls, and the long ones on a tray."""

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.notation import recall, written
from bot.text import name_key


class SavedRoll(Struct, frozen=True):
    name: str
    dice: str

    @property
    def reading(self) -> str:
        """Its dice as they would be typed now, which for an old `d66` is `d{1..66}`."""
        return written(recall(self.dice))


def of_user(db: Db, user: int) -> dict[str, SavedRoll]:
    """By name_key, in order."""
    rows = db.execute(
        "SELECT name_key, name, dice FROM saved_rolls WHERE user_id = ? ORDER BY name_key", (user,)
    )
    return {key: SavedRoll(name, dice) for key, name, dice in rows}


def put(db: Db, user: int, saved: SavedRoll) -> None:
    db.execute(
        "INSERT OR REPLACE INTO saved_rolls (user_id, name_key, name, dice) VALUES (?, ?, ?, ?)",
        (user, name_key(saved.name), saved.name, saved.dice),
    )


def remove(db: Db, user: int, name: str) -> None:
    db.execute("DELETE FROM saved_rolls WHERE user_id = ? AND name_key = ?", (user, name_key(name)))


def add_tray_roll(db: Db, channel: int, user: int, dice: str) -> int:
    added = db.execute(
        "INSERT INTO tray_rolls (channel_id, user_id, dice) VALUES (?, ?, ?)", (channel, user, dice)
    )
    return added.lastrowid or 0


def tray_roll(db: Db, key: int) -> str | None:
    row = db.execute("SELECT dice FROM tray_rolls WHERE id = ?", (key,)).fetchone()
    return row[0] if row else None
