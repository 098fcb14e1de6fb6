"""The buttons that look at a roll again: Details, View and Reveal."""

from contextlib import suppress

from discord import Interaction

from bot.errors import Refusal
from bot.features.rolling import actions as rolling
from bot.features.rolling import cards as present
from bot.features.rolling.details import details_card
from bot.features.rolling.ranking import details
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, send_when_ready
from bot.ui.card import Card


class Viewing(Cog):
    @on_tap(present.View)
    async def view(self, interaction: Interaction, tap: present.View) -> None:
        rolled = await self.read(interaction, rolling.view, tap.roll)
        await send(interaction, present.secret_card(rolled), private=True)

    @on_tap(present.Reveal)
    async def reveal(self, interaction: Interaction, tap: present.Reveal) -> None:
        await send(
            interaction, present.revealed_card(await self.write(interaction, rolling.reveal, tap.roll))
        )

    @on_tap(present.Details)
    async def details(self, interaction: Interaction, tap: present.Details) -> None:
        async def card() -> Card:
            rolled = await self.read(interaction, rolling.view, tap.roll)
            if self.services.workers.can_start(interaction.user.id):
                with suppress(Refusal):
                    return await self.in_worker(interaction, details, rolled.rolls)
            return details_card(rolled.rolls, {})  # the dice matter more than their rank

        await send_when_ready(interaction, card(), private=True)
