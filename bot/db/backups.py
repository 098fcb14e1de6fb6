"""The host's own copies of the database: making one, and putting one back."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from bot.db import files
from bot.db.connection import connect
from bot.errors import Refusal, SetupError
from bot.permissions import make_private

STILL_RUNNING = "Boxcars is still running, so nothing was restored. Stop it first."


def back_up(path: Path, copy: Path) -> None:
    """Copies one moment of the database, whoever is writing to it."""
    files.require_database(path)
    files.schema_version(path)
    try:
        if not copy.parent.is_dir():
            raise Refusal(f"Cannot back up to {copy}: there is no folder {copy.parent}.")
        if copy.exists():
            raise Refusal(f"{copy} already exists, and a backup never overwrites. Give a new name.")
        files.copy_database(path, copy)
    except (sqlite3.Error, OSError) as error:
        raise Refusal(f"Cannot back up {path} to {copy}: {error}.") from None


def restore(path: Path, backup: BinaryIO) -> Path | None:
    """Makes the backup the database, and returns where the database that it replaces has gone."""
    _require_unused(path)
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with files.unfinished(path) as incoming:
        with incoming.open("wb") as file:
            shutil.copyfileobj(backup, file)
        _require_sound(incoming)
        return _set_aside(path)


def _require_unused(path: Path) -> None:
    with suppress(sqlite3.DatabaseError), closing(connect(path)) as db:  # it may be missing or damaged
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(STILL_RUNNING) from None


def _require_sound(backup: Path) -> None:
    with suppress(SetupError):
        if files.schema_version(backup):
            return
    raise Refusal("That backup is damaged, from a newer Boxcars, or no backup at all. Nothing was restored.")


def _set_aside(path: Path) -> Path | None:
    """Its write-ahead log goes with it, or SQLite would play that log over the backup."""
    aside = Path(f"{path}{files.BEFORE_RESTORE}{time.time_ns() // 1_000_000}")
    for old, new in zip(files.with_side_files(path), files.with_side_files(aside), strict=True):
        if old.exists():
            make_private(old.rename(new))
    return aside if aside.exists() else None
