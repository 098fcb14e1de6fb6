"""Finding a guest, and handing all that is stored about one to an account."""

from bot.db.connection import Db
from bot.table.stored import players
from bot.table.stored.players import Player
from bot.table.stored.tallies import ALL_TIME, KEY
from bot.text import name_key


def called(db: Db, channel: int, name: str) -> Player | None:
    row = db.execute(
        "SELECT id FROM players WHERE channel_id = ? AND guest_key = ?", (channel, name_key(name))
    ).fetchone()
    return players.by_id(db, row[0]) if row else None


def count_rolls(db: Db, guest: Player) -> int:
    [(rolls,)] = db.execute(
        "SELECT coalesce(sum(count), 0) FROM tallies "
        "WHERE channel_id = ? AND session_id = ? AND kind = 'totals' AND player_id = ?",
        (guest.channel, ALL_TIME, guest.id),
    )
    return int(rolls)


def move_rolls(db: Db, guest: Player, account: Player, limit: int) -> bool:
    """Moves up to `limit` of the rolls, and says whether any may be left."""
    moved = db.execute(
        "UPDATE rolls SET player_id = ? WHERE (interaction_id, position) IN "
        "(SELECT interaction_id, position FROM rolls WHERE player_id = ? LIMIT ?)",
        (account.id, guest.id, limit),
    )
    return moved.rowcount == limit


def move_tallies(db: Db, guest: Player, account: Player) -> None:
    db.execute(
        f"""
        INSERT INTO tallies ({KEY}, count)
        SELECT channel_id, session_id, kind, dice, source, die_name, ?, value, count
        FROM tallies WHERE channel_id = ? AND player_id = ?
        ON CONFLICT ({KEY}) DO UPDATE SET count = count + excluded.count
        """,
        (account.id, guest.channel, guest.id),
    )
    # An Undo while the rolls were moving leaves counts that cancel here.
    db.execute(
        "DELETE FROM tallies WHERE channel_id = ? AND (player_id = ? OR count = 0)", (guest.channel, guest.id)
    )


def move_seat(db: Db, guest: Player, account: Player) -> None:
    """A seat is one stream's share of the false accusations.

    If only one of the two has rolled, that stream simply goes on. If both have, each has used its share,
    and their rolls together are a new stream, which takes the next seat.
    """
    if guest.seat is None:
        return
    db.execute("UPDATE players SET seat = ? WHERE id = ?", (None if account.seat else guest.seat, account.id))
    players.give_seat(db, account)


def remove(db: Db, guest: Player) -> None:
    db.execute("DELETE FROM players WHERE id = ?", (guest.id,))
