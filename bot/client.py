"""The Discord client: which cogs there are, and the one door that every interaction comes through."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.errors import Refusal
from bot.present.choices import without_note
from bot.storage.database import Database
from bot.storage.files import prepare
from bot.workers import Workers
from cogs.base import Services
from cogs.craps import Craps
from cogs.fairness import Fairness
from cogs.initiative import Initiative
from cogs.monopoly import Monopoly
from cogs.odds import Odds
from cogs.personal import Personal
from cogs.responding import RESTARTING, answer_error
from cogs.rolling import Rolling
from cogs.sessions import Sessions

log = logging.getLogger(__name__)

COGS = (Rolling, Odds, Fairness, Sessions, Monopoly, Craps, Initiative, Personal)
_REMEMBERED_INTERACTIONS = 2_000
# Discord adds ids and defaults of its own to a command, so only these fields are compared.
_COMMAND_FIELDS = (
    *("name", "description", "type", "options", "required", "choices", "value", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "contexts", "integration_types"),
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it never joins a voice channel


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    path = Path(settings.database)
    prepare(path)
    database = Database(path)
    try:
        yield Services(settings, database, Workers(settings.workers, settings.heavy_per_minute))
    finally:
        await database.close()


class _Tree(app_commands.CommandTree["Boxcars"]):
    async def interaction_check(self, interaction: discord.Interaction["Boxcars"], /) -> bool:
        _tidy_options(interaction.data)
        return await self.client.let_in(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await answer_error(interaction, error)


class Boxcars(commands.AutoShardedBot):
    def __init__(self, services: Services, shard_count: int | None = None) -> None:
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
        self._buttons: dict[str, Callable[[discord.Interaction, str], Awaitable[None]]] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._finishing = False

    async def setup_hook(self) -> None:
        for cog in (kind(self.services) for kind in COGS):
            await self.add_cog(cog)
            self._buttons |= cog.buttons()
        assert self.application_id
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        theirs = await self.http.get_global_commands(self.application_id)
        if _by_name(ours) != _by_name(theirs):
            await self.tree.sync()
            log.info("The slash commands have changed, and are now synced")

    async def on_ready(self) -> None:
        assert self.application_id
        # Replies to interactions need no permission of the bot's own.
        invite = discord.utils.oauth_url(self.application_id, permissions=discord.Permissions.none())
        log.info("Connected as %s. Invite it with %s", self.user, invite)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component or not await self.let_in(interaction):
            return
        action, _, argument = (interaction.custom_id or "").partition(":")
        try:
            if action not in self._buttons:
                raise Refusal("That button is from a newer version of this bot.")
            await self._buttons[action](interaction, argument)
        except Exception as error:
            await answer_error(interaction, error)

    async def let_in(self, interaction: discord.Interaction) -> bool:
        """Turns away a second delivery, and new work during shutdown."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        if self._finishing:
            if interaction.type is not discord.InteractionType.autocomplete:
                await answer_error(interaction, Refusal(RESTARTING))
            return False
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        return True

    async def finish(self, seconds: float) -> None:
        """Takes no new work, and gives the work in hand this long."""
        self._finishing = True
        if self._in_hand:
            _, overdue = await asyncio.wait(self._in_hand, timeout=seconds)
            for task in overdue:
                task.cancel()
            await asyncio.gather(*overdue, return_exceptions=True)


def _tidy_options(data: Any) -> None:  # noqa: ANN401 (any JSON)
    """Takes autocomplete's notes off typed text, and replaces half characters, which cannot be stored."""
    for option in data.get("options", ()):
        if isinstance(value := option.get("value"), str):
            option["value"] = without_note(value).encode(errors="replace").decode()
        _tidy_options(option)


def _by_name(payloads: list[Any]) -> dict[str, Any]:
    return {payload["name"]: _essentials(payload) for payload in payloads}


def _essentials(value: Any) -> Any:  # noqa: ANN401 (any JSON)
    if isinstance(value, list):
        return [_essentials(item) for item in value]
    if isinstance(value, dict):
        given = (
            field
            for field in _COMMAND_FIELDS
            if value.get(field) not in (None, []) and value[field] is not False
        )
        return {field: _essentials(value[field]) for field in given}
    return value
