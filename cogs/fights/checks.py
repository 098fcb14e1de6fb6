"""/check."""

from discord import Interaction, app_commands

from bot.features.fights.cards.bonus_forms import bonus_form
from bot.features.fights.checks import actions as checks
from bot.features.fights.checks.cards import USUAL, AnswerCheck, AnswerWithBonus, check_card
from bot.gateway.autocomplete import Choices, matching
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import open_form, send, typed_in, update


async def _complete_name(interaction: Interaction, typed: str) -> Choices:
    return matching(typed, ((name, name) for name in USUAL))


class Checks(Cog):
    @app_commands.command(description="Have the whole table roll one check or saving throw")
    @app_commands.describe(
        name="Such as Perception or Dex save",
        dc="The total that succeeds",
        damage="What a failure costs, and a success: 8d6 half, or 2d6 negates",
    )
    @app_commands.autocomplete(name=_complete_name)
    async def check(
        self,
        interaction: Interaction,
        name: str,
        dc: app_commands.Range[int, 0, 999] | None = None,
        damage: str | None = None,
    ) -> None:
        await send(interaction, check_card(await self.write(interaction, checks.call_for, name, dc, damage)))

    @on_tap(AnswerCheck, AnswerWithBonus)
    async def answer(self, interaction: Interaction, tap: AnswerCheck) -> None:
        bonus = typed_in(interaction)[0] if isinstance(tap, AnswerWithBonus) else None
        standing = await self.write(interaction, checks.answer, tap.check, tap.edge, bonus)
        if not standing.bonus:
            submit = AnswerWithBonus(tap.check, tap.edge, tap.in_place)
            await open_form(interaction, bonus_form(standing.check.name, submit))
            return
        if not tap.in_place:
            await send(interaction, check_card(standing))
            return
        await update(interaction, check_card(standing))
