"""The exact odds of what `resolve` would deal to one target, from the same modifiers and defences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.conditions import is_immune_to
from bot.dnd.defences import UNTYPED, Guard, guard_of
from bot.dnd.judging import Attempt
from bot.dnd.resolve import aimed, is_magical_effect, modifiers_for
from bot.dnd.saves import saving_roll
from bot.dnd.scene import Combatant, Scene
from bot.dnd.status import Afflict, Condition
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
_STEPS_FOR_A_VOLLEY = 500
_HIT_CHANCE_SHARE = 0.002  # of the usual time for odds, since this runs beside a roll


class Outcome(Struct, frozen=True):
    name: str  # as the engine names it
    ways: int
    damage: Distribution
    failed_save: bool = False  # the one that `deciding_save` gives
    lays: bool = False  # the volley's condition


class VolleyOdds(Struct, frozen=True):
    outcomes: tuple[Outcome, ...]  # those that can happen
    types: frozenset[str]  # of the damage that can get through
    rules: tuple[str, ...]  # those that changed it

    def chance_of(self, *names: str) -> Fraction:
        return Fraction(
            sum(each.ways for each in self.outcomes if each.name in names), _ways_of(self.outcomes)
        )

    @property
    def mean(self) -> Fraction:
        means = (each.ways * mean_of(each.damage) for each in self.outcomes)
        return sum(means, Fraction(0)) / _ways_of(self.outcomes)


class TurnState(Struct, frozen=True):
    """What the volleys so far mean for the rest of an action."""

    once_spent: bool = False
    laid: frozenset[str] = frozenset()


class Step(Struct, frozen=True):
    """One volley of an action, in each state that those before it can leave."""

    volley: Volley
    spends_once: bool  # if it hits
    chances: dict[TurnState, Fraction]
    odds: dict[TurnState, VolleyOdds]

    def branches(self, state: TurnState) -> dict[TurnState, list[Outcome]]:
        """The outcomes from this state, by the state to which they lead."""
        branches = defaultdict(list)
        for outcome in self.odds[state].outcomes:
            spent = state.once_spent or (self.spends_once and outcome.name != MISS)
            condition = self.volley.source.condition
            laid = state.laid | {condition} if condition and outcome.lays else state.laid
            branches[TurnState(spent, laid)].append(outcome)
        return branches

    def chances_after(self) -> dict[TurnState, Fraction]:
        after: dict[TurnState, Fraction] = defaultdict(Fraction)
        for state, chance in self.chances.items():
            for then, outcomes in self.branches(state).items():
                after[then] += chance * _ways_of(outcomes) / _ways_of(self.odds[state].outcomes)
        return after

    def average(self, figure: Callable[[VolleyOdds], Fraction]) -> Fraction:
        return sum((chance * figure(self.odds[state]) for state, chance in self.chances.items()), Fraction(0))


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
        self,
        scene: Scene,
        actor: int,
        volley: Volley,
        target: int,
        once: Node | None = None,
        *,
        resisted: bool = False,
    ) -> VolleyOdds:
        """`once` is added if its attack hits. If `resisted`, a failed save does what a passed one would."""
        (first, *riders), deciding = volley.strikes, deciding_save(volley)
        guard = guard_of(scene[target], scene.book, magical=volley.source.magical)
        ways, rules = self._ways(scene, actor, volley, first, target)

        def damage_on(name: str, strike: Strike) -> Distribution:
            name = SAVED if resisted and name == FAILED_SAVE else name
            return self._damage_on(name, strike, once, guard)

        on_a_hit = []
        for rider in (each for each in riders if each is not deciding):
            rider_ways, rider_rules = self._ways(scene, actor, volley, rider, target)
            on_a_hit.append(
                mix([(n, damage_on(name, rider)) for name, n in rider_ways.items()], self._budget)
            )
            rules += rider_rules
        saves = [(HIT, 1, _NOTHING)]  # the outcomes of a deciding save that follows the hit
        if deciding and deciding is not first:
            save_ways, save_rules = self._ways(scene, actor, volley, deciding, target)
            saves = [(name, n, damage_on(name, deciding)) for name, n in save_ways.items()]
            rules += save_rules
        can_lay = can_be_laid(volley) and not is_immune_to(scene[target], volley.source.condition or "")

        def outcome(name: str, ways: int, save: str, more: Distribution) -> Outcome:
            if name == MISS:
                return Outcome(name, ways, _NOTHING)
            failed = FAILED_SAVE in (name, save)
            parts = [each for each in (damage_on(name, first), *on_a_hit, more) if each is not _NOTHING]
            damage = add_all(parts, self._budget) if parts else _NOTHING
            return Outcome(
                name, ways, damage, failed, can_lay and (not deciding or (failed and not resisted))
            )

        types = [each for strike in volley.strikes for each in _by_type(strike.damage)]
        types += _by_type(once, first_type(first.damage)) if once and isinstance(first, Attack) else ()
        rules += tuple(rule for each in types for rule in guard.rules_for(each))
        return VolleyOdds(
            tuple(
                outcome(name, n * m, save, more)
                for name, n in ways.items()
                for save, m, more in saves
                if n * m
            ),
            frozenset(types) - guard.immunities,
            tuple(dict.fromkeys(rules)),
        )

    def steps(
        self, scene: Scene, actor: int, volleys: list[Volley], target: int, once: Node | None = None
    ) -> list[Step]:
        """All these at one target. The first hit spends `once`, and a condition bears on those after it."""
        steps: list[Step] = []
        for volley in volleys:
            chances, odds = steps[-1].chances_after() if steps else {TurnState(): Fraction(1)}, {}
            for state in chances:
                self._budget.spend(time_for(_STEPS_FOR_A_VOLLEY))
                now = scene.after((target, Afflict(Condition(text))) for text in state.laid)
                odds[state] = self.volley(now, actor, volley, target, None if state.once_spent else once)
            steps.append(Step(volley, bool(once) and isinstance(volley.strikes[0], Attack), chances, odds))
        return steps

    def total(self, steps: Sequence[Step]) -> Distribution:
        """It works backwards, with the damage that is still to come from each state."""
        budget, to_come = self._budget, dict[TurnState, Distribution]()

        def followed(outcomes: list[Outcome], then: TurnState) -> tuple[int, Distribution]:
            damage = mix([(each.ways, each.damage) for each in outcomes], budget)
            return _ways_of(outcomes), add(damage, to_come.get(then, _NOTHING), budget)

        for step in reversed(steps):
            to_come = {
                state: mix([followed(each, then) for then, each in step.branches(state).items()], budget)
                for state in step.chances
            }
        return to_come.get(TurnState(), _NOTHING)

    def save_chance(self, saver: Combatant, ability: str, dc: int, *, magical: bool = False) -> Fraction:
        ways, _ = self._save_ways(saver, _bare_save(ability, dc), magical)
        return Fraction(ways.get(SAVED, 0), sum(ways.values()))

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
        return self._save_ways(scene[target], strike, is_magical_effect(volley.source, volley.strikes))

    def _save_ways(
        self, saver: Combatant, strike: Save, magical: bool
    ) -> tuple[dict[str, int], tuple[str, ...]]:
        typed = strike.saving_roll or recall_total("d20")
        saving = saving_roll(saver, strike.ability, magical=magical, typed=typed)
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
            if not halved:
                return self.of(parts[0][1]).at_least_zero()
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


def deciding_save(volley: Volley) -> Save | None:
    """The save on which its condition hangs: the first that its dice hold, or else its action's own."""
    in_dice = next((each for each in volley.strikes if isinstance(each, Save)), None)
    own = volley.source.save
    if (
        not own
        or own.dc is None
        or in_dice is volley.strikes[0]
        or (in_dice and in_dice.ability == own.ability)
    ):
        return in_dice
    return _bare_save(own.ability, own.dc)


def can_be_laid(volley: Volley) -> bool:
    """Whether it has a condition, and no save against it whose DC is unknown."""
    return bool(volley.source.condition and (deciding_save(volley) or not volley.source.save))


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


def _bare_save(ability: str, dc: int) -> Save:
    return Save(damage=Number(0), dc=dc, half=False, ability=ability)


def _ways_of(outcomes: Sequence[Outcome]) -> int:
    return sum(each.ways for each in outcomes)


def _by_type(damage: Node, default: str = UNTYPED) -> dict[str, tuple[Node, ...]]:
    """The terms of each type, in the order in which a roll lists them, which has the untyped last."""
    terms = added([damage]).terms
    by_type: dict[str, tuple[Node, ...]] = {}
    for term in sorted(terms, key=lambda term: not isinstance(term, Typed)):
        damage_type, dice = (term.damage_type, term.operand) if isinstance(term, Typed) else (default, term)
        by_type[damage_type] = (*by_type.get(damage_type, ()), dice)
    return by_type
