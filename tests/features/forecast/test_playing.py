import random
import tracemalloc
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from bot.dnd.creature import Action, Defences, SavingThrow
from bot.dnd.scene import unhurt
from bot.dnd.status import Condition, Ending
from bot.features.forecast.lineup import fresh_lineup
from bot.features.forecast.playing import play
from tests.dnd.fighting import creature
from tests.features.forecast.one_by_one import OneByOne

PLAYED = 200  # through `resolve`, which takes some milliseconds a fight


def armed(name, dice, *more, **fields):
    return creature(name, actions=(Action("Attack", dice), *more), **fields)


def encounter(party, *monsters, tactics="spread"):
    return fresh_lineup([unhurt(0, each) for each in party], monsters, "2024", tactics)


def midway(fresh):
    """The monster is next, the first player has temporary hit points, and the second is dying."""
    first, second = fresh.party
    party = (
        replace(first, status=replace(first.status, hp=4, temp=8)),
        replace(second, status=replace(second.status, hp=0, failures=2)),
    )
    return replace(fresh, party=party, order=(0, 2, 1), turn=1)


def running(fresh, **statuses):
    """With changes to the status of each who is named. The turns go as they are listed."""

    def changed(side):
        return tuple(
            replace(each, status=replace(each.status, **statuses.get(each.creature.name, {})))
            for each in side
        )

    order = tuple(each.id for each in (*fresh.party, *fresh.monsters))
    return replace(fresh, party=changed(fresh.party), monsters=changed(fresh.monsters), order=order)


def laying(name, dice, condition, hp, **notes):
    return creature(name, hp=hp, actions=(Action("Attack", dice, condition=condition, **notes),))


CON = SavingThrow("con", 14)
GUARD = armed("Guard", "d20+5 for d8+3 slashing", hp=12)
BURST = Action(
    "Burst", "3d6 fire dex save dc 13 half", level=1, higher=("5d6 fire dex save dc 13 half",), area=True
)
MAGE = armed("Mage", "d20+4 for d4", hp=9, slots=(1, 1), spells=(replace(BURST, magical=True),))
MEND = Action("Mend", "d4+3", kind="healing", cost="bonus", level=1)
ROGUE = armed(
    "Rogue", "d20+5 for d4+1 piercing", hp=14, attacks_per_action=2, sneak_attack="2d6", initiative=4
)
BREATH = Action("Breath", "4d6 cold con save dc 12 half", area=True, recharge=5)
TAIL = Action("Tail", "d20+4 for d6", cost="legendary", legendary_cost=2)
ENCOUNTERS = {
    "once, defences and Pack Tactics": encounter(
        [ROGUE, GUARD],
        (2, armed("Wolf", "d20+2 for 2d6", hp=9, traits=("Pack Tactics",), defences=Defences(("piercing",)))),
        tactics="focus",
    ),
    "areas, slots and Magic Resistance": encounter(
        [MAGE], (3, armed("Imp", "d20+1 for d4", hp=9, traits=("Magic Resistance",)))
    ),
    "healing and massive damage": encounter(
        [replace(GUARD, slots=(2,), spells=(MEND,)), replace(GUARD, hp=4)],
        (1, armed("Brute", "d20+6 for 2d6", hp=24)),
    ),
    "recharge and legendary actions": encounter(
        [replace(GUARD, hp=24)] * 2,
        (1, armed("Wyrm", "d20+2 for d4", BREATH, TAIL, hp=28, legendary_actions=3)),
    ),
    "Regeneration": encounter(
        [armed("Torch", "d20+1 for d6 fire", hp=10), GUARD],
        (
            2,
            armed(
                "Troll",
                "d20+2 for d6",
                hp=8,
                regeneration=4,
                regeneration_stopped_by=("fire",),
                regenerates_from_zero=True,
            ),
        ),
    ),
    "Undead Fortitude and a rider": encounter(
        [replace(GUARD, hp=20)],
        (
            1,
            armed(
                "Husk",
                "d20+4 for d6; 2d6 poison con save dc 12 half",
                hp=5,
                traits=("Undead Fortitude",),
                saves={"con": 8},
            ),
        ),
    ),
    "paralysis that a save ends": encounter(
        [replace(GUARD, hp=20)],
        (1, laying("Ghoul", "d20+5 for d6", "paralyzed", 18, save=CON, save_repeats=True)),
    ),
    "prone, and poison for a round": encounter(
        [laying("Hero", "2#d20+1 for d6", "prone", 14)],
        (1, laying("Snake", "d20+4 for d6; d6 poison con save dc 15 half", "poisoned", 14, rounds=1)),
    ),
    "Legendary Resistance": encounter(
        [laying("Monk", "2d6 con save dc 18 half", "stunned", 12, rounds=1)],
        (1, armed("Wyrm", "d20+5 for 2d6", hp=20, legendary_resistances=2)),
    ),
    "conditions that fighters have, and concentration": running(
        encounter(
            [GUARD], (1, armed("Brute", "d20+6 for d8", hp=20)), (1, armed("Rat", "d20+6 for d4", hp=9))
        ),
        Guard={"concentrating_on": "Hold", "conditions": (Condition("blessed", Ending(3, 0, 0)),)},
        Brute={"conditions": (Condition("paralyzed", held_by=0),)},
    ),
    "from the middle of a fight": midway(
        encounter([GUARD, GUARD], (1, armed("Brute", "d20+6 for 2d6", hp=14)))
    ),
}


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_it_agrees_with_fights_played_one_by_one_through_resolve(name):
    table = OneByOne(ENCOUNTERS[name], random.Random(1))
    *shares, rounds = zip(*(table.fight() for _ in range(PLAYED)), strict=True)
    forecast = play(ENCOUNTERS[name], 20 * PLAYED, seed=1)
    for seen, share in zip(shares, (forecast.win, forecast.drop, forecast.death), strict=True):
        assert fmean(seen) == pytest.approx(share, abs=3.5 * (share * (1 - share) / PLAYED) ** 0.5)
    assert fmean(rounds) == pytest.approx(forecast.rounds, abs=3.5 * stdev(rounds) / PLAYED**0.5)


def test_a_duel_worked_by_hand():
    """Each kills with half its swings. Whoever is first wins 2 in 3, and +5 is first in 287.5 of 400."""
    hero = armed("Hero", "d20+1 for d4+9", hp=1, initiative=5)
    forecast = play(encounter([hero], (1, replace(hero, initiative=0))), 100_000, seed=1)
    assert forecast.win == pytest.approx((1 + 287.5 / 400) / 3, abs=0.005)
    assert forecast.rounds == pytest.approx(4 / 3, abs=0.01)
    assert forecast.death == forecast.wipe


@pytest.mark.parametrize(
    ("ending", "rounds"), [(Ending(3, 0, 20), 3), (Ending(3, 1, 10), 4), (Ending(3, 9, 25), 3)]
)
def test_a_condition_ends_when_the_table_would_end_it(ending, rounds):
    """The hero wins on the first turn that it can take. Whoever has the id 9 has left the fight."""
    duel = encounter([armed("Hero", "d4+40")], (1, creature()))
    fight = running(duel, Hero={"conditions": (Condition("Stunned (gong)", ending),)})
    assert play(replace(fight, initiative={0: 20, 1: 10}), 10, seed=1).rounds == rounds


@pytest.mark.parametrize(("condition", "death"), [("blessed", 6.5 / 20), ("baned", 11.5 / 20)])
def test_bless_and_bane_change_a_death_save(condition, death):
    """The next failure kills, and the fight is won straight after this save."""
    fresh = encounter([GUARD, armed("Hero", "d4+40")], (1, creature()))
    fight = running(fresh, Guard={"hp": 0, "failures": 2, "conditions": (Condition(condition),)})
    assert play(fight, 20_000, seed=1).death == pytest.approx(death, abs=0.012)


def test_the_start_of_the_present_turn_is_not_played_again():
    duel = encounter([GUARD], (1, creature(actions=(replace(BREATH, dice="d4+40", recharge=1),))))
    fight = replace(running(duel, Foe={"spent": {"Breath": 1}}), turn=1)
    assert play(fight, 10, seed=1).rounds == 1
    assert play(replace(fight, turn_begun=True), 10, seed=1).rounds == 2


def test_a_fight_that_nobody_can_win_ends_after_30_rounds():
    forecast = play(encounter([creature()], (1, creature())), 10, seed=1)
    assert (forecast.undecided, forecast.rounds, forecast.death) == (1, 30, 0)


def test_the_same_seed_gives_the_same_answer():
    fight = ENCOUNTERS["Regeneration"]
    assert play(fight, 300, seed=7) == play(fight, 300, seed=7)
    assert play(fight, 300, seed=7) != play(fight, 300, seed=8)


def test_memory_does_not_grow_with_the_number_of_fights():
    def peak(fights):
        tracemalloc.start()
        play(encounter([replace(GUARD, hp=1)], (1, armed("Trap", "d4+20"))), fights, seed=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(600_000) < 1.2 * peak(200_000)
