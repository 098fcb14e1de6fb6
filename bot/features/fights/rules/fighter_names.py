"""Finding fighters by what people call them, and numbering those of one kind."""

import re
from itertools import chain

from bot.errors import Refusal, Remedy
from bot.features.fights.rules.fight_state import Fight, Fighter
from bot.features.fights.rules.rights import character_of
from bot.text import MAX_NAME, MENTION, listed, name_key, one_line, quoted

SEPARATOR = re.compile(r"[,;&，、]|\band\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*?) ?([0-9]{1,6})")
_RANGE = re.compile(r"(.*?) ?([0-9]{1,3}) ?[-–] ?([0-9]{1,3})")
_BY_ID = re.compile(r".*\(#(-?[0-9]{1,9})\)")
MOST_OFFERS = 10
_MOST_TYPED = 2000


def called(fight: Fight, name: str) -> list[Fighter]:
    return [each for each in fight.order if name_key(each.name) == name_key(name)]


def of_kind(fight: Fight, name: str) -> list[Fighter]:
    """`Goblin`, `Goblin 1`, `Goblin 2` and so on."""
    return [each for each in fight.order if _number(each, name) is not None]


def wave(fight: Fight, name: str, size: int) -> list[str]:
    """The names of newcomers, which carry on from those of their kind."""
    last = max((_number(each, name) or 0 for each in (*fight.order, *fight.removed)), default=0)
    if size == 1 and not of_kind(fight, name):
        return [name]
    return [f"{name} {number}" for number in range(last + 1, last + 1 + size)]


def handle(fight: Fight, fighter: Fighter) -> str:
    """What `find` takes for this fighter and no other."""
    plain = len(called(fight, fighter.name)) == 1 and not SEPARATOR.search(fighter.name)
    return fighter.name if plain else f"{' '.join(SEPARATOR.sub(' ', fighter.name).split())} (#{fighter.id})"


def find(fight: Fight, text: str, user: int, option: str = "target") -> list[Fighter]:
    """One or more, as in `Ogre`, `gob 1, 3`, `Goblin 1-3`, `goblins` or `me`. It asks rather than guesses."""
    text = one_line(text, _MOST_TYPED)
    items = (
        [text] if called(fight, text) else [item for part in SEPARATOR.split(text) if (item := part.strip())]
    )
    found: list[Fighter] = []
    for place, item in enumerate(items or [text]):
        if found and item.isdecimal() and (last := _NUMBERED.fullmatch(found[-1].name)):
            item = f"{last[1]} {item}"
        if group := _group(fight, item):
            found += group
        elif len(same := candidates(fight, item, user)) == 1:
            found += same
        else:
            raise _question(fight, item, same, items[:place], items[place + 1 :], option)
    return list({each.id: each for each in found}.values())


def _number(fighter: Fighter, kind: str) -> int | None:
    name, kind = name_key(fighter.name), name_key(kind)
    number = name.removeprefix(kind + " ")
    return 1 if name == kind else int(number) if number != name and number.isdecimal() else None


def _group(fight: Fight, item: str) -> list[Fighter]:
    if called(fight, item):
        return []
    if span := _RANGE.fullmatch(item):
        numbers = range(int(span[2]), int(span[3]) + 1)
        return [each for each in fight.order if _number(each, span[1]) in numbers]
    key = name_key(item).removeprefix("all ").removeprefix("the ")
    standing = [each for each in fight.order if not each.out]
    if key in ("all", "everyone"):
        return standing
    if key in ("monsters", "players", "party"):
        return [each for each in standing if each.monster == (key == "monsters")]
    kinds = [key[:-1], key[:-2], key[:-3] + "f", key[:-3] + "y"] if key.endswith("s") else []
    kinds += [key] if name_key(item).startswith("all ") else []
    exactly = ([each for each in standing if _number(each, kind)] for kind in kinds)
    # `goblins` are also the Goblin Warriors, and `wolves` the Dire Wolves.
    loosely = (
        [each for each in standing if each.monster and f" {kind} " in f" {name_key(each.name)} "]
        for kind in kinds
    )
    return next(filter(None, chain(exactly, loosely)), [])


def candidates(fight: Fight, item: str, user: int) -> list[Fighter]:
    if same := called(fight, item) or called(fight, item.lstrip("@")):
        return same
    if id := _BY_ID.fullmatch(item):
        return fight.among((int(id[1]),))
    if (mention := MENTION.fullmatch(item)) or name_key(item) in ("me", "myself", "self"):
        own = character_of(fight, int(mention[1]) if mention else user)
        return [own] if own else []
    return [each for each in fight.order if _abbreviates(name_key(item), name_key(each.name))]


def _abbreviates(typed: str, name: str) -> bool:
    """It starts one of the name's words. A number is never short for another."""
    if numbered := _NUMBERED.fullmatch(typed):
        whole = _NUMBERED.fullmatch(name)
        if not whole or int(whole[2]) != int(numbered[2]):
            return False
        typed = numbered[1]
    return f" {typed}" in f" {name}"


def _question(
    fight: Fight, item: str, same: list[Fighter], before: list[str], after: list[str], option: str
) -> Refusal:
    def remedy(label: str, meant: list[Fighter]) -> Remedy:
        return Remedy(label, {option: ", ".join([*before, *(handle(fight, each) for each in meant), *after])})

    offered = sorted(same or fight.order, key=lambda each: each.out)[:MOST_OFFERS]
    remedies = [remedy(_told_apart(fight, each), [each]) for each in offered]
    typed = quoted(one_line(item, MAX_NAME))
    if not same:
        return Refusal(f"Nobody in this fight is called {typed}. Who is meant?", remedies=remedies)
    if option == "target":
        remedies.append(remedy(f"All {len(same)}", same))
    return Refusal(
        f"{typed} could be any of {listed([each.name for each in same])}. Who is meant?", remedies=remedies
    )


def _told_apart(fight: Fight, fighter: Fighter) -> str:
    namesakes = len(called(fight, fighter.name)) > 1
    return f"{fighter.name} (initiative {fighter.total})" if namesakes else fighter.name
