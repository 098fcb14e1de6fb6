"""What is stored of a fight. The field names are part of the database format."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.features.fights.rules.status import Change, Damage, Status


class Fighter(Struct, frozen=True, omit_defaults=True):
    name: str
    total: int
    entered_by: int | None
    own: bool  # the one fighter that `player` is, unless they name another
    id: int = 0  # never reused within a fight
    player: int | None = None  # the account whose character it is
    character: bool = False  # a player's, though that player may have no account
    ac: int | None = None
    attacks: tuple[str, ...] = ()  # canonical readings
    status: Status = Status()

    @property
    def monster(self) -> bool:
        return not self.character

    @property
    def has_numbers(self) -> bool:
        return bool(self.status.max_hp or self.attacks) or self.ac is not None

    @property
    def out(self) -> bool:
        """Whether its turn is skipped."""
        return self.status.down if self.monster else self.status.dead


class Mark(Struct, frozen=True):
    """One change to one fighter."""

    number: int  # in the order in which they were made
    fighter: int
    change: Change
    before: Status


class Ruling(Struct, frozen=True):
    label: str
    damage: Damage


class Doubt(Struct, frozen=True):
    """A blow that waits for what only the table knows."""

    fighter: int
    about: Literal["armour", "save", "rider"]
    rulings: tuple[Ruling, ...]  # the most damage first
    dc: int | None = None  # if one saving throw settles it: the rulings are then to fail and to succeed


class Repeat(Struct, frozen=True):
    """An attack that can be made once more, until the turn passes."""

    dice: str
    actor: int | None
    step: int


class Effect(Struct, frozen=True, omit_defaults=True):
    """All that one command or tap did to the fighters, which is what one Undo takes back."""

    id: int  # of the interaction
    by: int | None
    marks: tuple[Mark, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    removed: tuple[Fighter, ...] = ()
    roll: int | None = None  # the roll whose damage or healing this was
    aimed_at: tuple[int, ...] = ()
    repeat: Repeat | None = None

    @property
    def touched(self) -> tuple[int, ...]:
        """The fighters that it has changed, or is waiting to."""
        ids = [mark.fighter for mark in self.marks] + [doubt.fighter for doubt in self.doubts]
        return tuple(dict.fromkeys(ids))


class Fight(Struct, frozen=True):
    order: tuple[Fighter, ...] = ()
    turn: int = 0
    round: int = 1
    begun: bool = False  # until then people are rolling in, and the highest goes first
    entered: int = 0  # the last id that a fighter was given
    marked: int = 0  # the last number that a mark was given
    effects: tuple[Effect, ...] = ()  # the latest, which can be taken back

    @property
    def current(self) -> Fighter:
        return self.order[self.turn]

    def fighter(self, id: int | None) -> Fighter | None:
        return next((each for each in self.order if each.id == id), None)

    def among(self, ids: tuple[int, ...]) -> list[Fighter]:
        """Those of them who are still here."""
        return [fighter for id in ids if (fighter := self.fighter(id))]

    def effect(self, id: int) -> Effect | None:
        return next((each for each in self.effects if each.id == id), None)

    def with_fighter(self, fighter: Fighter) -> "Fight":
        """In the place of the one who has its id."""
        return replace(self, order=tuple(fighter if each.id == fighter.id else each for each in self.order))


def upgraded(fight: Fight) -> Fight:
    """A fight stored before fighters had ids has only an order, a turn and a round."""
    if fight.entered:
        return fight
    order = tuple(
        replace(each, id=id, player=each.entered_by if each.own else None, character=each.own)
        for id, each in enumerate(fight.order, 1)
    )
    return replace(fight, order=order, entered=len(order), begun=(fight.round, fight.turn) != (1, 0))
