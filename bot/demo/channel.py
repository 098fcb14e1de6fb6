"""One simulated Discord channel, with the bot and the players in it. Only this file drives simcord."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any, TypeVar
from zlib import crc32

import discord
import simcord
from simcord import InteractionResult, MemberActor
from simcord.backend.models import Message

from bot.app import Boxcars
from bot.demo.commands import Hint, declared_commands
from bot.ui.card import Colour
from bot.workers.pool import DEADLINE_SECONDS

T = TypeVar("T")

MESSAGES_SHOWN = 300
_CHANNEL_NAME = "table"
_SECONDS_BETWEEN_LOOKS = 0.25
# For each game, a command that is refused unless it is running, and the command that posts its card.
_GAMES = {"monopoly status": "monopoly status", "fight status": "initiative"}
# An id is the moment of its making. The players are made during one fixed day and the channel at its
# end, so their ids are the same in every run. All else is made by the real clock, and so never repeats.
_DAY = timedelta(days=1)
_FOUNDING_DAY = datetime(2026, 1, 2, tzinfo=UTC)


class Channel:
    def __init__(
        self, bot: Boxcars, env: simcord.Env, handle: simcord.ChannelHandle, players: dict[str, MemberActor]
    ) -> None:
        self._env, self._handle = env, handle
        self._turn = asyncio.Lock()  # simcord takes one action at a time
        self.players = players
        self.commands = declared_commands(bot)
        self.names = {player.id: name for name, player in players.items()}
        self.names |= {handle.id: _CHANNEL_NAME, env.backend.bot_user.id: env.backend.bot_user.name}
        self.watchers: set[asyncio.Event] = set()  # each is set when messages may have changed

    def messages(self, viewer: MemberActor) -> list[Message]:
        """The latest that this player can see, oldest first."""
        visible = (message for message in reversed(self._stored().values()) if message.visible_to(viewer.id))
        return list(islice(visible, MESSAGES_SHOWN))[::-1]

    def attachment(self, url: str) -> bytes | None:
        return self._env.backend.cdn.get(url)

    async def run(self, player: MemberActor, command: str, options: Mapping[str, Any]) -> InteractionResult:
        return await self._act(lambda: player.slash(self._handle, command, **options))

    async def tap(self, player: MemberActor, message: int, button: str) -> InteractionResult:
        return await self._act(lambda: player.click(self._message(message), custom_id=button))

    async def choose(
        self, player: MemberActor, message: int, menu: str, values: Sequence[Any]
    ) -> InteractionResult:
        return await self._act(lambda: player.select(self._message(message), values, custom_id=menu))

    async def submit(
        self, player: MemberActor, form: InteractionResult, values: dict[str, Any]
    ) -> InteractionResult:
        return await self._act(lambda: player.submit_modal(form, values))

    async def autocomplete(
        self, player: MemberActor, command: str, option: str, typed: str, others: Mapping[str, Any]
    ) -> list[dict[str, Any]]:
        if self._turn.locked():  # suggestions are not worth a wait
            return []
        return await self._act(lambda: player.autocomplete(self._handle, command, option, typed, **others))

    async def show_running_games(self) -> None:
        """Messages do not outlast a restart, so each game that is running posts its card again."""
        player, declared = next(iter(self.players.values())), {command.name for command in self.commands}
        for status, shows_card in _GAMES.items():
            if status not in declared:
                continue
            before = set(self._stored())
            reply = (await self.run(player, status, {})).response
            is_running = reply and all(part.get("accent_color") != Colour.BAD for part in reply.components)
            for message in set(self._stored()) - before:
                del self._stored()[message]
            if is_running:
                await self.run(player, shows_card, {})

    @asynccontextmanager
    async def preview(self, port: int | None) -> AsyncIterator[str]:
        viewers = list(self.players.values())
        async with self._env.preview(self._handle, viewers=viewers, layout="channel", port=port) as page:
            yield page.url

    async def _act(self, action: Callable[[], Awaitable[T]]) -> T:
        async def on_time() -> T:
            await _advance(self._env, datetime.now(UTC))
            return await action()

        async with self._turn:
            acting = asyncio.create_task(on_time())
            # An action lasts until the bot has finished, and "thinking" must be seen before that.
            while not acting.done():
                await asyncio.wait([acting], timeout=_SECONDS_BETWEEN_LOOKS)
                for watcher in self.watchers:
                    watcher.set()
            return acting.result()

    def _stored(self) -> dict[int, Message]:
        return self._env.backend.messages.get(self._handle.id, {})

    def _message(self, message: int) -> simcord.ResponseMessage:
        if message not in self._stored():
            raise Hint("That message is gone.")
        return simcord.ResponseMessage(self._env, self._stored()[message])


@asynccontextmanager
async def open_channel(bot: Boxcars, names: Sequence[str]) -> AsyncIterator[Channel]:
    """The first of the players owns the server, and so may manage the channel."""
    # simcord would count each refusal as an error. The bot logs the real ones itself.
    async with simcord.run(bot, settle_timeout=3 * DEADLINE_SECONDS, check_errors=False) as env:
        env.backend.bot_user.name = "Boxcars"
        users = {}
        for name in sorted(names, key=_joining_time):
            await _advance(env, _joining_time(name))
            users[name] = env.create_user(name)
        await _advance(env, _FOUNDING_DAY + _DAY)
        guild = env.create_guild("Game night", owner=users[names[0]])
        may_speak = discord.PermissionOverwrite(send_tts_messages=True)
        handle = guild.create_text_channel(_CHANNEL_NAME, overwrites={guild.default_role: may_speak})
        players = {name: guild.add_member(users[name]) for name in names}
        await _advance(env, datetime.now(UTC))
        yield Channel(bot, env, handle, players)


def _joining_time(name: str) -> datetime:
    return _FOUNDING_DAY + timedelta(milliseconds=crc32(name.casefold().encode())) % _DAY


async def _advance(env: simcord.Env, moment: datetime) -> None:
    await env.advance_time(max(0, (moment - env.now()).total_seconds()))
