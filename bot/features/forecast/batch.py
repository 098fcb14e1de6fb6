"""The state of many fights side by side, as arrays, and what changes it.

A cell is one combatant in one fight. `fights` is always an array of the fights that a step concerns, and
`cells` or `targets` says who that is in each of them.
"""

from collections.abc import Sequence

import numpy as np

from bot.dnd.aftermath import FORTITUDE_BASE_DC, UNDEAD_FORTITUDE, concentration_dc
from bot.dnd.spending import legendary_actions_left, legendary_resistances_left, slots_left, uses_left
from bot.dnd.status import (
    DECIDING_SAVES,
    LEGENDARY_ACTIONS,
    LEGENDARY_RESISTANCE,
    REGENERATION,
    DeathSaveResult,
    Status,
    changed,
)
from bot.engine.systems.death_save import DeathSave
from bot.features.forecast.afflictions import Afflictions
from bot.features.forecast.draws import Draws
from bot.features.forecast.kinds import Kind, Kinds
from bot.features.forecast.lineup import Lineup
from bot.features.forecast.tables import ALLOWS_FORTITUDE, FLAG_BITS, STOPS_REGENERATION, Array

PARTY, MONSTERS = 0, 1

_BONUSES = (0, 1, 2, 3, 4, -4, -3, -2, -1)  # of Bless and Bane, so placed that each is its own index
_AFTER_DEATH_SAVE = [
    [
        changed(Status(max_hp=1), DeathSaveResult(DeathSave(bonus).verdict([[face]]).outcome or "", 1))
        for face in range(1, 21)
    ]
    + [Status()]
    for bonus in _BONUSES
]
_NO_SAVE = 20  # the last face, for the stable and the dead
_HP_GAINED, _SUCCESSES, _FAILURES = np.array(  # by face and bonus
    [[(each.hp, each.successes, each.failures) for each in faces] for faces in _AFTER_DEATH_SAVE], np.int8
).T


class Batch:
    def __init__(self, lineup: Lineup, kinds: Kinds, size: int, draws: Draws) -> None:
        self.lineup, self.kinds, self.size, self.draws = lineup, kinds.all, size, draws
        self._cast = kinds.cast
        self.everyone = everyone = (*lineup.party, *lineup.monsters)
        self.sides = slice(0, len(lineup.party)), slice(len(lineup.party), len(everyone))
        self.kind_of = np.array([kinds.number_of(each) for each in everyone])
        statuses = [each.status for each in everyone]
        self.max_hp = np.array([each.max_hp for each in statuses])
        self._most_hp = int(self.max_hp.max())
        self.hp = self._cells([each.hp for each in statuses], np.int32)
        temps = [each.temp for each in statuses]
        self._temp = self._cells(temps, np.int32) if any(temps) else None
        self._successes = self._cells([each.successes for each in statuses])
        self._failures = self._cells([each.failures for each in statuses])
        self._dropped = self._cells([0] * len(everyone))
        self._regeneration_stopped = self._cells([REGENERATION in each.spent for each in statuses])
        self._regenerating = any(each.creature.regeneration for each in everyone)
        fortitudes = [UNDEAD_FORTITUDE in each.creature.traits for each in everyone]
        self._has_fortitude = np.array(fortitudes) if any(fortitudes) else None
        self.left = self._supplies()
        self.standing = [
            np.full(size, sum(each.hp > 0 for each in statuses[side]), np.int8) for side in self.sides
        ]
        self.going_on = np.ones(size, bool)
        # In each fight, the number of turns that have passed, times `size`, plus the fight's own number.
        self.clock = lineup.turn * size + np.arange(size)
        clock = self.clock
        self.afflictions = (
            Afflictions(lineup, kinds.cast, size, lambda fights: clock.take(fights) // size)
            if kinds.cast.conditions
            else None
        )

    def hp_of(self, side: int, fights: Array) -> Array:
        """By member of that side, and fight."""
        return self._rows(self.hp, side).take(fights, axis=1)

    def fallen(self, fights: Array) -> Array:
        """By player and fight: whether they are down but not dead."""
        alive = self._rows(self._failures, PARTY).take(fights, axis=1) < DECIDING_SAVES
        fallen: Array = alive & (self.hp_of(PARTY, fights) == 0)
        return fallen

    def dropped_and_dead(self) -> tuple[Array, Array]:
        """By player and fight. After a loss they all count as dead."""
        dead = (self._rows(self._failures, PARTY) >= DECIDING_SAVES) | (self.standing[PARTY] == 0)
        return self._rows(self._dropped, PARTY) > 0, dead

    def masks(self, cells: Array) -> Array:
        return self.afflictions.masks(cells) if self.afflictions else np.zeros_like(cells)

    def able(self, cells: Array) -> Array:
        """Whether each is standing, and not incapacitated."""
        able: Array = self.hp.take(cells) > 0
        if self.afflictions and self.afflictions.incapacitating:
            able &= self.masks(cells) & self.afflictions.incapacitating == 0
        return able

    def count_able(self, side: int, fights: Array) -> Array:
        if not self.afflictions or not self.afflictions.incapacitating:
            return self.standing[side].take(fights)
        members = range(len(self.everyone))[self.sides[side]]
        count: Array = np.sum([self.able(member * self.size + fights) for member in members], axis=0)
        return count

    def pick_target(self, side: int, hp: Array) -> Array:
        """From these hit points of that side, by member and fight."""
        if len(hp) == 1:
            return np.zeros(hp.shape[1], np.intp)
        if side == PARTY and self.lineup.tactics == "spread":
            return self.draws.one_of(hp > 0)
        return self.draws.lowest(hp, self._most_hp)

    def saves(self, ability: str, dc: Array | int, cells: Array, *, magical: bool = False) -> Array:
        """Whether each passes."""
        kinds = self.kind_of.take(cells // self.size)
        chances = self._cast.save_chances(ability, dc, kinds, self.masks(cells), magical)
        return self.draws.fractions(len(cells)) < chances

    def hurt(self, side: int, fights: Array, targets: Array, results: Array) -> None:
        """Deals these results from a table to targets who are standing."""
        cells, damage = targets * self.size + fights, results >> FLAG_BITS
        if self._regenerating:
            self._regeneration_stopped[cells[results & STOPS_REGENERATION > 0]] = 1
        left = self.hp.take(cells) - damage
        if self._temp is not None:
            absorbed = np.minimum(self._temp.take(cells), damage)
            self._temp[cells] -= absorbed
            left += absorbed
        if self._has_fortitude is not None:
            tries = np.flatnonzero(
                (left <= 0) & (results & ALLOWS_FORTITUDE > 0) & self._has_fortitude.take(targets)
            )
            left[tries[self.saves("con", FORTITUDE_BASE_DC + damage[tries], cells[tries])]] = 1
        self.hp[cells] = left
        if self.afflictions:
            self._test_concentration(self.afflictions, cells, damage)
        if not len(fell := (left <= 0).nonzero()[0]):
            return
        fights, cells = fights.take(fell), cells.take(fell)
        self.hp[cells] = 0
        standing = self.standing[side][fights] = self.standing[side].take(fights) - 1
        self.going_on[fights] = standing > 0
        if side == PARTY:
            massive = -left.take(fell) >= self.max_hp.take(targets.take(fell))
            self._dropped[cells], self._successes[cells] = 1, 0
            self._failures[cells] = massive * np.int8(DECIDING_SAVES)

    def regenerate(self, kind: Kind, fights: Array, cells: Array) -> None:
        hp, actors = self.hp.take(cells), cells // self.size
        heals = self._regeneration_stopped.take(cells) == 0
        if not kind.creature.regenerates_from_zero:
            heals &= hp > 0
        self.hp[cells[heals]] = np.minimum(hp + kind.creature.regeneration, self.max_hp.take(actors))[heals]
        self.standing[kind.monster][fights[heals & (hp == 0)]] += 1
        self._regeneration_stopped[cells[hp > 0]] = 0

    def roll_death_saves(self, fights: Array, cells: Array) -> Array:
        """For players who are down. Says who gets up."""
        successes, failures = self._successes.take(cells), self._failures.take(cells)
        faces = self.draws.below(20, len(cells))
        faces[np.maximum(successes, failures) >= DECIDING_SAVES] = _NO_SAVE
        bonuses = self._d4s("blessed", cells) - self._d4s("baned", cells)
        self._successes[cells] = successes + _SUCCESSES[faces, bonuses]
        self._failures[cells] = failures + _FAILURES[faces, bonuses]
        hp = _HP_GAINED[faces, bonuses]
        if len(risen := hp.nonzero()[0]):
            self.revive(fights[risen], cells[risen], hp[risen])
        gets_up: Array = hp > 0
        return gets_up

    def revive(self, fights: Array, cells: Array, hp: Array) -> None:
        """Gives fallen players these hit points, which may be none."""
        self.hp[cells] = hp
        self.standing[PARTY][fights[hp > 0]] += 1

    def _d4s(self, condition: str, cells: Array) -> Array | int:
        """A d4 for each who has the condition, and 0 for the rest."""
        if not self.afflictions or not (mask := self.afflictions.mask_of(condition)):
            return 0
        return np.where(self.masks(cells) & mask, self.draws.below(4, len(cells)) + 1, 0)

    def _test_concentration(self, afflictions: Afflictions, cells: Array, damage: Array) -> None:
        if len(tested := (afflictions.concentrating.take(cells) & (damage > 0)).nonzero()[0]):
            amounts, places = np.unique(damage[tested], return_inverse=True)
            dcs = np.array([concentration_dc(each, self.lineup.book) for each in amounts.tolist()])
            cells = cells[tested]
            keeps = self.saves("con", dcs[places], cells) & (self.hp.take(cells) > 0)
            afflictions.lose_concentration(cells[~keeps])

    def _cells(self, values: Sequence[int], dtype: type[np.integer] = np.int8) -> Array:
        return np.repeat(np.array(values, dtype), self.size)

    def _rows(self, cells: Array, side: int) -> Array:
        return cells.reshape(-1, self.size)[self.sides[side]]

    def _supplies(self) -> dict[str | int, Array]:
        """The cells of what is left: of slots by their level, and of a limited action by its name."""
        left: dict[str | int, list[int]] = {}
        for place, each in enumerate(self.everyone):
            own: list[tuple[str | int, int]] = [*slots_left(each.creature, each.status).items()]
            own += [(a.name, uses_left(a, each.status) or 0) for a in self.kinds[self.kind_of[place]].limited]
            if each.creature.legendary_actions:
                own.append((LEGENDARY_ACTIONS, legendary_actions_left(each.creature, each.status)))
            if each.creature.legendary_resistances:
                own.append((LEGENDARY_RESISTANCE, legendary_resistances_left(each.creature, each.status)))
            for supply, count in own:
                left.setdefault(supply, [0] * len(self.everyone))[place] = count
        return {supply: self._cells(counts, np.int16) for supply, counts in left.items()}
