"""Finds the names behind mentions, in what people type and in what the bot sends."""

from contextlib import suppress
from typing import Any

from discord import Interaction

from bot.errors import Refusal
from bot.gateway.services import services_of
from bot.table.people import known_names
from bot.text import MAX_NAME, MENTION, one_line
from bot.ui.card import Card
from bot.ui.mentions import needs_names, with_names

_NAME_OPTIONS = ("name", "target")  # never dice, where someone's name could be read as notation


async def named(interaction: Interaction, card: Card) -> Card:
    return with_names(card, await _names(interaction)) if needs_names(card) else card


async def as_name(interaction: Interaction, option: str, typed: str) -> str:
    """A mention that is given as a name stands for that person's name."""
    if option not in _NAME_OPTIONS or not MENTION.search(typed):
        return typed
    names = await _names(interaction)
    return MENTION.sub(lambda found: names.get(int(found[1]), found[0]), typed)


async def _names(interaction: Interaction) -> dict[int, str]:
    names: dict[int, str] = {}
    with suppress(Refusal):  # a reply is better with a mention than not at all
        names = await services_of(interaction).database.read(known_names, interaction.channel_id or 0)
    data: Any = interaction.data
    resolved = data.get("resolved") or {}
    for user, found in resolved.get("users", {}).items():
        nickname = resolved.get("members", {}).get(user, {}).get("nick")
        names[int(user)] = one_line(nickname or found.get("global_name") or found["username"], MAX_NAME)
    return names | {interaction.user.id: one_line(interaction.user.display_name, MAX_NAME)}
