"""Running counts, kept in each roll's own transaction, so that no report reads the history."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

import msgspec

from bot.db.connection import Db
from bot.engine.notation import recall_total
from bot.engine.tree import Dice
from bot.fairness.history import Kind, Tally
from bot.table.stored.rolls import RollRow

ALL_TIME = 0
KEY = "channel_id, session_id, kind, dice, source, die_name, player_id, value"

_COUNTS = msgspec.json.Decoder(dict[int, int])


@lru_cache(maxsize=256)
def stored_name(dice: str) -> str:
    """Without what a reading has only so that typing it asks nothing: `d{1..66}`, `-1d4` and `d8/(d10)`.

    Tallies are older than those spellings, and the same dice must stay in one tally.
    """

    def divisor(found: re.Match[str]) -> str:
        return f"/{found[1]}" if isinstance(recall_total(found[1]), Dice) else found[0]

    plain = re.sub(r"d\{1\.\.([0-9]+)\}", r"d\1", dice).replace("-1d", "-d")
    return re.sub(r"/\(([0-9]*d[^()]*)\)(?![^\[]*\])", divisor, plain)


def change(db: Db, channel: int, like: RollRow, counts: Mapping[tuple[Kind, str, int], int]) -> None:
    """Adds counts of (kind, dice, value) under the session, source, die and player of `like`."""
    rows = [
        (channel, session, kind, stored_name(dice), like.source, like.die_name, like.player_id, value, count)
        for (kind, dice, value), count in counts.items()
        for session in (like.session_id, ALL_TIME)
    ]
    db.executemany(
        f"INSERT INTO tallies ({KEY}, count) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
        f"ON CONFLICT ({KEY}) DO UPDATE SET count = count + excluded.count",
        rows,
    )


def drop_empty(db: Db, channel: int, session: int | None) -> None:
    db.execute(
        "DELETE FROM tallies WHERE channel_id = ? AND session_id IN (?, ?) AND count = 0",
        (channel, session, ALL_TIME),
    )


def load(db: Db, channel: int, session: int, kind: Kind, dice: str | None = None) -> list[Tally]:
    rows = db.execute(
        "SELECT kind, dice, source, die_name, player_id, json_group_object(CAST(value AS TEXT), count) "
        f"FROM tallies WHERE channel_id = ? AND session_id = ? AND kind = ? {'AND dice = ?' if dice else ''} "
        "GROUP BY dice, source, die_name, player_id",
        (channel, session, kind, *([stored_name(dice)] if dice else [])),
    )
    return [
        Tally(kind, dice or stored, source, name, player, _COUNTS.decode(counts))
        for kind, stored, source, name, player, counts in rows
    ]


def rolls_by_player(db: Db, channel: int, session: int) -> dict[int, int]:
    rows = db.execute(
        "SELECT player_id, sum(count) FROM tallies "
        "WHERE channel_id = ? AND session_id = ? AND kind = 'totals' GROUP BY player_id",
        (channel, session),
    )
    return dict(rows)


def die_names(db: Db, channel: int) -> list[str]:
    rows = db.execute(
        "SELECT DISTINCT die_name FROM tallies "
        "WHERE channel_id = ? AND session_id = ? AND kind IN ('faces', 'total only') AND die_name != ''",
        (channel, ALL_TIME),
    )
    return [name for (name,) in rows]


def rank(db: Db, channel: int, dice: Iterable[str]) -> None:
    """Gives each of these the channel's next rank, unless it has one."""
    db.executemany(
        "INSERT OR IGNORE INTO dice_ranks (channel_id, dice, rank) "
        "SELECT :channel, :dice, coalesce(max(rank), 0) + 1 FROM dice_ranks WHERE channel_id = :channel",
        [{"channel": channel, "dice": stored_name(name)} for name in dice],
    )


def ranks(db: Db, channel: int, dice: Iterable[str]) -> dict[str, int]:
    asked = {name: stored_name(name) for name in dice}
    rows = db.execute(
        "SELECT dice, rank FROM dice_ranks WHERE channel_id = ? AND dice IN (SELECT value FROM json_each(?))",
        (channel, msgspec.json.encode(list(asked.values())).decode()),
    )
    found = dict(rows)
    return {name: found[stored] for name, stored in asked.items() if stored in found}
