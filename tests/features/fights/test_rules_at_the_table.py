"""The rules apply themselves, and the reply names each one."""

import re

import pytest

from bot.features.proofs.verifying import verify
from tests.features.fights.fighting import hit_points, imp_fight, last_dice, ogre_fight, plays, taps

WIZARD = "Spell DC 15, Spell attack +7", "Slots 4 3 2 1", "Saves Con +2"
SPELLS = "Spells fire bolt, magic missile, hold person, bless, fireball, cure wounds"


async def test_defences_apply_by_type_and_after_a_save(ann, bo):
    await plays(bo, "Mira")
    await imp_fight(
        ann, [bo], 1, "Saves Dex +50", "Resistances fire", "Immunities poison", "Vulnerabilities cold"
    )
    hit = await bo.roll("d1+40 for d1+9 slashing + d1+6 fire + d1+4 poison + d1+1 cold", target="imp")
    assert "41 hits · 17 damage" in hit
    assert "resists fire, immune to poison, vulnerable to cold" in hit
    saved = await bo.roll("d1+42 fire dex save dc 15 half", target="imp")
    assert "Saves · 10 fire" in saved
    assert "50" not in saved
    assert "3 damage · resists fire" in await ann("fight hp", change="-7 fire", target="imp")
    assert (await hit_points(ann))["Ember Imp"] == "829/859"


async def test_a_fireball_on_four_of_six_monsters_takes_eight_taps(ann, bo, dice):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    call = await imp_fight(ann, [bo], 6, "Saves Dex +2", "Resistances fire")
    panel = await bo.pick(await bo.tap(call, "Act"), "Fireball")
    touches = 3  # Act, and a menu is opened and then chosen from
    dice.will_show(*[5] * 8, 13, 12, 1, 20)
    labels = "Ember Imp 1", "Ember Imp 2", "Ember Imp 4", "Ember Imp 6", "Cast"
    cast = await taps(bo, panel, *labels)
    assert touches + len(labels) <= 8
    assert cast.text.count("resists fire") == 4
    assert "spends a level 3 slot, and has 1 left" in cast
    left = await hit_points(ann)
    assert [left[f"Ember Imp {n}"][:3] for n in range(1, 7)] == ["849", "839", "859", "839", "859", "849"]


async def test_a_spell_that_was_cast_lately_is_a_button_and_a_higher_slot_is_one_tap(ann, bo):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    call = await imp_fight(ann, [bo], 2, "Saves Dex +2")
    assert "Fireball" not in (await bo.tap(call, "Act")).buttons
    await bo.roll("fireball", target="imps")
    cast = await taps(bo, call, "Act", "Fireball", "All foes", "Level 4")
    assert "Fireball (level 4)" in cast
    assert (await bo.history())[-3]["dice"].startswith("9d6")


async def test_with_no_slot_left_it_asks_and_never_forbids(ann, bo):
    await plays(bo, "Mira", "Spell DC 15", "Slots 1 1", "Spells magic missile")
    await imp_fight(ann, [bo])
    await bo.roll("magic missile", target="imp")
    rolled = len(await bo.history())
    asked = await bo.roll("magic missile", target="imp")
    assert asked.private
    assert "has no level 1 slot left" in asked
    assert len(await bo.history()) == rolled
    assert "spends a level 2 slot" in await bo.tap(asked, "Use a level 2 slot")
    asked = await bo.roll("magic missile", target="imp")
    assert asked.buttons == ["Do it anyway", "Cancel"]
    assert "force" in await bo.tap(asked, "Do it anyway")


@pytest.mark.parametrize(
    ("own", "theirs", "to_hit", "named"),
    [
        ("poisoned", None, "2d20kl1+5", "poisoned"),
        (None, "restrained", "2d20kh1+5", "target restrained"),
        ("poisoned", "prone", "d20+5", "target prone, poisoned"),
        ("blessed", "dodging", "2d20kl1+5+d4", "target dodging, blessed"),
    ],
)
async def test_conditions_change_the_roll(ann, bo, own, theirs, to_hit, named):
    await plays(bo, "Mira", "Staff: d20+5 for d6 bludgeoning")
    await imp_fight(ann, [bo])
    for text, target in ((own, "Mira"), (theirs, "imp")):
        if text:
            await ann("fight condition", text=text, target=target)
    assert f"Changed by: {named}" in await bo.roll("staff", target="imp")
    assert (await last_dice(bo)).startswith(f"{to_hit} for")


async def test_the_panel_shows_what_the_rules_give_and_a_tap_overrules_it(ann, bo):
    await plays(bo, "Mira", "Staff: d20+5 for d6 bludgeoning")
    call = await imp_fight(ann, [bo])
    await bo("fight condition", text="poisoned")
    panel = await bo.tap(call, "Act")
    assert "disadvantage (poisoned)" in panel
    await taps(bo, panel, "✓ Disadvantage", "Staff")
    assert (await last_dice(bo)).startswith("d20+5 for")


async def test_anyone_in_the_fight_may_put_a_condition_on_a_player_but_not_on_a_monster(night, ann, bo, cy):
    await ogre_fight(ann, bo)
    assert (await cy("fight condition", text="prone", target="Bo")).private
    await cy("initiative", dice="1")
    assert "Bo: prone" in await cy("fight condition", text="prone", target="Bo")
    assert "can change Ogre" in await cy("fight condition", text="prone", target="Ogre")


async def test_a_held_condition_is_saved_against_as_each_turn_ends(ann, bo, dice):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    call = await imp_fight(ann, [bo], 1, "Saves Wis +1")
    dice.will_show(13)
    cast = await bo.roll("hold person", target="imp")
    assert "Fails the save" in cast
    assert "Ember Imp: paralyzed" in cast
    dice.will_show(2)
    call = await taps(bo, call, "Next turn", "Next turn")
    assert "Ember Imp is still paralyzed" in call
    dice.will_show(14)
    call = await taps(bo, call, "Next turn", "Next turn")
    assert "Ember Imp is no longer paralyzed" in call
    assert "paralyzed" in await bo.tap(call, "Back")


async def test_a_save_needs_no_damage(ann, bo, dice):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo], 2, "Saves Wis +1, Str +0")
    dice.will_show(14, 13)
    saved = await bo.roll("wis save dc 15", target="Ember Imp 1, 2")
    assert "Ember Imp 1 · saves" in saved
    assert "Ember Imp 2 · fails the save" in saved
    dice.will_show(2)
    assert "Ember Imp 1: prone" in await bo.roll("DC 12 Strength saving throw or prone", target="Ember Imp 1")


async def test_damage_rolls_for_concentration_and_a_failure_ends_what_the_spell_laid(ann, bo, cy, dice):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    await plays(cy, "Thorin")
    await imp_fight(ann, [bo, cy], 1, "Saves Wis -50")
    assert "Mira and Thorin: blessed" in await bo.roll("bless", target="Mira, Thorin")
    dice.will_show(8)
    assert "Mira keeps concentrating" in await bo("fight hp", change="-3")
    dice.will_show(2, 1)
    lost = await bo("fight hp", change="-3")
    assert "loses concentration on Bless" in lost
    assert "blessed" not in await cy("fight status")
    await bo.tap(lost, "Undo")
    assert (await cy("fight status")).text.count("blessed") == 2
    assert "no longer blessed" in await bo.roll("hold person", target="imp")
    assert "no longer paralyzed" in await bo("fight condition", text="end concentration")


async def test_only_an_unknown_bonus_asks_and_it_is_rolled_there_and_kept(ann, bo, cy, dice):
    await plays(bo, "Mira", "Saves Dex +50")
    await plays(cy, "Thorin")
    await imp_fight(ann, [bo, cy])
    asked = await ann.roll("d1+9 fire dex save dc 15 half", target="players")
    assert "DC 15 Dex saving throw of Thorin." in asked.text.replace("**", "").replace("\u00a0", " ")
    dice.will_show(12)
    assert "Thorin saves" in await cy.fill_in(await cy.tap(asked, "Roll my save"), "+3")
    assert "Waiting" not in await ann.roll("d1+1 dex save dc 99 half", target="players")
    assert await hit_points(bo) == {"Mira": "37/44", "Thorin": "37/44"}


async def test_a_saved_roll_serves_as_the_bonus_to_save(ann, bo):
    await bo("saved add", name="dexterity saving throw", dice="d20+50")
    await ogre_fight(ann, bo)
    assert "17/22" in await ann.roll("d1+9 dex save dc 15 half", target="Bo")


async def test_each_takes_back_their_own_answer_alone(ann, bo, cy):
    await ogre_fight(ann, bo)
    await cy("initiative", dice="1", hp="30")
    asked = await ann.roll("d1+9 save dc 15 half", target="players")
    asked = await cy.tap(await bo.tap(asked, "Bo: Saved"), "Failed")
    asked = await bo.tap(asked, "Undo")
    assert await hit_points(bo) == {"Bo": "22/22", "Cy": "20/30"}
    assert "no answer there" in await bo.tap(asked, "Undo")
    await bo.tap(asked, "Failed")
    assert await hit_points(bo) == {"Bo": "12/22", "Cy": "20/30"}


async def test_a_breath_is_spent_and_its_recharge_is_rolled_as_the_turn_starts(ann, bo, dice):
    await plays(bo, "Mira", "Saves Dex +50")
    call = await imp_fight(ann, [bo], 1, "Breath (recharge 5-6, area): d1+3 fire dex save dc 10 half")
    call = await bo.tap(call, "Next turn")
    assert "42/44" in await taps(ann, call, "Act", "Breath", "Mira", "Roll")
    dice.will_show(4)
    call = await taps(ann, call, "Next turn", "Next turn")
    assert "does not recharge Breath" in call
    assert "has not recharged" in await ann.roll("breath", target="Mira")
    dice.will_show(5)
    call = await taps(ann, call, "Next turn", "Next turn")
    assert "recharges Breath" in call
    assert "Breath" in (await ann.tap(call, "Act")).buttons


async def test_darts_are_shared_out_and_typed_repeats_are_not(ann, bo, dice):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    await imp_fight(ann, [bo], 2)
    dice.will_show(1, 2, 3)
    await bo.roll("magic missile", target="Ember Imp 1, 2")
    assert (await hit_points(ann)).items() >= {"Ember Imp 1": "853/859", "Ember Imp 2": "856/859"}.items()
    assert "Each target got them all" in await bo.roll("2#axe", target="imps")
    assert (await hit_points(ann))["Ember Imp 2"] == "836/859"


async def test_one_tap_is_the_whole_action_and_the_rest_go_to_another_when_the_target_falls(ann, bo):
    await plays(bo, "Mira", "Attacks per action 3")
    call = await imp_fight(ann, [bo], 2)
    await ann("fight hp", change="=15", target="Ember Imp 1")
    felled = await taps(bo, call, "🎯 Ember Imp 1", "Axe")
    assert "2 of 2 hit" in felled
    assert "someone else's" in await ann.tap(felled, "The rest at Ember Imp 2")
    await bo.tap(felled, "The rest at Ember Imp 2")
    assert "nothing was rolled" in await bo.tap(felled, "The rest at Ember Imp 2")
    assert (await hit_points(ann))["Ember Imp 2"] == "849/859"


async def test_sneak_attack_is_one_more_tap(ann, bo):
    await plays(bo, "Vex", "Sneak Attack: 3d1")
    call = await imp_fight(ann, [bo])
    assert "13 slashing" in await taps(bo, call, "Act", "Sneak Attack", "Axe")


async def test_the_books_traits_apply_and_are_named(ann, bo, dice):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    await ann("session gm", user=ann)
    card = await bo.tap(await ann("fight add", monsters="2 wolves, zombie, troll, imp"), "Join")
    call = await bo.tap(card, "Begin")
    panel = await ann.tap(call, "Act")
    if "As Wolf 1" in panel.entries:
        panel = await ann.pick(panel, "As Wolf 1")
    assert "Pack Tactics" in await ann.tap(panel, "Bite")
    assert "Magic Resistance" in await bo.roll("hold person", target="Imp")
    dice.will_show(20)
    assert "stays up by Undead Fortitude" in await ann("fight hp", change="-15", target="Zombie")
    assert "is down, for now" in await ann("fight hp", change="-94", target="Troll")
    while "Troll's turn" not in call:
        call = await ann.tap(call, "Next turn")
    assert "Troll regenerates and gets up" in call


async def test_massive_damage_kills_and_says_so(ann, bo):
    await ogre_fight(ann, bo)
    dead = await ann.roll("d1+40 for d1+43", target="Bo")
    assert "dies of massive damage" in dead
    assert "0/22 dying" in await taps(ann, dead, "Overrule", "Bo: no massive damage")


async def test_the_bots_own_saves_verify_in_a_sealed_session(ann, bo, tmp_path):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    await ann("session start", sealed=True)
    await imp_fight(ann, [bo], 2, "Saves Dex +937, Wis -937")
    replies = [await bo.roll("fireball", target="imps"), await bo.roll("hold person", target="Ember Imp 1")]
    replies.append(await bo("fight hp", change="-1"))
    await ann("session end")
    [(name, data)] = (await ann("session proof")).files.items()
    (tmp_path / name).write_bytes(data)
    checked = verify(tmp_path / name)
    assert checked.fault is None
    assert checked.last == len(await bo.history()) == 8
    shown = [each[place].text for each in replies for place in range(len(each.messages))]
    assert not re.search(r"\b937\b", " ".join([*shown, re.sub(r"[0-9a-f]{16,}", "", data.decode())]))


async def test_a_player_whose_spell_ends_on_a_monster_is_not_shown_its_numbers(ann, bo):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    await imp_fight(ann, [bo], 1, "Saves Wis -50")
    await bo.roll("hold person", target="imp")
    fallen = await bo("fight hp", change="-44")
    assert "no longer paralyzed" in fallen
    assert len(fallen.messages) == 1


async def test_a_spell_that_is_applied_afterwards_is_still_magic(ann, bo):
    await plays(bo, "Mira", *WIZARD, SPELLS)
    await imp_fight(ann, [bo], 1, "Saves Dex +0", "Traits Magic Resistance")
    applied = await taps(bo, await bo.roll("fireball"), "Apply", "Ember Imp", "With saves")
    assert "changed by: Magic Resistance" in applied
    assert "1× level 3" in await bo("fight status")


async def test_the_gm_acts_for_the_next_monster_once_the_one_whose_turn_it_is_has_fallen(ann, bo):
    call = await bo.tap(await ogre_fight(ann, bo), "Next turn")
    await ann("fight hp", change="-859", target="Ogre")
    assert (await ann.tap(call, "Act")).text.startswith("**Imp**")


async def test_a_spell_with_a_number_and_no_dice_lands(ann, bo):
    await ogre_fight(ann, bo)
    await bo("fight hp", change="=10/100")
    assert "80/100" in await bo.roll("heal", target="me")


async def test_a_monsters_action_is_typed_out_of_its_turn_where_only_one_has_it(ann, bo):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo], 2)
    assert "can each do that" in await ann.roll("sting", target="Mira")
    await ann("fight hp", change="=0", target="Ember Imp 1")
    assert "Ember Imp 2 → Mira" in await ann.roll("sting", target="Mira")


async def test_a_condition_that_changes_no_roll_says_so(ann, bo):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo])
    assert "only a reminder" in await bo("fight condition", text="prnoe")
    assert "only a reminder" not in await bo("fight condition", text="Prone (shoved)")


async def test_several_targets_are_summed_up_in_the_heading(ann, bo, dice):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo], 2, "Saves Dex +0", "Resistances fire")
    dice.will_show(6, 15, 14)
    assert "## 1 of 2 save · 6 fire" in await bo.roll("d6 fire dex save dc 15 half", target="imps")
    dice.will_show(13, 4, 12, 3)
    attacked = await bo.roll("d20 for d4 fire", target="imps")
    assert "## 1 of 2 hit · 2 fire" in attacked
    assert "the 12 misses" in attacked
