"""What is known about an interaction while it is being answered."""

import asyncio
from typing import Any, Literal

from discord import Interaction
from msgspec import Struct, field

from bot.table.request import PublicRoll, Receipt
from bot.ui.card import Card


class Invocation(Struct, frozen=True):
    command: str  # such as "saved add"
    options: dict[str, Any]


class Progress(Struct):
    began: float = 0.0  # by time.monotonic
    maybe_late: bool = False
    # Slow work may prove that it is alive just as it is deferred, and Discord takes one first response.
    acknowledging: asyncio.Lock = field(default_factory=asyncio.Lock)
    thinking: Literal["in public", "in private"] | None = None  # a deferred reply that is yet to be finished
    invocation: Invocation | None = None  # the command that a question's button is running again
    unseen_numbers: list[PublicRoll] = []
    unspoken: list[PublicRoll] = []
    speech: str | None = None
    last_public: Card | None = None

    @property
    def has_more_to_say(self) -> bool:
        return bool(self.unseen_numbers or self.unspoken)

    def note(self, receipt: Receipt) -> None:
        """Takes over the rolls of a write that is on disk."""
        self.unseen_numbers += [each for each in receipt.shown if each.number]
        if receipt.to_be_spoken:
            self.unspoken += receipt.shown


def progress(interaction: Interaction) -> Progress:
    found: Progress = interaction.extras.get(Progress) or interaction.extras.setdefault(Progress, Progress())
    return found
