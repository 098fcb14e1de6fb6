"""Which dice a channel has rolled, without their tallies."""

from typing import NamedTuple

from bot.db.connection import Db


class DieRolled(NamedTuple):
    dice: str
    source: str
    name: str  # of one physical die, else empty
    rolls: int


def dice_rolled(db: Db, channel: int, session: int) -> list[DieRolled]:
    rows = db.execute(
        "SELECT dice, source, die_name, sum(count) FROM tallies "
        "WHERE channel_id = ? AND session_id = ? AND kind = 'faces' GROUP BY dice, source, die_name",
        (channel, session),
    )
    return [DieRolled(*row) for row in rows]
