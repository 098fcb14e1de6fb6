import msgspec
import pytest
from msgspec.structs import replace

from bot.dnd.aftermath import aftermath, answered
from bot.dnd.creature import Action, Defences, SavingThrow
from bot.dnd.judging import Attempt, TableRuling, judge
from bot.dnd.spending import shortage, slots_for
from bot.dnd.status import Damage
from bot.dnd.volleys import with_extra_attacks, with_sneak_attack
from bot.engine.notation import recall_total
from tests.dnd.fighting import (
    FOE,
    FRIEND,
    HERO,
    OTHER,
    Dice,
    act,
    creature,
    scene_of,
    status_after,
    with_status,
)

SWORD = "d20+5 for d8+3 slashing"
BLAST = Action("Blast", "2d6 fire dex save dc 13 half", level=1, magical=True, area=True)
HOLD = Action(
    "Hold",
    kind="save",
    level=2,
    concentration=True,
    condition="paralyzed",
    save=SavingThrow("wis", 13),
    save_repeats=True,
    rounds=10,
)


def test_an_attack_is_stored_without_the_armour_class_and_judged_against_it():
    hit, rolled = act(scene_of(), "d20+5 vs 30 for d8+3 slashing", 7, 4)
    assert rolled == [(HERO, SWORD)]
    assert status_after(hit).hp == 23
    assert status_after(act(scene_of(), SWORD, 6, 4)[0]).hp == 30


def test_an_unknown_armour_class_changes_nothing_until_the_table_rules():
    scene = scene_of(foe=creature(ac=None))
    resolution, _ = act(scene, "2#" + SWORD, 20, 1, 1, 10, 4)
    [result] = resolution.results
    assert result.judgement.unknown == ("armour",)
    assert resolution.consequences.changes == []
    stored = msgspec.json.decode(msgspec.json.encode(result.attempts), type=tuple[Attempt, ...])
    assert [change.amount for change in judge(scene, FOE, stored, TableRuling(ac=15)).changes] == [5, 7]
    assert [change.amount for change in judge(scene, FOE, stored, TableRuling(ac=16)).changes] == [5]


def test_defences_apply_by_type_and_can_be_overruled():
    scene = scene_of(foe=creature(defences=Defences(("fire",), ("poison",), ("cold",))))
    mixed = "d1+40 for d1+9 slashing + d1+6 fire + d1+4 poison + d1+1 cold"
    [result] = act(scene, mixed, 1, 1, 1, 1, 1)[0].results
    assert result.judgement.amount == 10 + 3 + 0 + 4
    assert result.judgement.rules == ("resists", "immune", "vulnerable")
    assert judge(scene, FOE, result.attempts, TableRuling(ignored=frozenset({"resists"}))).amount == 21


@pytest.mark.parametrize(
    ("defences", "taken"),
    [(Defences(("fire",)), 2), (Defences((), (), ("fire",)), 10), (Defences(("fire",), (), ("fire",)), 4)],
)
def test_a_save_halves_before_resistance_and_vulnerability(defences, taken):
    resolution, _ = act(scene_of(foe=creature(defences=defences)), BLAST, 6, 5, 13)
    assert status_after(resolution).hp == 30 - taken


def test_resistance_to_nonmagical_attacks_yields_to_magic():
    scene = scene_of(foe=creature(nonmagical_defences=Defences(("slashing",))))
    assert status_after(act(scene, SWORD, 10, 5)[0]).hp == 26
    assert status_after(act(scene, Action("Sword +1", SWORD, magical=True), 10, 5)[0]).hp == 22


def test_once_has_the_type_of_its_attack_and_is_halved_with_it():
    scene = scene_of(foe=creature(defences=Defences(("slashing",))))
    assert status_after(act(scene, SWORD + " once d6", 10, 2, 3)[0]).hp == 26


def test_bare_dice_have_the_type_that_their_label_starts_with():
    scene = scene_of(foe=creature(defences=Defences(("fire",))))
    assert status_after(act(scene, "2d6 # fire", 4, 5, typed=True)[0]).hp == 26


def test_an_area_rolls_its_damage_once_and_keeps_a_monsters_bonus_out_of_the_roll():
    scene = scene_of(foe=creature(saves={"dex": 7}))
    resolution, rolled = act(scene, BLAST, 4, 5, 6, 12, at=(FOE, FRIEND))
    assert rolled == [(HERO, BLAST.dice), (FOE, "d20"), (FRIEND, "d20>=13")]
    assert [status_after(resolution, id).hp for id in (FOE, FRIEND)] == [26, 21]


def test_only_an_unknown_bonus_is_left_to_the_table():
    scene = scene_of(foe=creature(abilities={}))
    resolution, _ = act(scene, BLAST, 4, 5, 1, at=(FOE, OTHER))
    assert [result.judgement.unknown for result in resolution.results] == [("save",), ()]
    assert [id for id, _ in resolution.consequences.changes] == [OTHER]


def test_a_saved_roll_or_a_typed_one_stands_in_for_an_unknown_bonus():
    scene = scene_of(hero=creature("Hero", abilities={}))
    typed = "2d6 dex save d20+2 dc 13 half"
    assert act(scene, typed, 1, 1, 5, actor=FOE, at=[HERO])[1][-1] == (HERO, "d20+2>=13")
    saved = replace(scene[HERO], saving_rolls={"dex": recall_total("d20+9")})
    scene = replace(scene, combatants=(saved, *scene.combatants[1:]))
    assert act(scene, typed, 1, 1, 5, actor=FOE, at=[HERO])[1][-1] == (HERO, "d20+9>=13")


@pytest.mark.parametrize(
    ("own", "theirs", "ranged", "to_hit"),
    [
        *(
            ([name], [], False, "2d20kl1+5")
            for name in ("blinded", "frightened", "Poisoned", "prone", "restrained")
        ),
        *(
            ([], [name], True, "2d20kh1+5")
            for name in ("blinded", "paralyzed", "petrified", "restrained", "stunned")
        ),
        (["invisible"], [], False, "2d20kh1+5"),
        ([], ["invisible"], False, "2d20kl1+5"),
        ([], ["prone"], False, "2d20kh1+5"),
        ([], ["prone"], True, "2d20kl1+5"),
        ([], ["unconscious"], True, "d20+5"),
        ([], ["dodging"], False, "2d20kl1+5"),
        ([], ["dodging", "stunned"], False, "2d20kh1+5"),
        (["poisoned", "prone"], ["restrained"], False, "d20+5"),
        (["invisible"], ["dodging"], False, "2d20kh1+5"),
        (["blessed"], [], False, "d20+5+d4"),
        (["baned"], [], False, "d20+5-d4"),
        (["on fire"], ["charmed"], False, "d20+5"),
    ],
)
def test_conditions_change_the_roll_to_hit(own, theirs, ranged, to_hit):
    scene = with_status(with_status(scene_of(), HERO, *own), FOE, *theirs)
    faces = [1] * (1 + ("2d20" in to_hit) + ("d4" in to_hit))
    _, rolled = act(scene, Action("Blow", SWORD, ranged=ranged), *faces)
    assert rolled == [(HERO, f"{to_hit} for d8+3 slashing")]


def test_typed_advantage_cancels_a_rule_and_the_panel_overrules_both():
    scene = with_status(scene_of(), HERO, "poisoned")
    assert act(scene, "2d20kh1+5 for d8", 1)[1] == [(HERO, "d20+5 for d8")]
    assert act(scene, SWORD, 1, edge=0)[1] == [(HERO, SWORD)]
    assert act(scene, "d20+5 for d8", 1, 1, edge=1)[1] == [(HERO, "2d20kh1+5 for d8")]


def test_a_melee_hit_on_the_paralyzed_is_critical():
    [result] = act(with_status(scene_of(), FOE, "paralyzed"), SWORD, 2, 10, 1, 1)[0].results
    assert result.judgement.blows[0].outcome == "critical hit"
    assert result.judgement.rules == ("target paralyzed",)


def test_conditions_and_magic_resistance_change_a_save():
    assert act(with_status(scene_of(), FOE, "restrained"), BLAST, 1, 1, 1, 1)[1][-1] == (FOE, "2d20kl1")
    assert act(with_status(scene_of(), FOE, "dodging"), BLAST, 1, 1, 1, 1)[1][-1] == (FOE, "2d20kh1")
    assert status_after(act(with_status(scene_of(), FOE, "stunned"), BLAST, 3, 3)[0]).hp == 24
    resistant = scene_of(foe=creature(traits=("Magic Resistance",)))
    assert act(resistant, BLAST, 1, 1, 1, 1)[1][-1] == (FOE, "2d20kh1")
    assert act(resistant, BLAST.dice, 1, 1, 1)[1][-1] == (FOE, "d20")


@pytest.mark.parametrize(("book", "hp"), [("2014", 30), ("2024", 27)])
def test_the_petrified_resist_everything_and_in_2014_ignore_poison(book, hp):
    scene = with_status(scene_of(book=book), FOE, "petrified")
    assert status_after(act(scene, "d6 # poison", 6)[0]).hp == hp


def test_pack_tactics_needs_an_ally_who_stands():
    scene = scene_of(foe=creature(traits=("Pack Tactics",)))
    [result] = act(scene, SWORD, 1, 1, actor=FOE, at=[HERO])[0].results
    assert result.judgement.rules == ("Pack Tactics",)
    assert act(with_status(scene, OTHER, hp=0), SWORD, 1, actor=FOE, at=[HERO])[1] == [(FOE, SWORD)]


def test_a_spell_lays_its_condition_until_concentration_breaks():
    held, _ = act(scene_of(hero=creature("Hero", slots=(2, 1))), HOLD, 12)
    scene = held.consequences.scene
    assert [each.text for each in scene[FOE].status.conditions] == ["paralyzed"]
    assert scene[HERO].status.spent_slots == {2: 1}
    kept, rolled = act(scene, "d1+21", 1, 11, actor=OTHER, at=[HERO])
    assert rolled[-1] == (HERO, "d20>=11")
    assert status_after(kept, HERO).concentrating_on == "Hold"
    broken, _ = act(scene, "d1+21", 1, 10, actor=OTHER, at=[HERO])
    assert status_after(broken, HERO).concentrating_on is None
    assert status_after(broken).conditions == ()


def test_falling_or_a_second_spell_ends_concentration_with_no_save():
    scene = act(scene_of(), HOLD, 1)[0].consequences.scene
    assert status_after(act(scene, "d1+29", 1, actor=OTHER, at=[HERO])[0]).conditions == ()
    second, _ = act(scene, HOLD, 1, at=[OTHER])
    assert status_after(second).conditions == ()
    assert len(status_after(second, OTHER).conditions) == 1
    assert status_after(second, HERO).concentrating_on == "Hold"


@pytest.mark.parametrize(("book", "dc"), [("2014", 40), ("2024", 30)])
def test_a_concentration_save_with_an_unknown_bonus_is_asked(book, dc):
    scene = with_status(
        scene_of(hero=creature("Hero", hp=99, abilities={}), book=book), HERO, "concentrating"
    )
    [save] = aftermath(scene, [(HERO, Damage(80))], Dice()).saves
    assert (save.dc, save.passed) == (dc, None)
    assert scene.after(answered(scene, HERO, save.reason, passed=False))[HERO].status.conditions == ()


def test_a_condition_is_not_laid_on_the_immune():
    [result] = act(scene_of(foe=creature(condition_immunities=("paralyzed",))), HOLD, 1)[0].results
    assert result.judgement.changes == ()
    assert result.judgement.rules == ("immune",)


def test_an_attack_with_no_damage_hits_or_misses():
    web = Action("Web", "d20+5", kind="attack", condition="restrained")
    assert status_after(act(scene_of(), web, 7)[0]).conditions[0].text == "restrained"
    assert act(scene_of(), web, 6)[0].results[0].judgement.blows[0].outcome == "miss"


def test_what_rides_on_an_attack_needs_a_hit():
    bite = Action("Bite", SWORD + "; 2d6 poison con save dc 11 half", condition="poisoned")
    missed, rolled = act(scene_of(), bite, 2, 1, 3, 3)
    assert len(rolled) == 1
    assert status_after(missed).hp == 30
    hit, _ = act(scene_of(), bite, 10, 1, 3, 3, 10)
    assert (status_after(hit).hp, len(status_after(hit).conditions)) == (20, 1)
    assert [change.amount for _, change in hit.consequences.changes if isinstance(change, Damage)] == [10]
    typed, _ = act(scene_of(), SWORD + "; 2d6 # poison", 2, 1, 3, 3, typed=True)
    assert typed.results[0].judgement.unknown == ("rider",)


def test_each_attack_of_a_multiattack_meets_what_the_last_one_laid():
    bite = Action("Bite", SWORD, condition="prone", save=SavingThrow("str", 11))
    both = Action("Multiattack", f"{SWORD} & d20+4 for d4", parts=("Bite", "Claw"))
    scene = scene_of(foe=creature(actions=(both, bite, Action("Claw", "d20+4 for d4"))))
    resolution, rolled = act(scene, both, 10, 1, 10, 2, 9, 4, actor=FOE, at=[HERO])
    assert rolled == [(FOE, SWORD), (HERO, "d20>=11"), (FOE, "2d20kh1+4 for d4")]
    assert status_after(resolution, HERO).hp == 22


def test_darts_are_shared_out_and_typed_repeats_are_not():
    shared, _ = act(scene_of(), "3#d4+1 # force", 1, 2, 3, at=(FOE, OTHER))
    assert [result.judgement.amount for result in shared.results] == [6, 3]
    typed, _ = act(scene_of(), "3#d4+1 # force", 1, 2, 3, at=(FOE, OTHER), typed=True)
    assert [result.judgement.amount for result in typed.results] == [9, 9]


def test_attacks_after_the_target_falls_are_left_for_another_with_an_unspent_once():
    scene = with_status(scene_of(), FOE, hp=3)
    resolution, _ = act(scene, f"3#{SWORD} once d6", 10, 1, 1)
    assert resolution.left_over.dice == f"{SWORD} & {SWORD}"
    both, _ = act(scene, "3#d4+1 # force", 2, 1, 1, at=(FOE, OTHER))
    assert [result.judgement.amount for result in both.results] == [3, 4]


def test_extra_attack_and_sneak_attack_go_on_weapons_only():
    rogue = creature(attacks_per_action=2, sneak_attack="3d6")
    weapon = with_sneak_attack(rogue, with_extra_attacks(rogue, Action("Sword", SWORD)))
    assert weapon.dice == f"{SWORD} & {SWORD} once 3d6"
    bolt = Action("Bolt", SWORD, level=0)
    assert with_sneak_attack(rogue, with_extra_attacks(rogue, bolt)) == bolt


def test_each_hit_on_the_fallen_is_a_failed_death_save():
    scene = with_status(scene_of(), HERO, hp=1)
    resolution, _ = act(scene, "3#d1+40 for d1", *[1] * 6, actor=FOE, at=[HERO], typed=True)
    assert status_after(resolution, HERO).failures == 2
    fallen = with_status(scene, HERO, hp=0)
    assert status_after(act(fallen, "d1+40 for d1", 1, 1, actor=FOE, at=[HERO])[0], HERO).failures == 1
    assert status_after(act(fallen, SWORD, 1, 10, 1, 1, actor=FOE, at=[HERO])[0], HERO).failures == 2


@pytest.mark.parametrize(
    ("damage", "ignored", "dead"), [(34, (), False), (35, (), True), (35, ["massive damage"], False)]
)
def test_massive_damage_kills(damage, ignored, dead):
    scene = with_status(scene_of(), HERO, hp=5)
    resolution, _ = act(scene, str(damage), actor=FOE, at=[HERO], ignored=frozenset(ignored))
    assert status_after(resolution, HERO).dead == dead
    assert bool(resolution.consequences.remarks) == dead


def test_undead_fortitude_is_tried_at_each_felling_blow_but_not_against_radiant_damage():
    scene = with_status(scene_of(foe=creature(traits=("Undead Fortitude",))), FOE, hp=2)
    assert status_after(act(scene, "d6", 4, 9)[0]).hp == 1
    assert status_after(act(scene, "2#d6", 4, 9, 4, 8)[0]).hp == 0
    assert status_after(act(scene, "d6 # radiant", 4)[0]).hp == 0
    assert status_after(act(scene, SWORD, 20, 1, 1)[0]).hp == 0


def test_healing_and_temporary_hit_points():
    cure = Action("Cure", "d8+2", kind="healing")
    dying, dead = (with_status(scene_of(), FRIEND, hp=0, failures=failures) for failures in (2, 3))
    assert status_after(act(dying, cure, 5, at=[FRIEND])[0], FRIEND).hp == 7
    refused, _ = act(dead, cure, 5, at=[FRIEND])
    assert refused.consequences.changes == []
    assert refused.results[0].judgement.rules == ("dead",)
    ward = Action("Ward", "d4+4", kind="temp hp")
    assert status_after(act(scene_of(), ward, 2, at=[HERO])[0], HERO).temp == 6


def test_with_no_slot_left_it_says_so_and_still_casts():
    mage = creature("Hero", slots=(1, 1))
    scene = act(scene_of(hero=mage), BLAST, 1, 1, 1)[0].consequences.scene
    assert shortage(mage, scene[HERO].status, BLAST) == "has no level 1 slot left"
    assert slots_for(mage, scene[HERO].status, BLAST) == [2]
    again, _ = act(scene, BLAST, 1, 1, 1)
    assert status_after(again, HERO).spent_slots == {1: 1}
    assert status_after(again).hp == 26
