"""The copy of a person's data, and that it and erasure leave no table out."""

import io
import json
import re
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from bot.db.connection import connect
from bot.features.forgetting import copying, erasing
from bot.table.request import Request
from cogs.features import HOOKS

# These tie nothing to a person. Every other table must be read by the copy, and changed by erasure.
IMPERSONAL = {"sqlite_sequence", "dice_ranks", "channel_books"}
CHARACTER = "Wallaby\nFighter 5\nAC 18\nHP 44\nClub: d20+6 for d8+3"


async def copy_of(person):
    reply = await person.tap(await person("forget", what="me"), "Get a copy first")
    assert reply.private
    return json.loads(reply.files["my-boxcars-data.json"])


def personal_tables(db):
    """One that names nobody, and whose rows go with another table's, is that table's affair."""
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = " ".join(name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table]))
        follows = db.execute("SELECT 1 FROM pragma_foreign_key_list(?) WHERE on_delete = 'CASCADE'", [table])
        if table not in IMPERSONAL and (
            re.search("user|player|owner|gm|_by", columns) or not follows.fetchone()
        ):
            yield table


def tables_touched(db, actions, work):
    touched = set()

    def note(action, table, *_):
        if action in actions:
            touched.add(table)
        return sqlite3.SQLITE_OK

    db.set_authorizer(note)
    work()
    db.set_authorizer(None)
    return touched


@pytest.fixture
async def zebedee(night, ann):
    """Someone who has used every feature that stores something."""
    person = night.person("Zebedee")
    await person("session start", name="Crypt of the wombat", gm=person)
    await person.roll("d977 # quokka")
    await person.at(night.other_channel).roll("d6 # numbat", secret="me")
    await ann.roll("d4 # bilby", secret="gm")
    await person("saved add", name="dingo", dice="d8")
    await person("tray", dice="d4+" * 40 + "1 # galah")
    await person("record", dice="d6", faces="1 2", name="emu", player="Gran")
    await person("dietest", dice="d6", name="echidna")
    await person("monopoly start", players="Zebedee, Gran")
    await person("monopoly roll")
    await person.fill_in(await person("character import"), CHARACTER)
    await person("initiative", dice="20")
    await person("initiative", dice="5", name="Kookaburra", hp="9", ac=5)
    await person.roll("d1+9 for d1", target="Kookaburra")
    await person("check", name="Cassowary")
    return person


async def test_the_copy_has_what_is_stored_about_the_person_in_every_channel(zebedee, ann):
    await ann.roll("d20 # platypus")
    copy = json.dumps(await copy_of(zebedee))
    typed = "Zebedee wombat quokka numbat bilby dingo galah emu echidna monopoly Wallaby Kookaburra Cassowary"
    assert [word for word in typed.split() if word not in copy] == []
    assert "platypus" not in copy
    assert await zebedee.history()


async def test_no_table_is_left_out_of_the_copy_or_of_erasure(night, zebedee):
    user = zebedee.member.id
    with closing(connect(night.services.database.path)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        tables = set(personal_tables(db))
        copied = tables_touched(db, {sqlite3.SQLITE_READ}, lambda: list(copying.records(db, HOOKS, user)))
        erased = tables_touched(
            db,
            {sqlite3.SQLITE_DELETE, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_INSERT},
            lambda: erasing.erase_some_of_user(Request(1, 1, 0, user, "", False, 0, hooks=HOOKS), db),
        )
        left = [line for line in db.iterdump() if str(user) in line or "Zebedee" in line]
    assert tables - copied == set()
    assert tables - erased == set()
    assert left == []


async def test_the_copy_does_not_give_away_a_blind_roll(ann, bo):
    await bo("session gm")
    stub = await ann.roll("d1+40000", secret="blind")
    [hidden] = (await copy_of(ann))["rolls"]
    assert (hidden["dice"], hidden["total"], hidden["faces"]) == ("d1+40000", None, None)
    await bo.tap(await bo.tap(stub, "View"), "Reveal")
    assert (await copy_of(ann))["rolls"][0]["total"] == 40001


async def test_a_copy_past_the_upload_limit_comes_in_parts_that_each_read_alone(night, ann):
    for _ in range(12):
        await ann.roll("100#100d1000")
    whole = await copy_of(ann)
    question = await ann("forget", what="me")
    night.rewrite_next_delivery(lambda payload: payload.update(attachment_size_limit=220_000))
    sent = await ann.tap(question, "Get a copy first")
    parts = []
    for number in range(1, len(sent.messages) + 1):
        assert sent[number - 1].private
        assert f"part {number} of {len(sent.messages)}" in sent[number - 1]
        [data] = sent[number - 1].files.values()
        assert len(data) <= 220_000
        parts.append(json.loads(ZipFile(io.BytesIO(data)).read(f"my-boxcars-data-{number}.json")))
    assert set().union(*parts) == set(whole)
    for heading in ("rolls", "tallies"):
        assert [record for part in parts for record in part.get(heading, [])] == whole[heading]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("fight condition", {"text": "hexed", "target": "Ogre"}),
        ("fight hp", {"change": "-1", "target": "Ogre"}),
        ("fight remove", {"target": "Ogre"}),
        ("initiative", {"dice": "3", "name": "Imp"}),
        ("check", {"name": "Stealth"}),
        ("monopoly start", {"players": "Gran, Kit"}),
    ],
)
async def test_someone_who_never_rolled_is_erased_from_a_game_too(night, ann, command, options):
    gm = night.person("Zebedee")
    await ann("session gm", user=gm)
    await ann("initiative", dice="5", name="Ogre", hp="9")
    await gm(command, **options)
    await erasing.forget_for_host(night.services.database, HOOKS, "user", gm.member.id)
    with closing(connect(night.services.database.path)) as db:
        assert [line for line in db.iterdump() if str(gm.member.id) in line] == []
