"""/craps."""

from discord import Interaction, app_commands

from bot.features.craps import actions as craps
from bot.features.craps.cards import CrapsThrow, CrapsUndo, craps_card, undone_card
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, update


class Craps(Cog):
    @app_commands.command(description="One throw of this channel's pass-line round")
    @app_commands.describe(faces="What your own dice show, such as 34 or double 4")
    async def craps(self, interaction: Interaction, faces: str | None = None) -> None:
        await send(interaction, craps_card(await self.write(interaction, craps.throw, faces)))

    @on_tap(CrapsThrow)
    async def throw(self, interaction: Interaction, tap: CrapsThrow) -> None:
        await send(interaction, craps_card(await self.write(interaction, craps.throw, step=tap.step)))

    @on_tap(CrapsUndo)
    async def undo(self, interaction: Interaction, tap: CrapsUndo) -> None:
        await update(interaction, undone_card(await self.write(interaction, craps.undo, tap.step)))
