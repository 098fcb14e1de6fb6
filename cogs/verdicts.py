"""/fairness."""

from typing import Literal

from discord import Attachment, Forbidden, Interaction, NotFound, app_commands
from msgspec import Struct

from bot.errors import Refusal
from bot.features.verdicts import jobs, question
from bot.features.verdicts.buttons import AskAboutDie, ChannelDetails, FileDetails, JudgeAs
from bot.gateway.autocomplete import complete_dice, complete_player
from bot.gateway.cog import Cog, on_tap
from bot.gateway.memory import Cache
from bot.gateway.responding import send, send_when_ready
from bot.gateway.services import Services
from bot.logs.log import MAX_BYTES, TOO_LARGE
from bot.table.dice import read_dice
from bot.table.stored.rolls import Source
from bot.ui.card import Card
from cogs.die_tests import complete_die_name
from cogs.sessions import player_with_rolls

_FILE_IS_GONE = "I store no file, and no longer have that one. Send it to `/fairness` again."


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
        question.check_options(
            bool(file),
            of_a_channel=bool(player or source or name or scope != "all"),
            of_a_file={"column": column, "by": by, "skip_impossible": skip_impossible},
        )
        if file:
            upload = _Upload(file, column, by, skip_impossible)
            await send_when_ready(interaction, self._judge_file(interaction, upload, dice))
        else:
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
