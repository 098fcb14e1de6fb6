"""Rolls of real dice. However they are entered, they come in by `store` and go out by `take_back`."""

from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import reading
from bot.engine.rolled import Roll
from bot.engine.tree import Die
from bot.engine.typed_faces import is_paper_tally, read_faces
from bot.errors import Refusal
from bot.fairness.history import Kind, merged
from bot.features.real_dice import die_tests, physical
from bot.features.real_dice.die_test_store import DieTest
from bot.table import guests, history, people, saved
from bot.table.request import Request
from bot.table.stored import players, rolls, tallies
from bot.table.stored.players import Player
from bot.text import name_key


class Entry(Struct, frozen=True):
    """The real rolls of one command or tap."""

    id: int  # of its interaction
    player: Player
    rolls: list[Roll]
    die_name: str
    in_order: bool = True  # False for a paper tally, which the history does not remember


class Count(Struct, frozen=True):
    """All that is recorded of these dice: under the name if there is one, and else by the player."""

    dice: str
    rolls: int


class Filed(Struct, frozen=True):
    """An entry that was just stored or taken back."""

    entry: Entry
    so_far: Count
    tests: list[DieTest]  # the planned tests of its die, as they now stand


class Newcomers(Struct, frozen=True):
    """A die and a guest that nobody has named before, and whom a slip of the thumb may have meant."""

    die: str | None = None
    near_die: str | None = None
    guest: Player | None = None
    near_player: Player | None = None


class Recorded(Struct, frozen=True):
    change: Filed
    new: Newcomers
    namesake: Player | None


def record(db: Db, request: Request, dice: str, faces: str, name: str | None, player: str | None) -> Recorded:
    rolled = read_faces(saved.read_one(db, request, dice), faces)
    roller = people.find_or_add(db, request, player)
    entry = Entry(request.id, roller, rolled, physical.die_name(db, request, name), not is_paper_tally(faces))
    return _record(db, request, entry)


def undo(db: Db, request: Request, interaction: int) -> Filed:
    change = take_back(db, request, interaction)
    guests.drop_if_unused(db, request, change.entry.player)
    return change


def refile(
    db: Db, request: Request, interaction: int, in_order: bool, name: str | None, player: int | None
) -> Recorded:
    """Moves an entry to the die or the player that was meant."""
    request = replace(request, id=interaction)  # it stays older than any test that was planned since
    old = take_back(db, request, interaction).entry
    name = physical.die_name(db, request, name) or old.die_name
    new = replace(old, in_order=in_order, die_name=name)
    if player is not None and player != old.player.id:
        new = replace(new, player=still_here(db, player))
        guests.drop_if_unused(db, request, old.player)
    recorded = _record(db, request, new)
    if player is None:
        return recorded
    # A known player was picked.
    return replace(recorded, new=replace(recorded.new, guest=None, near_player=None))


def store(db: Db, request: Request, entry: Entry) -> Filed:
    history.store_typed(db, request, entry.player, entry.rolls, entry.die_name)
    tests = die_tests.count_in(db, request, entry.die_name, entry.in_order)
    return Filed(entry, _so_far(db, entry), tests)


def take_back(db: Db, request: Request, interaction: int) -> Filed:
    if not (rows := rolls.of_interaction(db, interaction)):
        raise Refusal("Those rolls are already gone.")
    if rows[0].typed_by != request.user:
        raise Refusal("Only the person who typed those rolls can undo or move them.")
    roller = players.by_id(db, rows[0].player_id)
    different = {row.faces: row for row in rows}  # a long entry is a few rolls many times over
    replayed = {faces: history.replayed(row) for faces, row in different.items()}
    entry = Entry(interaction, roller, [replayed[row.faces] for row in rows], rows[0].die_name)
    history.take_back(db, request.channel, interaction)
    return Filed(entry, _so_far(db, entry), die_tests.running(db, request, entry.die_name))


def newcomers(db: Db, request: Request, name: str, player: Player | None) -> Newcomers:
    new = Newcomers()
    if name and name not in (known := physical.die_names(db, request)):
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


def count_faces(db: Db, die: Die, name: str, player: Player) -> Count:
    return _count(db, "faces", die.name, name, player)


def _record(db: Db, request: Request, entry: Entry) -> Recorded:
    new = newcomers(db, request, entry.die_name, entry.player)
    return Recorded(store(db, request, entry), new, guests.namesake(db, request))


def _so_far(db: Db, entry: Entry) -> Count:
    expression = entry.rolls[0].expression
    pool, *others = expression.pools()
    if not others and pool.count == 1 and pool.plain:  # `d20+5` adds to the count of `d20`
        return count_faces(db, pool.die, entry.die_name, entry.player)
    return _count(db, "totals", reading(expression.total), entry.die_name, entry.player)


def _count(db: Db, kind: Kind, dice: str, name: str, player: Player) -> Count:
    counted = merged(
        tally
        for tally in tallies.load(db, player.channel, tallies.ALL_TIME, kind, dice)
        if tally.source == "physical" and (tally.die_name == name if name else tally.player == player.id)
    )
    return Count(dice, counted.total())


def _nearest(name: str, known: Iterable[str]) -> str | None:
    by_key = {name_key(each): each for each in known}
    return next((by_key[key] for key in get_close_matches(name_key(name), by_key, n=1)), None)
