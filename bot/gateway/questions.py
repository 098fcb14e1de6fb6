"""A refusal's buttons, which run the same command again with the reading or the option that settles it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import discord
import msgspec
from cachetools import FIFOCache
from discord import Interaction
from discord.ext.commands import Bot

from bot.errors import Refusal
from bot.gateway.cog import Cog, on_tap
from bot.gateway.memory import Cache
from bot.gateway.progress import Invocation, progress
from bot.gateway.responding import update
from bot.gateway.services import Services
from bot.text import MENTION
from bot.ui.card import MAX_BUTTON_LABEL, Card, Colour, length
from bot.ui.markdown import code
from bot.ui.refusals import reading_on
from bot.ui.taps import MAX_ID, Tap

_HELD = "@"


class Settle(Tap, tag="settle"):
    place: int
    command: str
    labelled: str | None  # the option whose value is the button's label
    options: str  # JSON, or where they are held


def answers(interaction: Interaction, refusal: Refusal) -> list[Tap]:
    """One for each suggestion and then each remedy, or none if no command can be run again."""
    asked = progress(interaction).invocation or _invocation(interaction)
    if not asked or (refusal.suggestions and refusal.option not in _option_names(interaction, asked)):
        return []
    changes = enumerate(_changes(asked, refusal))
    return [_settle(interaction, place, *change) for place, change in changes]


async def run_again(interaction: Interaction, asked: Invocation) -> None:
    """Takes the question's buttons away first, so that it is answered once."""
    assert interaction.message
    answered = _questions(interaction).answered
    if interaction.message.id in answered:
        raise Refusal("That question has been answered.")
    answered[interaction.message.id] = None
    try:
        await update(interaction, Card(f"✔️ {code(tapped_label(interaction))}", Colour.QUIET))
    except Exception:  # nothing has run, and its buttons are still there
        answered.pop(interaction.message.id, None)
        raise
    progress(interaction).invocation = asked
    command = _command(interaction, asked.command)
    in_python = {option.display_name: option.name for option in command.parameters}  # they differ for `from`
    options = {in_python.get(name, name): value for name, value in asked.options.items()}
    await command.callback(command.binding, interaction, **options)


def tapped_label(interaction: Interaction) -> str:
    assert interaction.message
    rows = (row for row in interaction.message.components if isinstance(row, discord.ActionRow))
    buttons = (child for row in rows for child in row.children if isinstance(child, discord.Button))
    return next(button.label or "" for button in buttons if button.custom_id == interaction.custom_id)


class Questions(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # A refusal stores nothing. Options travel in the button, and only those that cannot are held here.
        self.held: Cache[str, dict[str, Any]] = services.memory.cache(500)
        self.answered: FIFOCache[int, None] = FIFOCache(2_000)

    @on_tap(Settle)
    async def settle(self, interaction: Interaction, tap: Settle) -> None:
        options = (
            self.held.get(tap.options) if tap.options.startswith(_HELD) else msgspec.json.decode(tap.options)
        )
        if options is None:
            raise Refusal(f"I no longer have the rest of that command. Run `/{tap.command}` again.")
        label = {tap.labelled: reading_on(tapped_label(interaction))} if tap.labelled else {}
        await run_again(interaction, Invocation(tap.command, options | label))


def _invocation(interaction: Interaction) -> Invocation | None:
    if interaction.type is not discord.InteractionType.application_command or not interaction.command:
        return None
    return Invocation(interaction.command.qualified_name, dict(iter(interaction.namespace)))


def _command(interaction: Interaction, name: str) -> Any:  # noqa: ANN401 (its options are its own)
    commands = cast("Bot", interaction.client).tree.walk_commands()
    return next(command for command in commands if command.qualified_name == name)


def _questions(interaction: Interaction) -> Questions:
    return cast("Questions", cast("Bot", interaction.client).get_cog(Questions.__name__))


def _option_names(interaction: Interaction, asked: Invocation) -> list[str]:
    return [option.display_name for option in _command(interaction, asked.command).parameters]


def _changes(asked: Invocation, refusal: Refusal) -> Iterator[tuple[str, str | None, dict[str, Any]]]:
    others = {name: value for name, value in asked.options.items() if name != refusal.option}
    for reading in refusal.suggestions:
        fits = length(reading) <= MAX_BUTTON_LABEL and not MENTION.search(reading)  # shown as a name
        labelled, typed = (refusal.option, {}) if fits else (None, {refusal.option: reading})
        yield asked.command, labelled, others | typed
    for remedy in refusal.remedies:
        kept = {} if remedy.command else asked.options
        yield remedy.command or asked.command, None, kept | remedy.options


def _settle(
    interaction: Interaction, place: int, command: str, labelled: str | None, options: dict[str, Any]
) -> Settle:
    with suppress(TypeError):  # a file or a person has no JSON
        tap = Settle(place, command, labelled, msgspec.json.encode(options).decode())
        if len(tap.id.encode()) <= MAX_ID:
            return tap
    key = f"{_HELD}{interaction.id}.{place}"
    questions = _questions(interaction)
    questions.held.keep(key, options, questions.request(interaction))
    return Settle(place, command, labelled, key)
