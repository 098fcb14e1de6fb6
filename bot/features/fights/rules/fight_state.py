"""What is stored of a fight. The field names are part of the database format.

A fighter's hit points, conditions and spent slots are its `status`, and only `undo.record` changes that.
"""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.dnd.creature import Action, Creature
from bot.dnd.judging import Attempt, TableRuling
from bot.dnd.scene import Combatant
from bot.dnd.status import Change, Status
from bot.dnd.turn_steps import may_rise
from bot.table.stored.rolls import Secrecy

# "armour", "save" and "rider" are what the rules could not know of a blow. "purpose" is whether dice harm or
# heal, and "check" is a save that no blow depends on, such as one to keep concentrating.
Unsettled: TypeAlias = Literal["armour", "save", "rider", "purpose", "check"]


class Fighter(Struct, frozen=True, omit_defaults=True):
    creature: Creature
    total: int  # its initiative
    entered_by: int | None
    own: bool  # the one fighter that `player` is, unless they name another
    id: int = 0
    player: int | None = None  # the account whose character it is
    character: bool = False  # a player's, though that player may have no account
    character_id: int | None = None  # of a character that lasts, which keeps its creature and its status
    status: Status = Status()

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def monster(self) -> bool:
        return not self.character

    @property
    def has_numbers(self) -> bool:
        return bool(self.status.max_hp or self.creature.actions) or self.creature.ac is not None

    @property
    def out(self) -> bool:
        """Whether its turn is skipped."""
        if self.character:
            return self.status.dead
        return self.status.down and not may_rise(Combatant(self.id, self.creature, self.status))

    def named(self, name: str) -> "Fighter":
        return replace(self, creature=replace(self.creature, name=name))


class RecordedChange(Struct, frozen=True, omit_defaults=True):
    number: int  # in the order in which they were made
    fighter: int
    change: Change
    before: Status
    because_of: int | None = None  # the target from whose fate it followed. None for what an action cost
    answer: int | None = None  # the interaction whose answer to a question led to it


class PossibleAnswer(Struct, frozen=True, omit_defaults=True):
    label: str
    changes: tuple[tuple[int, Change], ...]  # each with the id of its fighter
    ruling: TableRuling = TableRuling()


class GivenAnswer(Struct, frozen=True):
    place: int  # among the possible answers
    by: int | None
    interaction: int


class PendingRuling(Struct, frozen=True, omit_defaults=True):
    """A question that only the table can answer. It is kept once answered, so that Undo can ask it again."""

    fighter: int
    about: Unsettled
    answers: tuple[PossibleAnswer, ...]  # the worst for the fighter first
    dc: int | None = None  # if one saving throw settles it: the answers are then to fail and to succeed
    ability: str | None = None
    reason: str = "save"  # of that saving throw
    raised_by: int | None = None  # the answer that led to it
    given: GivenAnswer | None = None


class TargetBlows(Struct, frozen=True, omit_defaults=True):
    """What was rolled at one target, kept so that it can be judged again."""

    target: int
    attempts: tuple[Attempt, ...]
    ruling: TableRuling = TableRuling()
    attacks: int = 0  # those that are known to have hit or missed
    hits: int = 0
    expected_hits: float | None = 0.0  # None without an armour class


class FailedRoll(Struct, frozen=True):
    """One that a rule made by itself. It changed nothing, and is kept so that it can be overruled."""

    fighter: int
    on_success: Change


class Intent(Struct, frozen=True, omit_defaults=True):
    """All that someone chose before the dice were rolled."""

    actor: int | None  # None for a roll that is no one fighter's, such as a trap's
    action: Action
    targets: tuple[int, ...] = ()
    typed: bool = False  # the dice are not a creature's own action, so each target gets them all
    unclear: bool = False  # nothing says whether they harm or heal
    edge: int | None = None  # 1, 0 or -1 overrules the rules' advantage and disadvantage
    blessed: bool = False
    free: bool = False  # it is the rest of an action that has been paid for
    ignored: frozenset[str] = frozenset()
    label: str | None = None
    secrecy: Secrecy | None = None


class TurnInRound(Struct, frozen=True):
    round: int
    fighter: int


class Removal(Struct, frozen=True):
    """How the order stood around the taking out of some fighters."""

    order: tuple[int, ...]
    turn_before: TurnInRound | None
    turn_after: TurnInRound | None


class Effect(Struct, frozen=True, omit_defaults=True):
    """All that one command or tap did to the fighters, which is what one Undo takes back."""

    id: int  # of the interaction
    by: int | None
    actor: int | None = None  # whose damage it counts as
    changes: tuple[RecordedChange, ...] = ()
    blows: tuple[TargetBlows, ...] = ()
    rulings: tuple[PendingRuling, ...] = ()
    failed_rolls: tuple[FailedRoll, ...] = ()
    removed: tuple[Fighter, ...] = ()
    removal: Removal | None = None
    roll: int | None = None  # the roll whose damage or healing this was
    intent: Intent | None = None
    repeat_in: int | None = None  # the step during which its intent can be carried out once more
    left_over: Action | None = None  # the attacks that had nobody left to go to
    opened: TurnInRound | None = None  # the turn whose coming made it happen

    @property
    def waiting(self) -> tuple[PendingRuling, ...]:
        return tuple(each for each in self.rulings if not each.given)

    @property
    def next_questions(self) -> list[PendingRuling]:
        """The first that waits for each fighter."""
        return list({each.fighter: each for each in reversed(self.waiting)}.values())[::-1]

    @property
    def touched(self) -> tuple[int, ...]:
        """The fighters that it was aimed at, has changed, or still may."""
        ids = [each.target for each in self.blows] + [each.fighter for each in self.changes]
        ids += [each.fighter for each in self.rulings] + [each.fighter for each in self.failed_rolls]
        return tuple(dict.fromkeys(ids))

    @property
    def can_be_undone(self) -> bool:
        return bool(self.touched or self.removed)

    def blows_at(self, target: int) -> TargetBlows | None:
        return next((each for each in self.blows if each.target == target), None)


class Score(Struct, frozen=True, omit_defaults=True):
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    expected_hits: float = 0.0
    unrated_attacks: int = 0  # against an unknown armour class

    @property
    def about_expected(self) -> int:
        """A whole number of hits, which says little of any armour class."""
        return int(self.expected_hits + 0.5)


class Fight(Struct, frozen=True):
    order: tuple[Fighter, ...] = ()
    turn: int = 0
    round: int = 1
    begun: bool = False  # until then people are rolling in, and the highest goes first
    entered: int = 0  # the last id that a fighter was given
    recorded: int = 0  # the last number that a change was given
    effects: tuple[Effect, ...] = ()  # the latest, which can be taken back
    scores: dict[int, Score] = {}  # by fighter

    @property
    def current(self) -> Fighter:
        return self.order[self.turn]

    @property
    def now(self) -> TurnInRound | None:
        return TurnInRound(self.round, self.current.id) if self.begun and self.order else None

    @property
    def won(self) -> bool:
        monsters = [each for each in self.order if each.monster]
        return bool(monsters) and all(each.out for each in monsters)

    @property
    def removed(self) -> list[Fighter]:
        """Those whom an Undo could bring back."""
        return [fighter for effect in self.effects for fighter in effect.removed]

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


class ActPanel(Struct, frozen=True, omit_defaults=True):
    """What one person has chosen so far in their private panel."""

    id: int  # of the interaction that opened it
    actor: int | None = None
    targets: tuple[int, ...] = ()
    guessed: bool = False  # the targets were filled in for them
    edge: int | None = None
    blessed: bool = False
    sneak_attack: bool = False
    chosen: str | None = None  # the key of an action that waits for its targets or its slot
    held: Intent | None = None  # what waits for the answer to "do it anyway?"
    roll: int | None = None  # the roll that it applies, if it is for that


class FightState(Struct, frozen=True):
    fight: Fight
    id: int  # of the interaction that began the fight
    step: int  # and of the one that last passed the turn on
    active_at: int = 0
    session: int | None = None  # in which its dice were last rolled
    between_fights: bool = False  # its fighters are the channel's party, and there are no turns
    panels: dict[int, ActPanel] = {}  # by user
    aims: dict[int, tuple[int, ...]] = {}  # each fighter's last single target
    recent: dict[int, tuple[str, ...]] = {}  # the names of each fighter's last actions, the latest first
