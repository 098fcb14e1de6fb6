"""Who is to fight whom, and what came of playing it many times."""

from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import Book, Creature
from bot.dnd.scene import Combatant, unhurt
from bot.dnd.status import Ending
from bot.errors import Refusal
from bot.text import listed

MAX_FIGHTERS = 40
MAX_ROUNDS = 30
USUAL_FIGHTS = 10_000
MAX_FIGHTS = 1_000_000

Tactics: TypeAlias = Literal["spread", "focus"]


class Lineup(Struct, frozen=True):
    party: tuple[Combatant, ...]
    monsters: tuple[Combatant, ...]
    book: Book = "2024"
    tactics: Tactics = "spread"
    # Of a running fight: everyone's ids in the order of their turns, and the place of the present turn.
    order: tuple[int, ...] = ()
    turn: int = 0
    round: int = 1
    turn_begun: bool = False  # so its Regeneration and recharge are done
    initiative: dict[int, int] = {}  # by id

    def turn_of(self, ending: Ending) -> int:
        """Counted from the start of the present round, and never before the next turn."""
        ahead = sum(id in self.initiative and self.initiative[id] > ending.total for id in self.order)
        place = self.order.index(ending.fighter) if ending.fighter in self.order else ahead
        return max((ending.round - self.round) * len(self.order) + place, self.turn + 1)

    def without(self, ids: Collection[int]) -> "Lineup":
        """If it was the turn of one of them, it is the next one's."""
        order = tuple(id for id in self.order if id not in ids)
        return replace(
            self,
            party=tuple(each for each in self.party if each.id not in ids),
            monsters=tuple(each for each in self.monsters if each.id not in ids),
            order=order,
            turn=sum(id not in ids for id in self.order[: self.turn]) % max(len(order), 1),
            turn_begun=self.turn_begun and self.order[self.turn] not in ids,
        )


class MemberRisk(Struct, frozen=True):
    name: str
    drop: float
    death: float


class Forecast(Struct, frozen=True):
    """All but `fights` and `rounds` are shares of the fights."""

    fights: int
    win: float
    wipe: float
    undecided: float
    drop: float  # someone reached 0
    death: float
    rounds: float  # the mean round in which it ended, counting the present one as the first
    party: tuple[MemberRisk, ...]


def fresh_lineup(
    party: Iterable[Combatant], monsters: Iterable[tuple[int, Creature]], book: Book, tactics: Tactics
) -> Lineup:
    """Against so many of each monster, all unhurt."""
    party, monsters = [replace(each, id=id) for id, each in enumerate(party)], list(monsters)
    check_size(len(party) + sum(count for count, _ in monsters))
    creatures = (creature for count, creature in monsters for _ in range(count))
    foes = (unhurt(id, creature, monster=True) for id, creature in enumerate(creatures, len(party)))
    return Lineup(tuple(party), tuple(foes), book, tactics)


def kind_of(combatant: Combatant) -> tuple[bool, Creature]:
    """What Goblin 1 and Goblin 2 have in common."""
    return combatant.monster, replace(combatant.creature, name="", hp=None)


def check_size(fighters: int) -> None:
    if fighters > MAX_FIGHTERS:
        raise Refusal(
            f"That is {fighters:,} fighters, and the limit is {MAX_FIGHTERS}. Forecast it in waves."
        )


def check_playable(lineup: Lineup) -> None:
    everyone = (*lineup.party, *lineup.monsters)
    lacking = [each.creature.name for each in everyone if not each.status.max_hp or each.creature.ac is None]
    if lacking:
        raise Refusal(
            f"A forecast needs the hit points and armour class of {listed(list(dict.fromkeys(lacking)))}. "
            "Add lines such as `HP 22` and `AC 15` to a character or a monster. "
            "In a fight, `/initiative hp: 22 ac: 15` gives them."
        )
    if all(each.status.down for each in lineup.party):
        raise Refusal("Nobody in the party is standing. Heal them, or take a `/rest long`.")
    if all(each.status.down for each in lineup.monsters):
        raise Refusal("No monster is standing. Name some, as in `/forecast monsters: 3 goblins, ogre`.")
