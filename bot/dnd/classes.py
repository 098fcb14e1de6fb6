"""What follows from a character's class and level, where both books agree."""

import re

from msgspec.structs import replace

from bot.dnd.action_lines import notation
from bot.dnd.creature import Action, Book, Creature

MAX_LEVEL = 20
HIT_DIE = {
    **dict.fromkeys(("sorcerer", "wizard"), 6),
    **dict.fromkeys(("artificer", "bard", "cleric", "druid", "monk", "rogue", "warlock"), 8),
    **dict.fromkeys(("fighter", "paladin", "ranger"), 10),
    "barbarian": 12,
}
_EXTRA_ATTACKS_AT = {
    "fighter": (5, 11, 20),
    **dict.fromkeys(("barbarian", "monk", "paladin", "ranger"), (5,)),
}
_CLASS = re.compile("|".join(HIT_DIE))


def class_levels(creature: Creature) -> dict[str, int]:
    """By the class's name in lower case. A class that the books lack is left out."""
    written = (creature.character_class or "").lower()
    classes, levels = _CLASS.findall(written), [int(n) for n in re.findall(r"[0-9]+", written)]
    if len(levels) > len(classes) and creature.level in levels:  # their total is written too
        levels.remove(creature.level)
    levels = levels or [creature.level or 0]
    return dict(zip(classes, levels, strict=True)) if len(classes) == len(levels) else {}


def proficiency_bonus(level: int) -> int:
    return 2 + (level - 1) // 4


def attacks_per_action(levels: dict[str, int]) -> int:
    """Extra Attack from two classes does not add up."""
    extra = (sum(level >= at for at in _EXTRA_ATTACKS_AT.get(name, ())) for name, level in levels.items())
    return 1 + max(extra, default=0)


def sneak_attack(levels: dict[str, int]) -> str | None:
    return f"{(levels['rogue'] + 1) // 2}d6" if levels.get("rogue") else None


def second_wind(fighter_level: int, book: Book) -> Action:
    dice = f"d10+{fighter_level}"
    uses = 1 if book == "2014" else 1 + sum(fighter_level >= at for at in (1, 4, 10))
    return Action("Second Wind", dice, "healing", "bonus", on_self=True, uses=uses, short_rest=True)


def with_critical_from(face: int, action: Action) -> Action:
    """A Champion's weapons score a critical hit on more than a 20, and their spells do not."""
    if action.spell or not action.dice:
        return action
    return replace(action, dice=notation(action.dice.replace(" for ", f" crit>={face} for ", 1)))


def hit_dice(creature: Creature) -> dict[int, int]:
    """How many it has, by their sides, from the largest. Where none are written, its classes say."""
    dice = [(int(sides), int(n or 1)) for n, sides in re.findall(r"(\d*)d(\d+)", creature.hit_dice or "")]
    dice = dice or [(HIT_DIE[name], level) for name, level in class_levels(creature).items() if level]
    if len(dice) == 1 and creature.level:  # the level may have been raised, and this line left as it was
        return {dice[0][0]: creature.level}
    sizes = sorted({sides for sides, _ in dice}, reverse=True)
    return {size: sum(n for sides, n in dice if sides == size) for size in sizes}


def pact_slots(creature: Creature) -> dict[int, int]:
    """The slots, by level, that a short rest gives back to a warlock."""
    if not (level := class_levels(creature).get("warlock")):
        return {}
    return {min((level + 1) // 2, 5): 1 + sum(level >= at for at in (2, 11, 17))}
