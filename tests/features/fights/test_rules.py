import random

import msgspec
import pytest
from msgspec.structs import replace

from bot.dnd.creature import Creature
from bot.dnd.status import (
    Afflict,
    Condition,
    Damage,
    DeathSaveResult,
    Healing,
    SetHp,
    Status,
    TempHp,
    changed,
)
from bot.errors import Refusal
from bot.features.fights.rules import durations, fighter_names, turn_order, undo
from bot.features.fights.rules.fight_state import Effect, Fight, Fighter


def fight_of(*fighters):
    """In this order, each with 10 hit points."""
    fight = Fight()
    for place, name in enumerate(fighters):
        fight, _ = turn_order.enter(
            fight, Fighter(Creature(name), 50 - place, 1, False, status=Status(10, 10))
        )
    return turn_order.begin(fight)


def after(status, *changes):
    for change in changes:
        status = changed(status, change)
    return status


def saves(*outcomes):
    return [DeathSaveResult(outcome, round) for round, outcome in enumerate(outcomes, 1)]


@pytest.mark.parametrize(
    ("changes", "hp", "temp"),
    [
        ([Damage(25)], 0, 0),
        ([Damage(4), Healing(9)], 10, 0),
        ([TempHp(5), Damage(3)], 10, 2),
        ([TempHp(5), Damage(8)], 7, 0),
        ([TempHp(5), TempHp(3)], 10, 5),
        ([TempHp(5), TempHp(0)], 10, 0),
        ([Damage(15), Healing(3)], 3, 0),
        ([SetHp(30), Damage(5), Healing(99)], 30, 0),
    ],
)
def test_hit_points(changes, hp, temp):
    status = after(Status(10, 10), *changes)
    assert (status.hp, status.temp) == (hp, temp)


def test_bloodied_is_half_or_less():
    assert [Status(hp, 11).bloodied for hp in (6, 5, 1, 0)] == [False, True, True, False]


def test_death_saves():
    down = Status(0, 10)
    assert after(down, *saves("success", "failure", "success", "failure", "success")).stable
    assert after(down, *saves("failure", "two failures")).dead
    assert after(down, *saves("failure", "back up")) == Status(1, 10, saved_in=2)
    assert after(down, Damage(1)).failures == 1
    assert after(down, Damage(1, critical=True)).failures == 2
    struck = after(down, *saves("success", "success", "success"), Damage(1))
    assert (struck.stable, struck.failures) == (False, 1)
    assert after(down, *saves("two failures"), Healing(4)).failures == 0


def test_undoing_an_earlier_blow_keeps_all_of_a_later_one():
    fight = fight_of("Orc")
    for id in (1, 2):
        fight = undo.record(fight, Effect(id, 1), [(1, Damage(7))])
    assert fight.current.status.hp == 0
    assert undo.undo(fight, fight.effect(1)).current.status.hp == 3


def test_a_condition_ends_as_the_turn_on_which_it_began_comes_round():
    fight = turn_order.next_turn(fight_of("A", "B", "C"))
    changes = [durations.timed(fight, Afflict(Condition("prone"), 1))]
    fight = undo.record(fight, Effect(1, 1), [(1, change) for change in changes])
    for cast in (fight, turn_order.remove(turn_order.next_turn(fight), 2)):
        while durations.find(cast, cast.fighter(1), "Prone"):
            cast = turn_order.next_turn(cast)
        assert (cast.round, cast.turn) == (2, 1)
        assert durations.find(turn_order.back(cast), cast.fighter(1), "prone")


CAST = "Goblin 1", "Goblin 2", "Goblin 12", "Dire Wolf", "Snap, Crackle and Pop", "Ogre"


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("OGRE", [5]),
        ("wolf", [3]),
        ("goblin1", [0]),
        ("gob 12", [2]),
        ("Goblin 1, 2 and ogre", [0, 1, 5]),
        ("goblin 1-2", [0, 1]),
        ("goblins", [0, 1, 2]),
        ("wolves", [3]),
        ("all goblin", [0, 1, 2]),
        ("Snap, Crackle and Pop", [4]),
        ("ogre, Snap Crackle Pop (#5), Ogre,", [5, 4]),
    ],
)
def test_targets_as_people_type_them(text, places):
    assert [each.name for each in fighter_names.find(fight_of(*CAST), text, 1)] == [
        CAST[place] for place in places
    ]


@pytest.mark.parametrize("text", ["goblin", "Goblin 3", "troll", "ogre, gob", "me", ",", "gre", "9" * 5000])
def test_a_doubtful_target_asks_and_every_answer_is_clear(text):
    fight = fight_of(*CAST)
    with pytest.raises(Refusal) as refusal:
        fighter_names.find(fight, text, 1)
    assert refusal.value.remedies
    for remedy in refusal.value.remedies:
        assert fighter_names.find(fight, remedy.options["target"], 1)


def random_step(rng, fight, id):
    someone = rng.choice(fight.order)
    [save] = saves(rng.choice(["success", "failure", "two failures", "back up"]))
    amount = rng.randrange(15)
    change = rng.choice(
        [Damage(amount, rng.random() < 0.2), Healing(amount), TempHp(amount), SetHp(amount), save]
    )
    player = rng.choice([None, None, id])
    newcomer = Fighter(
        Creature(f"F{id}"), rng.randrange(8), 1, bool(player), 0, player, bool(player), status=Status(9, 9)
    )
    steps = {
        "enter": lambda: turn_order.enter(fight, newcomer)[0],
        "reroll": lambda: turn_order.enter(fight, replace(someone, total=rng.randrange(8)))[0],
        "move": lambda: turn_order.move(fight, someone, rng.choice([None, *fight.order])),
        "next": lambda: turn_order.next_turn(fight),
        "back": lambda: turn_order.back(fight),
        "change": lambda: undo.record(fight, Effect(id, 1), [(someone.id, change)]),
        "remove": lambda: undo.remove(fight, Effect(id, 1), [someone]),
        "undo": lambda: undo.undo(fight, rng.choice(fight.effects)) if fight.effects else fight,
        "erase": lambda: undo.erase(fight, someone.player or 2),
    }
    [kind] = rng.choices(list(steps), [2, 1, 1, 4, 1, 8, 1, 2, 0.3])
    return kind, someone, steps[kind]()


@pytest.mark.parametrize("seed", range(20))
def test_random_steps_keep_the_fight_sound(seed):
    rng, fight = random.Random(seed), replace(fight_of("A", "B"), begun=False)
    history = {}  # every change that stands, by effect
    first = {}  # each fighter's status as it entered
    for id in range(10, 210):
        first = {each.id: each.status for each in fight.order} | first
        before = fight
        kind, someone, fight = random_step(rng, fight, id)
        if not fight.order:
            break
        totals, ids = [each.total for each in fight.order], [each.id for each in fight.order]
        assert totals == sorted(totals, reverse=True)
        assert len(set(ids)) == len(ids)
        assert 0 <= fight.turn < len(ids)
        assert fight.round >= 1
        assert len(fight.effects) <= undo.UNDO_DEPTH
        assert msgspec.json.decode(msgspec.json.encode(fight), type=Fight) == fight
        if kind == "change":
            history[id] = fight.effect(id).changes[0]
        if kind == "undo":
            gone = {each.id for each in before.effects} - {each.id for each in fight.effects}
            history = {effect: mark for effect, mark in history.items() if effect not in gone}
        for each in fight.order:
            changes = (mark.change for mark in history.values() if mark.fighter == each.id)
            assert each.status == after(first.get(each.id, each.status), *changes)
            assert 0 <= each.status.hp <= each.status.max_hp
        came_back = kind == "undo" and len(fight.order) > len(before.order)  # maybe with its turn
        if kind == "next" and not all(each.out for each in fight.order):
            assert not fight.current.out
            if before.begun and not before.current.out:
                assert turn_order.back(fight) == before
        elif before.begun and kind not in ("next", "back") and someone != before.current and not came_back:
            assert (fight.current.id, fight.round) == (before.current.id, before.round)
