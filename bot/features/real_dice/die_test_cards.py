"""How replies offer a planned test, and speak of one."""

from collections.abc import Iterator

from bot.features.real_dice.die_test_store import DieTest
from bot.features.real_dice.die_tests import DieTestProgress
from bot.ui.card import Button, Card, Colour, Field, Form
from bot.ui.markdown import code, escape
from bot.ui.numbers import count
from bot.ui.taps import Tap

_EARLIER_LISTED = 5


class PlanTest(Tap, tag="dietest"):
    dice: str
    name: str | None  # None opens a form that asks for it


class NameDie(Tap, tag="dietest-name"):
    dice: str


class AbandonTest(Tap, tag="dietest-abandon"):
    test: int
    rolls: int  # of the test that takes its place


class ShowVerdict(Tap, tag="dietest-verdict"):
    test: int


def abandon_question(test: DieTest, rolls: int) -> Card:
    text = (
        f"The test of {named_die(test.name, test.dice)} is at **{test.rolled:,} of {test.planned:,}** rolls. "
        f"Abandon it, and start one of {rolls:,} from nothing?"
    )
    return Card(
        text,
        Colour.GOLD,
        (carry_on_button(test), Button("Start over", AbandonTest(test.id, rolls), "danger")),
    )


def postponed_card(test: DieTest) -> Card:
    text = f"🧪 The test of {named_die(test.name, test.dice)} is over. Its verdict has to wait a moment."
    return Card(text, Colour.QUIET, (Button("Verdict", ShowVerdict(test.id), "primary"),))


def carry_on_button(test: DieTest) -> Button:
    return Button("Carry on", PlanTest(test.reading, test.name), "primary")


def plan_button(dice: str, name: str, urgent: bool) -> Button:
    label = f"Test this die: {name or dice}"
    return Button(label, PlanTest(dice, name), "primary" if urgent else "secondary")


def name_form(dice: str) -> Form:
    return Form("Test this die", NameDie(dice), (Field("A name for this one die", example="red"),))


def named_die(name: str, dice: str) -> str:
    """Such as: red `d6`. A name like "red d6" is not given its kind again."""
    return escape(name) if dice.lower() in name.lower().split() else f"{escape(name)} {code(dice, 30)}"


def progress_line(test: DieTest) -> str:
    die = named_die(test.name, test.dice)
    if test.finished:
        return f"🧪 That completes the test of {die}, which counts its first {count(test.planned, 'roll')}."
    return f"🧪 Test of {die}: **{test.rolled:,} of {test.planned:,}** rolls"


def earlier_tests(progress: DieTestProgress) -> Iterator[str]:
    if not progress.earlier:
        return
    yield f"**Earlier tests of this die: {len(progress.earlier)}.** Any die fails if tested often enough."
    for test in progress.earlier[-_EARLIER_LISTED:]:
        yield f"- <t:{test.started_at // 1000}:d>: {_outcome(test)}"


def _outcome(test: DieTest) -> str:
    if not test.finished:
        return f"abandoned after {test.rolled:,} of {test.planned:,} rolls"
    return f"{test.verdict.verdict if test.verdict else 'finished'}, after {count(test.planned, 'roll')}"
