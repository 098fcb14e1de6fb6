"""`boxcars demo` as its own process, used as a newcomer would."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest
from playwright.async_api import expect

from bot.cli import main
from bot.ui.card import Colour

ROOT = Path(__file__).parents[2]
BOXCARS = "-c", "import sys; from bot.cli import main; sys.exit(main())"
REFUSAL_COLOUR = "rgb({}, {}, {})".format(*Colour.BAD.to_bytes(3))


@asynccontextmanager
async def started(*flags):
    pipe = asyncio.subprocess.PIPE
    demo = await asyncio.create_subprocess_exec(
        sys.executable, *BOXCARS, "demo", "--no-browser", *flags, cwd=ROOT, stdout=pipe, stderr=pipe
    )
    try:
        [address] = re.findall(r"http://\S+", (await asyncio.wait_for(demo.stdout.readline(), 120)).decode())
        yield address
    finally:
        demo.terminate()
        _, errors = await demo.communicate()
    assert (demo.returncode, "Traceback" in errors.decode()) == (0, False), errors.decode()


def readme_lines():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    table = re.search(r"^\| Type \|.*?\n\n", readme, re.MULTILINE | re.DOTALL)[0]
    first_cells = re.findall(r"^\| (.*?) \| ", table, re.MULTILINE)
    lines = [line for cell in first_cells for line in re.findall(r"`(/[^`]+)`", cell)]
    assert len(lines) >= len(first_cells) - 2  # all but the heading and its rule
    return [line.replace(r"\|", "|") for line in lines]


async def test_every_line_of_the_readme_and_every_example_is_answered_in_view(visit):
    async with started() as address:
        ann = await visit(address)

        async def answered(line, action):
            before = await ann.messages.count()
            await action
            await ann.settled()
            await expect(ann.hint, line).to_be_empty()
            answer = ann.messages.nth(before)
            await ann.sees_the_start_of(answer)
            for card in await answer.and_(ann.page.locator(".private")).locator(".card").all():
                await expect(card, line).not_to_have_css("border-left-color", REFUSAL_COLOUR)

        lines = readme_lines()
        for line in lines:
            await answered(line, ann.send(line))
        for example in await ann.page.locator("#examples code").all():
            if (line := await example.inner_text()) not in lines:
                await answered(line, example.click())


async def test_a_refusal_a_form_two_players_and_a_restart(visit, tmp_path):
    flags = "--database", str(tmp_path / "night.db"), "--players", "Ann, Zoë"
    async with started(*flags) as address:
        ann, zoe = await visit(address), await visit(address)
        await zoe.tap("Zoë")
        await ann.send("/roll 2d6+")
        await expect(ann.newest).to_contain_text("Only you can see this")
        await expect(ann.newest.locator(".card")).to_have_css("border-left-color", REFUSAL_COLOUR)
        await expect(ann.hint).to_be_empty()

        await zoe.send("/saved import")
        await zoe.page.get_by_role("dialog").get_by_role("textbox").fill("axe: d1+4100")
        await zoe.tap("Submit")
        await expect(zoe.newest).to_contain_text("axe")

        for _ in range(4):
            await ann.send("/roll d1+200")
        await zoe.send("/roll axe")
        await expect(ann.newest).to_contain_text("4101")
        await ann.sees_the_start_of(ann.newest)
        await zoe.page.reload()
        await zoe.sees_the_start_of(zoe.newest)
        await expect(zoe.page.get_by_role("button", pressed=True)).to_have_text("Zoë")
        await expect(zoe.page.get_by_role("log")).not_to_contain_text("2d6+")

    await expect(zoe.page.get_by_text("The demo has stopped")).to_be_visible()
    async with started(*flags, "--port", str(urlsplit(address).port)):
        await expect(zoe.page.get_by_text("The demo has stopped")).to_be_hidden()
        await zoe.send("/roll axe+1")
        await expect(zoe.newest).to_contain_text("4102")
        await zoe.send("/session end")
        await expect(zoe.newest).to_contain_text("6 rolls by 2 players")


async def test_preview_serves_simcords_page():
    async with started("--preview") as address, aiohttp.ClientSession() as client:
        assert "simcord" in (await (await client.get(address)).text()).lower()


@pytest.mark.parametrize("names", ["Ann, ann", " , ", "A" * 33])
def test_players_need_names_that_tell_them_apart(names, capsys):
    assert main(["demo", "--no-browser", "--players", names]) != 0
    assert "--players" in capsys.readouterr().err


async def test_a_command_that_writes_again_after_slow_work_is_answered(visit):
    async with started() as address:
        ann = await visit(address)
        await ann.send("/dietest d2 name: coin rolls: 5000")
        await ann.send("/record d2 faces: 1:2500 2:2500 name: coin")
        await expect(ann.newest).to_contain_text("passed its test")
