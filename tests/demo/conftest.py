import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from bot.app import Boxcars, open_services
from bot.config import Settings
from bot.db.sharing import NEVER_SLOW
from bot.demo.channel import open_channel
from bot.demo.web import serve_page
from tests.demo.props import Props
from tests.demo.visitor import Visitor


@pytest.fixture(scope="package")
async def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("there is no chromium on PATH")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program)


@pytest.fixture
async def visit(chromium):
    """Opens tabs of a phone's size."""
    phone = await chromium.new_context(viewport={"width": 390, "height": 664})
    errors = []
    phone.on("weberror", lambda failure: errors.append(failure.error))

    async def open_tab(address):
        visitor = Visitor(await phone.new_page())
        await visitor.page.goto(address)
        await visitor.settled()
        return visitor

    yield open_tab
    await phone.close()
    assert errors == []


class BotWithProps(Boxcars):
    async def setup_hook(self):
        await self.add_cog(Props())
        await super().setup_hook()

    async def on_interaction(self, interaction):
        """The props' views answer their own taps, which the bot would refuse as unknown."""


@pytest.fixture
def demo(tmp_path):
    """The demo in this process, as its channel and its address."""

    @asynccontextmanager
    async def running(players=("Ann", "Bo")):
        async with (
            open_services(Settings(database=str(tmp_path / "demo.db")), clocks=NEVER_SLOW) as services,
            open_channel(BotWithProps(services, 1), players) as channel,
            serve_page(channel, None, kept=True) as address,
        ):
            yield channel, address

    return running
