"""Someone using the demo's page."""

from playwright.async_api import expect


class Visitor:
    def __init__(self, page):
        self.page = page
        self.line = page.get_by_role("textbox", name="Command")
        self.hint = page.locator("#hint")
        self.messages = page.get_by_role("article")
        self.newest = self.messages.last

    async def settled(self):
        await expect(self.page.locator("body")).to_have_attribute("aria-busy", "false")

    async def send(self, line):
        await self.line.fill(line)
        await self.line.press("Enter")
        await self.settled()

    async def tap(self, label):
        await self.page.get_by_role("button", name=label, exact=True).last.click()
        await self.settled()

    async def sees_the_start_of(self, message):
        await expect(message.locator(".text > *").first).to_be_in_viewport(ratio=0.99)
        await expect(self.page.get_by_role("button", name="Send", exact=True)).to_be_in_viewport(ratio=0.99)
        assert await self.page.locator("main").evaluate("main => main.scrollWidth <= innerWidth")
