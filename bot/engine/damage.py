"""What a rolled turn does to a target. No dice are thrown here, so one roll can meet many targets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar, assert_never

from msgspec import Struct

from bot.engine.attacks import FAILED_SAVE, HIT, MISS, SAVED, attack_outcome
from bot.engine.rolled import Roll, RolledStrike, RolledTurn
from bot.engine.tree import Attack, Save, SureHit

_Type = TypeVar("_Type")


class Blow(Struct, frozen=True):
    """What one strike did."""

    rolled: RolledStrike
    outcome: str | None  # None while the armour class or save is unknown: the damage is then as if it landed
    damage: int  # with `once`, after any halving, and never below 0
    by_type: dict[str | None, int]  # adds up to `damage`; None is for damage with no type
    once: Roll | None = None  # the turn's extra damage, if it fell on this strike


class TurnDamage(Struct, frozen=True):
    blows: list[Blow]

    @property
    def total(self) -> int:
        return sum(blow.damage for blow in self.blows)

    @property
    def by_type(self) -> dict[str | None, int]:
        amounts: Counter[str | None] = Counter()
        for blow in self.blows:
            amounts.update(blow.by_type)
        return dict(amounts)


def settle(turn: RolledTurn, saved: bool | None = None) -> TurnDamage:
    """`saved` decides the saves that the turn did not roll."""
    blows, once_spent = [], False
    for rolled in turn.strikes:
        outcome, once = _outcome(rolled, saved), None
        if isinstance(rolled.strike, Attack) and outcome != MISS and not once_spent:
            once, once_spent = turn.once_critical if rolled.critical else turn.once, True
        halved = outcome == SAVED and isinstance(rolled.strike, Save) and rolled.strike.half
        landed = halved or outcome not in (MISS, SAVED)
        by_type = shares_by_type(_amounts(rolled.damage, once), 2 if halved else 1) if landed else {}
        blows.append(Blow(rolled, outcome, sum(by_type.values()), by_type, once))
    return TurnDamage(blows)


def possible_first_hits(strikes: Iterable[RolledStrike]) -> Iterator[RolledStrike]:
    """The attacks that some armour class could make the first to hit."""
    for rolled in strikes:
        if isinstance(rolled.strike, Attack) and (outcome := _outcome(rolled, None)) != MISS:
            yield rolled
            if outcome:
                return


def _outcome(rolled: RolledStrike, saved: bool | None) -> str | None:
    match strike := rolled.strike:
        case Attack():
            assert rolled.check
            return attack_outcome(strike, rolled.natural, rolled.check.total, strike.ac)
        case Save():
            saved = rolled.check.total >= strike.dc if rolled.check else saved
            return None if saved is None else SAVED if saved else FAILED_SAVE
        case SureHit():
            return HIT
        case _:
            assert_never(strike)


def _amounts(damage: Roll | None, once: Roll | None) -> Counter[str | None]:
    """What `once` adds with no type of its own has the first type of the damage, as Sneak Attack does."""
    amounts: Counter[str | None] = Counter(dict(damage.subtotals) if damage else {})
    first_type = next(iter(amounts), None)
    if damage:
        amounts[None] += damage.untyped
    if once:
        amounts.update(dict(once.subtotals))
        amounts[first_type] += once.untyped
    return amounts


def shares_by_type(amounts: Mapping[_Type, int], divisor: int) -> dict[_Type, int]:
    """The whole is divided and rounded once, and each type takes its share of that."""
    left = max(sum(amounts.values()), 0) // divisor
    shares: dict[_Type, int] = {}
    for damage_type, amount in amounts.items():
        if share := min(-(-max(amount, 0) // divisor), left):
            shares[damage_type] = share
            left -= share
    return shares
