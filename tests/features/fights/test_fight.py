import re

import discord
import pytest

from tests.features.fights.fighting import hit_points, ogre_fight, taps


async def test_a_monsters_numbers_are_nowhere_that_a_player_can_look(night, ann, bo):
    await ann("session gm", user=ann)
    entered = await ann("initiative", dice="15", name="Ogre", hp="d1+858", ac=73)
    assert entered[0].private
    assert "859/859 · AC 73" in entered[0]
    assert not entered.private
    seen = [entered, await bo("initiative", dice="19", hp="22")]
    for dice, words in (
        ("d1+60 for d1+6", "misses"),
        ("d1+79 for d1+6", "hits"),
        ("d1+79 for d1+499", "bloodied"),
    ):
        seen.append(await bo.roll(dice, target="ogre"))
        assert words in seen[-1]
    await night.restart()
    assert (await hit_points(ann))["Ogre"] == "352/859"
    assert "Ogre" not in await hit_points(bo)
    changed = await ann("fight hp", change="=777", target="Ogre")
    assert changed[0].private
    assert "777/859" in changed[0]
    seen += [changed, await bo.tap(seen[-1], "Details"), await bo.tap(seen[-1], "Act")]
    seen += [await bo(command) for command in ("initiative", "fight status", "session log")]
    shown = [f"{reply.text} {reply.message.components}" for reply in seen]
    shown += [row[key] for row in await bo.history() for key in ("dice", "label", "total", "faces")]
    shown.append(str(await ann.choices("roll", "target", "")))
    assert not re.findall(r"\b(?:859|858|852|352|777|73)\b", " ".join(shown))


async def test_undo_takes_back_the_damage_once_and_leaves_the_dice(ann, bo, cy):
    await ogre_fight(ann, bo)
    first, _ = [await bo.roll(f"d1+80 for d1+{bonus}", target="Ogre") for bonus in (8, 49)]
    assert "can take it back" in await cy.tap(first, "Undo")
    assert not (await bo.tap(first, "Undo")).private
    assert "nothing changed" in await ann.tap(first, "Undo")
    assert (await hit_points(ann))["Ogre"] == "809/859"
    assert len(await bo.history()) == 2


async def test_a_doubtful_target_asks_and_rolls_nothing(ann, bo, cy):
    assert "d1+5" in await bo.tap(await bo.roll("d1+5", target="Ogre"), "Roll with no target")
    await ogre_fight(ann, bo)
    await ann("initiative", dice="2", name="Ogre Mage", hp="9")
    assert "not in this fight" in await cy.roll("d4", target="Imp")
    assert (await bo.roll("d4", target="Troll")).buttons == ["Bo", "Ogre", "Imp", "Ogre Mage"]
    question = await bo.roll("d1+1", target="og")
    assert question.private
    assert len(await bo.history()) == 1
    await bo.tap(question, "All 2")
    assert (await hit_points(ann)).items() >= {"Ogre": "857/859", "Ogre Mage": "7/9"}.items()
    assert [sent for _, sent in await bo.choices("roll", "target", "Ogre, o")] == [
        "Ogre, Bo",
        "Ogre, Ogre Mage",
    ]


async def test_a_save_rolls_damage_once_and_an_attack_rolls_for_each_target(ann, bo, dice):
    await ogre_fight(ann, bo)
    dice.will_show(3, 4, 18, 2)
    saved = await bo.roll("2d6 fire save d20+1 dc 15 half", target="Ogre, Imp")
    assert "Ogre is hurt · 3 fire\n-# Saves: [18] + 1" in saved
    assert "Imp is bloodied" in saved
    assert [row["player"] for row in await bo.history()] == ["Bo", "Monsters", "Monsters"]
    dice.will_show(15, 1, 15, 2)
    attacked = await bo.roll("d20 for d4", target="Ogre, Imp")
    assert "Ogre is hurt · the 15 misses" in attacked
    assert "🩸 Imp is bloodied · the 15 hits · 2 damage" in attacked
    assert await hit_points(ann) == {"Bo": "22/22", "Ogre": "856/859", "Imp": "1/10"}
    assert "limit" in await bo.roll("40#d20 for d4", target="all")
    assert "limit" in await bo.roll("70#d4 fire", target="all")


async def test_what_the_bot_cannot_know_it_asks_the_table(ann, bo, cy, dice):
    await ogre_fight(ann, bo)
    await cy("initiative", dice="1", hp="30")
    asked = await ann.roll("d1+7 save dc 15 half", target="all")
    assert set((await hit_points(ann)).values()) == {"22/22", "859/859", "10/10", "30/30"}
    assert "can settle it" in await bo.tap(asked, "Cy: Failed")
    asked = await bo.tap(asked, "Bo: Saved")
    dice.will_show(13, 12)
    asked = await ann.fill_in(await ann.tap(asked, "Roll saves"), "+2")
    assert "Ogre saves: [13] + 2" in asked
    assert "Imp fails the save: [12] + 2" in asked
    asked = await cy.tap(asked, "Failed")
    assert await hit_points(ann) == {"Bo": "18/22", "Ogre": "855/859", "Imp": "2/10", "Cy": "22/30"}
    await ann.tap(asked, "Undo all")
    unarmoured = await ann.roll("d1+9 for d1 & d1+16 for d1+3", target="Cy")
    assert unarmoured.buttons[:3] == ["Hit from 10", "Hit from 17", "Miss"]
    assert "26/30" in await cy.tap(unarmoured, "Hit from 17")


async def test_a_rider_does_not_land_by_itself_after_a_miss(ann, bo):
    await ogre_fight(ann, bo)
    asked = await ann.roll("d1 for d4; d1+5 poison", target="Bo")
    assert "22/22" in await ann.tap(asked, "No effect")


async def test_a_secret_attack_shows_its_effect_and_no_dice(ann, bo):
    await ogre_fight(ann, bo)
    for secret in ("me", "gm", "blind"):
        reply = await bo.roll("d1+977 for d1", target="Imp", secret=secret)
        assert reply[0].private
        assert ("977" in reply[0]) == (secret != "blind")
        assert "Imp is hurt" in reply
        assert "977" not in reply
        assert "Again" not in reply.buttons
    assert "977" in await ann.tap(reply, "View")
    assert not await bo.history()


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        (["−7"], "15/22"),
        (["-2d1+3", "+d1"], "18/22"),
        (["7 damage", "heal 2"], "17/22"),
        (["=12"], "12/22"),
        (["=15/40"], "15/40"),
        (["temp 5", "-2"], "22/22 +3 temp"),
        (["+5 temp hp"], "22/22 +5 temp"),
    ],
)
async def test_hit_points_change_as_typed(bo, changes, shown):
    await bo("initiative", dice="3", hp="22")
    for change in changes:
        reply = await bo("fight hp", change=change)
    assert shown in reply
    assert not reply.private


async def test_a_change_that_is_unclear_or_not_theirs_changes_nothing(ann, bo, cy):
    await ogre_fight(ann, bo)
    await cy("initiative", dice="1")
    for person, options, words in (
        (bo, {"change": "=1", "target": "Ogre"}, "can change Ogre"),
        (cy, {"change": "-1", "target": "Bo"}, "can change Bo"),
        (cy, {"change": "-1"}, "no hit points yet"),
        (ann, {"change": "-1"}, "Who is meant"),
        (bo, {"change": "-" + "9" * 20}, "limit"),
        (bo, {"change": "lots"}, "Start with"),
    ):
        assert words in (reply := await person("fight hp", **options))
        assert reply.private
    unclear = await bo("fight hp", change="7")
    assert unclear.buttons == ["-7", "+7", "=7"]
    assert "15/22" in await bo.tap(unclear, "-7")


async def test_conditions_show_and_run_out(ann, bo):
    card = await bo.tap(await ogre_fight(ann, bo), "Begin")
    await ann("fight condition", text="Prone", target="Ogre, Imp", rounds=1)
    await bo("fight condition", text="raging")
    card = await taps(bo, card, "Next turn", "Next turn")
    assert card.text.count("Prone (1)") == 2
    assert "raging" in card
    card = await bo.tap(card, "Next turn")
    assert "Run out: Ogre: Prone and Imp: Prone" in card
    assert "(1)" not in card
    assert "Prone (1)" in await bo.tap(card, "Back")
    assert "no longer raging" in await bo.tap(await bo("fight condition", text="end rage"), "End raging")


async def test_removing_passes_the_turn_and_can_be_undone(ann, bo):
    card = await bo.tap(await ogre_fight(ann, bo), "Next turn")
    assert (await bo("fight remove", target="Ogre")).private
    removed = await ann("fight remove", target="Ogre")
    assert "Imp's turn" in removed
    assert "nothing changed" in await ann.tap(card, "Next turn")
    await ann.tap(removed, "Undo")
    assert list(await hit_points(ann)) == ["Bo", "Ogre", "Imp"]
    assert "End this fight?" in await ann("fight remove", target="all")
    assert len(await hit_points(ann)) == 3


async def test_pasted_actions_become_the_monsters_buttons(ann, bo):
    pasted = (
        "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing damage. "
        "Tail. Melee Weapon Attack: +3 to hit, reach 10 ft., one target. Hit: 4 (1d6 + 1) bludgeoning damage."
    )
    card = await bo.tap(await ogre_fight(ann, bo, attacks=pasted), "Next turn")
    assert {"Bite", "Tail"} <= set((await ann.tap(card, "Act")).buttons)


async def test_forty_fighters_fit_and_the_status_leaves_nothing_out(ann, bo):
    await ann("session gm", user=ann)
    for number in range(40):
        await ann("saved add", name=f"a rather long name for roll {number}", dice=f"d20+{number} for d6")
    await ann("initiative", dice="38#d20", name="*_" * 16, hp="99999", ac=999)
    await ann.tap(await ann("initiative", dice="-5", hp="99999"), "My character")
    card = await bo("initiative", dice="99", hp="99999")
    for number in range(8):
        await ann("fight condition", text=f"{number}{'~' * 31}", target="all", rounds=999)
    assert "limit is 8" in await bo("fight condition", text="more")
    assert "full" in await ann("initiative", dice="1", name="Straggler")
    call = await ann.tap(card, "Begin")
    assert "Bo's turn" in call
    assert call.message.content
    assert (await ann("initiative")).text.count("` ") >= 40
    assert len((panel := await ann.tap(call, "Act")).buttons) >= 18
    assert len(panel.entries) >= 65
    for dice in ("d20+999 for d6", "d6 save d20 dc 9 half", "d6 save dc 9 half"):
        assert not (await ann.roll(dice, target="all")).private
    status = await ann("fight status")
    assert sum(status[place].text.count("(999)") for place in range(len(status.messages))) == 40 * 8


async def test_forgetting_takes_a_person_out_of_all_of_it(night, ann):
    gone = night.person("Zebedee")
    card = await ogre_fight(ann, gone)
    await gone("initiative", dice="1", name="Quokka", hp="5")
    await gone("fight remove", target="Quokka")
    await gone.roll("d1+80 for d1+31337 wombat", target="Ogre")
    await gone.tap(card, "Act")
    await gone.fill_in(await gone.tap(await gone("check", name="Stealth"), "Roll"), "+1")
    await gone.tap(await gone("forget", what="me"), "Erase")
    stored = str(await night.services.database.read(lambda db: db.execute("SELECT * FROM games").fetchall()))
    assert not re.search(f"Zebedee|Quokka|wombat|{gone.member.id}", stored)
    assert await hit_points(ann) == {"Ogre": "0/859", "Imp": "10/10"}


async def test_what_is_read_aloud_knows_whether_it_hit(night, ann, bo):
    allowed = {night.guild.default_role: discord.PermissionOverwrite(send_tts_messages=True)}
    hall = night.guild.create_text_channel("hall", overwrites=allowed)
    ann, bo = ann.at(hall), bo.at(hall)
    await ogre_fight(ann, bo)
    await ann("session speak", on=True)
    said = await bo.roll("d1+20 for d1+4", target="Ogre, Imp")
    assert said.text == "Bo at Ogre: 21 misses. Imp: 21 hits, 5 damage. Imp is bloodied"
