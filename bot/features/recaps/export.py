"""A channel's history as CSV, zipped and split if it passes the upload limit."""

import csv
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BytesIO, StringIO
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bot.db.connection import snapshot
from bot.errors import Refusal
from bot.features.recaps.figures import every_roll
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow
from bot.table.stored.session_rows import Session
from bot.ui.card import Card, Colour
from bot.ui.markdown import mention
from bot.ui.numbers import count

MAX_PARTS = 5  # an app that is installed only to a user may send no more follow-ups
MAX_UPLOAD = 25_000_000  # Discord may allow 500 MB, but uploads fail from about 200
HEADER = (
    "\ufefftime,session,player,player_id,source,dice,label,total,faces\r\n".encode()
)  # the mark is for Excel
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_LONG_DIE_NAME = 32
_ZIP_SLACK = 100_000  # what the compressor may be holding back, and the archive's index


def export_cards(history: Iterable[tuple[Session, Player, RollRow]], scope: str, limit: int) -> list[Card]:
    files = pack(_csv_lines(history), min(limit, MAX_UPLOAD))
    if not files:
        return [Card("There are no rolls to export yet.", Colour.QUIET)]
    cards = []
    for number, (name, data, rows) in enumerate(files, 1):
        part = f", part {number} of {len(files)}" if len(files) > 1 else ""
        cards.append(Card(f"📄 {count(rows, 'roll')} from {scope}{part}.", file=(name, data)))
    return cards


def pack(rows: Iterator[bytes], limit: int) -> list[tuple[str, bytes, int]]:
    """Each file's name, content and number of rows."""
    plain, size = [], len(HEADER)
    for row in rows:
        plain.append(row)
        if (size := size + len(row)) > limit:
            return list(_zipped(chain(plain, rows), limit))
    return [("rolls.csv", HEADER + b"".join(plain), len(plain))] if plain else []


def _zipped(rows: Iterator[bytes], limit: int) -> Iterator[tuple[str, bytes, int]]:
    row = next(rows, None)
    for number in range(1, MAX_PARTS + 1):
        archive, written = BytesIO(), 0
        with ZipFile(archive, "w", ZIP_DEFLATED) as zipped, zipped.open(f"rolls-{number}.csv", "w") as member:
            member.write(HEADER)
            while row and (not written or archive.tell() + len(row) + _ZIP_SLACK <= limit):
                member.write(row)
                row, written = next(rows, None), written + 1
        yield f"rolls-{number}.zip", archive.getvalue(), written
        if row is None:
            return
    raise Refusal(
        f"Even zipped, that is over {MAX_PARTS} uploads. Whoever hosts this bot can copy it from a backup."
    )


def _csv_lines(history: Iterable[tuple[Session, Player, RollRow]]) -> Iterator[bytes]:
    line = StringIO()
    writer = csv.writer(line)
    for session, player, row in history:
        time = datetime.fromtimestamp(row.time // 1000, UTC).isoformat().replace("+00:00", "Z")
        faces = face_by_face(row.faces)
        name, dice, label = map(_as_text, (player.name or mention(player.user), row.dice, row.label or ""))
        writer.writerow((time, session.number, name, player.user, row.source, dice, label, row.total, faces))
        yield line.getvalue().encode()
        line.seek(0)
        line.truncate()


def face_by_face(packed: str) -> str:
    return " ".join(map(_run_by_face, packed.split()))


def _run_by_face(run: str) -> str:
    """`d6:3,5` as `d6:3 d6:5`. A long custom die stays named once, or 10,000 of it would take 5 MB."""
    die, _, faces = run.rpartition(":")
    return run if len(die) > _LONG_DIE_NAME else f"{die}:{faces.replace(',', f' {die}:')}"


def _as_text(cell: str) -> str:
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell


DEADLINE_SECONDS = 120.0


def export(
    database: Path, channel: int, all_sessions: bool, limit: int, session: Session | None = None
) -> list[Card]:
    """Reads the database itself, so that a long history never passes through the main process whole."""
    with snapshot(database) as db:
        scope = (
            "every session"
            if all_sessions
            else f"session {session.number}"
            if session
            else "the latest session"
        )
        return export_cards(
            every_roll(db, channel, all_sessions, session.id if session else None), scope, limit
        )
