"""What the people in a channel are called."""

from bot.db.connection import Db
from bot.table.stored import players


def known_names(db: Db, channel: int) -> dict[int, str]:
    """By account. One that has only rolled in secret stays unknown."""
    everyone = players.in_channel(db, channel).values()
    return {player.user: player.name for player in everyone if player.user and player.name and player.seat}
