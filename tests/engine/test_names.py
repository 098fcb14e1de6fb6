"""Rolls and spells by name, from the sources that the layers above supply."""

import pytest

from bot.engine.notation import Casting, Names, NameUsed, labelled, read_dice, recall, written
from bot.errors import Refusal


def rolls(**dice):
    return Names(rolls=lambda: {name: named(text, name) for name, text in dice.items()})


def named(dice, name):
    return lambda: labelled(list(recall(dice)), name)


def blast(casting):
    extra = (casting.level or 3) - 3
    if casting.saved:
        return named(f"{written(casting.saved).partition(' #')[0]}+{extra}d6", "blast")()
    return named(f"{8 + extra}d6" + (f" save dc {casting.dc} half" if casting.dc else ""), "blast")()


def ice_dart(casting):
    return named("d10" if casting.to_hit is None else f"d20{casting.to_hit:+} for d10", "ice dart")()


BOOK = Names(spells=lambda: {"blast": blast, "ice dart": ice_dart})
ROGUE = rolls(**{"foil": "d20+6 for d8+4", "sneak attack": "3d6", "venom": "2d4"})
WIZARD = Names(caster=lambda: Casting(dc=13, to_hit=5))


@pytest.mark.parametrize(
    ("typed", "sources", "reading"),
    [
        ("Blast", [BOOK], "8d6 # blast"),
        ("blast level 5", [BOOK], "10d6 # blast"),
        ("blast (4th level)", [BOOK], "9d6 # blast"),
        ("blast at 5th dc 15", [BOOK], "10d6 save dc 15 half # blast"),
        ("blast dc 15, lvl 4 save +2", [BOOK], "9d6 save d20+2 dc 15 half # blast"),
        ("blast +3", [BOOK], "8d6+3 # blast"),
        ("blast", [WIZARD, BOOK], "8d6 save dc 13 half # blast"),
        ("blast dc 15", [WIZARD, BOOK], "8d6 save dc 15 half # blast"),
        ("ice dart +7 to hit vs 15 adv", [BOOK], "2d20kh1+7 vs 15 for d10 # ice dart"),
        ("adv ice dart", [WIZARD, BOOK], "2d20kh1+5 for d10 # ice dart"),
        ("ice dart", [rolls(ice="d4"), BOOK], "d10 # ice dart"),
        ("blast", [BOOK, rolls(blast="8d6+4")], "8d6+4 # blast"),
        ("blast level 5", [rolls(blast="8d6+4"), BOOK], "8d6+4+2d6 # blast"),
        ("axe", [rolls(axe="d12"), rolls(axe="d6")], "d12 # axe"),
        ("foil sneak attack adv", [ROGUE], "2d20kh1+6 for d8+4 once 3d6 # foil"),
        ("foil dis with sneak attack", [ROGUE], "2d20kl1+6 for d8+4 once 3d6 # foil"),
        ("d20+6 for d8+3d6 sneak attack", [ROGUE], "d20+6 for d8+3d6 # sneak attack"),
        ("d20+5 for blast", [BOOK], "d20+5 # for blast"),
    ],
)
def test_a_name_is_read_from_the_first_source_that_has_it(typed, sources, reading):
    assert written(read_dice(typed, sources).parts) == reading


@pytest.mark.parametrize(
    ("typed", "sources", "offers"),
    [
        ("foil venom", [ROGUE], ("foil + venom to hit", "foil + venom damage", "foil # venom")),
        ("ice dart +7", [BOOK], ("ice dart +7 to hit", "ice dart +7 damage")),
        ("ice dart +2 to hit", [WIZARD, BOOK], ("d20+7 for d10", "d20+2 for d10")),
    ],
)
def test_a_bonus_that_could_count_in_two_ways_asks(typed, sources, offers):
    with pytest.raises(Refusal) as refused:
        read_dice(typed, sources)
    assert refused.value.suggestions == offers


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("blst level 5", "blast level 5"),
        ("5th level blast", "blast 5th level"),
        ("cast blast", "blast"),
        ("blast fifth level", "blast 5th level"),
        ("blast 5", "blast level 5"),
    ],
)
def test_a_spell_that_was_nearly_named_is_offered(typed, offer):
    with pytest.raises(Refusal) as refused:
        read_dice(typed, [BOOK])
    assert offer in refused.value.suggestions


def test_the_names_that_were_typed_are_told():
    read = read_dice("blast level 5; axe+2", [rolls(axe="d12"), BOOK])
    assert read.named == (NameUsed("blast", 5), NameUsed("axe"))


@pytest.mark.parametrize("typed", ["d20+5", "4d6kh3 strength", "d20+7 for 2d6 axe", "d20 adv goblin 2"])
def test_dice_that_hold_no_name_load_nothing(typed):
    assert read_dice(typed, [Names(*[pytest.fail] * len(Names.__struct_fields__))]).parts


def test_another_game_loads_no_spells():
    assert read_dice("coc 55", [Names(spells=pytest.fail)]).parts


def test_a_tip_that_would_not_be_shown_is_a_question():
    with pytest.raises(Refusal) as refused:
        read_dice("4d6--2")
    assert refused.value.suggestions == ("4d6+2", "4d6-8")
