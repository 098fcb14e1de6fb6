"""A channel's sessions, numbered from 1."""

from msgspec import Struct

from bot.db.connection import Db


class Session(Struct, frozen=True):
    id: int
    number: int
    name: str | None
    started_by: int | None
    started_at: int
    active_at: int
    ended_at: int | None  # an idle session gets this only when the next one starts
    sealed: bool = False

    def end(self, now: int, idle_limit: int) -> int | None:
        """None while it runs. One that has been idle for too long ended with its last roll."""
        is_idle = self.ended_at is None and now - self.active_at >= idle_limit
        return self.active_at if is_idle else self.ended_at


class CurrentSession(Struct, frozen=True):
    """All that a roll needs to know of its channel, in one query. It holds the seed, so it is never shown."""

    session: Session
    seed: bytes | None
    salt: int | None
    last_number: int
    speaks: bool


_COLUMNS = "id, number, name, started_by, started_at, active_at, ended_at, salt IS NOT NULL"
_SELECT = f"SELECT {_COLUMNS} FROM sessions"


def newest(db: Db, channel: int, limit: int = -1) -> list[Session]:
    rows = db.execute(f"{_SELECT} WHERE channel_id = ? ORDER BY number DESC LIMIT ?", (channel, limit))
    return [Session(*row) for row in rows]


def latest(db: Db, channel: int) -> Session | None:
    return next(iter(newest(db, channel, 1)), None)


def current(db: Db, channel: int) -> CurrentSession | None:
    row = db.execute(
        f"SELECT {_COLUMNS}, seed, salt, last_number, (SELECT speaks FROM channels WHERE id = channel_id) "
        "FROM sessions WHERE channel_id = ? ORDER BY number DESC LIMIT 1",
        (channel,),
    ).fetchone()
    return CurrentSession(Session(*row[:-4]), *row[-4:]) if row else None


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


def touch(db: Db, session: int, time: int, numbered: int = 0) -> None:
    db.execute(
        "UPDATE sessions SET active_at = max(active_at, ?), last_number = last_number + ? WHERE id = ?",
        (time, numbered, session),
    )


def end(db: Db, session: int, time: int) -> None:
    db.execute("UPDATE sessions SET ended_at = ? WHERE id = ?", (time, session))


def set_speaking(db: Db, channel: int, speaks: bool) -> None:
    db.execute(
        "INSERT INTO channels (id, speaks) VALUES (?, ?) "
        "ON CONFLICT (id) DO UPDATE SET speaks = excluded.speaks",
        (channel, speaks),
    )
