"""/check."""

from discord import Interaction, app_commands

from bot.features.fights.cards.bonus_forms import ANSWERED, bonus_form, score_question
from bot.features.fights.cards.ruling_cards import new_question_card
from bot.features.fights.checks import actions as checks
from bot.features.fights.checks.cards import USUAL, AnswerAs, AnswerCheck, AnswerWithBonus, check_card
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
        typed = typed_in(interaction)[0] if isinstance(tap, AnswerWithBonus) else None
        if question := score_question(typed or "", lambda bonus: AnswerAs(tap.check, tap.edge, bonus)):
            await send(interaction, question, private=True)
            return
        opened = await self.write(interaction, checks.answer, tap.check, tap.edge, typed)
        if not opened.bonus:
            submit = AnswerWithBonus(tap.check, tap.edge, tap.in_place)
            await open_form(interaction, bonus_form(opened.check.name, submit))
        elif tap.in_place:
            await update(interaction, check_card(opened))
        else:
            await send(interaction, check_card(opened))
        await _ask_what_is_left(interaction, opened)

    @on_tap(AnswerAs)
    async def answer_as(self, interaction: Interaction, tap: AnswerAs) -> None:
        opened = await self.write(interaction, checks.answer, tap.check, tap.edge, f"{tap.bonus:+}")
        await update(interaction, ANSWERED)
        await send(interaction, check_card(opened))
        await _ask_what_is_left(interaction, opened)


async def _ask_what_is_left(interaction: Interaction, opened: checks.OpenCheck) -> None:
    if opened.changed and opened.changed.asks:
        await send(interaction, new_question_card(opened.changed))
