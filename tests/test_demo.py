import asyncio
import re
import shutil
import sys

import pytest
from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PROGRAM = "import sys; from bot.cli import main; sys.exit(main(['demo', '--no-browser']))"


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
async def test_a_roll_typed_in_the_demo_is_answered():
    demo = await asyncio.create_subprocess_exec(sys.executable, "-c", PROGRAM, stdout=asyncio.subprocess.PIPE)
    try:
        [address] = re.findall(r"http://\S+", (await asyncio.wait_for(demo.stdout.readline(), 120)).decode())
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM)
            page = await browser.new_page()
            await page.goto(address)
            await page.locator("#channel-composer-input").press_sequentially("/roll")
            await page.locator(".command-entry", has_text="Roll dice, such as").click()
            await page.locator(".command-option-input").first.fill("1d1+4100")
            await expect(page.get_by_text("1d1+4100 ⟶ d1+4100")).to_be_visible(timeout=30_000)
            await page.keyboard.press("Escape")
            await page.keyboard.press("Enter")
            await expect(page.get_by_role("heading", name="4101")).to_be_visible(timeout=30_000)
            await browser.close()
    finally:
        demo.terminate()
    assert await demo.wait() == 0
