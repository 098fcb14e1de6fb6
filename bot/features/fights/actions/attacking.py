"""Rolling at targets, and what that does to them."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.limits import check_dice, check_repeats
from bot.engine.notation import labelled, recall, written
from bot.engine.rolled import Roll
from bot.engine.tree import Expression, Part
from bot.errors import Refusal, Remedy
from bot.features.fights.actions import hit_points as changing
from bot.features.fights.actions import store
from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.actions.store import FightState
from bot.features.fights.rules import purposes as blows
from bot.features.fights.rules import saves
from bot.features.fights.rules import targets as names
from bot.features.fights.rules import turn_order as order
from bot.features.fights.rules import undo as effects
from bot.features.fights.rules.pending import doubt
from bot.features.fights.rules.purposes import Purpose
from bot.features.fights.rules.state import Doubt, Effect, Fighter, Repeat
from bot.features.fights.rules.status import Change, Healing
from bot.features.rolling import actions as rolling
from bot.table import history
from bot.table.request import Request, caller
from bot.table.stored.rolls import Secrecy


class Aimed(Struct, frozen=True):
    target: Fighter
    rolls: list[Roll]


class Struck(Struct, frozen=True):
    changed: Changed
    actor: str
    aimed: list[Aimed]
    shared: list[Roll] | None  # the rolls, if they were made once for every target
    applied: bool
    secrecy: Secrecy | None = None
    gm: int | None = None
    overruled: bool = False  # a typed armour class gave way to a target's own


def roll_at(
    db: Db, request: Request, dice: str, label: str | None, secrecy: Secrecy | None, target: str
) -> Struck:
    parts = labelled(rolling.read_typed(db, request, dice)[0], label)
    if not (state := store.load(db, request.channel)):
        raise Refusal(
            "No fight is on here, so there is nobody to target. `/initiative` starts one.",
            remedies=[Remedy("Roll with no target", {"target": None})],
        )
    actor = store.participant(db, request, state.fight).actor(state.fight)
    struck = strike(db, request, state, actor, parts, names.find(state.fight, target, request.user), secrecy)
    out_of_turn = (
        actor and actor.monster and actor != state.fight.current
    )  # it could be any of them, or a trap
    return replace(struck, actor=request.name) if out_of_turn else struck


def again(db: Db, request: Request, id: int) -> Struck:
    state = store.running(db, request)
    effect = state.fight.effect(id)
    if not effect or not (repeat := effect.repeat) or repeat.step != state.step:
        raise Refusal("That attack has been repeated, or its turn is over, so nothing was rolled. Tap Act.")
    if effect.by != request.user:
        raise Refusal("That is someone else's attack. Tap Act for your own.")
    if not (targets := [each for each in state.fight.among(effect.aimed_at) if not each.out]):
        raise Refusal("That target is out of the fight, so nothing was rolled. Tap Act for another.")
    state = replace(state, fight=effects.record(state.fight, replace(effect, repeat=None)))
    return strike(db, request, state, state.fight.fighter(repeat.actor), list(recall(repeat.dice)), targets)


def strike(
    db: Db,
    request: Request,
    state: FightState,
    actor: Fighter | None,
    parts: list[Part],
    targets: list[Fighter],
    secrecy: Secrecy | None = None,
) -> Struck:
    """An attack is rolled for each target, and anything else once for all.

    No armour class goes into the roll, which is stored: it is judged against that afterwards.
    """
    at_most = [replace(part, times=part.times * len(targets)) for part in parts]
    expressions = [part.expression for part in parts for _ in range(part.times)]
    apart = len(targets) > 1 and any(map(blows.has_attack, expressions))
    if apart or any(map(saves.saving_rolls, expressions)):
        check_repeats(at_most)
        check_dice(at_most if apart else parts)
    gm = rolling.gm_for(db, request, secrecy)

    def rolled(fighter: Fighter | None, these: list[Expression]) -> list[Roll]:
        roller = caller(db, request) if secrecy else store.roller_for(db, request, fighter)
        return history.roll_and_store(db, request, roller, these, secrecy, gm).rolls

    shared = None
    if apart:
        aimed = [Aimed(target, rolled(actor, blows.aimed_at(expressions, [target]))) for target in targets]
    elif len(targets) > 1 and any(map(saves.saving_rolls, expressions)):
        shared = rolled(actor, list(map(saves.without_saving_rolls, expressions)))
        aimed = [
            Aimed(
                target,
                saves.met_by(shared, expressions, rolled(target, saves.tests(expressions, target.name))),
            )
            for target in targets
        ]
    else:
        shared = rolled(actor, blows.aimed_at(expressions, targets))
        aimed = [Aimed(target, shared) for target in targets]
    purpose = blows.purpose_at(expressions, actor, targets)
    ids = tuple(each.id for each in targets)
    effect = Effect(request.id, request.user, roll=None if apart or secrecy else request.id, aimed_at=ids)
    if purpose is Purpose.HARM and targets:
        repeat = Repeat(written(parts), actor.id if actor else None, state.step)
        effect = replace(effect, doubts=_doubts(aimed, bool(secrecy)), repeat=None if secrecy else repeat)
        aims = state.aims | {actor.id: ids} if actor and len(ids) == 1 else state.aims
        state = replace(state, fight=order.begin(state.fight), aims=aims)
    changed = changing.record(db, request, state, effect, _changes(aimed, purpose, effect))
    applied = bool(targets) and purpose in (Purpose.HARM, Purpose.HEALING)
    overruled = blows.aimed_at(expressions, targets) != expressions
    name = actor.name if actor else request.name
    return Struck(changed, name, aimed, shared, applied, secrecy, gm, overruled)


def _doubts(aimed: list[Aimed], secret: bool) -> tuple[Doubt, ...]:
    counted = (each for each in aimed if each.target.status.max_hp)
    return tuple(filter(None, (doubt(each.target, each.rolls, secret=secret) for each in counted)))


def _changes(aimed: list[Aimed], purpose: Purpose, effect: Effect) -> list[tuple[int, Change]]:
    in_doubt = [each.fighter for each in effect.doubts]
    changes: list[tuple[int, Change]] = []
    for each in aimed:
        damage = blows.damage(each.rolls, each.target.ac)
        if damage.amount and each.target.status.max_hp and each.target.id not in in_doubt:
            if purpose is Purpose.HARM:
                changes.append((each.target.id, damage))
            elif purpose is Purpose.HEALING:
                changes.append((each.target.id, Healing(damage.amount)))
    return changes
