"""What tired or curious people do in a fight."""

import discord

from tests.features.fights.fighting import hit_points, ogre_fight, taps


async def test_a_player_cannot_take_an_empty_seat_to_read_the_monsters(ann, bo):
    await bo("initiative", dice="19", hp="22")
    await ann("initiative", dice="15", name="Ogre", hp="859")
    for command, options in (("session gm", {}), ("session start", {"gm": bo})):
        assert "hidden numbers" in await bo(command, **options)
    await ann("fight remove", target="Ogre")
    assert "hidden numbers" in await bo("session gm")  # Undo would bring it back
    assert not (await bo("session gm", user=ann)).private  # she entered it


async def test_a_gm_who_forgets_the_name_is_asked(ann):
    await ann("session gm")
    for name in ("Monster", "Monster 2"):
        question = await ann("initiative", dice="12", hp="859", ac=73)
        card = await ann.tap(question, "A monster")
        assert question.private
        assert f"{name} · unhurt" in card
        assert "859" not in card
    assert "Ann · 22/22" in await ann.tap(await ann("initiative", dice="9", hp="22"), "My character")


async def test_sealed_numbers_and_spoken_lines_carry_the_next_step(night, ann, bo, cy):
    allowed = {night.guild.default_role: discord.PermissionOverwrite(send_tts_messages=True)}
    hall = night.guild.create_text_channel("hall", overwrites=allowed)
    ann, bo, cy = (each.at(hall) for each in (ann, bo, cy))
    await ann("session start", sealed=True)
    numbers = await cy.fill_in(await cy.tap(await ogre_fight(ann, bo), "Join"), "-30", "9", "")
    assert "Roll 1" in numbers
    assert {"Join", "Begin"} <= set(numbers.buttons)
    await ann("session speak", on=True)
    said = await bo.roll("d1+80 for d1+3", target="Ogre")
    assert said.text.startswith("Bo at Ogre")
    assert said.buttons == [
        "Again",
        "Act",
        "Next turn",
        "Undo",
        "Overrule",
    ]
    said = await ann("check", name="Stealth", dc=5, damage="d4 half")
    answered = await bo.fill_in(await bo.tap(said, "Roll"), "+2")
    assert "Stealth" in answered[0]
    assert answered[0].message.id != said.message.id
    assert "Roll" in answered.buttons
    assert (await bo.roll("d1+8 for d1+3", target="Cy")).text == "Bo at Cy: 9 to hit, 4 damage"


async def test_a_targets_armour_class_beats_one_in_the_roll(ann, bo):
    await ogre_fight(ann, bo)
    await ann("initiative", dice="1", name="Rat", hp="5")
    missed = await bo.roll("d1+20 vs 15 for d1+3", target="Ogre")
    assert "21 misses" in missed
    assert "own armour class" in missed
    await bo.roll("d1+20 vs 15 for d1+3", target="Ogre, Rat")
    assert (await hit_points(ann)).items() >= {"Ogre": "859/859", "Rat": "1/5"}.items()


async def test_a_sword_after_a_fireball_is_not_aimed_at_everyone(ann, bo):
    card = await bo.tap(await ogre_fight(ann, bo), "Begin")
    await bo.roll("d1+1 fire", target="Imp")
    await bo.roll("d1+1 fire", target="monsters")
    assert [each for each in (await bo.tap(card, "Act")).buttons if "🎯" in each] == ["🎯 Imp"]


async def test_a_turn_is_called_however_it_comes(ann, bo, cy):
    await ogre_fight(ann, bo)
    opened = await cy.tap(await cy("initiative", dice="17"), "Act")
    assert opened.private
    assert not opened[1].private
    assert f"<@{bo.member.id}>, you are up" in opened[1]
    assert "you are up" not in await ann("fight move", target="Imp", before="Ogre")
    assert f"<@{cy.member.id}>, you are up" in await ann("fight move", target="Bo")
    await ann("fight move", target="Bo", before="Imp")
    assert f"<@{bo.member.id}>, you are up" in await ann("fight remove", target="Cy")


async def test_a_question_that_has_scrolled_away_comes_back(ann, bo):
    await ogre_fight(ann, bo)
    asked = await ann.roll("d1+7 save dc 15 half", target="Bo")
    assert "❔ Settle" not in asked.buttons
    settled = await taps(bo, asked, "Next turn", "❔ Settle", "Saved")
    assert "18/22" in settled
    assert "❔ Settle" not in settled.buttons


async def test_resistance_is_undo_apply_and_half(ann, bo):
    await ogre_fight(ann, bo)
    await taps(ann, await bo.roll("d1+80 for d1+9", target="Ogre"), "Undo", "Apply", "Half")
    assert (await hit_points(ann))["Ogre"] == "854/859"


async def test_forgotten_numbers_go_to_a_whole_wave(ann, bo):
    await ann("session gm")
    await ann("initiative", dice="2#d20", name="Goblin")
    assert (await bo("initiative", name="Goblin", hp="1")).private
    assert (await ann("initiative", name="goblin", hp="7"))[0].private
    assert await hit_points(ann) == {"Goblin 1": "7/7", "Goblin 2": "7/7"}


async def test_hit_points_first_set_in_a_fight_are_remembered(bo):
    card = await bo("initiative", dice="9")
    await bo("fight hp", change="=22")
    await bo("fight hp", change="=5")
    await taps(bo, card, "Clear", "End the fight")
    assert "22/22" in await bo("initiative", dice="9")


async def test_a_bystander_cannot_undo_a_blow_to_someone_who_has_left(ann, bo, cy):
    await ogre_fight(ann, bo)
    hit = await bo.roll("d1+80 for d1+20", target="Imp")
    await ann("fight remove", target="Imp")
    assert "can take it back" in await cy.tap(hit, "Undo")


async def test_a_minus_before_a_number_is_part_of_a_condition(ann, bo):
    await ogre_fight(ann, bo)
    reply = await bo("fight condition", text="-2 AC")
    assert "2 AC" in reply
    assert not reply.private


async def test_a_player_cannot_take_over_one_of_a_wave(ann, bo):
    await ann("session gm")
    await ann("initiative", dice="2#d20", name="Goblin")
    await bo("initiative", dice="5", name="Goblin 1", player="Bo")
    assert "Goblin 1 · unhurt" in await ann("initiative", name="Goblin", hp="859")


async def test_hit_points_on_an_imported_sheet_are_sent_to_their_command(bo):
    reply = await bo.fill_in(await bo("saved import"), "HP 22\nAC: 16\nAcrobatics +3")
    assert reply.text.count("/character import") == 2
    assert "Acrobatics" in reply


async def test_a_players_named_fighter_with_numbers_may_be_a_monster(ann, bo):
    await ann("session gm")
    asked = await bo("initiative", dice="12", name="Wolf", hp="859")
    assert asked.private
    assert "859" not in await bo.tap(asked, "A monster")
    assert "Hawk · 5/5" in await bo.tap(await bo("initiative", dice="3", name="Hawk", hp="5"), "Mine")


async def test_the_gms_monster_never_replaces_a_players_namesake(ann, bo):
    await ann("session gm")
    await bo.tap(await bo("initiative", dice="12", name="Wolf", hp="11"), "Mine")
    for options in ({"dice": "9"}, {}):
        asked = await ann("initiative", name="Wolf", hp="859", ac=17, **options)
        assert asked.private
        assert await hit_points(bo) == {"Wolf": "11/11"}
    card = await ann.tap(await ann("initiative", dice="9", name="Wolf", hp="859"), "A monster")
    assert "Wolf (foe) · unhurt" in card


async def test_new_hit_points_for_a_kind_leave_the_fallen_lying(ann):
    await ann("initiative", dice="2#d20", name="Goblin", hp="7")
    await ann("initiative", dice="1", name="Ogre", hp="7")
    await ann("fight hp", change="-7", target="Goblin 1, Ogre")
    await ann("initiative", name="Goblin", hp="10")
    assert "is standing" in await ann("initiative", name="Ogre", hp="10")
    assert await hit_points(ann) == {"Goblin 1": "0/7", "Goblin 2": "10/10", "Ogre": "0/7"}


async def test_undoing_a_removal_brings_back_the_place_in_a_tie_and_the_turn(ann):
    for name in ("Elf", "Orc", "Imp"):
        card = await ann("initiative", dice="9", name=name)
    before = await ann.tap(card, "Next turn")
    after = await ann.tap(await ann("fight remove", target="Orc"), "Undo")
    assert after.text.startswith(before.text)


async def test_removing_the_only_fighter_asks_first(ann):
    await ann("initiative", dice="9")
    await ann.tap(await ann("fight remove", target="me"), "Keep fighting")
    assert "Ann" in await ann("initiative")


async def test_each_hit_on_the_fallen_is_a_failure_and_the_dead_are_not_healed(ann, bo):
    await ogre_fight(ann, bo)
    await bo("fight hp", change="=1")
    assert "0/22 dying ❌❌" in await ann.roll("3#d1+40 for d1", target="Bo")
    assert "0/22 dead" in await ann.roll("d1+40 for d1", target="Bo")
    assert "beyond healing" in await bo("fight hp", change="+5")
    assert "beyond healing" in await ann.roll("d4 healing", target="Bo")
    assert "3/22" in await bo("fight hp", change="=3")


async def test_a_friend_steadies_the_dying(ann, bo, cy):
    await ogre_fight(ann, bo)
    await cy("initiative", dice="1")
    assert "not dying" in await cy("fight hp", change="stable", target="Bo")
    await bo("fight hp", change="-22")
    assert "Bo is stable" in await cy("fight hp", change="Stabilize", target="Bo")


async def test_the_dying_save_on_their_turn_and_are_asked_before_they_attack(ann, bo):
    await bo("saved add", name="mace", dice="d1+20 for d1+1")
    call = await bo.tap(await ogre_fight(ann, bo), "Next turn")
    await bo("fight hp", change="-22")
    panel = await bo.tap(call, "Act")
    assert "Death save" not in panel.buttons
    assert "does not count" in await bo.roll("death save")
    assert "Bo is at 0 hit points" in await taps(bo, panel, "Imp", "mace")
    assert "8/10" not in await ann("fight status")
    assert "21 hits" in await bo.tap(await bo.roll("mace", target="Imp"), "Do it anyway")


async def test_temporary_hit_points_neither_heal_nor_harm(ann, bo):
    await ogre_fight(ann, bo)
    await bo("fight hp", change="-10")
    for typed, amount in (
        ("+t2", 2),
        ("t 3", 3),
        ("4 thp", 4),
        ("+d1+4 temp hp", 5),
        ("temporary hit points 6", 6),
    ):
        assert f"12/22 +{amount} temp" in await bo("fight hp", change=typed)
    assert "12/22 +7 temp" in await ann.roll("d1+6 temp hp", target="Bo")
    assert "12/22 +8 temp" in await taps(bo, await bo.roll("d1+7"), "Apply", "Bo", "Temporary HP: 8")


async def test_dice_that_could_harm_or_heal_ask(ann, bo, dice):
    await bo("saved add", name="Bless", dice="1d4")
    await bo("saved add", name="healing word", dice="d4+3")
    await ogre_fight(ann, bo)
    asked = await bo.roll("bless", target="Imp")
    assert asked.buttons[:4] == ["Damage", "Healing", "Temporary HP", "Nothing"]
    await bo.tap(asked, "Nothing")
    await bo.roll("d1+1 longsword", target="Imp")
    assert (await hit_points(ann))["Imp"] == "8/10"
    await bo("fight hp", change="-20")
    dice.will_show(1, 1, 1)
    assert "healed for 6" in await bo.roll("healing word level 2", target="me")


async def test_a_miss_on_the_wrong_target_can_be_moved(ann, bo):
    await ogre_fight(ann, bo)
    missed = await bo.roll("d1+20 for d1+3", target="Ogre")
    await taps(bo, missed, "Undo", "Apply", "Imp", "Full")
    assert (await hit_points(ann))["Imp"] == "6/10"


async def test_an_attack_with_no_damage_hits_or_misses_and_a_check_does_neither(ann, bo, dice):
    await bo("saved add", name="net", dice="d20+5")
    card = await ogre_fight(ann, bo)
    dice.will_show(8, 7, 8)
    assert "13 hits" in await bo.roll("d20+5 web", target="Imp")
    assert "12 misses" in await taps(bo, card, "Act", "net")
    assert "hits" not in await bo.roll("d20+5 athletics", target="Imp")


async def test_act_and_next_turn_keep_their_place(ann, bo):
    card = await ogre_fight(ann, bo)
    cards = [
        card,
        await bo.tap(card, "Begin"),
        await bo.roll("d1+80 for d1", target="Ogre"),
        await bo.roll("d6"),
    ]
    cards += [await bo("fight hp", change="-22"), await ann("check", name="Stealth")]
    for each in cards:
        bottom_row = each.message.components[-1]["components"]
        assert [button["label"] for button in bottom_row[:2]] == ["Act", "Next turn"]


async def test_doubtful_dice_at_a_target_ask_and_deal_nothing(ann, bo):
    await ogre_fight(ann, bo)
    assert (await bo.roll("2d6 x3", target="Imp")).private
    assert (await hit_points(ann))["Imp"] == "10/10"
