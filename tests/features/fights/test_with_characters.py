"""A character brings its numbers to a fight, and takes its wounds away."""

from tests.features.fights.fighting import hit_points, imp_fight, last_dice, ogre_fight, plays, taps

CLERIC = "Spell DC 13", "Slots 2", "Saves Con +50", "Spells bless, cure wounds"


async def test_wounds_and_slots_outlast_the_fight_and_timed_conditions_do_not(night, ann, bo):
    await plays(bo, "Tuck", *CLERIC)
    call = await imp_fight(ann, [bo])
    await bo.roll("bless", target="me")
    await bo("fight condition", text="cursed")
    await bo("fight hp", change="-10")
    await taps(ann, call, "Clear", "End the fight")
    await night.restart()
    await bo.tap(await ann("initiative"), "Join")
    status = await bo("fight status")
    assert "Tuck · 34/44 · AC 18 · cursed\n" in status
    assert "1× level 1" in status


async def test_hit_points_conditions_and_spells_work_with_no_fight_on(ann, bo, cy, dice):
    assert "no character" in await bo("fight hp", change="-3")
    await plays(bo, "Tuck", *CLERIC)
    await plays(cy, "Thorin")
    hurt = await cy("fight hp", change="-30")
    assert "14/44" in hurt
    assert "Next turn" not in hurt.buttons
    dice.will_show(1, 1)
    assert "spends a level 1 slot" in await bo.roll("cure wounds", target="Thorin")
    assert "can change Thorin" in await bo("fight hp", change="-1", target="Thorin")
    await cy.tap(hurt, "Undo")
    assert "44/44" in await cy("character show")
    assert "No fight" in await ann("initiative")


async def test_a_spell_cast_before_the_fight_ends_with_its_concentration(ann, bo, cy):
    await plays(bo, "Tuck", *CLERIC)
    await plays(cy, "Thorin")
    await bo.roll("bless", target="Thorin")
    await imp_fight(ann, [cy, bo])
    assert "Thorin: no longer blessed" in await bo("fight hp", change="-44")


async def test_the_dying_roll_death_saves_with_no_fight_on(bo, dice):
    await plays(bo, "Tuck")
    dice.will_show(10, 10, 10)
    saved = await taps(bo, await bo("fight hp", change="-44"), "Death save: Tuck", "Death save: Tuck")
    assert "✅ 2 of 3" in saved
    assert "Tuck is stable" in await bo.roll("death save")


async def test_join_asks_only_for_hit_points_that_it_does_not_know(ann, bo):
    await bo.fill_in(await bo("character import"), "Vex\nRogue 3\nAC 15\nInitiative +4")
    form = await bo.tap(await ann("initiative"), "Join")
    assert [each["component"].get("value") for each in form.form["components"]] == ["+4", None, "15"]
    assert "Vex · 21/21" in await bo.fill_in(form, "+4", "21", "15")
    assert "21/21" in await bo("character show")


async def test_a_typed_initiative_enters_the_character_and_nobody_else_can_rewrite_it(ann, bo, cy):
    await plays(bo, "Thorin")
    assert "can change Thorin" in await cy("initiative", dice="3", hp="1", player=f"<@{bo.member.id}>")
    assert "Thorin · 44/44" in await bo("initiative", dice="12")
    await bo("initiative", ac=20)
    await bo("initiative", hp="30")
    sheet = await bo("character show")
    assert "AC 20" in sheet
    assert "30/44" in sheet


async def test_a_rest_reaches_the_fight_and_no_undo_takes_it_back(ann, bo):
    await plays(bo, "Thorin")
    await imp_fight(ann, [bo])
    await bo("fight hp", change="-10")
    hurt = await bo("fight hp", change="-5")
    await bo("rest long")
    assert "nothing changed" in await bo.tap(hurt, "Undo")
    assert await hit_points(bo) == {"Thorin": "44/44"}


async def test_a_slot_spent_with_no_target_stays_spent_through_an_undo(ann, bo):
    await plays(bo, "Tuck", *CLERIC)
    await imp_fight(ann, [bo])
    hurt = await bo("fight hp", change="-10")
    await bo.roll("cure wounds")
    assert "44/44" in await bo.tap(hurt, "Undo")
    assert "1× level 1" in await bo("fight status")


async def test_a_check_uses_the_character_its_conditions_and_its_defences(ann, bo, dice):
    await plays(bo, "Thorin", "Saves Dex +3", "Skills Perception +7", "Resistances fire")
    await bo("fight condition", text="poisoned")
    assert "poisoned" in await bo.tap(await ann("check", name="Wisdom (Perception)"), "Roll")
    assert await last_dice(bo) == "2d20kl1+7"
    dice.will_show(1, 12)
    card = await bo.tap(await ann("check", name="Dex save DC 15", damage="d1+20 fire half"), "Roll")
    assert "Thorin · takes 5 · resists fire · 39/44" in card


async def test_a_bonus_that_a_character_lacked_becomes_its_own(ann, bo):
    await plays(bo, "Thorin")
    await bo.fill_in(await bo.tap(await ann("check", name="Stealth"), "Roll"), "+6")
    await bo.roll("stealth")
    assert await last_dice(bo) == "d20+6"
    assert "Stealth" not in await bo("saved list")


async def test_a_fighter_with_no_character_starts_each_fight_at_full(ann, bo):
    card = await ogre_fight(ann, bo)
    await bo("fight hp", change="-10")
    await taps(ann, card, "Clear", "End the fight")
    assert "22/22" in await bo("initiative", dice="3")


async def test_the_panel_of_a_great_wizard_stays_short(ann, bo):
    await bo("character new", **{"class": "wizard"}, level=20, name="Mira")
    panel = await bo.tap(await imp_fight(ann, [bo], 39), "Act")
    assert len(panel.buttons) <= 18
    assert "Cast" in (await bo.pick(panel, "Fireball")).buttons


async def test_healing_that_applied_itself_is_not_offered_again(ann, bo):
    await plays(bo, "Thorin", "Second Wind (healing, 1/short rest, self): d1+4")
    await imp_fight(ann, [bo])
    await bo("fight hp", change="-10")
    healed = await bo.roll("second wind")
    assert "39/44" in healed
    assert "Apply" not in healed.buttons


async def test_a_condition_that_has_run_out_leaves_the_characters_own_cards(ann, bo):
    await plays(bo, "Thorin")
    await imp_fight(ann, [bo])
    laid = await bo("fight condition", text="poisoned", rounds=1)
    assert "poisoned" in await bo("party")
    await taps(ann, laid, "Next turn", "Next turn")
    assert "poisoned" not in await bo("party")
    assert "poisoned" not in await bo("character show")


async def test_undo_reaches_across_a_level_up_and_says_whom_a_rest_keeps_from_it(ann, bo, cy):
    await plays(bo, "Mira")
    await plays(cy, "Vex")
    await imp_fight(ann, [bo, cy])
    burnt = await ann.roll("d1+9 fire", target="players")
    await bo.fill_in(await bo("character import"), "Mira\nHP 52")
    assert "Mira is unhurt: 52/52" in await ann.tap(burnt, "Undo")
    burnt = await ann.roll("d1+9 fire", target="Mira, Vex, imp")
    await bo("rest long")
    undone = await ann.tap(burnt, "Undo")
    assert "Ember Imp is unhurt" in undone
    assert "Nothing was taken back from Mira and Vex" in undone
