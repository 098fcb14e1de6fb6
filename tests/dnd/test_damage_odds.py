import random
from collections import Counter
from itertools import accumulate

import pytest

from bot.dnd.creature import Action, Defences, SavingThrow
from bot.dnd.damage_odds import DamageOdds, hit_chance, mean_of
from bot.dnd.resolve import resolve
from bot.dnd.volleys import once_of, volleys_of
from bot.engine.roller import roll
from tests.dnd.fighting import FOE, HERO, act, creature, scene_of, with_status

CALLS = 1500
GUARDED = creature(
    hp=9999,
    ac=14,
    saves={"dex": 3},
    defences=Defences(("fire", "slashing"), ("poison",), ("cold",)),
    nonmagical_defences=Defences(("piercing",)),
    traits=("Magic Resistance",),
)


def exact(scene, action):
    odds = DamageOdds()
    return odds.total(odds.steps(scene, HERO, volleys_of(scene[HERO].creature, action), FOE, once_of(action)))


@pytest.mark.parametrize(
    ("action", "own", "theirs"),
    [
        (Action("Sword", "2#d20+5 for d8+3 slashing + d4 cold once 2d6"), ["blessed"], ["prone"]),
        (Action("Bow", "d20+5 for d4-2 piercing + d4 poison", ranged=True), ["baned"], ["prone"]),
        (Action("Magic bow", "d20+5 for d8 piercing", magical=True), ["poisoned"], ["paralyzed"]),
        (Action("Storm", "d8 fire + 2d4 cold + d4 dex save dc 15 half", level=4, magical=True), [], []),
        (Action("Breath", "3d6 cold dex save dc 15 half"), [], ["restrained"]),
        (Action("Bite", "d20+5 for d6 piercing; 2d6 cold con save dc 11 negates"), [], ["petrified"]),
        (Action("Darts", "3#d4+1 # fire"), [], []),
        (Action("Touch", "2#d20+5 for d8", condition="paralyzed", save=SavingThrow("con", 14)), [], []),
    ],
)
def test_the_exact_odds_agree_with_many_calls_of_resolve(action, own, theirs):
    scene = with_status(with_status(scene_of(foe=GUARDED), HERO, *own), FOE, *theirs)
    choose = random.Random(1).choice

    def dice(_, expressions):
        return [roll(each, choose) for each in expressions]

    seen = Counter(
        resolve(scene, HERO, action, [FOE], dice).results[0].judgement.amount for _ in range(CALLS)
    )
    odds = exact(scene, action)
    assert set(seen) <= set(odds.totals)
    running = zip(accumulate(seen[total] for total in odds.totals), accumulate(odds.ways), strict=True)
    furthest = max(abs(count / CALLS - ways / odds.denominator) for count, ways in running)
    assert furthest < 1.95 / CALLS**0.5  # Kolmogorov's bound, at 1 in 1,000


def test_a_mean_worked_by_hand():
    """Half of the saves fail. A d4 is doubled then, and otherwise halved to 0, 1, 1 or 2 first."""
    assert (
        mean_of(exact(scene_of(foe=GUARDED), Action("Frost", "d4 cold dex save dc 14 half"))) == (5 + 2) / 2
    )


def test_the_chance_that_an_attack_had():
    scene = with_status(scene_of(), FOE, "prone")
    [result] = act(scene, "d20+1 for d4", 1, 1)[0].results
    assert hit_chance(scene, FOE, result.attempts[0]) == 0.75
    assert hit_chance(scene_of(foe=creature(ac=None)), FOE, result.attempts[0]) is None
