"""/record, and the keypads."""

from discord import Interaction, app_commands

from bot.features.real_dice import keypads, recording
from bot.features.real_dice.keypad_cards import (
    PressFace,
    PressTestFace,
    UndoFace,
    UndoTestFace,
    UseMeant,
    keypad_card,
    keypad_of,
)
from bot.features.real_dice.keypads import Keypad
from bot.features.real_dice.recording import UndoWarning
from bot.features.real_dice.recording_cards import (
    Refile,
    Unrecord,
    UnrecordAnyway,
    recorded_card,
    undo_question,
    undone_anyway_card,
    unrecorded_card,
)
from bot.gateway.autocomplete import complete_dice, complete_player
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, update
from bot.ui.card import Card, Colour
from cogs.die_tests import announce_verdicts, complete_die_name
from cogs.sessions import recap_of


class Recording(Cog):
    @app_commands.command(description="Enter rolls of real dice, so that /fairness can judge them")
    @app_commands.describe(
        dice="What was rolled, such as d20 or 2d6",
        faces="What came up, such as 3 17 20, or a tally such as 1:23 2:12. Leave it out for a keypad",
        name="Names one particular die, such as red d20, for a report of its own",
        player="Who rolled: you unless you say",
        totals="In place of faces, what each throw added up to, such as 8 5 11",
    )
    @app_commands.autocomplete(dice=complete_dice, player=complete_player, name=complete_die_name)
    async def record(
        self,
        interaction: Interaction,
        dice: str,
        faces: str | None = None,
        name: str | None = None,
        player: str | None = None,
        totals: str | None = None,
    ) -> None:
        if faces is None and totals is None:
            view = await self.write(interaction, keypads.post, dice, name, player)
            await send(interaction, keypad_card(view))
        else:
            recorded = await self.write(interaction, recording.record, dice, faces, totals, name, player)
            await send(interaction, recorded_card(recorded))
            await announce_verdicts(self, interaction, recorded.filed.tests)

    @on_tap(Unrecord)
    async def undo(self, interaction: Interaction, tap: Unrecord) -> None:
        undone = await self.write(interaction, recording.undo_or_warn, tap.entry)
        if isinstance(undone, UndoWarning):
            await send(interaction, undo_question(undone), private=True)
        else:
            await update(interaction, unrecorded_card(undone))

    @on_tap(UnrecordAnyway)
    async def undo_anyway(self, interaction: Interaction, tap: UnrecordAnyway) -> None:
        undone = await self.write(interaction, recording.undo_anyway, tap.entry)
        await update(interaction, Card("✔️ Undone", Colour.QUIET))
        await send(interaction, undone_anyway_card(undone))
        if undone.session:
            await send(interaction, await recap_of(self, interaction, undone.session))

    @on_tap(Refile)
    async def refile(self, interaction: Interaction, tap: Refile) -> None:
        moved = await self.write(
            interaction, recording.refile, tap.entry, tap.in_order, tap.die_name, tap.player
        )
        await update(interaction, recorded_card(moved))
        await announce_verdicts(self, interaction, moved.filed.tests)

    @on_tap(PressFace, PressTestFace)
    async def press(self, interaction: Interaction, tap: PressFace | PressTestFace) -> None:
        view = await self.write(interaction, keypads.press, await self._keypad(interaction, tap), tap.face)
        await update(interaction, keypad_card(view))
        await announce_verdicts(self, interaction, view.tests)

    @on_tap(UndoFace, UndoTestFace)
    async def undo_face(self, interaction: Interaction, tap: UndoFace | UndoTestFace) -> None:
        undone = await self.write(interaction, keypads.undo, await self._keypad(interaction, tap))
        if isinstance(undone, UndoWarning):
            await send(interaction, undo_question(undone), private=True)
        else:
            await update(interaction, keypad_card(undone))

    @on_tap(UseMeant)
    async def use_meant(self, interaction: Interaction, tap: UseMeant) -> None:
        view = await self.write(interaction, keypads.correct, keypad_of(tap), tap.mistyped_guest)
        await update(interaction, keypad_card(view))

    async def _keypad(
        self, interaction: Interaction, tap: PressFace | UndoFace | PressTestFace | UndoTestFace
    ) -> Keypad:
        if isinstance(tap, PressFace | UndoFace):
            return keypad_of(tap)
        return await self.read(interaction, keypads.of_test, tap.test)
