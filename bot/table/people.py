"""What the people in a channel are called, and which of them a typed name or mention means."""

import re
from collections.abc import Iterable

from bot.db.connection import Db
from bot.errors import Refusal
from bot.table.request import Request, caller
from bot.table.stored import players
from bot.table.stored.players import Player
from bot.text import MAX_NAME, MENTION, name_key, one_line, quoted

_LIST_ITEM = re.compile(rf"{MENTION.pattern}|(?:(?!{MENTION.pattern})[^,;\n，、])+")
GUEST = " (guest)"  # tells a guest from an account of the same name
_LAST_AND = re.compile(r"(?<!\s)\s++and\s++(?=[^,]*+$)", re.IGNORECASE)


def is_known(db: Db, request: Request, text: str) -> bool:
    return bool(_called(visible(db, request), request, text))


def find(db: Db, request: Request, text: str) -> Player:
    """For a report, so of two namesakes it is the one who has rolled, and if both have, the account."""
    same = _called(visible(db, request), request, text)
    if not same:
        raise Refusal(f"I know of no rolls by {quoted(one_line(text, MAX_NAME))} in this channel.")
    rolled = [player for player in same if player.seat]
    return _one_of([player for player in rolled if player.user] or rolled or same[:1])


def find_or_add(db: Db, request: Request, text: str | None) -> Player:
    """The caller if nobody is named, and a new guest for a name that is new."""
    me = caller(db, request)
    if text is None:
        return me
    if user := _mentioned(text):
        return players.account(db, request.channel, user)
    if same := _called(visible(db, request), request, text):
        return _one_of([player for player in same if player.user is None] or same)
    if not _name(text):
        raise Refusal("Give the player a name.")
    return players.add_guest(db, request.channel, _name(text))


def find_among(candidates: Iterable[Player], request: Request, text: str) -> Player | None:
    """For a command about a game's own players, who come before anyone else of that name."""
    same = _called(list(candidates), request, text)
    return _one_of(same) if same else None


def is_caller(player: Player, request: Request) -> bool:
    """Someone who was put in a game by name before they had rolled here is in it as a guest."""
    return player.user == request.user or (
        player.user is None and name_key(player.name) == name_key(request.name)
    )


def find_or_add_all(db: Db, request: Request, text: str, limit: int) -> list[Player]:
    names = [name for item in _LIST_ITEM.finditer(_LAST_AND.sub(",", text)) if (name := item[0].strip())]
    if not names or (len(names) == 1 and " " in names[0]):
        raise Refusal("Put commas between the players, as in `Ann, Bo, Cy`.")
    if len(names) > limit:
        raise Refusal(f"The limit is {limit} players in one game.")
    found: list[Player] = []
    for name in names:
        if (player := find_or_add(db, request, name)) in found:
            raise Refusal(
                f"{quoted(player.name or name)} is in the list twice. Give each player a name of their own."
            )
        found.append(player)
    return found


def visible(db: Db, request: Request) -> list[Player]:
    """An account that has only rolled in secret is nobody else's to see."""
    everyone = players.in_channel(db, request.channel).values()
    return [player for player in everyone if player.seat or player.user in (None, request.user)]


def known_names(db: Db, channel: int) -> dict[int, str]:
    """By account. One that has only rolled in secret stays unknown."""
    everyone = players.in_channel(db, channel).values()
    return {player.user: player.name for player in everyone if player.user and player.name and player.seat}


def _called(candidates: list[Player], request: Request, text: str) -> list[Player]:
    key = name_key(_name(text))
    if user := _mentioned(text):
        return [player for player in candidates if player.user == user]
    if text.strip().endswith(GUEST):
        candidates = [player for player in candidates if player.user is None]
    same = [player for player in candidates if key and name_key(player.name) == key]
    return same or [player for player in candidates if key == "me" and player.user == request.user]


def _one_of(same: list[Player]) -> Player:
    if len(same) > 1:
        raise Refusal(
            f"More than one player here is called {quoted(same[0].name)}. "
            "Pick one from the list, or mention them."
        )
    return same[0]


def _mentioned(text: str) -> int | None:
    found = MENTION.fullmatch(text.strip().lstrip("@"))
    return int(found[1]) if found and 0 < int(found[1]) < 2**63 else None


def _name(text: str) -> str:
    return one_line(text.strip().removesuffix(GUEST).lstrip("@"), MAX_NAME)
