"""When conditions run out. That is worked out from the turn, so going back a turn brings one back."""

from bot.errors import Refusal
from bot.features.fights.rules.state import Fight, Fighter
from bot.features.fights.rules.status import Afflict, Change, Condition, Ending, Relieve
from bot.text import name_key

MAX_CONDITIONS = 8
MAX_CONDITION = 32  # characters
USUAL = """blinded blessed charmed concentrating deafened dodging exhausted frightened grappled hidden
incapacitated invisible paralyzed petrified poisoned prone raging restrained stunned unconscious""".split()  # noqa: SIM905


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


def afflicting(fight: Fight, fighter: Fighter, text: str, rounds: int | None) -> list[Change]:
    """It ends as the turn that is being played comes round again. Those that have run out make room."""
    present = active(fight, fighter)
    if len(present) >= MAX_CONDITIONS and not has(fight, fighter, text):
        raise Refusal(f"The limit is {MAX_CONDITIONS} conditions on one fighter. `end prone` ends one.")
    ends = Ending(fight.round + rounds, fight.current.id, fight.current.total) if rounds else None
    over = [Relieve(each.text) for each in fighter.status.conditions if each not in present]
    return [*over, Afflict(Condition(text, ends))]


def ran_out(before: Fight, after: Fight) -> list[tuple[Fighter, Condition]]:
    return [
        (fighter, condition)
        for fighter in after.order
        for condition in active(before, fighter)
        if rounds_left(after, condition) == 0
    ]
