"""Dice whose reading has gained brackets or braces stay in the tally that they were counted in before."""

from contextlib import closing
from pathlib import Path

import pytest

from bot.db.connection import connect
from bot.engine.notation import reading, recall_total
from bot.table.stored.tallies import stored_name


@pytest.mark.parametrize(
    "earlier",
    [
        "d66",
        "2d666+d44",
        "-d4+3",
        "d8/d10",
        "d8/2d6!kh1",
        "d8/(d6!-1+2)",
        "d20 for -d4 [a/(d b)] & d4",
        "d660",
    ],
)
def test_a_reading_is_counted_under_its_first_spelling(earlier):
    assert stored_name(reading(recall_total(earlier))) == earlier


async def test_the_reports_and_undo_find_it_there(night, ann):
    await ann("record", dice="d8/(d2)", faces="8 2")
    recorded = await ann("record", dice="d8/(d2)", faces="4 1")
    await ann("record", dice="d{1..66}", faces="60")
    with closing(connect(Path(night.services.settings.database))) as db:
        names = db.execute("SELECT DISTINCT dice FROM tallies WHERE kind = 'totals' ORDER BY dice").fetchall()
    assert names == [("d66",), ("d8/d2",)]
    assert "twice in 2 throws" in await ann("fairness", dice="d8/(d2)=4")
    assert "2 rolls" in await ann("session tally", dice="d8/(d2)", session="all")
    assert "1 roll" in await ann("session tally", dice="d{1..66}")
    await ann.tap(recorded, "Undo")
    assert "once in 1 throw" in await ann("fairness", dice="d8/(d2)=4")
