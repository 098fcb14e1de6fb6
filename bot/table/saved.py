"""A person's saved and recent rolls, and reading dice that may use them."""

import re
from contextlib import suppress
from functools import cache, partial

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.notation import SavedRolls, Tip, labelled, only, parse_all, parse_with_tips, recall, written
from bot.engine.tree import Expression, Part
from bot.errors import Refusal
from bot.table.request import Request
from bot.table.stored import saved
from bot.table.stored.saved import SavedRoll
from bot.text import MAX_NAME, name_key, one_line, quoted

MAX_SAVED = 100
_NAME = re.compile(r"[^\W\d_](?:[^\x00-\x7f]|[\w ']|[-.](?=[^\W\d])|\. )*")  # never a minus and a number


class Added(Struct, frozen=True):
    roll: SavedRoll
    replaced: SavedRoll | None
    tips: list[Tip]


def read_dice(db: Db, request: Request, text: str) -> list[Part]:
    return parse_all(text, _own(db, request))


def read_with_tips(db: Db, request: Request, text: str) -> tuple[list[Part], list[Tip]]:
    return parse_with_tips(text, _own(db, request))


def read_one(db: Db, request: Request, text: str) -> Expression:
    return only(read_dice(db, request, text))


def add(db: Db, request: Request, name: str, dice: str) -> Added:
    """Other saved rolls in it are written out."""
    name = _checked_name(name)
    existing = saved.of_user(db, request.user)
    replaced = existing.get(name_key(name))
    if not replaced and len(existing) >= MAX_SAVED:
        raise Refusal(f"You have {MAX_SAVED} saved rolls, which is the limit. `/saved remove` makes room.")
    parts, tips = read_with_tips(db, request, dice)
    roll = SavedRoll(name, written(parts))
    saved.put(db, request.user, roll)
    return Added(roll, replaced, tips)


def remove(db: Db, request: Request, name: str) -> SavedRoll:
    name = one_line(name, MAX_NAME)
    if not (roll := saved.of_user(db, request.user).get(name_key(name))):
        raise Refusal(f"You have no saved roll called {quoted(name)}. `/saved list` shows yours.")
    saved.remove(db, request.user, name)
    return roll


def listed(db: Db, request: Request) -> list[SavedRoll]:
    return list(saved.of_user(db, request.user).values())


def parts_of_saved(roll: SavedRoll) -> list[Part]:
    """Labelled with its name. Where it is several rolls, their own labels tell them apart."""
    parts = list(recall(roll.dice))
    if len(parts) == 1:
        return labelled(parts, roll.name)
    return [part if part.expression.label else labelled([part], roll.name)[0] for part in parts]


def _own(db: Db, request: Request) -> SavedRolls:
    return cache(
        lambda: {key: partial(parts_of_saved, roll) for key, roll in saved.of_user(db, request.user).items()}
    )


def _checked_name(typed: str) -> str:
    name = one_line(typed, MAX_NAME + 1)
    if len(name) > MAX_NAME or not _NAME.fullmatch(name):
        raise Refusal(
            f"A name starts with a letter and has up to {MAX_NAME} letters, digits and spaces, "
            "as in `sneak attack`."
        )
    # The parser is the judge: saved under this name, would the name alone roll what was saved?
    probe = list(recall("d{0}"))
    with suppress(Refusal):
        if parse_all(name, lambda: {name_key(name): lambda: probe}) == probe and name_key(name) != "help":
            return name
    raise Refusal(f"{quoted(name)} reads as dice or as a word of the notation, so it cannot be a name.")
