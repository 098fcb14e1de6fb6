"""An erasure reaches the copies that Boxcars made, and leaves each a way back."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.db import files
from bot.db.connection import connect
from tests.storage.test_released import RELEASED

HERS = "FROM rolls JOIN players ON player_id = players.id WHERE user_id = 1"


def rows(path, query):
    with closing(connect(path)) as db:
        return db.execute(query).fetchall()


@pytest.fixture(params=sorted(RELEASED.glob("schema-*.sqlite")), ids=lambda file: file.stem)
def released(request, tmp_path, monkeypatch):
    """A released database, and where its copy will be: a restore sets aside even one that is up to date."""
    monkeypatch.setenv("BOXCARS_DATABASE", str(path := tmp_path / "a.db"))
    monkeypatch.chdir(tmp_path)
    shutil.copy(request.param, path)
    shutil.copy(request.param, original := tmp_path / "original")
    assert main(["restore", str(original)]) == 0
    return path, original


def test_a_person_goes_from_each_copy_and_all_others_stay_in_its_own_schema(released):
    path, original = released
    others = (
        "SELECT interaction_id, position, total, faces FROM rolls JOIN players ON player_id = players.id "
        "WHERE user_id != 1 ORDER BY 1, 2"
    )
    assert rows(original, f"SELECT * {HERS}")
    assert main(["forget", "user", "1", "--yes"]) == 0
    assert files.safety_copies(path)
    for copy in files.safety_copies(path):
        assert rows(copy, f"SELECT * {HERS}") == []
        assert b"Ann" not in copy.read_bytes()
        assert rows(copy, others) == rows(original, others)
        assert rows(copy, "PRAGMA foreign_key_check") == []
        assert files.schema_version(copy) == files.schema_version(original)


def test_a_channel_goes_from_each_copy(released):
    path, _ = released
    assert main(["forget", "channel", "10", "--yes"]) == 0
    assert files.safety_copies(path)
    for copy in files.safety_copies(path):
        tables = rows(
            copy,
            "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns "
            "WHERE columns.name = 'channel_id'",
        )
        assert [name for (name,) in tables if rows(copy, f"SELECT 1 FROM {name} WHERE channel_id = 10")] == []


async def test_a_guest_who_was_claimed_after_the_copy_goes_with_their_account(night, ann, bo, cy):
    path = night.services.database.path
    for guest in ("Bo", "Cy", "Gran"):
        await ann("record", dice="d6", faces="1 2", player=guest)
    await bo("saved add", name="quokka", dice="d8")
    files.copy_database(path, copy := Path(f"{path}{files.BEFORE_RESTORE}1"))
    await cy.tap(await cy.roll("d6"), "I am Cy")
    await bo.tap(await bo.roll("d6"), "I am Bo")
    await bo.tap(await bo("forget", what="me"), "Erase")
    assert b"quokka" not in copy.read_bytes()
    assert rows(copy, "SELECT name FROM players ORDER BY id") == [("Ann",), ("Cy",), ("Gran",)]
    assert rows(copy, "SELECT count(*) FROM rolls") == [(4,)]


@pytest.mark.parametrize("ending", ["1", f"1{files.UNFINISHED}"])
async def test_a_copy_that_cannot_be_edited_is_deleted(night, ann, ending):
    damaged = Path(f"{night.services.database.path}{files.BEFORE_RESTORE}{ending}")
    damaged.write_text("Ann's rolls, in a ruined file" * 99)
    assert "Erased" in await ann.tap(await ann("forget", what="me"), "Erase")
    assert not damaged.exists()
