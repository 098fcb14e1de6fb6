"""A channel's sessions, which start and end by themselves if nobody does it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage import players, sessions, tallies
from bot.storage.connection import Db
from bot.storage.sessions import Session
from bot.table.call import Call, caller, require_a_say
from bot.text import MAX_LABEL, name_key, one_line


class Started(Struct, frozen=True):
    session: Session
    replaced: Session | None
    gm: int | None


def for_roll(db: Db, call: Call) -> int:
    """The id of the session that a public roll made now belongs to."""
    if session := running(db, call):
        sessions.touch(db, session.id, call.time)
        return session.id
    return sessions.add(db, call.channel, None, call.user, call.time).id


def running(db: Db, call: Call) -> Session | None:
    session = sessions.latest(db, call.channel)
    return session if session and settled(session, call).ended_at is None else None


def settled(session: Session, call: Call) -> Session:
    """One that has been idle for too long ended with its last roll."""
    idle = session.ended_at is None and call.time - session.active_at >= call.idle_limit
    return replace(session, ended_at=session.active_at) if idle else session


def start(db: Db, call: Call, name: str | None, gm: int | None) -> Started:
    replaced = end(db, call) if running(db, call) else None
    caller(db, call)
    if gm is not None:
        players.set_gm(db, call.channel, gm)
    session = sessions.add(db, call.channel, one_line(name or "", MAX_LABEL) or None, call.user, call.time)
    return Started(session, replaced, players.gm(db, call.channel))


def end(db: Db, call: Call) -> Session:
    if not (session := running(db, call)):
        raise Refusal("No session is running here. `/session list` shows the earlier ones.")
    everyone = players.in_channel(db, call.channel)
    rollers = [everyone[player].user for player in tallies.rolls_by_player(db, call.channel, session.id)]
    require_a_say(db, call, "end this session", [session.started_by, *rollers])
    sessions.end(db, session.id, call.time)
    return replace(session, ended_at=call.time)


def name_gm(db: Db, call: Call, user: int) -> None:
    players.set_gm(db, call.channel, user)


def listed(db: Db, call: Call, limit: int = -1) -> list[Session]:
    """The newest first."""
    return [settled(session, call) for session in sessions.newest(db, call.channel, limit)]


def find(db: Db, call: Call, text: str | None) -> Session | None:
    """By number or name. With neither, the latest if there is one."""
    if text is None:
        return next(iter(listed(db, call, 1)), None)
    key, everything = name_key(one_line(text, MAX_LABEL)), listed(db, call)
    number = key.removeprefix("session").strip().removeprefix("#")
    found = [session for session in everything if str(session.number) == number]
    found = found or [session for session in everything if name_key(session.name or "") == key]
    if not found:
        raise Refusal(f"There is no session `{one_line(text, MAX_LABEL)}` here. `/session list` shows them.")
    return found[0]
