"""/tray."""

from discord import Interaction, app_commands

from bot.features.rolling import trays
from bot.features.rolling.tray_cards import TrayRoll, tray_card
from bot.gateway.autocomplete import complete_dice
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send
from cogs.rolling import show


class Trays(Cog):
    @app_commands.command(description="Post one-tap dice buttons for the whole table")
    @app_commands.describe(dice="Up to 25 rolls with ; between them, such as d20+5 attack; d8+3 damage")
    @app_commands.autocomplete(dice=complete_dice)
    async def tray(self, interaction: Interaction, dice: str | None = None) -> None:
        await send(interaction, tray_card(await self.write(interaction, trays.lay_out, dice)))

    @on_tap(TrayRoll)
    async def roll(self, interaction: Interaction, tap: TrayRoll) -> None:
        await show(interaction, await self.write(interaction, trays.tap, tap.key))
