"""A party in words: `4 level 3`, or `2 level 5 fighters, wizard 4`."""

import re
from collections import Counter
from typing import cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import Creature
from bot.dnd.stock import StockClass, stock_character, stock_party
from bot.errors import Refusal
from bot.features.forecast.lineup import check_size
from bot.text import name_key, quoted

_USUAL_SIZE = 4
_CLASS = re.compile(f"({'|'.join(get_args(StockClass))})s?")
_LEVEL = re.compile(
    rf"([0-9]{{1,3}})(?:st|nd|rd|th)[ -]*(?:level|lvl)|(?<![a-z])(?:level|lvl|lv|l)[ .-]*([0-9]{{1,3}})"
    rf"|(?:{'|'.join(get_args(StockClass))})s? *([0-9]{{1,3}})$"
)
_FILLER = re.compile(r"\b(?:characters?|players?|pcs?|heroes|stock|party|of|at|a|an)\b|[x×]\b|\bx|×")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class StockGroup(Struct, frozen=True):
    count: int
    level: int
    character_class: StockClass | None = None  # None for one of each in turn

    @property
    def written(self) -> str:
        """As short as `read_group` can take it, for a button's id."""
        return f"{self.count}l{self.level}{self.character_class or ''}"


ASSUMED = StockGroup(_USUAL_SIZE, 3)


def creatures_of(groups: list[StockGroup]) -> list[Creature]:
    """The second of a class is Fighter 2, and so on."""
    party: list[Creature] = []
    seen: Counter[str | None] = Counter()
    for group in groups:
        one = stock_character(group.character_class, group.level) if group.character_class else None
        for creature in [one] * group.count if one else stock_party(group.count, group.level):
            seen[name := creature.character_class] += 1
            party.append(replace(creature, name=f"{name} {seen[name]}") if seen[name] > 1 else creature)
    return party


def names_a_level(item: str) -> bool:
    return bool(_LEVEL.search(name_key(item)))


def items_of(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;]", text) if item.strip()]


def read_groups(text: str) -> list[StockGroup]:
    groups = [read_group(item) for item in items_of(text.replace(" and ", ",")) or [text]]
    check_size(sum(group.count for group in groups))
    return groups


def read_group(item: str) -> StockGroup:
    text = name_key(item).strip()
    level, named = _LEVEL.search(text), _CLASS.search(text)
    count = _FILLER.sub("", _CLASS.sub(" ", _LEVEL.sub(" ", text, 1), 1)).strip()
    count = str(_NUMBERS.index(count) + 1) if count in _NUMBERS else count or str(1 if named else _USUAL_SIZE)
    if not level or not re.fullmatch("[1-9][0-9]{0,5}", count):
        raise Refusal(
            f"{quoted(item[:60])} is not a party. Give a number and a level, as in `4 level 3`, or stock "
            "fighters, rogues, clerics and wizards, as in `2 level 5 fighters, wizard 4`."
        )
    check_size(int(count))
    character_class = cast(StockClass, named[1]) if named else None
    return StockGroup(int(count), int(level[1] or level[2] or level[3]), character_class)
