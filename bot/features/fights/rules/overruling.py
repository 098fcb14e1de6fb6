"""The ways in which the table can overrule what the rules did by themselves."""

from collections.abc import Iterator
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.aftermath import CONCENTRATION, UNDEAD_FORTITUDE, end_concentration, is_concentrating
from bot.dnd.conditions import is_incapacitated
from bot.dnd.defences import IMMUNE, RESISTS, VULNERABLE
from bot.dnd.judging import MASSIVE_DAMAGE, Judgement, TableRuling, judge
from bot.dnd.scene import Combatant, Scene
from bot.dnd.spending import legendary_resistances_left
from bot.dnd.status import (
    LEGENDARY_RESISTANCE,
    REGENERATION,
    Afflict,
    Change,
    Concentrate,
    Damage,
    Healing,
    Relieve,
    Restore,
    Rise,
    Spend,
    SpendSlot,
    changed,
    is_massive,
)
from bot.dnd.turn_steps import RECHARGE
from bot.engine.attacks import HIT, MISS
from bot.features.fights.rules.fight_state import Effect, FailedRoll, RecordedChange, TargetBlows

_DEFENCES = {IMMUNE: "immunity", RESISTS: "resistance", VULNERABLE: "vulnerability"}
_ARMOUR_THAT_STOPS_ALL, _ARMOUR_THAT_STOPS_NONE = 10**18, -(10**18)
_SAVE, _SLOT = "save", "slot"
_IN_ONE_TAP = 3


class Overruling(Struct, frozen=True):
    fighter: int  # whom it is about. Whoever may change them may choose it
    label: str
    rule: str | None = None  # if the table was told of the rule, so that a public button may name it
    instead_of: frozenset[int] = frozenset()  # the numbers of the recorded changes that it takes back
    changes: tuple[tuple[int, Change], ...] = ()
    ruling: TableRuling | None = None  # under which the blows at `fighter` are judged again
    roll_without: str | None = None  # a rule that changed the dice, so that they have to be rolled again

    @property
    def key(self) -> int:
        """It stays the same while the choice does, whatever else is overruled in the meantime."""
        return crc32((self.label if self.roll_without else f"{self.fighter} {self.label}").encode())

    @property
    def legendary(self) -> bool:
        return (self.fighter, Spend(LEGENDARY_RESISTANCE)) in self.changes


def overrulings(scene: Scene, effect: Effect) -> list[Overruling]:
    present = {each.id for each in scene.combatants}
    waiting = {each.fighter for each in effect.waiting if each.about != "check"}
    found: list[Overruling] = []
    for blows in effect.blows:
        if blows.target in present - waiting:
            found += _of_blows(scene, effect, blows)
    for recorded in effect.changes:
        if recorded.fighter in present:
            found += _of_change(scene, effect, recorded)
    for failed in effect.failed_rolls:
        if failed.fighter in present:
            found += _of_failed_roll(scene[failed.fighter], failed)
    return list({each.key: each for each in found}.values())


def in_one_tap(offers: list[Overruling]) -> list[Overruling]:
    """The few that get a button on the card itself: all of a rule's or none, and the routine rules last."""
    rules = dict.fromkeys(each.rule for each in offers if each.rule)
    chosen: list[Overruling] = []
    for rule in sorted(rules, key=lambda rule: (rule == _SLOT, rule == _SAVE)):
        of_rule = [each for each in offers if each.rule == rule]
        if len(chosen) + len(of_rule) <= _IN_ONE_TAP:
            chosen += of_rule
    return chosen


def _of_blows(scene: Scene, effect: Effect, blows: TargetBlows) -> Iterator[Overruling]:
    target = scene[blows.target]
    judgement = judge(scene, target.id, blows.attempts, blows.ruling)
    followed = frozenset(each.number for each in effect.changes if each.because_of == target.id)
    for each in _other_rulings(target, judgement, blows.ruling):
        yield replace(each, instead_of=followed)
    if effect.intent:
        chosen = ("advantage", "disadvantage", "blessed" if effect.intent.blessed else None)
        for rule in dict.fromkeys(rule for each in blows.attempts for rule in each.rules):
            if rule not in chosen:
                yield Overruling(target.id, f"Roll again without {rule}", rule, roll_without=rule)


def _other_rulings(target: Combatant, judgement: Judgement, ruling: TableRuling) -> Iterator[Overruling]:
    id, landed = target.id, [blow for blow in judgement.blows if blow.outcome != MISS]
    saves = {
        blow.attempt.save.passed if ruling.saved is None else ruling.saved
        for blow in landed
        if blow.attempt.save
    }
    if False in saves:
        yield from _as_saved(target, Overruling(id, "saved", _SAVE, ruling=replace(ruling, saved=True)))
    if True in saves:
        yield Overruling(id, "failed", None if False in saves else _SAVE, ruling=replace(ruling, saved=False))
    attacks = [blow for blow in judgement.blows if blow.attempt.attack and not blow.attempt.attack.decided]
    if any(blow.outcome != MISS for blow in attacks):
        yield Overruling(id, MISS, ruling=replace(ruling, ac=_ARMOUR_THAT_STOPS_ALL))
    if any(blow.outcome == MISS for blow in attacks):
        yield Overruling(id, HIT, ruling=replace(ruling, ac=_ARMOUR_THAT_STOPS_NONE))
    for rule in judgement.rules:
        if name := _DEFENCES.get(rule):
            yield Overruling(id, f"no {name}", name, ruling=replace(ruling, ignored=ruling.ignored | {rule}))


def _as_saved(saver: Combatant, saved: Overruling) -> Iterator[Overruling]:
    """A failed save is made good by Legendary Resistance, or by the table's word."""
    if legendary_resistances_left(saver.creature, saver.status):
        label = LEGENDARY_RESISTANCE if saved.ruling else f"{saved.label} by {LEGENDARY_RESISTANCE}"
        spending = (saver.id, Spend(LEGENDARY_RESISTANCE))
        yield replace(saved, label=label, rule=None, changes=(*saved.changes, spending))
    yield saved


def _of_change(scene: Scene, effect: Effect, recorded: RecordedChange) -> Iterator[Overruling]:
    id, change, itself = recorded.fighter, recorded.change, frozenset([recorded.number])
    if isinstance(change, Damage):
        if not scene[id].monster and not recorded.before.dead and is_massive(recorded.before, change):
            survived = (id, replace(change, survivable=True))
            yield Overruling(id, f"no {MASSIVE_DAMAGE}", MASSIVE_DAMAGE, itself, (survived,))
        if is_concentrating(scene[id]):
            ending = tuple(end_concentration(scene, id))
            yield Overruling(id, "loses concentration", CONCENTRATION, changes=ending)
    elif _ends_concentration(recorded) and recorded.because_of is not None:
        with_it = (each for each in effect.changes if each.because_of == recorded.because_of)
        ended = frozenset(each.number for each in with_it if isinstance(each.change, Concentrate | Relieve))
        if is_incapacitated(scene[id]):  # it had no save to fail
            yield Overruling(id, "keeps concentrating", None, ended)
        else:
            yield from _as_saved(scene[id], Overruling(id, "keeps concentrating", CONCENTRATION, ended))
    elif without := _without(scene[id], effect, change):
        yield Overruling(id, *without, itself)


def _of_failed_roll(roller: Combatant, failed: FailedRoll) -> Iterator[Overruling]:
    id, change = roller.id, failed.on_success
    if changed(roller.status, change) == roller.status:
        return
    match change:
        case Restore(name):
            yield Overruling(id, f"recharges {name}", RECHARGE, changes=((id, change),))
        case Relieve(text):
            yield from _as_saved(
                roller, Overruling(id, f"is no longer {text}", _SAVE, changes=((id, change),))
            )
        case Rise():
            yield from _as_saved(
                roller, Overruling(id, "stays up", UNDEAD_FORTITUDE, changes=((id, change),))
            )


def _ends_concentration(recorded: RecordedChange) -> bool:
    return recorded.change in (Concentrate(None), Relieve("concentrating"))


def _without(fighter: Combatant, effect: Effect, change: Change) -> tuple[str, str | None] | None:
    """What is so if a rule had not made this change, and that rule if the table was told of it."""
    by_the_turn = effect.opened is not None
    match change:
        case SpendSlot():
            return "keeps the slot", _SLOT
        case Spend(name):
            return "still regenerates" if name == REGENERATION else f"keeps {name}", None
        case Concentrate(spell) if spell:
            return "needs no concentration", None
        case Afflict(condition):
            blows = effect.blows_at(fighter.id)
            by_a_hit = blows and any(
                each.attack and each.affliction and not each.save for each in blows.attempts
            )
            return f"is not {condition.text}", condition.text if by_a_hit else None
        case Rise():
            return "stays down", REGENERATION if by_the_turn else UNDEAD_FORTITUDE
        case Healing() if by_the_turn:
            return "does not regenerate", REGENERATION
        case Relieve(text) if by_the_turn:
            return f"is still {text}", None if effect.removed else _SAVE
        case Restore(name) if name != REGENERATION:
            action = fighter.creature.action(name)
            return f"does not get back {name}", RECHARGE if action and action.recharge != 1 else None
    return None
