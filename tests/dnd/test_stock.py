import pytest

from bot.dnd.plain_lines import write_creature
from bot.dnd.reading import read_creature
from bot.dnd.stock import stock_character, stock_party
from bot.errors import Refusal


@pytest.mark.parametrize(
    ("kind", "level", "hp", "ac", "weapon"),
    [
        ("fighter", 1, 12, 17, "d20+5 for 2d6+3 slashing"),
        ("fighter", 5, 44, 17, "d20+7 for 2d6+4 slashing crit>=19"),
        ("fighter", 20, 224, 17, "d20+11 for 2d6+5 slashing crit>=18"),
        ("rogue", 3, 24, 14, "d20+5 for d6+3 piercing"),
        ("cleric", 3, 21, 14, "d20+4 for d6+2 bludgeoning"),
        ("wizard", 3, 20, 11, "d20+3 for d4+1 piercing"),
    ],
)
def test_figures_worked_out_by_hand(kind, level, hp, ac, weapon):
    creature = stock_character(kind, level)
    assert (creature.hp, creature.ac, creature.actions[0].dice) == (hp, ac, weapon)


@pytest.mark.parametrize(
    ("level", "slots"),
    [
        (1, (2,)),
        (3, (4, 2)),
        (6, (4, 3, 3)),
        (9, (4, 3, 3, 3, 1)),
        (17, (4, 3, 3, 3, 2, 1, 1, 1, 1)),
        (20, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
    ],
)
def test_slots_follow_the_books_table(level, slots):
    assert stock_character("wizard", level).slots == slots


def test_attacks_and_sneak_attack_grow_with_the_level():
    assert [stock_character("fighter", n).attacks_per_action for n in (4, 5, 11, 20)] == [1, 2, 3, 4]
    assert [stock_character("rogue", n).sneak_attack for n in (1, 2, 3, 20)] == ["1d6", "1d6", "2d6", "10d6"]


def test_a_casters_spells_have_its_own_figures():
    wizard = stock_character("wizard", 5)
    assert wizard.action("fireball").dice == "8d6 fire dex save dc 15 half"
    assert wizard.action("fire bolt").dice == "d20+7 for 2d10 fire"


@pytest.mark.parametrize("kind", ["cleric", "wizard"])
def test_a_caster_has_a_spell_with_dice_at_every_level(kind):
    assert {spell.level for spell in stock_character(kind, 20).spells if spell.dice} == set(range(10))


@pytest.mark.parametrize("level", range(1, 21))
def test_each_comes_back_whole_from_the_plain_lines(level):
    party = stock_party(4, level)
    assert [read_creature(write_creature(creature)) for creature in party] == party


def test_a_large_party_has_no_namesakes():
    assert [each.name for each in stock_party(6, 1)] == [
        "Fighter",
        "Rogue",
        "Cleric",
        "Wizard",
        "Fighter 2",
        "Rogue 2",
    ]


@pytest.mark.parametrize("level", [0, 21])
def test_a_level_that_the_book_lacks_is_refused(level):
    with pytest.raises(Refusal, match="1 to 20"):
        stock_character("rogue", level)
