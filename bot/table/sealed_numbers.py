"""The numbers that a sealed session's rolls show in the channel."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.table.request import PublicRoll
from bot.table.speech import told
from bot.ui.card import Card, length, lines

_NUMBERS = re.compile(r"^-# 🔏 (?:This card began with r|R)(olls? [0-9]+(?: to [0-9]+)?)$", re.MULTILINE)


def numbers_line(shown: Sequence[PublicRoll]) -> str:
    """One request's numbers have no gap."""
    first, last = shown[0].number, shown[-1].number
    return f"-# 🔏 Roll {first}" if first == last else f"-# 🔏 Rolls {first} to {last}"


def keeping_numbers(card: Card, earlier_text: str) -> Card:
    """A card that takes another's place keeps its numbers, or the channel would show a gap."""
    if not (found := _NUMBERS.search(earlier_text)):
        return card
    text = lines(card.text, f"-# 🔏 This card began with r{found[1]}")
    return replace(card, text=text) if length(text) <= card.room else card


def numbers_card(shown: Sequence[PublicRoll]) -> Card:
    """For rolls whose reply is edited in place, and so would not keep its numbers."""
    return Card(f"{numbers_line(shown)} · {told(shown)}", plain=True)
