"""A keypad for real dice: one die's faces, a roll's totals, or a planned test.

Its keys carry no step, so every tap counts, whenever it arrives.
"""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import reading, recall_total
from bot.engine.tree import Dice, Expression, single_die
from bot.errors import Refusal, Remedy
from bot.features.real_dice import die_names, die_test_store, die_tests, recording
from bot.features.real_dice.die_test_store import DieTest
from bot.features.real_dice.die_tests import DieTestProgress
from bot.features.real_dice.recording import Newcomers, RealRolls, UndoWarning
from bot.features.real_dice.totals import possible_totals, roll_of_total
from bot.table import guests, people
from bot.table.dice import read_dice
from bot.table.request import Request, caller
from bot.table.stored import players
from bot.table.stored.players import Player

MAX_KEYS = 20
_LAST_TAPS = 8
_MAX_SPELLING = 20  # of the dice, which travel with the die's name in each key's 100 characters


class Keypad(Struct, frozen=True):
    id: int  # of the interaction that posted it
    dice: str
    die_name: str = ""
    player: int | None = None  # None: whoever taps
    is_test: bool = False  # then `id` is the planned test's too

    @property
    def expression(self) -> Expression:
        return Expression(recall_total(self.dice))


class KeypadView(Struct, frozen=True):
    keypad: Keypad
    roller: Player | None
    rolls: int  # on this keypad
    last: list[int]  # faces or totals, the oldest first
    in_all: int | None  # the rolls of a named die, however they were entered
    tests: list[DieTest]  # that its rolls count towards
    new: Newcomers = Newcomers()
    undone: RealRolls | None = None
    progress: DieTestProgress | None = None  # on a planned test's own keypad


def key_values(expression: Expression) -> list[int]:
    """One die's faces, or several dice's totals. There are none if they would not fit a keypad."""
    die = single_die(expression.total)
    values = die.faces if die and not expression.test else possible_totals(expression) or ()
    fits = len(values) <= MAX_KEYS and len(reading(expression.total)) <= _MAX_SPELLING
    return list(dict.fromkeys(values)) if fits else []


def post(db: Db, request: Request, dice: str, name: str | None, player: str | None) -> KeypadView:
    expression = read_dice(db, request, dice).one()
    _check_has_keys(expression)
    spelled = reading(expression.total)
    if expression.label and not name:
        raise Refusal(
            "A keypad has no label. Is that the name of the die?",
            remedies=[
                Remedy(f"{spelled} named {expression.label}", {"dice": spelled, "name": expression.label}),
                Remedy(f"Any {spelled}", {"dice": spelled}),
            ],
        )
    roller = people.find_or_add(db, request, player).id if player else None
    return _unused(db, request, Keypad(request.id, spelled, die_names.find_or_new(db, request, name), roller))


def of_test(db: Db, request: Request, test_id: int) -> Keypad:
    test = die_tests.find(db, request, test_id)
    return Keypad(test.id, test.reading, test.name, is_test=True)


def for_test(db: Db, request: Request, test_id: int) -> KeypadView:
    return _view(db, request, of_test(db, request, test_id))


def correct(db: Db, request: Request, keypad: Keypad, mistyped: int | None) -> KeypadView:
    """The same keypad for the die or the player that was meant. `mistyped` is the guest who was not."""
    if _count_taps(db, keypad):
        raise Refusal("That keypad is already in use. Run `/record` for another.")
    if mistyped and (guest := players.unless_gone(db, mistyped)):
        guests.drop_if_unused(db, request, guest)
    return _unused(db, request, keypad)


def press(db: Db, request: Request, keypad: Keypad, value: int) -> KeypadView:
    """A tap that comes after a test's last planned roll is an ordinary roll of that die."""
    if keypad.is_test and die_tests.find(db, request, keypad.id).abandoned:
        raise Refusal("That test was abandoned, so I recorded nothing. `/dietest` shows the current one.")
    roller = _roller(db, keypad) or caller(db, request)
    name = die_names.find_or_new(db, request, keypad.die_name)
    entry = RealRolls(request.id, roller, [roll_of_total(keypad.expression, value)], name)
    stored = recording.store(db, request, entry)
    db.execute("UPDATE rolls SET keypad_id = ? WHERE interaction_id = ?", (keypad.id, request.id))
    return replace(_view(db, request, replace(keypad, die_name=name)), tests=stored.tests)


def undo(db: Db, request: Request, keypad: Keypad) -> KeypadView | UndoWarning:
    """Takes back the caller's own latest tap."""
    latest = db.execute(
        "SELECT interaction_id FROM rolls INDEXED BY rolls_by_keypad "
        "WHERE keypad_id = ? AND typed_by = ? ORDER BY interaction_id DESC LIMIT 1",
        (keypad.id, request.user),
    ).fetchone()
    if not latest:
        raise Refusal("You have no roll on this keypad to undo.")
    if warning := recording.undo_warning(db, request, latest[0]):
        return warning
    undone = recording.take_back(db, request, latest[0]).entry
    return replace(_view(db, request, keypad), undone=undone)


def _check_has_keys(expression: Expression) -> None:
    if not key_values(expression):
        alone = (Expression(Dice(1, pool.die)) for pool in expression.pools())
        raise Refusal(
            f"A keypad has up to {MAX_KEYS} faces or totals. Type these as `faces` or `totals`.",
            suggestions=list(dict.fromkeys(reading(die) for die in alone if key_values(die)))[:5],
        )


def _roller(db: Db, keypad: Keypad) -> Player | None:
    return recording.still_here(db, keypad.player) if keypad.player else None


def _unused(db: Db, request: Request, keypad: Keypad) -> KeypadView:
    view = _view(db, request, keypad)
    return replace(view, new=recording.newcomers(db, request, keypad.die_name, view.roller))


def _view(db: Db, request: Request, keypad: Keypad) -> KeypadView:
    roller = _roller(db, keypad)
    if keypad.is_test:
        progress = die_tests.progress(db, request, keypad.id)
        last = die_test_store.last_faces(db, keypad.id, _LAST_TAPS)
        return KeypadView(keypad, roller, progress.test.rolled, last, None, [], progress=progress)
    in_all = None
    if keypad.die_name:
        in_all = recording.count_so_far(db, request, keypad.expression, keypad.die_name, roller).rolls
    tests = [test for test in die_tests.running(db, request, keypad.die_name) if test.reading == keypad.dice]
    return KeypadView(keypad, roller, _count_taps(db, keypad), _last_taps(db, keypad), in_all, tests)


def _count_taps(db: Db, keypad: Keypad) -> int:
    return int(db.execute("SELECT count(*) FROM rolls WHERE keypad_id = ?", (keypad.id,)).fetchone()[0])


def _last_taps(db: Db, keypad: Keypad) -> list[int]:
    """In the order in which they were tapped, whenever they arrived."""
    rows = db.execute(
        "SELECT total FROM rolls WHERE keypad_id = ? ORDER BY interaction_id DESC LIMIT ?",
        (keypad.id, _LAST_TAPS),
    )
    return [total for (total,) in rows][::-1]
