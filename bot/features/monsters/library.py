"""Monsters by name, as one person in one channel finds them: their own first, and then the books'."""

from functools import partial

from msgspec import Struct

from bot.db.connection import Db
from bot.dnd.books import DEFAULT_BOOK
from bot.dnd.creature import Book, Creature
from bot.dnd.encounters import Encounter, Finder, read_encounter, write_encounter
from bot.dnd.monsters import NameIndex, find_monster, near_misses
from bot.errors import Refusal
from bot.features.monsters import store
from bot.table.request import Request, has_a_say
from bot.table.stored import players
from bot.text import quoted, shorten

MAX_OWN = 100


class AddedMonster(Struct, frozen=True):
    monster: Creature
    replaced: Creature | None


def book_of(db: Db, channel: int) -> Book:
    return store.book(db, channel) or DEFAULT_BOOK


def set_book(db: Db, request: Request, book: Book) -> None:
    if players.gm(db, request.channel) and not has_a_say(db, request, ()):
        raise Refusal("To choose the rules, you must be the channel's GM or have Manage Channels.")
    store.set_book(db, request.channel, book)


def finder(db: Db, request: Request) -> Finder:
    own = NameIndex(store.names(db, request.user))
    return partial(_find, db, request.user, own, book_of(db, request.channel))


def look_up(db: Db, request: Request, name: str) -> tuple[Creature, Book]:
    """The monster, and the channel's book, which need not be the monster's."""
    try:
        return finder(db, request)(name), book_of(db, request.channel)
    except Refusal as refusal:
        refusal.option = "name"
        raise


def take_list(db: Db, request: Request, text: str) -> Encounter:
    """Reads a list of monsters, and keeps it among the caller's recent ones."""
    encounter = read_encounter(text, finder(db, request))
    store.note_list(db, request.user, write_encounter(encounter), request.id)
    return encounter


def add(db: Db, request: Request, monster: Creature) -> AddedMonster:
    replaced = store.monster(db, request.user, monster.name)
    if not replaced and len(store.names(db, request.user)) >= MAX_OWN:
        raise Refusal(f"The limit is {MAX_OWN} monsters of your own. `/monster remove` makes room.")
    store.put(db, request.user, monster)
    return AddedMonster(monster, replaced)


def read_block(db: Db, request: Request, text: str) -> Creature:
    from bot.dnd.reading import read_creature

    return read_creature(text, book_of(db, request.channel))


def remove(db: Db, request: Request, name: str) -> Creature:
    names = store.names(db, request.user)
    if not (monster := store.monster(db, request.user, NameIndex(names).find(name) or name)):
        refusal = Refusal(
            f"You have no monster of your own called {quoted(shorten(name, 60))}.",
            suggestions=near_misses(name, names),
        )
        refusal.option = "name"
        raise refusal
    store.delete(db, request.user, monster.name)
    return monster


def _find(db: Db, user: int, own: NameIndex, book: Book, name: str) -> Creature:
    found = own.find(name)
    return (store.monster(db, user, found) if found else None) or find_monster(name, book, own.names)
