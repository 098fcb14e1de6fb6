"""The names that people give to their real dice."""

import re

from bot.db.connection import Db
from bot.errors import Refusal
from bot.features.real_dice import die_test_store
from bot.table.request import Request
from bot.table.stored import tallies
from bot.text import MAX_NAME, name_key, one_line

KIND_OF_DIE = re.compile(r"(?<!\S)d(?:[0-9]+|f|%)(?!\S)", re.IGNORECASE)


def in_channel(db: Db, request: Request) -> list[str]:
    """Of the dice that have rolls, and those that a planned test is waiting for."""
    names = tallies.die_names(db, request.channel) + die_test_store.running_names(db, request.channel)
    return list(dict.fromkeys(names))


def find(db: Db, request: Request, typed: str) -> str | None:
    """The name as it was first spelled. Replies call the die `red` "red d6", so that finds it too."""
    known = {name_key(name): name for name in reversed(in_channel(db, request))}
    return known.get(name_key(one_line(typed, MAX_NAME))) or known.get(without_kind(typed))


def find_or_new(db: Db, request: Request, typed: str | None) -> str:
    """Empty for no die in particular."""
    if not (name := one_line(typed or "", MAX_NAME + 1)):
        return ""
    known = find(db, request, name)
    if len(name) > MAX_NAME and not known:  # cut short, two long names could be taken for one die
        raise Refusal(f"A die's name has up to {MAX_NAME} characters.")
    return known or name


def without_kind(name: str) -> str:
    """The key of `red` for `Red d6`."""
    return name_key(one_line(KIND_OF_DIE.sub("", name), MAX_NAME))
