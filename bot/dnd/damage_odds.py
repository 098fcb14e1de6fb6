"""The exact odds of what `resolve` would deal to one target, from the same modifiers and defences."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.defences import UNTYPED, Guard, guard_of
from bot.dnd.judging import Attempt
from bot.dnd.resolve import aimed, is_magical_effect, modifiers_for
from bot.dnd.saves import saving_roll
from bot.dnd.scene import Scene
from bot.dnd.volleys import Volley, first_type
from bot.engine.attacks import CRITICAL_HIT, FAILED_SAVE, HIT, MISS, SAVED
from bot.engine.chances import budget_for
from bot.engine.exact.arithmetic import mix
from bot.engine.exact.budget import TooCostly, time_for
from bot.engine.exact.distribution import Distribution, certain, from_tally
from bot.engine.exact.sums import add, add_all
from bot.engine.exact.turn_damage import outcome_ways
from bot.engine.exact.walk import Walk
from bot.engine.notation import recall_total
from bot.engine.rewriting import add as added
from bot.engine.rewriting import critical
from bot.engine.tree import Attack, Node, Number, Save, Strike, Sum, Typed

_NOTHING = certain(0)
_STEPS_TO_DEFEND = 40  # of a Python loop, for one mix of amounts
_HIT_CHANCE_SHARE = 0.002  # of the usual time for odds, since this runs beside a roll


class Outcome(Struct, frozen=True):
    name: str  # as the engine names it
    ways: int
    damage: Distribution


class VolleyOdds(Struct, frozen=True):
    outcomes: tuple[Outcome, ...]  # those that can happen
    types: frozenset[str]  # of the damage that can get through
    rules: tuple[str, ...]  # those that changed it

    def chance_of(self, *names: str) -> Fraction:
        ways = sum(each.ways for each in self.outcomes if each.name in names)
        return Fraction(ways, sum(each.ways for each in self.outcomes))

    @property
    def mean(self) -> Fraction:
        means = (each.ways * mean_of(each.damage) for each in self.outcomes)
        return sum(means, Fraction(0)) / sum(each.ways for each in self.outcomes)


class DamageOdds:
    """It remembers each part, so ask one about many targets. Raises TooCostly.

    An armour class must be known. An unknown bonus to save counts as +0.
    """

    def __init__(self, share: float = 1.0) -> None:
        self._budget = budget_for(share)
        self.of = cache(self._distribution)
        self._taken = cache(self._damage_taken)
        self.truncated = False  # whether explosions were cut short

    def volley(
        self, scene: Scene, actor: int, volley: Volley, target: int, once: Node | None = None
    ) -> VolleyOdds:
        """`once` is added if its attack hits."""
        first, *riders = volley.strikes
        guard = guard_of(scene[target], scene.book, magical=volley.source.magical)
        ways, rules = self._ways(scene, actor, volley, first, target)
        on_a_hit = []
        for rider in riders:
            rider_ways, rider_rules = self._ways(scene, actor, volley, rider, target)
            parts = [(n, self._damage_on(name, rider, None, guard)) for name, n in rider_ways.items() if n]
            on_a_hit.append(mix(parts, self._budget))
            rules += rider_rules

        def damage(outcome: str) -> Distribution:
            if outcome == MISS:
                return _NOTHING
            return add_all([self._damage_on(outcome, first, once, guard), *on_a_hit], self._budget)

        types = [each for strike in volley.strikes for each in _by_type(strike.damage)]
        types += _by_type(once, first_type(first.damage)) if once and isinstance(first, Attack) else ()
        rules += tuple(rule for each in types for rule in guard.rules_for(each))
        return VolleyOdds(
            tuple(Outcome(name, n, damage(name)) for name, n in ways.items() if n),
            frozenset(types) - guard.immunities,
            tuple(dict.fromkeys(rules)),
        )

    def total(
        self, scene: Scene, actor: int, volleys: list[Volley], target: int, once: Node | None = None
    ) -> Distribution:
        """Of all these at one target. Working backwards, each is the first hit or leaves that open."""
        budget = self._budget
        unspent = spent = _NOTHING  # the volleys still to come, with `once` and without
        for volley in reversed(volleys):
            plain = self.volley(scene, actor, volley, target).outcomes
            if once:
                first = self.volley(scene, actor, volley, target, once).outcomes
                spends = (HIT, CRITICAL_HIT) if isinstance(volley.strikes[0], Attack) else ()
                rests = [(each, spent if each.name in spends else unspent) for each in first]
                unspent = mix([(each.ways, add(each.damage, rest, budget)) for each, rest in rests], budget)
            spent = add(mix([(each.ways, each.damage) for each in plain], budget), spent, budget)
        return unspent if once else spent

    def _ways(
        self, scene: Scene, actor: int, volley: Volley, strike: Strike, target: int
    ) -> tuple[dict[str, int], tuple[str, ...]]:
        if isinstance(strike, Attack):
            modifiers = modifiers_for(scene, actor, volley.source, target)
            ac = scene[target].creature.ac
            attack = aimed(replace(strike, ac=strike.ac if ac is None else ac), modifiers)
            return outcome_ways(attack, self.of), modifiers.rules
        if not isinstance(strike, Save):
            return {HIT: 1}, ()
        magical = is_magical_effect(volley.source, volley.strikes)
        typed = strike.saving_roll or recall_total("d20")
        saving = saving_roll(scene[target], strike.ability, magical=magical, typed=typed)
        if saving.modifiers.fails:
            return {FAILED_SAVE: 1}, saving.modifiers.rules
        save = replace(strike, saving_roll=saving.dice, dc=strike.dc - (saving.hidden_bonus or 0))
        return outcome_ways(save, self.of), saving.modifiers.rules

    def _damage_on(self, outcome: str, strike: Strike, once: Node | None, guard: Guard) -> Distribution:
        if outcome == SAVED and isinstance(strike, Save) and not strike.half:
            return _NOTHING
        by_type = _by_type(strike.damage)
        if once and isinstance(strike, Attack):
            for damage_type, terms in _by_type(once, first_type(strike.damage)).items():
                by_type[damage_type] = by_type.get(damage_type, ()) + terms
        parts = tuple(
            (damage_type, critical(Sum(terms)) if outcome == CRITICAL_HIT else Sum(terms))
            for damage_type, terms in by_type.items()
        )
        return self._taken(parts, guard, outcome == SAVED)

    def _damage_taken(self, parts: tuple[tuple[str, Node], ...], guard: Guard, halved: bool) -> Distribution:
        if not any(guard.rules_for(damage_type) for damage_type, _ in parts):  # the types then add up as one
            parts = ((UNTYPED, Sum(tuple(node for _, node in parts))),)
        types, rolls = [damage_type for damage_type, _ in parts], [self.of(node) for _, node in parts]
        if len(parts) > 1 and not halved and all(each.totals[0] >= 0 for each in rolls):
            return add_all([self._taken((part,), guard, False) for part in parts], self._budget)
        # Halving, and a total below 0, are of all the types together, so every mix of amounts is tried.
        self._budget.spend(time_for(_STEPS_TO_DEFEND * prod(len(each.ways) for each in rolls)))
        tally: Counter[int] = Counter()
        for mixed in product(*(zip(each.totals, each.ways, strict=True) for each in rolls)):
            amounts = dict(zip(types, (amount for amount, _ in mixed), strict=True))
            taken = sum(each.taken for each in guard.against(amounts, halved=halved))
            tally[taken] += prod(ways for _, ways in mixed)
        return from_tally(tally, tally.total())

    def _distribution(self, node: Node) -> Distribution:
        walk = Walk(node, self._budget)
        self.truncated |= walk.truncated
        return walk.totals


def mean_of(distribution: Distribution) -> Fraction:
    pairs = zip(distribution.totals, distribution.ways, strict=True)
    return Fraction(sum(total * ways for total, ways in pairs), distribution.denominator)


def hit_chance(scene: Scene, id: int, attempt: Attempt) -> float | None:
    """The chance that this attack had to hit that combatant. None if it is no attack, or cannot be known."""
    if not (rolled := attempt.attack):
        return None
    if (ac := rolled.typed_ac if scene[id].creature.ac is None else scene[id].creature.ac) is None:
        return None
    attack = Attack(recall_total(rolled.dice), Number(0), ac, rolled.crit_from)
    try:
        ways = outcome_ways(attack, DamageOdds(_HIT_CHANCE_SHARE).of)
    except TooCostly:
        return None
    return 1 - ways[MISS] / sum(ways.values())


def _by_type(damage: Node, default: str = UNTYPED) -> dict[str, tuple[Node, ...]]:
    """The terms of each type, in the order in which a roll lists them, which has the untyped last."""
    terms = added([damage]).terms
    by_type: dict[str, tuple[Node, ...]] = {}
    for term in sorted(terms, key=lambda term: not isinstance(term, Typed)):
        damage_type, dice = (term.damage_type, term.operand) if isinstance(term, Typed) else (default, term)
        by_type[damage_type] = (*by_type.get(damage_type, ()), dice)
    return by_type
