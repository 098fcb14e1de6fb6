"""Turns a typed name or mention into a player."""

import re

from bot.errors import Refusal
from bot.storage import players
from bot.storage.connection import Db
from bot.storage.players import Player
from bot.table.call import Call, caller
from bot.text import MAX_NAME, name_key, one_line

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_LIST_ITEM = re.compile(rf"{_MENTION.pattern}|(?:(?!{_MENTION.pattern})[^,;\n，、])+")
_LAST_AND = re.compile(r"\s+(?:and|&)\s+(?=[^,]*$)", re.IGNORECASE)


def find(db: Db, call: Call, text: str) -> Player:
    if not (player := _known(visible(db, call), call, text)):
        raise Refusal(f"I know of no rolls by `{one_line(text, MAX_NAME)}` in this channel.")
    return player


def find_or_add(db: Db, call: Call, text: str | None) -> Player:
    """The caller if nobody is named, and a new guest for a name that is new."""
    me = caller(db, call)
    if text is None:
        return me
    if (user := _mentioned(text)) is not None:
        return players.account(db, call.channel, user)
    if not (name := _name(text)):
        raise Refusal("Give the player a name.")
    return _known(visible(db, call), call, name) or players.add_guest(db, call.channel, name)


def find_or_add_all(db: Db, call: Call, text: str, limit: int) -> list[Player]:
    names = [name for item in _LIST_ITEM.finditer(_LAST_AND.sub(",", text)) if (name := item[0].strip())]
    if not names or (len(names) == 1 and " " in names[0]):
        raise Refusal("Put commas between the players, as in `Ann, Bo, Cy`.")
    if len(names) > limit:
        raise Refusal(f"The limit is {limit} players in one game.")
    found: list[Player] = []
    for name in names:
        if (player := find_or_add(db, call, name)) in found:
            raise Refusal(
                f"`{player.name or name}` is in the list twice. Give each player a name of their own."
            )
        found.append(player)
    return found


def visible(db: Db, call: Call) -> list[Player]:
    """An account that has only rolled in secret is nobody else's to see."""
    everyone = players.in_channel(db, call.channel).values()
    return [player for player in everyone if player.seat or player.user in (None, call.user)]


def _known(candidates: list[Player], call: Call, text: str) -> Player | None:
    if user := _mentioned(text):
        return next((player for player in candidates if player.user == user), None)
    key = name_key(_name(text))
    same = [player for player in candidates if name_key(player.name) == key]
    if not same and key == "me":
        same = [player for player in candidates if player.user == call.user]
    same = [player for player in same if player.user is None] or same
    if len(same) > 1:
        raise Refusal(f"More than one person here is called `{same[0].name}`. Mention the one you mean.")
    return same[0] if same else None


def _mentioned(text: str) -> int | None:
    found = _MENTION.fullmatch(text.strip())
    return int(found[1]) if found and 0 < int(found[1]) < 2**63 else None


def _name(text: str) -> str:
    return one_line(text.strip().removeprefix("@"), MAX_NAME)
