"""/forget."""

from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.features.forgetting import cards, copying, erasing
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, send_when_ready, update
from bot.table import guests
from bot.ui.card import Card


class Forgetting(Cog):
    @app_commands.command(description="Get a copy of what is stored, or erase it. It asks first")
    @app_commands.describe(
        what="me: your data everywhere. channel: this channel's, which needs Manage Channels"
    )
    async def forget(self, interaction: Interaction, what: cards.Forgettable) -> None:
        request = self.request(interaction)
        if what == "me":
            question = cards.erase_me_question(request, await self.read(interaction, guests.left_behind))
        else:
            erasing.require_channel_manager(request)
            question = cards.erase_channel_question(request)
        await send(interaction, question, private=True)

    @on_tap(cards.SendCopy)
    async def send_copy(self, interaction: Interaction, _: cards.SendCopy) -> None:
        services, user = self.services, interaction.user.id
        arguments = services.database.path, services.hooks, user, interaction.filesize_limit

        async def files() -> list[Card]:
            seconds = copying.DEADLINE_SECONDS
            return cards.copy_cards(
                await services.workers.run(user, copying.copy_files, *arguments, seconds=seconds)
            )

        await send_when_ready(interaction, files(), private=True)

    @on_tap(cards.Erase)
    async def erase(self, interaction: Interaction, tap: cards.Erase) -> None:
        if tap.asker != interaction.user.id:
            raise Refusal("That button is someone else's.")
        await update(interaction, cards.ERASING)
        request, services = self.request(interaction), self.services
        if tap.what == "me":
            left = await self.read(interaction, guests.left_behind)
            await erasing.forget_user(services.database, request)
            services.memory.forget(lambda sender: sender.user == request.user)
            await update(interaction, cards.erased_me_card(request, left))
        else:
            await erasing.forget_channel(services.database, request)
            services.memory.forget(lambda sender: sender.channel == request.channel)
            await update(interaction, cards.ERASED_CHANNEL)
