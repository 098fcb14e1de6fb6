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
        assert question.private and f"{name} · unhurt" in card and "859" not in card
    assert "Ann · 22/22" in await ann.tap(await ann("initiative", dice="9", hp="22"), "My character")


async def test_sealed_numbers_and_spoken_lines_carry_the_next_step(night, ann, bo, cy):
    allowed = {night.guild.default_role: discord.PermissionOverwrite(send_tts_messages=True)}
    hall = night.guild.create_text_channel("hall", overwrites=allowed)
    ann, bo, cy = (each.at(hall) for each in (ann, bo, cy))
    await ann("session start", sealed=True)
    numbers = await cy.fill_in(await cy.tap(await ogre_fight(ann, bo), "Join"), "-30", "9", "")
    assert "Roll 1" in numbers and {"Join", "Begin"} <= set(numbers.buttons)
    await ann("session speak", on=True)
    said = await bo.roll("d1+80 for d1+3", target="Ogre")
    assert said.text.startswith("Bo at Ogre") and said.buttons == [
        "Again",
        "Act",
        "Next turn",
        "Undo",
        "Overrule",
    ]
    said = await ann("check", name="Stealth", dc=5, damage="d4 half")
    answered = await bo.fill_in(await bo.tap(said, "Roll"), "+2")
    assert "Stealth" in answered[0] and answered[0].message.id != said.message.id
    assert "Roll" in answered.buttons
    assert (await bo.roll("d1+8 for d1+3", target="Cy")).text == "Bo at Cy: 9 to hit, 4 damage"


async def test_a_targets_armour_class_beats_one_in_the_roll(ann, bo):
    await ogre_fight(ann, bo)
    await ann("initiative", dice="1", name="Rat", hp="5")
    missed = await bo.roll("d1+20 vs 15 for d1+3", target="Ogre")
    assert "21 misses" in missed and "own armour class" in missed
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
    assert opened.private and not opened[1].private and f"<@{bo.member.id}>, you are up" in opened[1]
    assert "you are up" not in await ann("fight move", target="Imp", before="Ogre")
    assert f"<@{cy.member.id}>, you are up" in await ann("fight move", target="Bo")
    await ann("fight move", target="Bo", before="Imp")
    assert f"<@{bo.member.id}>, you are up" in await ann("fight remove", target="Cy")


async def test_a_question_that_has_scrolled_away_comes_back(ann, bo):
    await ogre_fight(ann, bo)
    asked = await ann.roll("d1+7 save dc 15 half", target="Bo")
    assert "❔ Settle" not in asked.buttons
    settled = await taps(bo, asked, "Next turn", "❔ Settle", "Saved")
    assert "18/22" in settled and "❔ Settle" not in settled.buttons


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
    assert "2 AC" in reply and not reply.private


async def test_a_player_cannot_take_over_one_of_a_wave(ann, bo):
    await ann("session gm")
    await ann("initiative", dice="2#d20", name="Goblin")
    await bo("initiative", dice="5", name="Goblin 1", player="Bo")
    assert "Goblin 1 · unhurt" in await ann("initiative", name="Goblin", hp="859")


async def test_hit_points_on_an_imported_sheet_are_sent_to_their_command(bo):
    reply = await bo.fill_in(await bo("saved import"), "HP 22\nAC: 16\nAcrobatics +3")
    assert reply.text.count("/character import") == 2
    assert "Acrobatics" in reply
