"""/forget."""

from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.features.forgetting import cards as present
from bot.features.forgetting import erasing as forgetting
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, update
from bot.table import guests
from bot.ui.card import Card, Colour


class Forgetting(Cog):
    @app_commands.command(description="Erase what is stored. It asks first")
    @app_commands.describe(
        what="me: your data everywhere. channel: this channel's, which needs Manage Channels"
    )
    async def forget(self, interaction: Interaction, what: present.Forgettable) -> None:
        request = self.request(interaction)
        if what == "channel":
            forgetting.require_channel_manager(request)
        left = await self.read(interaction, guests.namesakes) if what == "me" else []
        await send(interaction, present.erase_question(what, request, left), private=True)

    @on_tap(present.Erase)
    async def erase(self, interaction: Interaction, tap: present.Erase) -> None:
        if tap.asker != interaction.user.id:
            raise Refusal("That button is someone else's.")
        await update(interaction, Card("Erasing…", Colour.QUIET))
        request = self.request(interaction)
        left = await self.read(interaction, guests.namesakes) if tap.what == "me" else []
        forget = forgetting.forget_user if tap.what == "me" else forgetting.forget_channel
        self.services.memory.forget(
            lambda sender: (
                sender.user == request.user if tap.what == "me" else sender.channel == request.channel
            )
        )
        await forget(self.services.database, request)
        await update(interaction, present.erased_card(tap.what, request, left))
