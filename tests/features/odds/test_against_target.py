import json

import pytest

from bot.cli import main

IMP = "Ember Imp\nAC 15\nHP 859\nSaves Dex +4\nResistances fire\nSting: d20+4 for d6 piercing"


@pytest.fixture
def odds(tmp_path, capsys):
    def against(dice, target=None, *options):
        (tmp_path / "imp.txt").write_text(IMP)
        main(["odds", dice, "--target", target or str(tmp_path / "imp.txt"), "--json", *options])
        return json.loads(capsys.readouterr().out)

    return against


@pytest.mark.parametrize(
    ("dice", "mean"),
    [
        ("d20+4 vs 5 for d4 cold", 0.45 * 2.5 + 0.05 * 5),
        ("d4 fire", 1),
        ("3#d4 fire", 3),
        ("d1+7 fire dex save dc 15 half", (4 + 2) / 2),
        ("d1+7 cold con save d20 dc 11 negates", 4),
    ],
)
def test_the_targets_own_numbers_and_defences_count(odds, dice, mean):
    assert odds(dice)["results"][0]["mean"] == pytest.approx(mean)


def test_a_number_that_is_given_stands_in_the_place_of_the_targets(odds):
    assert odds("d20 for d1", None, "--ac", "20")["results"][0]["attacks"][0]["hit"] == 0.05
    assert odds("d1 cold dex save dc 15 negates", None, "--save", "-6")["results"][0]["mean"] == 1
    assert odds("d4 cold", None, "--hp", "4")["results"][0]["dropped_within"][0] == 0.25


def test_undead_fortitude_counts(odds):
    """A zombie saves at +3, so against 15 damage it needs a 17."""
    assert odds("d1+14 cold", "zombie")["results"][0]["dropped_within"][:2] == pytest.approx([0.8, 0.96])
    assert odds("d1+14 cold", "zombie")["target"]["rules"] == ["Undead Fortitude"]
    assert odds("d1+14 radiant", "zombie")["results"][0]["dropped_within"][0] == 1


@pytest.mark.parametrize(("dice", "turns"), [("d1+29 cold", 6), ("d1+29 fire", 4), ("d1+9 cold", None)])
def test_regeneration_counts_unless_it_is_stopped(odds, dice, turns):
    """A troll has 94 hit points, and regains 15."""
    assert odds(dice, "troll")["results"][0]["expected_turns"] == pytest.approx(turns)


async def test_damage_that_never_outruns_regeneration_says_so(ann):
    assert "It heals faster" in await ann("odds", dice="d20+5 for d4", target="troll")


def test_regeneration_that_is_too_much_to_count_is_named(odds):
    assert odds("d8 cold", "troll", "--hp", "5000")["target"]["rules"] == ["Regeneration not counted"]


async def test_a_condition_that_a_hit_lays_has_its_chance_and_helps_the_next_attack(ann):
    await ann.fill_in(await ann("character import"), "Mira\nTrip (lays prone): 2#d20 for d4")
    reply = await ann("odds", dice="trip", target="ogre")
    assert "Leaves it prone: 75%" in reply
    assert "50% to hit" in reply
    assert "62.5% to hit" in reply


def test_a_spell_is_magical_and_the_rules_are_named(odds):
    assert odds("fireball dc 15", "deva")["target"] == {"name": "Deva", "rules": ["Magic Resistance"]}
    assert odds("8d6 fire dex save dc 15 half", "deva")["target"]["rules"] == []


@pytest.mark.parametrize(
    ("dice", "advice"),
    [
        ("d20+5", "give an attack"),
        ("cure wounds", "give an attack"),
        ("8d6 con save dc 15 half", "as `save`"),
    ],
)
def test_what_has_no_answer_says_why(odds, dice, advice):
    assert advice in odds(dice)["error"]


async def test_a_fighters_hidden_numbers_are_only_for_its_keeper_and_in_private(ann, bo):
    await ann("session gm")
    await ann.fill_in(await ann("monster add"), IMP)
    await ann("initiative", dice="5", name="Ogre", hp="859", ac=25)
    await ann("initiative", dice="5", name="Snik", hp="859", ac=25)
    await ann("fight condition", text="prone", target="Ogre")
    await bo("initiative", dice="9")
    keeper = await ann("odds", dice="d20+7 for 2d6", target="Ogre")
    assert keeper.private
    assert "AC 25 · 859 hp · target prone" in keeper
    assert "Against Snik" in await ann("odds", dice="d20+7 for 2d6", target="sn")
    assert ("Snik", "Snik") not in await bo.choices("odds", "target", "")
    assert (await ann("odds", dice="d20+7 for 2d6", target="ember imp")).private
    player = await bo("odds", dice="d20+7 for 2d6", target="Ogre")
    assert not player.private
    assert "2024 book · AC 11 · 68 hp" in player
    assert "whose numbers you may see" in await bo("odds", dice="d20+7 for 2d6", target="Snik")
    assert "whose numbers you may see" in await bo("odds", dice="d20+7 for 2d6", target="ember imp")
