"""`boxcars demo`: the real cogs in a local browser page, on a simulated Discord."""

import asyncio
import webbrowser
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import Boxcars, open_services
from bot.config import Settings
from bot.db.sharing import NEVER_SLOW
from bot.demo.channel import open_channel
from bot.demo.web import serve_page
from bot.errors import SetupError
from bot.service import until_signal
from bot.workers.pool import load_heavy_modules, warm_up


async def serve_demo(
    players: Sequence[str], database: Path | None, port: int | None, *, preview: bool, open_browser: bool
) -> None:
    """With `preview`, the page is simcord's, which draws replies as Discord does."""
    async with AsyncExitStack() as stack:
        file = database or Path(stack.enter_context(TemporaryDirectory(prefix="boxcars-demo-")), "demo.db")
        services = await stack.enter_async_context(
            open_services(Settings(database=str(file)), clocks=NEVER_SLOW)
        )
        await warm_up(load_heavy_modules)  # before simcord starts, or it would wait for the pool to end
        channel = await stack.enter_async_context(open_channel(Boxcars(services, 1), players))
        if database:
            await channel.show_running_games()
        try:
            address = await stack.enter_async_context(
                channel.preview(port) if preview else serve_page(channel, port, kept=database is not None)
            )
        except (OSError, OverflowError, simcord.SetupError) as error:
            raise SetupError(f"Cannot start the demo: {error}") from None
        print(f"The demo is at {address}")
        print(f"Its data is kept in {file}." if database else "Its data is thrown away.", end=" ")
        print("Ctrl-C stops it.", flush=True)
        if open_browser:
            webbrowser.open(address)
        await until_signal(asyncio.Event().wait())
