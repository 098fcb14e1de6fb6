"""A keypad for one real die. Its keys carry no step, so every tap counts, whenever it arrives."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import recall_total
from bot.engine.roller import replay
from bot.engine.tree import Dice, Die, Expression, single_die
from bot.errors import Refusal, Remedy
from bot.features.real_dice import die_tests, physical, recording
from bot.features.real_dice import stored_keypads as keypads
from bot.features.real_dice.die_test_store import DieTest
from bot.features.real_dice.recording import Count, Entry, Newcomers
from bot.table import guests, people, saved
from bot.table.request import Request, caller
from bot.table.stored import players
from bot.table.stored.players import Player

MAX_KEYS = 20
LAST_FACES = 8
_MAX_DIE_SPELLING = 20  # with the die's name, it travels in each key's 100 characters


class Keypad(Struct, frozen=True):
    id: int  # of the interaction that posted it
    dice: str
    die_name: str = ""
    player: int | None = None  # None: whoever taps

    @property
    def die(self) -> Die:
        die = single_die(recall_total(self.dice))
        assert die
        return die


class KeypadView(Struct, frozen=True):
    keypad: Keypad
    roller: Player | None
    rolls: int  # on this keypad
    last_faces: list[int]
    so_far: Count | None  # of a named die, however its rolls were entered
    tests: list[DieTest]
    new: Newcomers = Newcomers()
    undone: Entry | None = None


def post(db: Db, request: Request, dice: str, name: str | None, player: str | None) -> KeypadView:
    die = _keypad_die(saved.read_one(db, request, dice), name)
    roller = people.find_or_add(db, request, player).id if player else None
    return fresh(db, request, Keypad(request.id, die.name, physical.die_name(db, request, name), roller))


def correct(db: Db, request: Request, keypad: Keypad, mistyped: int | None) -> KeypadView:
    """The same keypad for the die or the player that was meant. `mistyped` is the guest who was not."""
    if keypads.count(db, keypad.id):
        raise Refusal("That keypad is already in use. Run `/record` for another.")
    if mistyped and (guest := players.unless_gone(db, mistyped)):
        guests.drop_if_unused(db, request, guest)
    return fresh(db, request, keypad)


def fresh(db: Db, request: Request, keypad: Keypad) -> KeypadView:
    view = _view(db, request, keypad)
    return replace(view, new=recording.newcomers(db, request, keypad.die_name, view.roller))


def press(db: Db, request: Request, keypad: Keypad, face: int) -> KeypadView:
    roller = _roller(db, keypad) or caller(db, request)
    name = physical.die_name(db, request, keypad.die_name)
    rolled = replay(Expression(Dice(1, keypad.die)), [face])
    change = recording.store(db, request, Entry(request.id, roller, [rolled], name))
    keypads.mark(db, keypad.id, request.id)
    return replace(_view(db, request, replace(keypad, die_name=name)), tests=change.tests)


def undo(db: Db, request: Request, keypad: Keypad) -> KeypadView:
    """Takes back the caller's own latest tap."""
    if (tap := keypads.last_tap(db, keypad.id, request.user)) is None:
        raise Refusal("You have no roll on this keypad to undo.")
    change = recording.take_back(db, request, tap)
    return replace(_view(db, request, keypad), undone=change.entry)


def has_keypad(die: Die) -> bool:
    return len(die.faces) <= MAX_KEYS and len(die.name) <= _MAX_DIE_SPELLING


def _keypad_die(expression: Expression, name: str | None) -> Die:
    die = single_die(expression.total)
    if die and has_keypad(die) and not expression.test:
        if expression.label and not name:
            raise Refusal(
                "A keypad has no label. Is that the name of the die?",
                remedies=[
                    Remedy(
                        f"{die.name} named {expression.label}", {"dice": die.name, "name": expression.label}
                    ),
                    Remedy(f"Any {die.name}", {"dice": die.name}),
                ],
            )
        return die
    dice = dict.fromkeys(pool.die.name for pool in expression.pools() if has_keypad(pool.die))
    raise Refusal(
        "A keypad is for one die, up to a d20. For other dice, give `faces`, such as `3 4, 6 6`.",
        suggestions=list(dice)[:5],
    )


def _roller(db: Db, keypad: Keypad) -> Player | None:
    return recording.still_here(db, keypad.player) if keypad.player else None


def _view(db: Db, request: Request, keypad: Keypad) -> KeypadView:
    roller, so_far = _roller(db, keypad), None
    if keypad.die_name:
        so_far = recording.count_faces(db, keypad.die, keypad.die_name, roller or caller(db, request))
    rolls, last = keypads.count(db, keypad.id), keypads.last_faces(db, keypad.id, LAST_FACES)
    tests = [test for test in die_tests.running(db, request, keypad.die_name) if test.dice == keypad.dice]
    return KeypadView(keypad, roller, rolls, last, so_far, tests)
