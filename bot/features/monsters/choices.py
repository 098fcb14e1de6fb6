"""What autocomplete offers for a monster and for a list of them. It shows names, and never a figure."""

import re

from bot.db.connection import Db
from bot.dnd.books import lookup_key
from bot.dnd.encounters import count_and_name
from bot.dnd.monsters import monster_names, near_misses
from bot.features.monsters import store
from bot.features.monsters.library import book_of
from bot.table.choices import MAX_CHOICE, MAX_CHOICES, Choice
from bot.table.request import Request


def own_choices(db: Db, request: Request, typed: str) -> list[Choice]:
    return [(name, name) for name in _best_first(typed, store.names(db, request.user))]


def name_choices(db: Db, request: Request, typed: str) -> list[Choice]:
    own, book = store.names(db, request.user), book_of(db, request.channel)
    names = list(dict.fromkeys([*own, *monster_names(book, other_book_too=True)]))
    return [(f"{name} (yours)" if name in own else name, name) for name in _best_first(typed, names)]


def list_choices(db: Db, request: Request, typed: str) -> list[Choice]:
    """The caller's recent lists, and what has been typed with its last name finished."""
    recent = [each for each in store.recent_lists(db, request.user) if lookup_key(typed) in lookup_key(each)]
    *earlier, last = (item.strip() for item in re.split("[,;]", typed))
    count, name = (int(last), "") if re.fullmatch("[0-9]{1,2}", last) else count_and_name(last)
    finished = [
        ", ".join([*filter(None, earlier), f"{count} {sent}" if count else sent])
        for _, sent in name_choices(db, request, name)
    ]
    # Enter takes the first choice, which must not add monsters that were never typed.
    lists = dict.fromkeys([*finished[:1], *recent, *finished] if name else [*recent, *finished])
    return [(each, each) for each in lists if len(each) <= MAX_CHOICE][:MAX_CHOICES]


def _best_first(typed: str, names: list[str]) -> list[str]:
    wanted = lookup_key(typed)
    keys = {name: lookup_key(name) for name in names}
    holding = [name for name, key in keys.items() if all(f" {word}" in f" {key}" for word in wanted.split())]
    if not wanted:
        return holding[:MAX_CHOICES]
    holding.sort(key=lambda name: (not keys[name].startswith(wanted), len(name)))
    return holding[:MAX_CHOICES] or near_misses(typed, names)
