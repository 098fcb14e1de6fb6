"""A channel's history as CSV, zipped and split if it passes the upload limit."""

import csv
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import StringIO
from itertools import chain
from pathlib import Path

from bot.db.connection import snapshot
from bot.features.recaps.figures import every_roll
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow
from bot.table.stored.session_rows import Session
from bot.ui.card import Card, Colour
from bot.ui.markdown import mention
from bot.ui.numbers import count
from bot.ui.uploads import pack, part_of

DEADLINE_SECONDS = 120.0
# It starts with a byte order mark, for Excel.
HEADER = "\ufefftime,session,player,player_id,source,dice,label,total,faces\r\n".encode()
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_LONG_DIE_NAME = 32


def export_cards(history: Iterable[tuple[Session, Player, RollRow]], scope: str, limit: int) -> list[Card]:
    files = pack("rolls.csv", _csv_lines(history), as_csv, limit)
    if not files[0].records:
        return [Card("There are no rolls to export yet.", Colour.QUIET)]
    return [
        Card(f"📄 {count(rows, 'roll')} from {scope}{part_of(number, files)}.", file=(name, data))
        for number, (name, data, rows) in enumerate(files, 1)
    ]


def as_csv(rows: Iterable[bytes]) -> Iterator[bytes]:
    return chain([HEADER], rows)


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


def export(
    database: Path, channel: int, all_sessions: bool, limit: int, session: Session | None = None
) -> list[Card]:
    """Reads the database itself, so that a long history never passes through the main process whole."""
    one = f"session {session.number}" if session else "the latest session"
    with snapshot(database) as db:
        history = every_roll(db, channel, all_sessions, session.id if session else None)
        return export_cards(history, "every session" if all_sessions else one, limit)
