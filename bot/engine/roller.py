"""Rolls a tree, and remembers every face that it took."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from os import urandom
from typing import TypeAlias, assert_never

from bot.engine.attacks import CRITICAL_HIT, MISS, attack_outcome, natural_place
from bot.engine.damage import possible_first_hits, settle
from bot.engine.events import holds
from bot.engine.limits import MAX_DICE, MAX_REROLLS
from bot.engine.notation.spelling import reading
from bot.engine.rewriting import critical
from bot.engine.rolled import Landing, Roll, RolledDie, RolledPool, RolledStrike, RolledTurn, hand_of
from bot.engine.tree import (
    COMPARE,
    FAILURE,
    SUCCESS,
    Attack,
    Comparison,
    Dice,
    Event,
    Expression,
    Extreme,
    Group,
    Negate,
    Node,
    Number,
    Product,
    Quotient,
    Save,
    Strike,
    Sum,
    SureHit,
    SystemRoll,
    Turn,
    Typed,
)
from bot.errors import Refusal, Remedy

Choose: TypeAlias = Callable[[Sequence[int]], int]  # picks one of a die's faces
FaceSource: TypeAlias = Callable[[], Choose]  # asked once for each roll

_FIRST_BLOCK, _LARGEST_BLOCK = 64, 16_384  # bytes
_BY_VALUE = attrgetter("value")
_REROLL_CUTOFF = 20 * MAX_REROLLS  # a legal roll gets this far less than once in 10^8


def roll(expression: Expression, choose: Choose | None = None) -> Roll:
    return _Roller().roll(expression, choose or at_random())


def at_random() -> Choose:
    """The usual source of faces: the operating system."""
    words = _words()

    def choose(faces: Sequence[int]) -> int:
        sides = len(faces)
        # A word past the last whole multiple is rejected, so that no face is favoured.
        while (word := next(words)) >= 2**32 - 2**32 % sides:
            pass
        return faces[word % sides]

    return choose


def roll_all(expressions: Iterable[Expression], source: FaceSource = at_random) -> list[Roll]:
    """Rolls that share one command's limit on dice."""
    roller = _Roller()
    return [roller.roll(expression, source()) for expression in expressions]


def replay(expression: Expression, faces: Iterable[int]) -> Roll:
    """The roll that these natural faces made."""
    remaining = iter(faces)
    return roll(expression, lambda _: next(remaining))


def _offer_of_odds(question: str) -> Refusal:
    why = f"That is a question about many rolls, so nothing was rolled. `/odds {question}` answers it."
    return Refusal(why, remedies=[Remedy("Show the odds", {"dice": question}, command="odds")])


def _words() -> Iterator[int]:
    """From the operating system, in growing blocks, since each call to it lets another thread take over."""
    size = _FIRST_BLOCK
    while True:
        yield from memoryview(urandom(size)).cast("I")
        size = min(4 * size, _LARGEST_BLOCK)


class _Roller:
    def __init__(self) -> None:
        self._dice = self._rerolls = 0

    def roll(self, expression: Expression, choose: Choose) -> Roll:
        self._choose = choose
        self._pools: list[RolledPool] = []
        self._subtotals: dict[str, int] = {}
        self._outcome: str | None = None
        self._rolled_turn: RolledTurn | None = None
        total, target = self._total(expression.total), None
        subtotals = tuple(self._subtotals.items())
        if isinstance(test := expression.test, Comparison):
            target = self._total(test.target)
            self._outcome = SUCCESS if COMPARE[test.sign](total, target) else FAILURE
        elif isinstance(test, Event):
            if test.stretch:
                raise _offer_of_odds(reading(expression))
            own = list(self._pools)
            target = self._total(test.target) if test.target else None
            happened = holds(test.condition, hand_of(own, total, target or 0).measured)
            self._outcome = SUCCESS if happened else FAILURE
        elif test:
            self._outcome = SUCCESS if total in test else FAILURE
        return Roll(expression, self._pools, total, target, self._outcome, subtotals, self._rolled_turn)

    def _total(self, node: Node) -> int:
        match node:
            case Dice():
                return self._pool(node)
            case Number():
                return node.value
            case Sum():
                return sum(map(self._total, node.terms))
            case Negate(operand):
                return -self._total(operand)
            case Product(left, right):
                return self._total(left) * self._total(right)
            case Quotient(left, right):
                return self._total(left) // self._total(right)
            case Extreme(pick, options):
                totals = [self._total(option) for option in options]
                return min(totals) if pick == "min" else max(totals)
            case Group():
                return self._group(node)
            case Typed(operand, damage_type):
                total = self._total(operand)
                self._subtotals[damage_type] = self._subtotals.get(damage_type, 0) + total
                return total
            case Turn():
                return self._turn(node)
            case SystemRoll():
                return self._system(node)
            case _:
                assert_never(node)

    def _part(self, node: Node) -> Roll:
        """Rolls a part of the tree, and gives it as a roll of its own."""
        start, outer = len(self._pools), self._subtotals
        self._subtotals = {}
        total = self._total(node)
        subtotals, self._subtotals = tuple(self._subtotals.items()), outer
        return Roll(Expression(node), self._pools[start:], total, subtotals=subtotals)

    def _group(self, group: Group) -> int:
        ranked = sorted(map(self._part, group.options), key=attrgetter("total"))
        ranks = group.keep.ranks(len(ranked))
        for dropped in ranked[: ranks.start] + ranked[ranks.stop :]:
            for pool in dropped.pools:
                for die in pool.rolled:
                    die.kept = False
        return sum(ranked[rank].total for rank in ranks)

    def _system(self, node: SystemRoll) -> int:
        pools = [self._part(handful.dice).pools[0] for handful in node.rule.handfuls()]
        verdict = node.rule.judge([[die.value for die in pool.rolled] for pool in pools])
        self._outcome = verdict.outcome
        return verdict.total

    def _turn(self, turn: Turn) -> int:
        strikes = [self._strike(strike) for strike in turn.strikes for _ in range(strike.times)]
        once = once_critical = None
        if turn.once:
            doubled = {rolled.critical for rolled in possible_first_hits(strikes)}
            once = self._part(turn.once) if False in doubled else None
            once_critical = self._part(critical(turn.once)) if True in doubled else None
        self._rolled_turn = RolledTurn(strikes, once, once_critical)
        settled = settle(self._rolled_turn)
        self._outcome = settled.blows[0].outcome if len(strikes) == 1 else None
        return settled.total

    def _strike(self, strike: Strike) -> RolledStrike:
        match strike:
            case Attack():
                return self._attack(strike)
            case Save():
                damage = self._part(strike.damage)
                saving = self._part(strike.saving_roll) if strike.saving_roll else None
                return RolledStrike(strike, saving, damage)
            case SureHit():
                return RolledStrike(strike, None, self._part(strike.damage))
            case _:
                assert_never(strike)

    def _attack(self, attack: Attack) -> RolledStrike:
        to_hit, natural = self._part(attack.to_hit), None
        if place := natural_place(attack.to_hit):
            natural = next(die.value for die in to_hit.pools[place.pool].rolled if die.kept)
        outcome = attack_outcome(attack, natural, to_hit.total, attack.ac)
        if outcome == MISS:
            return RolledStrike(attack, to_hit, None, natural)
        doubled = outcome == CRITICAL_HIT or attack.always_crit
        damage = self._part(critical(attack.damage) if doubled else attack.damage)
        return RolledStrike(attack, to_hit, damage, natural, doubled)

    def _pool(self, dice: Dice) -> int:
        rolled: list[RolledDie] = []
        if dice.reroll or dice.explode:
            for _ in range(dice.count):
                self._throw_die(dice, rolled)
        else:
            self._dice += dice.count
            rolled = [
                RolledDie([Landing(face)], face) for face in map(self._choose, [dice.die.faces] * dice.count)
            ]
        if self._dice > MAX_DICE:
            raise Refusal(f"The explosions passed the limit of {MAX_DICE:,} dice, so nothing was rolled.")
        if dice.minimum is not None or dice.maximum is not None:
            for die in rolled:
                die.value = dice.clamp(die.value)
        if dice.keep:
            ranks = dice.keep.ranks(len(rolled))
            for rank, die in enumerate(sorted(rolled, key=_BY_VALUE)):
                die.kept = rank in ranks
        self._pools.append(RolledPool(dice, rolled))
        kept = [die.value for die in rolled if die.kept]
        return sum(map(dice.score, kept) if dice.counting else kept)

    def _throw_die(self, dice: Dice, rolled: list[RolledDie]) -> None:
        """Adds one die to the pool, with all that its explosions bring."""
        explode, die = dice.explode, RolledDie([], 0)
        rolled.append(die)
        most = explode.most if explode else 0
        for explosions in range(most + 1):
            self._dice += 1
            face = self._standing_face(dice, die.throws)
            die.value += face - 1 if explosions and explode and explode.penetrating else face
            if not explode or face not in explode.on or explosions == most:
                die.throws.append(Landing(face))
                return
            die.throws.append(Landing(face, exploded=True))
            if not explode.compound:
                die = RolledDie([], 0)
                rolled.append(die)

    def _standing_face(self, dice: Dice, throws: list[Landing]) -> int:
        face = self._choose(dice.die.faces)
        while dice.reroll and face in dice.reroll.on:
            self._rerolls += 1
            if self._rerolls > _REROLL_CUTOFF:
                raise Refusal("The rerolls went on too long, so nothing was rolled.")
            throws.append(Landing(face, rerolled=True))
            face = self._choose(dice.die.faces)
            if dice.reroll.once:
                break
        return face
