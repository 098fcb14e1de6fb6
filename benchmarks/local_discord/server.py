"""Login, slash commands, the gateway and replies: as much of Discord as an interactions-only bot meets."""

import asyncio
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import formatdate
from itertools import count
from typing import Any, Self

from aiohttp import web
from discord.utils import time_snowflake

from . import payloads
from .payloads import Json

TOKEN = "local.stand-in.token"
ACKNOWLEDGE_SECONDS = 3.0
_ANSWER_SECONDS = 150.0
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_THINKING = 5
_EPHEMERAL = 64


@dataclass
class Reply:
    """All that the bot has said to one interaction."""

    id: int
    messages: list[Json] = field(default_factory=list)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def values(self, key: str) -> list[Any]:
        return list(_values(self.messages, key))

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self.values("content")))

    @property
    def private(self) -> bool:
        return all(message.get("flags", 0) & _EPHEMERAL for message in self.messages)

    async def answer(self) -> Self:
        async with asyncio.timeout(_ANSWER_SECONDS):
            await self.answered.wait()
        return self

    async def until_it_says(self, words: str) -> Self:
        async with asyncio.timeout(_ANSWER_SECONDS):
            while words not in self.text:
                await asyncio.sleep(0.01)
        return self


class LocalDiscord:
    def __init__(self, shards: int = 1) -> None:
        self.shards = shards
        self.sockets: dict[int, web.WebSocketResponse] = {}
        self.commands: list[Json] = []
        self.requests: list[str] = []  # apart from replies, such as "GET users/@me"
        self.hangs_on: str | None = None  # a request that is never answered
        self.gateway_is_up = asyncio.Event()  # while it is not, a bot that connects is kept waiting
        self.gateway_is_up.set()
        self.clock = time.time  # for the date that it tells
        self.replies: dict[int, Reply] = {}
        self._serial = count(1)
        self._closing = asyncio.Event()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=11 << 20)
        app.router.add_get("/socket", self._gateway)
        app.router.add_post("/api/interactions/{_}/{id}/callback", self._first_response)
        app.router.add_route("*", r"/api/webhooks/{_}/{id:\d+}{original:.*}", self._later_response)
        app.router.add_route("*", "/api/{path:.*}", self._account)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port: int = self._runner.addresses[0][1]
        self._socket_url = f"ws://127.0.0.1:{self.port}/socket"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._closing.set()  # aiohttp does not cancel a handler whose client has gone
        self.gateway_is_up.set()
        await self._runner.cleanup()

    async def slash(self, name: str, *, player: int = 1, table: int = 1, **options: object) -> Reply:
        return await (await self.begin(name, player=player, table=table, **options)).answer()

    async def begin(self, name: str, *, player: int = 1, table: int = 1, **options: object) -> Reply:
        """Returns at the first response, which may only say that the bot is thinking."""
        return await self._interact(payloads.COMMAND, payloads.command(name, options), player, table)

    async def autocomplete(self, name: str, **typed: str) -> Reply:
        return await self._interact(payloads.AUTOCOMPLETE, payloads.command(name, typed, typing=True))

    async def tap(self, reply: Reply, label: str) -> Reply:
        button = dict(zip(reply.values("label"), reply.values("custom_id"), strict=True))[label]
        return await (await self._interact(payloads.TAP, {"component_type": 2, "custom_id": button})).answer()

    async def _interact(self, kind: int, data: Json, player: int = 1, table: int = 1) -> Reply:
        reply = Reply(time_snowflake(datetime.now(UTC)) + next(self._serial) % (1 << 22))
        self.replies[reply.id] = reply
        event = payloads.interaction(reply.id, kind, data, player, table)
        async with asyncio.timeout(ACKNOWLEDGE_SECONDS):
            await self._dispatch(self.sockets[table % self.shards], "INTERACTION_CREATE", event)
            await reply.acknowledged.wait()
        return reply

    async def _dispatch(self, socket: web.WebSocketResponse, event: str, data: Json) -> None:
        await socket.send_json({"op": _DISPATCH, "t": event, "s": next(self._serial), "d": data})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        await self.gateway_is_up.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            packet = frame.json()
            if packet["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif packet["op"] == _IDENTIFY:
                shard = packet["d"]["shard"]
                session = {
                    "session_id": str(shard[0]),
                    "resume_gateway_url": self._socket_url,
                    "shard": shard,
                }
                await self._dispatch(socket, "READY", {**session, "user": payloads.user(), "guilds": []})
                self.sockets[shard[0]] = socket
            elif packet["op"] == _RESUME:
                await self._dispatch(socket, "RESUMED", {})
                self.sockets[int(packet["d"]["session_id"])] = socket
        return socket

    async def _account(self, request: web.Request) -> web.Response:
        asked = f"{request.method} {request.match_info['path']}".replace(f"/{payloads.APPLICATION}", "")
        self.requests.append(asked)
        if asked == self.hangs_on:
            await self._closing.wait()
            raise web.HTTPServiceUnavailable
        if asked == "GET gateway":
            return _json({"url": self._socket_url}, headers={"Date": formatdate(self.clock(), usegmt=True)})
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if asked == "PUT applications/commands":
            ids = {"id": "1", "application_id": str(payloads.APPLICATION)}
            self.commands = [command | ids for command in await request.json()]
        answers = {
            "GET users/@me": payloads.user(),
            "GET oauth2/applications/@me": payloads.application(),
            "GET gateway/bot": {"url": self._socket_url, "shards": self.shards, "session_start_limit": {}},
            "GET applications/commands": self.commands,
            "PUT applications/commands": self.commands,
        }
        return _json(answers[asked])

    async def _first_response(self, request: web.Request) -> web.Response:
        reply, body = self.replies[int(request.match_info["id"])], await _body(request)
        if reply.acknowledged.is_set():
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        reply.acknowledged.set()
        resource = {"type": body["type"]}
        if body["type"] != _THINKING:
            resource["message"] = _show(reply, body["data"])
        return _json({"interaction": {"id": str(reply.id), "type": payloads.COMMAND}, "resource": resource})

    async def _later_response(self, request: web.Request) -> web.Response:
        return _json(_show(self.replies[int(request.match_info["id"])], await _body(request)))


def _show(reply: Reply, message: Json) -> Json:
    reply.messages.append(message)
    reply.answered.set()
    return payloads.message(message)


async def _body(request: web.Request) -> Any:  # noqa: ANN401 (any JSON)
    if request.content_type == "application/json":
        return await request.json()
    return json.loads(str((await request.post())["payload_json"]))


def _json(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # json_response would add a charset, and discord.py would then take the body for plain text.
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json"
    )


def _values(tree: object, key: str) -> Iterator[Any]:
    if isinstance(tree, dict):
        if key in tree:
            yield tree[key]
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from _values(branch, key)
