"""The table has the last word."""

from tests.features.fights.fighting import hit_points, imp_fight, last_dice, ogre_fight, plays, taps

WIZARD = "Spell DC 15", "Slots 2 2 2", "Saves Con +0", "Spells hold person, bless, fireball"


async def test_the_gm_overrules_a_save_and_then_a_resistance(ann, bo, dice):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo], 2, "Saves Dex +50", "Resistances fire")
    breath = await bo.roll("d1+39 fire dex save dc 15 half", target="imps")
    assert "nothing in that for you" in await bo.tap(breath, "Overrule")
    offers = await ann.tap(breath, "Overrule")
    assert offers.private
    ruled = await ann.tap(offers, "Ember Imp 1: failed")
    assert "Ann rules: Ember Imp 1: failed" in ruled
    await taps(ann, ruled, "Overrule", "Ember Imp 1: no resistance")
    assert (await hit_points(ann)).items() >= {"Ember Imp 1": "819/859", "Ember Imp 2": "849/859"}.items()
    await bo.tap(breath, "Undo")
    assert set((await hit_points(ann)).values()) == {"44/44", "859/859"}


async def test_an_overruling_is_made_once(ann, bo):
    await ogre_fight(ann, bo)
    hit = await ann.roll("d1+40 for d1+6", target="Bo")
    first, second = await ann.tap(hit, "Overrule"), await bo.tap(hit, "Overrule")
    assert "22/22" in await bo.tap(second, "Bo: miss")
    assert "already been overruled" in await ann.tap(first, "Bo: miss")


async def test_legendary_resistance_is_a_private_tap(ann, bo):
    await plays(bo, "Mira", *WIZARD)
    await imp_fight(ann, [bo], 1, "Saves Wis -50", "Legendary resistances 3")
    cast = await bo.roll("hold person", target="imp")
    assert "Legendary" not in f"{cast.text} {cast.buttons}"
    used = await taps(ann, cast, "Overrule", "Ember Imp: Legendary Resistance (3 left)")
    assert "uses Legendary Resistance" in used
    assert "left" not in used
    status = await ann("fight status")
    assert "paralyzed" not in status
    assert "Legendary Resistance: 2" in status


async def test_legendary_actions_come_first_out_of_turn_and_back_with_the_turn(ann, bo):
    await plays(bo, "Mira")
    call = await imp_fight(ann, [bo], 1, "Legendary actions 1", "Tail (legendary): d1+40 for d1 bludgeoning")
    panel = await ann.tap(call, "Act")
    assert panel.buttons.index("Tail") < panel.buttons.index("Sting")
    await ann.tap(panel, "Tail")
    assert "too few legendary actions" in await taps(ann, call, "Act", "Tail")
    assert "Legendary actions: 1" in await taps(ann, call, "Next turn", "Act")


async def test_a_rule_that_changed_the_dice_is_overruled_by_rolling_again(ann, bo):
    await plays(bo, "Mira", "Staff: d20+50 for d1 bludgeoning")
    await imp_fight(ann, [bo])
    await bo("fight condition", text="frightened")
    again = await taps(ann, await bo.roll("staff", target="imp"), "Overrule", "Roll again without frightened")
    assert "Mira → Ember Imp" in again
    assert await last_dice(bo) == "d20+50 for d1 bludgeoning"
    assert (await hit_points(ann))["Ember Imp"] == "858/859"


async def test_a_slot_and_concentration_can_be_kept(ann, bo, dice):
    await plays(bo, "Mira", *WIZARD)
    await imp_fight(ann, [bo])
    await taps(bo, await bo.roll("bless", target="me"), "Overrule", "Mira: keeps the slot")
    dice.will_show(1, 1)
    await taps(ann, await bo("fight hp", change="-4"), "Overrule", "Mira: keeps concentrating")
    assert "40/44 · AC 18 · blessed (10) · concentrating on Bless" in (status := await bo("fight status"))
    assert "2× level 1" in status


async def test_regeneration_can_be_overruled_from_the_turns_card(ann, bo):
    await plays(bo, "Mira")
    await ann("session gm", user=ann)
    call = await taps(bo, await ann("fight add", monsters="troll"), "Join", "Begin")
    await bo.roll("d1+29 slashing", target="Troll")
    call = await bo.tap(call, "Next turn")
    assert (await hit_points(ann))["Troll"] == "79/94"
    await taps(ann, call, "Overrule", "Troll: does not regenerate")
    assert (await hit_points(ann))["Troll"] == "64/94"


async def test_undo_gives_back_the_slot_and_apply_moves_the_spell_and_spends_it_again(ann, bo, dice):
    await plays(bo, "Mira", *WIZARD)
    await imp_fight(ann, [bo], 2, "Saves Dex -50")
    dice.will_show(*[1] * 8)
    undone = await bo.tap(await bo.roll("fireball", target="Ember Imp 1"), "Undo")
    assert "2× level 3" in await bo("fight status")
    assert "spends a level 3 slot" in await taps(bo, undone, "Apply", "Ember Imp 2", "With saves")
    assert (await hit_points(ann)).items() >= {"Ember Imp 1": "859/859", "Ember Imp 2": "851/859"}.items()


async def test_a_rule_that_the_reply_names_is_overruled_in_one_tap(ann, bo):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo], 1, "Saves Dex +50", "Resistances fire")
    breath = await bo.roll("d1+39 fire dex save dc 15 half", target="imp")
    assert "not for you to overrule" in await bo.tap(breath, "Overrule resistance")
    assert "Ann rules: Ember Imp: no resistance" in await ann.tap(breath, "Overrule resistance")
    await ann.tap(breath, "Overrule save")
    assert (await hit_points(ann))["Ember Imp"] == "819/859"
    assert "already been overruled" in await ann.tap(breath, "Overrule save")


async def test_a_public_card_has_few_overrulings_and_none_that_tell_a_secret(ann, bo):
    def shown(reply):
        return [label for label in reply.buttons if label.startswith("Overrule ")]

    await plays(bo, "Mira", *WIZARD)
    traits = "Saves Dex -50", "Legendary resistances 3", "Regeneration 5, stopped by fire"
    await imp_fight(ann, [bo], 4, *traits)
    assert shown(await bo.roll("axe", target="Ember Imp 1")) == []
    assert shown(await bo.roll("fireball", target="imps")) == ["Overrule slot"]
    assert shown(await bo.roll("fireball", target="Ember Imp 1")) == ["Overrule save", "Overrule slot"]
    assert shown(await bo.roll("d6 dex save dc 9 half", target="Ember Imp 1", secret="gm")) == []


async def test_a_rule_that_changed_several_targets_dice_is_offered_once(ann, bo):
    await plays(bo, "Mira", *WIZARD)
    await imp_fight(ann, [bo], 2, "Saves Dex +0", "Traits Magic Resistance")
    offers = await ann.tap(await bo.roll("fireball", target="imps"), "Overrule")
    assert offers.buttons.count("Roll again without Magic Resistance") == 1


async def test_legendary_resistance_serves_for_a_repeated_save(ann, bo):
    await plays(bo, "Mira", *WIZARD)
    call = await imp_fight(ann, [bo], 1, "Saves Wis -50", "Legendary resistances 3")
    await bo.roll("hold person", target="imp")
    call = await taps(bo, call, "Next turn", "Next turn")
    assert "Legendary" not in f"{call.text} {call.buttons}"
    await taps(ann, call, "Overrule", "Ember Imp: is no longer paralyzed by Legendary Resistance (3 left)")
    status = await ann("fight status")
    assert "paralyzed" not in status
    assert "Legendary Resistance: 2" in status


async def test_legendary_resistance_serves_for_concentration(ann, bo):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo], 1, "Saves Con -50", "Legendary resistances 3")
    await ann("fight condition", text="concentrating", target="imp")
    hit = await bo.roll("axe", target="imp")
    await taps(ann, hit, "Overrule", "Ember Imp: keeps concentrating by Legendary Resistance (3 left)")
    status = await ann("fight status")
    assert "849/859 · AC 13 · concentrating" in status
    assert "Legendary Resistance: 2" in status


async def test_a_roll_that_failed_and_so_changed_nothing_can_be_overruled(ann, bo, dice):
    await plays(bo, "Mira")
    traits = "Saves Con -50", "Traits Undead Fortitude", "Breath (recharge 6): d1 fire"
    call = await bo.tap(await imp_fight(ann, [bo], 1, *traits), "Next turn")
    await ann.roll("breath", target="Mira")
    dice.will_show(1)
    call = await taps(bo, call, "Next turn", "Next turn")
    await ann.tap(call, "Overrule recharge")
    assert "Breath" in (await ann.tap(call, "Act")).buttons
    felled = (await ann("fight hp", change="-859", target="imp"))[1]
    assert "falls despite Undead Fortitude" in felled
    await ann.tap(felled, "Overrule Undead Fortitude")
    assert (await hit_points(ann))["Ember Imp"] == "1/859"
