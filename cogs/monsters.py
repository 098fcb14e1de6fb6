"""/monster."""

from discord import Interaction, app_commands

from bot.dnd.creature import Creature
from bot.errors import Refusal
from bot.features.monsters import cards, choices, library
from bot.gateway.autocomplete import Choices, matching, read_if_able
from bot.gateway.cog import Cog, on_tap
from bot.gateway.memory import Cache
from bot.gateway.responding import open_form, send, typed_in, update
from bot.gateway.services import Services


async def complete_monsters(interaction: Interaction, typed: str) -> Choices:
    return matching("", await read_if_able(interaction, choices.list_choices, typed) or [])


async def complete_monster(interaction: Interaction, typed: str) -> Choices:
    return matching("", await read_if_able(interaction, choices.name_choices, typed) or [])


async def complete_own_monster(interaction: Interaction, typed: str) -> Choices:
    return matching("", await read_if_able(interaction, choices.own_choices, typed) or [])


class Monsters(Cog):
    group = app_commands.Group(name="monster", description="The D&D books' monsters, and your own")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._refused: Cache[int, str] = services.memory.cache(100)  # pasted blocks, to put back in the form
        self._gone: Cache[int, Creature] = services.memory.cache(200)  # replaced or removed, for Undo

    @group.command(description="A monster's figures and actions, for your eyes only")
    @app_commands.describe(name="From the books, or one of your own")
    @app_commands.autocomplete(name=complete_monster)
    async def show(self, interaction: Interaction, name: str) -> None:
        monster, book = await self.read(interaction, library.look_up, name)
        await send(interaction, cards.monster_card(monster, book), private=True)

    @group.command(description="Paste a stat block, to keep as your own monster in every channel")
    async def add(self, interaction: Interaction) -> None:
        await open_form(interaction, cards.block_form())

    @on_tap(cards.SendBlock)
    async def send_block(self, interaction: Interaction, _: cards.SendBlock) -> None:
        text = "\n".join(typed_in(interaction)).strip()
        try:
            await self._keep(interaction, await self.read(interaction, library.read_block, text))
        except Refusal as refusal:
            self._refused.keep(interaction.id, text, self.request(interaction))
            await send(interaction, cards.refused_card(refusal, interaction.id), private=True)

    @on_tap(cards.MendBlock)
    async def mend(self, interaction: Interaction, tap: cards.MendBlock) -> None:
        await open_form(interaction, cards.block_form(self._refused.get(tap.held) or ""))

    @on_tap(cards.EditMonster)
    async def edit(self, interaction: Interaction, tap: cards.EditMonster) -> None:
        monster, _ = await self.read(interaction, library.look_up, tap.name)
        await open_form(interaction, cards.edit_form(monster))

    @group.command(description="Remove a monster of your own")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=complete_own_monster)
    async def remove(self, interaction: Interaction, name: str) -> None:
        monster = await self.write(interaction, library.remove, name)
        self._gone.keep(interaction.id, monster, self.request(interaction))
        await send(interaction, cards.removed_card(monster, interaction.id), private=True)

    @on_tap(cards.RestoreMonster)
    async def restore(self, interaction: Interaction, tap: cards.RestoreMonster) -> None:
        if not (monster := self._gone.get(tap.held)):
            raise Refusal("I no longer have that version. `/monster add` takes it again.")
        await self._keep(interaction, monster)

    async def _keep(self, interaction: Interaction, monster: Creature) -> None:
        added = await self.write(interaction, library.add, monster)
        if added.replaced:
            self._gone.keep(interaction.id, added.replaced, self.request(interaction))
        card = cards.added_card(added, interaction.id)
        await (update(interaction, card) if interaction.message else send(interaction, card, private=True))
