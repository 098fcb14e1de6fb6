"""One volley in each of some fights: whom it reaches, and what it does to them."""

import numpy as np

from bot.dnd.creature import Action
from bot.dnd.status import LEGENDARY_RESISTANCE
from bot.features.forecast.batch import Batch
from bot.features.forecast.kinds import Kind, hits_several
from bot.features.forecast.tables import LANDED, LAYS, ROW, ROW_BITS, SPENDS_RESISTANCE, Array, VolleyTable


class Striker:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._variant_of = 4 * batch.kind_of
        self._resistances = batch.left.get(LEGENDARY_RESISTANCE)
        self.once_unspent = np.ones(batch.size, np.int8)  # by whoever's turn it is

    def strike(self, kind: Kind, table: VolleyTable, fights: Array, cells: Array) -> None:
        batch, side = self._batch, int(not kind.monster)
        hp, first = batch.hp_of(side, fights), batch.sides[side].start
        if not hits_several(table.volley.source):
            targets = batch.pick_target(side, hp) + first
            places = self._starts(kind, table, fights, cells, targets) + batch.draws.places_in_a_row(
                len(fights)
            )
            self._deal(side, table, fights, cells, targets, places)
            return
        caught = caught_by(table.volley.source, batch.standing[side].take(fights))
        damage_roll = batch.draws.fractions(len(fights))
        for count in range(caught.max()):
            some = (caught > count).nonzero()[0]
            targets = batch.pick_target(side, hp.take(some, axis=1))
            hp[targets, some] = 0
            targets += first
            starts = self._starts(kind, table, fights[some], cells[some], targets)
            places = batch.draws.places_in_a_row(len(some))
            if not table.is_attack:  # each saves for itself, against the same roll of damage
                border = table.first_outcomes.take(starts >> ROW_BITS)
                low, high = np.where(places < border, 0, border), np.where(places < border, border, ROW)
                places = low + (damage_roll[some] * (high - low)).astype(np.intp)
            self._deal(side, table, fights[some], cells[some], targets, starts + places)

    def _starts(self, kind: Kind, table: VolleyTable, fights: Array, cells: Array, targets: Array) -> Array:
        """Of the row that holds in each fight."""
        batch = self._batch
        variants = self._variant_of.take(targets)
        if table.uses_once:
            variants += 2 * self.once_unspent.take(fights)
        if table.uses_ally:
            variants += batch.count_able(kind.monster, fights) > 1
        starts: Array = table.plain_starts.take(variants)
        resistances = self._resistances if table.has_save else None
        if batch.afflictions or resistances is not None:
            struck = targets * batch.size + fights
            own, theirs = batch.masks(cells), batch.masks(struck)
            resists = np.zeros(len(fights), bool) if resistances is None else resistances.take(struck) > 0
            if len(some := (own | theirs | resists).nonzero()[0]):
                starts[some] = table.starts(variants[some], own[some], theirs[some], resists[some])
        return starts

    def _deal(
        self, side: int, table: VolleyTable, fights: Array, cells: Array, targets: Array, places: Array
    ) -> None:
        batch, source, results = self._batch, table.volley.source, table.results.take(places)
        if table.uses_once:
            self.once_unspent[fights[results & LANDED > 0]] = 0
        if table.has_save and self._resistances is not None:
            self._resistances[(targets * batch.size + fights)[results & SPENDS_RESISTANCE > 0]] -= 1
        batch.hurt(side, fights, targets, results)
        if table.lays and batch.afflictions:
            laid = (results & LAYS).nonzero()[0]
            keepers = cells[laid] // batch.size if source.concentration else None
            batch.afflictions.lay(
                table.lays, source.rounds, targets[laid] * batch.size + fights[laid], keepers
            )


def caught_by(action: Action, standing: Array) -> Array:
    """How many of so many standing foes."""
    most = min(action.targets, standing.max()) if action.targets > 1 else np.maximum((standing + 1) // 2, 2)
    caught: Array = np.minimum(standing, most)
    return caught
