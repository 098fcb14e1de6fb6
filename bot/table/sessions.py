"""A channel's sessions, which start and end by themselves if nobody does it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.errors import Refusal
from bot.table import gm_seat
from bot.table.request import Request, caller, require_a_say
from bot.table.stored import players, session_rows, tallies
from bot.table.stored.session_rows import CurrentSession, Session
from bot.text import MAX_LABEL, name_key, one_line, quoted

LIST_LENGTH = 20


class StartedSession(Struct, frozen=True):
    session: Session
    replaced: Session | None
    gm: int | None


def for_roll(db: Db, request: Request) -> CurrentSession:
    """The session that a public roll made now belongs to, which it may start."""
    current = session_rows.current(db, request.channel)
    if current and settled(current.session, request).ended_at is None:
        return current
    session_rows.add(db, request.channel, None, request.user, request.time)
    started = session_rows.current(db, request.channel)
    assert started
    return started


def running(db: Db, request: Request) -> Session | None:
    session = session_rows.latest(db, request.channel)
    return session if session and settled(session, request).ended_at is None else None


def settled(session: Session, request: Request) -> Session:
    """With its end filled in, if it has ended by being idle."""
    end = session.end(request.time, request.idle_limit)
    return session if end == session.ended_at else replace(session, ended_at=end)


def is_this_session(db: Db, request: Request, time: int) -> bool:
    """Whether that moment was in the session that a roll made now would join, or in the wait before it."""
    latest = listed(db, request, 2)
    began = latest[0].started_at if latest and latest[0].ended_at is None else request.time
    last_end = max((session.ended_at or 0 for session in latest), default=0)
    return time > last_end and began - time < request.idle_limit


def start(db: Db, request: Request, name: str | None, gm: int | None) -> StartedSession:
    replaced = end(db, request) if running(db, request) else None
    caller(db, request)
    if gm is not None:
        gm_seat.give(db, request, gm)
    session = session_rows.add(
        db, request.channel, one_line(name or "", MAX_LABEL) or None, request.user, request.time
    )
    return StartedSession(session, replaced, players.gm(db, request.channel))


def end(db: Db, request: Request) -> Session:
    if not (session := running(db, request)):
        raise Refusal("No session is running here. `/session list` shows the earlier ones.")
    everyone = players.in_channel(db, request.channel)
    rollers = [everyone[player].user for player in tallies.rolls_by_player(db, request.channel, session.id)]
    require_a_say(db, request, "end this session", [session.started_by, *rollers])
    session_rows.end(db, session.id, request.time)
    return replace(session, ended_at=request.time)


def set_speaking(db: Db, request: Request, speaks: bool) -> None:
    session_rows.set_speaking(db, request.channel, speaks)


def listed(db: Db, request: Request, limit: int = -1) -> list[Session]:
    """The newest first."""
    return [settled(session, request) for session in session_rows.newest(db, request.channel, limit)]


def find(db: Db, request: Request, text: str | None) -> Session | None:
    """By number or name. With neither, the latest if there is one."""
    if text is None:
        return next(iter(listed(db, request, 1)), None)
    key, everything = name_key(one_line(text, MAX_LABEL)), listed(db, request)
    number = key.removeprefix("session").strip().removeprefix("#")
    found = [session for session in everything if str(session.number) == number]
    found = found or [session for session in everything if name_key(session.name or "") == key]
    if not found:
        typed = quoted(one_line(text, MAX_LABEL))
        raise Refusal(f"There is no session {typed} here. `/session list` shows them.")
    return found[0]


def overview(db: Db, request: Request) -> list[tuple[Session, dict[int, int]]]:
    """The latest sessions, each with its players' numbers of rolls."""
    found = listed(db, request, LIST_LENGTH)
    return [(session, tallies.rolls_by_player(db, request.channel, session.id)) for session in found]
