"""/fight, and Undo."""

from discord import Interaction, app_commands

from bot.features.fights.actions import hit_points as changing
from bot.features.fights.actions import turns
from bot.features.fights.cards import autocomplete as choices
from bot.features.fights.cards import buttons as steps
from bot.features.fights.cards import change_cards as changes
from bot.features.fights.cards.order_cards import moved_card
from bot.features.fights.cards.status_cards import status_cards
from bot.features.fights.rules.state import Fight
from bot.gateway.autocomplete import Choices, complete_target, matching, read_if_able
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send

_TARGET = "Who, such as Ogre, or Goblin 1, Goblin 2: you unless you say"


async def _complete_condition(interaction: Interaction, typed: str) -> Choices:
    return matching(typed, choices.condition_choices(await _fight(interaction), typed))


async def _fight(interaction: Interaction) -> Fight:
    state = await read_if_able(interaction, turns.show)
    return state.fight if state else Fight()


class Fighting(Cog):
    group = app_commands.Group(name="fight", description="Hit points and conditions in this channel's fight")

    @group.command(description="Deal damage, heal, or set hit points")
    @app_commands.describe(change="-7 for damage, +2d4+2 to heal, =12 to set, or temp 5", target=_TARGET)
    @app_commands.autocomplete(target=complete_target)
    async def hp(self, interaction: Interaction, change: str, target: str | None = None) -> None:
        changed = await self.write(interaction, changing.hit_points, change, target)
        if hidden := changes.hidden_card(changed):
            await send(interaction, hidden, private=True)
        await send(interaction, changes.changed_card(changed))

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
        changed = await self.write(interaction, changing.condition, text, target, rounds)
        await send(interaction, changes.changed_card(changed))

    @group.command(description="Take a fighter out of the order")
    @app_commands.describe(target="Who leaves the fight")
    @app_commands.autocomplete(target=complete_target)
    async def remove(self, interaction: Interaction, target: str) -> None:
        await send(interaction, changes.changed_card(await self.write(interaction, changing.remove, target)))

    @group.command(description="Move a fighter in the order, as to break a tie")
    @app_commands.describe(target="Who moves", before="Whom they go just ahead of: last unless you say")
    @app_commands.autocomplete(target=complete_target, before=complete_target)
    async def move(self, interaction: Interaction, target: str, before: str | None = None) -> None:
        await send(interaction, moved_card(await self.write(interaction, changing.move, target, before)))

    @group.command(description="Privately see every number that you may")
    async def status(self, interaction: Interaction) -> None:
        for card in status_cards(*await self.read(interaction, turns.status)):
            await send(interaction, card, private=True)

    @on_tap(steps.Undo)
    async def undo(self, interaction: Interaction, tap: steps.Undo) -> None:
        await send(interaction, changes.undone_card(await self.write(interaction, changing.undo, tap.effect)))
