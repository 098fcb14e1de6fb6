import pytest

from bot.dnd.creature import Action, Creature
from bot.dnd.rests import after_hit_die, after_long_rest, after_short_rest, hit_dice_left
from bot.dnd.status import Condition, Status

HERO = Creature(
    "Hero",
    character_class="Fighter 3 / Warlock 3",
    level=6,
    hp=50,
    slots=(2, 2),
    actions=(
        Action("Second Wind", uses=2, short_rest=True),
        Action("Glare", uses=2, short_rest=True),
        Action("Luck", uses=2),
    ),
)
TIRED = Status(
    hp=5,
    max_hp=40,
    temp=3,
    conditions=(Condition("poisoned"), Condition("Exhaustion 2")),
    concentrating_on="Hex",
    spent_slots={1: 2, 2: 2},
    spent={"Second Wind": 2, "Glare": 2, "Luck": 2, "hit dice d10": 2, "hit dice d8": 3},
)


@pytest.mark.parametrize(("book", "second_wind"), [("2024", 1), ("2014", None)])
def test_a_short_rest_gives_back_its_own_uses_and_pact_slots(book, second_wind):
    rested = after_short_rest(HERO, TIRED, book)
    assert [rested.spent.get(name) for name in ("Second Wind", "Glare", "Luck")] == [second_wind, None, 2]
    assert rested.spent_slots == {1: 2}
    assert rested.hp == 5


def test_a_long_rest_gives_back_everything_but_what_outlasts_a_night():
    rested = Status(50, 50, conditions=(Condition("Exhaustion 2"),), long_rests=1)
    assert after_long_rest(HERO, TIRED, "2024") == rested


def test_by_the_older_book_half_of_the_hit_dice_come_back():
    assert hit_dice_left(HERO, after_long_rest(HERO, TIRED, "2014")) == {10: 3, 8: 1}


def test_hit_dice_of_one_kind_follow_the_level():
    assert hit_dice_left(Creature("Tam", level=6, hit_dice="5d10"), Status()) == {10: 6}


@pytest.mark.parametrize("rest", [after_short_rest, after_long_rest])
def test_the_dead_do_not_rest(rest):
    dead = Status(0, 50, failures=3, spent={"Glare": 1})
    assert rest(HERO, dead, "2024") == dead


@pytest.mark.parametrize(("total", "hp"), [(-1, 6), (7, 12), (99, 40)])
def test_a_hit_die_heals_from_one_point_up_to_the_maximum(total, hp):
    healed = after_hit_die(TIRED, 10, total)
    assert (healed.hp, hit_dice_left(HERO, healed)) == (hp, {10: 0, 8: 0})
