"""What discord.py costs by itself: a bot that answers /roll with a constant."""

import os

import discord

client = discord.AutoShardedClient(intents=discord.Intents.none())
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def roll(interaction: discord.Interaction, dice: str) -> None:
    await interaction.response.send_message("7")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
