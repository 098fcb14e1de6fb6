"""/help."""

from typing import cast

from discord import Interaction, app_commands
from discord.ext.commands import Bot

from bot.features.help.cards import FIRST_CARD, PickTopic, help_card
from bot.features.help.topics import TOPICS
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import chosen, send, update
from bot.ui.card import Card


class Help(Cog):
    @app_commands.command(description="How to use Boxcars, with examples")
    @app_commands.describe(topic="What to explain")
    @app_commands.choices(
        topic=[app_commands.Choice(name=name, value=name) for name in (FIRST_CARD, *TOPICS)]
    )
    async def help(self, interaction: Interaction, topic: str = FIRST_CARD) -> None:
        await send(interaction, self._card(interaction, topic), private=True)

    @on_tap(PickTopic)
    async def pick_topic(self, interaction: Interaction, tap: PickTopic) -> None:
        await update(interaction, self._card(interaction, tap.topic or chosen(interaction)[0]))

    def _card(self, interaction: Interaction, topic: str) -> Card:
        commands = [command.name for command in cast("Bot", interaction.client).tree.get_commands()]
        return help_card(topic, commands, self.services.settings.privacy_url)
