"""Who is in a channel, and who is its GM."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.text import name_key


class Player(Struct, frozen=True):
    id: int
    channel: int
    user: int | None  # None for a guest
    name: str
    seat: int | None  # None until the first public roll
    shares_name: bool = False  # a guest whose name is also that of an account that has rolled here


_SELECT = "SELECT id, channel_id, user_id, name, seat FROM players"


def account(db: Db, channel: int, user: int, name: str = "") -> Player:
    """Finds or adds the account, and notes its latest name if one is given."""
    row = db.execute(f"{_SELECT} WHERE user_id = ? AND channel_id = ?", (user, channel)).fetchone()
    if not row:
        added = db.execute(
            "INSERT INTO players (channel_id, user_id, name) VALUES (?, ?, ?)", (channel, user, name)
        )
        return Player(added.lastrowid or 0, channel, user, name, None)
    player = Player(*row)
    if name in ("", player.name):
        return player
    db.execute("UPDATE players SET name = ? WHERE id = ?", (name, player.id))
    return Player(player.id, channel, user, name, player.seat)


def add_guest(db: Db, channel: int, name: str) -> Player:
    added = db.execute(
        "INSERT INTO players (channel_id, guest_key, name) VALUES (?, ?, ?)", (channel, name_key(name), name)
    )
    return by_id(db, added.lastrowid or 0)


def by_id(db: Db, player: int) -> Player:
    found = unless_gone(db, player)
    assert found
    return found


def unless_gone(db: Db, player: int) -> Player | None:
    """For an id from a button, which outlives someone who is erased and a guest who is claimed."""
    row = db.execute(f"{_SELECT} WHERE id = ?", (player,)).fetchone()
    if not row:
        return None
    found = Player(*row)
    return found if found.user else marked(found, _account_names(db, found.channel))


def in_channel(db: Db, channel: int) -> dict[int, Player]:
    rows, taken = db.execute(f"{_SELECT} WHERE channel_id = ?", (channel,)), _account_names(db, channel)
    return {row[0]: marked(Player(*row), taken) for row in rows}


def marked(player: Player, account_names: set[str]) -> Player:
    shares_name = player.user is None and name_key(player.name) in account_names
    return replace(player, shares_name=True) if shares_name else player


def of_user(db: Db, user: int) -> list[Player]:
    return [Player(*row) for row in db.execute(f"{_SELECT} WHERE user_id = ? ORDER BY id DESC", (user,))]


def give_seat(db: Db, player: Player) -> None:
    """The channel counts the seats it has given, so that erasing someone renumbers nobody."""
    if by_id(db, player.id).seat is not None:  # from an earlier roll of the same request
        return
    db.execute(
        "INSERT INTO channels (id, seats_given) VALUES (?, 1) "
        "ON CONFLICT (id) DO UPDATE SET seats_given = seats_given + 1",
        (player.channel,),
    )
    db.execute(
        "UPDATE players SET seat = (SELECT seats_given FROM channels WHERE id = ?) WHERE id = ?",
        (player.channel, player.id),
    )


def doubles_run(db: Db, player: int, session: int) -> int:
    row = db.execute("SELECT run FROM players WHERE id = ? AND run_session = ?", (player, session)).fetchone()
    return int(row[0]) if row else 0


def set_doubles_run(db: Db, player: int, session: int, run: int) -> None:
    db.execute("UPDATE players SET run = ?, run_session = ? WHERE id = ?", (run, session, player))


def gm(db: Db, channel: int) -> int | None:
    row = db.execute("SELECT gm_id FROM channels WHERE id = ?", (channel,)).fetchone()
    return row[0] if row else None


def set_gm(db: Db, channel: int, user: int, time: int = 0) -> None:
    db.execute(
        "INSERT INTO channels (id, gm_id, gm_named_at) VALUES (?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET gm_id = excluded.gm_id, gm_named_at = excluded.gm_named_at",
        (channel, user, time),
    )


def gm_last_active(db: Db, channel: int, gm: int) -> int:
    """When they were last named, started a session, rolled or were rolled for in this channel."""
    [(time,)] = db.execute(
        """
        SELECT coalesce(max(time), 0) FROM (
            SELECT gm_named_at AS time FROM channels WHERE id = :channel
            UNION ALL SELECT started_at FROM sessions WHERE channel_id = :channel AND started_by = :gm
            UNION ALL SELECT time FROM players CROSS JOIN rolls ON player_id = players.id
            WHERE channel_id = :channel AND (user_id = :gm OR gm_id = :gm OR typed_by = :gm)
        )
        """,
        {"channel": channel, "gm": gm},
    )
    return int(time)


def _account_names(db: Db, channel: int) -> set[str]:
    """An account with no seat may have rolled only in secret, which nothing public may show."""
    rows = db.execute(
        "SELECT name FROM players WHERE channel_id = ? AND guest_key IS NULL AND seat IS NOT NULL", (channel,)
    )
    return {name_key(name) for (name,) in rows}
