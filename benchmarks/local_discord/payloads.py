"""The least of each of Discord's objects that discord.py accepts."""

from collections.abc import Mapping
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

APPLICATION = 4242
COMMAND, TAP, AUTOCOMPLETE = 2, 3, 4
_SUBCOMMAND = 1
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_LONG_AGO = "2020-01-01T00:00:00+00:00"


def user(number: int = APPLICATION) -> Json:
    return {"id": str(number), "username": f"player{number}", "discriminator": "0", "avatar": None}


def application() -> Json:
    blank = dict.fromkeys(
        ("name", "description", "icon", "verify_key", "bot_public", "bot_require_code_grant")
    )
    return {**blank, "id": str(APPLICATION), "owner": user(1)}


def message(sent: Json) -> Json:
    empty: Json = {field: [] for field in ("attachments", "embeds", "mentions", "mention_roles")}
    shown = {"content": sent.get("content") or "", "components": sent.get("components", [])}
    return {**empty, **shown, "id": "1", "channel_id": "1", "type": 0, "author": user()}


def command(name: str, values: Mapping[str, object], *, typing: bool = False) -> Json:
    root, _, subcommand = name.partition(" ")
    options: list[Json] = [
        {"name": option, "type": _OPTION_TYPES[type(value)], "value": value, "focused": typing}
        for option, value in values.items()
    ]
    if subcommand:
        options = [{"name": subcommand, "type": _SUBCOMMAND, "options": options}]
    return {"id": "1", "type": 1, "name": root, "options": options}


def interaction(id_: int, kind: int, data: Json, player: int, table: int) -> Json:
    """Each table is a server with one channel. Discord shards by the top bits of a server's id."""
    guild = str(table << 22)
    return {
        "id": str(id_),
        "token": str(id_),
        "type": kind,
        "data": data,
        "version": 1,
        "application_id": str(APPLICATION),
        "guild_id": guild,
        "channel": {"id": str(table), "type": 0, "name": "table", "position": 0, "guild_id": guild},
        "member": {"user": user(player), "roles": [], "flags": 0, "joined_at": _LONG_AGO, "permissions": "0"},
        "context": 0,
        "attachment_size_limit": 10 << 20,
    }
