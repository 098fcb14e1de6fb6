"""Discord limits how often commands may be replaced, so a restart must not do it for nothing."""

from copy import deepcopy

SYNC = "PUT applications/commands"


async def syncs_on_start(bot):
    bot.discord.requests.clear()
    await bot.start()
    return bot.discord.requests.count(SYNC)


def as_discord_returns(command):
    added = {
        "version": "1300000000000000000",
        "default_member_permissions": None,
        "dm_permission": True,
        "nsfw": False,
    }
    return without_defaults(command) | added


def without_defaults(node):
    kept = {key: value for key, value in node.items() if value is not False and value not in (None, [])}
    nested = {key: [*map(without_defaults, kept[key])] for key in ("options", "choices") if key in kept}
    return kept | nested | {"name_localizations": None, "description_localizations": None}


async def test_commands_are_synced_only_when_they_differ(unstarted, discord):
    assert await syncs_on_start(unstarted) == 1
    current = deepcopy(discord.commands)
    assert {"roll", "odds", "session"} <= {command["name"] for command in current}
    assert await syncs_on_start(unstarted) == 0

    discord.commands = [as_discord_returns(command) for command in reversed(current)]
    assert await syncs_on_start(unstarted) == 0

    roll = next(command for command in discord.commands if command["name"] == "roll")
    del roll["options"][0]["required"]
    assert await syncs_on_start(unstarted) == 1
    assert discord.commands == current

    discord.commands.append(current[0] | {"name": "retired"})
    assert await syncs_on_start(unstarted) == 1
    assert discord.commands == current
