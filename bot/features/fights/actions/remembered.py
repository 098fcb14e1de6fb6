"""The numbers with which someone who has no character sheet enters each of a channel's fights."""

from msgspec import Struct

from bot.db.connection import Db
from bot.features.fights.rules.fight_state import Fight, Fighter
from bot.features.fights.rules.rights import character_of
from bot.table.request import Request
from bot.table.stored import players
from bot.table.stored.games import GameStore
from bot.text import name_key


class UsualNumbers(Struct, frozen=True):
    name: str | None  # None if the fighter goes by its player's own
    max_hp: int = 0
    ac: int | None = None


_store = GameStore("characters", dict[int, UsualNumbers])


def of_user(db: Db, channel: int, user: int) -> UsualNumbers | None:
    return (_store.load(db, channel) or {}).get(user)


def remember(db: Db, channel: int, user: int, numbers: UsualNumbers) -> None:
    _store.save(db, channel, (_store.load(db, channel) or {}) | {user: numbers})


def remember_as(db: Db, request: Request, fight: Fight, fighter: Fighter) -> None:
    """Its numbers, if it is a player's own fighter and that player or the GM has just given them."""
    user = fighter.player
    trusted = request.user in (user, players.gm(db, request.channel))
    if user and trusted and not fighter.character_id and character_of(fight, user) == fighter:
        goes_by_own = name_key(fighter.name) == name_key(players.account(db, request.channel, user).name)
        numbers = UsualNumbers(
            None if goes_by_own else fighter.name, fighter.status.max_hp, fighter.creature.ac
        )
        remember(db, request.channel, user, numbers)


def forget(db: Db, channel: int, user: int) -> None:
    if (known := _store.load(db, channel)) and known.pop(user, None):
        _store.save(db, channel, known)
