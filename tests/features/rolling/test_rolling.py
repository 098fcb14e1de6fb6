import re

import pytest
from simcord.builders import ChannelHandle

from tests.game_night import Reply


async def test_a_roll_shows_its_total_faces_and_reading_and_is_stored(ann, dice):
    dice.will_show(2, 6)
    reply = await ann.roll("2D6 + 3", label="axe")
    assert reply.text == "**Ann** · axe\n# 11\n`2d6+3` [2, 6] + 3"
    assert (reply.private, reply.buttons) == (False, ["Roll again", "Details"])
    assert await ann.history() == [
        {
            "time": "2026-01-01T00:00:00Z",
            "session": "1",
            "player": "Ann",
            "player_id": str(ann.member.id),
            "source": "bot",
            "dice": "2d6+3",
            "label": "axe",
            "total": "11",
            "faces": "d6:2 d6:6",
        }
    ]


@pytest.mark.parametrize(
    ("text", "faces", "shown", "absent"),
    [
        ("d20+5 adv", (20, 1), "Natural 20", "Natural 1"),
        ("d20+5 dis", (20, 1), "Natural 1", "Natural 20"),
        ("d20ro1", (1, 7), "~~1~~↻7", "Natural"),
        ("d100", (20,), "[20]", "Natural"),
        ("d20+5 vs 15", (10,), "15 · Success", "Failure"),
        ("d20+5 > 15", (10,), "15 · Failure", "Success"),
        ("2d10", (4, 4), "Doubles", "jail"),
        ("2d6+3", (1, 1), "Snake eyes", "Boxcars"),
        ("d6+d6", (6, 6), "Boxcars", "Snake"),
        ("2d20kh1", (4, 4), "~~4~~", "Doubles"),
        ("3d6", (4, 4, 4), "# 12", "Doubles"),
        ("d6+d8", (4, 4), "# 8", "Doubles"),
        ("2d6ro<3", (3, 4), "Roll20", "Doubles"),
    ],
)
async def test_remarks_appear_only_when_true(ann, dice, text, faces, shown, absent):
    dice.will_show(*faces)
    reply = await ann.roll(text)
    assert shown in reply
    assert absent not in reply


async def test_the_third_doubles_in_a_row_means_jail_and_the_count_starts_again(night, ann, bo, dice):
    async def jails(person, first, second, text="2d6", **options):
        dice.will_show(first, second)
        return "goes to jail" in await person.roll(text, **options)

    assert not await jails(ann, 2, 2)
    assert not await jails(ann, 3, 3)
    assert not await jails(bo, 3, 3)
    assert not await jails(ann, 1, 2, "2d8")
    assert not await jails(ann, 1, 2, secret="me")
    await night.restart()
    assert [await jails(ann, 4, 4) for _ in range(5)] == [True, False, False, True, False]
    assert not await jails(ann, 5, 5)
    await ann("session end")
    assert not await jails(ann, 5, 5)


async def test_bad_input_is_answered_privately_at_the_place_and_stores_nothing(ann):
    reply = await ann.roll("2d6+*3")
    assert reply.private
    assert "```\n2d6+*3\n    ^\n```" in reply
    assert "For example `2d6+3`" in reply
    assert await ann.history() == []
    assert "No rolls" in await ann("session list")


async def test_a_tapped_reading_rolls_as_first_asked_after_a_restart(night, ann, dice):
    question = await ann.roll("2d6r1", label="great: axe", secret="me")
    assert question.private
    assert question.buttons == ["2d6ro1 · once", "2d6rr1 · always"]
    await night.restart()
    dice.will_show(1, 1, 3, 4)
    reply = await ann.tap(question, "2d6rr1 · always")
    assert reply.private
    assert "great: axe" in reply
    assert "# 7" in reply
    assert "Reveal" in reply.buttons


async def test_a_reading_too_long_for_a_label_is_written_out(ann):
    reply = await ann.roll("d4+" * 30 + "2d6r1")
    assert "d4+2d6ro1`" in reply
    assert "d4+2d6rr1`" in reply
    assert "2d6rr1`" in await ann.tap(reply, reply.buttons[1])


@pytest.mark.parametrize(
    ("command", "options", "answer"),
    [
        ("odds", {"private": True}, "Mean 7.83"),
        ("simulate", {"rolls": 77, "seed": 0}, "Seed 0"),
        ("balance", {"hp": 12, "low": 50.0}, "6 to 9 damage"),
        ("saved add", {"name": "axe"}, "Saved axe as `2d6ro1`"),
        ("initiative", {"name": "Ogre"}, "Ogre's turn"),
        ("tray", {}, "Dice tray"),
    ],
)
async def test_other_commands_ask_with_buttons_too(ann, command, options, answer):
    assert answer in await ann.tap(await ann(command, dice="2d6r1", **options), "2d6ro1 · once")


async def test_roll_again_rolls_the_same_dice_for_whoever_taps(ann, bo):
    again = await bo.tap(await ann.roll("2#d20+1 hit; d8"), "Roll again")
    assert again.text.startswith("**Bo**")
    rows = [(row["player"], row["dice"], row["label"]) for row in await ann.history()]
    assert rows[3:] == [("Bo", "d20+1", "hit"), ("Bo", "d20+1", "hit"), ("Bo", "d8", "")]


async def test_details_sorts_counts_and_ranks(ann, bo, dice):
    dice.will_show(5, 2, 5, 3)
    details = await bo.tap(await ann.roll("4d6kh3"), "Details")
    assert details.private
    for words in ("~~2~~, 3, 5, 5", "2 ×1, 3 ×1, 5 ×2", "sum 13, product 75", "Beats 51% of rolls"):
        assert words in details


async def test_dice_that_a_reply_leaves_out_are_within_reach(ann):
    reply = await ann.roll("20 500d100")
    rows = await ann.history()
    assert len(rows) == 20
    assert all(row["total"] in reply for row in rows)
    details = await ann.tap(reply, "Details")
    sorted_lines = re.findall("Sorted d100: (.*)", details.files["dice.txt"].decode())
    assert [sum(map(int, line.split(","))) for line in sorted_lines] == [int(row["total"]) for row in rows]
    assert "digits)" in details


async def test_the_usual_tray_outlives_a_restart_and_names_who_tapped(night, ann, bo):
    tray = await ann("tray")
    assert tray.buttons == ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "advantage", "disadvantage"]
    await night.restart()
    reply = await bo.tap(tray, "disadvantage")
    assert "Bo" in reply
    assert "`2d20kl1`" in reply


async def test_a_tray_holds_25_rolls_of_any_length(ann, bo):
    await ann("saved add", name="volley", dice="+".join(["d4"] * 100))
    tray = await ann("tray", dice="volley; d20+5 to hit: sword;" + "d6;" * 23)
    assert tray.buttons[:3] == ["volley", "to hit: sword", "d6"]
    assert len(tray.buttons) == 25
    await bo.tap(tray, "volley")
    await bo.tap(tray, "to hit: sword")
    assert [(row["dice"].count("d"), row["label"]) for row in await bo.history()] == [
        (100, "volley"),
        (1, "to hit: sword"),
    ]
    assert "25" in await ann("tray", dice="d6;" * 26)


async def test_a_tray_asks_with_buttons_about_each_ambiguous_roll(ann):
    first = await ann("tray", dice="2d6r1; 4d8r2")
    second = await ann.tap(first, "2d6ro1; 4d8r2 · once")
    assert second.buttons == [
        "2d6ro1; 4d8ro2 · once, once",
        "2d6ro1; 4d8rr2 · once, always",
        "2d6ro1; 4d8ro<=2 · once, once",
    ]
    assert (await ann.tap(second, second.buttons[1])).buttons == ["2d6ro1", "4d8rr2"]


async def test_labels_and_names_stay_text(night):
    person = night.person("=**@here**")
    reply = await person.roll("-1d4", label="@everyone [a](https://b.example) <#1> `x`\n# big")
    assert not re.search(r"@(everyone|here)|(?<!\\)\[a|https://|<#1>|\n# big|\*\*@", reply.text)
    await person.roll("d4", label="=1+1")
    first, second = await person.history()
    assert (first["player"], first["dice"], second["label"]) == ("'=**@here**", "'-1d4", "'=1+1")
    assert night.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_it_works_in_a_dm_a_voice_channel_and_a_thread(night, ann):
    thread = night.env.backend.create_thread(night.channel.id, "side quest", ann.member.id)
    for channel in (night.guild.create_voice_channel("voice"), ChannelHandle(night.env, night.guild, thread)):
        await ann.at(channel).tap(await ann.at(channel).roll("d20"), "Roll again")
        assert len(await ann.at(channel).history()) == 2
    alone = night.env.create_user("Di")
    assert "`d12`" in Reply(night.env, await alone.slash("roll", dice="d12"))
    assert Reply(night.env, await alone.slash("forget", what="channel")).buttons == ["Erase"]
    assert await ann.history() == []


@pytest.mark.parametrize(
    ("settings", "installs", "contexts"), [({}, [0], [0, 1]), ({"user_install": True}, [0, 1], [0, 1, 2])]
)
async def test_user_install_is_a_setting(night, installs, contexts):
    tree = night.env.bot.tree
    payloads = [command.to_dict(tree) for command in tree.get_commands()]
    assert all(
        (payload["integration_types"], payload["contexts"]) == (installs, contexts) for payload in payloads
    )
