"""/saved."""

from discord import Interaction, app_commands

from bot.features.rolling import importing
from bot.features.rolling import saved_cards as present
from bot.gateway.autocomplete import complete_dice, complete_saved
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import open_form, send, typed_in
from bot.gateway.services import Services
from bot.recently import Recently
from bot.table import saved


class Saved(Cog):
    group = app_commands.Group(name="saved", description="Your saved rolls, in every channel")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._unread: Recently[int, str] = Recently(100)  # lines of an import, to put back into its form

    @group.command(description="Save a roll under a name, to use wherever dice go")
    @app_commands.describe(name="Such as fireball", dice="Such as 8d6")
    @app_commands.autocomplete(dice=complete_dice)
    async def add(self, interaction: Interaction, name: str, dice: str) -> None:
        added = await self.write(interaction, saved.add, name, dice)
        await send(interaction, present.saved_card(added), private=True)

    @group.command(name="import", description="Save a whole character: paste a roll to a line")
    async def import_(self, interaction: Interaction) -> None:
        await open_form(interaction, present.import_form())

    @on_tap(present.ImportSheet)
    async def import_sheet(self, interaction: Interaction, _: present.ImportSheet) -> None:
        imported = await self.write(interaction, importing.import_sheet, *typed_in(interaction))
        if imported.unread:
            self._unread.add(interaction.id, "\n".join(line.text for line in imported.unread))
        await send(interaction, present.imported_card(imported, interaction.id), private=True)

    @on_tap(present.MendSheet)
    async def mend_sheet(self, interaction: Interaction, tap: present.MendSheet) -> None:
        await open_form(interaction, present.import_form(self._unread.get(tap.held)))

    @group.command(description="Remove a saved roll")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=complete_saved)
    async def remove(self, interaction: Interaction, name: str) -> None:
        removed = await self.write(interaction, saved.remove, name)
        await send(interaction, present.removed_card(removed), private=True)

    @group.command(name="list", description="Show your saved rolls")
    async def list_(self, interaction: Interaction) -> None:
        await send(
            interaction, present.saved_list_card(await self.read(interaction, saved.listed)), private=True
        )
