"""A fight that the last release stored carries on, with its Undo, its questions and its posted buttons."""

import json
from contextlib import closing

import pytest

from bot.db.connection import connect
from bot.db.files import prepare
from bot.features.fights.actions import act_panel, attacking, rulings, store
from bot.table.request import Request

ANN = {"name": "Ann", "total": 19, "entered_by": 1, "own": True, "id": 1, "player": 1, "character": True}
OGRE = {"name": "Ogre", "total": 15, "entered_by": 9, "own": False, "id": 2, "ac": 11}
IMP = {"name": "Imp", "total": 5, "entered_by": 9, "own": False, "id": 3, "status": {"hp": 4, "max_hp": 4}}


def damage(amount):
    return {"type": "damage", "amount": amount, "critical": False}


def mark(number, fighter, amount, hp, max_hp):
    return {
        "number": number,
        "fighter": fighter,
        "change": damage(amount),
        "before": {"hp": hp, "max_hp": max_hp},
    }


STORED = {
    "fight": {
        "order": [
            ANN | {"status": {"max_hp": 22, "conditions": [{"text": "hexed", "ends": None}]}},
            OGRE | {"attacks": ["d1+40 for d1+6 # club"], "status": {"hp": 49, "max_hp": 59}},
        ],
        "turn": 1,
        "round": 2,
        "begun": True,
        "entered": 3,
        "marked": 3,
        "effects": [
            {"id": 50, "by": 9, "marks": [mark(1, 1, 2, 22, 22)]},
            {"id": 51, "by": 9, "marks": [mark(2, 1, 60, 20, 22)]},
            {"id": 52, "by": 9, "removed": [IMP]},
            {
                "id": 53,
                "by": 9,
                "marks": [mark(3, 2, 10, 59, 59)],
                "aimed_at": [2],
                "repeat": {"dice": "d1+40 for d1+9", "actor": None, "step": 7},
            },
            {
                "id": 54,
                "by": 9,
                "doubts": [
                    {
                        "fighter": 2,
                        "about": "save",
                        "rulings": [
                            {"label": "Failed", "damage": damage(8)},
                            {"label": "Saved", "damage": damage(4)},
                        ],
                        "dc": 15,
                    }
                ],
            },
        ],
    },
    "id": 5,
    "step": 7,
    "active_at": 0,
    "panels": {"9": {"id": 60, "actor": 2, "targets": [1], "edge": 1}},
    "aims": {"2": [1]},
}


@pytest.fixture
def db(tmp_path):
    prepare(tmp_path / "a.db")
    with closing(connect(tmp_path / "a.db")) as db:
        db.execute("INSERT INTO channels (id, used_at) VALUES (10, 0)")
        db.execute("INSERT INTO games VALUES (10, 'initiative', ?)", (json.dumps(STORED),))
        yield db


def gm():
    return Request(100, 0, 10, 9, "Gil", False, 10**9)


def status(db, id):
    return store.load(db, 10).fight.fighter(id).status


def test_an_undo_makes_no_earlier_blow_a_massive_one(db):
    rulings.undo_all(db, gm(), 50)
    assert status(db, 1).dying


def test_a_removed_fighter_comes_back(db):
    rulings.undo_all(db, gm(), 52)
    assert status(db, 3).hp == 4


def test_an_open_question_is_answered(db):
    rulings.answer(db, gm(), 54, 2, 1)
    assert status(db, 2).hp == 45


def test_an_attack_is_repeated(db):
    attacking.again(db, gm(), 53)
    assert status(db, 2).hp == 39


def test_an_open_panel_rolls_the_monsters_attack(db):
    assert act_panel.use(db, gm(), 60, "0").intent.action.name == "club"
