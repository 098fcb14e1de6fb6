"""A person's saved and recent rolls, and reading dice that may use them."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine import notation
from bot.engine.notation import Names, Tip, recall, written
from bot.errors import Refusal, Remedy
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.table.stored import saved_rolls
from bot.table.stored.saved_rolls import SavedRoll
from bot.text import MAX_NAME, name_key, one_line, quoted

MAX_SAVED = 100
_NAME = re.compile(r"[^\W\d_](?:[^\x00-\x7f]|[\w ']|[-.](?=[^\W\d])|\. )*")  # never a minus and a number
_WORDS_THEN_DICE = re.compile(
    rf"((?:[^\W\d]|[ '’-]){{1,{MAX_NAME}}}?) ++((?:[-+]|[0-9]+#|[0-9]*d)[0-9].*)", re.IGNORECASE
)


class Added(Struct, frozen=True):
    roll: SavedRoll
    replaced: SavedRoll | None
    tips: tuple[Tip, ...]
    comes_second: bool  # here, to a roll of that name that their character has


def add(db: Db, request: Request, name: str, dice: str) -> Added:
    return keep(db, request, draft(db, request, name, dice))


def draft(
    db: Db, request: Request, name: str, dice: str, unsaved: Mapping[str, SavedRoll] | None = None
) -> Added:
    """Reads a roll for `keep`, and stores nothing. Other saved rolls in it are written out."""
    name = checked_name(name)
    try:
        read = read_dice(db, request, dice, with_tips=True, unsaved=unsaved)
    except Refusal as refusal:
        if remedy := _longer_name(db, request, name, dice):
            why = "Those words before the dice may be the rest of the name."
            raise Refusal(why, remedies=[remedy]) from refusal
        raise
    roll = SavedRoll(name, written(read.parts))
    sources = (each.names(db, request) for each in request.hooks if each.names)
    return Added(roll, None, read.tips, any(name_key(name) in source.rolls() for source in sources))


def keep(db: Db, request: Request, drafted: Added) -> Added:
    existing = saved_rolls.of_user(db, request.user)
    replaced = existing.get(name_key(drafted.roll.name))
    if not replaced and len(existing) >= MAX_SAVED:
        raise Refusal(f"You have {MAX_SAVED} saved rolls, which is the limit. `/saved remove` makes room.")
    saved_rolls.put(db, request.user, drafted.roll)
    return replace(drafted, replaced=replaced)


def remove(db: Db, request: Request, name: str) -> SavedRoll:
    name = one_line(name, MAX_NAME)
    if not (roll := saved_rolls.of_user(db, request.user).get(name_key(name))):
        raise Refusal(f"You have no saved roll called {quoted(name)}. `/saved list` shows yours.")
    saved_rolls.remove(db, request.user, name)
    return roll


def listed(db: Db, request: Request) -> list[SavedRoll]:
    return list(saved_rolls.of_user(db, request.user).values())


def _longer_name(db: Db, request: Request, name: str, dice: str) -> Remedy | None:
    """For `sneak` with the dice `attack 3d6`, as a line typed without the options' names gives."""
    if not (found := _WORDS_THEN_DICE.fullmatch(dice.strip())):
        return None
    name, dice = f"{name} {found[1]}", f"d20{found[2]}" if found[2][0] in "+-" else found[2]
    try:
        read_dice(db, request, dice, with_tips=True)
        return Remedy(f"{checked_name(name)}: {dice}", {"name": name, "dice": dice})
    except Refusal:
        return None


def checked_name(typed: str) -> str:
    name = one_line(typed, MAX_NAME + 1)
    if len(name) > MAX_NAME or not _NAME.fullmatch(name):
        raise Refusal(
            f"A name starts with a letter and has up to {MAX_NAME} letters, digits and spaces, "
            "as in `sneak attack`."
        )
    # The parser is the judge: saved under this name, would the name alone roll what was saved?
    probe = list(recall("d{0}"))
    saved_so = Names(rolls=lambda: {name_key(name): lambda: probe})
    with suppress(Refusal):
        if notation.read_dice(name, [saved_so]).parts == probe and name_key(name) != "help":
            return name
    raise Refusal(f"{quoted(name)} reads as dice or as a word of the notation, so it cannot be a name.")
