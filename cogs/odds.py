"""/odds, /simulate and /balance."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.engine.dropping_a_target import MAX_TARGET_HP
from bot.engine.simulation import DEFAULT_ROLLS, MAX_SEED, MAX_SIMULATED_ROLLS
from bot.features.odds import jobs, targets
from bot.features.odds.against_target import odds_against
from bot.features.odds.balancing import DEFAULT_HIGH, DEFAULT_LOW, DEFAULT_RISK, MAX_HP, goal_of
from bot.features.odds.typed_options import offering_rolls
from bot.gateway.autocomplete import Choices, complete_dice, matching, read_if_able
from bot.gateway.cog import Cog
from bot.gateway.responding import send_when_ready
from bot.table.dice import read_dice
from bot.ui.card import Card


async def complete_creature(interaction: Interaction, typed: str) -> Choices:
    return matching("", await read_if_able(interaction, targets.target_choices, typed) or [])


class OddsCommands(Cog):
    @app_commands.command(
        description="Exact odds and a chart, such as for doubles, 4d6 at least one six, or d20+7 for 2d6+4"
    )
    @app_commands.describe(
        dice="A roll, question or attack, or up to four with ; between them",
        private="Only you see it",
        hp="The target's hit points, for the chance to drop it",
        ac="The target's armour class, where an attack gives none",
        save="The target's bonus to save, where a save gives none",
        target="A monster or a fighter, whose armour class, saves, defences and hit points then count",
    )
    @app_commands.autocomplete(dice=complete_dice, target=complete_creature)
    async def odds(
        self,
        interaction: Interaction,
        dice: str,
        private: bool = False,
        hp: Range[int, 1, MAX_TARGET_HP] | None = None,
        ac: Range[int, 0, jobs.MAX_AC] | None = None,
        save: Range[int, -jobs.MAX_SAVE_BONUS, jobs.MAX_SAVE_BONUS] | None = None,
        target: str | None = None,
    ) -> None:
        if target:
            asked = await self.read(interaction, targets.read_question, dice, target)
            work = self.in_worker(
                interaction, odds_against, asked.deeds, asked.tips, asked.matchup, hp, ac, save
            )
            await send_when_ready(interaction, work, private=private or asked.hidden)
            return

        async def card() -> Card:
            read = await self.read(interaction, read_dice, dice, for_odds=True, with_tips=True)
            return await self.in_worker(interaction, jobs.odds, read.parts, read.tips, hp, ac, save)

        await send_when_ready(interaction, card(), private=private)

    @app_commands.command(description="Roll many times and compare with the exact odds. Nothing is stored")
    @app_commands.describe(
        dice="One roll or question",
        rolls="How many times: 10,000 unless you say",
        seed="The same seed gives the same run",
        private="Only you see it",
    )
    @app_commands.autocomplete(dice=complete_dice)
    async def simulate(
        self,
        interaction: Interaction,
        dice: str,
        rolls: Range[int, 1, MAX_SIMULATED_ROLLS] = DEFAULT_ROLLS,
        seed: Range[int, 0, MAX_SEED] | None = None,
        private: bool = False,
    ) -> None:
        async def card() -> Card:
            with offering_rolls(dice):
                read = await self.read(interaction, read_dice, dice, for_odds=True)
            return await self.in_worker(interaction, jobs.simulation, read.one(), rolls, seed)

        await send_when_ready(interaction, card(), private=private)

    @app_commands.command(description="For a GM: damage dice that frighten a character without killing them")
    @app_commands.describe(
        hp="The character's hit points",
        risk=f"The most often that one hit may drop them, in percent: {DEFAULT_RISK} unless you say",
        low=f"The least that a hit should take, in percent of hp: {DEFAULT_LOW} unless you say",
        high=f"The most that a hit should take, in percent of hp: {DEFAULT_HIGH} unless you say",
        dice="Weigh this attack instead of suggesting one",
    )
    @app_commands.autocomplete(dice=complete_dice)
    async def balance(
        self,
        interaction: Interaction,
        hp: Range[int, 1, MAX_HP],
        risk: Range[float, 0, 100] = DEFAULT_RISK,
        low: Range[float, 0, 100] | None = None,
        high: Range[float, 0, 100] | None = None,
        dice: str | None = None,
    ) -> None:
        async def card() -> Card:
            attack = (await self.read(interaction, read_dice, dice)).one() if dice else None
            return await self.in_worker(interaction, jobs.balance, goal_of(hp, risk, low, high), attack)

        await send_when_ready(interaction, card(), private=True)
