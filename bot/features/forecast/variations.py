"""The same encounter with more or fewer of one monster, or with a lone monster tougher or weaker."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.scene import Combatant
from bot.dnd.status import Status
from bot.features.forecast.lineup import MAX_FIGHTERS, Forecast, Lineup, kind_of

SAFE_RISK = 0.05  # of a death
_FEWEST_POINTS, _MOST_POINTS = 4, 7
_SHARES_OF_HP = (0.25, 0.5, 0.75, 1, 1.5, 2)
_STEPS_OF_HP = 20


class Variations(Struct, frozen=True):
    monster: str
    varies: Literal["count", "hp"]
    alone: bool  # no other kind of monster is standing
    asked: int  # the count or hit points in the encounter itself
    points: dict[int, Forecast]  # from the least
    safe_count: int  # the most that keep a death under SAFE_RISK, which is -1 if even none would not
    most_count: int  # that the limit on fighters allows
    safe_hp: int | None  # of a lone monster that is too much as it is; 0 if none were found


def commonest(lineup: Lineup) -> Combatant:
    """The first of the kind of monster of which most are standing. Of several such kinds, the toughest."""
    standing = [each for each in lineup.monsters if not each.status.down]
    return max(standing, key=lambda monster: (len(_like(lineup, monster)), monster.status.max_hp))


def variations_of(
    lineup: Lineup, monster: Combatant, forecast: Forecast, play: Callable[[Lineup], Forecast]
) -> Variations:
    """The search for what is safe takes it that more is never safer."""
    count, hp = len(_like(lineup, monster)), monster.status.hp
    others = sum(not each.status.down for each in lineup.monsters) - count
    most = MAX_FIGHTERS - len(lineup.party) - len(lineup.monsters) + count

    played = {count: forecast}

    def by_count(number: int) -> Forecast:
        if number not in played:
            played[number] = play(with_count(lineup, monster, number))
        return played[number]

    @cache
    def by_hp(amount: int) -> Forecast:
        return forecast if amount == hp else play(_with_hp(lineup, monster, amount))

    def too_many(number: int) -> bool:
        return bool(number or others) and by_count(number).death >= SAFE_RISK

    low, high = 0, count
    while high < most and not too_many(high):
        low, high = high, min(2 * high, most)
    safe_count = bisect_left(range(high + 1), True, low, key=too_many) - 1
    name = monster.creature.name
    if count > 1 or others:
        counts = _spread(count, min(max(count + 3, safe_count + 1), most), most, played)
        return Variations(
            name, "count", not others, count, {n: by_count(n) for n in counts}, safe_count, most, None
        )
    safe_hp = None
    if too_many(1):
        amounts = sorted({max(hp * step // _STEPS_OF_HP, 1) for step in range(1, _STEPS_OF_HP + 1)})
        safe_hp = [0, *amounts][bisect_left(amounts, True, key=lambda each: by_hp(each).death >= SAFE_RISK)]
    amounts = sorted({max(round(hp * share), 1) for share in _SHARES_OF_HP})
    return Variations(
        name, "hp", True, hp, {each: by_hp(each) for each in amounts}, safe_count, most, safe_hp
    )


def with_count(lineup: Lineup, monster: Combatant, count: int) -> Lineup:
    """The last of them go first. In a running fight, newcomers are unhurt and act last in the round."""
    alike = _like(lineup, monster)
    first_id = 1 + max(each.id for each in (*lineup.party, *lineup.monsters))
    unhurt = Status(hp=monster.status.max_hp, max_hp=monster.status.max_hp)
    new = [replace(monster, id=first_id + n, status=unhurt) for n in range(count - len(alike))]
    order = (*lineup.order, *(each.id for each in new)) if lineup.order else ()
    return replace(lineup, monsters=(*lineup.monsters, *new), order=order).without(
        {each.id for each in alike[count:]}
    )


def _with_hp(lineup: Lineup, monster: Combatant, hp: int) -> Lineup:
    status = replace(monster.status, hp=hp, max_hp=hp + monster.status.max_hp - monster.status.hp)
    changed = (replace(each, status=status) if each.id == monster.id else each for each in lineup.monsters)
    return replace(lineup, monsters=tuple(changed))


def _like(lineup: Lineup, monster: Combatant) -> list[Combatant]:
    return [each for each in lineup.monsters if not each.status.down and kind_of(each) == kind_of(monster)]


def _spread(asked: int, highest: int, most: int, played: Collection[int]) -> list[int]:
    """Evenly spaced counts that reach `highest`, with `asked` among them and the fewest left to play."""
    finest = -(-highest // _MOST_POINTS)
    spreads = (
        list(range((asked - 1) % step + 1, min(highest + step - 1, most) + 1, step))
        for step in range(finest, max(highest // _FEWEST_POINTS, finest) + 1)
    )
    return min(spreads, key=lambda counts: sum(each not in played for each in counts))
