"""The history: one row a roll, with every natural face."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from bot.db.connection import Db

Source: TypeAlias = Literal["bot", "physical"]
Secrecy: TypeAlias = Literal["me", "gm", "blind"]


class AlreadyStored(Exception):
    """Discord delivered an interaction again, and the first delivery has dealt with it."""


class RollRow(Struct, frozen=True):
    interaction_id: int
    position: int
    time: int
    player_id: int
    session_id: int | None
    source: Source
    die_name: str
    typed_by: int | None
    secrecy: Secrecy | None
    gm_id: int | None
    revealed: bool
    dice: str
    label: str | None
    total: int
    faces: str
    number: int | None = None  # in a sealed session

    @property
    def is_total_only(self) -> bool:
        """Whether it is of real dice whose total was entered, and not their faces."""
        return self.source == "physical" and not self.faces


_COLUMNS = ", ".join(RollRow.__struct_fields__)
_SELECT = f"SELECT {_COLUMNS} FROM rolls"
_INSERT = f"INSERT INTO rolls ({_COLUMNS}) VALUES ({', '.join('?' for _ in RollRow.__struct_fields__)})"
_NEWEST_FIRST = "ORDER BY interaction_id DESC, position DESC LIMIT ?"


def pack_faces(faces: Iterable[tuple[str, int]]) -> str:
    runs = groupby(faces, key=lambda pair: pair[0])
    return " ".join(f"{die}:{','.join(str(face) for _, face in run)}" for die, run in runs)


def unpack_faces(packed: str) -> list[tuple[str, int]]:
    runs = (run.split(":") for run in packed.split())
    return [(die, int(face)) for die, faces in runs for face in faces.split(",")]


def add(db: Db, rows: list[RollRow]) -> None:
    try:
        db.executemany(_INSERT, map(astuple, rows))
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
            raise AlreadyStored from None
        raise


def of_interaction(db: Db, interaction: int) -> list[RollRow]:
    rows = db.execute(f"{_SELECT} WHERE interaction_id = ? ORDER BY position", (interaction,))
    return [RollRow(*row) for row in rows]


def newest_in_session(db: Db, session: int, limit: int) -> list[RollRow]:
    return [
        RollRow(*row)
        for row in db.execute(f"{_SELECT} WHERE session_id = ? {_NEWEST_FIRST}", (session, limit))
    ]


def in_session(db: Db, session: int) -> Iterator[RollRow]:
    for row in db.execute(f"{_SELECT} WHERE session_id = ? ORDER BY interaction_id, position", (session,)):
        yield RollRow(*row)


def mark_revealed(db: Db, interaction: int) -> bool:
    """False if it already was."""
    marked = db.execute(
        "UPDATE rolls SET revealed = 1 WHERE interaction_id = ? AND NOT revealed", (interaction,)
    )
    return marked.rowcount > 0


def remove(db: Db, interaction: int) -> None:
    db.execute("DELETE FROM rolls WHERE interaction_id = ?", (interaction,))
