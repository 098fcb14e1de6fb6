"""What the page draws, and how it is used, in Chromium."""

from pathlib import Path

from playwright.async_api import expect


async def test_suggestions_help_and_never_stand_in_the_way(demo, visit):
    async with demo() as (_, address):
        ann = await visit(address)
        await ann.line.press_sequentially("/rol")
        await ann.page.get_by_role("option").first.click()
        await ann.line.press_sequentially("1d1+4100")
        await expect(ann.page.get_by_role("option", name="1d1+4100 ⟶")).to_be_visible()
        await ann.line.press("Enter")
        await ann.sees_the_start_of(ann.newest)
        await expect(ann.newest).to_contain_text("4101")
        await expect(ann.page.get_by_role("listbox")).to_be_hidden()

        await ann.line.press("ArrowUp")
        await ann.line.press_sequentially(" sec")
        await expect(ann.page.get_by_role("option", name="secret:")).to_be_visible()
        await ann.line.press("ArrowUp")
        await ann.line.press("Enter")
        await expect(ann.page.get_by_role("option").first).to_have_text("me")
        await ann.line.press("Tab")
        await expect(ann.line).to_have_value("/roll 1d1+4100 secret: me ")


async def test_a_line_that_is_no_command_is_kept_and_gets_a_hint(demo, visit):
    async with demo() as (_, address):
        ann = await visit(address)
        await ann.send("2d6+3")
        await expect(ann.line).to_have_value("2d6+3")
        await expect(ann.messages).to_have_count(0)
        await ann.tap("/roll 2d6+3")
        await ann.tap("Send")
        await expect(ann.newest).to_contain_text("Ann used /roll")


async def test_a_private_keypad_fits_and_is_edited_in_place(demo, visit):
    async with demo() as (_, address):
        ann, bo = await visit(address), await visit(address + "?as=Bo")
        await ann.send("/prop keypad")
        keys = ann.newest.get_by_role("button")
        boxes = [await key.bounding_box() for key in await keys.all()]
        assert len({box["y"] for box in boxes}) == len({box["x"] for box in boxes}) == 5
        assert all(box["width"] >= 40 and box["x"] + box["width"] <= 390 for box in boxes)
        await expect(keys.last).to_be_disabled()
        await ann.tap("17")
        await ann.page.keyboard.press("Enter")
        await expect(ann.messages).to_contain_text(["Pressed: 17 17"])
        await expect(ann.messages).to_have_count(1)
        await expect(bo.messages).to_have_count(0)


async def test_forms_and_menus(demo, visit):
    async with demo() as (_, address):
        ann = await visit(address)
        await ann.send("/prop form")
        await ann.tap("Submit")  # with a required field empty
        await ann.page.get_by_label("Rolls").fill("Stealth +7\nBite d6")
        await ann.tap("Submit")
        await expect(ann.newest.locator(".text p")).to_have_text(["+1", "Stealth +7", "Bite d6"])

        await ann.send("/prop menus")
        await ann.page.get_by_label("Foe").select_option(label="Orc")
        await expect(ann.newest).to_contain_text("['foe-1']")
        await ann.page.get_by_label("Friends").select_option(["Ann", "Bo"])
        await ann.tap("Done")
        await expect(ann.newest).to_contain_text("['Ann', 'Bo']")


async def test_a_file_goes_up_and_comes_down_whole(demo, visit, tmp_path):
    file = tmp_path / "würfel & co.csv"
    file.write_bytes(bytes(range(256)) * 4000)
    async with demo() as (_, address):
        ann = await visit(address)
        await ann.page.locator("#file").set_input_files(file)
        await expect(ann.line).to_have_value("/prop echo ")
        await ann.tap("Send")
        async with ann.page.expect_download() as started:
            await ann.newest.get_by_role("link").click()
        assert Path(await (await started.value).path()).read_bytes() == file.read_bytes()


async def test_a_slow_reply_shows_thinking_then_its_follow_up(demo, visit, slow_work):
    async with demo() as (_, address):
        ann = await visit(address)
        await ann.line.fill("/prop slow")
        await ann.line.press("Enter")
        await expect(ann.newest).to_contain_text("Thinking")
        slow_work.set()
        await ann.settled()
        await expect(ann.messages.first.locator(".text, .note")).to_have_text(["Done"])
        await expect(ann.page.get_by_alt_text("All black")).to_have_js_property("naturalWidth", 900)
        await expect(ann.page.get_by_alt_text("All black")).to_be_in_viewport(ratio=0.99)


async def test_a_spoken_mention_reaches_its_player_and_text_stays_text(demo, visit):
    markup = "<img src=x onerror=alert(1)><b>"
    async with demo() as (_, address):
        ann, bo = await visit(address), await visit(address + "?as=Bo")
        await bo.page.evaluate("() => { speechSynthesis.speak = (line) => (window.said = line.text) }")
        await ann.send(f"/prop say @bo {markup} <t:86400000:D>")
        await expect(bo.page.locator(".pings .text")).to_contain_text(f"@Bo {markup} September")
        assert (await bo.page.evaluate("window.said")).startswith(f"@Bo {markup}")
        await expect(ann.page.locator(".pings")).to_have_count(0)
        await ann.send(f"/{markup.replace(' ', '/')}")
        await expect(ann.hint).to_contain_text("<img/src=x")
        await expect(ann.page.locator("main img, footer img")).to_have_count(0)


async def test_someone_reading_older_messages_is_not_moved(demo, visit):
    async with demo() as (channel, address):
        for _ in range(6):
            await channel.run(channel.players["Bo"], "roll", {"dice": "d6"})
        ann = await visit(address)
        await ann.sees_the_start_of(ann.newest)
        await ann.page.mouse.move(200, 300)
        await ann.page.mouse.wheel(0, -5000)
        await expect(ann.page.locator("#welcome h2")).to_be_in_viewport()
        await channel.run(channel.players["Bo"], "roll", {"dice": "d1+4100"})
        await expect(ann.newest).to_contain_text("4101")
        await expect(ann.newest).not_to_be_in_viewport()
        await ann.tap("New messages ↓")
        await ann.sees_the_start_of(ann.newest)


async def test_earlier_lines_are_each_players_own(demo, visit):
    async with demo() as (_, address):
        tab = await visit(address)
        await tab.send("/roll d20 label: ambush secret: me")
        await tab.tap("Bo")
        await tab.line.press("ArrowUp")
        await expect(tab.line).to_have_value("")
        await tab.tap("Ann")
        await tab.line.press("ArrowUp")
        await expect(tab.line).to_have_value("/roll d20 label: ambush secret: me")
