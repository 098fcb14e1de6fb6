"""The ways in which the table can overrule what the rules did by themselves."""

from collections.abc import Iterator
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.aftermath import end_concentration, is_concentrating
from bot.dnd.defences import IMMUNE, RESISTS, VULNERABLE
from bot.dnd.judging import Judgement, TableRuling, judge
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
    is_massive,
)
from bot.engine.attacks import HIT, MISS
from bot.features.fights.rules.fight_state import Effect, RecordedChange, TargetBlows

_DEFENCES = {IMMUNE: "no immunity", RESISTS: "no resistance", VULNERABLE: "no vulnerability"}
_ARMOUR_THAT_STOPS_ALL, _ARMOUR_THAT_STOPS_NONE = 10**18, -(10**18)


class Overruling(Struct, frozen=True):
    fighter: int  # whom it is about. Whoever may change them may choose it
    label: str
    instead_of: frozenset[int] = frozenset()  # the numbers of the recorded changes that it takes back
    changes: tuple[tuple[int, Change], ...] = ()
    ruling: TableRuling | None = None  # under which the blows at `fighter` are judged again
    roll_without: str | None = None  # a rule that changed the dice, so that they have to be rolled again

    @property
    def key(self) -> int:
        """It stays the same while the choice does, whatever else is overruled in the meantime."""
        return crc32(f"{self.fighter} {self.label}".encode())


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
    return list({each.key: each for each in found}.values())


def _of_blows(scene: Scene, effect: Effect, blows: TargetBlows) -> Iterator[Overruling]:
    target, ruling = scene[blows.target], blows.ruling
    judgement = judge(scene, target.id, blows.attempts, ruling)
    followed = frozenset(each.number for each in effect.changes if each.because_of == target.id)
    for label, other, changes in _other_rulings(target, judgement, ruling):
        yield Overruling(target.id, label, followed, changes, other)
    if effect.intent:
        chosen = ("advantage", "disadvantage", "blessed" if effect.intent.blessed else None)
        for rule in dict.fromkeys(rule for each in blows.attempts for rule in each.rules):
            if rule not in chosen:
                yield Overruling(target.id, f"roll again without {rule}", roll_without=rule)


def _other_rulings(
    target: Combatant, judgement: Judgement, ruling: TableRuling
) -> Iterator[tuple[str, TableRuling, tuple[tuple[int, Change], ...]]]:
    landed = [blow for blow in judgement.blows if blow.outcome != MISS]
    saves = {
        blow.attempt.save.passed if ruling.saved is None else ruling.saved
        for blow in landed
        if blow.attempt.save
    }
    if False in saves and legendary_resistances_left(target.creature, target.status):
        yield LEGENDARY_RESISTANCE, replace(ruling, saved=True), ((target.id, Spend(LEGENDARY_RESISTANCE)),)
    if False in saves:
        yield "saved", replace(ruling, saved=True), ()
    if True in saves:
        yield "failed", replace(ruling, saved=False), ()
    attacks = [blow for blow in judgement.blows if blow.attempt.attack and not blow.attempt.attack.decided]
    if any(blow.outcome != MISS for blow in attacks):
        yield MISS, replace(ruling, ac=_ARMOUR_THAT_STOPS_ALL), ()
    if any(blow.outcome == MISS for blow in attacks):
        yield HIT, replace(ruling, ac=_ARMOUR_THAT_STOPS_NONE), ()
    for rule in judgement.rules:
        if rule in _DEFENCES:
            yield _DEFENCES[rule], replace(ruling, ignored=ruling.ignored | {rule}), ()


def _of_change(scene: Scene, effect: Effect, recorded: RecordedChange) -> Iterator[Overruling]:
    id, change, itself = recorded.fighter, recorded.change, frozenset([recorded.number])
    if isinstance(change, Damage):
        if not scene[id].monster and not recorded.before.dead and is_massive(recorded.before, change):
            yield Overruling(id, "no massive damage", itself, ((id, replace(change, survivable=True)),))
        if is_concentrating(scene[id]):
            yield Overruling(id, "loses concentration", changes=tuple(end_concentration(scene, id)))
    elif _ends_concentration(recorded) and recorded.because_of is not None:
        with_it = (each for each in effect.changes if each.because_of == recorded.because_of)
        ended = (each.number for each in with_it if isinstance(each.change, Concentrate | Relieve))
        yield Overruling(id, "keeps concentrating", frozenset(ended))
    elif label := _without(change, by_the_turn=effect.opened is not None):
        yield Overruling(id, label, itself)


def _ends_concentration(recorded: RecordedChange) -> bool:
    return recorded.change in (Concentrate(None), Relieve("concentrating"))


def _without(change: Change, *, by_the_turn: bool) -> str | None:
    """What is so if a rule had not made this change."""
    match change:
        case SpendSlot():
            return "keeps the slot"
        case Spend(name):
            return "still regenerates" if name == REGENERATION else f"keeps {name}"
        case Concentrate(spell) if spell:
            return "needs no concentration"
        case Afflict(condition):
            return f"is not {condition.text}"
        case Rise():
            return "stays down"
        case Healing() if by_the_turn:
            return "does not regenerate"
        case Relieve(text) if by_the_turn:
            return f"is still {text}"
        case Restore(name) if name != REGENERATION:
            return f"does not get back {name}"
    return None
