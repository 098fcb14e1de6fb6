"""A planned test while it runs. The only verdicts here are those of earlier tests."""

from bot.fairness.plans import usual_rolls
from bot.features.real_dice.die_test_cards import earlier_tests, named_die
from bot.features.real_dice.die_test_store import DieTest
from bot.features.real_dice.die_tests import Opened, Progress
from bot.features.real_dice.keypads import has_keypad
from bot.features.real_dice.keys import keys
from bot.ui.card import Button, Card, Colour, lines
from bot.ui.markdown import code
from bot.ui.taps import Tap

_BAR = 10


class KeyFace(Tap, tag="dietest-key"):
    counts_every_time = True

    test: int
    face: int


class UndoKey(Tap, tag="dietest-undo"):
    counts_every_time = True

    test: int


class ShowVerdict(Tap, tag="dietest-verdict"):
    test: int


def opened_card(opened: Opened) -> Card:
    test, usual = opened.progress.test, usual_rolls(len(opened.progress.die.faces))
    if opened.resumed:
        note = "This test was already running, and carries on. Give `rolls` to abandon it and start over."
    elif test.planned < usual:
        note = f"So short a test catches only a large bias. The usual length is {usual:,} rolls."
    else:
        note = None
    return keypad_card(opened.progress, note)


def undone_card(progress: Progress, face: int) -> Card:
    return keypad_card(progress, f"↩️ Took back a **{face}**.")


def keypad_card(progress: Progress, note: str | None = None) -> Card:
    """From the first tap on, its text keeps its number of lines, so the keys stay under the thumb."""
    test = progress.test
    heading = lines(
        f"### 🧪 {test.rolled:,} of {test.planned:,} rolls",
        f"A planned test of {named_die(test.name, test.dice)}",
    )
    if not test.running:
        text = lines(heading, "-# That is all of them. Later rolls do not change the verdict.")
        return Card(text, Colour.QUIET, (Button("Verdict", ShowVerdict(test.id)),))
    filled = _BAR * test.rolled // test.planned
    text = lines(
        heading,
        f"{'▰' * filled}{'▱' * (_BAR - filled)} {test.planned - test.rolled:,} to go",
        f"Last: {' '.join(map(str, progress.last_faces))}" if progress.last_faces else _how_to(progress),
        *earlier_tests(progress),
        f"-# {note or 'The verdict comes with the last roll.'}",
    )
    if not has_keypad(progress.die):
        return Card(text)
    rows = keys(progress.die, lambda face: KeyFace(test.id, face))
    return Card(text, rows=rows, buttons=(Button("Undo", UndoKey(test.id)),))


def postponed_card(test: DieTest) -> Card:
    text = f"🧪 The test of {named_die(test.name, test.dice)} is over. Its verdict has to wait a moment."
    return Card(text, Colour.QUIET, (Button("Verdict", ShowVerdict(test.id), "primary"),))


def _how_to(progress: Progress) -> str:
    record = code(f"/record dice: {progress.test.dice} name: {progress.test.name}")
    enter = "tap" if has_keypad(progress.die) else "type"
    return f"Roll it as you do in play, and {enter} every face. Faces typed into {record} count."
