"""Erasing from the copies that Boxcars made before an upgrade or a restore, which are the host's way back."""

import threading
from collections.abc import Callable
from pathlib import Path

from bot.db import files
from bot.db.connection import Db, snapshot
from bot.table.hooks import Hooks
from bot.table.request import Request
from bot.table.stored import guest_rows, players
from bot.table.stored.players import Player

_EARLY_SCHEMAS = range(1, 6)  # beside what every table has, these hold only games and planned tests
_one_at_a_time = threading.Lock()


def erase(database: Path, hooks: tuple[Hooks, ...], work: Callable[[Db, tuple[Hooks, ...]], None]) -> None:
    """Each copy keeps its schema, so that its own release still opens it."""

    def in_copy(db: Db, version: int) -> bool:
        is_current = version == len(files.migration_scripts())
        if is_known := is_current or version in _EARLY_SCHEMAS:
            work(db, hooks if is_current else (_EARLY_HOOKS,))
        return is_known

    with _one_at_a_time:
        files.edit_safety_copies(database, in_copy)


def erase_claimed_guests(copy: Db, database: Path, user: int) -> None:
    """Someone who has claimed a guest since the copy was made is still that guest in it."""
    with snapshot(database) as live:
        ids = [id_ for (id_,) in copy.execute("SELECT id FROM players WHERE user_id IS NULL")]
        claimed = [players.by_id(copy, id_) for id_ in ids if _may_be(user, id_, copy, live)]
    for guest in claimed:
        copy.execute("DELETE FROM rolls WHERE player_id = ?", (guest.id,))
        copy.execute("DELETE FROM tallies WHERE channel_id = ? AND player_id = ?", (guest.channel, guest.id))
        _delete_games(copy, guest.channel)
        guest_rows.remove(copy, guest)


def _may_be(user: int, guest: int, copy: Db, live: Db) -> bool:
    """Its rolls tell who claimed it. One without any is only a name, which goes once the guest has gone."""
    if not copy.execute("SELECT 1 FROM rolls WHERE player_id = ?", (guest,)).fetchone():
        return not players.unless_gone(live, guest)
    for key in copy.execute("SELECT interaction_id, position FROM rolls WHERE player_id = ?", (guest,)):
        if owner := live.execute(
            "SELECT user_id FROM rolls CROSS JOIN players ON player_id = players.id "
            "WHERE interaction_id = ? AND position = ?",
            key,
        ).fetchone():
            return bool(owner[0] == user)
    return False


def _delete_games(db: Db, channel: int) -> None:
    """A game that today's code had edited might not open in the copy's release, so it goes whole."""
    db.execute("DELETE FROM games WHERE channel_id = ?", (channel,))


def _erase_player(db: Db, _: Request, player: Player) -> None:
    _delete_games(db, player.channel)


def _erase_user(db: Db, user: int) -> None:
    db.execute("DELETE FROM games WHERE instr(state, ?)", (str(user),))
    if _has_die_tests(db):
        db.execute("DELETE FROM die_tests WHERE started_by = ?", (user,))


def _erase_channel(db: Db, channel: int) -> None:
    if _has_die_tests(db):
        db.execute("DELETE FROM die_tests WHERE channel_id = ?", (channel,))


def _has_die_tests(db: Db) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'die_tests'").fetchone())


_EARLY_HOOKS = Hooks(erase_player=_erase_player, erase_user=_erase_user, erase_channel=_erase_channel)
