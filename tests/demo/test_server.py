from datetime import UTC, datetime

import aiohttp
import pytest
from discord.utils import snowflake_time

from bot.demo.suggestions import suggest


async def test_only_its_own_page_is_answered(demo):
    async with demo() as (_, address), aiohttp.ClientSession(address) as client:

        async def status(path, **headers):
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            async with client.get(path, headers=headers) as response:
                return response.status

        assert address.startswith("http://127.0.0.1:")
        assert await status("/") == await status("/", Host="localhost:8000") == 200
        assert await status("/", Sec_Fetch_Site="cross-site") == 200  # a link to the demo
        assert await status("/", Host="dice.example") == 403
        assert await status("/page/main.js", Sec_Fetch_Site="cross-site") == 403
        for origin in ("http://dice.example", "http://127.0.0.1:1", "null"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect("/tab", origin=origin)


async def test_a_tab_cannot_tap_what_its_player_cannot_see(demo):
    async with demo() as (channel, address), aiohttp.ClientSession(address) as client:
        keypad = (await channel.run(channel.players["Ann"], "prop keypad", {})).response
        async with client.ws_connect("/tab?as=Bo") as tab:
            _, messages = await tab.receive_json(), await tab.receive_json()
            assert messages == {"messages": {"ids": [], "changed": []}}
            for request in ({"type": "Tap", "message": str(keypad.id), "button": "key:1"}, {"type": "Tap"}):
                await tab.send_json(request)
                assert "hint" in (await tab.receive_json())["answer"]
        assert "Pressed: 1" not in str(keypad.components)


async def test_people_keep_their_ids_and_everything_else_is_dated_now(demo):
    runs = []
    for players in (["Ann", "Bo"], ["Zoë", "Bo", "Ann"]):
        async with demo(players) as (channel, _):
            before = datetime.now(UTC).replace(microsecond=0)
            reply = (await channel.run(channel.players["Bo"], "roll", {"dice": "d6"})).response
            assert before <= snowflake_time(reply.id) <= datetime.now(UTC)
            runs.append((channel.players["Ann"].id, channel.players["Bo"].id, reply.channel_id))
    assert runs[0] == runs[1]


async def test_a_suggestion_is_a_whole_line(demo):
    async with demo() as (channel, _):
        ann = channel.players["Ann"]

        async def lines(typed):
            return [entry.line for entry in (await suggest(channel, ann, typed)).entries]

        await channel.run(ann, "saved add", {"name": "sneak attack", "dice": "3d6"})
        assert await lines("/session g") == ["/session gm "]
        assert await lines("/session gm ") == ["/session gm @Ann ", "/session gm @Bo "]
        assert await lines("/monopoly start players: Cy, @b") == ["/monopoly start players: Cy, @Bo "]
        assert await lines("/roll d20 secret:bl") == ["/roll d20 secret: blind "]
        assert "/roll sneak attack " in await lines("/roll sne")
        assert '/record "sneak attack" ' in await lines("/record sne")
        assert await lines("hello") == []


async def test_a_restart_shows_the_card_of_each_running_game_and_nothing_else(demo):
    async with demo() as (channel, _):
        await channel.show_running_games()
        assert channel.messages(channel.players["Ann"]) == []
        await channel.run(channel.players["Ann"], "monopoly start", {"players": "Ann, Bo"})
        await channel.run(channel.players["Ann"], "initiative", {"dice": "12"})
    async with demo() as (channel, _):
        await channel.show_running_games()
        monopoly, fight = channel.messages(channel.players["Ann"])
        assert "Monopoly" in str(monopoly.components)
        assert "Begin" in str(fight.components)
