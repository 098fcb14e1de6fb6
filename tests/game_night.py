"""People at a table, using the real cogs through simcord."""

import csv
import io

import discord

from bot.app import Boxcars


class Reply:
    """The last message that answered an interaction."""

    def __init__(self, env, result, message=None):
        self.result, self.form = result, result.modal
        self.messages = [message for message in (result.response, *result.followups) if message]
        if message := message or (self.messages and self.messages[-1]):
            self.message, self.private = message, message.ephemeral
            parts = list(_flatten(message.components))
            texts = [message.content, *(part["content"] for part in parts if "content" in part)]
            self.text = "\n".join(filter(None, texts))
            self.colour = next((part["accent_color"] for part in parts if "accent_color" in part), None)
            self.buttons = [part["label"] for part in parts if "label" in part]
            self.entries = {each["label"]: (part, each) for part in parts for each in part.get("options", ())}
            self.files = {file.filename: env.backend.cdn.get(file.url) for file in message.attachments}
            self.has_picture = any(data.startswith(b"\x89PNG") for data in self.files.values())
        self._env = env

    def __getitem__(self, place):
        """Another of the messages, as it is now."""
        return Reply(self._env, self.result, self.messages[place])

    def __contains__(self, words):
        return words.lower() in self.text.replace("**", "").lower()

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class Person:
    def __init__(self, night, member, channel):
        self._night, self.member, self.channel = night, member, channel

    def at(self, channel):
        return Person(self._night, self.member, channel)

    async def __call__(self, command, /, **options):
        options = {name: getattr(value, "member", value) for name, value in options.items()}
        return Reply(self._night.env, await self.member.slash(self.channel, command, **options))

    async def roll(self, dice, **options):
        return await self("roll", dice=dice, **options)

    async def tap(self, reply, label, after=0.5):
        """`after` is the seconds since the last action: under 0.4 makes it half of a double tap."""
        self._night.env.backend.advance_clock(after)
        answer = Reply(self._night.env, await self.member.click(reply.message, label=label))
        return answer[0] if label == "Act" else answer  # the panel, which the call to a turn may follow

    async def pick(self, reply, label):
        self._night.env.backend.advance_clock(0.5)
        menu, entry = reply.entries[label]
        return Reply(
            self._night.env,
            await self.member.select(reply.message, [entry["value"]], custom_id=menu["custom_id"]),
        )

    async def fill_in(self, reply, *texts):
        values = {str(place): text for place, text in enumerate(texts)}
        return Reply(self._night.env, await self.member.submit_modal(reply.result, values))

    async def choices(self, command, option, typed):
        offered = await self.member.autocomplete(self.channel, command, option, typed)
        return [(choice["name"], choice["value"]) for choice in offered]

    async def history(self, **options):
        files = (await self("session export", **options)).files.values()
        return [row for data in files for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


class GameNight:
    def __init__(self, env, services):
        self.env, self.services = env, services
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.other_channel = self.guild.create_text_channel("other")

    def person(self, name, manager=False):
        roles = [
            self.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
        ] * manager
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def rewrite_next_delivery(self, change):
        parsers = self.env.bot._connection.parsers
        deliver = parsers["INTERACTION_CREATE"]

        def once(payload):
            parsers["INTERACTION_CREATE"] = deliver
            change(payload)
            deliver(payload)

        parsers["INTERACTION_CREATE"] = once

    async def restart(self):
        await self.services.database.close()
        await self.env.restart_bot(Boxcars(self.services, 1))


def _flatten(components):
    for component in components:
        yield component
        yield from _flatten(component.get("components", ()))
