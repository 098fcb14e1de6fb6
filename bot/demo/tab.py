"""One browser tab: who it plays, what it asks for, and which messages it has been sent."""

import asyncio
from typing import Any, TypeAlias

import msgspec
import simcord
from aiohttp import WSMsgType, web
from msgspec import Struct

from bot.demo.channel import Channel
from bot.demo.commands import Hint
from bot.demo.lines import read_line
from bot.demo.suggestions import suggest
from bot.demo.views import Json, form_view, message_view

MAX_UPLOAD_BYTES = 25 * 2**20


class Picked(Struct):
    """What was picked in a menu: its values, or players by name."""

    values: list[str]
    people: bool


class Suggest(Struct, tag=True):
    line: str


class Send(Struct, tag=True):
    line: str
    file: tuple[str, bytes] | None = None


class TapButton(Struct, tag="Tap"):
    message: int
    button: str


class Choose(Struct, tag=True):
    message: int
    menu: str
    picked: Picked


class SubmitForm(Struct, tag="Submit"):
    values: dict[str, str | Picked]


Action: TypeAlias = Send | TapButton | Choose | SubmitForm
_REQUESTS = msgspec.json.Decoder(Suggest | Action, strict=False)  # ids come as text


class Tab:
    def __init__(self, channel: Channel, socket: web.WebSocketResponse, name: str) -> None:
        self._channel, self._socket = channel, socket
        self._player = channel.players.get(name) or next(iter(channel.players.values()))
        self._sent: dict[int, str] | None = None
        self._form: simcord.InteractionResult | None = None

    async def serve(self, kept: bool) -> None:
        """Answers each request in turn, after sending the messages that it led to."""
        await self._socket.send_json({"welcome": self._welcome(kept)})
        await self._send_changes()
        changed = asyncio.Event()
        changed.set()
        self._channel.watchers.add(changed)
        watching = asyncio.create_task(self._watch(changed))
        try:
            async for request in self._socket:
                if request.type is WSMsgType.TEXT:
                    answer = await self._answer(request.data)
                    await self._send_changes()
                    await self._socket.send_json({"answer": answer})
        finally:
            self._channel.watchers.remove(changed)
            watching.cancel()
            await asyncio.gather(watching, return_exceptions=True)

    def _welcome(self, kept: bool) -> Json:
        return {
            "player": self._player.name,
            "players": list(self._channel.players),
            "kept": kept,
            "maxUpload": MAX_UPLOAD_BYTES,
            "fileCommand": next(
                (f"/{each.name} " for each in self._channel.commands if each.file_option), ""
            ),
        }

    async def _watch(self, changed: asyncio.Event) -> None:
        while await changed.wait():
            changed.clear()
            await self._send_changes()

    async def _send_changes(self) -> None:
        messages = self._channel.messages(self._player)
        before, self._sent = self._sent, {message.id: repr(message) for message in messages}
        if before != self._sent:
            changed = [each for each in messages if (before or {}).get(each.id) != self._sent[each.id]]
            views = [message_view(self._channel, message, self._player) for message in changed]
            await self._socket.send_json({"messages": {"ids": list(map(str, self._sent)), "changed": views}})

    async def _answer(self, text: str) -> Any:  # noqa: ANN401 (any JSON)
        try:
            request = _REQUESTS.decode(text)
            if isinstance(request, Suggest):
                return msgspec.to_builtins(await suggest(self._channel, self._player, request.line))
            result = await self._do(request)
        except Hint as hint:
            return _hint(str(hint), *hint.lines)
        except (simcord.SetupError, msgspec.DecodeError) as error:  # Discord's app would not have sent it
            return _hint(f"{error}.")
        if result.modal:
            self._form = result
            return {"form": form_view(self._channel, result.modal)}
        return {} if result.acknowledged else _hint("The bot did not answer. The terminal may say why.")

    async def _do(self, action: Action) -> simcord.InteractionResult:
        channel, player = self._channel, self._player
        match action:
            case Send(line, file):
                command, options = read_line(line, channel.commands, channel.players, file)
                return await channel.run(player, command.name, options)
            case TapButton(message, button):
                return await channel.tap(player, message, button)
            case Choose(message, menu, picked):
                return await channel.choose(player, message, menu, self._values(picked))
            case SubmitForm(values):
                if not self._form:
                    raise Hint("That form has expired. Copy your text, and open it again.")
                filled = {
                    field: value if isinstance(value, str) else self._values(value)
                    for field, value in values.items()
                }
                return await channel.submit(player, self._form, filled)

    def _values(self, picked: Picked) -> list[Any]:
        if picked.people:
            return [player for name, player in self._channel.players.items() if name in picked.values]
        return picked.values


def _hint(text: str, *lines: str) -> Json:
    return {"hint": {"text": text, "lines": lines}}
