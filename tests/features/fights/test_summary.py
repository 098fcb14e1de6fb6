import msgspec

from bot.features.fights.personal_data import copy_of_user
from tests.features.fights.fighting import imp_fight, plays, taps


async def test_the_last_monsters_fall_sums_up_the_fight_and_the_recap_carries_it(ann, bo, dice):
    await plays(bo, "Mira", "Staff: d20+2 for d1+4 bludgeoning")
    await imp_fight(ann, [bo])
    for natural in (2, 3, 11, 4, 5):
        dice.will_show(natural)
        await bo.roll("staff", target="imp")
    await bo.tap(await bo.roll("axe", target="imp"), "Undo")
    await ann.roll("d1+40 for d1+6", target="Mira")
    await ann("fight hp", change="=3", target="imp")
    dice.will_show(12)
    won = await bo.roll("staff", target="imp")
    figures = "Mira · dealt 10 · took 7\n-# hit 2 of 6; 3 were to be expected"
    assert "Ember Imp is down" in won[0]
    assert figures in won
    assert figures in await taps(bo, won, "End the fight", "End the fight")
    await imp_fight(ann, [bo])
    await bo.roll("axe", target="imp")
    recap = await ann("session end")
    assert "2 fights, 2 rounds\nMira · dealt 20 · took 7\n-# hit 3 of 7; 4 were to be expected" in recap
    await ann.roll("d4")
    assert "Mira" not in await ann("session end")


async def test_forgetting_takes_a_persons_figures_and_checks_and_the_copy_has_them(night, ann, bo):
    await plays(bo, "Quokka")
    call = await imp_fight(ann, [bo])
    await bo.roll("axe", target="imp")
    await taps(ann, call, "Clear", "End the fight")
    await bo("fight hp", change="-3")
    await bo("check", name="Wombat lore")
    await imp_fight(ann, [bo])
    copy = await night.services.database.read(copy_of_user, bo.member.id)
    [here] = msgspec.to_builtins(copy)["fights"]
    assert [each["creature"]["name"] for each in here["fighters"]] == ["Quokka"]
    assert here["scores"][0]["score"]["dealt"] == 10
    assert here["checks_called_for"][0]["name"] == "Wombat lore"
    await bo.tap(await bo("forget", what="me"), "Erase")
    stored = str(await night.services.database.read(lambda db: db.execute("SELECT * FROM games").fetchall()))
    assert "Quokka" not in stored
    assert "Wombat" not in stored
