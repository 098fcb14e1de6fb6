"""Spells and conditions that go on after the turn in which they were laid."""

from tests.features.fights.fighting import hit_points, imp_fight, last_dice, plays, taps

CASTER = "Spell DC 15", "Spell attack +50", "Slots 2 2 2", "Saves Con +50"


async def test_concentration_ends_with_the_spells_rounds_and_back_restores_it(ann, bo):
    await plays(bo, "Mira", "Glare (lays frightened, wis save dc 15, 2 rounds, concentration)")
    call = await imp_fight(ann, [bo], 1, "Saves Wis +50")
    await bo.roll("glare", target="imp")
    call = await taps(bo, call, *["Next turn"] * 3)
    assert "concentrating on Glare" in call
    call = await bo.tap(call, "Next turn")
    assert "Mira stops concentrating on Glare" in call
    assert "concentrating" not in await bo("fight status")
    assert "concentrating on Glare" in await bo.tap(call, "Back")


async def test_a_spell_outlasts_a_condition_of_one_round(ann, bo):
    await plays(bo, "Mira", "Glare (lays blinded, con save dc 15, 1 round, concentration)")
    call = await imp_fight(ann, [bo], 1, "Saves Con -50")
    await bo.roll("glare", target="imp")
    await taps(bo, call, "Next turn", "Next turn")
    status = await bo("fight status")
    assert "concentrating on Glare" in status
    assert "blinded" not in status


async def test_a_spell_that_is_held_strikes_again_at_its_level_with_no_slot(ann, bo):
    await plays(bo, "Mira", *CASTER, "Spells moonbeam")
    await imp_fight(ann, [bo], 1, "Saves Con +0")
    await bo.roll("moonbeam level 3", target="imp")
    asked = await bo.roll("moonbeam", target="imp")
    assert "already concentrating on Moonbeam" in asked
    again = await bo.tap(asked, "Use it again, for free")
    assert "Moonbeam (level 3)" in again
    assert "loses concentration" not in again
    assert "2× level 2, 1× level 3" in await bo("fight status")
    await bo.tap(await bo.roll("moonbeam", target="imp"), "Cast it anew")
    assert "1× level 2, 1× level 3" in await bo("fight status")


async def test_the_rest_of_a_spell_cannot_be_repeated_for_free(ann, bo):
    await plays(bo, "Mira", *CASTER, "Spells magic missile")
    await imp_fight(ann, [bo], 2)
    await ann("fight hp", change="=1", target="Ember Imp 1")
    rest = await bo.tap(await bo.roll("magic missile", target="Ember Imp 1"), "The rest at Ember Imp 2")
    assert "Again" not in rest.buttons


async def test_a_short_condition_does_not_cure_a_longer_one_unless_it_is_typed(ann, bo):
    await plays(bo, "Mira", "Flash (lays blinded, con save dc 15, 1 round)")
    call = await imp_fight(ann, [bo], 1, "Saves Con -50")
    await ann("fight condition", text="blinded", target="imp")
    await bo.roll("flash", target="imp")
    call = await taps(bo, call, "Next turn", "Next turn")
    assert "blinded" in await bo("fight status")
    await ann("fight condition", text="blinded", target="imp", rounds=1)
    await taps(bo, call, "Next turn", "Next turn")
    assert "blinded" not in await bo("fight status")


async def test_bless_helps_a_death_save_which_is_the_fighters_whoever_taps(ann, bo, dice):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo])
    await bo("fight condition", text="blessed")
    down = await bo("fight hp", change="-44")
    dice.will_show(3, 7)
    saved = await ann.tap(down, "Death save")
    assert saved.text.startswith("**Mira**")
    assert "✅ 1 of 3" in saved
    assert await last_dice(bo) == "death save +3"


async def test_undo_does_not_cross_a_long_rest_that_had_nothing_to_give_back(ann, bo):
    await plays(bo, "Mira")
    await imp_fight(ann, [bo])
    await bo("fight hp", change="-10")
    healed = await bo("fight hp", change="+10")
    await bo("rest long")
    assert "too long ago" in await bo.tap(healed, "Undo")
    assert (await hit_points(ann))["Mira"] == "44/44"
