"""Which server each channel is in, and when it was last used."""

from bot.db.connection import Db


def note_use(db: Db, channel: int, server: int | None, time: int) -> None:
    # A channel never moves to another server. Setting that column only once spares its index.
    if not db.execute(
        "UPDATE channels SET used_at = ? WHERE id = ? AND server_id IS ?", (time, channel, server)
    ).rowcount:
        db.execute(
            "INSERT INTO channels (id, server_id, used_at) VALUES (?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET server_id = excluded.server_id, used_at = excluded.used_at",
            (channel, server, time),
        )


def is_known(db: Db, channel: int) -> bool:
    return db.execute("SELECT 1 FROM channels WHERE id = ?", (channel,)).fetchone() is not None


def in_server(db: Db, server: int) -> list[int]:
    return [channel for (channel,) in db.execute("SELECT id FROM channels WHERE server_id = ?", (server,))]


def unused_since(db: Db, time: int) -> list[int]:
    return [channel for (channel,) in db.execute("SELECT id FROM channels WHERE used_at < ?", (time,))]


def is_unused_since(db: Db, channel: int, time: int) -> bool:
    found = db.execute("SELECT 1 FROM channels WHERE id = ? AND used_at < ?", (channel, time))
    return found.fetchone() is not None
