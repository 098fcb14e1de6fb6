"""Rolls of real dice. However they are entered, they come in by `store` and go out by `take_back`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import reading
from bot.engine.rolled import Roll
from bot.engine.tree import Expression
from bot.engine.typed_faces import is_paper_tally, read_faces
from bot.errors import Refusal, Remedy
from bot.fairness.history import Kind, merged
from bot.features.real_dice import die_names, die_test_store, die_tests
from bot.features.real_dice.die_test_store import DieTest
from bot.features.real_dice.totals import check_are_faces, read_totals
from bot.table import guests, history, people, sessions
from bot.table.dice import read_dice
from bot.table.request import Request
from bot.table.stored import players, rolls, tallies
from bot.table.stored.players import Player
from bot.table.stored.rolls import RollRow
from bot.table.stored.session_rows import Session
from bot.text import MAX_NAME, name_key, one_line, quoted

_NAME_THEN_FACES = re.compile(r"(?P<name>[^\W\d][^:=]{0,40}?)(?:[\s,:]+(?P<faces>[-+]?[0-9].*))?", re.DOTALL)
_FACE_WORD = re.compile(r"(nat(ural)?|doubles?|one|two|three|four|five|six)(?![a-z])", re.IGNORECASE)


class RealRolls(Struct, frozen=True):
    """The real rolls of one command or tap."""

    id: int  # of its interaction
    player: Player
    rolls: list[Roll]
    die_name: str
    in_order: bool = True  # False for a paper tally, which the history does not remember


class CountSoFar(Struct, frozen=True):
    """All that is recorded of these dice: under the name if there is one, and else by the player."""

    dice: str
    rolls: int


class FiledEntry(Struct, frozen=True):
    """An entry that was just stored or taken back."""

    entry: RealRolls
    so_far: CountSoFar
    tests: list[DieTest]  # the planned tests of its die, as they now stand


class Newcomers(Struct, frozen=True):
    """A die and a guest that nobody has named before, and whom a slip of the thumb may have meant."""

    die: str | None = None
    near_die: str | None = None
    guest: Player | None = None
    near_player: Player | None = None


class Recorded(Struct, frozen=True):
    filed: FiledEntry
    new: Newcomers
    namesake: Player | None


class UndoWarning(Struct, frozen=True):
    """What is over and done with, and would change if this entry were taken back."""

    entry: int
    session: Session | None
    tests: list[DieTest]


class UndoneAnyway(Struct, frozen=True):
    filed: FiledEntry
    session: Session | None  # the ended one that has changed
    withdrawn: list[DieTest]  # the tests that have lost their verdict, as they now stand


def record(
    db: Db,
    request: Request,
    dice: str,
    faces: str | None,
    totals: str | None,
    name: str | None,
    player: str | None,
) -> Recorded:
    if faces is not None and totals is not None:
        raise Refusal("Give the `faces` or the `totals`, not both.")
    expression, typed = read_dice(db, request, dice).one(), faces or totals or ""
    if not name and expression.label and die_names.find(db, request, expression.label):
        name = expression.label  # as in `d6 red`
    rolled = read_totals(expression, typed) if faces is None else _read_faces(expression, typed, name)
    roller, die_name = people.find_or_add(db, request, player), die_names.find_or_new(db, request, name)
    return _record(db, request, RealRolls(request.id, roller, rolled, die_name, not is_paper_tally(typed)))


def undo_or_warn(db: Db, request: Request, interaction: int) -> FiledEntry | UndoWarning:
    return undo_warning(db, request, interaction) or undo(db, request, interaction)


def undo_anyway(db: Db, request: Request, interaction: int) -> UndoneAnyway:
    warning = undo_warning(db, request, interaction) or UndoWarning(interaction, None, [])
    filed = undo(db, request, interaction)
    return UndoneAnyway(
        filed, warning.session, [die_tests.reopen(db, request, test) for test in warning.tests]
    )


def undo(db: Db, request: Request, interaction: int) -> FiledEntry:
    filed = take_back(db, request, interaction)
    guests.drop_if_unused(db, request, filed.entry.player)
    return filed


def undo_warning(db: Db, request: Request, interaction: int) -> UndoWarning | None:
    session_id, running = _own_rows(db, request, interaction)[0].session_id, sessions.running(db, request)
    ended = None
    if not running or running.id != session_id:
        ended = next(session for session in sessions.listed(db, request) if session.id == session_id)
    tests = die_test_store.finished_with(db, interaction)
    return UndoWarning(interaction, ended, tests) if ended or tests else None


def refile(
    db: Db, request: Request, interaction: int, in_order: bool, name: str | None, player: int | None
) -> Recorded:
    """Moves an entry to the die or the player that was meant."""
    if undo_warning(db, request, interaction):
        raise Refusal(
            "Those rolls are in a session or a test that is over. Undo them, and record them again."
        )
    request = replace(request, id=interaction)  # it stays older than any test that was planned since
    old = take_back(db, request, interaction).entry
    name = die_names.find_or_new(db, request, name) or old.die_name
    new = replace(old, in_order=in_order, die_name=name)
    if player is not None and player != old.player.id:
        new = replace(new, player=still_here(db, player))
        guests.drop_if_unused(db, request, old.player)
    recorded = _record(db, request, new)
    if player is None:
        return recorded
    # A known player was picked.
    return replace(recorded, new=replace(recorded.new, guest=None, near_player=None))


def store(db: Db, request: Request, entry: RealRolls) -> FiledEntry:
    history.store_typed(db, request, entry.player, entry.rolls, entry.die_name)
    tests = die_tests.count_in(db, request, entry.die_name, entry.in_order)
    return FiledEntry(entry, _so_far(db, request, entry), tests)


def take_back(db: Db, request: Request, interaction: int) -> FiledEntry:
    rows = _own_rows(db, request, interaction)
    roller = players.by_id(db, rows[0].player_id)
    different = {(row.faces, row.total): row for row in rows}  # a long entry is a few rolls many times over
    replayed = {key: history.replayed(row) for key, row in different.items()}
    entry = RealRolls(interaction, roller, [replayed[row.faces, row.total] for row in rows], rows[0].die_name)
    history.take_back(db, request.channel, interaction)
    return FiledEntry(entry, _so_far(db, request, entry), die_tests.running(db, request, entry.die_name))


def newcomers(db: Db, request: Request, name: str, player: Player | None) -> Newcomers:
    new = Newcomers()
    if name and name not in (known := die_names.in_channel(db, request)):
        new = Newcomers(name, _nearest(name, known))
    if player and guests.is_unused(db, request, player):
        others = {each.name: each for each in people.visible(db, request) if each.id != player.id}
        near = _nearest(player.name, others)
        new = replace(new, guest=player, near_player=others[near] if near else None)
    return new


def still_here(db: Db, player: int) -> Player:
    if not (found := players.unless_gone(db, player)):
        raise Refusal(
            "That button is for a player who has since been erased or claimed. Run `/record` again."
        )
    return found


def count_so_far(
    db: Db, request: Request, expression: Expression, name: str, player: Player | None
) -> CountSoFar:
    pool, *others = expression.pools()
    kind: Kind = "totals"
    dice = reading(expression.total)
    if not others and pool.count == 1 and pool.plain:  # `d20+5` adds to the count of `d20`
        kind, dice = "faces", pool.die.name
    real = (
        each
        for each in tallies.load(db, request.channel, tallies.ALL_TIME, kind, dice)
        if each.source == "physical"
    )
    counted = merged(
        each for each in real if (each.die_name == name if name else player and each.player == player.id)
    )
    return CountSoFar(dice, counted.total())


def _read_faces(expression: Expression, typed: str, name: str | None) -> list[Roll]:
    check_are_faces(expression, typed)
    try:
        return read_faces(expression, typed)
    except Refusal:
        found = _NAME_THEN_FACES.fullmatch(typed.strip())
        if name or not found or _FACE_WORD.match(found["name"]):
            raise
    meant = one_line(found["name"], MAX_NAME)
    raise Refusal(
        f"{quoted(meant)} is not a face. Is it the name of the die?",
        remedies=[Remedy(f"{reading(expression)} named {meant}", {"name": meant, "faces": found["faces"]})],
    )


def _own_rows(db: Db, request: Request, interaction: int) -> list[RollRow]:
    if not (rows := rolls.of_interaction(db, interaction)):
        raise Refusal("Those rolls are already gone.")
    if rows[0].typed_by != request.user:
        raise Refusal("Only the person who typed those rolls can undo or move them.")
    return rows


def _record(db: Db, request: Request, entry: RealRolls) -> Recorded:
    new = newcomers(db, request, entry.die_name, entry.player)
    return Recorded(store(db, request, entry), new, guests.namesake(db, request))


def _so_far(db: Db, request: Request, entry: RealRolls) -> CountSoFar:
    return count_so_far(db, request, entry.rolls[0].expression, entry.die_name, entry.player)


def _nearest(name: str, known: Iterable[str]) -> str | None:
    by_key = {name_key(each): each for each in known}
    return next((by_key[key] for key in get_close_matches(name_key(name), by_key, n=1)), None)
