"""Deletes all that is stored about a person or a channel."""

from collections.abc import Iterable

from bot.storage.connection import Db


def some_rolls(db: Db, players: Iterable[int], limit: int) -> bool:
    """Deletes up to `limit` of these players' rolls, and says whether any may be left."""
    for player in players:
        limit -= db.execute(
            "DELETE FROM rolls WHERE (interaction_id, position) IN "
            "(SELECT interaction_id, position FROM rolls WHERE player_id = ? LIMIT ?)",
            (player, limit),
        ).rowcount
        if not limit:
            return True
    return False


def rest_of_user(db: Db, user: int) -> None:
    for statement in (
        "DELETE FROM tallies WHERE channel_id IN (SELECT channel_id FROM players WHERE user_id = :user) "
        "AND player_id IN (SELECT id FROM players WHERE user_id = :user)",
        # An expression that nobody else has rolled goes too, but its rank stays taken.
        "UPDATE dice_ranks SET dice = '#' || rank "
        "WHERE channel_id IN (SELECT channel_id FROM players WHERE user_id = :user) AND NOT EXISTS "
        "(SELECT 1 FROM tallies WHERE channel_id = dice_ranks.channel_id AND session_id = 0 "
        "AND kind IN ('faces', 'totals') AND dice = dice_ranks.dice)",
        "DELETE FROM players WHERE user_id = :user",
        "DELETE FROM saved_rolls WHERE user_id = :user",
        "DELETE FROM tray_rolls WHERE user_id = :user",
        "UPDATE rolls SET typed_by = NULL WHERE typed_by = :user",
        "UPDATE rolls SET gm_id = NULL WHERE gm_id = :user",
        "UPDATE sessions SET started_by = NULL WHERE started_by = :user",
        "UPDATE channels SET gm_id = NULL WHERE gm_id = :user",
    ):
        db.execute(statement, {"user": user})


def rest_of_channel(db: Db, channel: int) -> None:
    for table in ("tallies", "dice_ranks", "games", "tray_rolls", "sessions", "players"):
        db.execute(f"DELETE FROM {table} WHERE channel_id = ?", (channel,))
    db.execute("DELETE FROM channels WHERE id = ?", (channel,))
