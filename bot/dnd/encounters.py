"""A list of creatures as a GM types it: `3 goblins, ogre` or `wolf x4`."""

import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from bot.dnd.creature import Creature
from bot.engine.stat_blocks.paste import COUNTS
from bot.errors import Refusal
from bot.text import quoted, shorten

MAX_CREATURES = 40
Encounter: TypeAlias = list[tuple[int, Creature]]  # how many there are of each
Finder: TypeAlias = Callable[[str], Creature]  # raises Refusal for a name that it does not know

_COUNTS = COUNTS | {"a": 1, "an": 1, "eleven": 11, "twelve": 12, "a dozen": 12}
_ITEM = re.compile(r"(?:[^,;，\n]|, ?(?=\w+ form\b))+", re.IGNORECASE)  # "Werewolf, Wolf Form" is one
_AND = re.compile(r"(?:^| )(?:and|plus|&) | ?\+ ?| (?=\d+ ?x? [^\W\d])", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"(?:(\d{{1,6}}) ?(?:[x×*#] |[×*#]| |(?=[^\W\d]{{3}}))|(a dozen|{'|'.join(_COUNTS)}) ) ?", re.IGNORECASE
)
_COUNT_LAST = re.compile(r"(?: x| ?[×*]| ?\(x?) ?(\d{1,6})\)?$| (\d{1,6}) ?[x×]$", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*\D) (\d{1,2})")


def read_encounter(text: str, find: Finder) -> Encounter:
    """A refusal's suggestions are the whole list, with the item at fault mended."""
    encounter: dict[int, tuple[int, Creature]] = {}
    items = [" ".join(item.split()) for item in _ITEM.findall(text) if item.strip()]
    for place, item in enumerate(items[: MAX_CREATURES + 1]):
        try:
            found = _read_item(item, find)
        except Refusal as refusal:
            refusal.suggestions = tuple(
                ", ".join([*items[:place], offer, *items[place + 1 :]]) for offer in refusal.suggestions
            )
            refusal.option = "monsters"
            raise
        for count, creature in found:
            same = next((key for key, (_, other) in encounter.items() if other == creature), len(encounter))
            encounter[same] = (count + encounter.get(same, (0,))[0], creature)
    if not encounter:
        raise Refusal("Name some monsters, such as `3 goblins, ogre`.")
    if sum(count for count, _ in encounter.values()) > MAX_CREATURES:
        raise Refusal(f"The limit is {MAX_CREATURES} fighters. Take them in waves.")
    return list(encounter.values())


def write_encounter(encounter: Iterable[tuple[int, Creature]]) -> str:
    return ", ".join(f"{count} {each.name}" if count > 1 else each.name for count, each in encounter)


def count_and_name(item: str) -> tuple[int | None, str]:
    if first := _COUNT_FIRST.match(item):
        return int(first[1]) if first[1] else _COUNTS[first[2].lower()], item[first.end() :]
    if last := _COUNT_LAST.search(item):
        return int(last[1] or last[2]), item[: last.start()]
    return None, item


def _read_item(item: str, find: Finder) -> Encounter:
    """A word such as "and" parts two creatures only where the whole is no name."""
    try:
        return [_counted(item, find)]
    except Refusal:
        pieces = [piece for piece in _AND.split(item) if piece]
        if pieces in ([item], []) or len(pieces) > MAX_CREATURES:
            raise
    return read_encounter(", ".join(pieces), find)


def _counted(item: str, find: Finder) -> tuple[int, Creature]:
    if re.match(r"\d*d\d", item, re.IGNORECASE):
        raise Refusal(f"Roll for {quoted(shorten(item, 60))} first, and give the number.")
    count, name = count_and_name(item)
    if count == 0:
        raise Refusal(f"{quoted(shorten(item, 60))} is none at all. Leave it out, or give a number from 1.")
    try:
        return count or 1, find(name)
    except Refusal as refusal:
        if count is not None:
            refusal.suggestions = tuple(f"{count} {offer}" for offer in refusal.suggestions)
            try:
                return 1, find(item)  # the number is part of a name
            except Refusal:
                raise refusal from None
        if numbered := _NUMBERED.fullmatch(name):
            creature = find(numbered[1])
            raise Refusal(
                f"Is {quoted(item)} that many, or one?",
                suggestions=[f"{numbered[2]} {creature.name}", creature.name],
            ) from None
        raise
