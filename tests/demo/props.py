"""Commands that send each kind of thing that the page must draw, whether or not the bot uses it yet."""

from io import BytesIO

import discord
from discord import app_commands, ui
from discord.ext import commands
from PIL import Image


def answering(item, callback):
    item.callback = callback
    return item


class Keypad(ui.LayoutView):
    def __init__(self, pressed=""):
        super().__init__(timeout=None)
        self.pressed = pressed
        rows = [ui.ActionRow(*map(self.key, range(first, first + 5))) for first in range(1, 26, 5)]
        self.add_item(ui.Container(ui.TextDisplay(f"Pressed:{pressed}"), *rows))

    def key(self, number):
        async def press(interaction):
            await interaction.response.edit_message(view=Keypad(f"{self.pressed} {number}"))

        return answering(ui.Button(label=str(number), custom_id=f"key:{number}", disabled=number > 24), press)


class Sheet(ui.Modal, title="Your character"):
    bonus = ui.Label(text="Bonus", component=ui.TextInput(default="+1"))
    rolls = ui.Label(text="Rolls", component=ui.TextInput(style=discord.TextStyle.paragraph))

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"{self.bonus.component.value}\n{self.rolls.component.value}")


class Props(commands.GroupCog, name="prop"):
    def __init__(self, slow_work):
        self._slow_work = slow_work

    @app_commands.command()
    async def keypad(self, interaction: discord.Interaction):
        await interaction.response.send_message(view=Keypad(), ephemeral=True)

    @app_commands.command()
    async def form(self, interaction: discord.Interaction):
        await interaction.response.send_modal(Sheet())

    @app_commands.command()
    async def menus(self, interaction: discord.Interaction):
        async def chosen(interaction):
            await interaction.response.send_message(f"{foes.values} {[user.name for user in friends.values]}")

        foes = ui.Select(placeholder="Foe", options=[discord.SelectOption(label="Orc", value="foe-1")])
        friends = ui.UserSelect(placeholder="Friends", max_values=2)
        view = ui.View(timeout=None).add_item(answering(foes, chosen)).add_item(answering(friends, chosen))
        await interaction.response.send_message("Choose", view=view)

    @app_commands.command()
    async def say(self, interaction: discord.Interaction, text: str):
        await interaction.response.send_message(
            text, tts=True, allowed_mentions=discord.AllowedMentions.all()
        )

    @app_commands.command()
    async def echo(self, interaction: discord.Interaction, file: discord.Attachment):
        await interaction.response.send_message(file=await file.to_file())

    @app_commands.command()
    async def slow(self, interaction: discord.Interaction):
        await interaction.response.defer(thinking=True)
        await self._slow_work.wait()
        await interaction.edit_original_response(content="Done")
        picture = BytesIO()
        Image.new("RGB", (900, 300)).save(picture, "png")
        picture.seek(0)
        gallery = ui.MediaGallery(discord.MediaGalleryItem("attachment://night.png", description="All black"))
        view = ui.LayoutView().add_item(ui.Container(gallery))
        await interaction.followup.send(view=view, file=discord.File(picture, "night.png"))
