"""/craps."""

from discord import Interaction, app_commands

from bot.features.craps import actions, cards
from bot.features.real_dice import game_throws
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, update
from bot.table import game_steps


class Craps(Cog):
    @app_commands.command(description="One throw of this channel's pass-line round")
    @app_commands.describe(faces="What your own dice show, such as 34 or double 4")
    async def craps(self, interaction: Interaction, faces: str | None = None) -> None:
        game_throws.check_typed(faces)
        await send(interaction, cards.craps_card(await self.write(interaction, actions.throw, faces)))

    @on_tap(cards.CrapsThrow)
    async def throw(self, interaction: Interaction, tap: cards.CrapsThrow) -> None:
        await send(interaction, cards.craps_card(await self.write(interaction, actions.throw, step=tap.step)))

    @on_tap(cards.CrapsUndo)
    async def undo(self, interaction: Interaction, tap: cards.CrapsUndo) -> None:
        result = await self.write(interaction, actions.undo_or_ask, tap.step)
        if isinstance(result, actions.UndoneThrow):
            await update(interaction, cards.undone_card(result))
        else:
            question = game_steps.undo_question(result, cards.CrapsUndoAnyway(tap.step))
            await send(interaction, question, private=True)

    @on_tap(cards.CrapsUndoAnyway)
    async def undo_anyway(self, interaction: Interaction, tap: cards.CrapsUndoAnyway) -> None:
        undone = await self.write(interaction, actions.undo, tap.step)
        await update(interaction, game_steps.UNDONE)
        await send(interaction, cards.undone_card(undone))
