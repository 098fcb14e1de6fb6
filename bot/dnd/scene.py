"""Who is in a fight, as the rules see them, and where the rules get their dice."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import Book, Creature
from bot.dnd.status import Change, Status, changed
from bot.engine.rolled import Roll
from bot.engine.tree import Expression, Node

# Rolls these for the combatant with this id. Each can be stored, shown and replayed as it stands: it holds
# no target's armour class, and no monster's bonus to save.
RollDice: TypeAlias = Callable[[int, list[Expression]], list[Roll]]
Changes: TypeAlias = list[tuple[int, Change]]  # each with the id of the combatant that it changes


class Combatant(Struct, frozen=True):
    id: int
    creature: Creature
    status: Status  # with only the conditions that have not run out
    monster: bool = False
    saving_rolls: dict[str, Node] = {}  # its player's saved rolls by ability, for a bonus that it lacks


class Scene(Struct, frozen=True):
    combatants: tuple[Combatant, ...]
    book: Book = "2024"

    def __getitem__(self, id: int) -> Combatant:
        return next(each for each in self.combatants if each.id == id)

    def allies(self, combatant: Combatant) -> list[Combatant]:
        return [
            each for each in self.combatants if each.monster == combatant.monster and each.id != combatant.id
        ]

    def after(self, changes: Iterable[tuple[int, Change]]) -> "Scene":
        by_id = {each.id: each for each in self.combatants}
        for id, change in changes:
            by_id[id] = replace(by_id[id], status=changed(by_id[id].status, change))
        return replace(self, combatants=tuple(by_id.values()))


class Matchup(Struct, frozen=True):
    """Who would act on whom, by their ids."""

    scene: Scene
    actor: int
    target: int


def unhurt(id: int, creature: Creature, *, monster: bool = False) -> Combatant:
    return Combatant(id, creature, Status(hp=creature.hp or 0, max_hp=creature.hp or 0), monster)
