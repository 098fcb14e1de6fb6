"""/dietest, and the verdict that follows a test's last roll."""

from collections.abc import Iterable

from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.fairness import planned
from bot.fairness.plans import FEWEST_ROLLS, MOST_ROLLS
from bot.features.real_dice import die_names, die_tests, keypads
from bot.features.real_dice.die_test_cards import (
    AbandonTest,
    NameDie,
    PlanTest,
    ShowVerdict,
    abandon_question,
    name_form,
    postponed_card,
)
from bot.features.real_dice.die_test_store import DieTest
from bot.features.real_dice.keypad_cards import keypad_card
from bot.features.verdicts import jobs
from bot.gateway.autocomplete import Choices, complete_dice, matching, read_if_able
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import open_form, send, send_when_ready, typed_in, update
from bot.ui.card import Card, Colour


async def complete_die_name(interaction: Interaction, typed: str) -> Choices:
    return matching(
        typed, ((name, name) for name in await read_if_able(interaction, die_names.in_channel) or [])
    )


class DieTests(Cog):
    @app_commands.command(
        description="Test one real die: fix the number of rolls first, and need half as many"
    )
    @app_commands.describe(
        dice="The kind of die, such as d20",
        name="Names this one die, such as red d20",
        rolls="How many: enough to catch a modest bias unless you say",
    )
    @app_commands.autocomplete(dice=complete_dice, name=complete_die_name)
    async def dietest(
        self,
        interaction: Interaction,
        dice: str,
        name: str,
        rolls: app_commands.Range[int, FEWEST_ROLLS, MOST_ROLLS] | None = None,
    ) -> None:
        if rolls is None:
            await self.read(interaction, die_tests.check_name, dice, name)
        elif running := await self.read(interaction, die_tests.in_the_way, dice, name, rolls):
            await send(interaction, abandon_question(running, rolls), private=True)
            return
        await self._plan(interaction, dice, name, rolls)

    @on_tap(PlanTest)
    async def test_this_die(self, interaction: Interaction, tap: PlanTest) -> None:
        if tap.name:
            await self._plan(interaction, tap.dice, tap.name)
        else:
            await open_form(interaction, name_form(tap.dice))

    @on_tap(NameDie)
    async def name_die(self, interaction: Interaction, tap: NameDie) -> None:
        await self._plan(interaction, tap.dice, typed_in(interaction)[0])

    @on_tap(AbandonTest)
    async def start_over(self, interaction: Interaction, tap: AbandonTest) -> None:
        test_id = await self.write(interaction, die_tests.start_over, tap.test, tap.rolls)
        await update(interaction, Card("✔️ Started over", Colour.QUIET))
        await send(interaction, keypad_card(await self.read(interaction, keypads.for_test, test_id)))

    @on_tap(ShowVerdict)
    async def show_verdict(self, interaction: Interaction, tap: ShowVerdict) -> None:
        announced = (await self.read(interaction, die_tests.progress, tap.test)).test.verdict is not None
        await send_when_ready(interaction, _verdict(self, interaction, tap.test), private=announced)

    async def _plan(self, interaction: Interaction, dice: str, name: str, rolls: int | None = None) -> None:
        async def card() -> Card:
            # Every earlier verdict is listed, even one for which no worker was free at the time.
            for test in await self.read(interaction, die_tests.unjudged, dice, name):
                result = await self.services.workers.run(interaction.user.id, planned, test.counts or [])
                await self.write(interaction, die_tests.keep_verdict, test, result)
            test_id = await self.write(interaction, die_tests.plan, dice, name, rolls)
            return keypad_card(await self.read(interaction, keypads.for_test, test_id))

        await send_when_ready(interaction, card())


async def announce_verdicts(cog: Cog, interaction: Interaction, tests: Iterable[DieTest]) -> None:
    """Follows the reply to an entry, for each test that the entry finished."""
    for test in tests:
        if test.finished:
            try:
                card = await _verdict(cog, interaction, test.id)
            except Refusal:  # the rolls are stored all the same
                card = postponed_card(test)
            await send(interaction, card)


async def _verdict(cog: Cog, interaction: Interaction, test: int) -> Card:
    progress = await cog.read(interaction, die_tests.progress, test)
    if not progress.test.finished:
        raise Refusal("An Undo has withdrawn that verdict. `/dietest` carries the test on.")
    result, card = await cog.services.workers.run(interaction.user.id, jobs.verdict, progress)
    if not progress.test.verdict:
        await cog.write(interaction, die_tests.keep_verdict, progress.test, result)
    return card
