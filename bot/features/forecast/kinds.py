"""The different creatures of an encounter, and what each can do. Its variations share them."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace

from bot.dnd.creature import Action, Cost
from bot.dnd.damage_odds import DamageOdds
from bot.dnd.scene import Combatant
from bot.dnd.spending import slots_left
from bot.dnd.status import LEGENDARY_ACTIONS, Status
from bot.dnd.volleys import Volley, expressions_of, once_of, volleys_of
from bot.engine.tree import Node, Sum
from bot.features.forecast.lineup import Lineup, kind_of
from bot.features.forecast.repertoire import conditions_in_play, harmful_actions, healing_actions
from bot.features.forecast.tables import ACTOR, ROW, TARGET, Array, Cast, VolleyTable, laid_out

_SHARE = 8  # times the usual budget for exact odds


class Kinds:
    def __init__(self, lineup: Lineup) -> None:
        firsts: list[Combatant] = []
        for combatant in (*lineup.party, *lineup.monsters):
            if all(kind_of(combatant) != kind_of(each) for each in firsts):
                firsts.append(replace(combatant, status=Status()))
        self.cast = Cast(firsts, conditions_in_play(lineup), lineup.book, DamageOdds(_SHARE))
        self.all = [Kind(self.cast, number) for number in range(len(firsts))]

    def number_of(self, combatant: Combatant) -> int:
        return [kind_of(each) for each in self.cast.kinds].index(kind_of(combatant))

    def used_by(self, combatant: Combatant) -> set[str]:
        """The names of the actions that it has taken in any fight so far, and of a Multiattack's parts."""
        return {volley.source.name for volley, _ in self.all[self.number_of(combatant)].tables}


class Kind:
    def __init__(self, cast: Cast, number: int) -> None:
        self.cast, self.number = cast, number
        combatant = cast.kinds[number]
        self.creature, self.monster = combatant.creature, combatant.monster
        self.harms = [Harm(self, action) for action in harmful_actions(self.creature)]
        self.heals = [Heal(cast.odds, action) for action in healing_actions(combatant)]
        actions = [harm.action for harm in self.harms] + [heal.action for heal in self.heals]
        self.limited = [action for action in actions if action.recharge or action.uses is not None]
        self.slot_levels = list(slots_left(self.creature, Status()))
        self.has_once = any(harm.once for harm in self.harms)
        self.tables: dict[tuple[Volley, Node | None], VolleyTable] = {}  # made when a fight first needs them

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

    def table_of(self, volley: Volley, once: Node | None) -> VolleyTable:
        if (volley, once) not in self.tables:
            self.tables[volley, once] = VolleyTable(self.cast, self.number, volley, once)
        return self.tables[volley, once]


class Harm:
    """One action that deals damage."""

    def __init__(self, owner: Kind, action: Action) -> None:
        self._owner, self.action = owner, action
        self.costs = _costs(action)
        self.once = once_of(action)
        self.volleys = volleys_of(owner.creature, action)

    def outdoes(self, other: "Harm") -> bool:
        """Whether it is always available, and as good against every foe."""
        return not self.costs and not other.costs and bool((self.means >= other.means).all())

    @cached_property
    def tables(self) -> list[VolleyTable]:
        """One for each volley, in order."""
        return [self._owner.table_of(volley, self.once) for volley in self.volleys]

    @cached_property
    def means(self) -> Array:
        """By kind of foe: the mean damage of its volleys at one target, and of those at several."""
        cast = self._owner.cast
        means = np.zeros((2, len(cast.kinds)))
        for foe in cast.foes_of(self._owner.number):
            scene = cast.scene(self._owner.number, foe, with_ally=True)
            for step in cast.odds.steps(scene, ACTOR, self.volleys, TARGET, self.once):
                means[int(hits_several(step.volley.source)), foe] += float(
                    step.average(lambda odds: odds.mean)
                )
        return means


class Heal:
    def __init__(self, odds: DamageOdds, action: Action) -> None:
        self._odds, self.action, self.costs = odds, action, _costs(action)

    @cached_property
    def amounts(self) -> Array:
        rolls = Sum(tuple(each.total for each in expressions_of(self.action)))
        return laid_out(self._odds.of(rolls).at_least_zero(), ROW)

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
