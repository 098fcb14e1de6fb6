"""How soon a target drops when Undead Fortitude or Regeneration keeps it up, so that damage does not add up.

A turn is then a matrix: the chance to go from each number of hit points to each other, and still stand.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, TypeAlias

from bot.dnd.aftermath import FORTITUDE_BASE_DC, UNDEAD_FORTITUDE, fortitude_applies
from bot.dnd.damage_odds import DamageOdds, Outcome, Step, TurnState, VolleyOdds
from bot.dnd.scene import Combatant
from bot.dnd.status import REGENERATION
from bot.engine.attacks import CRITICAL_HIT
from bot.engine.dropping_a_target import NEARLY_CERTAIN
from bot.features.odds.findings import FEWEST_TURNS, MOST_TURNS, DropChances

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Matrix: TypeAlias = "NDArray[np.float64]"  # row and column 0 are 1 hit point

_MOST_WORK = 500**3 * 8  # multiplications
_FOR_EVER = 1e12  # turns: beyond this, floats cannot tell it from never


def traits_that_keep_it_up(target: Combatant, steps: Sequence[Step]) -> list[str]:
    all_odds = (odds for step in steps for odds in step.odds.values())
    traits = [REGENERATION] if target.creature.regeneration else []
    if any(_has_fortitude(target, odds, outcome) for odds in all_odds for outcome in odds.outcomes):
        traits.append(UNDEAD_FORTITUDE)
    return traits


def is_countable(target: Combatant, hp: int, steps: Sequence[Step]) -> bool:
    return _most_hp(target, hp) ** 3 * sum(len(step.chances) for step in steps) <= _MOST_WORK


def drop_chances_despite(target: Combatant, hp: int, steps: Sequence[Step], odds: DamageOdds) -> DropChances:
    import numpy as np

    turn = _turn(target, _most_hp(target, hp), steps, odds)
    standing, within = np.eye(len(turn))[hp - 1], list[float]()
    while len(within) < FEWEST_TURNS or (len(within) < MOST_TURNS and within[-1] < NEARLY_CERTAIN):
        standing = standing @ turn
        dropped = abs(round(1 - float(standing.sum()), 12))
        within.append(min(dropped, 1 - 1e-12) if standing.any() else 1.0)
    try:
        turns = float(np.linalg.solve(np.eye(len(turn)) - turn, np.ones(len(turn)))[hp - 1])
    except np.linalg.LinAlgError:
        turns = inf
    return DropChances(hp, within, turns if 0 < turns < _FOR_EVER else inf)


def _most_hp(target: Combatant, hp: int) -> int:
    return max(hp, target.status.max_hp) if target.creature.regeneration else hp


def _has_fortitude(target: Combatant, odds: VolleyOdds, outcome: Outcome) -> bool:
    applies = fortitude_applies(odds.types, critical=outcome.name == CRITICAL_HIT)
    return applies and UNDEAD_FORTITUDE in target.creature.traits and outcome.damage.totals[-1] > 0


def _turn(target: Combatant, size: int, steps: Sequence[Step], odds: DamageOdds) -> Matrix:
    """The action, and then the target's Regeneration unless the damage stopped it."""
    import numpy as np

    reached = {(TurnState(), False): np.eye(size)}
    for step in steps:
        after: dict[tuple[TurnState, bool], Matrix] = defaultdict(lambda: np.zeros((size, size)))
        for (state, stopped), so_far in reached.items():
            volley = step.odds[state]
            stops = stopped or not volley.types.isdisjoint(target.creature.regeneration_stopped_by)
            for then, outcomes in step.branches(state).items():
                harmless, wounds = _blow(target, size, volley, outcomes, odds)
                after[then, stopped] += harmless * so_far
                after[then, stops] += so_far @ wounds
        reached = after
    regenerates = np.eye(size)[np.minimum(np.arange(size) + target.creature.regeneration, size - 1)]
    ends = (so_far if stopped else so_far @ regenerates for (_, stopped), so_far in reached.items())
    return sum(ends, np.zeros((size, size)))


def _blow(
    target: Combatant, size: int, volley: VolleyOdds, outcomes: list[Outcome], odds: DamageOdds
) -> tuple[float, Matrix]:
    """The chance of one of these outcomes with no damage, and the matrix of the rest."""
    import numpy as np

    whole = sum(each.ways for each in volley.outcomes)
    by_damage, stays_up = np.zeros(size), np.zeros(size)
    for outcome in outcomes:
        may_stay_up = _has_fortitude(target, volley, outcome)
        for damage, ways in zip(outcome.damage.totals, outcome.damage.ways, strict=True):
            chance = outcome.ways * ways / (whole * outcome.damage.denominator)
            if damage < size:
                by_damage[damage] += chance
            if may_stay_up:
                saves = odds.save_chance(target, "con", FORTITUDE_BASE_DC + damage)
                stays_up[:damage] += chance * float(saves)
                may_stay_up = saves > 0  # the totals only rise
    lost = np.subtract.outer(np.arange(size), np.arange(size))
    wounds = np.where(lost > 0, by_damage[lost], 0)
    wounds[:, 0] += stays_up
    return float(by_damage[0]), wounds
