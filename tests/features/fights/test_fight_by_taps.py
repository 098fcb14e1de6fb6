from tests.features.fights.fighting import hit_points, ogre_fight, taps

TOUCHES = 68  # docs/fights.md gives this count


async def test_three_rounds_of_four_players_and_three_goblins(night, dice):
    gm, players = night.person("Gil"), {name: night.person(name) for name in ("Ann", "Bo", "Cy", "Di")}
    await gm("session gm", user=gm)
    for player in players.values():
        await player("saved add", name="initiative", dice="d20+2")
        await player("saved add", name="sword", dice="d20+5 for d8+3")
        await player("initiative", hp="30", ac=15)
    card = await gm(
        "initiative", dice="3#d20+2", name="Goblin", hp="60", ac=13, attacks="d20+4 for d6+2 knife"
    )
    touches = 0

    async def tap(person, reply, *labels):
        nonlocal touches
        touches += len(labels)
        return await taps(person, reply, *labels)

    for player in players.values():
        card = await tap(player, card, "Join")
    newest = await tap(gm, card, "Begin")
    turns = []
    for round in (1, 2, 3):
        for _ in range(7):
            name = newest.text.split(f"Round {round}: ")[1].split("'s turn")[0]
            turns.append(name)
            # The costliest way to play: everyone picks a new target every round.
            if player := players.get(name):
                assert f"<@{player.member.id}>" in newest.message.content
                newest = await tap(player, newest, f"🎯 Goblin {round}", "sword")
            else:
                newest = await tap(gm, newest, f"🎯 {list(players)[round]}", "knife")
            assert not newest.private
            assert any(word in newest for word in ("hits", "misses", "critical hit"))
            newest = await tap(player or gm, newest, "Next turn")
    assert "Round 4" in newest
    assert turns[:7] * 3 == turns
    assert len(set(turns)) == 7
    assert len(set((await hit_points(gm)).values())) > 2
    assert touches == TOUCHES <= 75


async def test_the_panel_remembers_its_target_and_adjusts_one_roll(ann, bo, dice):
    await bo("saved add", name="mace", dice="d20+5 for d4")
    card = await ogre_fight(ann, bo)
    panel = await bo.tap(card, "Act")
    assert panel.private
    assert "Tap a target first" in await bo.tap(panel, "mace")
    dice.will_show(2, 7, 1, 3)
    hit = await taps(bo, panel, "Imp", "Advantage", "+d4", "mace")
    assert "13 hits" in hit
    assert "Imp is hurt" in hit
    assert hit.buttons[:4] == ["Again", "Details", "Act", "Next turn"]
    assert "someone else's" in await ann.tap(hit, "Again")
    dice.will_show(20, 3, 1, 1, 1)
    again = await bo.tap(hit, "Again")
    assert "critical hit" in again
    assert "bloodied" in again
    assert "nothing was rolled" in await bo.tap(hit, "Again")
    dice.will_show(1)
    assert "misses" in await taps(bo, again, "Act", "mace")
    rolled = [row["dice"] for row in await bo.history()]
    assert rolled == ["2d20kh1+5+d4 for d4"] * 2 + ["d20+5 for d4"]
    await bo.tap(again, "Next turn")
    assert "turn is over" in await bo.tap(again, "Again")


async def test_the_gm_acts_for_the_monster_whose_turn_it_is(ann, bo, cy):
    call = await bo.tap(await ogre_fight(ann, bo), "Next turn")
    assert "not in this fight" in await cy.tap(call, "Act")
    assert "club" not in (await bo.tap(call, "Act")).buttons
    panel = await ann.tap(call, "Act")
    assert "859/859" in panel
    assert "🎯 Bo" in panel.buttons
    panel = await ann.pick(panel, "As Imp")
    assert "no attacks yet" in panel
    hit = await ann.tap(await ann.pick(panel, "As Ogre"), "club")
    assert "Ogre → Bo" in hit
    assert "15/22" in hit
    assert [row["player"] for row in await ann.history()] == ["Monsters"]


async def test_a_panel_is_used_once(ann, bo):
    await bo("saved add", name="mace", dice="d1+20 for d1+1")
    card = await ogre_fight(ann, bo)
    older = await taps(bo, card, "Act", "Imp")
    await taps(bo, card, "Act", "Imp", "mace")
    assert "nothing changed" in await bo.tap(older, "mace")
    assert (await hit_points(ann))["Imp"] == "8/10"


async def test_a_fallen_monster_is_skipped_and_a_fallen_player_saves_against_death(night, ann, bo, cy, dice):
    card = await ogre_fight(ann, bo)
    assert "Imp is down" in await bo.roll("d1+20 for d1+9", target="Imp")
    await bo.tap(card, "Next turn")
    fallen = await ann.roll("d1+20 for d1+30", target="Bo")
    call = await ann.tap(fallen, "Next turn")
    assert "Bo is down" in fallen
    assert "Round 2: Bo's turn" in call
    assert call.buttons[0] == "Death save"
    assert "can change Bo" in await cy.tap(call, "Death save")
    dice.will_show(1)
    saved = await bo.tap(call, "Death save")
    assert "❌ 2 of 3" in saved
    assert "nothing changed" in await bo.tap(call, "Death save")
    await night.restart()
    await taps(bo, saved, "Next turn", "Next turn")
    dice.will_show(12)
    assert "✅ 1 of 3 · ❌ 2 of 3" in await bo.roll("death save")
    healed = await bo("fight hp", change="+5")
    assert "back up: 5/22" in healed
    assert "Death save" not in healed.buttons
    assert "0/22 dying ✅❌❌" in await bo.tap(healed, "Undo")


async def test_healing_from_the_panel_never_goes_to_the_foe_that_was_last_attacked(ann, bo):
    await bo("saved add", name="potion", dice="d1+3")
    card = await ogre_fight(ann, bo)
    await bo("fight hp", change="-10")
    panel = await taps(bo, card, "Act", "Ogre")
    assert "whom to heal" in await bo.tap(panel, "potion")
    assert "16/22" in await taps(bo, panel, "Bo", "potion")


async def test_any_roll_can_be_applied_afterwards(ann, bo, cy):
    assert (await bo.roll("d1+6")).buttons == ["Roll again", "Details"]
    await ogre_fight(ann, bo)
    assert "Apply" not in (check := await bo.roll("d20+6")).buttons
    assert "Begin" in check.buttons
    rolled = await bo.roll("d20+5 hit; d1+6 axe")
    await taps(bo, rolled, "Apply", "Imp", "Half: 3")
    assert "already been applied" in await taps(bo, rolled, "Apply", "Imp", "Full: 7")
    doubled = await taps(ann, rolled, "Apply", "Bo", "Double: 14")
    await taps(bo, await bo.roll("d1+1"), "Apply", "Bo", "Heal: 2")
    assert await hit_points(ann) == {"Bo": "10/22", "Ogre": "859/859", "Imp": "7/10"}
    await cy("initiative", dice="1")
    assert "can change Ogre" in await taps(cy, rolled, "Apply", "Ogre", "Full: 7")
    await taps(ann, doubled, "Undo", "Apply", "Half: 3")
    assert (await hit_points(ann))["Bo"] == "19/22"


async def test_the_last_monster_to_fall_offers_the_end(ann, bo):
    await ogre_fight(ann, bo)
    assert "End the fight" not in (await bo.roll("d1+9 fire", target="Imp")).buttons
    won = await bo.roll("d1+900 fire", target="Ogre")
    assert "after 1 round" in await taps(bo, won, "End the fight", "End the fight")
