import re

import pytest

from bot.demo.commands import declared_commands
from bot.demo.lines import find_command, read_line
from bot.features.help.cards import help_card
from bot.features.help.topics import FURTHER, JOBS
from bot.ui.card import Colour

UNFINISHED = ("/roll", "/fairness file:", "/session speak on: True")


async def test_the_help_starts_from_what_someone_came_to_do(ann):
    first = await ann("help")
    assert first.private
    assert first.buttons == ["Roll", "Play D&D", "Play a board game", "Check the dice"]
    rolling = await ann.tap(first, "Roll")
    assert "for 2d6+4" in rolling
    assert rolling.message.id == first.message.id


@pytest.mark.parametrize("settings", [{"privacy_url": "https://example.com/privacy"}])
async def test_every_topic_is_a_tap_away_and_privacy_has_the_hosts_policy(ann):
    first = await ann("help")
    assert len(first.entries) == len(FURTHER)
    systems = await ann.pick(first, "Other games' dice")
    assert "Blades in the Dark" in systems
    privacy = await ann.pick(systems, "Privacy")
    assert "/forget" in privacy
    assert "https://example.com/privacy" in privacy


async def test_a_games_name_is_a_topic(ann):
    assert "/roll blades 3" in await ann("help", topic="blades")


async def test_roll_help_is_the_help(ann):
    assert (await ann.roll("Help")).text == (await ann("help")).text


def test_a_command_that_the_bot_lacks_is_left_out():
    assert re.findall(r"^`(/\w+)", help_card("games", ["record"]).text, re.MULTILINE) == ["/record"]


@pytest.mark.parametrize("topic", ["basics", *JOBS, *FURTHER])
async def test_every_example_works(night, topic):
    commands = declared_commands(night.env.bot)
    ann = night.person("Ann", manager=True)
    await ann.roll("d20")  # so that a session is running
    examples = re.findall(r"^`(/.*?)`", (await ann("help", topic=topic)).text, re.MULTILINE)
    assert examples
    for line in examples:
        assert find_command(line, commands), line
        if line not in UNFINISHED:
            command, options = read_line(line, commands, {})
            reply = await ann(command.name, **options)
            assert reply.form or reply.buttons or reply.colour != Colour.BAD, line
            assert reply.form or "did you mean" not in reply, line
