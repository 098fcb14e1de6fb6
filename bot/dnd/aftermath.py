"""What a change sets off: a save to keep concentrating, Undead Fortitude, a stop to Regeneration."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from bot.dnd.conditions import condition_name, is_incapacitated
from bot.dnd.creature import Book
from bot.dnd.judging import MASSIVE_DAMAGE
from bot.dnd.saves import SaveResult, roll_save
from bot.dnd.scene import Changes, Combatant, RollDice, Scene
from bot.dnd.status import (
    REGENERATION,
    Change,
    Concentrate,
    Damage,
    Relieve,
    Rise,
    Spend,
    is_massive,
)
from bot.engine.rolled import Roll

CONCENTRATION = "concentration"
UNDEAD_FORTITUDE = "Undead Fortitude"
FORTITUDE_BASE_DC = 5
_HIGHEST_CONCENTRATION_DC = 30  # in the 2024 book only


class Remark(Struct, frozen=True):
    """Something that a rule did by itself. It holds no hidden number, so anyone may be told."""

    combatant: int
    rule: str
    text: str  # it follows the combatant's name: "loses concentration on Bless"
    roll: Roll | None = None
    save: SaveResult | None = None  # that decided it
    on_success: Change | None = None  # what a roll that has failed would have done


class Consequences(Struct):
    """It grows as the rules run."""

    scene: Scene  # with every change made
    changes: Changes = []
    saves: list[SaveResult] = []  # that the rules called for. Where `passed` is None, the table must say
    remarks: list[Remark] = []

    def make(self, changes: Iterable[tuple[int, Change]]) -> None:
        """Makes changes that set nothing off."""
        changes = list(changes)
        self.changes += changes
        self.scene = self.scene.after(changes)

    def follow(self, id: int, change: Change, roll: RollDice, ignored: Collection[str] = ()) -> None:
        """Makes a change, and all that comes of it."""
        before = self.scene[id]
        self.make([(id, change)])
        if isinstance(change, Damage) and change.amount:
            self._after_damage(before, change, roll, ignored)
        if CONCENTRATION in ignored or not is_concentrating(now := self.scene[id]):
            return
        if is_incapacitated(now):
            self.lose_concentration(id)
        elif isinstance(change, Damage) and change.amount:
            dc = concentration_dc(change.amount, self.scene.book)
            self.saves.append(save := roll_save(now, "con", dc, roll, reason=CONCENTRATION, ignored=ignored))
            if save.passed:
                self.remarks.append(Remark(id, CONCENTRATION, "keeps concentrating", save=save))
            elif save.passed is False:
                self.lose_concentration(id, save)

    def try_save(self, save: SaveResult, on_success: Change, passed: str, failed: str) -> None:
        """`passed` and `failed` are what the table is told."""
        self.saves.append(save)
        if save.passed:
            self.make([(save.saver, on_success)])
            self.remarks.append(Remark(save.saver, save.reason, passed, save=save))
        elif save.passed is False:
            self.remarks.append(Remark(save.saver, save.reason, failed, save=save, on_success=on_success))

    def lose_concentration(self, id: int, save: SaveResult | None = None) -> None:
        spell = self.scene[id].status.concentrating_on
        text = f"loses concentration on {spell}" if spell else "loses concentration"
        self.remarks.append(Remark(id, CONCENTRATION, text, save=save))
        self.make(end_concentration(self.scene, id))

    def _after_damage(
        self, before: Combatant, damage: Damage, roll: RollDice, ignored: Collection[str]
    ) -> None:
        id, creature = before.id, before.creature
        stops = not set(damage.types).isdisjoint(creature.regeneration_stopped_by)
        if stops and REGENERATION not in ignored and REGENERATION not in before.status.spent:
            self.make([(id, Spend(REGENERATION))])
        if not before.monster and not before.status.dead and is_massive(before.status, damage):
            self.remarks.append(Remark(id, MASSIVE_DAMAGE, "dies of massive damage"))
        felled = self.scene[id].status.down and not before.status.down
        tries = UNDEAD_FORTITUDE in creature.traits and UNDEAD_FORTITUDE not in ignored
        if felled and tries and fortitude_applies(damage.types, critical=damage.critical):
            dc = FORTITUDE_BASE_DC + damage.amount
            save = roll_save(before, "con", dc, roll, reason=UNDEAD_FORTITUDE, ignored=ignored)
            self.try_save(save, Rise(1), "stays up by Undead Fortitude", "falls despite Undead Fortitude")


def aftermath(
    scene: Scene, changes: Iterable[tuple[int, Change]], roll: RollDice, ignored: Collection[str] = ()
) -> Consequences:
    """These changes, each followed by those that it sets off."""
    consequences = Consequences(scene)
    for id, change in changes:
        consequences.follow(id, change, roll, ignored)
    return consequences


def answered(scene: Scene, id: int, reason: str, *, passed: bool) -> Changes:
    """What follows from the table's answer to one of `Consequences.saves`, given by its saver and reason."""
    if reason == CONCENTRATION:
        return [] if passed else end_concentration(scene, id)
    if not passed:
        return []
    return [(id, Rise(1) if reason == UNDEAD_FORTITUDE else Relieve(reason))]


def fortitude_applies(types: Collection[str], *, critical: bool) -> bool:
    return not critical and "radiant" not in types


def concentration_dc(damage: int, book: Book) -> int:
    dc = max(10, damage // 2)
    return min(dc, _HIGHEST_CONCENTRATION_DC) if book == "2024" else dc


def is_concentrating(combatant: Combatant) -> bool:
    return bool(combatant.status.concentrating_on or _notes_of_concentration(combatant))


def end_concentration(scene: Scene, id: int) -> Changes:
    """Ends the spell, and every condition that it laid."""
    changes: Changes = [(id, Relieve(text)) for text in _notes_of_concentration(scene[id])]
    if scene[id].status.concentrating_on:
        changes.append((id, Concentrate(None)))
    for each in scene.combatants:
        changes += [(each.id, Relieve(held.text)) for held in each.status.conditions if held.held_by == id]
    return changes


def _notes_of_concentration(combatant: Combatant) -> list[str]:
    """A table may note `concentrating` as a condition, for a spell that Boxcars did not see cast."""
    return [each.text for each in combatant.status.conditions if condition_name(each.text) == "concentrating"]
