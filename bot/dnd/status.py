"""A creature's present state, and the changes that can be made to it.

Both are stored as JSON. Every rule gives its result as changes, which Undo can make again in any order.
"""

from typing import TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import SavingThrow
from bot.text import name_key

MAX_HP = 99_999
DECIDING_SAVES = 3

# What `Status.spent` counts beside the uses of actions.
LEGENDARY_ACTIONS = "legendary actions"
LEGENDARY_RESISTANCE = "Legendary Resistance"
REGENERATION = "Regeneration"  # spent by damage that stops it for a turn


class Ending(Struct, frozen=True):
    """The start of one fighter's turn."""

    round: int
    fighter: int
    total: int  # where that turn would have been, should the fighter leave


class Condition(Struct, frozen=True, omit_defaults=True):
    text: str
    ends: Ending | None = None
    held_by: int | None = None  # the combatant whose concentration keeps it up
    repeated_save: SavingThrow | None = None  # rolled at the end of each turn, to shake it off
    magical: bool = False


class Status(Struct, frozen=True, omit_defaults=True):
    hp: int = 0
    max_hp: int = 0  # 0 if nobody counts this fighter's hit points
    temp: int = 0
    successes: int = 0
    failures: int = 0
    saved_in: int = 0  # the round of the last death save
    conditions: tuple[Condition, ...] = ()  # those that have run out too, so that going back restores them
    concentrating_on: str | None = None
    concentration_ends: Ending | None = None
    spent_slots: dict[int, int] = {}  # by level
    spent: dict[str, int] = {}  # uses, by the action's name. An action that waits to recharge has spent 1
    long_rests: int = 0  # so that Undo can tell that one has passed, though it had nothing to give back

    @property
    def down(self) -> bool:
        return self.max_hp > 0 and self.hp == 0

    @property
    def bloodied(self) -> bool:
        return 0 < 2 * self.hp <= self.max_hp

    @property
    def dead(self) -> bool:
        return self.failures >= DECIDING_SAVES

    @property
    def stable(self) -> bool:
        return self.successes >= DECIDING_SAVES

    @property
    def dying(self) -> bool:
        return self.down and not self.dead and not self.stable


class Damage(Struct, frozen=True, omit_defaults=True, tag="damage"):
    """One hit, after the target's defences."""

    amount: int
    critical: bool = False
    types: tuple[str, ...] = ()
    survivable: bool = False  # the rule of massive damage is waived


class Healing(Struct, frozen=True, tag="healing"):
    amount: int


class SetHp(Struct, frozen=True, tag="set"):
    hp: int
    max_hp: int | None = None


class TempHp(Struct, frozen=True, tag="temp"):
    amount: int


class DeathSaveResult(Struct, frozen=True, tag="death save"):
    outcome: str  # as the engine's `death save` names it
    round: int


class Stabilise(Struct, frozen=True, tag="stabilise"):
    pass


class Rise(Struct, frozen=True, tag="rise"):
    """A monster's trait brings it up from 0, however hard it was hit."""

    hp: int


class Afflict(Struct, frozen=True, omit_defaults=True, tag="afflict"):
    condition: Condition
    rounds: int | None = None  # whoever keeps the turn order makes `condition.ends` of this


class Relieve(Struct, frozen=True, tag="relieve"):
    text: str


class Concentrate(Struct, frozen=True, omit_defaults=True, tag="concentrate"):
    spell: str | None  # None ends it
    rounds: int | None = None  # whoever keeps the turn order makes `ends` of this
    ends: Ending | None = None


class SpendSlot(Struct, frozen=True, tag="slot"):
    level: int


class Spend(Struct, frozen=True, tag="spend"):
    name: str
    count: int = 1


class Restore(Struct, frozen=True, tag="restore"):
    name: str


HitPointChange: TypeAlias = Damage | Healing | SetHp | TempHp | DeathSaveResult | Stabilise | Rise
Change: TypeAlias = HitPointChange | Afflict | Relieve | Concentrate | SpendSlot | Spend | Restore


def changed(status: Status, change: Change) -> Status:
    match change:
        case Afflict(condition):
            return replace(status, conditions=(*_other_than(status, condition.text), condition))
        case Relieve(text):
            return replace(status, conditions=_other_than(status, text))
        case Concentrate(spell, _, ends):
            return replace(status, concentrating_on=spell, concentration_ends=ends)
        case SpendSlot(level):
            spent_slots = status.spent_slots | {level: status.spent_slots.get(level, 0) + 1}
            return replace(status, spent_slots=spent_slots)
        case Spend(name, count):
            return replace(status, spent=status.spent | {name: status.spent.get(name, 0) + count})
        case Restore(name):
            return replace(status, spent={each: n for each, n in status.spent.items() if each != name})
        case _:
            return _with_hit_points_changed(status, change)


def _with_hit_points_changed(status: Status, change: HitPointChange) -> Status:
    match change:
        case Damage():
            return _damaged(status, change)
        case Healing(amount):
            return status if status.dead else _with_hp(status, min(status.hp + amount, status.max_hp))
        case SetHp(hp, max_hp):
            return _with_hp(replace(status, max_hp=max(hp, max_hp or status.max_hp, 1)), hp)
        case TempHp(amount):  # they never add up: the larger stands, and 0 takes them away
            return replace(status, temp=amount and max(amount, status.temp))
        case DeathSaveResult():
            return _after_death_save(status, change)
        case Stabilise():
            return replace(status, successes=DECIDING_SAVES, failures=0) if status.dying else status
        case Rise(hp):
            return _with_hp(status, min(hp, status.max_hp)) if status.down else status
        case _:
            assert_never(change)


def is_massive(status: Status, damage: Damage) -> bool:
    """Whether what is left over at 0 equals the maximum, which kills outright."""
    left_over = damage.amount - status.temp - status.hp
    return 0 < status.max_hp <= left_over and not damage.survivable


def _damaged(status: Status, damage: Damage) -> Status:
    if is_massive(status, damage):
        return replace(status, hp=0, temp=0, successes=0, failures=DECIDING_SAVES)
    absorbed = min(status.temp, damage.amount)
    status, rest = replace(status, temp=status.temp - absorbed), damage.amount - absorbed
    if status.down and rest:
        return _failed(replace(status, successes=0) if status.stable else status, 2 if damage.critical else 1)
    return _with_hp(status, max(status.hp - rest, 0))


def _after_death_save(status: Status, save: DeathSaveResult) -> Status:
    if not status.dying:  # the blow that felled them was taken back
        return status
    status = replace(status, saved_in=save.round)
    if save.outcome == "back up":
        return _with_hp(status, 1)
    if save.outcome == "success":
        status = replace(status, successes=status.successes + 1)
        return replace(status, failures=0) if status.stable else status
    return _failed(status, 2 if save.outcome == "two failures" else 1)


def _failed(status: Status, times: int) -> Status:
    return replace(status, failures=min(status.failures + times, DECIDING_SAVES))


def _with_hp(status: Status, hp: int) -> Status:
    return replace(status, hp=hp, successes=0, failures=0) if hp else replace(status, hp=0)


def _other_than(status: Status, text: str) -> tuple[Condition, ...]:
    return tuple(each for each in status.conditions if name_key(each.text) != name_key(text))
