"""/fairness and /dietest."""

from collections.abc import Iterable
from typing import Literal

from discord import Attachment, Forbidden, Interaction, NotFound, app_commands
from msgspec import Struct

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
from bot.features.verdicts import jobs, question
from bot.features.verdicts.buttons import AskAboutDie, ChannelDetails, FileDetails, JudgeAs
from bot.gateway.autocomplete import Choices, complete_dice, complete_player, matching, read_if_able
from bot.gateway.cog import Cog, on_tap
from bot.gateway.memory import Cache
from bot.gateway.responding import open_form, send, send_when_ready, typed_in, update
from bot.gateway.services import Services
from bot.logs.log import MAX_BYTES, TOO_LARGE
from bot.table.dice import read_dice
from bot.table.stored.rolls import Source
from bot.ui.card import Card, Colour
from cogs.recaps import player_with_rolls

_FILE_IS_GONE = "I store no file, and no longer have that one. Send it to `/fairness` again."


async def complete_die_name(interaction: Interaction, typed: str) -> Choices:
    return matching(
        typed, ((name, name) for name in await read_if_able(interaction, die_names.in_channel) or [])
    )


class _Upload(Struct, frozen=True):
    """Discord keeps the file itself, for a while."""

    file: Attachment
    column: str | None
    by: str | None
    skip_impossible: bool


class Fairness(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._uploads: Cache[int, tuple[_Upload, Card]] = services.memory.cache(200)

    @app_commands.command(
        description="Are our dice rigged? This channel's rolls, or a file's, against theory"
    )
    @app_commands.describe(
        dice="A die, such as d20, a roll, such as 2d6, or what to count, such as 2d6=8, doubles or nat 1",
        player="Only this player's rolls",
        scope="All history, or only the latest session",
        source="The bot's dice or physical ones: each that has rolls unless you say",
        name="One physical die, as named in /record",
        file="A text, CSV or xlsx log to judge instead. It is not stored",
        column="The file's column that holds the rolls",
        by="A column of the file, for a report on each of its values, or none to pool everything",
        skip_impossible="Leave out the file's values that the dice cannot show",
    )
    @app_commands.autocomplete(dice=complete_dice, player=complete_player, name=complete_die_name)
    async def fairness(
        self,
        interaction: Interaction,
        dice: str | None = None,
        player: str | None = None,
        scope: Literal["all", "session"] = "all",
        source: Source | None = None,
        name: str | None = None,
        file: Attachment | None = None,
        column: str | None = None,
        by: str | None = None,
        skip_impossible: bool = False,
    ) -> None:
        if file and (player or source or name or scope != "all"):
            raise Refusal(
                "A file is judged by itself. It takes only `dice`, `column`, `by` and `skip_impossible`."
            )
        if file:
            upload = _Upload(file, column, by, skip_impossible)
            await send_when_ready(interaction, self._judge_file(interaction, upload, dice))
            return
        if column or by or skip_impossible:
            option = "column" if column else "by" if by else "skip_impossible"
            raise Refusal(f"`{option}` says how to read a `file`, and there is none.")
        report = self._judge_channel(interaction, dice, player, scope == "session", source, name)
        await send_when_ready(interaction, report)

    @on_tap(AskAboutDie)
    async def ask_about_die(self, interaction: Interaction, tap: AskAboutDie) -> None:
        await send_when_ready(interaction, self._judge_channel(interaction, name=tap.name))

    @on_tap(ChannelDetails)
    async def channel_details(self, interaction: Interaction, tap: ChannelDetails) -> None:
        async def card() -> Card:
            asked = tap.question(self.request(interaction).channel)
            asked = await self.read(interaction, question.fairness_again, asked, tap.session)
            return await self.in_worker(interaction, jobs.channel_details, self.services.database.path, asked)

        await send_when_ready(interaction, card(), private=True)

    @on_tap(FileDetails)
    async def file_details(self, interaction: Interaction, tap: FileDetails) -> None:
        _, details = self._held(tap.upload)
        await send(interaction, details, private=True)

    @on_tap(JudgeAs)
    async def judge_as(self, interaction: Interaction, tap: JudgeAs) -> None:
        upload, _ = self._held(tap.upload)
        await send_when_ready(interaction, self._judge_file(interaction, upload, tap.dice))

    def _held(self, upload: int) -> tuple[_Upload, Card]:
        if not (held := self._uploads.get(upload)):
            raise Refusal(_FILE_IS_GONE)
        return held

    async def _judge_channel(
        self,
        interaction: Interaction,
        dice: str | None = None,
        player: str | None = None,
        this_session: bool = False,
        source: Source | None = None,
        name: str | None = None,
    ) -> Card:
        asked = await self.read(
            interaction,
            question.fairness,
            dice=dice,
            player=await player_with_rolls(self, interaction, player),
            this_session=this_session,
            source=source,
            name=name,
        )
        return await self.in_worker(interaction, jobs.channel_fairness, self.services.database.path, asked)

    async def _judge_file(self, interaction: Interaction, upload: _Upload, dice: str | None) -> Card:
        file = upload.file
        if file.size > MAX_BYTES:
            raise Refusal(TOO_LARGE)
        asked = (await self.read(interaction, read_dice, dice, for_odds=True)).one() if dice else None
        workers, user = self.services.workers, interaction.user.id
        with workers.room_for_file(user, file.size):
            try:
                data = await file.read()
            except (NotFound, Forbidden):  # its address has expired
                raise Refusal(_FILE_IS_GONE) from None
            options = asked, upload.column, upload.by, upload.skip_impossible
            card, details = await workers.run(
                user, jobs.upload_fairness, interaction.id, data, file.filename, *options
            )
        self._uploads.keep(interaction.id, (upload, details), self.request(interaction))
        return card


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
