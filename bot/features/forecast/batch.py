"""The state of many fights side by side, as arrays, and what changes it.

`fights` is always an array of the fights that a step concerns, and `actors` and `targets` say who that is in
each of them. A cell is one combatant in one fight.
"""

from collections.abc import Sequence

import numpy as np

from bot.dnd.spending import legendary_actions_left, slots_left, uses_left
from bot.dnd.status import DECIDING_SAVES, LEGENDARY_ACTIONS, REGENERATION, DeathSaveResult, Status, changed
from bot.engine.systems import death_save
from bot.features.forecast.lineup import Lineup
from bot.features.forecast.tables import ALLOWS_FORTITUDE, FLAG_BITS, STOPS_REGENERATION, Array, Kind, Kinds

PARTY, MONSTERS = 0, 1

_AFTER_DEATH_SAVE = [
    changed(Status(max_hp=1), DeathSaveResult(death_save.DeathSave().verdict([[face]]).outcome or "", 1))
    for face in range(1, 21)
]
_HP_BY_FACE, _SUCCESSES_BY_FACE, _FAILURES_BY_FACE = np.array(
    [(each.hp, each.successes, each.failures) for each in _AFTER_DEATH_SAVE], np.int8
).T


class Batch:
    def __init__(self, lineup: Lineup, kinds: Kinds, size: int, random: np.random.Generator) -> None:
        self.lineup, self.kinds, self.size, self.random = lineup, kinds.all, size, random
        self.everyone = everyone = (*lineup.party, *lineup.monsters)
        self.sides = slice(0, len(lineup.party)), slice(len(lineup.party), len(everyone))
        self.kind_of = np.array([kinds.number_of(each) for each in everyone])
        statuses = [each.status for each in everyone]
        self.max_hp = np.array([each.max_hp for each in statuses])
        self.hp = self._cells([each.hp for each in statuses], np.int32)
        temps = [each.temp for each in statuses]
        self._temp = self._cells(temps, np.int32) if any(temps) else None
        self._successes = self._cells([each.successes for each in statuses])
        self._failures = self._cells([each.failures for each in statuses])
        self._dropped = self._cells([0] * len(everyone))
        self._regeneration_stopped = self._cells([REGENERATION in each.spent for each in statuses])
        self._regenerating = any(each.creature.regeneration for each in everyone)
        self._fortitudes = [
            (n, kind.fortitude) for n, kind in enumerate(self.kinds) if kind.fortitude is not None
        ]
        self.left = self._supplies()
        self.standing = [
            np.full(size, sum(each.hp > 0 for each in statuses[side]), np.int8) for side in self.sides
        ]
        self.going_on = np.ones(size, bool)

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

    def below(self, limit: int | Array, count: int) -> Array:
        """Random whole numbers. This is several times as quick as `integers` with an array of limits."""
        return (self.random.random(count) * limit).astype(np.intp)

    def one_of(self, candidates: Array) -> Array:
        """For each column, a random one of the rows in which it is true."""
        running = candidates.astype(np.uint8)
        for row in range(1, len(running)):  # `cumsum` down the columns takes ten times as long
            running[row] += running[row - 1]
        chosen = (self.random.random(running.shape[1], np.float32) * running[-1]).astype(np.uint8)
        rows: Array = np.add.reduce((running <= chosen).view(np.uint8), axis=0, dtype=np.uint8)
        return rows.astype(np.intp)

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
        for number, chances in self._fortitudes:
            tries = (left <= 0) & (results & ALLOWS_FORTITUDE > 0) & (self.kind_of.take(targets) == number)
            left[tries & (self.random.random(len(left)) < chances.take(damage, mode="clip"))] = 1
        self.hp[cells] = left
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

    def regenerate(self, kind: Kind, fights: Array, actors: Array) -> None:
        cells = actors * self.size + fights
        hp = self.hp.take(cells)
        heals = self._regeneration_stopped.take(cells) == 0
        if not kind.creature.regenerates_from_zero:
            heals &= hp > 0
        self.hp[cells[heals]] = np.minimum(hp + kind.creature.regeneration, self.max_hp.take(actors))[heals]
        self.standing[kind.monster][fights[heals & (hp == 0)]] += 1
        self._regeneration_stopped[cells[hp > 0]] = 0

    def roll_death_saves(self, fights: Array, cells: Array) -> None:
        """For players who are down."""
        dying = np.maximum(self._successes.take(cells), self._failures.take(cells)) < DECIDING_SAVES
        fights, cells = fights[dying], cells[dying]
        faces = self.below(20, len(cells))
        self._successes[cells] += _SUCCESSES_BY_FACE.take(faces)
        self._failures[cells] += _FAILURES_BY_FACE.take(faces)
        self.revive(fights, cells, _HP_BY_FACE.take(faces))

    def revive(self, fights: Array, cells: Array, hp: Array) -> None:
        """Gives fallen players these hit points, which may be none."""
        self.hp[cells] = hp
        self.standing[PARTY][fights[hp > 0]] += 1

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
            for supply, count in own:
                left.setdefault(supply, [0] * len(self.everyone))[place] = count
        return {supply: self._cells(counts, np.int16) for supply, counts in left.items()}
