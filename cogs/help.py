"""/help."""

from typing import cast

from discord import Interaction, app_commands

from bot.features.help.cards import OtherTopic, Topic, help_card
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import chosen, send, update


class Help(Cog):
    @app_commands.command(description="How to use Boxcars, with examples")
    @app_commands.describe(topic="What to explain")
    async def help(self, interaction: Interaction, topic: Topic = "basics") -> None:
        await send(interaction, help_card(topic, self.services.settings.privacy_url), private=True)

    @on_tap(OtherTopic)
    async def other_topic(self, interaction: Interaction, _: OtherTopic) -> None:
        topic = cast("Topic", chosen(interaction)[0])
        await update(interaction, help_card(topic, self.services.settings.privacy_url))
