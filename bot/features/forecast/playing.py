"""Plays a batch of fights, turn by turn. `docs/forecast.md` says how a fight is played."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from bot.dnd.creature import Action, Cost
from bot.dnd.status import LEGENDARY_ACTIONS
from bot.features.forecast.batch import PARTY, Batch
from bot.features.forecast.lineup import MAX_ROUNDS, Forecast, Lineup, MemberRisk
from bot.features.forecast.tables import (
    LANDED,
    ROW,
    ROW_BITS,
    Array,
    Harm,
    Heal,
    Kind,
    Kinds,
    VolleyTable,
    hits_several,
)

Option = TypeVar("Option", Harm, Heal)

_BATCH_FIGHTS, _BATCH_CELLS = 100_000, 1_000_000  # so that memory does not grow with the number of fights
_TIE = 1e-9


def play(lineup: Lineup, fights: int, seed: int | None, kinds: Kinds | None = None) -> Forecast:
    kinds, random = kinds or Kinds(lineup), np.random.Generator(np.random.SFC64(seed))
    most = min(_BATCH_FIGHTS, _BATCH_CELLS // (len(lineup.party) + len(lineup.monsters)))
    batches = (Batch(lineup, kinds, min(most, fights - done), random) for done in range(0, fights, most))
    totals = np.sum([_counts(batch, _Turns(batch).play()) for batch in batches], axis=0)
    win, wipe, undecided, drop, death, rounds, *members = (totals / fights).tolist()
    names = [each.creature.name for each in lineup.party]
    party = map(MemberRisk, names, members[: len(names)], members[len(names) :])
    return Forecast(fights, win, wipe, undecided, drop, death, rounds, tuple(party))


def _counts(batch: Batch, rounds: Array) -> list[int]:
    """The counts behind a `Forecast`, in the order of its fields."""
    wipe, win = (standing == 0 for standing in batch.standing)
    dropped, dead = batch.dropped_and_dead()
    overall = win, wipe, batch.going_on, dropped.any(axis=0), dead.any(axis=0), rounds
    return [int(each.sum()) for each in (*overall, *dropped, *dead)]


class _Turns:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._once_unspent = np.ones(batch.size, np.int8)
        kinds = [batch.kinds[number] for number in batch.kind_of]
        self._legends = [
            (place, kind) for place, kind in enumerate(kinds) if "legendary" in kind.harms_by_cost
        ]

    def play(self) -> Array:
        """Gives the round in which each fight ended.

        Each fight goes at its own pace. The kind of creature that most of them are waiting for takes its turn
        in all of those at once, which keeps the arrays long and the calls few.
        """
        batch = self._batch
        size, fighters = batch.size, len(batch.everyone)
        order = self._order()
        place_of_turn = np.arange(MAX_ROUNDS * fighters + 1) % fighters * size
        turns = np.full(size, batch.lineup.turn)  # how many have passed
        actors = order.take(place_of_turn.take(turns) + np.arange(size))
        waits_for, over = batch.kind_of.take(actors).astype(np.int8), len(batch.kinds)
        waiting = np.bincount(waits_for, minlength=over + 1)  # how many fights wait for each kind
        while waiting[over] < size:
            number = int(waiting[:over].argmax())
            fights = (waits_for == number).nonzero()[0]
            self._take_turn(batch.kinds[number], fights, actors.take(fights))
            passed = turns[fights] = turns.take(fights) + 1
            next_up = actors[fights] = order.take(place_of_turn.take(passed) + fights)
            kinds = batch.kind_of.take(next_up)
            kinds[~batch.going_on.take(fights) | (passed == MAX_ROUNDS * fighters)] = over
            waits_for[fights], waiting[number] = kinds, 0
            waiting += np.bincount(kinds, minlength=over + 1)
        rounds: Array = (turns - 1) // fighters + 1
        return rounds

    def _order(self) -> Array:
        """Who acts, by place in the order and then by fight."""
        batch = self._batch
        if batch.lineup.order:
            ids = [each.id for each in batch.everyone]
            return np.repeat([ids.index(id) for id in batch.lineup.order], batch.size)
        bonuses = np.array([each.creature.initiative_bonus or 0 for each in batch.everyone])
        # The whole part is the d20, and the fraction breaks ties.
        totals = 20 * batch.random.random((batch.size, len(bonuses))) + bonuses
        return np.argsort(-totals, axis=1).T.ravel()

    def _take_turn(self, kind: Kind, fights: Array, actors: Array) -> None:
        batch = self._batch
        if kind.creature.regeneration:
            batch.regenerate(kind, fights, actors)
        cells = actors * batch.size + fights
        if len(down := (batch.hp.take(cells) == 0).nonzero()[0]):
            if not kind.monster:
                batch.roll_death_saves(fights.take(down), cells.take(down))
            if not len(up := (batch.hp.take(cells) > 0).nonzero()[0]):
                return
            fights, cells = fights.take(up), cells.take(up)
        self._recover(kind, cells)
        self._once_unspent[fights] = 1
        healed: dict[Cost, Array] = {}
        if kind.heals:  # the bonus action is tried first, which leaves the action free
            healed = {cost: self._heal(kind, cost, fights, cells) for cost in ("bonus", "action")}
        for cost in ("action", "bonus"):
            if cost in kind.harms_by_cost:
                free = ~healed[cost] if healed else slice(None)
                self._harm(kind, cost, fights[free], cells[free])
        for place, legend in self._legends:
            if legend.monster != kind.monster:
                able = fights[batch.hp.take(place * batch.size + fights) > 0]
                self._harm(legend, "legendary", able, place * batch.size + able)

    def _recover(self, kind: Kind, cells: Array) -> None:
        batch = self._batch
        if kind.creature.legendary_actions:
            batch.left[LEGENDARY_ACTIONS][cells] = kind.creature.legendary_actions
        for action in kind.limited:
            if action.recharge:
                batch.left[action.name][cells[batch.below(6, len(cells)) + 1 >= action.recharge]] = 1

    def _heal(self, kind: Kind, cost: Cost, fights: Array, cells: Array) -> Array:
        """Says in which of the fights it was used."""
        batch, used = self._batch, np.zeros(len(fights), bool)
        heals = [heal for heal in kind.heals if heal.action.cost == cost]
        if not heals or not len(needed := np.flatnonzero(batch.fallen(fights).any(axis=0))):
            return used
        for heal, chosen in self._choose(kind, heals, fights[needed], cells[needed]):
            used[needed[chosen]] = True
            these = fights[needed[chosen]]
            amounts, fallen = heal.amounts.take(batch.below(ROW, len(these))), batch.fallen(these)
            for _ in range(len(fallen) if heal.action.area else min(heal.action.targets, len(fallen))):
                some = np.flatnonzero(fallen.any(axis=0))
                targets = batch.one_of(fallen[:, some])
                fallen[targets, some] = False
                hp = np.minimum(amounts[some], batch.max_hp.take(targets))
                batch.revive(these[some], targets * batch.size + these[some], hp)
        return used

    def _harm(self, kind: Kind, cost: Cost, fights: Array, cells: Array) -> None:
        going_on = self._batch.going_on
        if cost != "action":
            some = going_on.take(fights)
            fights, cells = fights[some], cells[some]
        for harm, chosen in self._choose(kind, kind.harms_by_cost[cost], fights, cells):
            these = fights[chosen]
            for place, table in enumerate(harm.tables):
                if not len(these := these[going_on.take(these)] if place else these):
                    break
                (self._strike_several if hits_several(table.volley.source) else self._strike_one)(
                    kind, table, these
                )

    def _choose(
        self, kind: Kind, options: list[Option], fights: Array, cells: Array
    ) -> Iterator[tuple[Option, Array | slice]]:
        """Each with the places of the fights in which it is the best that is available. It is paid for."""
        left = self._batch.left
        if len(options) == 1 and not options[0].costs:
            yield options[0], slice(None)
            return
        highest_slot = np.zeros(len(cells), np.int8)
        for level in kind.slot_levels:
            highest_slot[left[level].take(cells) > 0] = level
        slots_in_play = np.bincount(highest_slot).nonzero()[0].tolist()
        options = [each for each in options if not each.action.slot or each.action.slot in slots_in_play]
        if not options or not len(cells):
            return
        worths = self._worths(kind, options, fights)
        for number, option in enumerate(options):
            worths[number] -= number * _TIE
            for supply, count in option.costs:
                lacking = (
                    highest_slot != supply if isinstance(supply, int) else left[supply].take(cells) < count
                )
                worths[number, lacking] = 0
        best = np.where(worths.max(axis=0) > 0, worths.argmax(axis=0), len(options))
        for number in np.bincount(best)[: len(options)].nonzero()[0].tolist():
            chosen = (best == number).nonzero()[0]
            for supply, count in options[number].costs:
                left[supply][cells[chosen]] -= count
            yield options[number], chosen

    def _worths(self, kind: Kind, options: list[Option], fights: Array) -> Array:
        """By option and fight: the mean healing, or the mean damage to a random one of the standing foes.

        An area's is for all whom it catches, and a legendary action's for each use that it costs.
        """
        batch, side = self._batch, int(not kind.monster)
        worths, standing = np.empty((len(options), len(fights))), batch.standing[side].take(fights)
        foes, shares = batch.kind_of[batch.sides[side]], (batch.hp_of(side, fights) > 0) / standing
        for number, option in enumerate(options):
            if isinstance(option, Heal):
                worths[number] = option.mean
                continue
            at_one, at_several = option.means[:, foes] / option.action.legendary_cost
            worths[number] = at_one @ shares
            if at_several.any():
                worths[number] += at_several @ shares * _caught(option.action, standing)
        return worths

    def _strike_one(self, kind: Kind, table: VolleyTable, fights: Array) -> None:
        batch, side = self._batch, int(not kind.monster)
        targets = self._target_among(batch.hp_of(side, fights), side) + batch.sides[side].start
        places = self._starts(kind, table, fights, targets) + batch.below(ROW, len(fights))
        self._deal(side, table, fights, targets, places)

    def _strike_several(self, kind: Kind, table: VolleyTable, fights: Array) -> None:
        batch, side = self._batch, int(not kind.monster)
        hp = batch.hp_of(side, fights)
        caught = _caught(table.volley.source, batch.standing[side].take(fights))
        damage_roll = batch.random.random(len(fights))
        for count in range(caught.max()):
            some = (caught > count).nonzero()[0]
            targets = self._target_among(hp.take(some, axis=1), side)
            hp[targets, some] = 0
            targets += batch.sides[side].start
            starts, places = self._starts(kind, table, fights[some], targets), batch.below(ROW, len(some))
            if not table.is_attack:  # each saves for itself, against the same roll of damage
                first = table.first_outcomes.take(starts >> ROW_BITS)
                low, high = np.where(places < first, 0, first), np.where(places < first, first, ROW)
                places = low + (damage_roll[some] * (high - low)).astype(np.intp)
            self._deal(side, table, fights[some], targets, starts + places)

    def _target_among(self, hp: Array, side: int) -> Array:
        if len(hp) == 1:
            return np.zeros(hp.shape[1], np.intp)
        if side == PARTY and self._batch.lineup.tactics == "spread":
            return self._batch.one_of(hp > 0)
        fallen_last = (hp - 1).view(np.uint32)
        return self._batch.one_of(fallen_last == np.minimum.reduce(fallen_last))

    def _starts(self, kind: Kind, table: VolleyTable, fights: Array, targets: Array) -> Array:
        variants: Array = (4 * self._batch.kind_of).take(targets)
        if table.uses_once:
            variants += 2 * self._once_unspent.take(fights)
        if table.uses_ally:
            variants += self._batch.standing[kind.monster].take(fights) > 1
        return table.starts.take(variants)

    def _deal(self, side: int, table: VolleyTable, fights: Array, targets: Array, places: Array) -> None:
        results = table.results.take(places)
        if table.uses_once:
            self._once_unspent[fights[results & LANDED > 0]] = 0
        self._batch.hurt(side, fights, targets, results)


def _caught(action: Action, standing: Array) -> Array:
    most = min(action.targets, standing.max()) if action.targets > 1 else np.maximum((standing + 1) // 2, 2)
    caught: Array = np.minimum(standing, most)
    return caught
