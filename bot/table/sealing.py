"""Sealed sessions: the seed is drawn, then the salt is stored, and only then do faces follow from them."""

from secrets import token_bytes

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.limits import SURELY_WITHIN, may_overrun
from bot.engine.roller import FaceSource
from bot.engine.sealing import SEED_BYTES, seal_of, sealed_faces
from bot.engine.tree import Expression
from bot.errors import Refusal
from bot.table import sessions
from bot.table.request import Request
from bot.table.stored import seals, session_rows
from bot.table.stored.session_rows import CurrentSession, Session

SALT_WAIT = 10_000  # milliseconds, after which a session whose salt never came is an ordinary one


class Sealing(Struct, frozen=True):
    started: sessions.StartedSession
    seal: str


def start(db: Db, request: Request, name: str | None, gm: int | None) -> Sealing:
    started, seed = sessions.start(db, request, name, gm), token_bytes(SEED_BYTES)
    seals.set_seed(db, started.session.id, seed)
    return Sealing(started, seal_of(seed))


def add_salt(db: Db, request: Request, session: int, salt: int) -> bool:
    """Whether the session is now sealed."""
    return seals.set_salt(db, session, salt)


def give_up(db: Db, request: Request, session: int) -> None:
    seals.drop_seed(db, session)


def source(
    request: Request, current: CurrentSession, expressions: list[Expression]
) -> tuple[FaceSource, int | None]:
    """Where the next public rolls get their faces, and the first one's number if they are numbered."""
    if current.seed and current.salt:
        if may_overrun(expressions):  # a refusal that hangs on the faces would foretell the next number's
            raise Refusal(
                f"In a sealed session, a roll that explodes is limited to {SURELY_WITHIN} dice, "
                "counting those that its explosions are expected to add."
            )
        number = current.last_number + 1
        return sealed_faces(current.seed, current.salt, number), number
    if current.seed and request.time - current.session.started_at < SALT_WAIT:
        raise Refusal("This session is being sealed, so nothing was rolled. Try again in a moment.")
    return request.faces, None


def open_seal(db: Db, request: Request, text: str | None) -> Session:
    """The session whose proof is asked for: by default the latest that was sealed."""
    session = sessions.find(db, request, text) if text else None
    session = session or next((each for each in sessions.listed(db, request) if each.sealed), None)
    if not session or not session.sealed:
        which = f"Session {session.number} was not" if session else "No session here was"
        raise Refusal(f"{which} sealed, so there is no proof. `/session start sealed: true` seals one.")
    if session.ended_at is None:
        raise Refusal(
            "That session is still running, and its proof would foretell its rolls. `/session end` ends it."
        )
    # One that ended by idling could come back, through a late command or a longer idle limit.
    session_rows.end(db, session.id, session.ended_at)
    return session
