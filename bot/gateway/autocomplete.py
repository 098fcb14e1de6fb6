"""Autocomplete for the options that several commands have."""

from collections.abc import Callable, Iterable
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from discord import Interaction, app_commands

from bot.db.connection import Db
from bot.errors import Refusal
from bot.gateway.cog import Cog
from bot.table import choices, hooks, people, recent, saved, sessions
from bot.table.request import Request

P = ParamSpec("P")
T = TypeVar("T")
Choices: TypeAlias = list[app_commands.Choice[str]]

_TAKE_ANY_ROLL = ("roll", "odds", "simulate", "tray", "saved add")


def cog_of(interaction: Interaction) -> Cog:
    assert isinstance(interaction.command, app_commands.Command)
    assert isinstance(interaction.command.binding, Cog)
    return interaction.command.binding


def matching(typed: str, offered: Iterable[choices.Choice]) -> Choices:
    return _as_choices(choices.matching(typed, offered))


async def complete_dice(interaction: Interaction, typed: str) -> Choices:
    if len(typed) > choices.MAX_CHOICE:
        return []
    command = interaction.command.qualified_name if interaction.command else ""
    for_odds = command in ("odds", "simulate", "fairness")
    offers = await read_if_able(interaction, recent.dice_offers, typed, choices.MAX_CHOICE, for_odds=for_odds)
    if not offers:
        return []
    offered = choices.dice_choices(typed, offers, cog_of(interaction).other_meaning(interaction, typed))
    if command in _TAKE_ANY_ROLL:
        sent = {sent for _, sent in offered}
        examples = [*choices.question_choices(typed, for_odds), *choices.example_choices(typed)]
        offered += [choice for choice in examples if choice[1] not in sent]
    return _as_choices(offered[: choices.MAX_CHOICES])


async def complete_saved(interaction: Interaction, typed: str) -> Choices:
    return matching(typed, choices.saved_choices(await read_if_able(interaction, saved.listed) or []))


async def complete_player(interaction: Interaction, typed: str) -> Choices:
    return matching(typed, choices.player_choices(await read_if_able(interaction, people.visible) or []))


async def complete_target(interaction: Interaction, typed: str) -> Choices:
    return matching("", await read_if_able(interaction, hooks.target_choices, typed) or [])


async def complete_session(interaction: Interaction, typed: str) -> Choices:
    return matching(typed, choices.session_choices(await read_if_able(interaction, sessions.listed) or []))


async def read_if_able(
    interaction: Interaction,
    work: Callable[Concatenate[Db, Request, P], T],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T | None:
    """None if the database is busy or unwell: autocomplete has no way to say so."""
    try:
        return await cog_of(interaction).read(interaction, work, *args, **kwargs)
    except Refusal:
        return None


def _as_choices(pairs: Iterable[choices.Choice]) -> Choices:
    return [app_commands.Choice(name=shown, value=sent) for shown, sent in pairs]
