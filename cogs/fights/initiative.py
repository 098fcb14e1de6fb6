"""/initiative, and the buttons of the turn order."""

from discord import Interaction, app_commands

from bot.features.fights.actions import entering, turns
from bot.features.fights.actions.remembered import Character
from bot.features.fights.actions.typed import rolled_at_the_table
from bot.features.fights.cards import buttons as steps
from bot.features.fights.cards import order_cards as order
from bot.features.fights.cards.entry_cards import JoinWithBonus, entered_card, hidden_card, join_form
from bot.features.fights.cards.status_cards import remembered_card
from bot.gateway.autocomplete import complete_dice, complete_player
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import open_form, send, typed_in, update
from bot.table.choices import Meaning


class Initiative(Cog):
    @app_commands.command(description="Roll into this channel's fight, or show its turn order")
    @app_commands.describe(
        dice="Such as d20+2, 3#d20+2 for three monsters, or a number that was rolled at the table",
        name="Who it is for: you unless you say",
        hp="Hit points, such as 22, or 2d6 for each monster. A monster's stay hidden",
        ac="Armour class. A monster's stays hidden",
        attacks="Such as d20+4 for d6+2 scimitar, with ; between several. Or paste its actions",
        player="Whose character it is, if it is not a monster",
    )
    @app_commands.autocomplete(dice=complete_dice, attacks=complete_dice, player=complete_player)
    async def initiative(
        self,
        interaction: Interaction,
        dice: str | None = None,
        name: str | None = None,
        hp: str | None = None,
        ac: app_commands.Range[int, 0, 999] | None = None,
        attacks: str | None = None,
        player: str | None = None,
    ) -> None:
        options = entering.Options(dice, name, hp, ac, attacks, player)
        if options == entering.Options():
            await send(interaction, order.order_card(await self.read(interaction, turns.show)))
            return
        entered = await self.write(interaction, entering.enter, options)
        if isinstance(entered, Character):
            await send(interaction, remembered_card(entered), private=True)
            return
        if hidden := hidden_card(entered):
            await send(interaction, hidden, private=True)
        await send(interaction, entered_card(entered))

    @on_tap(steps.Join, JoinWithBonus)
    async def join(self, interaction: Interaction, tap: steps.Join) -> None:
        form = typed_in(interaction) if isinstance(tap, JoinWithBonus) else []
        if not (entered := await self.write(interaction, entering.join, tap.fight, *form)):
            await open_form(interaction, join_form(tap))
        elif not tap.in_place or entered.state.fight.begun:
            await send(interaction, entered_card(entered))
        else:
            await update(interaction, entered_card(entered))

    @on_tap(steps.Begin)
    async def begin(self, interaction: Interaction, tap: steps.Begin) -> None:
        await send(interaction, order.turn_card(await self.write(interaction, turns.begin, tap.step)))

    @on_tap(steps.NextTurn)
    async def next_turn(self, interaction: Interaction, tap: steps.NextTurn) -> None:
        await send(interaction, order.turn_card(await self.write(interaction, turns.next_turn, tap.step)))

    @on_tap(steps.Back)
    async def back(self, interaction: Interaction, tap: steps.Back) -> None:
        await send(interaction, order.turn_card(await self.write(interaction, turns.back, tap.step)))

    @on_tap(steps.Clear)
    async def ask_to_clear(self, interaction: Interaction, tap: steps.Clear) -> None:
        state = await self.read(interaction, turns.about_to_clear, tap.fight)
        await send(interaction, order.clear_question(state), private=True)

    @on_tap(order.ClearNow)
    async def clear(self, interaction: Interaction, tap: order.ClearNow) -> None:
        fight = await self.write(interaction, turns.clear, tap.fight)
        await update(interaction, order.ENDED)
        await send(interaction, order.cleared_card(fight))

    @on_tap(order.KeepFighting)
    async def keep_fighting(self, interaction: Interaction, tap: order.KeepFighting) -> None:
        await update(interaction, order.KEPT)

    def other_meaning(self, interaction: Interaction, typed: str) -> Meaning | None:
        return None if rolled_at_the_table(typed) is None else "rolled at the table"
