import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from discord.utils import DISCORD_EPOCH

from bot.config import load_settings
from bot.db.backups import back_up
from bot.db.files import migration_scripts, prepare
from bot.errors import Refusal, SetupError

SCRIPTS = migration_scripts()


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


def test_an_old_sqlite_is_refused_in_one_line_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(SetupError, match=r"\ABoxcars needs SQLite 3\.34 or newer.* has 3\.31\.1\.\Z"):
        prepare(tmp_path / "a.db")
    assert not list(tmp_path.iterdir())


def test_older_channels_are_dated_by_their_last_roll_or_else_the_upgrade(tmp_path):
    path, before = tmp_path / "a.db", int(time.time()) * 1000
    prepare(path, migration_scripts()[:1])
    execute(
        path,
        """
        INSERT INTO sessions (channel_id, number, started_at, active_at) VALUES (1, 1, 5, 7), (2, 1, 5, 7);
        INSERT INTO players (id, channel_id, user_id, name) VALUES (1, 2, 1, 'Ann');
        INSERT INTO rolls VALUES (1, 0, 9, 1, NULL, 'bot', '', NULL, 'me', NULL, 0, 'd6', NULL, 1, 'd6:1');
        INSERT INTO games VALUES (3, 'a game', '{}');
        """,
    )
    prepare(path)
    first, second, (_, upgraded) = query(path, "SELECT id, used_at FROM channels ORDER BY id")
    assert (first, second) == ((1, 7), (2, 9))
    assert upgraded >= before


def test_an_upgrade_frees_blind_rolls_that_have_no_gm_and_dates_a_monopoly_game(tmp_path):
    path, played_at = tmp_path / "a.db", 1_770_000_000_000
    prepare(path, SCRIPTS[:1])
    execute(
        path,
        f"""
        INSERT INTO players (id, channel_id, user_id, name) VALUES (1, 2, 1, 'Ann');
        INSERT INTO rolls VALUES (1, 0, 9, 1, NULL, 'bot', '', NULL, 'blind', NULL, 0, 'd6', '', 1, 'd6:1');
        INSERT INTO rolls VALUES (2, 0, 9, 1, NULL, 'bot', '', NULL, 'blind', 7, 0, 'd6', '', 1, 'd6:1');
        INSERT INTO games VALUES (2, 'monopoly', '{{"now":{{"step":{(played_at - DISCORD_EPOCH) << 22}}}}}');
        """,
    )
    prepare(path)
    assert query(path, "SELECT secrecy FROM rolls ORDER BY interaction_id") == [("me",), ("blind",)]
    assert query(path, "SELECT json_extract(state, '$.played_at') FROM games") == [(played_at,)]


def test_a_backup_works_from_a_folder_that_it_cannot_enter(ordinary_users_folder, monkeypatch):
    path, copy, closed = (ordinary_users_folder / name for name in ("a.db", "copy.db", "closed"))
    prepare(path, SCRIPTS)
    closed.mkdir()
    os.chdir(closed)
    closed.chmod(0)
    monkeypatch.setenv("BOXCARS_DATABASE", str(path))
    back_up(Path(load_settings().database), copy)
    assert query(copy, "PRAGMA user_version") == [(len(SCRIPTS),)]
    with pytest.raises(Refusal, match="Permission denied"):
        back_up(path, Path("here.db"))
    with pytest.raises(SetupError, match="Permission denied"):
        back_up(closed / "a.db", copy)
