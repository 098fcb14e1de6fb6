"""Writes a sealed session's proof."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from msgspec import Meta, Struct

from bot.db.connection import Db, snapshot
from bot.engine.limits import MAX_CHARACTERS
from bot.engine.sealing import seal_of
from bot.errors import Refusal
from bot.features.proofs.cards import proof_card
from bot.features.recaps.export import face_by_face
from bot.table.stored import seals
from bot.table.stored.session_rows import Session
from bot.ui.card import Card
from bot.ui.uploads import MAX_UPLOAD

DEADLINE_SECONDS = 120.0
_DIGEST_LENGTH = 16  # hexadecimal digits: short enough to compare by eye
_Hex = Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{64}\Z")]


class ProvenRoll(Struct, frozen=True, omit_defaults=True):
    number: int
    dice: Annotated[str, Meta(max_length=MAX_CHARACTERS)] | None = None
    faces: str | None = None
    total: int | None = None
    erased: bool = False


class Proof(Struct, frozen=True):
    seal: _Hex
    seed: _Hex
    salt: Annotated[str, Meta(pattern=r"^(0|[1-9][0-9]{0,19})\Z")]
    rolls: list[ProvenRoll]
    last: Annotated[int, Meta(ge=0)]


def proof(database: Path, session: Session, upload_limit: int) -> Card:
    with snapshot(database) as db:
        if not (opened := seals.opened(db, session.id)):
            raise Refusal("That session has been erased.")
        seed, salt, last = opened
        rolls = list(_listed(seals.numbered_rolls(db, session.id), last))
    written = Proof(seal_of(seed), seed.hex(), str(salt), rolls, last)
    data = msgspec.json.encode(written).replace(b'{"number":', b'\n{"number":')  # a roll a line
    return proof_card(
        session,
        last,
        digest_of(rolls),
        _uploadable(f"proof-{session.number}", data, min(upload_limit, MAX_UPLOAD)),
    )


def digest_of(rolls: Iterable[ProvenRoll]) -> str:
    """The seed fixes the faces, but not which dice were rolled, or how many rolls there were. This does."""
    digest = sha256()
    for roll in rolls:
        content = "erased" if roll.erased else f"{roll.dice} {roll.faces} {roll.total}"
        digest.update(f"{roll.number} {content}\n".encode(errors="replace"))
    return " ".join(digest.hexdigest()[start : start + 4] for start in range(0, _DIGEST_LENGTH, 4))


def digest_of_session(db: Db, session: Session) -> str:
    return digest_of(_listed(seals.numbered_rolls(db, session.id), seals.last_number(db, session.id)))


def _listed(rows: Iterator[tuple[int, str, str, int]], last: int) -> Iterator[ProvenRoll]:
    """Nothing but erasing takes a numbered roll out of the database."""
    row = next(rows, None)
    for number in range(1, last + 1):
        if row and row[0] == number:
            yield ProvenRoll(number, row[1], face_by_face(row[2]), row[3])
            row = next(rows, None)
        else:
            yield ProvenRoll(number, erased=True)


def _uploadable(name: str, data: bytes, limit: int) -> tuple[str, bytes]:
    if len(data) <= limit:
        return f"{name}.json", data
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(f"{name}.json", data)
    if archive.tell() > limit:
        raise Refusal("Even zipped, that proof is larger than this channel's upload limit.")
    return f"{name}.zip", archive.getvalue()
