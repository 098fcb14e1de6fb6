import asyncio
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from bot.app import Boxcars, open_services
from bot.config import Settings
from bot.db.sharing import NEVER_SLOW
from bot.demo.channel import open_channel
from bot.demo.web import serve_page
from tests.demo.props import Props
from tests.demo.visitor import Visitor

PATIENCE_MS = 60_000  # only a fault waits this long
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser"  # the lightest first

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
async def chromium():
    program = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not program:
        pytest.skip("there is no chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        yield browser
        await browser.close()


@pytest.fixture
async def visit(chromium):
    """Opens tabs of a phone's size."""
    phone = await chromium.new_context(viewport={"width": 390, "height": 664})
    phone.set_default_timeout(PATIENCE_MS)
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
    def __init__(self, services, props):
        super().__init__(services, 1)
        self._props = props

    async def setup_hook(self):
        await self.add_cog(self._props)
        await super().setup_hook()

    async def on_interaction(self, interaction):
        """The props' views answer their own taps, which the bot would refuse as unknown."""


@pytest.fixture
def slow_work():
    """`/prop slow` thinks until this is set."""
    return asyncio.Event()


@pytest.fixture
def demo(database_file, slow_work):
    """The demo in this process, as its channel and its address."""

    @asynccontextmanager
    async def running(players=("Ann", "Bo")):
        async with (
            open_services(Settings(database=database_file), clocks=NEVER_SLOW) as services,
            open_channel(BotWithProps(services, Props(slow_work)), players) as channel,
            serve_page(channel, None, kept=True) as address,
        ):
            yield channel, address

    return running
