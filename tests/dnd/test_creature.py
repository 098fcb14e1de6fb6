import msgspec

from bot.dnd.creature import Action, Creature, Defences, SavingThrow

FLAME = Action("Flame Fan", "3d6 fire", level=1, higher=("4d6 fire", "5d6 fire"))


def test_a_creature_is_stored_as_json_and_reads_back():
    hold = Action("Hold", kind="save", level=2, save=SavingThrow("wis", 13), condition="paralyzed")
    mira = Creature("Mira", abilities={"int": 16}, defences=Defences(("fire",)), spells=(FLAME, hold))
    assert msgspec.json.decode(msgspec.json.encode(mira), type=Creature) == mira


def test_a_bonus_that_is_not_given_is_the_modifier_or_unknown():
    thorin = Creature("Thorin", abilities={"str": 16, "wis": 9}, saves={"str": 6})
    assert [thorin.save_bonus(ability) for ability in ("str", "wis", "dex")] == [6, -1, None]
    assert thorin.skill_bonus("athletics") == 3
    assert thorin.passive_perception == 9
    assert thorin.initiative_bonus is None


def test_a_higher_slot_takes_its_own_dice():
    assert [FLAME.at_level(level).dice for level in (1, 2, 3)] == ["3d6 fire", "4d6 fire", "5d6 fire"]
    assert FLAME.at_level(2).at_level(3) == FLAME.at_level(3)
    assert FLAME.at_level(3).slot == 3
