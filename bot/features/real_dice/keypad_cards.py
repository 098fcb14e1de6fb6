"""The keypad's card. Its text always has as many lines, so that the keys stay under the thumb."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from bot.engine.tree import single_die
from bot.fairness.plans import usual_rolls
from bot.features.real_dice.die_test_cards import ShowVerdict, earlier_tests, named_die, progress_line
from bot.features.real_dice.die_tests import DieTestProgress
from bot.features.real_dice.keypads import Keypad, KeypadView, key_values
from bot.features.real_dice.recording_cards import newcomer_lines
from bot.ui.card import BUTTONS_IN_A_ROW, Button, Card, Colour, lines
from bot.ui.markdown import code, escape, who
from bot.ui.numbers import count
from bot.ui.taps import Tap

_BAR = 10  # blocks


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


class PressTestFace(Tap, tag="dietest-key"):
    counts_every_time = True

    test: int
    face: int


class UndoTestFace(Tap, tag="dietest-undo"):
    counts_every_time = True

    test: int


def keypad_of(tap: PressFace | UndoFace | UseMeant) -> Keypad:
    return Keypad(tap.keypad, tap.dice, tap.die_name or "", tap.player)


def keypad_card(view: KeypadView) -> Card:
    keypad, progress = view.keypad, view.progress
    undo = Button("Undo", UndoTestFace(keypad.id) if keypad.is_test else UndoFace(*_fields(keypad)))
    if progress and not progress.test.running:
        text = lines(
            _test_heading(progress), "-# That is all of them. Later rolls do not change the verdict."
        )
        return Card(text, Colour.QUIET, (Button("Verdict", ShowVerdict(keypad.id)), undo))
    text = lines(
        _test_heading(progress) if progress else _heading(view),
        _last_taps(view),
        *(earlier_tests(progress) if progress else ()),
        f"-# {_footnote(view)}",
    )
    if not (rows := _keys(keypad)):
        return Card(text)
    return Card(text, buttons=(undo, *_corrections(view)), rows=rows)


def _keys(keypad: Keypad) -> tuple[tuple[Button, ...], ...]:
    """In rows of even length."""
    buttons = tuple(
        Button(
            str(value),
            PressTestFace(keypad.id, value) if keypad.is_test else PressFace(value, *_fields(keypad)),
            "primary",
        )
        for value in key_values(keypad.expression)
    )
    if not buttons:
        return ()
    across = ceil(len(buttons) / ceil(len(buttons) / BUTTONS_IN_A_ROW))
    return tuple(buttons[start : start + across] for start in range(0, len(buttons), across))


def _heading(view: KeypadView) -> str:
    keypad = view.keypad
    about = [
        f"**{escape(keypad.die_name)}**" if keypad.die_name else None,
        code(keypad.dice),
        who(view.roller) if view.roller else None,
    ]
    return lines(f"### ✍️ {count(view.rolls, 'roll')}", " · ".join(filter(None, about)))


def _test_heading(progress: DieTestProgress) -> str:
    test = progress.test
    filled = _BAR * test.rolled // test.planned
    return lines(
        f"### 🧪 {test.rolled:,} of {test.planned:,} rolls",
        f"A planned test of {named_die(test.name, test.dice)}",
        f"{'▰' * filled}{'▱' * (_BAR - filled)} {test.planned - test.rolled:,} to go",
    )


def _last_taps(view: KeypadView) -> str:
    keypad = view.keypad
    if not key_values(keypad.expression):
        return f"Type every face into {code(f'/record dice: {keypad.dice} name: {keypad.die_name}')}."
    if not view.last:
        return (
            "Roll, then tap the face." if single_die(keypad.expression.total) else "Roll, then tap the total."
        )
    *earlier, last = map(str, view.last)
    cut_short = ["…"] if view.rolls > len(view.last) else []
    return " ".join(["Last:", *cut_short, *earlier, f"**{last}**"])


def _footnote(view: KeypadView) -> str:
    """The one thing that matters most just now."""
    notes = [*newcomer_lines(view.new), *map(progress_line, view.tests)]
    if entry := view.undone:
        notes.insert(0, f"↩️ Took back {who(entry.player)}'s {entry.rolls[0].total}.")
    if notes:
        return " ".join(notes)
    if view.progress:
        if view.progress.test.planned < (usual := usual_rolls(len(view.progress.die.faces))):
            return f"So short a test catches only a large bias. The usual length is {usual:,}."
        return "Roll as in play. The verdict comes with the last roll."
    if view.in_all and view.in_all > view.rolls:
        return f"This die has {count(view.in_all, 'roll')} in all."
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
