"""A channel's sessions, numbered from 1."""

from msgspec import Struct

from bot.storage.connection import Db


class Session(Struct, frozen=True):
    id: int
    number: int
    name: str | None
    started_by: int | None
    started_at: int
    active_at: int
    ended_at: int | None  # an idle session gets this only when the next one starts


_SELECT = "SELECT id, number, name, started_by, started_at, active_at, ended_at FROM sessions"


def newest(db: Db, channel: int, limit: int = -1) -> list[Session]:
    rows = db.execute(f"{_SELECT} WHERE channel_id = ? ORDER BY number DESC LIMIT ?", (channel, limit))
    return [Session(*row) for row in rows]


def latest(db: Db, channel: int) -> Session | None:
    return next(iter(newest(db, channel, 1)), None)


def add(db: Db, channel: int, name: str | None, user: int, time: int) -> Session:
    previous = latest(db, channel)
    number = previous.number + 1 if previous else 1
    if previous and previous.ended_at is None:
        end(db, previous.id, previous.active_at)
    added = db.execute(
        "INSERT INTO sessions (channel_id, number, name, started_by, started_at, active_at) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (channel, number, name, user, time, time),
    )
    return Session(added.lastrowid or 0, number, name, user, time, time, None)


def touch(db: Db, session: int, time: int) -> None:
    db.execute("UPDATE sessions SET active_at = max(active_at, ?) WHERE id = ?", (time, session))


def end(db: Db, session: int, time: int) -> None:
    db.execute("UPDATE sessions SET ended_at = ? WHERE id = ?", (time, session))
