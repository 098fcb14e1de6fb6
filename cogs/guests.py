"""Claiming a guest, and confirming a claim. The buttons are under the cards of several features."""

from discord import Interaction

from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, send_when_ready, update
from bot.table import guest_cards as cards
from bot.table import guests
from bot.ui.card import Card, Colour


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

    @on_tap(cards.ConfirmGuest)
    async def confirm(self, interaction: Interaction, tap: cards.ConfirmGuest) -> None:
        await self.read(interaction, guests.require_may_confirm, tap.guest, tap.account)
        await update(interaction, Card("🤝 Confirmed…", Colour.QUIET))
        await update(interaction, await self._merge(interaction, tap.guest, tap.account))

    async def _claim(self, interaction: Interaction, guest: int) -> Card:
        claim = await self.write(interaction, guests.ask_for, guest)
        if claim.needs_confirming:
            return cards.confirm_question(claim)
        return await self._merge(interaction, guest, claim.account.id)

    async def _merge(self, interaction: Interaction, guest: int, account: int) -> Card:
        while not (claimed := await self.write(interaction, guests.merge, guest, account)):
            pass
        return cards.claimed_card(claimed)
