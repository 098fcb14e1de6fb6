"""/character, /party and /rest."""

from discord import Attachment, Interaction, app_commands

from bot.dnd.classes import MAX_LEVEL
from bot.dnd.creature_files import MAX_FILE_BYTES, MAX_SECONDS, TOO_LARGE, is_pdf, read_creature_file
from bot.dnd.stock import StockClass
from bot.errors import Refusal
from bot.features.characters import own_characters, party, playing, resting
from bot.features.characters.cards import own_cards, panel_cards, party_cards
from bot.gateway.autocomplete import Choices, matching, read_if_able
from bot.gateway.cog import Cog, on_tap
from bot.gateway.memory import Cache
from bot.gateway.responding import chosen, open_form, send, send_when_ready, typed_in, update
from bot.gateway.services import Services
from bot.ui.card import Card
from cogs.rolling import show


async def complete_own(interaction: Interaction, typed: str) -> Choices:
    characters = await read_if_able(interaction, own_characters.all_own) or []
    to_use = interaction.command is not None and interaction.command.name == "use"
    return matching(typed, own_cards.name_choices(characters, or_nobody=to_use))


class Characters(Cog):
    group = app_commands.Group(name="character", description="Your D&D characters")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._refused_texts: Cache[int, str] = services.memory.cache(100)

    @group.command(
        name="import", description="Play your character here, from its sheet. Again for a level-up"
    )
    @app_commands.describe(file="A PDF from D&D Beyond, or Wizards' fillable sheet. With none, you paste it")
    async def import_(self, interaction: Interaction, file: Attachment | None = None) -> None:
        if file:
            await send_when_ready(interaction, self._import_file(interaction, file), private=True)
        else:
            await open_form(interaction, own_cards.text_form())

    @group.command(description="Make a stock character, to play at once or to edit")
    @app_commands.rename(character_class="class")
    @app_commands.describe(character_class="Which class", level="From 1 to 20", name="What it is called")
    async def new(
        self,
        interaction: Interaction,
        character_class: StockClass,
        level: app_commands.Range[int, 1, MAX_LEVEL],
        name: str | None = None,
    ) -> None:
        saved = await self.write(interaction, own_characters.new, character_class, level, name)
        await send(interaction, own_cards.saved_card(saved), private=True)

    @group.command(name="show", description="Your character's hit points, slots and rolls to tap")
    async def show_(self, interaction: Interaction) -> None:
        await send(
            interaction, panel_cards.panel_card(await self.read(interaction, playing.panel)), private=True
        )

    @group.command(description="Choose whom you play in this channel")
    @app_commands.describe(name="One of your characters, or nobody")
    @app_commands.autocomplete(name=complete_own)
    async def use(self, interaction: Interaction, name: str) -> None:
        await send(
            interaction,
            own_cards.chosen_card(await self.write(interaction, own_characters.use, name)),
            private=True,
        )

    @group.command(description="Remove one of your characters")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=complete_own)
    async def remove(self, interaction: Interaction, name: str) -> None:
        character = await self.read(interaction, own_characters.find, name)
        await send(interaction, own_cards.remove_question(character), private=True)

    @on_tap(own_cards.Remove)
    async def confirm_removal(self, interaction: Interaction, tap: own_cards.Remove) -> None:
        await update(
            interaction,
            own_cards.removed_card(await self.write(interaction, own_characters.remove, tap.character)),
        )

    @on_tap(panel_cards.Edit)
    async def edit(self, interaction: Interaction, tap: panel_cards.Edit) -> None:
        text = await self.read(interaction, own_characters.text_to_edit, tap.character)
        await open_form(interaction, own_cards.text_form(text, tap.character))

    @on_tap(own_cards.Retype)
    async def retype(self, interaction: Interaction, tap: own_cards.Retype) -> None:
        text = self._refused_texts.get(tap.held or 0)
        if tap.held and not text:
            raise Refusal("I no longer have that text. Start again from `/character import`, or from Edit.")
        await open_form(interaction, own_cards.text_form(text or "", tap.character))

    @on_tap(own_cards.Submit)
    async def submit(self, interaction: Interaction, tap: own_cards.Submit) -> None:
        await send_when_ready(interaction, self._save_text(interaction, tap.character), private=True)

    @on_tap(own_cards.UndoChange)
    async def undo(self, interaction: Interaction, tap: own_cards.UndoChange) -> None:
        saved = await self.write(interaction, own_characters.undo, tap.character, tap.change)
        await update(interaction, own_cards.saved_card(saved))

    @on_tap(panel_cards.ShowPanel)
    async def show_panel(self, interaction: Interaction, tap: panel_cards.ShowPanel) -> None:
        panel = await self.read(interaction, playing.panel, tap.character)
        await send(interaction, panel_cards.panel_card(panel), private=True)

    @on_tap(panel_cards.SetEdge)
    async def set_edge(self, interaction: Interaction, tap: panel_cards.SetEdge) -> None:
        panel = await self.read(interaction, playing.panel, tap.character)
        await update(interaction, panel_cards.panel_card(panel, tap.edge))

    @on_tap(panel_cards.RollButton, panel_cards.RollMenu)
    async def roll(
        self, interaction: Interaction, tap: panel_cards.RollButton | panel_cards.RollMenu
    ) -> None:
        key = tap.key if isinstance(tap, panel_cards.RollButton) else chosen(interaction)[0]
        rolled, panel = await self.write(interaction, playing.roll_tapped, tap.character, key, tap.edge)
        await update(interaction, panel_cards.panel_card(panel))
        await show(interaction, rolled)

    @on_tap(panel_cards.CountMenu)
    async def count(self, interaction: Interaction, tap: panel_cards.CountMenu) -> None:
        what, spend = panel_cards.counted(chosen(interaction)[0])
        panel = await self.write(interaction, playing.count, tap.character, what, spend=spend)
        await update(interaction, panel_cards.panel_card(panel))

    async def _import_file(self, interaction: Interaction, file: Attachment) -> Card:
        book = await self.read(interaction, own_characters.book)
        workers, user = self.services.workers, interaction.user.id
        try:
            if file.size > MAX_FILE_BYTES:
                raise Refusal(TOO_LARGE)
            with workers.room_for_file(user, file.size):
                data = await file.read()
                creature = await workers.run(user, read_creature_file, data, book, seconds=MAX_SECONDS)
        except Refusal as refusal:
            return own_cards.file_refused_card(refusal)
        saved = await self.write(
            interaction, own_characters.import_creature, creature, whole_sheet=is_pdf(data)
        )
        return own_cards.saved_card(saved)

    async def _save_text(self, interaction: Interaction, edited: int | None) -> Card:
        text = "\n".join(typed_in(interaction))
        try:
            creature = await self.read(interaction, own_characters.read_text, text)
            if edited:
                return own_cards.saved_card(
                    await self.write(interaction, own_characters.edit, edited, creature)
                )
            saved = await self.write(interaction, own_characters.import_creature, creature, whole_sheet=False)
            return own_cards.saved_card(saved)
        except Refusal as refusal:
            self._refused_texts.keep(interaction.id, text, self.request(interaction))
            return own_cards.text_refused_card(refusal, edited, interaction.id)


class Party(Cog):
    rest = app_commands.Group(name="rest", description="Rest this channel's party")

    @app_commands.command(name="party", description="This channel's characters, with their hit points")
    async def show_party(self, interaction: Interaction) -> None:
        await send(interaction, party_cards.party_card(await self.read(interaction, party.members)))

    @on_tap(party_cards.JoinParty)
    async def join(self, interaction: Interaction, _: party_cards.JoinParty) -> None:
        await update(interaction, party_cards.party_card(await self.write(interaction, party.join)))

    @on_tap(party_cards.AwayMenu)
    async def mark_away(self, interaction: Interaction, _: party_cards.AwayMenu) -> None:
        signed_id = int(chosen(interaction)[0])
        members = await self.write(interaction, party.mark_away, abs(signed_id), signed_id < 0)
        await update(interaction, party_cards.party_card(members))

    @rest.command(description="An hour's rest, in which each player taps to spend hit dice")
    async def short(self, interaction: Interaction) -> None:
        await self.begin_rest(interaction, party_cards.BeginRest("short"))

    @rest.command(description="A night's rest, which brings back hit points, slots and uses")
    async def long(self, interaction: Interaction) -> None:
        await self.begin_rest(interaction, party_cards.BeginRest("long"))

    @on_tap(party_cards.BeginRest)
    async def begin_rest(self, interaction: Interaction, tap: party_cards.BeginRest) -> None:
        await send(
            interaction, party_cards.rest_card(await self.write(interaction, resting.begin, tap.length))
        )

    @on_tap(party_cards.SpendHitDie)
    async def spend_hit_die(self, interaction: Interaction, tap: party_cards.SpendHitDie) -> None:
        await update(
            interaction, party_cards.rest_card(await self.write(interaction, resting.spend_hit_die, tap.rest))
        )

    @on_tap(party_cards.UndoRest)
    async def undo_rest(self, interaction: Interaction, tap: party_cards.UndoRest) -> None:
        await update(
            interaction,
            party_cards.rest_card(await self.write(interaction, resting.undo, tap.rest, tap.step)),
        )
