"""Who has which condition in a batch of fights, and what ends it. Cells are as in `batch`."""

from collections.abc import Callable, Sequence

import numpy as np

from bot.dnd.conditions import condition_name, is_incapacitated
from bot.dnd.creature import SavingThrow
from bot.dnd.status import Condition
from bot.features.forecast.lineup import MAX_ROUNDS, Lineup
from bot.features.forecast.tables import Array, Cast

_NEVER, _NOBODY = 30_000, -1


class Afflictions:
    """As at the table, a condition that is laid again replaces the old one, unless that lasts longer."""

    def __init__(self, lineup: Lineup, cast: Cast, size: int, turns: Callable[[Array], Array]) -> None:
        """`turns` says how many have passed in each of some fights."""
        everyone = (*lineup.party, *lineup.monsters)
        self._names, self._size, self._fighters, self._turns = cast.conditions, size, len(everyone), turns
        shape = len(self._names), len(everyone) * size
        self._ends = np.zeros(shape, np.int16)  # the turn at whose start it is over
        self._keepers = np.full(shape, _NOBODY, np.int8)  # whose concentration keeps it up
        self._repeats = np.zeros(shape, np.int16)  # the place in `_repeated_saves`
        self._repeated_saves: list[tuple[SavingThrow | None, bool]] = [(None, False)]  # and whether magical
        self._bits = 1 << np.arange(len(self._names))[:, None]
        self.concentrating = np.zeros(shape[1], bool)
        self.incapacitating = sum(
            1 << bit for bit in range(shape[0]) if is_incapacitated(cast.under(0, 1 << bit))
        )
        places = {each.id: place for place, each in enumerate(everyone)}
        for place, each in enumerate(everyone):
            for condition in each.status.conditions:
                ends = min(lineup.turn_of(condition.ends), _NEVER) if condition.ends else _NEVER
                keeper = np.full(size, places[condition.held_by]) if condition.held_by in places else None
                if condition_name(condition.text) in self._names:
                    self._set(condition, place * size + np.arange(size), ends, keeper)

    def mask_of(self, *names: str) -> int:
        return sum(1 << bit for bit, name in enumerate(self._names) if name in names)

    def masks(self, cells: Array) -> Array:
        held = self._ends.take(cells, axis=1) > self._turns(cells % self._size)
        masks: Array = np.add.reduce(held * self._bits)
        return masks

    def lay(self, condition: Condition, rounds: int | None, cells: Array, keepers: Array | None) -> None:
        ends = self._turns(cells % self._size) + min(rounds or MAX_ROUNDS, MAX_ROUNDS) * self._fighters
        name = condition_name(condition.text)
        longer = ends >= self._ends[self._names.index(name)].take(cells)
        self._set(condition, cells[longer], ends[longer], None if keepers is None else keepers[longer])
        if self.mask_of(name) & self.incapacitating:
            self.lose_concentration(cells)

    def end(self, name: str, cells: Array) -> None:
        if name in self._names:
            self._ends[self._names.index(name), cells] = 0

    def lose_concentration(self, cells: Array) -> None:
        if not len(cells := cells[self.concentrating.take(cells)]):
            return
        self.concentrating[cells] = False
        keepers, fights = np.divmod(cells, self._size)
        ends, kept_by = (each.reshape(-1, self._size) for each in (self._ends, self._keepers))
        ends[:, fights] *= kept_by[:, fights] != keepers

    def repeated_saves(self, cells: Array) -> Sequence[tuple[str, SavingThrow, bool, Array]]:
        """Each condition that a save may end, the save, whether it is against magic, and who rolls it."""
        if len(self._repeated_saves) == 1:
            return ()
        held = self._ends.take(cells, axis=1) > self._turns(cells % self._size)
        return [
            (name, throw, magical, savers)
            for name, repeats in zip(self._names, self._repeats.take(cells, axis=1) * held, strict=True)
            for number, (throw, magical) in enumerate(self._repeated_saves)
            if throw and len(savers := cells[repeats == number])
        ]

    def _set(self, condition: Condition, cells: Array, ends: Array | int, keepers: Array | None) -> None:
        row, repeat = (
            self._names.index(condition_name(condition.text)),
            (condition.repeated_save, condition.magical),
        )
        if repeat not in self._repeated_saves:
            self._repeated_saves.append(repeat)
        self._ends[row, cells] = ends
        self._repeats[row, cells] = self._repeated_saves.index(repeat)
        self._keepers[row, cells] = _NOBODY if keepers is None else keepers
        if keepers is not None:
            self.concentrating[keepers * self._size + cells % self._size] = True
