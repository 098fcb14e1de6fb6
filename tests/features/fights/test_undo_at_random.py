"""Random play through the real actions, taken back in a random order, leaves everyone as they began."""

import random
from contextlib import closing, suppress
from itertools import count

import pytest

from bot.db.connection import connect
from bot.db.files import prepare
from bot.dnd.monsters import find_monster
from bot.dnd.stock import stock_character
from bot.errors import Refusal
from bot.features.characters import store as characters
from bot.features.fights.actions import (
    attacking,
    entering,
    hit_points,
    laying_conditions,
    passing_turns,
    rulings,
    store,
)
from bot.features.fights.actions.identifying import InitiativeOptions
from bot.features.fights.cards import attack_cards
from bot.features.fights.rules.fight_state import Intent
from bot.features.fights.rules.undo import UNDO_DEPTH
from bot.table.request import Request, caller
from bot.table.stored import players

CHANNEL, GM = 10, 9
PARTY = {1: "wizard", 2: "cleric", 3: "rogue"}
MONSTERS = "mage", "troll", "zombie", "ghoul", "adult black dragon"


class Table:
    def __init__(self, db, seed):
        self.db, self.random, self._ids = db, random.Random(seed), count(100)
        caller(db, self.request(GM))
        players.set_gm(db, CHANNEL, GM)
        for user, kind in PARTY.items():
            version = characters.Version(stock_character(kind, 7, kind))
            characters.choose(db, CHANNEL, user, characters.add(db, user, version))
        monsters = [(1, find_monster(name, "2024")) for name in MONSTERS]
        self.do(GM, entering.enter_creatures, monsters, characters.party(db, CHANNEL))
        self.do(4, entering.enter, InitiativeOptions("9", hp="40"))  # of whom nothing else is known
        self.do(GM, passing_turns.begin, self.state.step)

    def request(self, user):
        return Request(
            next(self._ids), 1000, CHANNEL, user, f"P{user}", False, 10**9, faces=lambda: self.random.choice
        )

    def do(self, user, action, *args):
        return action(self.db, self.request(user), *args)

    @property
    def state(self):
        return store.load(self.db, CHANNEL)

    def statuses(self):
        kept = {each.name: each.status for each in characters.party(self.db, CHANNEL)}
        return {each.name: each.status for each in self.state.fight.order}, kept

    def act(self):
        state, pick = self.state, self.random.choice
        actor = pick([each for each in state.fight.order if each.creature.actions])
        action = pick([*actor.creature.actions, *actor.creature.spells])
        targets = tuple(each.id for each in self.random.sample(state.fight.order, pick([1, 1, 3])))
        intent = Intent(actor.id, action.at_level(pick([0, 4])), targets)
        assert attack_cards.public_cards(self.do(actor.player or GM, attacking.carry_out, state, intent))

    def step(self):
        fight, pick = self.state.fight, self.random.choice
        someone, effect = pick(fight.order).name, pick([each.id for each in fight.effects[-3:]] or [0])
        match self.random.choices(range(8), [10, 2, 2, 3, 4, 2, 1, 1])[0]:
            case 0:
                self.act()
            case 1:
                self.do(GM, hit_points.change, pick(["-25", "-9 fire", "+7", "temp 4", "stable"]), someone)
            case 2:
                self.do(
                    GM,
                    laying_conditions.lay_or_end,
                    pick(["prone", "stunned", "end concentration"]),
                    someone,
                    1,
                )
            case 3:
                self.do(GM, passing_turns.next_turn, self.state.step)
            case 4:
                _, chosen = pick(self.do(GM, rulings.offer_overrulings, effect).offers)
                self.do(GM, rulings.overrule, effect, chosen.key)
            case 5:
                self.do(GM, rulings.answer, effect, None, pick([0, 1]))
            case 6:
                self.do(GM, rulings.undo_answer, effect)
            case 7:
                self.do(GM, passing_turns.remove, someone)


@pytest.fixture
def db(tmp_path):
    prepare(tmp_path / "a.db")
    with closing(connect(tmp_path / "a.db")) as db:
        db.execute("BEGIN")
        db.execute("INSERT INTO channels (id, used_at) VALUES (?, 0)", (CHANNEL,))
        yield db


@pytest.mark.parametrize("seed", range(8))
def test_one_undo_takes_back_all_that_an_action_did(db, seed):
    table = Table(db, seed)
    for _ in range(12):
        with suppress(Refusal):
            table.act()
        before, scores = table.statuses(), table.state.fight.scores
        with suppress(Refusal):
            table.act()
            table.do(GM, rulings.undo_all, table.state.fight.effects[-1].id)
        assert table.statuses() == before
        assert table.state.fight.scores == scores


@pytest.mark.parametrize("seed", range(8))
def test_undoing_everything_in_any_order_leaves_no_trace(db, seed):
    table = Table(db, seed)
    start = table.statuses()
    for _ in range(UNDO_DEPTH - 1):
        with suppress(Refusal):
            table.step()
    assert any(status.spent_slots or status.spent for status in table.statuses()[0].values())
    while undoable := [each.id for each in table.state.fight.effects if each.can_be_undone]:
        table.do(GM, rulings.undo_all, table.random.choice(undoable))
    assert table.statuses() == start
    assert not table.state.fight.scores
