"""The rolls behind a tray's buttons."""

from msgspec import Struct

from bot.db.connection import Db
from bot.engine import stat_blocks
from bot.engine.notation import Tip, recall, written
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.features.rolling import actions as rolling
from bot.table import hooks
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.table.stored import saved_rolls

MAX_BUTTONS = 25
USUAL_DICE = "d4; d6; d8; d10; d12; d20; d100; 2d6; adv # advantage; dis # disadvantage"
_FITS_IN_BUTTON = 85  # UTF-8 bytes, which leaves room in an id of 100 however Discord counts
_STORED = "@"  # no reading starts with it


class TrayButton(Struct, frozen=True):
    parts: list[Part]
    key: str  # the dice themselves, or where they are stored
    called: str | None  # what was typed, if that names saved rolls: `atk adv`
    tips: tuple[Tip, ...]


def lay_out(db: Db, request: Request, dice: str | None) -> list[TrayButton]:
    # A pasted action may have semicolons of its own, and each of its readings gets a button.
    texts = stat_blocks.every_reading(dice or "") or [
        text.strip() for text in (dice or USUAL_DICE).replace("；", ";").split(";") if text.strip()
    ]
    if not 1 <= len(texts) <= MAX_BUTTONS:
        raise Refusal(f"A tray holds from 1 to {MAX_BUTTONS} rolls, with `;` between them.")
    buttons = []
    for text in texts:
        try:
            read = read_dice(db, request, text, with_tips=True)
        except Refusal as refusal:
            refusal.suggestions = tuple(
                "; ".join(offer if each == text else each for each in texts) for offer in refusal.suggestions
            )
            raise
        key = written(read.parts)
        if len(key.encode()) > _FITS_IN_BUTTON:
            key = f"{_STORED}{saved_rolls.add_tray_roll(db, request.channel, request.user, key)}"
        called = " ".join(text.split()) if read.named and " # " not in text else None
        buttons.append(TrayButton(read.parts, key, called, read.tips))
    return buttons


def tap(db: Db, request: Request, key: str) -> rolling.Rolled | hooks.Move:
    dice = saved_rolls.tray_roll(db, int(key.removeprefix(_STORED))) if key.startswith(_STORED) else key
    if dice is None:
        raise Refusal("That roll has been erased. `/tray` lays out a new one.")
    return rolling.roll_parts(db, request, list(recall(dice)))
