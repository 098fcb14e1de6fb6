import msgspec

from bot.dnd.creature import Action, SavingThrow
from bot.dnd.spending import legendary_actions_left, shortage
from bot.dnd.status import Change, Damage, Stabilise, Status, changed
from bot.dnd.turn_steps import end_of_turn, may_rise, roll_death_save, start_of_turn
from tests.dnd.fighting import FOE, HERO, Dice, act, creature, scene_of, with_status

TROLL = creature(regeneration=10, regeneration_stopped_by=("fire",), regenerates_from_zero=True)


def test_recharge_is_rolled_only_for_what_was_spent():
    breath = Action("Breath", "d6", recharge=5)
    scene = scene_of(foe=creature(actions=(breath,)))
    assert start_of_turn(scene, FOE, Dice()).changes == []
    scene = act(scene, breath, 1, actor=FOE, at=[HERO])[0].consequences.scene
    for face, lack in (4, "has not recharged Breath"), (5, None):
        assert (
            shortage(scene[FOE].creature, start_of_turn(scene, FOE, Dice(face)).scene[FOE].status, breath)
            == lack
        )


def test_legendary_actions_come_back_as_its_turn_starts():
    wing = Action("Wing", "d6", cost="legendary", legendary_cost=2)
    dragon = creature(legendary_actions=3)
    scene = act(scene_of(foe=dragon), wing, 1, actor=FOE, at=[HERO])[0].consequences.scene
    assert shortage(dragon, scene[FOE].status, wing) == "has too few legendary actions left"
    assert legendary_actions_left(dragon, start_of_turn(scene, FOE, Dice()).scene[FOE].status) == 3


def test_fire_stops_regeneration_for_one_turn():
    scene = act(scene_of(foe=TROLL), "15 fire")[0].consequences.scene
    scene = start_of_turn(scene, FOE, Dice()).scene
    assert scene[FOE].status.hp == 15
    assert start_of_turn(scene, FOE, Dice()).scene[FOE].status.hp == 25


def test_a_troll_gets_up_unless_it_was_burnt():
    felled = act(scene_of(foe=TROLL), "30")[0].consequences.scene
    assert start_of_turn(felled, FOE, Dice()).scene[FOE].status.hp == 10
    burnt = act(felled, "1 fire")[0].consequences.scene
    assert not may_rise(start_of_turn(burnt, FOE, Dice()).scene[FOE])


def test_a_save_is_repeated_at_the_end_of_the_turn():
    hold = Action("Hold", kind="save", condition="paralyzed", save=SavingThrow("wis", 13), save_repeats=True)
    scene = act(scene_of(), hold, 1)[0].consequences.scene
    assert end_of_turn(scene, FOE, Dice(12)).changes == []
    assert end_of_turn(scene, FOE, Dice(13)).scene[FOE].status.conditions == ()


def test_the_dying_roll_or_are_steadied():
    dying = with_status(scene_of(), HERO, hp=0, failures=1)[HERO].status
    assert changed(dying, roll_death_save(scene_of()[HERO], 1, Dice(1))[1]).dead
    assert changed(dying, roll_death_save(scene_of()[HERO], 1, Dice(20))[1]).hp == 1
    assert changed(dying, Stabilise()).stable
    assert changed(changed(dying, Stabilise()), Damage(1)).dying


def test_what_the_release_stored_still_opens():
    stored = b'{"hp":3,"max_hp":9,"conditions":[{"text":"prone","ends":{"round":2,"fighter":1,"total":15}}]}'
    status = msgspec.json.decode(stored, type=Status)
    damage = msgspec.json.decode(b'{"type":"damage","amount":2,"critical":false}', type=Change)
    assert changed(status, damage).hp == 1
    assert status.conditions[0].ends.round == 2
