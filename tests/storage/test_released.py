"""What a release stored keeps working.

Each database in released/ holds the same evening in channel 10, and the CSV beside it is its export.
From schema 5, channels 11 to 15 hold a sealed session, two fights, real dice and a Monopoly keypad.
From schema 9, one more holds a character in a fight with a pasted monster, and totals of real dice.
"""

import hashlib
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from bot.db.connection import connect
from bot.db.files import migration_scripts, prepare
from bot.engine.notation import reading, recall, written
from bot.errors import Refusal
from bot.fairness.history import merged
from bot.features.characters import store as characters
from bot.features.fights.actions import passing_turns as fight_turns
from bot.features.monopoly import roster, turns
from bot.features.monsters import store as monsters
from bot.features.proofs.verifying import verify
from bot.features.proofs.writing import proof
from bot.features.real_dice import die_names, die_tests, recording
from bot.features.recaps import figures
from bot.features.recaps.export import export
from bot.features.rolling import actions as rolling
from bot.features.rolling import trays
from bot.table import history, sessions
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.table.stored import tallies

RELEASED = Path(__file__).parent / "released"
MIGRATION_DIGESTS = [
    "f1f9a8e8d2a1e84d",
    "33db90edffa7f718",
    "e9b928b37d3b562f",
    "e244776dbff96c20",
    "4cf8efdea629692a",
    "e1acde1b3dbe561b",
    "a12a293c2c2d9101",
    "21b0775a6e5ce733",
    "b120ea4314bf125d",
]


@pytest.fixture(params=sorted(RELEASED.glob("schema-*.sqlite")), ids=lambda file: file.stem)
def original(request):
    return request.param


@pytest.fixture
def db(original, tmp_path):
    prepare(Path(shutil.copy(original, tmp_path / "a.db")))
    with closing(connect(tmp_path / "a.db")) as db:
        yield db


def request(user=1, id=100, channel=10):
    return Request(
        id, 1_770_003_000_000, channel, user, {1: "Ann", 2: "Bo", 3: "Cy"}[user], False, 6 * 3_600_000
    )


def test_released_migrations_are_never_edited():
    digests = [hashlib.sha256(script.encode()).hexdigest()[:16] for script in migration_scripts()]
    assert digests[: len(MIGRATION_DIGESTS)] == MIGRATION_DIGESTS


def test_the_history_is_whole_and_replays(db, original, tmp_path):
    [exported] = export(tmp_path / "a.db", 10, True, 10**7)
    assert exported.file[1] == original.with_suffix(".csv").read_bytes()
    d20s = Counter()
    for _, _, row in figures.every_roll(db, 10, all_sessions=True):
        roll = history.replayed(row)
        assert (reading(roll.expression), roll.total) == (row.dice, row.total)
        d20s.update(face for die, face in roll.faces() if die.name == "d20")
    assert merged(tallies.load(db, 10, tallies.ALL_TIME, "faces", "d20")) == d20s
    assert d20s.total() == 48


def test_sessions_secrets_and_saved_rolls(db):
    assert [(each.name, each.ended_at is None) for each in sessions.listed(db, request())] == [
        (None, True),
        ("The Crypt", False),
    ]
    assert rolling.view(db, request(3), 30).rolls[0].expression.label == "ambush"
    with pytest.raises(Refusal, match="blind"):
        rolling.view(db, request(1), 30)
    assert rolling.view(db, request(2), 31).secrecy == "me"
    assert written(read_dice(db, request(), "turn").parts) == "2d20kh1+5>=15 # hit; 2#d8+3 # cut"
    assert trays.tap(db, request(), "@1").rolls[0].expression.label == "volley"
    assert die_names.in_channel(db, request()) == ["red d20"]
    assert len(recording.undo(db, request(2), 33).entry.rolls) == 4


def test_games_go_on(db):
    game = turns.undo(db, request(), step=43).now.game
    assert [token.in_jail for token in game.order] == [True, False]
    assert [each.name for each in roster.start_over(db, request(), 44).players.values()] == ["Bo", "Kit"]
    assert fight_turns.next_turn(db, request(id=102), step=48).changed.state.fight.round == 2


def since_schema(first):
    names = [f"schema-{number}" for number in (1, 5, 9) if number >= first]
    return pytest.mark.parametrize("original", [RELEASED / f"{name}.sqlite" for name in names], ids=names)


@since_schema(5)
def test_every_kind_of_roll_replays_and_its_proof_holds(db, tmp_path):
    rows = [row for _, _, row in figures.every_roll(db, 11, all_sessions=True)]
    replayed = map(history.replayed, rows)
    assert [(recall(reading(roll.expression)), roll.total) for roll in replayed] == [
        (recall(row.dice), row.total) for row in rows
    ]
    name, data = proof(tmp_path / "a.db", sessions.find(db, request(channel=11), "sealed"), 10**6).file
    (tmp_path / name).write_bytes(data)
    checked = verify(tmp_path / name)
    assert (checked.fault, checked.last, len(rows)) == (None, 19, 19)


@since_schema(5)
def test_a_fight_and_planned_tests_are_whole(db):
    ann, ogre, *_ = fight_turns.show(db, request(channel=13)).fight.order
    assert (ann.name, ann.status.hp, ogre.name, ogre.creature.ac, ogre.status.hp) == (
        "Ann",
        22,
        "Ogre",
        11,
        48,
    )
    [running] = die_tests.running(db, request(channel=14), "green")
    assert (running.rolled, running.planned) == (1, 20)
    assert not die_tests.running(db, request(channel=14), "blue")


@since_schema(9)
def test_a_character_a_pasted_monster_and_their_fight_are_whole(db):
    [(channel, book)] = db.execute("SELECT channel_id, book FROM channel_books")
    [(owner,)] = db.execute("SELECT user_id FROM monsters")
    [wren] = characters.party(db, channel)
    hound = monsters.monster(db, owner, "Cinder Hound")
    assert book == "2014"
    assert (wren.creature.name, wren.creature.ac, wren.status.hp) == ("Wren", 18, 34)
    assert (hound.ac, hound.hp) == (14, 45)
    assert "Ember Cough" in [action.name for action in hound.actions]
    fighters = fight_turns.show(db, request(channel=channel)).fight.order
    assert [(each.name, each.status.hp) for each in fighters] == [("Wren", 34), ("Cinder Hound", 40)]
    assert [condition.text for condition in fighters[1].status.conditions] == ["poisoned"]
    assert merged(tallies.load(db, channel, tallies.ALL_TIME, "totals", "2d6")) == {8: 1, 5: 1, 11: 1}
