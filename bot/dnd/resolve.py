"""An action at its targets, from the dice to the changes. The odds and the forecast are held to it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.aftermath import CONCENTRATION, Consequences, is_concentrating
from bot.dnd.conditions import Modifiers, attack_modifiers, has_a_d20, laid_on
from bot.dnd.creature import Action, SavingThrow
from bot.dnd.defences import UNTYPED
from bot.dnd.judging import AttackRoll, Attempt, Judgement, SaveAttempt, TableRuling, judge
from bot.dnd.saves import SaveResult, roll_save, saving_roll
from bot.dnd.scene import Combatant, RollDice, Scene
from bot.dnd.spending import costs
from bot.dnd.status import Afflict, Concentrate, Condition
from bot.dnd.volleys import Volley, as_action, expressions_of, first_type, once_of, strikes_of, volleys_of
from bot.engine import roller
from bot.engine.attacks import MISS, natural_outcome
from bot.engine.notation import reading
from bot.engine.rolled import Roll, RolledStrike
from bot.engine.tree import Attack, Expression, Node, Save, Strike, SureHit, Turn


class Choices(Struct, frozen=True):
    """What the table says before the dice are rolled."""

    typed: bool = False  # the dice are not a creature's action, so each target gets them all
    edge: int | None = None  # 1, 0 or -1 stands in the place of all the rules' advantage and disadvantage
    bless: bool = False
    free: bool = False  # it spends nothing and starts no concentration, as the rest of an action
    ignored: frozenset[str] = frozenset()  # rules, by the names that results give them


class TargetResult(Struct, frozen=True):
    target: int
    attempts: tuple[Attempt, ...]
    judgement: Judgement
    rolls: tuple[Roll, ...]  # the actor's, made for this target alone
    saves: tuple[SaveResult, ...]  # the target's, against the action


class Resolution(Struct, frozen=True):
    results: tuple[TargetResult, ...]  # in the order of the targets, less any that nothing reached
    shared_rolls: tuple[Roll, ...]  # made once for several targets, or for none
    consequences: Consequences  # all the changes, the actor's too, and the scene after them
    left_over: Action | None = None  # the attacks that had nobody left to go to. Resolve them as `free`


BY_THE_RULES = Choices()


def resolve(
    scene: Scene,
    actor: int,
    action: Action,
    targets: Sequence[int],
    roll: RollDice,
    choices: Choices = BY_THE_RULES,
) -> Resolution:
    """The actor and the targets are ids. A target is left unchanged while its judgement has an unknown."""
    return _Resolver(scene, actor, action, list(dict.fromkeys(targets)), roll, choices).run()


def modifiers_for(
    scene: Scene, actor: int, action: Action, target: int, choices: Choices = BY_THE_RULES
) -> Modifiers:
    """What would change this action's rolls to hit."""
    modifiers = attack_modifiers(scene, scene[actor], scene[target], ranged=action.ranged).without(
        choices.ignored
    )
    if choices.bless:
        modifiers = replace(modifiers, plus_d4=("blessed",))
    if choices.edge is None:
        return modifiers
    return replace(
        modifiers,
        advantage=("advantage",) if choices.edge > 0 else (),
        disadvantage=("disadvantage",) if choices.edge < 0 else (),
    )


def aimed(attack: Attack, modifiers: Modifiers) -> Attack:
    always_crit = attack.always_crit or bool(modifiers.critical)
    return replace(attack, to_hit=modifiers.applied_to(attack.to_hit), always_crit=always_crit)


def is_magical_effect(source: Action, strikes: Sequence[Strike]) -> bool:
    """Whether Magic Resistance helps against it. The poison on a magical weapon is not magic."""
    return source.spell or (source.magical and not any(isinstance(each, Attack) for each in strikes))


class _Received(Struct):
    """What has been rolled at one target so far."""

    attempts: list[Attempt] = []
    rolls: list[Roll] = []
    saves: list[SaveResult] = []
    changes_made: int = 0


class _Resolver:
    def __init__(
        self, scene: Scene, actor: int, action: Action, targets: list[int], roll: RollDice, choices: Choices
    ) -> None:
        self._start, self._actor, self._action, self._targets = scene, actor, action, targets
        self._roll, self._choices = roll, choices
        self._ruling = TableRuling(ignored=choices.ignored)
        self._consequences = Consequences(scene)
        self._received = {id: _Received() for id in targets}
        self._shared: list[Roll] = []

    def run(self) -> Resolution:
        action, left_over = self._action, None
        if not self._choices.free:
            self._pay()
        expressions = expressions_of(action)
        if not self._targets or action.kind == "check":
            self._shared += self._rolled(expressions)
        elif self._choices.typed or action.kind in ("healing", "temp hp") or not expressions:
            self._deliver(action, expressions, self._targets)
        else:
            left_over = self._share_out(volleys_of(self._start[self._actor].creature, action))
        results = [
            TargetResult(id, tuple(got.attempts), self._settle(id), tuple(got.rolls), tuple(got.saves))
            for id, got in self._received.items()
            if got.attempts
        ]
        return Resolution(tuple(results), tuple(self._shared), self._consequences, left_over)

    def _pay(self) -> None:
        actor, action, consequences = self._start[self._actor], self._action, self._consequences
        consequences.make((actor.id, cost) for cost in costs(actor.creature, actor.status, action))
        if action.concentration and CONCENTRATION not in self._choices.ignored:
            if is_concentrating(actor):
                consequences.lose_concentration(actor.id)
            # A spell outlasts a condition of one round, as Sunbeam does its blindness.
            rounds = None if action.rounds == 1 else action.rounds
            consequences.make([(actor.id, Concentrate(action.name, rounds))])

    def _share_out(self, volleys: list[Volley]) -> Action | None:
        """Each goes to the next target in turn, and is settled before the next is rolled."""
        once, waiting = once_of(self._action), list(self._targets)
        for place, volley in enumerate(volleys):
            if not (waiting := [id for id in waiting if not self._has_fallen(id)]):
                return as_action(self._action, volleys[place:], once)
            spell_save = volley.source.spell and isinstance(volley.strikes[0], Save)
            to_all = len(volleys) == 1 or volley.source.area or spell_save
            targets = waiting if to_all else waiting[:1]
            self._deliver(volley.source, [self._expression(volley, once)], targets)
            for id in targets:
                later = volleys[place + 1 :]
                if later and not any(self._may_need_ruling(self._start[id], each) for each in later):
                    self._settle(id)
                if any(blow.with_once for blow in self._judged(id).blows):
                    once = None
            waiting = waiting if to_all else [*waiting[1:], waiting[0]]
        return None

    def _expression(self, volley: Volley, once: Node | None) -> Expression:
        first = volley.strikes[0]
        if isinstance(first, SureHit):
            return Expression(first.damage, label=volley.source.name)
        return Expression(
            Turn(volley.strikes, once if isinstance(first, Attack) else None), label=volley.source.name
        )

    def _has_fallen(self, id: int) -> bool:
        """Whether this action has felled it. Whoever aims at the dying means it, until they are dead."""
        before, now = self._start[id].status, self._consequences.scene[id].status
        return (now.down and not before.down) or (now.dead and not before.dead)

    def _may_need_ruling(self, target: Combatant, volley: Volley) -> bool:
        def unknown(ability: str | None, typed: Node | None = None) -> bool:
            return saving_roll(target, ability, typed=typed).dice is None

        rider = volley.source.save
        return bool(rider and (rider.dc is None or unknown(rider.ability))) or any(
            (isinstance(each, Attack) and target.creature.ac is None and each.ac is None)
            or (isinstance(each, Save) and unknown(each.ability, each.saving_roll))
            for each in volley.strikes
        )

    def _judged(self, id: int) -> Judgement:
        return judge(self._start, id, self._received[id].attempts, self._ruling)

    def _settle(self, id: int) -> Judgement:
        """Makes the changes that have not been made yet."""
        received, judgement = self._received[id], self._judged(id)
        for change in judgement.changes[received.changes_made :]:
            self._consequences.follow(id, change, self._roll, self._choices.ignored)
        received.changes_made = len(judgement.changes)
        return judgement

    def _deliver(self, source: Action, expressions: list[Expression], targets: list[int]) -> None:
        """An attack is rolled for each target, and anything else once for all."""
        strikes = [strike for expression in expressions for strike in strikes_of(expression)]
        apart = len(targets) == 1 or any(isinstance(strike, Attack) for strike in strikes)
        rolls = [] if apart else self._rolled([self._aimed(source, each, targets[0]) for each in expressions])
        self._shared += rolls
        for id in targets:
            if apart:
                rolls = self._rolled([self._aimed(source, each, id) for each in expressions])
                self._received[id].rolls += rolls
            self._receive(source, expressions, rolls, id)

    def _rolled(self, expressions: list[Expression]) -> list[Roll]:
        """A flat amount is no roll, so nobody is asked for it."""
        with_dice = [each for each in expressions if each.pools()]
        rolls = iter(self._roll(self._actor, with_dice) if with_dice else ())
        return [next(rolls) if each.pools() else roller.roll(each) for each in expressions]

    def _modifiers(self, source: Action, attack: Attack, id: int) -> Modifiers:
        scene = self._consequences.scene
        modifiers = modifiers_for(scene, self._actor, source, id, self._choices)
        if has_a_d20(attack.to_hit):
            return modifiers
        # Any other roll to hit is the table's own, so only a condition that the table laid makes it critical.
        laid = {f"target {name}" for name in laid_on(scene[id])}
        critical = tuple(rule for rule in modifiers.critical if rule in laid)
        return replace(modifiers, advantage=(), disadvantage=(), critical=critical)

    def _aimed(self, source: Action, expression: Expression, id: int) -> Expression:
        """As it is stored: the target's saves are its own rolls, and its armour is judged later."""

        def change(strike: Strike) -> Strike:
            if isinstance(strike, Attack):
                ac = strike.ac if self._start[id].creature.ac is None else None
                return aimed(replace(strike, ac=ac), self._modifiers(source, strike, id))
            return replace(strike, saving_roll=None) if isinstance(strike, Save) else strike

        if not isinstance(turn := expression.total, Turn):
            return expression
        return replace(expression, total=replace(turn, strikes=tuple(map(change, turn.strikes))))

    def _receive(self, source: Action, expressions: list[Expression], rolls: list[Roll], id: int) -> None:
        strikes = [strike for expression in expressions for strike in strikes_of(expression)]
        attempts: list[Attempt] = []
        for expression, roll in zip(expressions, rolls, strict=True):
            after_a_semicolon = any(each.attack for each in attempts)
            for place, strike in enumerate(strikes_of(expression)):
                attempt = self._attempt(source, strike, roll, place, id)
                attacked = any(each.attack for each in attempts)
                attempts.append(replace(attempt, rider=self._rider(strike, attacked, after_a_semicolon)))
        if source.condition or source.save:
            attempts = self._with_condition(source, attempts)
        typed_saves = [each.saving_roll if isinstance(each, Save) else None for each in strikes] or [None]
        received = self._received[id]
        for attempt, typed in zip(attempts, typed_saves, strict=False):
            received.attempts.append(attempt)
            if attempt.save and self._has_landed(id, attempt):
                received.attempts[-1] = self._with_save(
                    attempt, id, typed, is_magical_effect(source, strikes)
                )

    def _rider(
        self, strike: Strike, attacked: bool, after_a_semicolon: bool
    ) -> Literal["yes", "maybe"] | None:
        if isinstance(strike, Attack) or not attacked:
            return None
        if not self._choices.typed:
            return "yes"
        return "maybe" if after_a_semicolon else None

    def _attempt(self, source: Action, strike: Strike, roll: Roll, place: int, id: int) -> Attempt:
        attempt = Attempt(strike.name or source.name, magical=source.magical)
        if source.kind in ("healing", "temp hp"):
            effect: Literal["healing", "temp hp"] = "healing" if source.kind == "healing" else "temp hp"
            return replace(attempt, effect=effect, amounts={UNTYPED: roll.total})
        if not roll.turn:
            by_label = first_type(strike.damage) if not roll.subtotals else UNTYPED
            return replace(attempt, amounts=_amounts(roll, by_label))
        rolled = roll.turn.strikes[place]
        attempt = replace(attempt, amounts=_amounts(rolled.damage))
        if isinstance(strike, Save):
            return replace(
                attempt, save=SaveAttempt(strike.ability, strike.dc, "half" if strike.half else "none")
            )
        if isinstance(strike, Attack):
            once = roll.turn.once_critical if rolled.critical else roll.turn.once
            return replace(
                attempt,
                attack=_attack_roll(rolled),
                once=_amounts(once, first_type(strike.damage)),
                rules=self._modifiers(source, strike, id).rules,
            )
        return attempt

    def _with_condition(self, source: Action, attempts: list[Attempt]) -> list[Attempt]:
        """It goes with the save that the dice hold, or else with the first blow."""
        attempts = attempts or [Attempt(source.name, magical=source.magical)]
        place = next((at for at, each in enumerate(attempts) if each.save), 0)
        attempt = attempts[place]
        save = attempt.save
        if source.save and (not save or save.ability != source.save.ability):
            place, attempt = 0, attempts[0]
            damage: Literal["none", "full"] = "full" if attempt.amounts else "none"
            save = attempt.save or SaveAttempt(source.save.ability, source.save.dc, damage)
        affliction = None
        if source.condition:
            repeats = save and source.save_repeats
            condition = Condition(
                source.condition,
                held_by=self._actor if source.concentration else None,
                repeated_save=SavingThrow(save.ability, save.dc)
                if repeats and save and save.ability
                else None,
                magical=source.spell,
            )
            affliction = Afflict(condition, source.rounds)
        return [*attempts[:place], replace(attempt, save=save, affliction=affliction), *attempts[place + 1 :]]

    def _has_landed(self, id: int, attempt: Attempt) -> bool:
        """Whether the target's latest attempt may have reached it, so that its save is worth rolling."""
        blow = self._judged(id).blows[-1]
        return blow.attempt is attempt and blow.outcome != MISS

    def _with_save(self, attempt: Attempt, id: int, typed: Node | None, magical: bool) -> Attempt:
        assert attempt.save
        saver, ability, dc = self._consequences.scene[id], attempt.save.ability, attempt.save.dc
        save = roll_save(
            saver, ability, dc, self._roll, magical=magical, typed=typed, ignored=self._choices.ignored
        )
        self._received[id].saves.append(save)
        return replace(
            attempt, save=replace(attempt.save, passed=save.passed), rules=attempt.rules + save.rules
        )


def _amounts(roll: Roll | None, default_type: str = UNTYPED) -> dict[str, int]:
    if not roll:
        return {}
    amounts = Counter(dict(roll.subtotals))
    if roll.untyped:
        amounts[default_type] += roll.untyped
    return dict(amounts)


def _attack_roll(rolled: RolledStrike) -> AttackRoll:
    attack = rolled.strike
    assert isinstance(attack, Attack)
    assert rolled.check
    decided = natural_outcome(attack, rolled.natural)
    return AttackRoll(
        reading(attack.to_hit), rolled.check.total, decided, attack.crit_from, attack.always_crit, attack.ac
    )
