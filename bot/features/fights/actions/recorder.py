"""The one way in which the rules act on a fight: their dice are stored, and their changes can be undone."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.aftermath import Consequences, Remark, aftermath
from bot.dnd.damage_odds import hit_chance
from bot.dnd.judging import NO_RULING, Attempt, Judgement, TableRuling, judge
from bot.dnd.saves import SaveResult
from bot.dnd.scene import Changes, Scene
from bot.dnd.status import Afflict, Change, Damage, Healing, TempHp
from bot.engine.attacks import MISS
from bot.engine.rolled import Roll
from bot.engine.tree import Expression
from bot.features.fights.actions import store
from bot.features.fights.rules import durations, pending, undo
from bot.features.fights.rules.fight_state import (
    Effect,
    FailedRoll,
    Fight,
    FightState,
    PendingRuling,
    RecordedChange,
    TargetBlows,
)
from bot.features.fights.rules.overruling import Overruling, overrulings
from bot.features.fights.rules.rights import Person
from bot.features.fights.rules.scores import FightSummary, summary_of
from bot.features.rolling.actions import gm_for
from bot.table import history
from bot.table.request import Request, caller
from bot.table.stored.rolls import Secrecy


class Changed(Struct, frozen=True):
    """What one command or tap has just done."""

    state: FightState
    effect: Effect
    by: str  # their name
    viewer: Person  # the same person, who also reads any private card about it
    changes: list[RecordedChange] = []
    judgements: dict[int, Judgement] = {}  # by target
    saves: list[SaveResult] = []  # those that a change set off
    remarks: list[Remark] = []
    asks: bool = False  # it has raised a question
    overrulings: list[Overruling] = []
    victory: FightSummary | None = None  # if it felled the last monster
    roll: Roll | None = None  # the dice that gave its amount


class Recorder:
    """Gathers all that happens in one transaction into one effect."""

    def __init__(
        self,
        db: Db,
        request: Request,
        state: FightState,
        effect: Effect | None = None,
        *,
        secrecy: Secrecy | None = None,
        answering: bool = False,
    ) -> None:
        self._db, self._request, self._secrecy = db, request, secrecy
        self._answer = request.id if answering else None
        self._gm = gm_for(db, request, secrecy)
        self.state, self.fight = state, state.fight
        self.effect = effect or Effect(request.id, request.user)
        self.judgements: dict[int, Judgement] = {}
        self.saves: list[SaveResult] = []
        self._changes: list[RecordedChange] = []
        self._remarks: list[Remark] = []
        self._asks = False

    def scene(self) -> Scene:
        return store.scene(self._db, self._request, replace(self.state, fight=self.fight))

    def roll(self, id: int, expressions: list[Expression]) -> list[Roll]:
        """A secret roll is the caller's whoever makes it, since they may view it."""
        db, request = self._db, self._request
        roller = (
            caller(db, request) if self._secrecy else store.roller_for(db, request, self.fight.fighter(id))
        )
        stored = history.roll_and_store(db, request, roller, expressions, self._secrecy, self._gm)
        self.state = replace(self.state, session=stored.session or self.state.session)
        return stored.rolls

    def make(self, changes: Iterable[tuple[int, Change]], because_of: int | None = None) -> None:
        """These changes, and all that they set off."""
        present = [(id, change) for id, change in changes if self.fight.fighter(id)]
        self.take(aftermath(self.scene(), present, self.roll), because_of)

    def land(self, target: int, attempts: Sequence[Attempt], ruling: TableRuling = NO_RULING) -> Judgement:
        """Blows whose dice are already rolled."""
        scene = self.scene()
        judgement = judge(scene, target, attempts, ruling)
        self.note(scene, target, attempts, judgement, ruling)
        self.take(aftermath(scene, [(target, change) for change in judgement.changes], self.roll), target)
        return judgement

    def note(
        self,
        scene: Scene,
        target: int,
        attempts: Sequence[Attempt],
        judgement: Judgement,
        ruling: TableRuling = NO_RULING,
    ) -> None:
        """Keeps the blows, and asks about what is unknown. It changes nobody."""
        self.judgements[target] = judgement
        attacks = [blow for blow in judgement.blows if blow.attempt.attack and blow.outcome]
        chances = [hit_chance(scene, target, blow.attempt) for blow in attacks]
        hits = sum(blow.outcome != MISS for blow in attacks)
        expected = None if None in chances else round(sum(filter(None, chances)), 4)
        blows = TargetBlows(target, tuple(attempts), ruling, len(attacks), hits, expected)
        others = (each for each in self.effect.blows if each.target != target)
        self.effect = replace(self.effect, blows=(*others, blows))
        self.ask(pending.about_blows(scene, target, attempts, judgement, secret=bool(self._secrecy)))

    def ask(self, question: PendingRuling | None) -> None:
        if question:
            question = replace(question, raised_by=self._answer)
            self.effect, self._asks = replace(self.effect, rulings=(*self.effect.rulings, question)), True

    def take(self, consequences: Consequences, because_of: int | None = None) -> None:
        """The rules give each blow's change first, and then those that follow from it."""
        by_cause: list[tuple[int | None, Changes]] = [(because_of, [])]
        for id, change in consequences.changes:
            if isinstance(change, Damage | Healing | TempHp | Afflict) and id != by_cause[-1][0]:
                by_cause.append((id, []))
            by_cause[-1][1].append((id, change))
        for cause, changes in by_cause:
            self._record(changes, cause)
        self.saves += consequences.saves
        self._remarks += consequences.remarks
        failed = (
            FailedRoll(each.combatant, each.on_success) for each in consequences.remarks if each.on_success
        )
        self.effect = replace(self.effect, failed_rolls=(*self.effect.failed_rolls, *failed))
        for save in consequences.saves:
            if save.passed is None:
                self.ask(pending.about_save(consequences.scene, save))

    def take_back(self, numbers: Iterable[int]) -> None:
        """Some of the effect's earlier changes."""
        meant = set(numbers)
        self._keep(undo.record(self.fight, self.effect))
        self._keep(undo.take_back(self.fight, self.effect.id, lambda each: each.number in meant))

    def save(self, roll: Roll | None = None) -> Changed:
        if self.effect.can_be_undone or self.effect.intent or self.fight.effect(self.effect.id):
            self._keep(undo.record(self.fight, self.effect))
        won = self.fight.won and not self.state.fight.won and not self.effect.removed
        state = store.save(self._db, self._request, self.state, self.fight)
        return Changed(
            state,
            self.effect,
            self._request.name,
            store.person(self._db, self._request),
            self._changes,
            self.judgements,
            self.saves,
            self._remarks,
            self._asks,
            overrulings(self.scene(), self.effect),
            summary_of(self.fight) if won else None,
            roll,
        )

    def _record(self, changes: Changes, because_of: int | None) -> None:
        made = [
            (id, change if self.state.between_fights else durations.timed(self.fight, change))
            for id, change in changes
            if not durations.would_cut_short(self.fight, id, change)
        ]
        if made:
            last = self.fight.recorded
            self._keep(undo.record(self.fight, self.effect, made, because_of=because_of, answer=self._answer))
            self._changes += [each for each in self.effect.changes if each.number > last]

    def _keep(self, fight: Fight) -> None:
        self.fight, self.effect = fight, fight.effect(self.effect.id) or self.effect
