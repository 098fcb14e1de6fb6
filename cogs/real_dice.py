"""/record, and its keypad."""

from discord import Interaction, app_commands

from bot.features.real_dice import keypads, recording
from bot.features.real_dice.keypad_cards import PressFace, UndoFace, UseMeant, keypad_card, keypad_of
from bot.features.real_dice.recording_cards import Refile, Unrecord, recorded_card, unrecorded_card
from bot.gateway.autocomplete import complete_dice, complete_player
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, update
from cogs.verdicts import announce_verdicts, complete_die_name


class Recording(Cog):
    @app_commands.command(description="Enter rolls of real dice, so that /fairness can judge them")
    @app_commands.describe(
        dice="What was rolled, such as d20 or 2d6",
        faces="What came up, such as 3 17 20, or a tally such as 1:23 2:12. Leave it out for a keypad",
        name="Names one particular die, such as red d20, for a report of its own",
        player="Who rolled: you unless you say",
    )
    @app_commands.autocomplete(dice=complete_dice, player=complete_player, name=complete_die_name)
    async def record(
        self,
        interaction: Interaction,
        dice: str,
        faces: str | None = None,
        name: str | None = None,
        player: str | None = None,
    ) -> None:
        if faces is None:
            await send(
                interaction, keypad_card(await self.write(interaction, keypads.post, dice, name, player))
            )
        else:
            recorded = await self.write(interaction, recording.record, dice, faces, name, player)
            await send(interaction, recorded_card(recorded))
            await announce_verdicts(self, interaction, recorded.change.tests)

    @on_tap(Unrecord)
    async def undo(self, interaction: Interaction, tap: Unrecord) -> None:
        await update(interaction, unrecorded_card(await self.write(interaction, recording.undo, tap.entry)))

    @on_tap(Refile)
    async def refile(self, interaction: Interaction, tap: Refile) -> None:
        moved = await self.write(
            interaction, recording.refile, tap.entry, tap.in_order, tap.die_name, tap.player
        )
        await update(interaction, recorded_card(moved))
        await announce_verdicts(self, interaction, moved.change.tests)

    @on_tap(PressFace)
    async def press(self, interaction: Interaction, tap: PressFace) -> None:
        view = await self.write(interaction, keypads.press, keypad_of(tap), tap.face)
        await update(interaction, keypad_card(view))
        await announce_verdicts(self, interaction, view.tests)

    @on_tap(UndoFace)
    async def undo_face(self, interaction: Interaction, tap: UndoFace) -> None:
        await update(interaction, keypad_card(await self.write(interaction, keypads.undo, keypad_of(tap))))

    @on_tap(UseMeant)
    async def use_meant(self, interaction: Interaction, tap: UseMeant) -> None:
        view = await self.write(interaction, keypads.correct, keypad_of(tap), tap.mistyped_guest)
        await update(interaction, keypad_card(view))
