"""Planned tests of real dice, and the faces that count towards them."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from bot.db.connection import Db
from bot.engine.notation import reading, recall_total
from bot.fairness.results import Planned
from bot.text import name_key


class DieTest(Struct, frozen=True):
    id: int
    started_by: int
    started_at: int
    name: str
    dice: str
    planned: int
    rolled: int
    counts: list[int] | None  # for each face in order, once it is finished or abandoned
    verdict: Planned | None
    reopened: bool = False  # an Undo has withdrawn a verdict of it

    @property
    def reading(self) -> str:
        """`dice` is the die's name in the tallies. This is how it is typed, which differs for a d66."""
        return reading(recall_total(self.dice))

    @property
    def running(self) -> bool:
        return self.counts is None

    @property
    def finished(self) -> bool:
        return self.rolled == self.planned

    @property
    def abandoned(self) -> bool:
        return not self.running and not self.finished


def add(db: Db, channel: int, test: DieTest) -> None:
    db.execute(
        "INSERT INTO die_tests (id, channel_id, started_by, started_at, name_key, name, dice, planned) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            test.id,
            channel,
            test.started_by,
            test.started_at,
            name_key(test.name),
            test.name,
            test.dice,
            test.planned,
        ),
    )


def by_id(db: Db, channel: int, test: int) -> DieTest | None:
    return next(iter(_select(db, "id = ? AND channel_id = ?", test, channel)), None)


def of_die(db: Db, channel: int, name: str, dice: str) -> list[DieTest]:
    """The oldest first. Only the last can be running."""
    return _select(db, "channel_id = ? AND name_key = ? AND dice = ?", channel, name_key(name), dice)


def running(db: Db, channel: int, name: str) -> list[DieTest]:
    """A set of dice may share a name, so there is one at most for each kind."""
    return _select(db, "channel_id = ? AND name_key = ? AND counts IS NULL", channel, name_key(name))


def finished(db: Db, channel: int) -> list[DieTest]:
    """The oldest first."""
    return [test for test in _select(db, "channel_id = ? AND counts IS NOT NULL", channel) if test.finished]


def finished_with(db: Db, interaction: int) -> list[DieTest]:
    """Those whose verdict rests on that entry's rolls."""
    where = "id IN (SELECT test_id FROM die_test_faces WHERE interaction_id = ?)"
    return [test for test in _select(db, where, interaction) if test.finished]


def running_names(db: Db, channel: int) -> list[str]:
    rows = db.execute(
        "SELECT DISTINCT name FROM die_tests WHERE channel_id = ? AND counts IS NULL", (channel,)
    )
    return [name for (name,) in rows]


def add_faces(db: Db, test: int, interaction: int, faces: Iterable[tuple[int, int, int]]) -> None:
    """Each is a roll's position, a place among that roll's faces, and the face."""
    db.execute(
        "INSERT INTO die_test_faces (test_id, interaction_id, position, place, face) "
        "SELECT ?, ?, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]') "
        "FROM json_each(?)",
        (test, interaction, _json(list(faces))),
    )


def last_faces(db: Db, test: int, limit: int) -> list[int]:
    """The oldest first."""
    rows = db.execute(
        "SELECT face FROM die_test_faces WHERE test_id = ? "
        "ORDER BY interaction_id DESC, position DESC, place DESC LIMIT ?",
        (test, limit),
    )
    return [face for (face,) in rows][::-1]


def close(db: Db, test: int, faces: Iterable[int]) -> None:
    """Fixes the count of each of these faces, so that erasing someone's rolls cannot change it."""
    seen = dict(
        db.execute("SELECT face, count(*) FROM die_test_faces WHERE test_id = ? GROUP BY face", (test,))
    )
    counts = [seen.get(face, 0) for face in faces]
    db.execute("UPDATE die_tests SET counts = ? WHERE id = ?", (_json(counts), test))


def reopen(db: Db, test: int) -> None:
    db.execute("UPDATE die_tests SET counts = NULL, verdict = NULL, reopened = 1 WHERE id = ?", (test,))


def set_verdict(db: Db, test: DieTest, verdict: Planned) -> None:
    """Unless an Undo has changed the counts while the verdict was being worked out."""
    db.execute(
        "UPDATE die_tests SET verdict = ? WHERE id = ? AND verdict IS NULL AND counts = ?",
        (_json(verdict), test.id, _json(test.counts)),
    )


def erase_user(db: Db, user: int) -> None:
    db.execute("DELETE FROM die_tests WHERE started_by = ?", (user,))


def erase_channel(db: Db, channel: int) -> None:
    db.execute("DELETE FROM die_tests WHERE channel_id = ?", (channel,))


def copy_of_user(db: Db, user: int) -> dict[str, object]:
    return {"die_tests": _select(db, "started_by = ?", user)}


def _select(db: Db, where: str, *values: object) -> list[DieTest]:
    rows = db.execute(
        "SELECT id, started_by, started_at, name, dice, planned, "
        "(SELECT count(*) FROM die_test_faces WHERE test_id = id), counts, verdict, reopened "
        f"FROM die_tests WHERE {where} ORDER BY id",
        values,
    )
    tests = []
    for id_, started_by, started_at, name, dice, planned, so_far, counts, verdict, reopened in rows:
        final = msgspec.json.decode(counts, type=list[int]) if counts else None
        judged = msgspec.json.decode(verdict, type=Planned) if verdict else None
        rolled = sum(final) if final else so_far
        tests.append(
            DieTest(id_, started_by, started_at, name, dice, planned, rolled, final, judged, reopened)
        )
    return tests


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
