import pytest


async def test_a_characters_rolls_go_by_the_names_that_players_type(ann, thorin):
    rolls = {
        "stealth": "d20+4",
        "Athletics": "d20+3",
        "dex save adv": "2d20kh1+1",
        "constitution saving throw": "d20+5",
        "str check": "d20+3",
        "Wisdom (Perception)": "d20+3",
        "charisma": "d20-1",
        "initiative": "d20+1",
        "longsword": "d20+6 for d8+3 slashing",
        "longsword of dawn vs 15": "d20+6 vs 15 for d8+3 slashing",
        "d20+9 stealth": "d20+9",
        "d20 + stealth": "d20+4",
        "d4+stealth": "d4+d20+4",
        "d20+dex for d8+cha": "d20+1 for d8-1",
        "d20+5 vs stealth": "d20+5>=d20+4",
        "8d6 dex save dc 15 half": "8d6 dex save dc 15 half",
    }
    for typed in rolls:
        assert not (await ann.roll(typed)).private, typed
    assert [row["dice"] for row in await ann.history()] == list(rolls.values())


async def test_sneak_attack_is_one_more_word(ann, paste):
    await paste(ann, "Vex\nSneak Attack 3d6\nRapier: d20+6 for d8+4 piercing")
    await ann.roll("rapier sneak attack")
    assert (await ann.history())[0]["dice"] == "d20+6 for d8+4 piercing once 3d6"


async def test_a_rogue_has_the_sneak_attack_of_its_level(ann, paste):
    await paste(ann, "Vex\nRogue 4\nRapier: d20+6 for d8+4 piercing")
    await paste(ann, "Vex\nRogue 5")
    await ann.roll("rapier sneak attack")
    assert (await ann.history())[0]["dice"] == "d20+6 for d8+4 piercing once 3d6"


async def test_a_spell_with_no_dice_says_where_its_slot_is_counted(bo, mira):
    assert "has no dice to roll. `/character show` counts its slot" in await bo.roll("shield")


async def test_they_come_before_saved_rolls_which_stay_as_they_were(night, ann, thorin):
    assert "comes first" in await ann("saved add", name="stealth", dice="d20+99")
    assert "d20+4" in await ann.roll("stealth")
    await ann("character use", name="nobody")
    assert "d20+99" in await ann.roll("stealth")


async def test_they_work_in_odds_and_on_a_tray_and_are_offered(ann, thorin):
    assert "14.5" in await ann("odds", dice="stealth")
    assert "d20+4" in await ann.tap(await ann("tray", dice="stealth; longsword"), "stealth")
    assert "Stealth" in [sent for _, sent in await ann.choices("roll", "dice", "ste")]


async def test_a_spell_has_its_casters_figures_and_spends_its_slot(bo, mira):
    assert "spent a 3rd-level slot, 1 left" in await bo.roll("fireball")
    assert "spent a 2nd-level slot, 2 left" in await bo.roll("magic missile level 2")
    await bo.roll("fire bolt")
    assert [row["dice"] for row in await bo.history()][::5] == [
        "8d6 fire dex save dc 15 half",
        "d20+7 for 2d10 fire",
    ]
    assert "1st 4/4 · 2nd 2/3 · 3rd 1/2" in await bo("character show")


async def test_odds_a_label_and_rolling_again_spend_nothing(bo, mira):
    await bo("odds", dice="fireball")
    await bo.roll("8d6 # fireball")
    await bo.tap(await bo.roll("fireball"), "Roll again")
    assert "3rd 1/2" in await bo("character show")


async def test_with_no_slot_left_it_rolls_and_says_so(bo, mira):
    for _ in range(3):
        reply = await bo.roll("fireball")
    assert "Mira has no level 3 slot left" in reply
    assert len(await bo.history()) == 3


async def test_a_warlock_casts_with_the_only_slots_that_it_has(ann, paste):
    await paste(ann, "Nyx\nWarlock 5\nSpell DC 15\nSlots 0 0 2\nSpells hellish rebuke")
    assert "spent a 3rd-level slot, 1 left" in await ann.roll("hellish rebuke")
    assert (await ann.history())[0]["dice"].startswith("4d10")


async def test_a_spell_that_the_books_lack_rolls_the_dice_that_its_player_gave_it(bo, mira, edit):
    await edit(bo, "Shield", "Shield, Moths\nMoths (level 1): d20+7 for 3d4 psychic")
    assert "spent a 2nd-level slot" in await bo.roll("moths level 2")
    assert "dice of its own" in await bo.roll("moths dc 19")
    assert [row["dice"] for row in await bo.history()] == ["d20+7 for 3d4 psychic"]


async def test_a_roll_by_its_name_makes_a_new_channel_remember_the_character(night, ann, thorin):
    there = ann.at(night.other_channel)
    await there.roll("2d6")
    assert "Thorin" not in await there("party")
    assert "Thorin" in await there.roll("stealth")
    assert "Thorin" in await there("party")


async def test_a_tap_makes_the_whole_action_in_public_with_advantage_for_one_roll(ann, thorin):
    sheet = await ann.tap(await ann.tap(thorin, "Show rolls"), "Advantage")
    rolled = await ann.tap(sheet, "Longsword of Dawn")
    assert not rolled.private
    await ann.pick(rolled[0], "Stealth")
    attack = "2d20kh1+6 for d8+3 slashing"
    assert [row["dice"] for row in await ann.history()] == [f"{attack} & {attack}", "d20+4"]
    assert (await ann("character show")).buttons[0] == "Stealth"


async def test_second_wind_heals_its_user(ann, thorin, dice, hurt):
    await hurt(ann, 20)
    dice.will_show(4)
    assert "spent a use, 1 left · ❤️ 33/44" in await ann.roll("second wind")


async def test_a_tapped_spell_takes_the_lowest_slot_left_and_slots_are_counted_by_hand(bo, mira):
    sheet = await bo("character show")
    for _ in range(4):
        sheet = await bo.pick(sheet, "Spend a 1st-level slot")
    rolled = await bo.pick(sheet, "Magic Missile")
    assert "2nd-level slot" in rolled
    assert "1st 1/4 · 2nd 2/3" in await bo.pick(rolled[0], "Regain a 1st-level slot")


@pytest.mark.parametrize("kind", ["fighter", "cleric"])
async def test_the_card_of_a_character_of_level_20_fits(ann, kind):
    made = await ann("character new", **{"class": kind, "level": 20})
    assert "Edit" in (await ann.tap(made, "Show rolls")).buttons


async def test_an_action_with_a_spells_name_has_one_button_and_comes_first(bo, mira, edit):
    await edit(bo, "AC 12", "AC 12\nFire Bolt: d20+9 for 2d10+4 fire")
    await bo.roll("fire bolt")
    panel = await bo("character show")
    assert panel.buttons.count("Fire Bolt") == 1
    await bo.tap(panel, "Fire Bolt")
    assert {row["dice"] for row in await bo.history()} == {"d20+9 for 2d10+4 fire"}


async def test_a_card_of_a_character_that_is_no_longer_played_rolls_nothing(ann, thorin, paste):
    sheet = await ann("character show")
    await paste(ann, "Tam\nHP 9")
    assert "another character" in await ann.tap(sheet, "Longsword of Dawn")
