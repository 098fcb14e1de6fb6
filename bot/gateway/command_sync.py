"""Whether Discord's copy of the slash commands is out of date. It limits how often they may be replaced."""

from collections.abc import Sequence
from typing import Any

# Discord adds these to what it was sent. `dm_permission` is its older way to say `contexts`.
_DISCORDS_OWN = ("id", "application_id", "guild_id", "version", "dm_permission", "default_permission")


def differ(ours: Sequence[Any], theirs: Sequence[Any]) -> bool:
    return _by_name(ours) != _by_name(theirs)


def _by_name(commands: Sequence[Any]) -> dict[str, Any]:
    return {command["name"]: _without_defaults(command) for command in commands}


def _without_defaults(value: Any) -> Any:  # noqa: ANN401 (any JSON)
    """Discord leaves out what is empty or false, and sends a set of permissions as text."""
    if isinstance(value, list):
        return [_without_defaults(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        field: str(item) if field == "default_member_permissions" else _without_defaults(item)
        for field, item in value.items()
        if field not in _DISCORDS_OWN and item not in (None, [], {}) and item is not False
    }
