"""/monster, /fight add, /session rules and spells as rolls, as people use them."""

import json
import re

import pytest

from bot.features.monsters import library
from tests.dnd.stat_blocks import OLD, PLAIN
from tests.features.fights.fighting import hit_points

IMP = "Ember Imp\nAC 73\nHP 859\nSting: d20+5 for d6+3 piercing"


async def add(person, *texts):
    return await person.fill_in(await person("monster add"), *texts)


def in_form(reply):
    return [label["component"].get("value") for label in reply.form["components"]]


async def test_an_encounter_of_two_kinds_takes_under_forty_touches(ann):
    typed, taps = "/fight add 3 goblins, ogre", ["the command", "its option", "send", "Begin"]
    await ann.tap(await ann("fight add", monsters=typed.removeprefix("/fight add ")), "Begin")
    assert await hit_points(ann) == {"Goblin 1": "7/7", "Goblin 2": "7/7", "Goblin 3": "7/7", "Ogre": "68/68"}
    assert len(typed) + len(taps) < 40


async def test_a_channel_chooses_its_book(night, ann):
    await ann("session rules", book="2014")
    await night.restart()
    assert "59 HP" in await ann("monster show", name="ogre")
    assert "68 HP" in await ann.at(night.other_channel)("monster show", name="ogre")


async def test_where_there_is_a_gm_a_player_cannot_choose_the_book(ann, bo):
    await ann("session gm", user=ann)
    assert "must be the channel's GM" in await bo("session rules", book="2014")


async def test_the_reply_says_that_a_name_is_from_the_other_book(ann):
    assert "from the 2014 rules" in (await ann("fight add", monsters="goblin"))[0]
    assert "from the 2014 rules" in await ann("monster show", name="goblin")


async def test_a_near_miss_asks_in_private_and_one_tap_enters_the_whole_list(ann):
    question = await ann("fight add", monsters="2 gobilns, ogre")
    assert question.private
    await ann.tap(question, "2 Goblin, ogre")
    assert sorted(await hit_points(ann)) == ["Goblin 1", "Goblin 2", "Ogre"]


async def test_players_get_none_of_a_monsters_numbers(ann, bo):
    await add(ann, IMP)
    entered = await ann("fight add", monsters="2 ember imps")
    assert entered[0].private, "anyone can open the options of a public first response"
    seen = [
        entered.text,
        (await bo("fight status")).text,
        (await bo("monster show", name="Ember Imp")).text,
        await bo.choices("roll", "target", ""),
        await bo.choices("fight add", "monsters", "ember"),
        await ann.choices("fight add", "monsters", "ember"),
    ]
    assert not re.search(r"\b(?:859|73)\b", str(seen))


async def test_autocomplete_finishes_the_last_name_and_keeps_its_count(ann):
    [first, *_] = await ann.choices("fight add", "monsters", "ogre, 3 owlb")
    assert first == ("ogre, 3 Owlbear", "ogre, 3 Owlbear")


async def test_autocomplete_offers_ones_own_recent_lists_first(ann, bo):
    await ann("fight add", monsters="wolf x4")
    await ann("fight add", monsters="2 bats, ogre")
    offered = [sent for _, sent in await ann.choices("fight add", "monsters", "")]
    assert offered[:2] == ["2 Bat, Ogre", "4 Wolf"]
    assert ("4 Wolf", "4 Wolf") not in await bo.choices("fight add", "monsters", "")


async def test_a_pasted_block_is_shown_with_what_was_not_used(ann):
    reply = await add(ann, OLD.replace("STR DEX", "Speed 55 ft.\nSTR DEX"))
    assert reply.private
    assert reply.text.startswith("**Cinder Hound** · AC 14 · 45 HP · CR 1/2")
    assert "Speed 55 ft" in reply.text.partition("Not used")[2]


async def test_ones_own_monster_wins_over_the_books_in_every_channel_and_for_nobody_else(night, ann, bo):
    await add(ann, "Ogre\nAC 5\nHP 859")
    assert "859 HP" in await ann.at(night.other_channel)("monster show", name="ogres")
    assert "68 HP" in await bo("monster show", name="ogre")


async def test_edit_holds_the_plain_lines_and_undo_takes_the_change_back(ann):
    form = await ann.tap(await add(ann, OLD), "Edit")
    assert in_form(form)[0] == PLAIN
    edited = await ann.fill_in(form, PLAIN.replace("HP 45", "HP 46"))
    assert edited.private
    assert "46 HP" in edited
    await ann.tap(edited, "Undo")
    assert "45 HP" in await ann("monster show", name="cinder hound")


async def test_a_copy_of_a_books_monster_is_ones_own(ann):
    form = await ann.tap(await ann("monster show", name="owlbear"), "Edit a copy")
    await ann.fill_in(form, in_form(form)[0].replace("Owlbear", "Old Hoot"))
    assert (await ann("monster show", name="old hoot")).buttons == ["Edit"]


async def test_a_block_that_is_too_long_for_one_field_goes_on_in_the_next(ann):
    lines = [
        f"Zap {'z' * 60}{chr(97 + each // 26)}{chr(97 + each % 26)}: d20+5 for d6 cold" for each in range(55)
    ]
    reply = await add(ann, "\n".join(["Newt", *lines[:30]]), "\n".join(lines[30:]))
    fields = in_form(await ann.tap(reply, "Edit"))
    assert "\n".join(fields) == "\n".join(["Newt", *lines])
    assert max(map(len, fields)) <= 4000


async def test_a_block_that_cannot_be_read_names_its_line_and_is_kept(ann):
    refused = await add(ann, pasted := f"{IMP}\nAC 12")
    assert refused.private
    assert "Line 5" in refused
    assert in_form(await ann.tap(refused, "Mend it"))[0] == pasted


async def test_a_monsters_text_stays_text(ann):
    reply = await add(ann, "@everyone\nHP 5\nSee https://example.com 7")
    assert "@everyone" not in re.sub("`[^`]*`", "", reply.text)
    assert "https://" not in reply.text


async def test_a_removed_monster_comes_back_with_undo(ann):
    await add(ann, IMP)
    removed = await ann("monster remove", name="ember imp")
    assert await ann.choices("monster remove", "name", "") == []
    await ann.tap(removed, "Undo")
    assert await ann.choices("monster remove", "name", "") == [("Ember Imp", "Ember Imp")]


async def test_at_the_limit_a_monster_can_be_replaced_but_not_added(ann, monkeypatch):
    monkeypatch.setattr(library, "MAX_OWN", 1)
    await add(ann, IMP)
    assert "Replaced" in await add(ann, IMP.replace("859", "860"))
    assert "Mend it" in (await add(ann, "Newt")).buttons


async def test_forgetting_copies_and_erases_monsters_and_lists(ann):
    await add(ann, IMP)
    await ann("fight add", monsters="wolf x4")
    copy = await ann.tap(await ann("forget", what="me"), "Get a copy first")
    stored = json.dumps(json.loads(copy.files["my-boxcars-data.json"]))
    assert "Ember Imp" in stored
    assert "4 Wolf" in stored
    question = await ann("forget", what="me")
    await ann.tap(question, next(label for label in question.buttons if label.startswith("Erase")))
    offered = str(await ann.choices("fight add", "monsters", ""))
    assert "Ember Imp" not in offered
    assert "4 Wolf" not in offered


@pytest.mark.parametrize(
    ("typed", "dice"), [("fireball level 5", "10d6"), ("cure wounds", "d8"), ("heal", "70")]
)
async def test_a_spell_is_rolled_by_the_channels_book(ann, typed, dice):
    await ann("session rules", book="2014")
    await ann.roll(typed)
    assert (await ann.history())[-1]["dice"] == dice


async def test_a_saved_roll_wins_over_a_spell(ann):
    await ann("saved add", name="fireball", dice="8d6+3")
    await ann.roll("fireball level 4")
    assert (await ann.history())[-1]["dice"] == "9d6+3"


async def test_a_spell_after_a_pasted_attack_is_one_of_the_fighters_attacks(ann):
    pasted = "Nip. Melee Weapon Attack: +4 to hit. Hit: 3 (1d6) piercing damage."
    entered = await ann("initiative", dice="5", name="Newt", hp="9", attacks=f"{pasted}; fireball dc 13")
    assert "Nip" in entered[0]
    assert "Fireball" in entered[0]


async def test_a_spell_with_no_dice_can_be_aimed_saved_and_rolled_again(ann):
    await ann("fight add", monsters="hill giant")
    await ann("fight hp", change="-100", target="Hill Giant")
    await ann.roll("heal", target="Hill Giant")
    assert await hit_points(ann) == {"Hill Giant": "75/105"}
    await ann("saved add", name="mend", dice="heal level 7")
    await ann.tap(await ann.roll("mend"), "Roll again")
    assert [row["total"] for row in await ann.history()][-2:] == ["80", "80"]


async def test_a_spell_with_a_flat_amount_says_it_once(ann):
    assert (await ann.roll("heal")).text.count("70") == 1
