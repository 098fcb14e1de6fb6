"""Planned tests as the release of schema 5 stored them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.db.connection import connect
from bot.db.files import prepare
from bot.features.real_dice import die_tests, keypads, recording
from bot.table.request import Request

RELEASED = next(Path("tests").rglob("schema-5.sqlite"))
ANN = Request(2**62, 1_767_226_300_000, 14, 1, "Ann", False, 6 * 3_600_000)
ROLLS_THAT_FINISHED_BLUE = 1456076960563200089


@pytest.fixture
def db(tmp_path):
    prepare(Path(shutil.copy(RELEASED, tmp_path / "a.db")))
    with closing(connect(tmp_path / "a.db")) as db:
        db.execute("PRAGMA foreign_keys = ON")
        yield db


def test_a_finished_test_knows_its_rolls(db):
    [blue] = recording.undo_anyway(db, ANN, ROLLS_THAT_FINISHED_BLUE).withdrawn
    assert (blue.name, blue.rolled, blue.verdict) == ("blue", 0, None)


def test_a_running_tests_last_tap_can_be_undone(db):
    [green] = die_tests.running(db, ANN, "green")
    assert keypads.undo(db, ANN, keypads.of_test(db, ANN, green.id)).rolls == 0
