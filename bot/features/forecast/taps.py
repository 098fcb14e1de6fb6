"""A forecast's buttons. Each holds its whole question, so nothing is stored and they outlive a restart."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from hashlib import blake2b

from bot.features.forecast.lineup import Tactics
from bot.text import name_key
from bot.ui.taps import Tap

_COUNT_WIDTH, _CODE_WIDTH = 2, 4


class ForecastAgain(Tap, tag="forecast"):
    tactics: Tactics
    party: str | None  # stock groups, or None for the channel's
    varied: int  # the place in the list of the monster that the buttons add and take away
    monsters: str


class ForecastDetails(Tap, tag="forecast-details"):
    tactics: Tactics
    party: str | None
    monsters: str | None  # None for the running fight


class StartFight(Tap, tag="forecast-start"):
    monsters: str


def code_of(name: str) -> str:
    """An id has no room for names, so a monster is found again by this."""
    return urlsafe_b64encode(blake2b(name_key(name).encode()).digest()).decode()[:_CODE_WIDTH]


def pack(monsters: Iterable[tuple[int, str]]) -> str:
    """So many of each name."""
    return "".join(f"{count:0{_COUNT_WIDTH}}{code_of(name)}" for count, name in monsters)


def unpack(packed: str) -> list[tuple[int, str]]:
    """So many of each code."""
    width = _COUNT_WIDTH + _CODE_WIDTH
    items = (packed[start : start + width] for start in range(0, len(packed), width))
    return [(int(item[:_COUNT_WIDTH]), item[_COUNT_WIDTH:]) for item in items]
