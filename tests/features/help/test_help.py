import pytest

from bot.demo.commands import declared_commands
from bot.demo.lines import find_command, read_line
from bot.features.help.cards import TOPICS
from bot.ui.card import Colour

UNFINISHED = ("/roll", "/saved add", "/fairness file:", "/session speak on: True")


@pytest.mark.parametrize("settings", [{"privacy_url": "https://example.com/privacy"}])
async def test_every_topic_is_a_tap_away_and_privacy_has_the_hosts_policy(ann):
    basics = await ann("help")
    assert basics.private and "for 2d6+4" in basics and len(basics.entries) == 9
    systems = await ann.pick(basics, "Other games' dice")
    assert "Blades in the Dark" in systems and systems.message.id == basics.message.id
    privacy = await ann.pick(systems, "Privacy")
    assert "/forget" in privacy and "https://example.com/privacy" in privacy


async def test_roll_help_is_the_help(ann):
    assert (await ann.roll("Help")).text == (await ann("help")).text


@pytest.mark.parametrize("topic", TOPICS)
async def test_every_example_works(night, ann, topic):
    commands = declared_commands(night.env.bot)
    shown = await ann("help", topic=topic)
    examples = [line for line in TOPICS[topic][1] if line.startswith("/") and f"`{line}`" in shown]
    assert examples and all(find_command(line, commands) for line in examples)
    ann = night.person("Ann", manager=True)
    for line in examples:
        if line not in UNFINISHED:
            command, options = read_line(line, commands, {})
            reply = await ann(command.name, **options)
            assert reply.form or reply.buttons or reply.colour != Colour.BAD, line
            assert reply.form or "did you mean" not in reply, line
