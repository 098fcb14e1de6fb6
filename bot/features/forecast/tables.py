"""The exact odds of each action against each foe, laid out so that one random index gives one result."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bot.dnd.aftermath import FORTITUDE_BASE_DC, UNDEAD_FORTITUDE, fortitude_applies
from bot.dnd.creature import Action, Book, Cost
from bot.dnd.damage_odds import DamageOdds, VolleyOdds, mean_of
from bot.dnd.saves import saving_roll
from bot.dnd.scene import Combatant, Scene
from bot.dnd.spending import slots_left
from bot.dnd.status import LEGENDARY_ACTIONS, MAX_HP, Status
from bot.dnd.volleys import Volley, expressions_of, once_of, volleys_of
from bot.engine.attacks import CRITICAL_HIT, MISS
from bot.engine.exact.distribution import Distribution
from bot.engine.notation import recall_total
from bot.engine.tree import Attack, Node, Sum
from bot.errors import Refusal
from bot.features.forecast.lineup import Lineup, kind_of
from bot.features.forecast.repertoire import harmful_actions, healing_actions

Array: TypeAlias = NDArray[Any]

# A row has this many equally likely results, so a chance is off by at most 1 in 32,768.
ROW_BITS = 14
ROW = 1 << ROW_BITS
# A result is the damage, shifted left to make room for these flags.
LANDED, ALLOWS_FORTITUDE, STOPS_REGENERATION = 1, 2, 4
FLAG_BITS = 3

_MOST_ROWS = 2_000  # of 64 kB each
_SHARE = 4  # times the usual budget for exact odds
_ACTOR, _TARGET, _ALLY = range(3)


class Kinds:
    """The different creatures of an encounter. Its variations share them, and so share their tables."""

    def __init__(self, lineup: Lineup) -> None:
        self.book: Book = lineup.book
        self.odds = DamageOdds(_SHARE)
        self.all: list[Kind] = []
        self._rows = 0
        for combatant in (*lineup.party, *lineup.monsters):
            if all(kind_of(combatant) != kind.key for kind in self.all):
                self.all.append(Kind(self, combatant))

    def number_of(self, combatant: Combatant) -> int:
        return [kind.key for kind in self.all].index(kind_of(combatant))

    def count_rows(self, rows: int) -> None:
        self._rows += rows
        if self._rows > _MOST_ROWS:
            raise Refusal(
                "That fight has too many different attacks and targets. Try fewer kinds of monster."
            )


class Kind:
    def __init__(self, kinds: Kinds, combatant: Combatant) -> None:
        self.key = kind_of(combatant)
        self.combatant = replace(combatant, status=Status())
        self.creature, self.monster = combatant.creature, combatant.monster
        self.has_pack_tactics = "Pack Tactics" in self.creature.traits
        self.harms = [Harm(kinds, self, action) for action in harmful_actions(self.creature)]
        self.heals = [Heal(kinds.odds, action) for action in healing_actions(combatant)]
        actions = [harm.action for harm in self.harms] + [heal.action for heal in self.heals]
        self.limited = [action for action in actions if action.recharge or action.uses is not None]
        self.slot_levels = list(slots_left(self.creature, Status()))
        self.fortitude = (
            _fortitude(kinds.odds, self.combatant) if UNDEAD_FORTITUDE in self.creature.traits else None
        )

    @cached_property
    def harms_by_cost(self) -> dict[Cost, list["Harm"]]:
        """Less those that would never be chosen, since a creature with only one has no choosing to do."""
        by_cost: dict[Cost, list[Harm]] = {}
        for harm in self.harms:
            kept = by_cost.setdefault(harm.action.cost, [])
            if harm.costs:
                kept.append(harm)
            elif not any(other.outdoes(harm) for other in kept):
                kept[:] = [*(other for other in kept if not harm.outdoes(other)), harm]
        return by_cost

    def facing(self, target: "Kind", book: Book, *, with_ally: bool) -> Scene:
        cast = (self.combatant, target.combatant, self.combatant)[: 3 if with_ally else 2]
        return Scene(tuple(replace(each, id=id) for id, each in enumerate(cast)), book)


class Harm:
    """One action that deals damage. Its tables are made when a fight first needs them."""

    def __init__(self, kinds: Kinds, owner: Kind, action: Action) -> None:
        self._kinds, self._owner, self.action = kinds, owner, action
        self.costs = _costs(action)
        self.once = once_of(action)
        self.volleys = volleys_of(owner.creature, action)

    def outdoes(self, other: "Harm") -> bool:
        """Whether it is always available, and as good against every foe."""
        return not self.costs and not other.costs and bool((self.means >= other.means).all())

    @cached_property
    def tables(self) -> list["VolleyTable"]:
        """One for each volley, in order."""
        tables: list[VolleyTable] = []
        for volley in self.volleys:
            same = next((each for each in tables if each.volley == volley), None)
            tables.append(same or VolleyTable(self._kinds, self._owner, volley, self.once))
        return tables

    @cached_property
    def means(self) -> Array:
        """By kind of foe: the mean damage of its volleys at one target, and of those at several."""
        means = np.zeros((2, len(self._kinds.all)))
        for number, foe in enumerate(self._kinds.all):
            if foe.monster != self._owner.monster:
                scene = self._owner.facing(foe, self._kinds.book, with_ally=True)
                for several in False, True:
                    volleys = [each for each in self.volleys if hits_several(each.source) == several]
                    total = self._kinds.odds.total(scene, _ACTOR, volleys, _TARGET, self.once)
                    means[int(several), number] = mean_of(total)
        return means


class VolleyTable:
    def __init__(self, kinds: Kinds, owner: Kind, volley: Volley, once: Node | None) -> None:
        self.volley = volley
        self.is_attack = isinstance(volley.strikes[0], Attack)
        self.uses_once = self.is_attack and once is not None
        self.uses_ally = self.is_attack and owner.has_pack_tactics
        # Where each row starts, by the kind of target, whether `once` is unspent and whether an ally stands.
        self.starts = np.zeros((len(kinds.all), 2, 2), np.intp)
        rows: list[Array] = []
        first_outcomes = []
        for number, unspent, with_ally in np.ndindex(len(kinds.all), 1 + self.uses_once, 1 + self.uses_ally):
            if (foe := kinds.all[number]).monster != owner.monster:
                scene = owner.facing(foe, kinds.book, with_ally=bool(with_ally))
                odds = kinds.odds.volley(scene, _ACTOR, volley, _TARGET, once if unspent else None)
                self.starts[number, unspent, with_ally] = len(rows) * ROW
                blocks = _results(odds, foe)
                rows.append(np.concatenate(blocks))
                first_outcomes.append(len(blocks[0]))
        kinds.count_rows(len(rows))
        self.results: Array = np.concatenate(rows)
        # A row holds each outcome in turn, from its least damage to its most. This is how long the first is.
        self.first_outcomes = np.array(first_outcomes)


class Heal:
    def __init__(self, odds: DamageOdds, action: Action) -> None:
        self._odds, self.action, self.costs = odds, action, _costs(action)

    @cached_property
    def amounts(self) -> Array:
        rolls = Sum(tuple(each.total for each in expressions_of(self.action)))
        return _laid_out(self._odds.of(rolls).at_least_zero(), ROW)

    @cached_property
    def mean(self) -> float:
        return float(self.amounts.mean())


def hits_several(action: Action) -> bool:
    return action.area or action.targets > 1


def _costs(action: Action) -> list[tuple[str | int, int]]:
    """Which of a batch's supplies it takes, and how much of each."""
    costs: list[tuple[str | int, int]] = [(action.slot, 1)] if action.slot else []
    if action.recharge or action.uses is not None:
        costs.append((action.name, 1))
    if action.cost == "legendary":
        costs.append((LEGENDARY_ACTIONS, action.legendary_cost))
    return costs


def _results(odds: VolleyOdds, target: Kind) -> list[Array]:
    stops = not odds.types.isdisjoint(target.creature.regeneration_stopped_by)
    blocks = []
    for outcome, size in zip(odds.outcomes, _sizes([each.ways for each in odds.outcomes], ROW), strict=True):
        damage = _laid_out(outcome.damage, size)
        flags = 0 if outcome.name == MISS else LANDED
        if fortitude_applies(odds.types, critical=outcome.name == CRITICAL_HIT):
            flags |= ALLOWS_FORTITUDE
        block = damage << FLAG_BITS | flags
        if stops:
            block[damage > 0] |= STOPS_REGENERATION
        blocks.append(block)
    return blocks


def _laid_out(distribution: Distribution, size: int) -> Array:
    totals = np.array([min(total, MAX_HP) for total in distribution.totals], np.int32)
    return np.repeat(totals, _sizes(distribution.ways, size))


def _sizes(ways: Sequence[int], size: int) -> list[int]:
    """Shares of `size` that add up to it. The running total is rounded, so that errors do not add up."""
    whole = sum(ways)
    ends = [0, *((2 * size * each + whole) // (2 * whole) for each in accumulate(ways))]
    return [end - start for start, end in pairwise(ends)]


def _fortitude(odds: DamageOdds, combatant: Combatant) -> Array:
    """The chance to stay up, by the damage taken. The last is 0, and stands for anything more."""
    saving = saving_roll(combatant, "con", typed=recall_total("d20"))
    assert saving.dice
    roll = odds.of(saving.dice).mapped(1, (saving.hidden_bonus or 0) - FORTITUDE_BASE_DC)
    most = max(roll.totals[-1], 0)
    return np.array([roll.ways_within(damage, most) / roll.denominator for damage in range(most + 2)])
