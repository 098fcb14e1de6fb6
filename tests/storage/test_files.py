import sqlite3
from contextlib import closing

import pytest

from bot.errors import Refusal, SetupError
from bot.storage.files import back_up, migration_scripts, prepare


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def query(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


def newer(path):
    prepare(path)
    execute(path, "PRAGMA user_version = 999")


def damaged(path):
    prepare(path)
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (newer, "newer Boxcars"),
        (damaged, "damaged|malformed"),
        (lambda path: execute(path, "CREATE TABLE notes (text)"), "not a Boxcars database"),
        (
            lambda path: execute(path, "PRAGMA journal_mode = WAL; PRAGMA user_version = 1"),
            "not a Boxcars database",
        ),
        (lambda path: path.write_text("shopping list\n" * 50), "not a database"),
        (lambda path: path.write_text("x"), "not a Boxcars database"),
    ],
)
def test_a_file_that_is_not_ours_to_use_is_refused_untouched(tmp_path, make, reason):
    make(tmp_path / "a.db")
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(SetupError, match=reason):
        prepare(tmp_path / "a.db")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_each_migration_is_whole_or_absent(tmp_path):
    path, released = tmp_path / "new folder?" / "a#.db", migration_scripts()
    with pytest.raises(SetupError):
        prepare(path, [*released, "CREATE TABLE good (a);", "CREATE TABLE half (a); nonsense;"])
    assert query(path, "PRAGMA user_version") == [(len(released) + 1,)]
    assert query(path, "SELECT name FROM sqlite_schema WHERE name IN ('good', 'half')") == [("good",)]


def test_a_backup_has_what_is_committed_and_never_overwrites(tmp_path):
    path, copy = tmp_path / "a.db", tmp_path / "copy.db"
    prepare(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as live:
        live.executescript(
            "INSERT INTO channels (id) VALUES (1); BEGIN; INSERT INTO channels (id) VALUES (2);"
        )
        back_up(path, copy)
    prepare(copy)
    assert query(copy, "SELECT id FROM channels") == [(1,)]
    with pytest.raises(Refusal, match="already exists"):
        back_up(path, copy)
    with pytest.raises(SetupError, match="no database"):
        back_up(tmp_path / "missing.db", tmp_path / "other.db")
