"""/initiative, and the buttons of the turn order."""

from discord import Interaction, app_commands

from bot.features.fights.actions import entering, passing_turns
from bot.features.fights.actions.entering import Entered, JoinAnswers
from bot.features.fights.actions.identifying import InitiativeOptions
from bot.features.fights.actions.typed import rolled_at_the_table
from bot.features.fights.cards import fight_buttons, order_cards
from bot.features.fights.cards.bonus_forms import ANSWERED, score_question
from bot.features.fights.cards.entry_cards import (
    JoinAs,
    JoinWithBonus,
    entered_card,
    hidden_card,
    join_as,
    join_form,
)
from bot.features.fights.cards.order_cards import reordered_cards
from bot.features.fights.cards.status_cards import remembered_card
from bot.features.fights.cards.summary_cards import cleared_card
from bot.gateway.autocomplete import complete_dice, complete_player
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import open_form, send, send_all, typed_in, update
from bot.table.choices import Meaning


class Initiative(Cog):
    @app_commands.command(description="Roll into this channel's fight, or show its turn order")
    @app_commands.describe(
        dice="Such as d20+2, 3#d20+2 for three monsters, or a number that was rolled at the table",
        name="Who it is for: you unless you say",
        hp="Hit points, such as 22, or 2d6 for each monster. A monster's stay hidden",
        ac="Armour class. A monster's stays hidden",
        attacks="Such as d20+4 for d6+2 scimitar, with ; between several. Or paste its actions",
        player="Whose character it is, or monster",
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
        options = InitiativeOptions(dice, name, hp, ac, attacks, player)
        if options == InitiativeOptions():
            await send(interaction, order_cards.order_card(await self.read(interaction, passing_turns.show)))
            return
        entered = await self.write(interaction, entering.enter, options)
        if not isinstance(entered, Entered):
            await send(interaction, remembered_card(entered), private=True)
            return
        if hidden := hidden_card(entered):
            await send(interaction, hidden, private=True)
        await send(interaction, entered_card(entered))

    @on_tap(fight_buttons.Join, JoinWithBonus)
    async def join(self, interaction: Interaction, tap: fight_buttons.Join) -> None:
        answers = JoinAnswers(*typed_in(interaction)) if isinstance(tap, JoinWithBonus) else None
        if answers and (
            question := score_question(answers.bonus, lambda bonus: join_as(tap, bonus, answers))
        ):
            await send(interaction, question, private=True)
            return
        entered = await self.write(interaction, entering.join, tap.fight, answers)
        if isinstance(entered, JoinAnswers):
            await open_form(interaction, join_form(tap, entered))
        elif not tap.in_place or entered.state.fight.begun:
            await send(interaction, entered_card(entered))
        else:
            await update(interaction, entered_card(entered))

    @on_tap(JoinAs)
    async def join_as(self, interaction: Interaction, tap: JoinAs) -> None:
        answers = JoinAnswers(f"{tap.bonus:+}", tap.hp or "", "" if tap.ac is None else str(tap.ac))
        entered = await self.write(interaction, entering.join, tap.fight, answers)
        assert isinstance(entered, Entered)
        await update(interaction, ANSWERED)
        await send(interaction, entered_card(entered))

    @on_tap(fight_buttons.Begin)
    async def begin(self, interaction: Interaction, tap: fight_buttons.Begin) -> None:
        await send_all(
            interaction, reordered_cards(await self.write(interaction, passing_turns.begin, tap.step))
        )

    @on_tap(fight_buttons.NextTurn)
    async def next_turn(self, interaction: Interaction, tap: fight_buttons.NextTurn) -> None:
        await send_all(
            interaction, reordered_cards(await self.write(interaction, passing_turns.next_turn, tap.step))
        )

    @on_tap(fight_buttons.Back)
    async def back(self, interaction: Interaction, tap: fight_buttons.Back) -> None:
        await send_all(
            interaction, reordered_cards(await self.write(interaction, passing_turns.back, tap.step))
        )

    @on_tap(fight_buttons.Clear)
    async def ask_to_clear(self, interaction: Interaction, tap: fight_buttons.Clear) -> None:
        state = await self.read(interaction, passing_turns.about_to_clear, tap.fight)
        await send(interaction, order_cards.clear_question(state), private=True)

    @on_tap(order_cards.ClearNow)
    async def clear(self, interaction: Interaction, tap: order_cards.ClearNow) -> None:
        summary = await self.write(interaction, passing_turns.clear, tap.fight)
        await update(interaction, order_cards.ENDED)
        await send(interaction, cleared_card(summary))

    @on_tap(order_cards.KeepFighting)
    async def keep_fighting(self, interaction: Interaction, tap: order_cards.KeepFighting) -> None:
        await update(interaction, order_cards.KEPT)

    def other_meaning(self, interaction: Interaction, typed: str) -> Meaning | None:
        return None if rolled_at_the_table(typed) is None else "rolled at the table"
