"""Plays a batch of fights, turn by turn. `docs/forecast.md` says how a fight is played."""

from collections.abc import Iterator
from itertools import cycle
from typing import TypeVar

import numpy as np

from bot.dnd.creature import Cost
from bot.dnd.status import LEGENDARY_ACTIONS
from bot.features.forecast.afflictions import Afflictions
from bot.features.forecast.batch import Batch
from bot.features.forecast.draws import Draws
from bot.features.forecast.kinds import Harm, Heal, Kind, Kinds
from bot.features.forecast.lineup import MAX_ROUNDS, Forecast, Lineup, MemberRisk
from bot.features.forecast.striking import Striker, caught_by
from bot.features.forecast.tables import Array

Option = TypeVar("Option", Harm, Heal)

_BATCH_FIGHTS, _BATCH_CELLS = 100_000, 1_000_000  # so that memory does not grow with the number of fights
_TIE = 1e-9


def play(lineup: Lineup, fights: int, seed: int | None, kinds: Kinds | None = None) -> Forecast:
    kinds, draws = kinds or Kinds(lineup), Draws(seed)
    most = min(_BATCH_FIGHTS, _BATCH_CELLS // (len(lineup.party) + len(lineup.monsters)))
    batches = (Batch(lineup, kinds, min(most, fights - done), draws) for done in range(0, fights, most))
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
        self._batch, self._striker = batch, Striker(batch)
        kinds = [batch.kinds[number] for number in batch.kind_of]
        self._legends = [
            (place, kind) for place, kind in enumerate(kinds) if "legendary" in kind.harms_by_cost
        ]

    def play(self) -> Array:
        """Gives the round in which each fight ended.

        Each fight goes at its own pace. One kind of creature after another takes its turn in all the fights
        that are waiting for it, which keeps the arrays long and the calls few.
        """
        batch = self._batch
        size, clock, over = batch.size, batch.clock, len(batch.kinds)
        order, kind_of = self._order().ravel(), batch.kind_of.astype(np.int8)
        actors = order.take(clock)
        waits_for, idle = kind_of.take(actors), 0
        begun = batch.lineup.turn_begun
        for kind in cycle(batch.kinds):
            if not len(fights := (waits_for == kind.number).nonzero()[0]):
                if (idle := idle + 1) == over:
                    break
                continue
            self._take_turn(kind, fights, actors.take(fights) * np.intp(size) + fights, begun)
            idle, begun = 0, False
            now = clock[fights] = clock.take(fights) + size
            whole_rounds = now // order.size
            next_up = actors[fights] = order.take(now - whole_rounds * order.size)
            waits_for[fights] = kind_of.take(next_up)
            waits_for[fights[(whole_rounds == MAX_ROUNDS) | ~batch.going_on.take(fights)]] = over
        rounds: Array = (clock - size) // order.size + 1
        return rounds

    def _order(self) -> Array:
        """Who acts, by place in the order and then by fight."""
        batch = self._batch
        if batch.lineup.order:
            ids = [each.id for each in batch.everyone]
            return np.repeat(
                np.array([[ids.index(id)] for id in batch.lineup.order], np.int8), batch.size, axis=1
            )
        bonuses = np.array([each.creature.initiative_bonus or 0 for each in batch.everyone])
        # The whole part is the d20, and the fraction breaks ties.
        totals = 20 * batch.draws.fractions((batch.size, len(bonuses))) + bonuses
        return np.argsort(-totals, axis=1).astype(np.int8).T

    def _take_turn(self, kind: Kind, fights: Array, cells: Array, begun: bool) -> None:
        """`begun` is for the present turn of a running fight, whose start the table has played."""
        batch, afflictions = self._batch, self._batch.afflictions
        standing = self._start_turn(kind, fights, cells, begun)
        fights = fights.take(standing)
        if afflictions:
            self._act_under(afflictions, kind, fights, cells.take(standing), begun)
            self._repeat_saves(afflictions, cells)
        elif len(fights):
            self._act(kind, fights, cells.take(standing))
        for place, legend in self._legends:
            if legend.monster != kind.monster:
                able = fights[batch.able(place * batch.size + fights)]
                self._striker.once_unspent[able] = 1
                self._harm(legend, "legendary", able, place * batch.size + able)

    def _start_turn(self, kind: Kind, fights: Array, cells: Array, begun: bool) -> Array:
        """Gives the places of those who are then standing."""
        batch = self._batch
        if kind.creature.regeneration and not begun:
            batch.regenerate(kind, fights, cells)
        up = batch.hp.take(cells) > 0
        has_saved = begun and batch.everyone[cells[0] // batch.size].status.saved_in == batch.lineup.round
        if not kind.monster and not has_saved and len(down := (~up).nonzero()[0]):
            up[down] = batch.roll_death_saves(fights.take(down), cells.take(down))
        if not begun and (kind.limited or kind.creature.legendary_actions):
            self._recover(kind, cells[up])
        standing: Array = up.nonzero()[0]
        return standing

    def _repeat_saves(self, afflictions: Afflictions, cells: Array) -> None:
        for name, throw, magical, savers in afflictions.repeated_saves(cells):
            if throw.dc is not None:
                passed = self._batch.saves(throw.ability, throw.dc, savers, magical=magical)
                afflictions.end(name, savers[passed])

    def _act_under(
        self, afflictions: Afflictions, kind: Kind, fights: Array, cells: Array, begun: bool
    ) -> None:
        """A dodge is over as the next turn starts, and whoever can move gets up."""
        if not begun:
            afflictions.end("dodging", cells)
        masks = afflictions.masks(cells)
        afflictions.end(
            "prone", cells[masks & (afflictions.incapacitating | afflictions.mask_of("restrained")) == 0]
        )
        if len(able := (masks & afflictions.incapacitating == 0).nonzero()[0]):
            self._act(kind, fights.take(able), cells.take(able))

    def _act(self, kind: Kind, fights: Array, cells: Array) -> None:
        if kind.has_once:
            self._striker.once_unspent[fights] = 1
        healed: dict[Cost, Array] = {}
        if kind.heals:  # the bonus action is tried first, which leaves the action free
            healed = {cost: self._heal(kind, cost, fights, cells) for cost in ("bonus", "action")}
        for cost in ("action", "bonus"):
            if cost in kind.harms_by_cost:
                free = ~healed[cost] if healed else slice(None)
                self._harm(kind, cost, fights[free], cells[free])

    def _recover(self, kind: Kind, cells: Array) -> None:
        batch = self._batch
        if kind.creature.legendary_actions:
            batch.left[LEGENDARY_ACTIONS][cells] = kind.creature.legendary_actions
        for action in kind.limited:
            if action.recharge:
                batch.left[action.name][cells[batch.draws.below(6, len(cells)) + 1 >= action.recharge]] = 1

    def _heal(self, kind: Kind, cost: Cost, fights: Array, cells: Array) -> Array:
        """Says in which of the fights it was used."""
        batch, used = self._batch, np.zeros(len(fights), bool)
        heals = [heal for heal in kind.heals if heal.action.cost == cost]
        if not heals or not len(needed := np.flatnonzero(batch.fallen(fights).any(axis=0))):
            return used
        for heal, chosen in self._choose(kind, heals, fights[needed], cells[needed]):
            used[needed[chosen]] = True
            these = fights[needed[chosen]]
            amounts, fallen = heal.amounts.take(batch.draws.places_in_a_row(len(these))), batch.fallen(these)
            for _ in range(len(fallen) if heal.action.area else min(heal.action.targets, len(fallen))):
                some = np.flatnonzero(fallen.any(axis=0))
                targets = batch.draws.one_of(fallen[:, some])
                fallen[targets, some] = False
                hp = np.minimum(amounts[some], batch.max_hp.take(targets))
                batch.revive(these[some], targets * batch.size + these[some], hp)
        return used

    def _harm(self, kind: Kind, cost: Cost, fights: Array, cells: Array) -> None:
        if cost != "action":
            fights, cells = self._going_on(fights, cells)
        for harm, chosen in self._choose(kind, kind.harms_by_cost[cost], fights, cells):
            these, actors = fights[chosen], cells[chosen]
            if harm.action.concentration and self._batch.afflictions:
                self._batch.afflictions.lose_concentration(actors)
            for place, table in enumerate(harm.tables):
                if place:
                    these, actors = self._going_on(these, actors)
                if len(these):
                    self._striker.strike(kind, table, these, actors)

    def _going_on(self, fights: Array, cells: Array) -> tuple[Array, Array]:
        some = self._batch.going_on.take(fights).nonzero()[0]
        return fights.take(some), cells.take(some)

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
                worths[number] += at_several @ shares * caught_by(option.action, standing)
        return worths
