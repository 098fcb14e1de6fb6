"""Reads and deletes what every table has: players, rolls, tallies and sessions. Features add theirs by hooks.

Rolls and tallies can be many, so they go a few at a time, and the rest goes with the last of them.
"""

from collections.abc import Iterable, Iterator

from bot.db.connection import Db
from bot.table.stored.players import Player
from bot.table.stored.tallies import KEY as TALLY_KEY

_ROLLS = "FROM players CROSS JOIN rolls ON player_id = players.id"
_ROLLS_BY = "FROM rolls CROSS JOIN players ON player_id = players.id"
_SESSION = "(SELECT number FROM sessions WHERE id = session_id) AS session"
_SEEN = "secrecy IS NOT 'blind' OR revealed OR gm_id = :user"
_RECORDS = {
    "names": "SELECT channel_id, name, seat AS order_of_first_roll, run AS doubles_in_a_row "
    "FROM players WHERE user_id = :user",
    "gm_of": "SELECT id AS channel_id, gm_named_at AS since FROM channels WHERE gm_id = :user",
    "saved_rolls": "SELECT name, dice FROM saved_rolls WHERE user_id = :user",
    "tray_rolls": "SELECT channel_id, dice FROM tray_rolls WHERE user_id = :user",
    "sessions_started": "SELECT channel_id, number, name, started_at, ended_at "
    "FROM sessions WHERE started_by = :user",
    "rolls": f"SELECT time, channel_id, {_SESSION}, dice, label, iif({_SEEN}, total, NULL) AS total, "
    f"iif({_SEEN}, faces, NULL) AS faces, source, die_name, secrecy, revealed, number AS sealed_number "
    f"{_ROLLS} WHERE user_id = :user ORDER BY channel_id, interaction_id, position",
    "rolls_typed_for_others": "SELECT time, channel_id, name AS player, dice, label, total, faces, die_name "
    f"{_ROLLS_BY} WHERE typed_by = :user AND user_id IS NOT :user",
    "rolls_made_for_you_as_gm": "SELECT time, channel_id, name AS player, dice, label, total, faces, secrecy "
    f"{_ROLLS_BY} WHERE gm_id = :user AND user_id IS NOT :user",
    "tallies": f"SELECT players.channel_id, {_SESSION}, kind, dice, source, die_name, value, count "
    "FROM players CROSS JOIN tallies ON tallies.channel_id = players.channel_id AND player_id = players.id "
    "WHERE user_id = :user",
}


def records_of_user(db: Db, user: int) -> Iterator[tuple[str, Iterator[dict[str, object]]]]:
    """Each heading with its records, which are read as they are needed."""
    for heading, statement in _RECORDS.items():
        rows = db.execute(statement, {"user": user})
        columns = [column[0] for column in rows.description]
        yield heading, (dict(zip(columns, row, strict=True)) for row in rows)


def count_rolls(db: Db, players: Iterable[Player]) -> int:
    statement = "SELECT count(*) FROM rolls WHERE player_id = ?"
    return sum(db.execute(statement, (player.id,)).fetchone()[0] for player in players)


def delete_some_rolls(db: Db, players: Iterable[Player], limit: int) -> bool:
    """Deletes up to `limit` of these players' rolls, and says whether any may be left."""
    return _delete_some(
        db,
        "DELETE FROM rolls WHERE (interaction_id, position) IN "
        "(SELECT interaction_id, position FROM rolls WHERE player_id = ? LIMIT ?)",
        [(player.id,) for player in players],
        limit,
    )


def delete_some_tallies_of_players(db: Db, players: Iterable[Player], limit: int) -> bool:
    return _delete_some(
        db,
        f"DELETE FROM tallies WHERE ({TALLY_KEY}) IN "
        f"(SELECT {TALLY_KEY} FROM tallies WHERE channel_id = ? AND player_id = ? LIMIT ?)",
        [(player.channel, player.id) for player in players],
        limit,
    )


def delete_some_tallies_of_channel(db: Db, channel: int, limit: int) -> bool:
    return _delete_some(
        db,
        f"DELETE FROM tallies WHERE ({TALLY_KEY}) IN "
        f"(SELECT {TALLY_KEY} FROM tallies WHERE channel_id = ? LIMIT ?)",
        [(channel,)],
        limit,
    )


def delete_rest_of_user(db: Db, user: int) -> None:
    for statement in (
        # An expression that nobody else has rolled goes too, but its rank stays taken.
        "UPDATE dice_ranks SET dice = '#' || rank "
        "WHERE channel_id IN (SELECT channel_id FROM players WHERE user_id = :user) AND NOT EXISTS "
        "(SELECT 1 FROM tallies WHERE channel_id = dice_ranks.channel_id AND session_id = 0 "
        "AND kind IN ('faces', 'totals') AND dice = dice_ranks.dice)",
        "DELETE FROM players WHERE user_id = :user",
        "DELETE FROM saved_rolls WHERE user_id = :user",
        "DELETE FROM tray_rolls WHERE user_id = :user",
        "UPDATE rolls SET typed_by = NULL WHERE typed_by = :user",
        # Someone must be able to see a secret roll. A monster's goes, and a blind one goes to its roller.
        "DELETE FROM rolls WHERE gm_id = :user "
        "AND (SELECT user_id FROM players WHERE id = player_id) IS NULL",
        "UPDATE rolls SET secrecy = 'me' WHERE gm_id = :user AND secrecy = 'blind'",
        "UPDATE rolls SET gm_id = NULL WHERE gm_id = :user",
        "UPDATE sessions SET started_by = NULL WHERE started_by = :user",
        "UPDATE channels SET gm_id = NULL WHERE gm_id = :user",
    ):
        db.execute(statement, {"user": user})


def delete_rest_of_channel(db: Db, channel: int) -> None:
    for table in ("dice_ranks", "games", "tray_rolls", "sessions", "players"):
        db.execute(f"DELETE FROM {table} WHERE channel_id = ?", (channel,))
    db.execute("DELETE FROM channels WHERE id = ?", (channel,))


def _delete_some(db: Db, statement: str, keys: Iterable[tuple[int, ...]], limit: int) -> bool:
    for key in keys:
        limit -= db.execute(statement, (*key, limit)).rowcount
        if not limit:
            return True
    return False
