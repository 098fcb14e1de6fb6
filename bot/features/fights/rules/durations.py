"""When conditions run out. That is worked out from the turn, so going back a turn brings one back."""

from msgspec.structs import replace

from bot.dnd.status import Afflict, Condition, Ending, Relieve
from bot.features.fights.rules.fight_state import Fight, Fighter
from bot.text import name_key


def rounds_left(fight: Fight, condition: Condition) -> int | None:
    """None if it lasts until somebody ends it."""
    if not (ends := condition.ends):
        return None
    ids = [each.id for each in fight.order]
    ahead = ids.index(ends.fighter) if ends.fighter in ids else sum(f.total > ends.total for f in fight.order)
    return max(ends.round - fight.round + (fight.turn < ahead), 0)


def active(fight: Fight, fighter: Fighter) -> list[Condition]:
    return [each for each in fighter.status.conditions if rounds_left(fight, each) != 0]


def has(fight: Fight, fighter: Fighter, text: str) -> bool:
    return any(name_key(each.text) == name_key(text) for each in active(fight, fighter))


def timed(fight: Fight, affliction: Afflict) -> Afflict:
    """It ends as the turn that is being played comes round again."""
    if not affliction.rounds:
        return affliction
    ends = Ending(fight.round + affliction.rounds, fight.current.id, fight.current.total)
    return replace(affliction, condition=replace(affliction.condition, ends=ends))


def clearing_away(fight: Fight, fighter: Fighter) -> list[Relieve]:
    """Those that have run out, which are kept only so that going back a turn can restore them."""
    return [Relieve(each.text) for each in fighter.status.conditions if rounds_left(fight, each) == 0]


def ran_out(before: Fight, after: Fight) -> list[tuple[Fighter, Condition]]:
    return [
        (fighter, condition)
        for fighter in after.order
        for condition in active(before, fighter)
        if rounds_left(after, condition) == 0
    ]
