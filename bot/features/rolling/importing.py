"""Saving a pasted character sheet, a roll to a line."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.db.connection import Db
from bot.errors import Refusal
from bot.table import saved
from bot.table.request import Request
from bot.table.stored import saved_rolls
from bot.table.stored.saved_rolls import SavedRoll
from bot.text import name_key, quoted

if TYPE_CHECKING:
    from bot.dnd.reading import RollLine

MAX_LINES = 150
_FIGHT_NUMBER = re.compile(r"\W*(?:(?:max )?hp|hit points|ac|armou?r class)\W*\d+\b(?!d)", re.IGNORECASE)


class Unread(Struct, frozen=True):
    text: str
    why: str
    suggestions: tuple[str, ...] = ()


class ReadLine(Struct, frozen=True):
    text: str
    drafted: saved.Added


class Imported(Struct, frozen=True):
    added: list[saved.Added]
    unread: list[Unread]


def read_sheet(db: Db, request: Request, text: str) -> list[ReadLine | Unread]:
    """A line that cannot be read holds up no other, and may use the names of those before it.

    It is apart from `save_sheet` because a long paste is slow to read, and a write holds up every table.
    """
    from bot.dnd.reading import roll_lines

    if not (lines := roll_lines(text)):
        raise Refusal("Paste one roll to a line, such as `Perception +5` or `Longsword: d20+5 for d8+3`.")
    above: dict[str, SavedRoll] = {}
    sheet: list[ReadLine | Unread] = []
    for line in lines[:MAX_LINES]:
        try:
            _check(line, above)
            drafted = saved.draft(db, request, line.name, line.dice, above)
        except Refusal as refusal:
            sheet.append(Unread(line.text, str(refusal), refusal.suggestions))
        else:
            above[name_key(drafted.roll.name)] = drafted.roll
            sheet.append(ReadLine(line.text, drafted))
    sheet += [Unread(line.text, f"The limit is {MAX_LINES} lines at once.") for line in lines[MAX_LINES:]]
    return sheet


def save_sheet(db: Db, request: Request, sheet: list[ReadLine | Unread]) -> Imported:
    added, unread = [], []
    for line in sheet:
        if isinstance(line, Unread):
            unread.append(line)
            continue
        try:
            added.append(saved.keep(db, request, line.drafted))
        except Refusal as refusal:
            unread.append(Unread(line.text, str(refusal)))
    return Imported(added, unread)


def undo(db: Db, request: Request, imported: Imported) -> list[str]:
    """Gives the names of the rolls that stay, because they were changed again afterwards."""
    now, changed_since = saved_rolls.of_user(db, request.user), []
    for added in imported.added:
        if now.get(name_key(added.roll.name)) != added.roll:
            changed_since.append(added.roll.name)
        elif added.replaced:
            saved_rolls.put(db, request.user, added.replaced)
        else:
            saved_rolls.remove(db, request.user, added.roll.name)
    return changed_since


def _check(line: "RollLine", above: dict[str, SavedRoll]) -> None:
    if _FIGHT_NUMBER.match(line.text):
        raise Refusal(
            "Hit points and armour class are no rolls. `/character import` takes a whole character."
        )
    if not line.name or not line.dice:
        raise Refusal("A line needs a name, then dice or a bonus with its sign.")
    if name_key(line.name) in above:
        raise Refusal(f"An earlier line is called {quoted(line.name)} too.")
