"""A channel's book, and each person's own monsters and recent lists."""

import msgspec

from bot.db.connection import Db
from bot.dnd.books import lookup_key
from bot.dnd.creature import Book, Creature

_RECENT_LISTS = 10


def book(db: Db, channel: int) -> Book | None:
    row = db.execute("SELECT book FROM channel_books WHERE channel_id = ?", (channel,)).fetchone()
    return row[0] if row else None


def set_book(db: Db, channel: int, chosen: Book) -> None:
    db.execute("INSERT OR REPLACE INTO channel_books (channel_id, book) VALUES (?, ?)", (channel, chosen))


def names(db: Db, user: int) -> list[str]:
    return [
        name
        for (name,) in db.execute("SELECT name FROM monsters WHERE user_id = ? ORDER BY name_key", (user,))
    ]


def monster(db: Db, user: int, name: str) -> Creature | None:
    row = db.execute(
        "SELECT creature FROM monsters WHERE user_id = ? AND name_key = ?", (user, lookup_key(name))
    ).fetchone()
    return msgspec.json.decode(row[0], type=Creature) if row else None


def put(db: Db, user: int, creature: Creature) -> None:
    db.execute(
        "INSERT OR REPLACE INTO monsters (user_id, name_key, name, creature) VALUES (?, ?, ?, ?)",
        (user, lookup_key(creature.name), creature.name, msgspec.json.encode(creature).decode()),
    )


def delete(db: Db, user: int, name: str) -> None:
    db.execute("DELETE FROM monsters WHERE user_id = ? AND name_key = ?", (user, lookup_key(name)))


def recent_lists(db: Db, user: int) -> list[str]:
    rows = db.execute(
        "SELECT list FROM monster_lists WHERE user_id = ? ORDER BY interaction_id DESC", (user,)
    )
    return [text for (text,) in rows]


def note_list(db: Db, user: int, text: str, interaction: int) -> None:
    db.execute(
        "INSERT OR REPLACE INTO monster_lists (user_id, list, interaction_id) VALUES (?, ?, ?)",
        (user, text, interaction),
    )
    db.execute(
        "DELETE FROM monster_lists WHERE user_id = ? AND list NOT IN "
        "(SELECT list FROM monster_lists WHERE user_id = ? ORDER BY interaction_id DESC LIMIT ?)",
        (user, user, _RECENT_LISTS),
    )


def erase_user(db: Db, user: int) -> None:
    db.execute("DELETE FROM monsters WHERE user_id = ?", (user,))
    db.execute("DELETE FROM monster_lists WHERE user_id = ?", (user,))


def erase_channel(db: Db, channel: int) -> None:
    db.execute("DELETE FROM channel_books WHERE channel_id = ?", (channel,))


def copy_of_user(db: Db, user: int) -> dict[str, object]:
    return {
        "monsters": [monster(db, user, name) for name in names(db, user)],
        "monster_lists": recent_lists(db, user),
    }
