import sqlite3
from importlib.resources import files

import msgspec
import pytest
from msgspec.structs import replace

from bot.dnd.creature import Creature
from bot.dnd.status import Status
from bot.features.characters import store
from bot.table.stored import players

HERE, THERE, ANN, BO = 1, 2, 11, 12


@pytest.fixture
def db():
    made = sqlite3.connect(":memory:")
    for script in sorted(files("migrations").iterdir(), key=str):
        if script.name.endswith(".sql"):
            made.executescript(script.read_text())
    made.execute("PRAGMA foreign_keys = ON")
    yield made
    made.close()


def play(db, name, channel=HERE, user=ANN, hp=44):
    store.choose(db, channel, user, store.add(db, user, store.Version(Creature(name, hp=hp))))
    return store.played(db, channel, user)


def test_a_new_channel_starts_with_the_latest_at_full_and_outside_the_party(db):
    play(db, "Thorin")
    store.set_status(db, play(db, "Mira"), Status(3, 44))
    there = store.played(db, THERE, ANN)
    assert (there.name, there.status) == ("Mira", Status(44, 44))
    assert store.party(db, THERE) == []


def test_a_channel_remembers_a_character_to_whom_something_happened(db):
    play(db, "Thorin")
    store.set_status(db, store.played(db, THERE, ANN), Status(30, 44))
    play(db, "Mira")
    assert [(each.name, each.status.hp) for each in store.party(db, THERE)] == [("Thorin", 30)]


def test_a_gm_plays_only_a_character_that_they_chose_in_their_channel(db):
    play(db, "Thorin")
    players.set_gm(db, HERE, ANN)
    players.set_gm(db, THERE, ANN)
    assert store.played(db, HERE, ANN).name == "Thorin"
    assert store.played(db, THERE, ANN) is None


def test_a_wound_to_a_character_that_is_no_longer_played_does_not_bring_it_back(db):
    thorin = play(db, "Thorin")
    play(db, "Mira")
    store.set_status(db, thorin, Status(1, 44))
    assert [each.name for each in store.party(db, HERE)] == ["Mira"]


@pytest.mark.parametrize(
    ("old", "before", "new", "after"),
    [
        (44, Status(34, 44), 52, Status(42, 52)),
        (44, Status(0, 44, failures=1), 52, Status(0, 52, failures=1)),
        (44, Status(2, 44), 30, Status(1, 30)),
        (44, Status(49, 49), 52, Status(57, 57)),
        (None, Status(), 52, Status(52, 52)),
        (None, Status(10, 20), 20, Status(10, 20)),
    ],
)
def test_a_new_maximum_keeps_the_wounds_in_every_channel(db, old, before, new, after):
    thorin = play(db, "Thorin", hp=old)
    store.set_status(db, store.played(db, THERE, ANN), before)
    store.revise(db, thorin, replace(thorin.creature, hp=new))
    assert store.played(db, THERE, ANN).status == after


def test_the_copy_holds_a_persons_own_characters_and_erasing_leaves_the_others(db):
    store.set_status(db, play(db, "Thorin"), Status(34, 44))
    play(db, "Mira", user=BO)
    copy = msgspec.json.encode(store.copy_of_user(db, ANN)).decode()
    assert '"hp":34' in copy
    assert "Mira" not in copy
    store.erase_user(db, ANN)
    assert "Thorin" not in "".join(db.iterdump())
    assert db.execute("SELECT count(*) FROM character_statuses").fetchone() == (0,)
    assert [each.name for each in store.party(db, HERE)] == ["Mira"]


def test_erasing_a_channel_keeps_the_character(db):
    store.set_status(db, play(db, "Thorin"), Status(34, 44))
    store.erase_channel(db, HERE)
    assert store.party(db, HERE) == []
    assert store.played(db, HERE, ANN).status == Status(44, 44)
