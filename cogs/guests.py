"""The buttons with which a person claims the guest that they have been."""

from discord import Interaction

from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, send_when_ready
from bot.table import guest_cards as cards
from bot.table import guests
from bot.ui.card import Card


class Guests(Cog):
    @on_tap(cards.ClaimGuest)
    async def claim(self, interaction: Interaction, _: cards.ClaimGuest) -> None:
        if guest := await self.read(interaction, guests.namesake):
            await send_when_ready(interaction, self._claim(interaction, guest.id))
        else:
            await send(
                interaction, cards.choice_card(await self.read(interaction, guests.choices)), private=True
            )

    @on_tap(cards.ChooseGuest)
    async def choose(self, interaction: Interaction, tap: cards.ChooseGuest) -> None:
        await send_when_ready(interaction, self._claim(interaction, tap.guest))

    async def _claim(self, interaction: Interaction, guest: int) -> Card:
        while not (claimed := await self.write(interaction, guests.claim, guest)):
            pass
        return cards.claimed_card(claimed)
