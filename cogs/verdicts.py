"""/fairness."""

from typing import Literal

from discord import Attachment, Interaction, app_commands

from bot.errors import Refusal
from bot.features.recaps import reports
from bot.features.verdicts import jobs
from bot.features.verdicts.cards.taps import ChannelDetails, FileDetails
from bot.gateway.autocomplete import complete_dice, complete_player
from bot.gateway.cog import Cog, on_tap
from bot.gateway.responding import send, send_when_ready
from bot.gateway.services import Services
from bot.logs.log import MAX_BYTES, TOO_LARGE
from bot.recently import Recently
from bot.table import saved
from bot.table.stored.rolls import Source
from bot.ui.card import Card
from cogs.die_tests import complete_die_name


class Fairness(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._file_details: Recently[int, Card] = Recently(200)

    @app_commands.command(
        description="Are our dice rigged? This channel's rolls, or a file's, against theory"
    )
    @app_commands.describe(
        dice="One die's faces, such as d20, or one roll's totals, such as 2d6",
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
            await send_when_ready(
                interaction, self._judge_file(interaction, file, dice, column, by, skip_impossible)
            )
            return
        if column or by or skip_impossible:
            option = "column" if column else "by" if by else "skip_impossible"
            raise Refusal(f"`{option}` says how to read a `file`, and there is none.")

        async def card() -> Card:
            asked = await self.read(
                interaction,
                reports.fairness,
                dice=dice,
                player=player,
                this_session=scope == "session",
                source=source,
                name=name,
            )
            return await self.in_worker(
                interaction, jobs.channel_fairness, self.services.database.path, asked
            )

        await send_when_ready(interaction, card())

    @on_tap(ChannelDetails)
    async def channel_details(self, interaction: Interaction, tap: ChannelDetails) -> None:
        async def card() -> Card:
            asked = tap.question(self.request(interaction).channel)
            asked = await self.read(interaction, reports.fairness_again, asked, tap.session)
            return await self.in_worker(interaction, jobs.channel_details, self.services.database.path, asked)

        await send_when_ready(interaction, card(), private=True)

    @on_tap(FileDetails)
    async def file_details(self, interaction: Interaction, tap: FileDetails) -> None:
        if not (details := self._file_details.get(tap.upload)):
            raise Refusal("I store no file, and no longer have these details. Send it to `/fairness` again.")
        await send(interaction, details, private=True)

    async def _judge_file(
        self,
        interaction: Interaction,
        file: Attachment,
        dice: str | None,
        column: str | None,
        by: str | None,
        skip: bool,
    ) -> Card:
        if file.size > MAX_BYTES:
            raise Refusal(TOO_LARGE)
        node = (await self.read(interaction, saved.read_one, dice)).total if dice else None
        workers, user = self.services.workers, interaction.user.id
        with workers.room_for_file(user, file.size):
            upload = interaction.id, await file.read(), file.filename, node, column, by, skip
            card, details = await workers.run(user, jobs.upload_fairness, *upload)
        self._file_details.add(interaction.id, details)
        return card
