"""What a player has lately asked the bot to roll."""

import msgspec
from msgspec import Struct

from bot.db.connection import Db


class RecentRoll(Struct, frozen=True, array_like=True):
    interaction_id: int
    position: int
    dice: str | None  # None if it is too long to be wanted
    label: str | None


_ROLLS = msgspec.json.Decoder(list[RecentRoll])


def public_rolls(db: Db, player: int, among_newest: int, longest: int) -> list[RecentRoll]:
    """In no order. A secret roll is left out even once it is revealed."""
    # As one row: each row has to win back Python's lock from the event loop.
    [(found,)] = db.execute(
        """
        SELECT json_group_array(json_array(interaction_id, position, dice, label)) FROM (
            SELECT interaction_id, position, iif(length(dice) > ?, NULL, dice) AS dice, label, secrecy
            FROM rolls
            WHERE player_id = ? AND source = 'bot' ORDER BY interaction_id DESC, position DESC LIMIT ?
        ) WHERE secrecy IS NULL
        """,
        (longest, player, among_newest),
    )
    return _ROLLS.decode(found)
