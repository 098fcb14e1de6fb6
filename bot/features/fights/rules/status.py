"""One fighter's hit points, death saves and conditions, and what changes them."""

from typing import TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bot.text import name_key

MAX_HP = 99_999
DECIDING_SAVES = 3


class Ending(Struct, frozen=True):
    """The start of one fighter's turn."""

    round: int
    fighter: int
    total: int  # where that turn would have been, should the fighter leave


class Condition(Struct, frozen=True):
    text: str
    ends: Ending | None = None


class Status(Struct, frozen=True, omit_defaults=True):
    hp: int = 0
    max_hp: int = 0  # 0 if nobody counts this fighter's hit points
    temp: int = 0
    successes: int = 0
    failures: int = 0
    saved_in: int = 0  # the round of the last death save
    conditions: tuple[Condition, ...] = ()  # those that have run out too, so that going back restores them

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


class Damage(Struct, frozen=True, tag="damage"):
    amount: int
    critical: bool = False


class Healing(Struct, frozen=True, tag="healing"):
    amount: int


class SetHp(Struct, frozen=True, tag="set"):
    hp: int
    max_hp: int | None = None


class TempHp(Struct, frozen=True, tag="temp"):
    amount: int


class DeathSave(Struct, frozen=True, tag="death save"):
    outcome: str  # as the engine's `death save` names it
    round: int


class Afflict(Struct, frozen=True, tag="afflict"):
    condition: Condition


class Relieve(Struct, frozen=True, tag="relieve"):
    text: str


Change: TypeAlias = Damage | Healing | SetHp | TempHp | DeathSave | Afflict | Relieve


def changed(status: Status, change: Change) -> Status:
    match change:
        case Damage():
            return _damaged(status, change)
        case Healing(amount):
            return _with_hp(status, min(status.hp + amount, status.max_hp))
        case SetHp(hp, max_hp):
            return _with_hp(replace(status, max_hp=max(hp, max_hp or status.max_hp, 1)), hp)
        case TempHp(amount):  # they never add up: the larger stands, and 0 takes them away
            return replace(status, temp=amount and max(amount, status.temp))
        case DeathSave():
            return _after_death_save(status, change)
        case Afflict(condition):
            return replace(status, conditions=(*_other_than(status, condition.text), condition))
        case Relieve(text):
            return replace(status, conditions=_other_than(status, text))
        case _:
            assert_never(change)


def _damaged(status: Status, damage: Damage) -> Status:
    absorbed = min(status.temp, damage.amount)
    status, rest = replace(status, temp=status.temp - absorbed), damage.amount - absorbed
    if status.down and rest:
        return _failed(replace(status, successes=0) if status.stable else status, 1 + damage.critical)
    return _with_hp(status, max(status.hp - rest, 0))


def _after_death_save(status: Status, save: DeathSave) -> Status:
    if not status.down or status.dead or status.stable:  # the blow that felled them was taken back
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
