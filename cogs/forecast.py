"""/forecast."""

from discord import Interaction, app_commands

from bot.features.fights.cards.entry_cards import entered_card, hidden_card
from bot.features.forecast import actions, jobs
from bot.features.forecast.lineup import Tactics
from bot.features.forecast.taps import ForecastAgain, ForecastDetails, StartFight
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, send_when_ready, update, update_when_ready
from bot.ui.card import Card
from cogs.monsters import complete_monsters


class Forecasting(Cog):
    @app_commands.command(description="How likely is this encounter to kill my players? Only you see it")
    @app_commands.describe(
        monsters="Such as 3 goblins, ogre. Leave it out to play on from the fight that is running",
        party="Stock characters, such as 4 level 3. Leave it out for this channel's party, as it stands",
        tactics="spread: monsters pick targets at random. focus: they gang up on the weakest",
    )
    @app_commands.autocomplete(monsters=complete_monsters)
    async def forecast(
        self,
        interaction: Interaction,
        monsters: str | None = None,
        party: str | None = None,
        tactics: Tactics = "spread",
    ) -> None:
        async def card() -> Card:
            if monsters:
                question = await self.write(interaction, actions.of_list, monsters, party, tactics)
            else:
                question = await self.read(interaction, actions.of_running_fight, party, tactics)
            return await self.in_worker(interaction, jobs.with_variations, question)

        await send_when_ready(interaction, card(), private=True)

    @on_tap(ForecastAgain)
    async def again(self, interaction: Interaction, tap: ForecastAgain) -> None:
        async def card() -> Card:
            question = await self.read(
                interaction, actions.of_button, tap.monsters, tap.party, tap.tactics, tap.varied
            )
            return await self.in_worker(interaction, jobs.with_variations, question)

        await update_when_ready(interaction, card())

    @on_tap(ForecastDetails)
    async def details(self, interaction: Interaction, tap: ForecastDetails) -> None:
        async def card() -> Card:
            if tap.monsters:
                question = await self.read(
                    interaction, actions.of_button, tap.monsters, tap.party, tap.tactics
                )
            else:
                question = await self.read(interaction, actions.of_running_fight, None, tap.tactics)
            return await self.in_worker(interaction, jobs.details, question)

        await send_when_ready(interaction, card(), private=True)

    @on_tap(StartFight)
    async def start(self, interaction: Interaction, tap: StartFight) -> None:
        entered = await self.write(interaction, actions.start_fight, tap.monsters)
        # In the forecast's place, so that it cannot be started twice.
        await update(interaction, hidden_card(entered) or Card("The fight is on."))
        await send(interaction, entered_card(entered))
