"""Plans a test of one real die, counts its rolls, and closes it with the last."""

from msgspec import Struct

from bot.db.connection import Db
from bot.engine.notation import reading, recall_total
from bot.engine.roller import replay
from bot.engine.tree import Dice, Die, Expression, pools
from bot.errors import Refusal
from bot.fairness.plans import MOST_SIDES, testable_die, usual_rolls
from bot.fairness.results import Planned
from bot.features.real_dice import die_test_store as die_tests
from bot.features.real_dice import physical
from bot.features.real_dice.die_test_store import DieTest
from bot.table import history, saved
from bot.table.request import Request, caller, require_a_say
from bot.table.stored import rolls
from bot.text import quoted

MOST_TESTS_OF_A_DIE = 100
_LAST_FACES = 8


class Progress(Struct, frozen=True):
    test: DieTest
    die: Die
    last_faces: list[int]
    earlier: list[DieTest]  # of the same die, the oldest first


class Opened(Struct, frozen=True):
    progress: Progress
    resumed: bool


class Keyed(Struct, frozen=True):
    progress: Progress
    counted: bool  # a tap that comes after the last planned roll is an ordinary roll of that die


def plan(db: Db, request: Request, dice: str, name: str, length: int | None) -> Opened:
    """With no length, a running test carries on. With one, it is abandoned for the new plan."""
    die, name = _read_die(db, request, dice), _name(db, request, name)
    earlier = die_tests.of_die(db, request.channel, name, die.name)
    if earlier and earlier[-1].running:
        if length is None:
            return Opened(progress(db, request, earlier[-1].id), resumed=True)
        require_a_say(db, request, "abandon this die's running test", [earlier[-1].started_by])
        die_tests.close(db, earlier[-1].id, die.faces)
    if len(earlier) >= MOST_TESTS_OF_A_DIE:
        raise Refusal(f"That die has had {MOST_TESTS_OF_A_DIE} tests, which is the limit.")
    length = length or usual_rolls(len(die.faces))
    test = DieTest(request.id, request.user, request.time, name, die.name, length, 0, None, None)
    die_tests.add(db, request.channel, test)
    return Opened(progress(db, request, test.id), resumed=False)


def progress(db: Db, request: Request, test_id: int) -> Progress:
    test = _find(db, request, test_id)
    earlier = [
        each for each in die_tests.of_die(db, request.channel, test.name, test.dice) if each.id < test.id
    ]
    return Progress(test, die_of(test), die_tests.last_faces(db, test.id, _LAST_FACES), earlier)


def running(db: Db, request: Request, name: str) -> list[DieTest]:
    return die_tests.running(db, request.channel, name) if name else []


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
            die_tests.add_faces(db, test.id, request.id, faces[:left])
            if len(faces) >= left:
                die_tests.close(db, test.id, die_of(test).faces)
            counted.append(_find(db, request, test.id))
    return counted


def key_in(db: Db, request: Request, test_id: int, face: int) -> Keyed:
    test = _find(db, request, test_id)
    if not (test.running or test.finished):
        raise Refusal("That test was abandoned, so I recorded nothing. `/dietest` shows the current one.")
    rolled = replay(Expression(Dice(1, die_of(test))), [face])
    history.store_typed(db, request, caller(db, request), [rolled], test.name)
    if test.running:
        count_in(db, request, test.name)
    return Keyed(progress(db, request, test_id), counted=test.running)


def undo(db: Db, request: Request, test_id: int) -> tuple[Progress, int]:
    """Takes back this person's last entry, if it was one roll. Also gives its face."""
    if not _find(db, request, test_id).running:
        raise Refusal("That test is over, and nothing changes it now.")
    if not (entry := die_tests.last_entry(db, test_id, request.user)):
        raise Refusal("You have entered no roll in this test.")
    faces = [face for row in rolls.of_interaction(db, entry) for _, face in rolls.unpack_faces(row.faces)]
    if len(faces) > 1:
        raise Refusal(f"Your last entry was {len(faces):,} faces by `/record`. Its own Undo takes them back.")
    history.take_back(db, request.channel, entry)
    return progress(db, request, test_id), faces[0]


def unjudged(db: Db, request: Request, dice: str, name: str) -> list[DieTest]:
    """A die's finished tests whose verdict has not been worked out."""
    tests = die_tests.of_die(db, request.channel, _name(db, request, name), _read_die(db, request, dice).name)
    return [test for test in tests if test.finished and not test.verdict]


def keep_verdict(db: Db, request: Request, test_id: int, verdict: Planned) -> None:
    die_tests.set_verdict(db, test_id, verdict)


def die_of(test: DieTest) -> Die:
    return pools(recall_total(test.dice))[0].die


def _find(db: Db, request: Request, test_id: int) -> DieTest:
    if not (test := die_tests.by_id(db, request.channel, test_id)):
        raise Refusal("That test has been erased. `/dietest` plans a new one.")
    return test


def _read_die(db: Db, request: Request, dice: str) -> Die:
    total = saved.read_one(db, request, dice).total
    if die := testable_die(total):
        return die
    alone = (Dice(1, pool.die) for pool in pools(total))
    raise Refusal(
        f"A test is of one plain die, from `d2` to `d{MOST_SIDES}`, or `dF`.",
        suggestions=list(dict.fromkeys(reading(each) for each in alone if testable_die(each)))[:5],
    )


def _name(db: Db, request: Request, typed: str) -> str:
    if not (name := physical.die_name(db, request, typed)):
        raise Refusal("Give the die a name, such as `red d20`.")
    return name
