"""From the damage that was rolled to the damage that is taken."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from bot.dnd.conditions import laid_on
from bot.dnd.creature import Book
from bot.dnd.scene import Combatant
from bot.engine.damage import shares_by_type

UNTYPED = ""
IMMUNE, RESISTS, VULNERABLE = "immune", "resists", "vulnerable"


class DamageTaken(Struct, frozen=True):
    """Of one type."""

    type: str  # or UNTYPED
    rolled: int  # after any halving for a save
    taken: int
    rules: tuple[str, ...] = ()  # of IMMUNE, RESISTS and VULNERABLE


class Guard(Struct, frozen=True):
    """One target's defences against one source of damage."""

    immunities: frozenset[str] = frozenset()
    resistances: frozenset[str] = frozenset()
    vulnerabilities: frozenset[str] = frozenset()
    resists_all: bool = False

    def rules_for(self, damage_type: str) -> tuple[str, ...]:
        if damage_type in self.immunities:
            return (IMMUNE,)
        resists = (RESISTS,) if self.resists_all or damage_type in self.resistances else ()
        return (*resists, VULNERABLE) if damage_type in self.vulnerabilities else resists

    def against(
        self, amounts: Mapping[str, int], *, halved: bool = False, ignored: Collection[str] = ()
    ) -> tuple[DamageTaken, ...]:
        taken = []
        for damage_type, rolled in shares_by_type(amounts, 2 if halved else 1).items():
            rules = tuple(rule for rule in self.rules_for(damage_type) if rule not in ignored)
            taken.append(DamageTaken(damage_type, rolled, defended(rolled, rules), rules))
        return tuple(taken)


def defended(amount: int, rules: Collection[str]) -> int:
    if IMMUNE in rules:
        return 0
    if RESISTS in rules:
        amount //= 2
    return 2 * amount if VULNERABLE in rules else amount


def guard_of(target: Combatant, book: Book, *, magical: bool) -> Guard:
    creature = target.creature
    lists = [creature.defences] if magical else [creature.defences, creature.nonmagical_defences]
    petrified = "petrified" in laid_on(target)
    immunities = {each for defences in lists for each in defences.immunities}
    if petrified and book == "2014":
        immunities.add("poison")
    return Guard(
        frozenset(immunities),
        frozenset(each for defences in lists for each in defences.resistances),
        frozenset(each for defences in lists for each in defences.vulnerabilities),
        resists_all=petrified,
    )
