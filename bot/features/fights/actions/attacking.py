"""Carrying out an action at its targets, whether it was typed, tapped or repeated."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.conditions import incapacitated_by
from bot.dnd.creature import Action, Creature
from bot.dnd.resolve import Choices, Resolution, resolve
from bot.dnd.scene import Combatant, Scene
from bot.dnd.spending import shortage, slots_for
from bot.dnd.status import Status
from bot.dnd.volleys import expressions_of, strikes_of
from bot.engine.limits import check_dice, check_repeats
from bot.engine.tree import Attack, Part, Save
from bot.errors import Refusal, Remedy
from bot.features.fights.actions import applying, hit_points, intents, store
from bot.features.fights.actions.recorder import Changed, Recorder
from bot.features.fights.rules import fighter_names, pending, turn_order, undo
from bot.features.fights.rules.fight_state import ActPanel, Effect, Fight, Fighter, FightState, Intent
from bot.features.fights.rules.purposes import has_dice, is_hostile
from bot.table.request import Request
from bot.table.stored.rolls import Secrecy

_NOBODY = 0  # in a scene, the id of an actor who is no fighter
_RECENT = 5  # actions that are remembered for each fighter


class AttackResult(Struct, frozen=True):
    """Of any action at targets: healing and spells too."""

    changed: Changed
    actor: str
    intent: Intent
    resolution: Resolution
    typed_ac_ignored: bool  # it gave way to a target's own
    each_got_all: bool  # typed repeats were not shared out


class Objection(Struct, frozen=True):
    """Why the rules would not allow an action. Nothing is rolled until the player says to go ahead."""

    panel: int
    actor: str
    reasons: list[str]  # each follows the actor's name
    other_slots: list[int]
    still_held: bool  # it is the spell that the actor is concentrating on


def roll_at(
    db: Db, request: Request, dice: str, label: str | None, secrecy: Secrecy | None, target: str
) -> AttackResult | Objection:
    if not (state := store.fight_or_party(db, request)):
        raise Refusal(
            "No fight is on here, so there is nobody to target. `/initiative` starts one.",
            remedies=[Remedy("Roll with no target", {"target": None})],
        )
    actor = intents.actor_of(db, request, state, dice)
    aimed_at = fighter_names.find(state.fight, target, request.user)
    intent = intents.from_text(db, request, actor, aimed_at, dice, label, secrecy)
    return attempt(db, request, state, intent)


def again(db: Db, request: Request, id: int) -> AttackResult | Objection:
    state, effect, intent = _to_follow_up(db, request, id)
    if effect.repeat_in != state.step:
        raise Refusal("That attack has been repeated, or its turn is over, so nothing was rolled. Tap Act.")
    if not (standing := tuple(each.id for each in state.fight.among(intent.targets) if not each.out)):
        raise Refusal("That target is out of the fight, so nothing was rolled. Tap Act for another.")
    state = replace(state, fight=undo.record(state.fight, replace(effect, repeat_in=None)))
    return attempt(db, request, state, replace(intent, targets=standing))


def send_the_rest(db: Db, request: Request, id: int, target: int) -> AttackResult:
    """The attacks that were left when their target fell."""
    state, effect, intent = _to_follow_up(db, request, id)
    fighter = state.fight.fighter(target)
    if not effect.left_over or effect.repeat_in != state.step or not fighter or fighter.out:
        raise Refusal("Those attacks have been made, or their time is over, so nothing was rolled. Tap Act.")
    rest = replace(intent, action=effect.left_over, targets=(target,), free=True)
    state = replace(state, fight=undo.record(state.fight, replace(effect, left_over=None)))
    return carry_out(db, request, state, rest)


def go_ahead(db: Db, request: Request, id: int, slot: int | None, still_held: bool) -> AttackResult:
    """The answer to an objection."""
    state, panel = store.with_open_panel(db, request, id)
    if not (intent := panel.held):
        raise Refusal("That question has been answered.")
    if slot:
        intent = replace(intent, action=intent.action.at_level(slot))
    if still_held:
        intent = replace(intent, action=_as_it_was_cast(state.fight, intent), free=True)
    return carry_out(db, request, store.with_panel(state, request, None), intent)


def attempt(db: Db, request: Request, state: FightState, intent: Intent) -> AttackResult | Objection:
    """The rules ask, and never forbid."""
    actor = state.fight.fighter(intent.actor)
    if not actor or not (reasons := _objections(store.scene(db, request, state)[actor.id], intent.action)):
        return carry_out(db, request, state, intent)
    store.save(db, request, store.with_panel(state, request, ActPanel(request.id, held=intent)))
    slots, held = _other_slots(actor, intent.action), _is_still_held(actor.status, intent.action)
    return Objection(request.id, actor.name, reasons, slots, held)


def carry_out(db: Db, request: Request, state: FightState, intent: Intent) -> AttackResult:
    fight, action = state.fight, intent.action
    actor, aimed_at = fight.fighter(intent.actor), fight.among(intent.targets)
    if intent.targets and not aimed_at:
        raise Refusal("That target has left the fight, so nothing was rolled.")
    if action.kind == "healing":
        hit_points.require_alive(aimed_at)
    _check_size(intent, len(aimed_at))
    effect = Effect(request.id, request.user, actor.id if actor else None, intent=intent)
    recorder = Recorder(db, request, _remembering(state, intent), effect, secrecy=intent.secrecy)
    if aimed_at and is_hostile(action) and not (intent.unclear or state.between_fights):
        recorder.fight = turn_order.begin(fight)
    scene = recorder.scene()
    if not actor:
        nobody = Combatant(_NOBODY, Creature(request.name), Status(), monster=True)
        scene = replace(scene, combatants=(*scene.combatants, nobody))
    resolution = _resolved(recorder, scene, intent, actor.id if actor else _NOBODY, aimed_at)
    repeatable = bool(aimed_at) and is_hostile(action) and not (intent.secrecy or intent.unclear)
    one_roll = len(aimed_at) <= 1 or not any(each.rolls for each in resolution.results)
    recorder.effect = replace(
        recorder.effect,
        roll=request.id if has_dice(action) and one_roll and not intent.secrecy else None,
        repeat_in=state.step if repeatable and not state.between_fights else None,
        left_over=resolution.left_over,
    )
    attacks = [
        each for roll in expressions_of(action) for each in strikes_of(roll) if isinstance(each, Attack)
    ]
    armoured = any(each.creature.ac is not None for each in aimed_at)
    return AttackResult(
        recorder.save(),
        actor.name if actor else request.name,
        intent,
        resolution,
        typed_ac_ignored=armoured and any(each.ac is not None for each in attacks),
        each_got_all=intent.typed and sum(len(each.attempts) > 1 for each in resolution.results) > 1,
    )


def _resolved(
    recorder: Recorder, scene: Scene, intent: Intent, actor: int, aimed_at: list[Fighter]
) -> Resolution:
    choices = Choices(intent.typed, intent.edge, intent.blessed, intent.free, intent.ignored)
    ids = [] if intent.unclear else [each.id for each in aimed_at]
    resolution = resolve(scene, actor, intent.action, ids, recorder.roll, choices)
    for result in resolution.results:
        recorder.note(scene, result.target, result.attempts, result.judgement)
    recorder.take(resolution.consequences)
    if intent.unclear:
        attempts = applying.attempts_in(list(resolution.shared_rolls), intent.action)
        for fighter in aimed_at:
            recorder.ask(pending.about_purpose(scene, fighter.id, attempts))
    return resolution


def _objections(actor: Combatant, action: Action) -> list[str]:
    if action.kind == "check":
        return []
    status = actor.status
    if status.down:
        unable: str | None = "dead" if status.dead else "at 0 hit points"
    else:
        unable = incapacitated_by(actor)
    held = f"is already concentrating on {action.name}" if _is_still_held(status, action) else None
    return list(filter(None, (unable and f"is {unable}", held, shortage(actor.creature, status, action))))


def _is_still_held(status: Status, action: Action) -> bool:
    """A spell such as Moonbeam or Web strikes turn after turn, for one slot."""
    strikes_again = action.concentration and (action.area or has_dice(action))
    return strikes_again and status.concentrating_on == action.name


def _as_it_was_cast(fight: Fight, intent: Intent) -> Action:
    """At the level of its last use, if that is still remembered."""
    action, actor = intent.action, fight.fighter(intent.actor)
    uses = [each.intent for each in fight.effects if each.intent and each.actor == intent.actor]
    levels = [each.action.level for each in uses if each.action.name == action.name]
    known = _as_known(actor, action) if actor else None
    return known.at_level(levels[-1] or 0) if known and levels else action


def _other_slots(actor: Fighter, action: Action) -> list[int]:
    if not _as_known(actor, action) or not shortage(actor.creature, actor.status, action):
        return []
    return [level for level in slots_for(actor.creature, actor.status, action) if level != action.slot]


def _as_known(actor: Fighter, action: Action) -> Action | None:
    """The caster's own spell, unless dice were typed with it: they would not grow with the slot."""
    known = actor.creature.action(action.name)
    return known if known and action.slot and known.at_level(action.slot) == action else None


def _check_size(intent: Intent, target_count: int) -> None:
    expressions = expressions_of(intent.action)
    strikes = [strike for each in expressions for strike in strikes_of(each)]
    shared_out = not intent.typed and len(strikes) > 1
    applying.check_blows(len(strikes) * (1 if shared_out else target_count))
    for_each = [Part(each, 1 if shared_out else target_count) for each in expressions]
    if any(isinstance(each, Attack | Save) for each in strikes):
        check_repeats(for_each)
    if any(isinstance(each, Attack) for each in strikes):
        check_dice(for_each)
    check_dice([Part(each.expression, 1) for each in for_each])


def _remembering(state: FightState, intent: Intent) -> FightState:
    """For the actor's next panel."""
    if intent.actor is None or intent.secrecy:
        return state
    recent = tuple(dict.fromkeys((intent.action.name, *state.recent.get(intent.actor, ()))))[:_RECENT]
    state = replace(state, recent=state.recent | {intent.actor: recent})
    if len(intent.targets) == 1 and is_hostile(intent.action):
        return replace(state, aims=state.aims | {intent.actor: intent.targets})
    return state


def _to_follow_up(db: Db, request: Request, id: int) -> tuple[FightState, Effect, Intent]:
    state = store.running(db, request)
    if not (effect := state.fight.effect(id)) or not effect.intent:
        raise Refusal("That attack is too long ago, so nothing was rolled. Tap Act.")
    if effect.by != request.user:
        raise Refusal("That is someone else's attack. Tap Act for your own.")
    return state, effect, effect.intent
