"""Rolls made for monsters are kept under one guest, so that they are nobody's own luck."""

from bot.db.connection import Db
from bot.table.request import Request
from bot.table.stored import players
from bot.table.stored.players import Player
from bot.text import name_key

NAME = "Monsters"


def is_monsters(player: Player) -> bool:
    return player.user is None and name_key(player.name) == name_key(NAME)


def guest(db: Db, request: Request) -> Player:
    found = next(filter(is_monsters, players.in_channel(db, request.channel).values()), None)
    return found or players.add_guest(db, request.channel, NAME)
