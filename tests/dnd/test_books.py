import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.dnd.books import BOOKS
from bot.dnd.creature import ABILITIES, Creature
from bot.dnd.encounters import read_encounter, write_encounter
from bot.dnd.monsters import find_monster, monster_names
from bot.dnd.plain_lines import write_creature
from bot.dnd.reading import read_creature
from bot.dnd.spell_rolls import book_names
from bot.dnd.spells import casting_of, find_spell, known_spell, spell_lines
from bot.engine.notation import Casting, Names, read_dice, recall, written
from bot.errors import Refusal

MANUAL = (Path(__file__).parents[2] / "docs" / "monsters.md").read_text(encoding="utf-8")


def monsters(book):
    return [find_monster(name, book) for name in monster_names(book)]


def rolled(text, book="2024", caster=None, **saved):
    rolls = {name.replace("_", " "): lambda dice=dice: list(recall(dice)) for name, dice in saved.items()}
    return written(
        read_dice(text, [Names(lambda: rolls, caster=lambda: caster), book_names(lambda: book)]).parts
    )


@pytest.mark.parametrize("book", BOOKS)
def test_every_monster_is_whole_and_holds_no_sentence(book):
    lacking = [
        each.name
        for each in monsters(book)
        if not (each.ac and each.hp) or tuple(each.abilities) != ABILITIES or each.unread or each.book != book
    ]
    assert lacking == []


@pytest.mark.parametrize("book", BOOKS)
def test_every_monster_fits_one_field_and_reads_back_the_same_in_any_channel(book):
    texts = [(each, write_creature(each)) for each in monsters(book)]
    other = next(each for each in BOOKS if each != book)
    assert [each.name for each, text in texts if read_creature(text, other) != replace(each, book=None)] == []
    assert max(len(text) for _, text in texts) < 4000


@pytest.mark.parametrize("book", BOOKS)
def test_the_manual_counts_the_books_actions(book):
    actions = [action for each in monsters(book) for action in each.actions]
    reminders = sum(action.kind == "reminder" for action in actions)
    partly = sum(action.partly_read for action in actions)
    counts = (len(monsters(book)), len(actions), len(actions) - partly - reminders, partly, reminders)
    assert f"| {book} | {' | '.join(f'{count:,}' for count in counts)} |" in MANUAL


def test_the_manuals_monster_is_read_whole():
    assert read_creature(re.search(r"```\n(Bog Lurker.*?)```", MANUAL, re.DOTALL)[1]).unread == ()


@pytest.mark.parametrize(
    ("name", "book", "ac", "hp", "action", "dice"),
    [
        ("Ogre", "2014", 11, 59, "Greatclub", "d20+6 for 2d8+4 bludgeoning"),
        ("Ogre", "2024", 11, 68, "Greatclub", "d20+6 for 2d8+4 bludgeoning"),
        ("Adult Red Dragon", "2014", 19, 256, "Fire Breath", "18d6 fire dex save dc 21 half"),
        ("Adult Red Dragon", "2024", 19, 256, "Fiery Rays", "3#d20+12 for 2d6 fire"),
        ("Giant Spider", "2014", 14, 26, "Bite", "d20+5 for d8+3 piercing; 2d8 poison con save dc 11 half"),
        ("Mage", "2014", 12, 40, "Fire Bolt", "d20+6 for 2d10 fire"),
    ],
)
def test_figures_are_those_of_the_page(name, book, ac, hp, action, dice):
    monster = find_monster(name, book)
    assert (monster.ac, monster.hp, monster.action(action).dice) == (ac, hp, dice)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("WOLVES", "Wolf"),
        ("harpies", "Harpy"),
        ("zombies", "Zombie"),
        ("liches", "Lich"),
        ("swarms of rats", "Swarm of Rats"),
        ("will o wisp", "Will-o'-Wisp"),
        ("incubus", "Succubus/Incubus"),
        ("deep gnome", "Deep Gnome (Svirfneblin)"),
        ("Werewolf, Wolf Form", "Werewolf (Wolf Form)"),
    ],
)
def test_a_name_is_found_as_people_write_it(typed, name):
    assert find_monster(typed, "2014").name == name


def test_a_name_that_only_the_other_book_has_is_found_there():
    assert find_monster("goblin", "2024").book == "2014"


@pytest.mark.parametrize(
    ("typed", "encounter"),
    [
        ("3 goblins, ogre", "3 Goblin, Ogre"),
        ("wolf x4; 2x rat, Bat (3), cat ×2,", "4 Wolf, 2 Rat, 3 Bat, 2 Cat"),
        ("two orcs and an ogre + 3 wolves", "2 Orc, Ogre, 3 Wolf"),
        ("2 orcs 3 wolves", "2 Orc, 3 Wolf"),
        ("ogre, zombie, ogre", "2 Ogre, Zombie"),
        ("2 xorn, werewolf, wolf form", "2 Xorn, Werewolf (Wolf Form)"),
    ],
)
def test_a_list_is_read_as_people_type_it(typed, encounter):
    assert write_encounter(read_encounter(typed, find_monster)) == encounter


@pytest.mark.parametrize(
    ("typed", "offer"),
    [("3 gobilns, ogre", "3 Goblin, ogre"), ("ogre and 2 wolfz", "ogre, 2 Wolf"), ("goblin 3", "3 Goblin")],
)
def test_a_doubtful_item_is_offered_mended_in_the_whole_list(typed, offer):
    with pytest.raises(Refusal) as refusal:
        read_encounter(typed, find_monster)
    assert refusal.value.suggestions[0] == offer


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" , ", "Name some"), ("41 rats", "40 fighters"), ("0 rats", "none at all"), ("1d4 rats", "Roll for")],
)
def test_a_list_that_cannot_be_entered_says_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_encounter(typed, find_monster)


@pytest.mark.parametrize(
    ("typed", "book", "roll"),
    [
        ("fireball", "2024", "8d6 # fire (Fireball)"),
        ("fireball at 5th dc 15", "2024", "10d6 fire dex save dc 15 half # Fireball, level 5"),
        ("scorching ray level 3 +7 to hit", "2024", "4#d20+7 for 2d6 fire # Scorching Ray, level 3"),
        ("magic missile level 2", "2024", "4#d4+1 # force (Magic Missile, level 2)"),
        ("fire bolt level 11", "2024", "3d10 # fire (Fire Bolt, level 11)"),
        ("cure wounds level 2", "2014", "2d8 # healing (Cure Wounds, level 2)"),
        ("cure wounds level 2", "2024", "4d8 # healing (Cure Wounds, level 2)"),
        ("spiritual weapon level 5", "2014", "2d8 # force (Spiritual Weapon, level 5)"),
        ("false life level 2", "2014", "d4+9 # temp hp (False Life, level 2)"),
        ("heal level 7", "2024", "(80) # healing (Heal, level 7)"),
        ("Melf’s acid arrow", "2024", "4d4 # acid (Acid Arrow)"),
        ("starry wisp", "2014", "d8 # radiant (Starry Wisp, 2024 rules)"),
    ],
)
def test_a_spell_is_a_roll(typed, book, roll):
    assert rolled(typed, book) == roll


def test_a_caster_gives_the_figures_that_were_not_typed():
    caster = casting_of(Creature("Mira", level=5, spell_dc=15))
    assert rolled("fire bolt; cure wounds", caster=caster) == (
        "d20+7 for 2d10 fire # Fire Bolt; 2d8+4 # healing (Cure Wounds)"
    )


@pytest.mark.parametrize(
    ("saved", "typed", "dice"),
    [
        ("8d6+3", "fireball", "8d6+3"),
        ("8d6+3 fire dex save dc 14 half", "fireball level 5", "10d6+3 fire dex save dc 14 half"),
        ("3d4+3", "magic missile level 3", "5d4+5"),
        ("3#d20+5 for 2d6", "scorching ray level 3", "4#d20+5 for 2d6"),
    ],
)
def test_a_saved_roll_wins_and_a_level_adds_the_spells_dice(saved, typed, dice):
    name = typed.partition(" level")[0]
    assert rolled(typed, **{name: saved}).partition(" # ")[0] == dice


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("fireball level 2", "level 3 to 9"),
        ("fire bolt level 21", "1 to 20"),
        ("magic missile dc 13", "no save"),
        ("hold person", "no dice"),
    ],
)
def test_a_figure_that_a_spell_cannot_use_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(typed)


def test_a_spells_name_before_dice_is_offered_as_their_label():
    with pytest.raises(Refusal) as refusal:
        rolled("heal 2d4+2")
    assert refusal.value.suggestions == ("2d4+2 # heal",)


@pytest.mark.parametrize("book", BOOKS)
def test_every_spell_has_notation_with_and_without_a_caster(book):
    for name in spell_lines(book):
        for casting in (Casting(), Casting(dc=15, to_hit=7, modifier=-1, caster_level=17)):
            action = find_spell(name, book).action(casting)
            assert all(recall(dice) for dice in filter(None, (action.dice, *action.higher))), name


def test_a_known_spell_has_its_dice_for_each_higher_slot():
    spell = known_spell("burning hands", Creature("Mira", spell_dc=13))
    assert spell.at_level(9).dice == "11d6 fire dex save dc 13 half"


def test_concentration_on_a_spell_that_lays_nothing_runs_out():
    assert [find_spell(name).without_dice.rounds for name in ("haste", "moonbeam", "fly")] == [10, 10, None]
