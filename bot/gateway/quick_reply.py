"""The first response to a plain roll, which is most of what the bot sends.

discord.py asks for each reply back and builds a message of it, which nothing here reads. Going past that
gives about a sixth more rolls a second. It takes discord.py's private names, so its version is held.
"""

from discord import Interaction, InteractionResponseType, MessageFlags
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.gateway import layout
from bot.ui.card import Card

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_NEW_MESSAGE = InteractionResponseType.channel_message
_FRAMED = MessageFlags(components_v2=True).value


def suits(card: Card, private: bool) -> bool:
    return not (private or card.plain or card.picture or card.file)


async def send(interaction: Interaction, card: Card) -> None:
    message = {"components": layout.components(card), "flags": _FRAMED, "allowed_mentions": {"parse": []}}
    await async_context.get().request(
        Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload={"type": _NEW_MESSAGE.value, "data": message},
    )
    interaction.response._response_type = _NEW_MESSAGE
