"""Deletes all that is stored about a person or a channel.

Rolls and tallies can be many, so they go a few at a time, and the rest goes with the last of them.
"""

from collections.abc import Iterable

from bot.db.connection import Db
from bot.table.stored.players import Player
from bot.table.stored.tallies import KEY as TALLY_KEY


def count_rolls(db: Db, players: Iterable[Player]) -> int:
    statement = "SELECT count(*) FROM rolls WHERE player_id = ?"
    return sum(db.execute(statement, (player.id,)).fetchone()[0] for player in players)


def some_rolls(db: Db, players: Iterable[Player], limit: int) -> bool:
    """Deletes up to `limit` of these players' rolls, and says whether any may be left."""
    return _some(
        db,
        "DELETE FROM rolls WHERE (interaction_id, position) IN "
        "(SELECT interaction_id, position FROM rolls WHERE player_id = ? LIMIT ?)",
        [(player.id,) for player in players],
        limit,
    )


def some_tallies_of_players(db: Db, players: Iterable[Player], limit: int) -> bool:
    return _some(
        db,
        f"DELETE FROM tallies WHERE ({TALLY_KEY}) IN "
        f"(SELECT {TALLY_KEY} FROM tallies WHERE channel_id = ? AND player_id = ? LIMIT ?)",
        [(player.channel, player.id) for player in players],
        limit,
    )


def some_tallies_of_channel(db: Db, channel: int, limit: int) -> bool:
    return _some(
        db,
        f"DELETE FROM tallies WHERE ({TALLY_KEY}) IN "
        f"(SELECT {TALLY_KEY} FROM tallies WHERE channel_id = ? LIMIT ?)",
        [(channel,)],
        limit,
    )


def rest_of_user(db: Db, user: int) -> None:
    for statement in (
        # An expression that nobody else has rolled goes too, but its rank stays taken.
        "UPDATE dice_ranks SET dice = '#' || rank "
        "WHERE channel_id IN (SELECT channel_id FROM players WHERE user_id = :user) AND NOT EXISTS "
        "(SELECT 1 FROM tallies WHERE channel_id = dice_ranks.channel_id AND session_id = 0 "
        "AND kind IN ('faces', 'totals') AND dice = dice_ranks.dice)",
        "DELETE FROM players WHERE user_id = :user",
        "DELETE FROM saved_rolls WHERE user_id = :user",
        "DELETE FROM tray_rolls WHERE user_id = :user",
        "DELETE FROM die_tests WHERE started_by = :user",
        "UPDATE rolls SET typed_by = NULL WHERE typed_by = :user",
        "UPDATE rolls SET gm_id = NULL WHERE gm_id = :user",
        "UPDATE sessions SET started_by = NULL WHERE started_by = :user",
        "UPDATE channels SET gm_id = NULL WHERE gm_id = :user",
    ):
        db.execute(statement, {"user": user})


def rest_of_channel(db: Db, channel: int) -> None:
    for table in ("dice_ranks", "die_tests", "games", "tray_rolls", "sessions", "players"):
        db.execute(f"DELETE FROM {table} WHERE channel_id = ?", (channel,))
    db.execute("DELETE FROM channels WHERE id = ?", (channel,))


def _some(db: Db, statement: str, keys: Iterable[tuple[int, ...]], limit: int) -> bool:
    for key in keys:
        limit -= db.execute(statement, (*key, limit)).rowcount
        if not limit:
            return True
    return False
