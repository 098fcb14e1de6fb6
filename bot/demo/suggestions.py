"""What could come next in a line that is being typed: a command, a value or an option's name."""

import re
from contextlib import suppress

from msgspec import Struct
from simcord import MemberActor

from bot.demo.channel import Channel
from bot.demo.commands import Choice, Command, Hint, with_mentions, without_mentions
from bot.demo.lines import TypedOption, fields, find_command


class Suggestion(Struct, frozen=True):
    label: str
    line: str  # the whole line, once this is chosen
    note: str = ""


class Suggestions(Struct, frozen=True):
    heading: str = ""
    entries: list[Suggestion] = []


async def suggest(channel: Channel, player: MemberActor, line: str) -> Suggestions:
    found = find_command(line, channel.commands)
    if not found:
        return Suggestions("", _commands(channel.commands, line))
    command, start = found
    if start == len(line):
        line += " "
    try:
        given = fields(line, start, command)
    except Hint:  # said when the line is sent
        return Suggestions(command.usage)
    unused = [
        option
        for option in command.options
        if option != command.file_option and all(option != field.option for field in given)
    ]
    if not given and unused:
        given = [TypedOption(unused.pop(0), len(line), "")]
    if not given:
        return Suggestions(command.description)

    last_word = re.split(r"\s", line)[-1]
    before = line.removesuffix(last_word)
    if last_word.startswith("@"):
        people = (f"@{name}" for name in channel.players)
        entries = [Suggestion(each, f"{before}{each} ") for each in people if _starts(each, last_word)]
    else:
        entries = await _values(channel, player, command, given, line)
    if before[given[-1].start :].strip() or not line[start:].strip():
        entries += [
            Suggestion(f"{option.name}:", f"{before}{option.name}: ", option.description)
            for option in unused
            if _starts(option.name, last_word)
        ]
    return Suggestions(f"{given[-1].option.name}: {given[-1].option.description}", entries)


def _commands(commands: list[Command], line: str) -> list[Suggestion]:
    if not line.startswith("/"):
        return []
    typed = line[1:].lower().lstrip()
    matching = [command for command in commands if typed in command.name]
    matching.sort(key=lambda command: not command.name.startswith(typed))
    return [Suggestion(f"/{each.name}", f"/{each.name} ", each.description) for each in matching]


async def _values(
    channel: Channel, player: MemberActor, command: Command, given: list[TypedOption], line: str
) -> list[Suggestion]:
    *earlier, (option, start, typed) = given
    if option.autocomplete:
        others = {}
        for field in earlier:
            with suppress(Hint):
                others[field.option.name] = field.option.read(field.text, channel.players)
        sent = with_mentions(typed, channel.players)
        offered = await channel.autocomplete(player, command.name, option.name, sent, others)
        choices = [Choice(each["name"], each["value"]) for each in offered]
    else:
        choices = [
            choice
            for choice in option.offers(channel.players)
            if typed.casefold() in f"{choice.name} {choice.value}".casefold()
        ]
    before = line[:start].rstrip()
    values = ((choice.name, without_mentions(str(choice.value), channel.players)) for choice in choices)
    return [Suggestion(label, _with_value(before, value, command, option.name)) for label, value in values]


def _with_value(before: str, value: str, command: Command, option: str) -> str:
    """The value goes in quotes if it would not be read back whole without them."""
    line = f"{before} {value} "
    found = find_command(line, [command])
    assert found
    with suppress(Hint):
        last = fields(line, found[1], command)[-1]
        if (last.option.name, last.text) == (option, value):
            return line
    return f'{before} "{value}" '


def _starts(whole: str, typed: str) -> bool:
    return whole.casefold().startswith(typed.casefold())
