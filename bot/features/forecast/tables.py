"""The exact odds of each volley against each foe, laid out so that one random index gives one result.

A mask is a creature's conditions, with a bit for each of `Cast.conditions`.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bot.dnd.aftermath import fortitude_applies
from bot.dnd.creature import Book
from bot.dnd.damage_odds import DamageOdds, VolleyOdds, deciding_save
from bot.dnd.scene import Combatant, Scene
from bot.dnd.status import MAX_HP, Condition, Status
from bot.dnd.volleys import Volley
from bot.engine.attacks import CRITICAL_HIT, MISS
from bot.engine.exact.distribution import Distribution
from bot.engine.tree import Attack, Node
from bot.errors import Refusal
from bot.features.forecast.repertoire import condition_laid_by

Array: TypeAlias = NDArray[Any]

# A row has this many equally likely results, so a chance is off by at most 1 in 32,768.
ROW_BITS = 14
ROW = 1 << ROW_BITS
# A result is the damage, shifted left to make room for these flags.
LANDED, ALLOWS_FORTITUDE, STOPS_REGENERATION, LAYS, SPENDS_RESISTANCE = 1, 2, 4, 8, 16
FLAG_BITS = 5
ACTOR, TARGET = 0, 1  # in `Cast.scene`

_MOST_ROWS = 3_000  # of 64 kB each
_HIGHEST_DC = 127  # any higher is as hopeless


class ArrayFunction:
    """A slow function of small whole numbers, for arrays of them. It is called once for each combination."""

    def __init__(self, function: Callable[..., float], *limits: int) -> None:
        self._function, self._limits = function, limits
        self._known: dict[int, float] = {}
        self._keys: Array = np.array([-1])
        self._values: Array = np.array([0])

    def __call__(self, *arguments: Array | int) -> Array:
        keys = np.ravel_multi_index(arguments, self._limits)
        places = self._keys.searchsorted(keys)
        if len(new := keys[self._keys.take(places, mode="clip") != keys]):
            for key in np.unique(new).tolist():
                self._known[key] = self._function(*map(int, np.unravel_index(key, self._limits)))
            self._keys, self._values = map(np.array, zip(*sorted(self._known.items()), strict=True))
            places = self._keys.searchsorted(keys)
        return self._values.take(places)


class Cast:
    """One of each kind of creature, by its number, as the rules see it under any mask."""

    def __init__(self, kinds: list[Combatant], conditions: list[str], book: Book, odds: DamageOdds) -> None:
        self.kinds, self.conditions, self.book, self.odds = kinds, conditions, book, odds
        self.masks = 1 << len(conditions)
        self._rows = 0
        self._saves = cache(self._save_lookup)

    def foes_of(self, kind: int) -> list[int]:
        return [number for number, each in enumerate(self.kinds) if each.monster != self.kinds[kind].monster]

    def under(self, kind: int, mask: int) -> Combatant:
        held = tuple(Condition(name) for bit, name in enumerate(self.conditions) if mask >> bit & 1)
        return replace(self.kinds[kind], status=Status(conditions=held))

    def scene(self, actor: int, target: int, own: int = 0, theirs: int = 0, *, with_ally: bool) -> Scene:
        cast = [
            self.under(actor, own),
            self.under(target, theirs),
            *([self.kinds[actor]] if with_ally else []),
        ]
        return Scene(tuple(replace(each, id=id) for id, each in enumerate(cast)), self.book)

    def save_chances(self, ability: str, dc: Array | int, kinds: Array, masks: Array, magical: bool) -> Array:
        return self._saves(ability, magical)(np.clip(dc, 0, _HIGHEST_DC), kinds, masks)

    def count_row(self) -> None:
        self._rows += 1
        if self._rows > _MOST_ROWS:
            raise Refusal(
                "That fight has too many different attacks and targets. Try fewer kinds of monster."
            )

    def _save_lookup(self, ability: str, magical: bool) -> ArrayFunction:
        def chance(dc: int, kind: int, mask: int) -> float:
            return float(self.odds.save_chance(self.under(kind, mask), ability, dc, magical=magical))

        return ArrayFunction(chance, _HIGHEST_DC + 1, len(self.kinds), self.masks)


class VolleyTable:
    """A variant is four times the target's kind, plus 2 if `once` is unspent, plus 1 if an ally can help."""

    def __init__(self, cast: Cast, owner: int, volley: Volley, once: Node | None) -> None:
        self._cast, self._owner, self.volley, self._once = cast, owner, volley, once
        self.is_attack = isinstance(volley.strikes[0], Attack)
        self.uses_once = self.is_attack and once is not None
        self.uses_ally = self.is_attack and "Pack Tactics" in cast.kinds[owner].creature.traits
        self.has_save = deciding_save(volley) is not None
        self.lays = condition_laid_by(volley)
        self.results: Array = np.zeros(0, np.int32)  # row after row
        # A row holds each outcome in turn, from its least damage to its most. This is how long the first is.
        self.first_outcomes: Array = np.zeros(0, np.intp)
        self._start_by_layout: dict[tuple[bytes, bytes], int] = {}
        # Where the row starts, by the variant, both masks and whether Legendary Resistance is left.
        self.starts = ArrayFunction(self._start, 4 * len(cast.kinds), cast.masks, cast.masks, 2)
        # The same by the variant alone, which is quicker, for when there is none of those.
        self.plain_starts = np.zeros(4 * len(cast.kinds), np.intp)
        for foe in cast.foes_of(owner):
            for unspent, with_ally in np.ndindex(1 + self.uses_once, 1 + self.uses_ally):
                variant = 4 * foe + 2 * unspent + with_ally
                self.plain_starts[variant] = self._start(variant, 0, 0, False)

    def _start(self, variant: int, own: int, theirs: int, resisted: bool) -> int:
        """Many situations come to the same odds, and share a row."""
        scene = self._cast.scene(self._owner, variant >> 2, own, theirs, with_ally=bool(variant & 1))
        once = self._once if variant & 2 else None
        odds = self._cast.odds.volley(scene, ACTOR, self.volley, TARGET, once, resisted=resisted)
        sizes = _sizes([each.ways for each in odds.outcomes], ROW)
        results, repeats = _results(odds, sizes, scene[TARGET], resisted)
        if (layout := (results.tobytes(), repeats.tobytes())) not in self._start_by_layout:
            self._cast.count_row()
            self._start_by_layout[layout] = len(self.results)
            self.results = np.concatenate((self.results, np.repeat(results, repeats)))
            self.first_outcomes = np.append(self.first_outcomes, sizes[0])
        return self._start_by_layout[layout]


def laid_out(distribution: Distribution, size: int) -> Array:
    totals = np.array([min(total, MAX_HP) for total in distribution.totals], np.int32)
    return np.repeat(totals, _sizes(distribution.ways, size))


def _results(odds: VolleyOdds, sizes: list[int], target: Combatant, resisted: bool) -> tuple[Array, Array]:
    """Each result, and how many places of a row it takes."""
    stops = not odds.types.isdisjoint(target.creature.regeneration_stopped_by)
    results, repeats = [], []
    for outcome, size in zip(odds.outcomes, sizes, strict=True):
        applies = {
            LANDED: outcome.name != MISS,
            ALLOWS_FORTITUDE: fortitude_applies(odds.types, critical=outcome.name == CRITICAL_HIT),
            LAYS: outcome.lays,
            SPENDS_RESISTANCE: resisted and outcome.failed_save,
        }
        flags = sum(flag for flag, holds in applies.items() if holds)
        for damage in outcome.damage.totals:
            stop = STOPS_REGENERATION if stops and damage else 0
            results.append(min(damage, MAX_HP) << FLAG_BITS | flags | stop)
        repeats += _sizes(outcome.damage.ways, size)
    return np.array(results, np.int32), np.array(repeats)


def _sizes(ways: Sequence[int], size: int) -> list[int]:
    """Shares of `size` that add up to it. The running total is rounded, so that errors do not add up."""
    whole = sum(ways)
    ends = [0, *((2 * size * each + whole) // (2 * whole) for each in accumulate(ways))]
    return [end - start for start, end in pairwise(ends)]
