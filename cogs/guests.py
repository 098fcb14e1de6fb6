"""The button with which a person claims the guest who has their name."""

from discord import Interaction

from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send_when_ready
from bot.table import guests
from bot.table.guest_cards import ClaimGuest, claimed_card
from bot.ui.card import Card


class Guests(Cog):
    @on_tap(ClaimGuest)
    async def claim(self, interaction: Interaction, _: ClaimGuest) -> None:
        async def in_steps() -> Card:
            while not (claimed := await self.write(interaction, guests.claim)):
                pass
            return claimed_card(claimed)

        await send_when_ready(interaction, in_steps())
