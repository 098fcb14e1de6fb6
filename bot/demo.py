"""`boxcars demo`: the real cogs in a local browser page, on a simulated Discord and a throwaway database."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.client import Boxcars, open_services
from bot.config import Settings
from bot.errors import SetupError
from bot.present import jobs
from bot.service import until_signal
from bot.workers import DEADLINE_SECONDS, warm_up

PLAYERS = ("Ann", "Bo", "Cy", "Di")


@asynccontextmanager
async def demo_page(port: int | None = None) -> AsyncIterator[Preview]:
    await warm_up(jobs.warm_up)
    # The simulator repeats its ids on every run, so a database that was kept would take new rolls for old.
    with TemporaryDirectory(prefix="boxcars-demo-") as folder:
        async with (
            open_services(Settings(database=str(Path(folder, "demo.db")))) as services,
            # simcord would count each refusal as an error. The bot logs the real ones itself.
            simcord.run(Boxcars(services, 1), settle_timeout=DEADLINE_SECONDS + 5, check_errors=False) as env,
        ):
            env.backend.bot_user.name = "Boxcars"
            users = [env.create_user(name) for name in PLAYERS]
            guild = env.create_guild("Game night", owner=users[0])
            channel = guild.create_text_channel("table")
            players = [guild.add_member(user) for user in users]
            await players[0].slash(channel, "tray")
            async with env.preview(channel, viewers=players, layout="channel", port=port) as page:
                yield page


async def serve_demo(port: int | None, open_browser: bool) -> None:
    try:
        async with demo_page(port) as page:
            print(f"The demo is at {page.url}", flush=True)
            print(
                'Type / for the commands, and use "Viewing as" to be another player. Ctrl-C stops.',
                flush=True,
            )
            if open_browser:
                webbrowser.open(page.url)
            await until_signal(page.wait_closed())
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"Cannot start the demo: {error}") from None
