"""The Discord client: the one door that every interaction comes through."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import discord
import msgspec
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.gateway import layout
from bot.gateway.cog import Cog, Handler, Route
from bot.gateway.command_sync import differ
from bot.gateway.double_taps import DoubleTaps
from bot.gateway.errors import answer_error
from bot.gateway.lateness import Lateness
from bot.gateway.mentions import as_name
from bot.gateway.progress import progress
from bot.gateway.responding import RESTARTING, wind_up
from bot.gateway.services import Services
from bot.table.choices import without_note
from bot.ui.taps import Tap, read_tap

log = logging.getLogger(__name__)

_REMEMBERED_INTERACTIONS = 2_000
_UNKNOWN_CHANNEL = "I do not know this kind of channel, so I cannot keep its rolls apart. Try a text channel."
_UNKNOWN_TAP = "That button is from another version of this bot. Run its command again for a fresh card."
_TAPS = discord.InteractionType.component, discord.InteractionType.modal_submit

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it never joins a voice channel


class _Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: discord.Interaction["Client"], /) -> bool:
        if not await self.client.let_in(interaction):
            return False
        await _tidy_options(interaction, interaction.data)
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await answer_error(interaction, error)


class Client(commands.AutoShardedBot):
    def __init__(self, services: Services, cogs: Iterable[type[Cog]], shard_count: int | None) -> None:
        anywhere = services.settings.user_install
        sharding: dict[str, Any] = {"shard_count": shard_count}  # None leaves the number to Discord
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents.none(),  # an interaction brings all that is needed
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=anywhere),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=anywhere
            ),
            **sharding,
        )
        self.services = services
        self._kinds_of_cog = cogs
        self._routes: dict[str, Route] = {}
        self._seen: FIFOCache[int, None] = FIFOCache(_REMEMBERED_INTERACTIONS)
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._finishing = False
        self._lateness = Lateness()
        self._double_taps = DoubleTaps()

    async def setup_hook(self) -> None:
        for cog in (kind(self.services) for kind in self._kinds_of_cog):
            await self.add_cog(cog)
            self._routes |= cog.routes()
        assert self.application_id
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        theirs = await self.http.get_global_commands(self.application_id)
        if differ(ours, theirs):
            await self.tree.sync()
            log.info("The slash commands have changed, and are now synced")

    async def on_shard_disconnect(self, shard: int) -> None:
        self._lateness.resuming.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._lateness.resuming.discard(shard)

    on_shard_connect = on_shard_resumed

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401 (the event's own)
        """Drops the events that a plain roll raises and does not need, which saves it two tasks."""
        if event == "interaction" and args[0].type not in _TAPS:
            return
        if event == "app_command_completion" and not progress(args[0]).has_more_to_say:
            return
        if event != "socket_event_type":
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if not await self.let_in(interaction):
            return
        is_form = interaction.type is discord.InteractionType.modal_submit
        written = interaction.custom_id or ""
        try:
            handler, tap = self._route(layout.tap_of_form(written) if is_form else written)
            if not is_form and self._double_taps.is_second_half(interaction, tap):
                await interaction.response.defer()
                return
            await handler(interaction, tap)
            await wind_up(interaction)
        except Exception as error:
            await answer_error(interaction, error)

    def _route(self, written: str) -> tuple[Handler, Tap]:
        try:
            kind, handler = self._routes[written.partition(":")[0]]
            return handler, read_tap(kind, written)
        except (KeyError, msgspec.ValidationError):
            raise Refusal(_UNKNOWN_TAP) from None

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        self._take_in_hand()
        try:
            await wind_up(interaction)
        except Exception as error:
            await answer_error(interaction, error)

    async def let_in(self, interaction: discord.Interaction) -> bool:
        """Turns away a second delivery, new work during shutdown, and a channel that has no id here."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if self._finishing or interaction.channel_id is None:
            if interaction.type is not discord.InteractionType.autocomplete:
                await answer_error(interaction, Refusal(RESTARTING if self._finishing else _UNKNOWN_CHANNEL))
            return False
        shard = ((interaction.guild_id or 0) >> 22) % (self.shard_count or 1)
        self._lateness.note(interaction, shard)
        self._take_in_hand()
        return True

    def _take_in_hand(self) -> None:
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def finish(self, seconds: float) -> None:
        """Takes no new work, and gives the work in hand this long."""
        self._finishing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._in_hand:  # a command that ends may leave a line to follow its reply
                    await asyncio.wait(self._in_hand)
        for task in self._in_hand:
            task.cancel()
        await asyncio.gather(*self._in_hand, return_exceptions=True)


async def _tidy_options(interaction: discord.Interaction, data: Any) -> None:  # noqa: ANN401 (any JSON)
    """Takes autocomplete's notes off typed text, and replaces half characters, which cannot be stored."""
    for option in data.get("options", ()):
        if isinstance(value := option.get("value"), str):
            value = value if option["name"] == "label" else without_note(value)
            option["value"] = await as_name(
                interaction, option["name"], value.encode(errors="replace").decode()
            )
        await _tidy_options(interaction, option)
