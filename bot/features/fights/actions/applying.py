"""Apply: giving the targets dice that were rolled earlier, at nobody or at the wrong one."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.creature import Action, Creature, Kind
from bot.dnd.judging import Attempt
from bot.dnd.resolve import Choices, resolve
from bot.dnd.saves import roll_save
from bot.dnd.scene import Scene, unhurt
from bot.dnd.spells import find_spell
from bot.engine.damage import shares_by_type
from bot.engine.notation import written
from bot.engine.rewriting import each_strike
from bot.engine.rolled import Roll
from bot.engine.tree import Expression, Part, Save, Turn
from bot.errors import Refusal
from bot.features.fights.actions import hit_points, store
from bot.features.fights.actions.recorder import Changed, Recorder
from bot.features.fights.rules import purposes
from bot.features.fights.rules.fight_state import Effect, FightState, Intent
from bot.features.fights.rules.rights import character_of
from bot.features.rolling import actions as rolling
from bot.table.request import Request

Share: TypeAlias = Literal["full", "half", "double", "saves", "heal", "temp"]

MAX_BLOWS = 200  # in one action, counting each at each target
_EFFECTS: dict[Share, Literal["healing", "temp hp"]] = {"heal": "healing", "temp": "temp hp"}


def apply(db: Db, request: Request, id: int, share: Share) -> Changed:
    state, panel = store.with_open_panel(db, request, id)
    assert panel.roll
    if not (targets := state.fight.among(panel.targets)):
        raise Refusal("Tap a target first.")
    hit_points.require_hit_points(targets)
    if share == "heal":
        hit_points.require_alive(targets)
    earlier = [each for each in state.fight.effects if each.roll == panel.roll]
    roller = rolling.view(db, request, panel.roll).player.user
    if roller != request.user and not any(each.by == request.user for each in earlier):
        store.require_may_change(store.person(db, request), targets)
    had = {each.target for effect in earlier for each in effect.blows}
    had |= {each.because_of for effect in earlier for each in effect.changes if each.because_of}
    had |= {each.fighter for effect in earlier for each in effect.waiting}
    if twice := [each.name for each in targets if each.id in had]:
        raise Refusal(f"That roll has already been applied to {twice[0]}. Undo takes it back.")
    intent, (attempts, _) = _intent_of(state, panel.roll), waiting_in(db, request, state, panel.roll)
    check_blows(len(attempts) * len(targets))
    actor = intent.actor if intent else panel.actor if roller == request.user else None
    effect = Effect(request.id, request.user, actor, roll=panel.roll)
    recorder = Recorder(db, request, store.with_panel(state, request, None), effect)
    if intent and not any(each.can_be_undone for each in earlier):
        _pay_again(recorder, intent)
    for target in targets:
        recorder.land(target.id, [_shared(recorder, target.id, each, share) for each in attempts])
    return recorder.save()


def check_blows(count: int) -> None:
    if count > MAX_BLOWS:
        raise Refusal(f"The limit is {MAX_BLOWS} blows at once, counting each roll at each target.")


def waiting_in(
    db: Db, request: Request, state: FightState, roll: int
) -> tuple[tuple[Attempt, ...], Kind | None]:
    """The blows that a stored roll would deal, and what its dice are for if that is known."""
    rolled, intent = rolling.view(db, request, roll), _intent_of(state, roll)
    rolls = rolled.rolls
    if intent and intent.action.kind == "attack":
        rolls = [each for each in rolls if each.turn]
    if not (rolls := purposes.amounts(rolls)):
        raise Refusal("That roll has no damage or healing to apply.")
    kind = purposes.joint_kind([each.expression for each in rolls])
    if intent and not intent.typed:
        return attempts_in(rolls, intent.action, intent.actor or 0), intent.action.kind
    roller = character_of(state.fight, rolled.player.user) if rolled.player.user else None
    name = (rolls[0].expression.label or "").partition(":")[0]
    own = roller.creature.action(name) if roller else None
    magical = own.magical if own else bool(name and find_spell(name))
    return attempts_in(rolls, Action("", magical=magical)), kind


def attempts_in(rolls: list[Roll], action: Action, actor: int = 0) -> tuple[Attempt, ...]:
    """What the rules make of these dice at a target of whom nothing is known, so that it rolls no save."""
    scene = Scene((unhurt(actor, Creature("")), unhurt(actor + 1, Creature(""))))
    dice = written(Part(_without_saving_rolls(roll.expression)) for roll in rolls)
    action, choices = replace(action, dice=dice, kind="damage", parts=()), Choices(typed=True, free=True)
    [result] = resolve(scene, actor, action, [actor + 1], lambda *_: rolls, choices).results
    strikes = [strike for roll in rolls for strike in (roll.turn.strikes if roll.turn else [None])]
    return tuple(
        replace(attempt, save=replace(attempt.save, passed=strike.check.total >= strike.strike.dc))
        if attempt.save and strike and strike.check and isinstance(strike.strike, Save)
        else attempt
        for attempt, strike in zip(result.attempts, strikes, strict=True)
    )


def _without_saving_rolls(expression: Expression) -> Expression:
    if not isinstance(expression.total, Turn):
        return expression
    return each_strike(
        expression, lambda each: replace(each, saving_roll=None) if isinstance(each, Save) else each
    )


def _shared(recorder: Recorder, target: int, attempt: Attempt, share: Share) -> Attempt:
    if share in _EFFECTS:
        return Attempt(attempt.name, _EFFECTS[share], attempt.amounts)
    if attempt.save and attempt.save.passed is None and share == "saves":
        saver, (ability, dc) = recorder.scene()[target], (attempt.save.ability, attempt.save.dc)
        recorder.saves.append(save := roll_save(saver, ability, dc, recorder.roll, magical=attempt.magical))
        return replace(attempt, save=replace(attempt.save, passed=save.passed))
    if attempt.save and attempt.save.passed is None:
        attempt = replace(attempt, save=None)
    if share == "double":
        return replace(attempt, amounts=_doubled(attempt.amounts), once=_doubled(attempt.once))
    if share == "half":
        return replace(
            attempt, amounts=shares_by_type(attempt.amounts, 2), once=shares_by_type(attempt.once, 2)
        )
    return attempt


def _doubled(amounts: dict[str, int]) -> dict[str, int]:
    return {damage_type: 2 * amount for damage_type, amount in amounts.items()}


def _intent_of(state: FightState, roll: int) -> Intent | None:
    return effect.intent if (effect := state.fight.effect(roll)) else None


def _pay_again(recorder: Recorder, intent: Intent) -> None:
    """Undo gave the slot back, and the spell now lands after all."""
    if not intent.free and (actor := recorder.fight.fighter(intent.actor)):
        paid = resolve(recorder.scene(), actor.id, replace(intent.action, dice=None), [], recorder.roll)
        recorder.take(paid.consequences)
