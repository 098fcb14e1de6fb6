"""Each spell's description, as a line of names and figures."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.dnd.creature import Action, Book, SavingThrow
from bot.dnd.notes import with_notes
from bot.dnd.reading.prose import condition_laid
from bot.engine.stat_blocks.paste import COUNTS
from bot.engine.tree import DAMAGE_TYPES
from scripts.books.pages import page_lines

_PAGES = {"2014": range(114, 195), "2024": range(107, 176)}
_SCHOOL = "(?:abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation)"
_LEVEL = re.compile(rf"(?:level (\d) {_SCHOOL}|(\d)\w\w-level {_SCHOOL}|{_SCHOOL} cantrip)(?: \(.*)?", re.I)
_HIGHER = re.compile(
    r"at higher levels\.|using a higher-level spell slot\."
    r"|cantrip upgrade\.|(?:this|the) spell's damage increases"
)
_DICE = r"\d+d\d+(?: ?\+ ?\d+)?"
_MODIFIER = r"(?: (?:\+|plus) your spellcasting ability modifier)"
_TYPE = "|".join(DAMAGE_TYPES)
_DAMAGE = re.compile(
    rf"(?P<dice>{_DICE}) (?:(?P<type>{_TYPE}) |(?:(?:{_TYPE}|or),? )*)damage"
    rf"|(?P<type_first>{_TYPE}) damage equal to (?P<dice_last>{_DICE})(?P<modifier>{_MODIFIER})?"
)
_HEALING = re.compile(
    rf"(?:regains?|you gain) (?:(?:a number of )?hit points equal to )?({_DICE})({_MODIFIER})?( temporary)?"
)
_STAT_BLOCK = re.compile(r" ac \d+ .*")  # of what it summons, or of whatever the page put beside it
_SAVE = re.compile(r"(str|dex|con|int|wis|cha)[a-z]+ saving throw")
_GROWS = re.compile(r"(?:^|increases?) by (\d+)d(\d+)( for every two)?")
_SLOW = re.compile(r"casting time: \d+ (?:minute|hour)")
_NOT_AT_A_TARGET = re.compile(
    r"you (?:and any [^.]*)?take \d+d|damage to you\b|(?:teleporting|attacker|simulacrum)[^.]* takes \d+d"
    r"|deals? (?:an extra )?\d+d\d+[^.]*(?:hit|attack)|attack[^.]* deals? (?:an extra )?\d+d|unarmed strike"
)
_DURATION = re.compile(r" (?:concentration, up to )?(\d+) (round|minute)")
_AREA = re.compile(
    r"(?:each|all|any|every) (?:other )?(?:creature|target|humanoid)s? (?!you)|-foot[- ](?:cone|cube|radius)"
)
_TARGETS = re.compile(rf"up to ({'|'.join(COUNTS)}) creatures")
_HALF = re.compile(r"half as much|half (?:the initial |the )?damage")
_SMALL_CAPITALS = re.compile(r"\w*[a-z][A-Z]\w*")
_ROUNDS = {"round": 1, "minute": 10}


def descriptions(sources: Path, book: Book) -> Iterator[tuple[str, int, str]]:
    """Each spell's name, its level, and its text in lower case."""
    lines = page_lines(sources, book, _PAGES[book])
    starts = [(place, found) for place, line in enumerate(lines) if (found := _LEVEL.fullmatch(line))]
    for (place, level), (end, _) in zip(starts, [*starts[1:], (len(lines) + 1, None)], strict=True):
        text = re.sub(r"(?<=[a-z]) ?-\n(?=[a-z])", "", "\n".join(lines[place + 1 : end - 1]))
        text = " ".join(text.replace("-\n", "-").lower().split())
        yield (
            _SMALL_CAPITALS.sub(lambda word: word[0].capitalize(), lines[place - 1]),
            int(level[1] or level[2] or 0),
            text,
        )


def spell_line(name: str, level: int, description: str) -> str:
    text, *rest = _HIGHER.split(_STAT_BLOCK.sub("", description), maxsplit=1)
    heading, _, text = text.partition("duration:")
    save = _SAVE.search(text)
    notes: dict[str, Any] = {
        "cost": "bonus" if "bonus action" in heading else "reaction" if "reaction" in heading else "action",
        "concentration": text.startswith(" concentration"),
    }
    laid = _condition(text, save)
    dice = _damage(text, save)
    if dice and (_SLOW.search(heading) or _NOT_AT_A_TARGET.search(text)):
        notes["kind"] = "check"
    elif not dice and (healing := _HEALING.search(text)):
        dice = _amount(healing[1], healing[2], None)
        notes |= {"kind": "temp hp", "on_self": True} if healing[3] else {"kind": "healing"}
    if dice.endswith(("half", "negates")):
        laid.pop("save", None)
    if dice or laid:
        notes |= laid | _reach(text, save)
        notes["partly_read"] = bool(dice) and not text.startswith(" instantaneous")
    line = with_notes(Action(name, level=level, **notes), Action(name))
    return f"{line}: {dice}{_growth(dice, ''.join(rest))}" if dice else line


def with_duration(line: str, description: str) -> str:
    """A spell that lays no condition says when concentration on it ends, if a fight may outlast that."""
    if "lays " in line or " rounds" in line or "duration: concentration, up to 1 minute" not in description:
        return line
    return line.replace(", concentration", ", 10 rounds, concentration", 1)


def _reach(text: str, save: re.Match[str] | None) -> dict[str, Any]:
    several = _TARGETS.search(text)
    return {
        "ranged": "ranged spell attack" in text,
        "area": bool(save and _AREA.search(text, 0, save.start())),
        "targets": COUNTS[several[1]] if several else 1,
    }


def _condition(text: str, save: re.Match[str] | None) -> dict[str, Any]:
    if not (save or "spell attack" in text) or not (laid := condition_laid(text)):
        return {}
    if save:
        laid["save"] = SavingThrow(save[1])
    if laid["condition"] != "prone" and (lasts := _DURATION.match(text)):
        laid.setdefault("rounds", int(lasts[1]) * _ROUNDS[lasts[2]])
    return laid


def _damage(text: str, save: re.Match[str] | None) -> str:
    if not (first := _DAMAGE.search(text)):
        return ""
    found = [first]
    if text.startswith(" and ", first.end()) and (more := _DAMAGE.match(text, first.end() + len(" and "))):
        found.append(more)
    damage = " + ".join(
        _amount(each["dice"] or each["dice_last"], each["modifier"], each["type"] or each["type_first"])
        for each in found
    )
    if "spell attack" in text[: first.start()]:
        return f"attack for {damage}"
    if not save or text[: first.start()].endswith("extra "):
        return damage
    return f"{damage} {save[1]} save {'half' if _HALF.search(text) else 'negates'}"


def _amount(dice: str, modifier: str | None, damage_type: str | None) -> str:
    return f"{dice.replace(' ', '')}{'+mod' if modifier else ''} {damage_type or ''}".strip()


def _growth(dice: str, higher: str) -> str:
    """What each level adds, with the type of the amount that it adds to."""
    grows = _GROWS.search(higher)
    if not grows or not (same_die := re.search(rf"d{grows[2]}\b\S*( (?:{_TYPE}))?", dice)):
        return ""
    return f"; +{grows[1]}d{grows[2]}{same_die[1] or ''}{' every 2 levels' if grows[3] else ''}"
