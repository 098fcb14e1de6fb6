"""The private panels: Act, which rolls at the chosen targets, and Apply, which gives them an earlier roll."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.conditions import D4, Modifiers
from bot.dnd.creature import Kind
from bot.dnd.judging import Attempt
from bot.dnd.resolve import modifiers_for
from bot.dnd.spending import slots_for
from bot.dnd.volleys import with_extra_attacks, with_sneak_attack
from bot.engine.notation import adjusted, recall, written
from bot.engine.notation.keywords import rolls_a_d20
from bot.errors import Refusal
from bot.features.characters.rolls import usual_level
from bot.features.fights.actions import applying, attacking, intents, store
from bot.features.fights.actions.attacking import AttackResult, Objection
from bot.features.fights.actions.panel_offers import Offer, offers_for
from bot.features.fights.rules import turn_order
from bot.features.fights.rules.fight_state import ActPanel, Fighter, FightState, Intent
from bot.features.fights.rules.rights import Person, foes_of
from bot.table.request import Request

PAGE = 25  # fighters in one menu


class OpenAct(Struct, frozen=True):
    state: FightState
    panel: ActPanel
    viewer: Person
    actor: Fighter
    offers: list[Offer]
    chosen: Offer | None  # the one that waits for its targets or its slot
    by_the_rules: Modifiers  # what they would do to the likeliest attack at the first target
    began: bool = False  # opening it began the fight


class OpenApply(Struct, frozen=True):
    state: FightState
    panel: ActPanel
    viewer: Person
    attempts: tuple[Attempt, ...]
    amounts: dict[applying.Share, int]  # in full, halved and doubled, before any defence
    kind: Kind | None


def open_act(db: Db, request: Request, fight: int, target: int | None = None) -> OpenAct:
    state = store.running(db, request)
    if state.id != fight:
        raise Refusal("That fight is already over. `/initiative` shows the one that is on.")
    began, state = not state.fight.begun, replace(state, fight=turn_order.begin(state.fight))
    if not (actor := store.participant(db, request, state).actor(state.fight)):
        raise Refusal("You run nobody in this fight. Tap Join, or enter a monster with `/fight add`.")
    panel = _acting_as(state, ActPanel(request.id), actor)
    if target and target != actor.id:
        panel = replace(panel, targets=(target,), guessed=False)
    return replace(_act(db, request, state, panel), began=began)


def open_apply(db: Db, request: Request, roll: int, target: int | None) -> OpenApply:
    state = (
        store.with_effect(db, request, roll)
        or store.fight_or_party(db, request)
        or store.running(db, request)
    )
    actor = store.participant(db, request, state).actor(state.fight)
    intent = effect.intent if (effect := state.fight.effect(roll)) else None
    targets = intent.targets if intent else (target,) if target else ()
    return _apply(db, request, state, ActPanel(request.id, actor.id if actor else None, targets, roll=roll))


def aim(db: Db, request: Request, id: int, target: int) -> OpenAct | OpenApply:
    """Once an action for several has been chosen, a tap adds a target or takes it away."""
    state, panel = store.with_open_panel(db, request, id)
    targets: tuple[int, ...] = (target,)
    if panel.chosen and _offer(db, request, state, panel, panel.chosen).for_several:
        others = tuple(each for each in panel.targets if each != target)
        targets = others if target in panel.targets else (*others, target)
    return _reopened(db, request, state, replace(panel, targets=targets, guessed=False))


def aim_at_several(db: Db, request: Request, id: int, targets: list[int], page: int) -> OpenAct | OpenApply:
    """A choice from one page of the order leaves the targets on the other page as they were."""
    state, panel = store.with_open_panel(db, request, id)
    elsewhere = [each.id for place, each in enumerate(state.fight.order) if place // PAGE != page]
    kept = [each for each in panel.targets if each in elsewhere and each not in targets]
    return _reopened(db, request, state, replace(panel, targets=(*kept, *targets), guessed=False))


def aim_at_all_foes(db: Db, request: Request, id: int) -> OpenAct:
    state, panel = store.with_open_panel(db, request, id)
    foes = foes_of(state.fight, _actor(db, request, state, panel.actor))
    return _act(db, request, state, replace(panel, targets=tuple(each.id for each in foes), guessed=False))


def adjust(db: Db, request: Request, id: int, edge: int | None, blessed: bool, sneak_attack: bool) -> OpenAct:
    state, panel = store.with_open_panel(db, request, id)
    return _act(db, request, state, replace(panel, edge=edge, blessed=blessed, sneak_attack=sneak_attack))


def act_as(db: Db, request: Request, id: int, fighter: int) -> OpenAct:
    state, panel = store.with_open_panel(db, request, id)
    return _act(db, request, state, _acting_as(state, panel, _actor(db, request, state, fighter)))


def choose_another(db: Db, request: Request, id: int) -> OpenAct:
    state, panel = store.with_open_panel(db, request, id)
    return _act(db, request, state, replace(panel, chosen=None))


def use(db: Db, request: Request, id: int, key: str) -> OpenAct | AttackResult | Objection:
    """A weapon is rolled at once. A spell or a breath first waits for its targets and its slot."""
    state, panel = store.with_open_panel(db, request, id)
    actor, offer = _actor(db, request, state, panel.actor), _offer(db, request, state, panel, key)
    action, targets = offer.action, state.fight.among(panel.targets)
    if not (action.spell or offer.for_several):
        return _carry_out(db, request, state, panel, offer, None)
    meant = [each for each in targets if not panel.guessed or (offer.hostile and not action.area)]
    aimed = not offer.needs_a_target or (len(meant) > 1 if offer.for_several else bool(meant))
    if aimed and len(slots_for(actor.creature, actor.status, action)) <= 1:
        return _carry_out(db, request, state, panel, offer, None)
    return _act(db, request, state, replace(panel, chosen=key, targets=tuple(each.id for each in meant)))


def use_chosen(db: Db, request: Request, id: int, slot: int | None) -> AttackResult | Objection:
    state, panel = store.with_open_panel(db, request, id)
    if not panel.chosen:
        raise Refusal("That panel has moved on, so nothing changed. Tap Act again.")
    return _carry_out(db, request, state, panel, _offer(db, request, state, panel, panel.chosen), slot)


def _carry_out(
    db: Db, request: Request, state: FightState, panel: ActPanel, offer: Offer, slot: int | None
) -> AttackResult | Objection:
    actor = _actor(db, request, state, panel.actor)
    targets = _targets_of(state, panel, actor, offer)
    intent = Intent(
        actor.id, offer.action, tuple(each.id for each in targets), edge=panel.edge, blessed=panel.blessed
    )
    if offer.saved:
        intent = intents.of_dice(intent, offer.saved, actor, targets)
        action = replace(intent.action, name=offer.action.name)
    else:
        action = with_extra_attacks(
            actor.creature, offer.action.at_level(slot or usual_level(actor.creature, offer.action) or 0)
        )
    if panel.sneak_attack:
        action = with_sneak_attack(actor.creature, action)
    if action.dice and not targets and (panel.edge or panel.blessed):
        action = replace(action, dice=_adjusted(action.dice, panel))
    return attacking.attempt(
        db, request, store.with_panel(state, request, None), replace(intent, action=action)
    )


def _targets_of(state: FightState, panel: ActPanel, actor: Fighter, offer: Offer) -> list[Fighter]:
    action, targets = offer.action, state.fight.among(panel.targets)
    if action.on_self:
        return [actor]
    if not offer.needs_a_target:
        return targets if offer.saved and offer.saved_has_amounts else []
    if not offer.hostile and not any(each.monster == actor.monster for each in targets):
        whom = "whom to heal" if action.kind == "healing" else "whom it is for"
        raise Refusal(f"Tap {whom} first. That can be {actor.name} too.")
    if not targets and foes_of(state.fight, actor):
        raise Refusal("Tap a target first.")
    return targets


def _adjusted(dice: str, panel: ActPanel) -> str:
    """With no target the rules change no roll, so the panel's own choices are written into the dice."""
    parts, edge = list(recall(dice)), panel.edge or 0
    if not any(rolls_a_d20(part.expression) for part in parts):
        return dice
    bonus = D4 if panel.blessed else None
    return written(adjusted(parts, advantage=edge > 0, disadvantage=edge < 0, bonus=bonus))


def _reopened(db: Db, request: Request, state: FightState, panel: ActPanel) -> OpenAct | OpenApply:
    return _apply(db, request, state, panel) if panel.roll else _act(db, request, state, panel)


def _act(db: Db, request: Request, state: FightState, panel: ActPanel) -> OpenAct:
    actor = _actor(db, request, state, panel.actor)
    state, offers = (
        store.save(db, request, store.with_panel(state, request, panel)),
        offers_for(db, request, state, actor),
    )
    chosen = next((each for each in offers if each.key == panel.chosen), None)
    likeliest = next((each for each in ([chosen] if chosen else offers) if each.rolls_to_hit), None)
    modifiers = Modifiers()
    if likeliest and (targets := state.fight.among(panel.targets)):
        modifiers = modifiers_for(store.scene(db, request, state), actor.id, likeliest.action, targets[0].id)
    return OpenAct(state, panel, store.person(db, request), actor, offers, chosen, modifiers)


def _apply(db: Db, request: Request, state: FightState, panel: ActPanel) -> OpenApply:
    assert panel.roll
    attempts, kind = applying.waiting_in(db, request, state, panel.roll)
    full = [max(sum(each.amounts.values()), 0) for each in attempts]
    amounts: dict[applying.Share, int] = {
        "full": sum(full),
        "half": sum(each // 2 for each in full),
        "double": 2 * sum(full),
    }
    state = store.save(db, request, store.with_panel(state, request, panel))
    return OpenApply(state, panel, store.person(db, request), attempts, amounts, kind)


def _actor(db: Db, request: Request, state: FightState, id: int | None) -> Fighter:
    if not (fighter := state.fight.fighter(id)) or not store.person(db, request).runs(fighter):
        raise Refusal("You no longer run that fighter. Tap Act again.")
    return fighter


def _offer(db: Db, request: Request, state: FightState, panel: ActPanel, key: str) -> Offer:
    offers = offers_for(db, request, state, _actor(db, request, state, panel.actor))
    if not (offer := next((each for each in offers if each.key == key), None)):
        raise Refusal("That roll is no longer there. Tap Act again.")
    return offer


def _acting_as(state: FightState, panel: ActPanel, actor: Fighter) -> ActPanel:
    """Aimed at the last targets that still stand, or at the only foe."""
    foes = [each.id for each in foes_of(state.fight, actor)]
    standing = [each.id for each in state.fight.among(state.aims.get(actor.id, ())) if not each.status.down]
    targets = [each for each in standing if each in foes] or (foes if len(foes) == 1 else [])
    return replace(panel, actor=actor.id, targets=tuple(targets), guessed=True, chosen=None)
