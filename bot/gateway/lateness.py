"""Keeps a command that can no longer be answered from changing anything.

Discord replays what a shard missed as it resumes, and a stalled connection delivers late. Only Discord can
say whether such an interaction is still alive, so a doubtful one is answered before it may write.
"""

import time

from discord import Interaction

from bot.gateway import layout
from bot.gateway.progress import progress
from bot.ui.card import Card, Colour

LATE_SECONDS = 0.8  # with the two that a write may wait, this leaves a little of Discord's three
_DRIFT = 1e-3  # seconds a second: more than any two clocks move apart
_MOST_DRIFT = 0.5  # at one time, or a quiet hour would excuse a late command
_WAIT = Card("One moment…", Colour.QUIET)


class Lateness:
    """Compares each delivery with the quickest so far, so the host's clock need not be right."""

    def __init__(self) -> None:
        self.resuming: set[int] = set()  # shards
        self._least_delay = float("inf")
        self._measured_at = 0.0

    def note(self, interaction: Interaction, shard: int) -> None:
        """Records when Discord's three seconds began, and whether they may be over."""
        now, state = time.monotonic(), progress(interaction)
        if shard in self.resuming:
            state.began, state.maybe_late = now, True
            return
        delay = now - interaction.created_at.timestamp()
        drift = min((now - self._measured_at) * _DRIFT, _MOST_DRIFT)
        self._least_delay, self._measured_at = min(self._least_delay + drift, delay), now
        spent = delay - self._least_delay
        state.began, state.maybe_late = now - spent, spent > LATE_SECONDS


async def prove_alive(interaction: Interaction) -> None:
    """Raises Discord's own error if it is too late. Whether the real reply is private stays open."""
    state = progress(interaction)
    if not state.maybe_late:
        return
    async with state.acknowledging:
        if interaction.response.is_done():
            return
        if interaction.message:
            await interaction.response.defer()
        else:
            await interaction.response.send_message(**layout.message(_WAIT), ephemeral=True)
            await interaction.delete_original_response()
