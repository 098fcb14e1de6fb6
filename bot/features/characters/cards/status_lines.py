"""A character's figures, worded the same on every card."""

from collections.abc import Sequence

from bot.dnd import rests, spending
from bot.dnd.creature import Creature
from bot.dnd.status import Status
from bot.features.characters.store import Character
from bot.ui.card import MAX_TEXT, SPARE, first_that_fits, lines
from bot.ui.markdown import escape

_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def dotted(*pieces: str | None) -> str:
    return " · ".join(filter(None, pieces))


def in_threes(pieces: Sequence[str]) -> str:
    """A phone would break a longer line between a name and its number."""
    return lines(*(dotted(*pieces[start : start + 3]) for start in range(0, len(pieces), 3)))


def class_and_level(creature: Creature) -> str:
    written = creature.character_class or ""
    if creature.level and not any(char.isdigit() for char in written):
        return f"{written or 'Level'} {creature.level}"
    return written


def title(creature: Creature) -> str:
    return dotted(f"**{escape(creature.name)}**", escape(class_and_level(creature)))


def hit_points(status: Status) -> str | None:
    if not status.max_hp:
        return None
    points = f"{status.hp}/{status.max_hp}" + (f" +{status.temp} temp" if status.temp else "")
    if status.down:
        return f"💀 {points} dead" if status.dead else f"🩸 {points} {'stable' if status.stable else 'dying'}"
    return f"❤️ {points}"


def vitals(character: Character) -> str:
    ac = character.creature.ac
    return dotted(hit_points(character.status), f"AC {ac}" if ac else None)


def conditions(status: Status) -> str:
    named = [condition.text for condition in status.conditions]
    named += [f"concentrating on {status.concentrating_on}"] if status.concentrating_on else []
    return escape(", ".join(named))


def ordinal(level: int) -> str:
    return _ORDINALS.get(level, f"{level}th")


def slots(creature: Creature, status: Status) -> str:
    left = spending.slots_left(creature, status)
    return in_threes(
        [f"{ordinal(level)} {count}/{creature.slots[level - 1]}" for level, count in left.items()]
    )


def hit_dice(creature: Creature, status: Status) -> str:
    left = rests.hit_dice_left(creature, status)
    return " + ".join(f"{count}d{sides}" for sides, count in left.items() if count) or (
        "none" if left else ""
    )


def as_many_as_fit(heading: str, entries: Sequence[str], ending: str | None = None) -> str:
    shorter = (
        lines(heading, *entries[:shown], f"and {len(entries) - shown} more", ending)
        for shown in reversed(range(len(entries)))
    )
    return first_that_fits([lines(heading, *entries, ending), *shorter], MAX_TEXT - SPARE)
