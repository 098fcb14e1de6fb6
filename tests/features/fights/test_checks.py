import pytest

from tests.features.fights.fighting import hit_points, ogre_fight


async def test_each_person_answers_once_with_their_own_bonus(night, ann, bo, cy, dice):
    await bo("saved add", name="dexterity saving throw", dice="d20+7")
    card = await ann("check", name="Dex save", dc=15)
    dice.will_show(8)
    twice = [await bo.tap(card, "Roll") for _ in range(2)]
    assert sum("already rolled" in each for each in twice) == 1
    await night.restart()
    dice.will_show(19, 4)
    card = await cy.fill_in(await cy.tap(card, "Disadvantage"), "−1")
    assert "✅ 15 Bo" in card
    assert "❌ 3 Cy" in card
    assert "1 of 2 succeeded" in card
    dice.will_show(2, 20)
    assert "19 Cy 🌟" in await cy.tap(await ann("check", name="dex save"), "Advantage")
    assert [row["dice"] for row in await ann.history()] == ["d20+7>=15", "2d20kl1-1>=15", "2d20kh1-1"]


@pytest.mark.parametrize(
    ("typed", "saved"),
    [("3", "d20+3"), ("0", "d20"), ("+ 12", "d20+12"), ("+2 adv", "2d20kh1+2"), ("1d20+4", "d20+4")],
)
async def test_a_bonus_as_people_type_it(ann, typed, saved):
    await ann.fill_in(await ann.tap(await ann("check", name="Stealth"), "Roll"), typed)
    assert f"`{saved}`" in await ann("saved list")


async def test_a_bad_bonus_rolls_nothing_and_a_name_that_cannot_be_saved_still_rolls(ann):
    card = await ann("check", name="Who goes there?")
    assert "Nothing was rolled" in await ann.fill_in(await ann.tap(card, "Roll"), "good")
    assert "not saved" in await ann.fill_in(await ann.tap(card, "Roll"), "+1")
    assert len(await ann.history()) == 1


async def test_damage_is_rolled_once_and_shared_out(ann, bo, cy, dice):
    await ogre_fight(ann, bo)
    await cy("initiative", dice="1", hp="30")
    assert "`dc`" in await ann("check", name="Dex save", damage="2d6 half")
    dice.will_show(6, 5, 15, 14)
    card = await ann.tap(await ann("check", name="Dex save", dc=15, damage="2d6"), "2d6 half")
    for person in (bo, cy):
        card = await person.fill_in(await person.tap(card, "Roll"), "0")
    assert "Bo · takes 5 · 17/22" in card
    assert "Cy · takes 11 · 19/30" in card
    assert [row["player"] for row in await ann.history()] == ["Monsters", "Bo", "Cy"]
    await ann.tap(card, "Undo")
    assert await hit_points(bo) == {"Bo": "22/22", "Cy": "30/30"}


async def test_a_saved_spell_brings_its_dc(ann, dice):
    await ann("saved add", name="sacred flame", dice="d8 save dc 13 negates")
    dice.will_show(6)
    card = await ann("check", name="Dex save", damage="sacred flame")
    assert "DC 13" in card
    assert "6 damage, or none on a success" in card


@pytest.mark.parametrize(
    "typed", ["Stealth DC 14", "Stealth 14", "dc14 Stealth", "Stealth (DC 14)", "Stealth, dc: 14"]
)
async def test_a_dc_in_the_name_is_the_dc(ann, typed):
    assert "🎲 Stealth · DC 14" in await ann("check", name=typed)


async def test_two_dcs_ask(ann):
    assert "Stealth · DC 12" in await ann.tap(await ann("check", name="Stealth 14", dc=12), "DC 12")


async def test_a_bonus_that_could_be_a_score_asks(ann, bo):
    asked = await ann.fill_in(await ann.tap(await ann("check", name="Stealth"), "Roll"), "17")
    assert asked.private
    assert not await ann.history()
    assert "`d20+3`" in await ann.tap(asked, "A score: +3")
    asked = await bo.fill_in(await bo.tap(await ann("initiative"), "Join"), "9", "22", "15")
    assert "`d20+9`" in await bo.tap(asked, "A bonus: +9")
    assert "22/22 · AC 15" in await bo("fight status")


async def test_the_books_spelling_of_a_skill_finds_the_saved_roll(ann):
    await ann("saved add", name="Perception", dice="d20+300")
    assert "`d20+300`" in await ann.tap(await ann("check", name="Wisdom (Perception)"), "Roll")


async def test_each_may_take_back_their_own_damage_and_the_card_says_so(night, ann, bo, cy):
    await ogre_fight(ann, bo)
    await cy("initiative", dice="1", hp="30")
    card = await ann("check", name="Dex save", dc=99, damage="d1+5 half")
    for person in (bo, cy):
        card = await person.fill_in(await person.tap(card, "Roll"), "0")
    card = await bo.tap(card, "Undo")
    assert "Bo · damage taken back · 22/22" in card.text.replace(" 🌟", "").replace(" 💀", "")
    assert "took no damage" in await bo.tap(card, "Undo")
    assert await hit_points(bo) == {"Bo": "22/22", "Cy": "24/30"}


async def test_damage_from_a_check_asks_for_a_save_to_concentrate_whose_bonus_is_unknown(ann, bo):
    await bo("saved add", name="Dex save", dice="d20")
    await ogre_fight(ann, bo)
    await bo("fight condition", text="concentrating")
    asked = await bo.tap(await ann("check", name="Dex save", dc=99, damage="d1+5 half"), "Roll")
    assert "Con saving throw (concentration)" in asked
    assert "no longer concentrating" in await bo.tap(asked, "Failed")
    assert await hit_points(bo) == {"Bo": "16/22"}
