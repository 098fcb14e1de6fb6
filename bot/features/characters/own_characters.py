"""A person's characters: adding, changing, choosing and removing them."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd import classes
from bot.dnd.creature import Book, Creature
from bot.dnd.stock import StockClass, stock_character
from bot.errors import Refusal
from bot.features.characters import store
from bot.features.characters.levelling import levelled_up
from bot.features.characters.store import Character, Version
from bot.features.monsters.library import book_of
from bot.table.request import Request
from bot.text import MAX_NAME, listed, name_key, one_line, quoted

MAX_CHARACTERS = 25
NOBODY = "nobody"
HOW_TO_START = "`/character import` reads your sheet, and `/character new` makes one to play at once."


class SavedCharacter(Struct, frozen=True):
    character: Character
    before: Creature | None = None  # if it was there already
    undo: int | None = None  # the interaction that `undo` takes back


class RemovedCharacter(Struct, frozen=True):
    name: str
    now_played: Character | None


def book(db: Db, request: Request) -> Book:
    return book_of(db, request.channel)


def read_text(db: Db, request: Request, text: str) -> Creature:
    from bot.dnd.reading import read_creature

    return read_creature(text, book(db, request))


def import_creature(db: Db, request: Request, creature: Creature, *, whole_sheet: bool) -> SavedCharacter:
    """The same name again is a level-up. Only a whole sheet takes away what an earlier one gave."""
    sneak_attack = creature.sneak_attack or classes.sneak_attack(classes.class_levels(creature))
    creature = replace(creature, sneak_attack=sneak_attack)
    sheet = creature if whole_sheet else None
    if known := store.by_name(db, request.channel, request.user, creature.name):
        old_sheet = store.version_of(db, known).sheet
        merged = levelled_up(old_sheet if whole_sheet else None, known.creature, creature, book(db, request))
        store.put_version(db, known, Version(merged, sheet or old_sheet), request.id)
        return SavedCharacter(_play(db, request, known.id), known.creature, request.id)
    if len(store.of_user(db, request.channel, request.user)) >= MAX_CHARACTERS:
        raise Refusal(
            f"You have {MAX_CHARACTERS} characters, which is the limit. `/character remove` makes room."
        )
    return SavedCharacter(_play(db, request, store.add(db, request.user, Version(creature, sheet))))


def new(
    db: Db, request: Request, character_class: StockClass, level: int, name: str | None
) -> SavedCharacter:
    title = f" the {character_class.title()}"
    name = one_line(name or "", MAX_NAME) or one_line(request.name, MAX_NAME - len(title)) + title
    return import_creature(db, request, stock_character(character_class, level, name), whole_sheet=True)


def text_to_edit(db: Db, request: Request, character: int) -> str:
    from bot.dnd.plain_lines import write_creature

    return write_creature(own(db, request, character).creature)


def edit(db: Db, request: Request, character_id: int, creature: Creature) -> SavedCharacter:
    character = own(db, request, character_id)
    _require_free_name(db, request, character, creature.name)
    unread = (line for line in creature.unread if not _is_mended(line, character.creature, creature))
    creature = replace(creature, unread=tuple(unread))
    store.put_version(db, character, replace(store.version_of(db, character), creature=creature), request.id)
    return SavedCharacter(own(db, request, character_id), character.creature, request.id)


def undo(db: Db, request: Request, character_id: int, change: int) -> SavedCharacter:
    character = own(db, request, character_id)
    if not (version := store.version_before(db, character, change)):
        raise Refusal(f"{quoted(character.name)} has changed since then, so that cannot be undone.")
    _require_free_name(db, request, character, version.creature.name)
    store.put_version(db, character, version, None)
    return SavedCharacter(own(db, request, character_id), character.creature)


def use(db: Db, request: Request, name: str) -> Character | None:
    if name_key(name.strip()) == NOBODY and not store.by_name(db, request.channel, request.user, NOBODY):
        store.choose(db, request.channel, request.user, None)
        return None
    return _play(db, request, find(db, request, name).id)


def remove(db: Db, request: Request, character_id: int) -> RemovedCharacter:
    character = own(db, request, character_id)
    store.remove(db, character)
    return RemovedCharacter(character.name, store.played(db, request.channel, request.user))


def all_own(db: Db, request: Request) -> list[Character]:
    return store.of_user(db, request.channel, request.user)


def played(db: Db, request: Request) -> Character:
    if character := store.played(db, request.channel, request.user):
        return character
    if all_own(db, request):
        raise Refusal("You play nobody in this channel. `/character use` chooses one of your characters.")
    raise Refusal(f"You have no character yet. {HOW_TO_START}")


def find(db: Db, request: Request, typed: str) -> Character:
    """By its name, or by the start of it if that fits only one."""
    characters, key = all_own(db, request), name_key(one_line(typed, MAX_NAME))
    if not characters:
        raise Refusal(f"You have no character yet. {HOW_TO_START}")
    found = [each for each in characters if name_key(each.name) == key]
    found = found or [each for each in characters if key and name_key(each.name).startswith(key)]
    if len(found) != 1:
        names = listed([quoted(each.name) for each in characters], 8)
        raise Refusal(
            f"None of your characters is called {quoted(one_line(typed, MAX_NAME))}. You have {names}."
        )
    return found[0]


def own(db: Db, request: Request, character_id: int) -> Character:
    character = store.by_id(db, request.channel, character_id)
    if not character or character.user != request.user:
        raise Refusal("That character has been removed.")
    return character


def _play(db: Db, request: Request, character_id: int) -> Character:
    store.choose(db, request.channel, request.user, character_id)
    return own(db, request, character_id)


def _is_mended(unread: str, before: Creature, after: Creature) -> bool:
    """Whether it starts with the name of an action or a spell that has just been given dice."""
    old, new = (each.action(unread.partition(":")[0]) for each in (before, after))
    return bool(new and new.dice) and not (old and old.dice)


def _require_free_name(db: Db, request: Request, character: Character, name: str) -> None:
    namesake = store.by_name(db, request.channel, request.user, name)
    if namesake and namesake.id != character.id:
        raise Refusal(f"You have another character called {quoted(namesake.name)}.")
