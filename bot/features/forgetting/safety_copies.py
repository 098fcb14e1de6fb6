"""Erasing from the copies that Boxcars made before an upgrade or a restore, which are the host's way back."""

import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from bot.db import files
from bot.db.connection import Db, connect, snapshot
from bot.table.hooks import Hooks
from bot.table.request import Request
from bot.table.stored import guest_rows, players
from bot.table.stored.players import Player

log = logging.getLogger(__name__)

_EARLY_SCHEMAS = range(1, 6)  # beside what every table has, these hold only games and planned tests
_one_at_a_time = threading.Lock()


def erase(database: Path, hooks: tuple[Hooks, ...], work: Callable[[Db, tuple[Hooks, ...]], None]) -> None:
    """Each copy keeps its schema, so that its own release still opens it. One that `work` fails on goes."""
    with _one_at_a_time:
        for copy in files.safety_copies(database):
            if copy.name[-1].isdigit() and not _erase_in(copy, hooks, work):
                for file in files.with_side_files(copy):
                    file.unlink(missing_ok=True)
                log.warning("Deleted %s: it may hold data that was erased, and could not be edited", copy)
            elif copy.suffix == files.UNFINISHED:
                copy.unlink(missing_ok=True)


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


def _erase_in(copy: Path, hooks: tuple[Hooks, ...], work: Callable[[Db, tuple[Hooks, ...]], None]) -> bool:
    try:
        with closing(connect(copy)) as db:
            [(version,)] = db.execute("PRAGMA user_version")
            is_current = version == len(files.migration_scripts())
            if not (is_current or version in _EARLY_SCHEMAS):
                return False
            for pragma in ("foreign_keys = ON", "secure_delete = ON", "busy_timeout = 60000"):
                db.execute(f"PRAGMA {pragma}")
            db.execute("BEGIN IMMEDIATE")
            work(db, hooks if is_current else (_EARLY_HOOKS,))
            db.commit()
    except sqlite3.DatabaseError:  # a restore is often of a damaged database
        return False
    return True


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
