"""/fight."""

from discord import Interaction, app_commands

from bot.features.fights.actions import entering, hit_points, laying_conditions, passing_turns, store
from bot.features.fights.cards import change_cards, completions, entry_cards, order_cards
from bot.features.fights.cards.status_cards import status_cards
from bot.features.fights.rules.fight_state import Fight
from bot.gateway.autocomplete import Choices, complete_target, matching, read_if_able
from bot.gateway.cog import Cog
from bot.gateway.responding import send, send_all
from cogs.monsters import complete_monsters

_TARGET = "Who, such as Ogre, or Goblin 1, Goblin 2: you unless you say"


async def _complete_condition(interaction: Interaction, typed: str) -> Choices:
    state = await read_if_able(interaction, store.fight_or_party)
    return matching(typed, completions.condition_choices(state.fight if state else Fight(), typed))


class Fighting(Cog):
    group = app_commands.Group(name="fight", description="Monsters, hit points and conditions")

    @group.command(description="Roll monsters from the books, or your own, into the fight")
    @app_commands.describe(monsters="Such as 3 goblins, ogre")
    @app_commands.autocomplete(monsters=complete_monsters)
    async def add(self, interaction: Interaction, monsters: str) -> None:
        entered = await self.write(interaction, entering.add_monsters, monsters)
        if hidden := entry_cards.hidden_card(entered):
            await send(interaction, hidden, private=True)
        await send(interaction, entry_cards.entered_card(entered))

    @group.command(description="Deal damage, heal, or set hit points")
    @app_commands.describe(
        change="-7 for damage, +2d4+2 to heal, =12 to set, temp 5, or stable", target=_TARGET
    )
    @app_commands.autocomplete(target=complete_target)
    async def hp(self, interaction: Interaction, change: str, target: str | None = None) -> None:
        changed = await self.write(interaction, hit_points.change, change, target)
        if hidden := change_cards.hidden_card(changed):
            await send(interaction, hidden, private=True)
        await send_all(interaction, change_cards.changed_cards(changed))

    @group.command(description="Put a condition on a fighter, or end one")
    @app_commands.describe(
        text="Such as prone. To end it: end prone", target=_TARGET, rounds="How long it lasts, from this turn"
    )
    @app_commands.autocomplete(text=_complete_condition, target=complete_target)
    async def condition(
        self,
        interaction: Interaction,
        text: str,
        target: str | None = None,
        rounds: app_commands.Range[int, 1, 999] | None = None,
    ) -> None:
        changed = await self.write(interaction, laying_conditions.lay_or_end, text, target, rounds)
        await send_all(interaction, change_cards.changed_cards(changed))

    @group.command(description="Take a fighter out of the order")
    @app_commands.describe(target="Who leaves the fight")
    @app_commands.autocomplete(target=complete_target)
    async def remove(self, interaction: Interaction, target: str) -> None:
        result = await self.write(interaction, passing_turns.remove, target)
        if isinstance(result, passing_turns.Reordered):
            await send_all(interaction, order_cards.reordered_cards(result))
        else:
            await send(interaction, order_cards.clear_question(result), private=True)

    @group.command(description="Move a fighter in the order, as to break a tie")
    @app_commands.describe(target="Who moves", before="Whom they go just ahead of: last unless you say")
    @app_commands.autocomplete(target=complete_target, before=complete_target)
    async def move(self, interaction: Interaction, target: str, before: str | None = None) -> None:
        await send_all(
            interaction,
            order_cards.reordered_cards(await self.write(interaction, passing_turns.move, target, before)),
        )

    @group.command(description="Privately see every number that you may")
    async def status(self, interaction: Interaction) -> None:
        cards = status_cards(*await self.read(interaction, passing_turns.status))
        await send_all(interaction, cards, private=True)
