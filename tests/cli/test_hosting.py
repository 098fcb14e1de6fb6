"""`check`, `backup`, `restore` and `forget`, and what the machine's other accounts can read."""

import io
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import check, main
from bot.config import Settings, variable
from bot.db import files

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs file permissions")

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GaBcDe.made-up_for-this-test"
SCRIPTS = files.migration_scripts()


@pytest.fixture
def database(tmp_path, monkeypatch):
    """Its path, for a host with a usual umask, a token and no settings file."""
    monkeypatch.chdir(tmp_path)
    for setting in Settings.__struct_fields__:
        monkeypatch.delenv(variable(setting), raising=False)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("BOXCARS_DATABASE", str(path := tmp_path / "data" / "boxcars.db"))
    monkeypatch.setattr(check, "warm_up", start_no_worker)
    umask = os.umask(0o022)
    yield path
    os.umask(umask)


async def start_no_worker(_):
    pass


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def contents(folder):
    return {path: (path.read_bytes(), mode(path)) for path in folder.rglob("*") if path.is_file()}


def save_roll(path, name):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "INSERT INTO saved_rolls (user_id, name_key, name, dice) VALUES (7, ?, ?, 'd6')", [name] * 2
        )


def saved_rolls(path):
    with closing(sqlite3.connect(path)) as db:
        return [name for (name,) in db.execute("SELECT name FROM saved_rolls")]


def older_database(path):
    files.prepare(path, SCRIPTS[:1])
    save_roll(path, "quokka")
    path.chmod(0o644)


def test_a_new_database_its_log_its_folder_and_a_backup_are_private(database):
    files.prepare(database)
    assert main(["backup", "today.db"]) == 0
    with closing(sqlite3.connect(database)) as db:
        db.execute("SELECT * FROM rolls")
        assert [mode(path) for path in files.with_side_files(database)] == [0o600] * 3
    assert mode(database.parent) == 0o700
    assert mode(Path("today.db")) == 0o600


@pytest.mark.parametrize(("is_default", "folder_mode"), [(True, 0o700), (False, 0o755)])
def test_an_open_database_is_tightened_with_its_folder_if_that_is_ours(
    database, monkeypatch, is_default, folder_mode
):
    older_database(database)
    database.parent.chmod(0o755)
    if is_default:
        monkeypatch.setattr(files, "DATA_FOLDER", database.parent)
    files.prepare(database)
    assert {mode for _, mode in contents(database.parent).values()} == {0o600}
    assert mode(database.parent) == folder_mode


@pytest.mark.parametrize(("text", "after"), [('token = "a.b.c"', 0o600), ('token = ""', 0o644)])
@pytest.mark.parametrize("command", [["run"], ["backup", "today.db"]])
def test_a_settings_file_with_a_token_is_tightened(database, monkeypatch, command, text, after):
    async def serve(_):
        return 0

    monkeypatch.setattr("bot.service.serve", serve)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    files.prepare(database)
    Path("config.toml").write_text(text)
    assert main(command) == 0
    assert mode(Path("config.toml")) == after


def test_an_upgrade_keeps_a_copy_that_can_be_restored_and_says_where(database, caplog):
    older_database(database)
    with caplog.at_level("INFO"):
        files.prepare(database)
    [copy] = files.safety_copies(database)
    assert str(copy) in caplog.text
    assert main(["restore", str(copy)]) == 0
    assert files.schema_version(database) == 1
    assert saved_rolls(database) == ["quokka"]


def test_a_new_or_current_database_is_not_copied(database):
    files.prepare(database)
    files.prepare(database)
    assert files.safety_copies(database) == []


@pytest.mark.parametrize("words", [["user", "7"], ["channel", "9", "--yes"]])
def test_an_erasure_that_does_not_go_ahead_changes_nothing(database, monkeypatch, words):
    older_database(database)
    before = contents(database.parent)
    monkeypatch.setattr("builtins.input", lambda _: "no")
    assert main(["forget", *words]) == 2
    assert contents(database.parent) == before


def test_an_erasure_reaches_the_copies_that_boxcars_made(database):
    older_database(database)
    main(["backup", "today.db"])
    main(["restore", "today.db"])
    assert main(["forget", "user", "7", "--yes"]) == 0
    assert [path for path, (data, _) in contents(database.parent).items() if b"quokka" in data] == []


@pytest.mark.parametrize("source", ["today.db", "-"])
def test_a_backup_is_restored_and_the_database_that_it_replaces_is_kept(database, monkeypatch, source):
    files.prepare(database)
    save_roll(database, "axe")
    main(["backup", "today.db"])
    save_roll(database, "bow")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path("today.db").read_bytes())))
    assert main(["restore", source]) == 0
    assert saved_rolls(database) == ["axe"]
    assert mode(database) == 0o600
    assert [saved_rolls(copy) for copy in files.safety_copies(database)] == [["axe", "bow"]]


@pytest.mark.parametrize(
    "loss", [lambda path: path.write_text("ruined" * 999), lambda p: shutil.rmtree(p.parent)]
)
def test_a_backup_replaces_a_damaged_or_lost_database(database, loss):
    files.prepare(database)
    save_roll(database, "axe")
    main(["backup", "today.db"])
    loss(database)
    assert main(["restore", "today.db"]) == 0
    assert saved_rolls(database) == ["axe"]


@pytest.mark.parametrize("spoil", [lambda _: b"", lambda _: b"shopping list" * 99, lambda data: data[:9000]])
def test_a_spoilt_backup_changes_nothing(database, spoil):
    files.prepare(database)
    Path("today.db").write_bytes(spoil(database.read_bytes()))
    before = contents(database.parent)
    assert main(["restore", "today.db"]) == 2
    assert contents(database.parent) == before


def test_nothing_is_restored_over_a_database_that_is_open(database, capsys):
    files.prepare(database)
    main(["backup", "today.db"])
    with closing(sqlite3.connect(database)) as db:
        db.execute("SELECT * FROM rolls")
        assert main(["restore", "today.db"]) == 2
    assert "Stop it first" in capsys.readouterr().err


def test_check_passes_a_first_set_up_and_makes_nothing(database, capsys):
    assert main(["check"]) == 0
    said = capsys.readouterr().out
    assert said.count("\nok ") == 5
    assert TOKEN not in said
    assert not database.parent.exists()


@pytest.mark.parametrize("token", ["", "123456789012345678", "a" * 32, f"Bot {TOKEN}", f'"{TOKEN}"'])
def test_check_knows_a_token_from_what_is_pasted_by_mistake(database, monkeypatch, capsys, token):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    assert main(["check"]) == 78
    said = capsys.readouterr().out
    assert "FAILED  Token" in said
    assert "Reset Token" in said
    assert TOKEN not in said


def test_check_names_open_files_and_a_due_upgrade_and_changes_neither(database, tmp_path, capsys):
    older_database(database)
    Path("config.toml").write_text(f'token = "{TOKEN}"')
    before = contents(tmp_path)
    assert main(["check"]) == 78
    said = capsys.readouterr().out
    assert f"chmod go-rwx config.toml {database}" in said
    assert "then upgrade it" in said
    assert contents(tmp_path) == before


def test_check_names_a_bad_setting(database, capsys):
    Path("config.toml").write_text("wrokers = 2")
    assert main(["check"]) == 78
    assert "Did you mean `workers`" in capsys.readouterr().out


def test_check_names_a_bad_database_and_a_worker_that_cannot_start(database, monkeypatch, capsys):
    async def fail(_):
        raise ImportError("No module named 'numpy'")

    monkeypatch.setattr(check, "warm_up", fail)
    database.parent.mkdir()
    database.write_text("shopping list\n" * 50)
    assert main(["check"]) == 78
    said = capsys.readouterr().out
    assert "FAILED  Database" in said
    assert "FAILED  Workers" in said
