"""A forecast's buttons. Each holds its question, so they outlive a restart."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from string import ascii_letters

from bot.features.forecast.lineup import Tactics
from bot.text import name_key
from bot.ui.taps import Tap

_COUNT_DIGITS = ascii_letters  # each is the number of its place, and a count is at most 40
_CODE_WIDTH, _LIST_CODE_WIDTH = 4, 8
_MOST_KINDS_BY_NAME = 10
_BY_LIST = "*"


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


def pack(monsters: Sequence[tuple[int, str]]) -> str:
    """So many of each name. An id has no room for names, so each gets a code, or a long list one for all."""
    counts, names = "".join(_COUNT_DIGITS[count] for count, _ in monsters), [name for _, name in monsters]
    if len(names) > _MOST_KINDS_BY_NAME:
        return f"{counts}{_BY_LIST}{_list_code(names)}"
    return f"{counts}.{''.join(_code(name, _CODE_WIDTH) for name in names)}"


def unpack(packed: str, names: Iterable[str], lists: Iterable[list[str]]) -> list[tuple[int, str]] | None:
    """Finds the names again among these names or lists of names. None if they are no longer there."""
    found: list[str] | None
    if _BY_LIST in packed:
        counts, _, code = packed.partition(_BY_LIST)
        found = next((each for each in lists if _list_code(each) == code), None)
    else:
        counts, _, joined = packed.partition(".")
        by_code = {_code(name, _CODE_WIDTH): name for name in names}
        codes = [joined[start : start + _CODE_WIDTH] for start in range(0, len(joined), _CODE_WIDTH)]
        found = [by_code[code] for code in codes if code in by_code]
    if not found or len(found) != len(counts):
        return None
    return list(zip(map(_COUNT_DIGITS.index, counts), found, strict=True))


def _list_code(names: list[str]) -> str:
    return _code(",".join(names), _LIST_CODE_WIDTH)


def _code(name: str, width: int) -> str:
    return urlsafe_b64encode(blake2b(name_key(name).encode()).digest()).decode()[:width]
