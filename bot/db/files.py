"""The database as a file: checking it, keeping it private, and bringing it up to date."""

import glob
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config import DATA_FOLDER
from bot.db.connection import Db, connect
from bot.errors import SetupError
from bot.permissions import make_private

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"Boxc")
OLDEST_SQLITE = (3, 34)
# The copies that Boxcars makes unasked are named so, after the database's own name and before a number.
BEFORE_UPGRADE, BEFORE_RESTORE = ".before-upgrade-", ".before-restore-"
UNFINISHED = ".unfinished"


def migration_scripts() -> list[str]:
    scripts = [file for file in files("migrations").iterdir() if file.name.endswith(".sql")]
    return [file.read_text(encoding="utf-8") for file in sorted(scripts, key=lambda file: file.name)]


def prepare(path: Path, scripts: list[str] | None = None) -> None:
    """Creates the database, or copies and upgrades it. One that cannot be used is left untouched."""
    scripts = scripts or migration_scripts()
    version = schema_version(path, len(scripts))
    with _blaming(path):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # SQLite gives its side files the same mode
        for each in private_paths(path):
            make_private(each)
        if 0 < version < len(scripts):
            copy = Path(f"{path}{BEFORE_UPGRADE}{version}")
            copy_database(path, copy)
            log.info("Upgrading the database. It is kept as it was in %s", copy)
        _migrate(path, version, scripts)


def schema_version(path: Path, newest: int | None = None) -> int:
    """It is 0 for no database yet. One that is not ours, damaged or too new is a `SetupError`."""
    _require_usable_sqlite()
    with _blaming(path):
        version = _inspect(path) if path.exists() else 0
    if version > (newest or len(migration_scripts())):
        raise SetupError(f"{path} was written by a newer Boxcars. Upgrade, or restore an older backup.")
    return version


@contextmanager
def preview(path: Path) -> Iterator[Db]:
    """Reads the database without changing it. An older one is upgraded in a scratch copy."""
    require_database(path)
    version, scripts = schema_version(path), migration_scripts()
    with _blaming(path), TemporaryDirectory(dir=path.parent) as scratch:
        if version < len(scripts):
            copy_database(path, copy := Path(scratch, path.name))
            _migrate(path := copy, version, scripts)
        with closing(_connect_to_read(path)) as db:
            yield db


def copy_database(path: Path, copy: Path) -> None:
    with unfinished(copy) as target, closing(_connect_to_read(path)) as db:
        db.execute("VACUUM INTO ?", (str(target.absolute()),))


@contextmanager
def unfinished(path: Path) -> Iterator[Path]:
    """An empty private file, which becomes `path` only once it is whole and on the disk."""
    draft = Path(f"{path}{UNFINISHED}")
    draft.unlink(missing_ok=True)
    draft.touch(0o600, exist_ok=False)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def with_side_files(path: Path) -> list[Path]:
    return [path, Path(f"{path}-wal"), Path(f"{path}-shm")]


def private_paths(path: Path) -> list[Path]:
    """A folder that the host chose may be shared with other programs, so only the default one is here."""
    own_folder = [DATA_FOLDER] if path.parent == DATA_FOLDER else []
    return [*own_folder, *with_side_files(path), *safety_copies(path)]


def safety_copies(path: Path) -> list[Path]:
    patterns = (f"{glob.escape(path.name)}{kind}[0-9]*" for kind in (BEFORE_UPGRADE, BEFORE_RESTORE))
    return [copy for pattern in patterns for copy in path.parent.glob(pattern)]


def edit_safety_copies(path: Path, edit: Callable[[Db, int], bool]) -> None:
    """`edit` is given each with its schema version, and says whether it could erase. If not, it goes."""
    for copy in safety_copies(path):
        if copy.suffix == UNFINISHED:
            copy.unlink(missing_ok=True)
        elif copy.name[-1].isdigit() and not _edited(copy, edit):  # its side files end in letters
            for file in with_side_files(copy):
                file.unlink(missing_ok=True)
            log.warning("Deleted %s: it may hold data that was erased, and could not be edited", copy)


def require_database(path: Path) -> None:
    with _blaming(path):
        if not path.is_file():
            raise SetupError(f"There is no database at {path}.")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        mend = "Check its permissions and the disk, set `database` to another path, or restore a backup."
        raise SetupError(f"Cannot use the database {path}: {error}. {mend}") from None


def _edited(copy: Path, edit: Callable[[Db, int], bool]) -> bool:
    try:
        with closing(connect(copy)) as db:
            for pragma in ("foreign_keys = ON", "secure_delete = ON", "busy_timeout = 60000"):
                db.execute(f"PRAGMA {pragma}")
            db.execute("BEGIN IMMEDIATE")
            [(version,)] = db.execute("PRAGMA user_version")
            could = edit(db, version)
            db.commit()
            return could
    except sqlite3.DatabaseError:  # what a restore replaced is often damaged
        return False


def _migrate(path: Path, version: int, scripts: list[str]) -> None:
    with closing(connect(path)) as db:
        for number, script in enumerate(scripts[version:], version + 1):
            # executescript commits as it goes, unless the script is a transaction itself.
            db.executescript(f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;")
        db.execute("PRAGMA journal_mode = WAL")


def _require_usable_sqlite() -> None:
    needed = "Boxcars needs SQLite {}.{} or newer, with its JSON functions".format(*OLDEST_SQLITE)
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(f"{needed}. This Python has {sqlite3.sqlite_version}.")
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("SELECT json_array()")
        except sqlite3.OperationalError:
            raise SetupError(f"{needed}. This Python's was built without them.") from None


def _connect_to_read(path: Path) -> Db:
    # Closing a writable connection folds a leftover log into the file. A read-only one leaves a new log.
    return connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")


def _inspect(path: Path) -> int:
    """The schema version."""
    with closing(_connect_to_read(path)) as db:
        [(owner,)] = db.execute("PRAGMA application_id")
        [(version,)] = db.execute("PRAGMA user_version")
        if owner != APPLICATION_ID and path.stat().st_size:
            raise SetupError(f"{path} is not a Boxcars database. Set `database` to another path.")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise SetupError(f"{path} is damaged. Restore a backup.")
    return int(version)
