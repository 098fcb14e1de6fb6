"""/roll, and the buttons under a roll."""

from discord import Interaction, app_commands

from bot.features.help.cards import help_card
from bot.features.rolling import actions as rolling
from bot.features.rolling import cards as present
from bot.gateway.autocomplete import complete_dice, complete_target
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send
from bot.table import hooks
from bot.table.choices import Meaning
from bot.table.hooks import Move
from bot.table.stored.rolls import Secrecy


class Rolling(Cog):
    @app_commands.command(description="Roll dice, such as 2d6+3, d20+5 adv or 4d6kh3")
    @app_commands.describe(
        dice="What to roll, or one of your saved rolls",
        label="What it is for",
        secret="me: only you see it. gm: you and the GM. blind: only the GM",
        target="Whom it is aimed at in the fight, such as Ogre, or Goblin 1, Goblin 2",
    )
    @app_commands.autocomplete(dice=complete_dice, target=complete_target)
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        label: str | None = None,
        secret: Secrecy | None = None,
        target: str | None = None,
    ) -> None:
        if self.other_meaning(interaction, dice):
            await send(interaction, help_card(), private=True)
        elif target:
            aimed = await self.write(interaction, hooks.roll_at, dice, label, secret, target)
            if aimed.private_card:
                await send(interaction, aimed.private_card(), private=True)
            for card in aimed.public_cards():
                await send(interaction, card)
        else:
            await show(interaction, await self.write(interaction, rolling.roll_typed, dice, label, secret))

    @on_tap(present.RollAgain)
    async def roll_again(self, interaction: Interaction, tap: present.RollAgain) -> None:
        in_private = bool(interaction.message and interaction.message.flags.ephemeral)
        await show(interaction, await self.write(interaction, rolling.roll_again, tap.roll, in_private))

    @on_tap(present.OtherReading)
    async def other_reading(self, interaction: Interaction, tap: present.OtherReading) -> None:
        await show(
            interaction, await self.write(interaction, rolling.roll_other_reading, tap.dice, tap.secrecy)
        )

    def other_meaning(self, interaction: Interaction, typed: str) -> Meaning | None:
        return "shows the help" if typed.strip().lower() == "help" else None


async def show(interaction: Interaction, result: rolling.Rolled | Move) -> None:
    if isinstance(result, Move):
        await send(interaction, result.card())
    elif result.secrecy == "me":
        await send(interaction, present.secret_card(result), private=True)
    else:
        await send(interaction, present.stub_card(result) if result.secrecy else present.public_card(result))
