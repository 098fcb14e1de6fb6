"""When conditions run out. That is worked out from the turn, so going back a turn brings one back."""

from msgspec.structs import replace

from bot.dnd.status import Afflict, Change, Concentrate, Condition, Ending, Relieve
from bot.features.fights.rules.fight_state import Fight, Fighter
from bot.text import name_key


def rounds_left(fight: Fight, condition: Condition) -> int | None:
    """None if it lasts until somebody ends it."""
    return _rounds_until(fight, condition.ends) if condition.ends else None


def active(fight: Fight, fighter: Fighter) -> list[Condition]:
    return [each for each in fighter.status.conditions if rounds_left(fight, each) != 0]


def find(fight: Fight, fighter: Fighter, text: str) -> Condition | None:
    return next((each for each in active(fight, fighter) if name_key(each.text) == name_key(text)), None)


def timed(fight: Fight, change: Change) -> Change:
    """What lasts some rounds ends as the turn that is being played comes round again."""
    if not isinstance(change, Afflict | Concentrate) or not change.rounds:
        return change
    ends = Ending(fight.round + change.rounds, fight.current.id, fight.current.total)
    if isinstance(change, Concentrate):
        return replace(change, ends=ends)
    return replace(change, condition=replace(change.condition, ends=ends))


def would_cut_short(fight: Fight, id: int, change: Change) -> bool:
    """Whether it lays a condition that the fighter already has for longer."""
    if not isinstance(change, Afflict) or not change.rounds or not (fighter := fight.fighter(id)):
        return False
    if not (had := find(fight, fighter, change.condition.text)):
        return False
    left = rounds_left(fight, had)
    return left is None or left > change.rounds


def clearing_away(fight: Fight, fighter: Fighter, text: str) -> list[Relieve]:
    """Makes way for this condition: its earlier self goes, and so do any that have run out."""
    return [
        Relieve(each.text)
        for each in fighter.status.conditions
        if rounds_left(fight, each) == 0 or name_key(each.text) == name_key(text)
    ]


def spell_has_run_out(fight: Fight, fighter: Fighter) -> bool:
    ends = fighter.status.concentration_ends
    return ends is not None and _rounds_until(fight, ends) == 0


def ran_out(before: Fight, after: Fight) -> list[tuple[Fighter, Condition]]:
    return [
        (fighter, condition)
        for fighter in after.order
        for condition in active(before, fighter)
        if rounds_left(after, condition) == 0
    ]


def _rounds_until(fight: Fight, ends: Ending) -> int:
    ids = [each.id for each in fight.order]
    ahead = ids.index(ends.fighter) if ends.fighter in ids else sum(f.total > ends.total for f in fight.order)
    return max(ends.round - fight.round + (fight.turn < ahead), 0)
