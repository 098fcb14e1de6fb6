"""Keeps the second half of a double tap from playing the next move.

A game's card is replaced so quickly that the second half lands on the new card, whose buttons are not stale.
"""

from cachetools import LRUCache
from discord import Interaction

from bot.ui.taps import Tap

DOUBLE_TAP_SECONDS = 0.4


class DoubleTaps:
    def __init__(self) -> None:
        self._latest: LRUCache[tuple[int | None, int], float] = LRUCache(2_000)

    def is_second_half(self, interaction: Interaction, tap: Tap) -> bool:
        """By Discord's clock, so a delay on the way here makes no difference."""
        if tap.counts_every_time:
            return False
        who, now = (interaction.channel_id, interaction.user.id), interaction.created_at.timestamp()
        in_public = interaction.message is not None and not interaction.message.flags.ephemeral
        if in_public and abs(now - self._latest.get(who, 0)) < DOUBLE_TAP_SECONDS:
            return True
        self._latest[who] = now
        return False
