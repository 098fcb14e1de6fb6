"""What rolls do to a target: whether they harm or heal, and by how much."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from bot.engine.attacks import CRITICAL_HIT
from bot.engine.damage import Settled, settle
from bot.engine.rolled import Roll
from bot.engine.tree import D20, Attack, Expression, Sum, SystemRoll, Turn, Typed
from bot.features.fights.rules.state import Fighter
from bot.features.fights.rules.status import MAX_HP, Damage

_HEALING = re.compile(
    r"\b(heal(s|ing|er)?|cure|potion|second wind|lay on hands|goodberry|hit di(c?e)|regenerat\w+)\b",
    re.IGNORECASE,
)
_DAMAGE = re.compile(r"\b(damage|dmg|acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder)")


class Purpose(Enum):
    HARM = auto()
    HEALING = auto()
    AMOUNT = auto()  # of one or the other: nothing says which
    OTHER = auto()  # a check, a test or another game's roll


def purpose(expression: Expression) -> Purpose:
    total, label = expression.total, (expression.label or "").lower()
    if isinstance(total, Turn):
        return Purpose.HARM
    if expression.test or isinstance(total, SystemRoll):
        return Purpose.OTHER
    if any(isinstance(term, Typed) for term in (total.terms if isinstance(total, Sum) else (total,))):
        return Purpose.HARM
    if any(pool.die == D20 or pool.counting for pool in expression.pools()):
        return Purpose.OTHER
    heals, harms = bool(_HEALING.search(label)), bool(_DAMAGE.search(label))
    return Purpose.AMOUNT if heals == harms else Purpose.HEALING if heals else Purpose.HARM


def joint_purpose(expressions: Sequence[Expression]) -> Purpose:
    """Of several rolls. Where they disagree, as a roll to hit and its damage do, a person must decide."""
    purposes = set(map(purpose, expressions))
    if Purpose.HARM in purposes:
        purposes.discard(Purpose.AMOUNT)
    return purposes.pop() if len(purposes) == 1 else Purpose.OTHER


def purpose_at(
    expressions: Sequence[Expression], actor: Fighter | None, targets: Sequence[Fighter]
) -> Purpose:
    """Bare dice are damage, except between players, where they could as well be healing."""
    joint = joint_purpose(expressions)
    at_foes = bool(actor and actor.monster) or all(target.monster for target in targets)
    return Purpose.HARM if joint is Purpose.AMOUNT and at_foes else joint


def amounts(rolls: Sequence[Roll]) -> list[Roll]:
    """Those that can be applied as damage or healing."""
    return [roll for roll in rolls if purpose(roll.expression) is not Purpose.OTHER]


def has_attack(expression: Expression) -> bool:
    turn = expression.total
    return isinstance(turn, Turn) and any(isinstance(strike, Attack) for strike in turn.strikes)


def aimed_at(expressions: list[Expression], targets: Sequence[Fighter]) -> list[Expression]:
    """A target's own armour class counts, so one that was typed or saved with the attack is left out."""

    def bare(expression: Expression) -> Expression:
        if not isinstance(turn := expression.total, Turn):
            return expression
        strikes = (replace(each, ac=None) if isinstance(each, Attack) else each for each in turn.strikes)
        return replace(expression, total=replace(turn, strikes=tuple(strikes)))

    return list(map(bare, expressions)) if any(each.ac is not None for each in targets) else expressions


def damage(rolls: Sequence[Roll], ac: int | None, saved: bool | None = None) -> Damage:
    """A blow that is in doubt counts as landed."""
    turns = settled(rolls, ac, saved)
    total = sum(turn.total for turn in turns) + sum(max(roll.total, 0) for roll in rolls if not roll.turn)
    critical = any(blow.outcome == CRITICAL_HIT for turn in turns for blow in turn.blows)
    return Damage(min(total, MAX_HP), critical)


def settled(rolls: Sequence[Roll], ac: int | None, saved: bool | None) -> list[Settled]:
    return [settle(roll.turn, ac, saved) for roll in rolls if roll.turn]
