"""The keypad for one real die."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.features.real_dice.die_test_cards import progress_line
from bot.features.real_dice.keypads import Keypad, KeypadView
from bot.features.real_dice.keys import keys
from bot.features.real_dice.recording_cards import newcomer_lines
from bot.ui.card import Button, Card, lines
from bot.ui.markdown import code, escape, who
from bot.ui.numbers import count
from bot.ui.taps import Tap


class PressFace(Tap, tag="key"):
    """Like the other taps here, it carries its keypad whole: nothing is stored until a face is tapped."""

    counts_every_time = True

    face: int
    keypad: int
    player: int | None
    dice: str
    die_name: str | None


class UndoFace(Tap, tag="key-undo"):
    counts_every_time = True

    keypad: int
    player: int | None
    dice: str
    die_name: str | None


class UseMeant(Tap, tag="key-for"):
    mistyped_guest: int | None
    keypad: int
    player: int | None
    dice: str
    die_name: str | None


def keypad_of(tap: PressFace | UndoFace | UseMeant) -> Keypad:
    return Keypad(tap.keypad, tap.dice, tap.die_name or "", tap.player)


def keypad_card(view: KeypadView) -> Card:
    """From the first tap on, its text keeps its number of lines, so the keys stay under the thumb."""
    keypad = view.keypad
    title = [
        f"**{escape(keypad.die_name)}**" if keypad.die_name else None,
        code(keypad.dice),
        who(view.roller) if view.roller else None,
    ]
    text = lines(
        f"### ✍️ {count(view.rolls, 'roll')}",
        " · ".join(filter(None, title)),
        _last_faces(view),
        *map(progress_line, view.tests),
        *newcomer_lines(view.new),
        f"-# {_footnote(view)}",
    )
    undo = Button("Undo", UndoFace(*_fields(keypad)))
    rows = keys(keypad.die, lambda face: PressFace(face, *_fields(keypad)))
    return Card(text, buttons=(undo, *_corrections(view)), rows=rows)


def _last_faces(view: KeypadView) -> str:
    if not view.last_faces:
        return "Roll, then tap what came up."
    *earlier, last = map(str, view.last_faces)
    return " ".join(["Last:", *["…"] * (view.rolls > len(view.last_faces)), *earlier, f"**{last}**"])


def _footnote(view: KeypadView) -> str:
    if entry := view.undone:
        return f"↩️ Took back {who(entry.player)}'s {entry.rolls[0].total}."
    if view.so_far and view.so_far.rolls > view.rolls:
        return f"This die has {count(view.so_far.rolls, 'roll')} in all."
    return "Enter every roll. `/fairness` judges them."


def _corrections(view: KeypadView) -> Iterator[Button]:
    new = view.new
    if new.near_die:
        meant = replace(view.keypad, die_name=new.near_die)
        yield Button(f"Use {new.near_die}", UseMeant(None, *_fields(meant)), "success")
    if new.guest and new.near_player:
        meant = replace(view.keypad, player=new.near_player.id)
        yield Button(f"Use {new.near_player.name}", UseMeant(new.guest.id, *_fields(meant)), "success")


def _fields(keypad: Keypad) -> tuple[int, int | None, str, str]:
    return keypad.id, keypad.player, keypad.dice, keypad.die_name
