"""/roll, /tray and /saved, and the buttons under a roll."""

from contextlib import suppress

from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.features.help.cards import help_card
from bot.features.rolling import actions as rolling
from bot.features.rolling import cards, import_cards, importing, saved_cards, trays
from bot.features.rolling.details import details_card, ranked_card
from bot.features.rolling.tray_cards import TrayRoll, tray_card
from bot.gateway.autocomplete import complete_dice, complete_saved, complete_target
from bot.gateway.cog import Cog, on_tap
from bot.gateway.memory import Cache
from bot.gateway.responding import open_form, send, send_all, send_when_ready, typed_in, update
from bot.gateway.services import Services
from bot.table import hooks, saved
from bot.table.choices import Meaning
from bot.table.hooks import Move
from bot.table.stored.rolls import Secrecy
from bot.ui.card import Card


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
            await send_all(interaction, aimed.public_cards())
        else:
            await show(interaction, await self.write(interaction, rolling.roll_typed, dice, label, secret))

    @on_tap(cards.RollAgain)
    async def roll_again(self, interaction: Interaction, tap: cards.RollAgain) -> None:
        in_private = bool(interaction.message and interaction.message.flags.ephemeral)
        await show(interaction, await self.write(interaction, rolling.roll_again, tap.roll, in_private))

    @on_tap(cards.OtherReading)
    async def other_reading(self, interaction: Interaction, tap: cards.OtherReading) -> None:
        await show(
            interaction, await self.write(interaction, rolling.roll_other_reading, tap.dice, tap.secrecy)
        )

    @on_tap(cards.View)
    async def view(self, interaction: Interaction, tap: cards.View) -> None:
        rolled = await self.read(interaction, rolling.view, tap.roll)
        await send(interaction, cards.secret_card(rolled), private=True)

    @on_tap(cards.Reveal)
    async def reveal(self, interaction: Interaction, tap: cards.Reveal) -> None:
        await send(interaction, cards.revealed_card(await self.write(interaction, rolling.reveal, tap.roll)))

    @on_tap(cards.Details)
    async def details(self, interaction: Interaction, tap: cards.Details) -> None:
        async def card() -> Card:
            rolled = await self.read(interaction, rolling.view, tap.roll)
            if self.services.workers.can_start(interaction.user.id):
                with suppress(Refusal):
                    return await self.in_worker(interaction, ranked_card, rolled.rolls)
            return details_card(rolled.rolls, {})  # the dice matter more than their rank

        await send_when_ready(interaction, card(), private=True)

    @app_commands.command(description="Post one-tap dice buttons for the whole table")
    @app_commands.describe(dice="Up to 25 rolls with ; between them, such as d20+5 attack; d8+3 damage")
    @app_commands.autocomplete(dice=complete_dice)
    async def tray(self, interaction: Interaction, dice: str | None = None) -> None:
        await send(interaction, tray_card(await self.write(interaction, trays.lay_out, dice)))

    @on_tap(TrayRoll)
    async def roll_from_tray(self, interaction: Interaction, tap: TrayRoll) -> None:
        await show(interaction, await self.write(interaction, trays.tap, tap.key))

    def other_meaning(self, interaction: Interaction, typed: str) -> Meaning | None:
        return "shows the help" if typed.strip().lower() == "help" else None


class SavedRolls(Cog):
    group = app_commands.Group(name="saved", description="Your saved rolls, in every channel")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._imports: Cache[int, importing.Imported] = services.memory.cache(200)

    @group.command(description="Save a roll under a name, to use wherever dice go")
    @app_commands.describe(name="Such as fireball", dice="Such as 8d6")
    @app_commands.autocomplete(dice=complete_dice)
    async def add(self, interaction: Interaction, name: str, dice: str) -> None:
        added = await self.write(interaction, saved.add, name, dice)
        await send(interaction, saved_cards.saved_card(added), private=True)

    @group.command(name="import", description="Save many rolls at once: paste one to a line")
    async def import_(self, interaction: Interaction) -> None:
        await open_form(interaction, import_cards.import_form())

    @on_tap(import_cards.ImportSheet)
    async def import_sheet(self, interaction: Interaction, _: import_cards.ImportSheet) -> None:
        async def card() -> Card:
            sheet = await self.read(interaction, importing.read_sheet, *typed_in(interaction))
            imported = await self.write(interaction, importing.save_sheet, sheet)
            self._imports.keep(interaction.id, imported, self.request(interaction))
            return import_cards.imported_card(imported, interaction.id)

        await send_when_ready(interaction, card(), private=True)

    @on_tap(import_cards.MendSheet)
    async def mend_sheet(self, interaction: Interaction, tap: import_cards.MendSheet) -> None:
        imported = self._imports.get(tap.held)
        unread = "\n".join(line.text for line in imported.unread) if imported else None
        await open_form(interaction, import_cards.import_form(unread))

    @on_tap(import_cards.UndoImport)
    async def undo_import(self, interaction: Interaction, tap: import_cards.UndoImport) -> None:
        if not (imported := self._imports.get(tap.held)):
            raise Refusal("That import is too old to undo. `/saved add` puts a roll back.")
        await update(
            interaction, import_cards.undone_card(await self.write(interaction, importing.undo, imported))
        )

    @group.command(description="Remove a saved roll")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=complete_saved)
    async def remove(self, interaction: Interaction, name: str) -> None:
        removed = await self.write(interaction, saved.remove, name)
        await send(interaction, saved_cards.removed_card(removed), private=True)

    @group.command(name="list", description="Show your saved rolls")
    async def list_(self, interaction: Interaction) -> None:
        await send(
            interaction, saved_cards.saved_list_card(await self.read(interaction, saved.listed)), private=True
        )


async def show(interaction: Interaction, result: rolling.Rolled | Move) -> None:
    if isinstance(result, Move):
        await send(interaction, result.card())
    elif not result.secrecy:
        await send(interaction, cards.public_card(result))
    else:
        # Anyone can open the options of a command whose first response is public.
        own = cards.blind_card(result) if result.secrecy == "blind" else cards.secret_card(result)
        await send(interaction, own, private=True)
        if result.secrecy != "me":
            await send(interaction, cards.stub_card(result))
