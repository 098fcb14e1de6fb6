"""The private panels: Act, which rolls at the chosen targets, and Apply, which gives them an earlier roll."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import adjusted, recall
from bot.engine.rolled import Roll
from bot.engine.tree import Dice, Part, numbered_die
from bot.errors import Refusal
from bot.features.fights.actions import attacking as striking
from bot.features.fights.actions import hit_points as changing
from bot.features.fights.actions import store
from bot.features.fights.actions.hit_points import Changed
from bot.features.fights.actions.store import FightState, Panel
from bot.features.fights.rules import purposes as blows
from bot.features.fights.rules import turn_order as order
from bot.features.fights.rules.purposes import Purpose
from bot.features.fights.rules.rights import Person, foes_of
from bot.features.fights.rules.state import Effect, Fighter
from bot.features.fights.rules.status import MAX_HP, Change, Healing
from bot.features.rolling import actions as rolling
from bot.table import saved
from bot.table.request import Request

Share: TypeAlias = Literal["full", "half", "double", "heal"]

PAGE = 25  # fighters in one menu
_BLESSING = Dice(1, numbered_die(4))


class Move(Struct, frozen=True):
    """Something that the panel can roll."""

    key: str  # a saved roll's name, or the place of one of the fighter's attacks
    name: str | None
    parts: list[Part]

    @property
    def purpose(self) -> Purpose:
        return blows.joint_purpose([part.expression for part in self.parts])


class Opened(Struct, frozen=True):
    state: FightState
    panel: Panel
    viewer: Person
    moves: list[Move]
    rolls: list[Roll]  # those that Apply would apply
    began: bool = False  # opening it began the fight


class Used(Struct, frozen=True):
    viewer: Person
    result: striking.Struck | Changed


def open_act(db: Db, request: Request, fight: int) -> Opened:
    state = store.running(db, request)
    if state.id != fight:
        raise Refusal("That fight is already over. `/initiative` shows the one that is on.")
    began, state = not state.fight.begun, replace(state, fight=order.begin(state.fight))
    if not (actor := store.participant(db, request, state.fight).actor(state.fight)):
        raise Refusal("You run nobody in this fight. Tap Join, or enter a monster with `/initiative`.")
    return replace(_put(db, request, state, _acting_as(state, Panel(request.id), actor)), began=began)


def open_apply(db: Db, request: Request, roll: int, target: int | None) -> Opened:
    state = store.running(db, request)
    asking = store.participant(db, request, state.fight)
    aimed = state.fight.effect(roll)
    panel = Panel(request.id, roll=roll, targets=aimed.aimed_at if aimed else (target,) if target else ())
    actor = asking.actor(state.fight)
    return _put(db, request, state, replace(panel, actor=actor.id if actor else None))


def aim(db: Db, request: Request, id: int, targets: list[int], page: int | None = None) -> Opened:
    """A choice from one page of the order leaves the targets on the other page as they were."""
    state, panel = _open(db, request, id)
    elsewhere = [f.id for place, f in enumerate(state.fight.order) if page not in (None, place // PAGE)]
    kept = [each for each in panel.targets if each in elsewhere and each not in targets]
    return _put(db, request, state, replace(panel, targets=(*kept, *targets)))


def adjust(db: Db, request: Request, id: int, edge: int, blessed: bool) -> Opened:
    state, panel = _open(db, request, id)
    return _put(db, request, state, replace(panel, edge=edge, blessed=blessed))


def act_as(db: Db, request: Request, id: int, fighter: int) -> Opened:
    state, panel = _open(db, request, id)
    return _put(db, request, state, _acting_as(state, panel, _actor(db, request, state, fighter)))


def use(db: Db, request: Request, id: int, key: str) -> Used:
    state, panel = _open(db, request, id)
    actor = _actor(db, request, state, panel.actor)
    if not (move := next((each for each in _moves(db, request, actor) if each.key == key), None)):
        raise Refusal("That roll is no longer saved. Tap Act again.")
    targets = state.fight.among(panel.targets)
    if move.purpose is Purpose.HEALING and not any(each.monster == actor.monster for each in targets):
        raise Refusal(f"Tap whom to heal first. That can be {actor.name} too.")
    if move.purpose is Purpose.HARM and not targets and foes_of(state.fight, actor):
        raise Refusal("Tap a target first.")
    parts = move.parts
    if panel.edge or panel.blessed:
        bonus = _BLESSING if panel.blessed else None
        parts = adjusted(parts, advantage=panel.edge > 0, disadvantage=panel.edge < 0, bonus=bonus)
    if not any(blows.purpose(part.expression) is not Purpose.OTHER for part in parts):
        targets = []
    struck = striking.strike(db, request, store.without_panel(state, request), actor, parts, targets)
    return Used(store.person(db, request), struck)


def apply(db: Db, request: Request, id: int, share: Share) -> Used:
    state, panel = _open(db, request, id)
    assert panel.roll
    if not (targets := state.fight.among(panel.targets)):
        raise Refusal("Tap a target first.")
    changing.require_hit_points(targets)
    asking, rolled = store.person(db, request), rolling.view(db, request, panel.roll)
    earlier = [each for each in state.fight.effects if each.roll == panel.roll]
    if rolled.player.user != request.user and not any(each.by == request.user for each in earlier):
        store.require_may_change(asking, targets)
    had = {fighter for each in earlier for fighter in each.touched}
    if twice := [each.name for each in targets if each.id in had]:
        raise Refusal(f"That roll has already been applied to {twice[0]}. Undo takes it back.")
    changes = [(each.id, _shared_out(blows.amounts(rolled.rolls), each, share)) for each in targets]
    effect = Effect(request.id, request.user, roll=panel.roll)
    return Used(asking, changing.record(db, request, store.without_panel(state, request), effect, changes))


def _shared_out(amounts: list[Roll], target: Fighter, share: Share) -> Change:
    damage = blows.damage(amounts, target.ac)
    if share == "heal":
        return Healing(damage.amount)
    amount = {"full": damage.amount, "half": damage.amount // 2, "double": damage.amount * 2}[share]
    return replace(damage, amount=min(amount, MAX_HP))


def _open(db: Db, request: Request, id: int) -> tuple[FightState, Panel]:
    state = store.running(db, request)
    if not (panel := state.panels.get(request.user)) or panel.id != id:
        raise Refusal("That panel has been used, or you have opened a newer one, so nothing changed.")
    return state, panel


def _put(db: Db, request: Request, state: FightState, panel: Panel) -> Opened:
    state = store.save(db, request, replace(state, panels=state.panels | {request.user: panel}))
    viewer = store.person(db, request)
    if panel.roll:
        return Opened(state, panel, viewer, [], blows.amounts(rolling.view(db, request, panel.roll).rolls))
    return Opened(state, panel, viewer, _moves(db, request, _actor(db, request, state, panel.actor)), [])


def _actor(db: Db, request: Request, state: FightState, id: int | None) -> Fighter:
    if not (fighter := state.fight.fighter(id)) or not store.person(db, request).runs(fighter):
        raise Refusal("You no longer run that fighter. Tap Act again.")
    return fighter


def _acting_as(state: FightState, panel: Panel, actor: Fighter) -> Panel:
    """Aimed at the last targets that still stand, or at the only foe."""
    foes = [each.id for each in foes_of(state.fight, actor)]
    standing = [each.id for each in state.fight.among(state.aims.get(actor.id, ())) if not each.status.down]
    targets = [each for each in standing if each in foes] or (foes if len(foes) == 1 else [])
    return replace(panel, actor=actor.id, targets=tuple(targets))


def _moves(db: Db, request: Request, actor: Fighter) -> list[Move]:
    """A monster with attacks of its own has no use for the saved rolls of whoever runs it."""
    attacks = [list(recall(dice)) for dice in actor.attacks]
    moves = [Move(str(place), parts[0].expression.label, parts) for place, parts in enumerate(attacks)]
    if actor.monster and moves:
        return moves
    return moves + [
        Move(each.name, each.name, saved.parts_of_saved(each)) for each in saved.listed(db, request)
    ]
