"""Plans a test of one real die, counts its rolls, and closes it with the last."""

import re

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.notation import reading, recall_total
from bot.engine.tree import Dice, Die, pools
from bot.errors import Refusal, Remedy
from bot.fairness.plans import FEWEST_ROLLS, MOST_ROLLS, MOST_SIDES, testable_die, usual_rolls
from bot.fairness.results import Planned
from bot.features.real_dice import die_names, die_test_store
from bot.features.real_dice.die_test_store import DieTest
from bot.table.dice import read_dice
from bot.table.request import Request, require_a_say
from bot.table.stored import rolls
from bot.text import quoted

MOST_TESTS_OF_A_DIE = 100
_NAME_AND_LENGTH = re.compile(r"(?P<name>.*[^\s,])[\s,]+(?P<rolls>[0-9]{2,4})(?: rolls)?", re.IGNORECASE)


class DieTestProgress(Struct, frozen=True):
    test: DieTest
    die: Die
    earlier: list[DieTest]  # of the same die, the oldest first


def check_name(db: Db, request: Request, dice: str, name: str) -> None:
    """A new name such as `red 30` is more likely a name and a number of rolls."""
    found = _NAME_AND_LENGTH.fullmatch(name.strip())
    if (
        found
        and FEWEST_ROLLS <= (rolls := int(found["rolls"])) <= MOST_ROLLS
        and not die_names.find(db, request, name)
    ):
        usual = usual_rolls(len(_read_die(db, request, dice).faces))
        raise Refusal(
            f"Is {rolls} the number of rolls, or part of the die's name?",
            remedies=[
                Remedy(f"{rolls} rolls of {found['name']}", {"name": found["name"], "rolls": rolls}),
                Remedy(f"A die named {found[0]}", {"rolls": usual}),
            ],
        )


def in_the_way(db: Db, request: Request, dice: str, name: str, length: int | None) -> DieTest | None:
    """The die's running test, if a test of this length would have to take its place."""
    test = next((test for test in _of_die(db, request, dice, name) if test.running), None)
    if not test or length in (None, test.planned):
        return None
    require_a_say(db, request, "abandon this die's running test", [test.started_by])
    return test


def plan(db: Db, request: Request, dice: str, name: str, length: int | None) -> int:
    """Gives the id of the die's running test, which is a new one only if it had none."""
    die, name = _read_die(db, request, dice), _name(db, request, name)
    earlier = die_test_store.of_die(db, request.channel, name, die.name)
    if earlier and earlier[-1].running:
        return earlier[-1].id
    if len(earlier) >= MOST_TESTS_OF_A_DIE:
        raise Refusal(f"That die has had {MOST_TESTS_OF_A_DIE} tests, which is the limit.")
    length = length or usual_rolls(len(die.faces))
    test = DieTest(request.id, request.user, request.time, name, die.name, length, 0, None, None)
    die_test_store.add(db, request.channel, test)
    return test.id


def start_over(db: Db, request: Request, test_id: int, length: int) -> int:
    """Abandons a running test, and gives the id of the one that takes its place."""
    if not (test := find(db, request, test_id)).running:
        raise Refusal("That test is already over. `/dietest` plans a new one.")
    require_a_say(db, request, "abandon this die's running test", [test.started_by])
    die_test_store.close(db, test.id, die_of(test).faces)
    return plan(db, request, test.reading, test.name, length)


def progress(db: Db, request: Request, test_id: int) -> DieTestProgress:
    test = find(db, request, test_id)
    of_die = die_test_store.of_die(db, request.channel, test.name, test.dice)
    return DieTestProgress(test, die_of(test), [each for each in of_die if each.id < test.id])


def running(db: Db, request: Request, name: str) -> list[DieTest]:
    return die_test_store.running(db, request.channel, name) if name else []


def count_in(db: Db, request: Request, name: str, in_order: bool = True) -> list[DieTest]:
    """Counts the rolls just stored under this name towards the tests planned before them, and gives those."""
    if not (tests := [test for test in running(db, request, name) if test.id < request.id]):
        return []
    thrown = [
        (dice, (row.position, place, face))
        for row in rolls.of_interaction(db, request.id)
        for place, (dice, face) in enumerate(rolls.unpack_faces(row.faces))
    ]
    counted = []
    for test in tests:
        faces, left = [face for dice, face in thrown if dice == test.dice], test.planned - test.rolled
        if len(faces) > left and not in_order:
            raise Refusal(
                f"The test of {quoted(test.name)} has {left:,} to go, and that tally holds {len(faces):,}. "
                "A tally has no order, so I cannot tell which came first. Type those faces as they fell."
            )
        if faces:
            die_test_store.add_faces(db, test.id, request.id, faces[:left])
            if len(faces) >= left:
                die_test_store.close(db, test.id, die_of(test).faces)
            counted.append(find(db, request, test.id))
    return counted


def reopen(db: Db, request: Request, test: DieTest) -> DieTest:
    """Withdraws the verdict of a test that has lost some rolls. If a later one has begun, it is abandoned."""
    die_test_store.reopen(db, test.id)
    if die_test_store.of_die(db, request.channel, test.name, test.dice)[-1].id != test.id:
        die_test_store.close(db, test.id, die_of(test).faces)
    return find(db, request, test.id)


def unjudged(db: Db, request: Request, dice: str, name: str) -> list[DieTest]:
    """A die's finished tests whose verdict has not been worked out."""
    return [test for test in _of_die(db, request, dice, name) if test.finished and not test.verdict]


def keep_verdict(db: Db, request: Request, test: DieTest, verdict: Planned) -> None:
    die_test_store.set_verdict(db, test, verdict)


def die_of(test: DieTest) -> Die:
    return pools(recall_total(test.dice))[0].die


def find(db: Db, request: Request, test_id: int) -> DieTest:
    if not (test := die_test_store.by_id(db, request.channel, test_id)):
        raise Refusal("That test has been erased. `/dietest` plans a new one.")
    return test


def _of_die(db: Db, request: Request, dice: str, name: str) -> list[DieTest]:
    return die_test_store.of_die(
        db, request.channel, _name(db, request, name), _read_die(db, request, dice).name
    )


def _read_die(db: Db, request: Request, dice: str) -> Die:
    total = read_dice(db, request, dice).one().total
    if die := testable_die(total):
        return die
    alone = (Dice(1, pool.die) for pool in pools(total))
    raise Refusal(
        f"A test is of one plain die, from `d2` to `d{MOST_SIDES}`, or `dF`.",
        suggestions=list(dict.fromkeys(reading(each) for each in alone if testable_die(each)))[:5],
    )


def _name(db: Db, request: Request, typed: str) -> str:
    if not (name := die_names.find_or_new(db, request, typed)):
        raise Refusal("Give the die a name, such as `red d20`.")
    return name
