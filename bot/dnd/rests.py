"""What a short and a long rest give back."""

from typing import TypeVar

from msgspec.structs import replace

from bot.dnd import classes
from bot.dnd.creature import Book, Creature
from bot.dnd.status import Healing, Spend, Status, changed
from bot.text import name_key

Key = TypeVar("Key", int, str)

_ONE_USE_BACK_IN_2024 = ("channel divinity", "rage", "second wind", "wild shape")
_OUTLAST_A_NIGHT = ("curse", "disease", "exhaust", "petrified")


def hit_dice_left(creature: Creature, status: Status) -> dict[int, int]:
    """By their sides, from the largest."""
    dice = classes.hit_dice(creature).items()
    return {sides: max(count - status.spent.get(_hit_die(sides), 0), 0) for sides, count in dice}


def after_hit_die(status: Status, sides: int, total: int) -> Status:
    """`total` has the Constitution modifier in it."""
    return changed(changed(status, Spend(_hit_die(sides))), Healing(max(total, 1)))


def after_short_rest(creature: Creature, status: Status, book: Book) -> Status:
    if status.dead:
        return status
    back = {}
    for action in (*creature.actions, *creature.spells):
        if book == "2024" and name_key(action.name) in _ONE_USE_BACK_IN_2024:
            back[action.name] = 1
        elif action.short_rest or action.recharge:
            back[action.name] = status.spent.get(action.name, 0)
    slots = _less(status.spent_slots, classes.pact_slots(creature))
    return replace(status, spent=_less(status.spent, back), spent_slots=slots)


def after_long_rest(creature: Creature, status: Status, book: Book) -> Status:
    """The dying are taken to have been saved. By the 2014 book only half of the hit dice come back."""
    if status.dead:
        return status
    spent: dict[str, int] = {}
    if book == "2014":
        dice = classes.hit_dice(creature)
        allowed = max(sum(dice.values()) // 2, 1)
        for name in map(_hit_die, dice):
            regained = min(status.spent.get(name, 0), allowed)
            spent |= _less({name: status.spent.get(name, 0)}, {name: regained})
            allowed -= regained
    lasting = (
        each for each in status.conditions if any(word in name_key(each.text) for word in _OUTLAST_A_NIGHT)
    )
    most = creature.hp or status.max_hp
    return Status(most, most, conditions=tuple(lasting), spent=spent, long_rests=status.long_rests + 1)


def _hit_die(sides: int) -> str:
    """Its name in `Status.spent`."""
    return f"hit dice d{sides}"


def _less(spent: dict[Key, int], back: dict[Key, int]) -> dict[Key, int]:
    return {key: left for key, count in spent.items() if (left := count - back.get(key, 0)) > 0}
