import discord
import pytest

from tests.game_night import Reply


@pytest.fixture
def hall(night):
    may_speak = discord.PermissionOverwrite(send_tts_messages=True)
    return night.guild.create_text_channel("hall", overwrites={night.guild.default_role: may_speak})


def spoken(night):
    bodies = (request.json or {} for request in night.env.http_requests)
    return [body["content"] for body in bodies if isinstance(body, dict) and body.get("tts")]


async def test_each_public_roll_is_followed_by_one_spoken_line(night, ann, hall, dice):
    ann = ann.at(hall)
    await ann.roll("d20")
    assert "read aloud" in await ann("session speak", on=True)
    dice.will_show(12, 3, 4, 5)
    rolled = await ann.roll("d20+5 stealth")
    await ann.roll("3#d6", label="@everyone")
    await ann.roll("d20", secret="me")
    await ann("session end")
    await ann.tap(rolled[0], "Roll again")
    assert spoken(night)[:2] == ["Ann, stealth: 17", "Ann, @\u200beveryone: 3; 4; 5"]
    assert len(spoken(night)) == 3
    await ann("session speak", on=False)
    await ann.roll("d20")
    assert len(spoken(night)) == 3


async def test_without_the_permission_it_says_what_is_missing(night, ann):
    quiet = discord.PermissionOverwrite(send_tts_messages=False)
    library = night.guild.create_text_channel("library", overwrites={night.guild.default_role: quiet})
    refused = await ann.at(library)("session speak", on=True)
    assert refused.private
    assert "Send TTS Messages" in refused
    assert (
        f"permissions={discord.Permissions(send_tts_messages=True).value}&guild_id={night.guild.id}"
        in refused
    )


async def test_a_dm_is_given_no_advice_about_permissions(night):
    refused = Reply(night.env, await night.env.create_user("Di").slash("session speak", on=True))
    assert "in this DM" in refused
    assert "permission" not in refused


async def test_doubles_are_spoken(night, ann, hall, dice):
    ann = ann.at(hall)
    await ann("session speak", on=True)
    dice.will_show(4, 4, 3, 4, 2, 2, 5, 5)
    for text in ("2d6", "2d6", "2d6 fire"):
        await ann.roll(text)
    await ann("monopoly roll")
    assert ["doubles" in line for line in spoken(night)] == [True, False, False, True]
