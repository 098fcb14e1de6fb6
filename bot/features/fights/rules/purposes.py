"""What dice that someone typed or saved are for. A creature's own actions say that themselves."""

import re
from collections.abc import Sequence

from bot.dnd.creature import ABILITIES, SKILLS, Action, Kind
from bot.dnd.volleys import expressions_of
from bot.engine.attacks import natural_place
from bot.engine.notation import written
from bot.engine.rolled import Roll
from bot.engine.tree import D20, DAMAGE_TYPES, Expression, Part, Sum, SystemRoll, Turn, Typed

TEMPORARY = re.compile(r"\b(?:temp(?:orary)?(?: (?:hp|hit ?points?))?|thp)\b", re.IGNORECASE)
_HEALING = re.compile(
    r"\b(heal(s|ing|er)?|cure|potion|second wind|lay on hands|goodberry|hit di(c?e)|regenerat\w+)\b"
)
_DAMAGE = re.compile(
    rf"\b(damage|dmg|sneak|smite|crit|fall|{'|'.join(DAMAGE_TYPES)})"
    r"|(sword|axe|bow|hammer|club|staff|blade|bolt|blast|strike|missile|dagger|rapier|scimitar|mace|maul"
    r"|spear|javelin|glaive|halberd|flail|\bpike|\blance|\bsling|\bdart|\bwhip|bite|claw|slam|breath)s?\b"
)
_CHECK = re.compile(
    rf"\b({'|'.join((*SKILLS, *ABILITIES))}|strength|dexterity|constitution|intelligence|wisdom|charisma"
    r"|init|initiative|checks?|saves?|saving|concentration|tools?|kit)\b"
)
_AMOUNTS: tuple[Kind | None, ...] = ("damage", "healing", "temp hp", None)


def kind_of(expression: Expression) -> Kind | None:
    """None for an amount of which nothing says whether it harms or heals."""
    total, label = expression.total, (expression.label or "").lower()
    if isinstance(total, Turn):
        return "damage"
    if expression.test or isinstance(total, SystemRoll):
        return "check"
    if any(isinstance(term, Typed) for term in (total.terms if isinstance(total, Sum) else (total,))):
        return "damage"
    if any(pool.die == D20 or pool.counting for pool in expression.pools()):
        return "attack" if natural_place(total) and not _CHECK.search(label) else "check"
    if TEMPORARY.search(label) or "false life" in label:
        return "temp hp"
    heals, harms = bool(_HEALING.search(label)), bool(_DAMAGE.search(label))
    return None if heals == harms else "healing" if heals else "damage"


def joint_kind(expressions: Sequence[Expression]) -> Kind | None:
    """Where several rolls disagree, as a roll to hit and its damage do, they change nothing by themselves."""
    kinds = set(map(kind_of, expressions))
    if "damage" in kinds:
        kinds.discard(None)
    return kinds.pop() if len(kinds) == 1 else "check"


def as_action(parts: Sequence[Part], name: str | None = None) -> Action:
    """Dice that could be either count as damage here."""
    kind = joint_kind([part.expression for part in parts])
    return Action(name or parts[0].expression.label or "", written(parts), kind or "damage")


def is_unclear(parts: Sequence[Part], *, at_foes: bool) -> bool:
    """Bare dice at a foe are damage. With a label that does not say so, such as `Bless`, they may not be."""
    expressions = [part.expression for part in parts]
    return joint_kind(expressions) is None and (not at_foes or any(each.label for each in expressions))


def is_hostile(action: Action) -> bool:
    return action.kind in ("damage", "attack") or action.save is not None


def has_dice(action: Action) -> bool:
    """Some have only a number, as Heal does, and some have nothing."""
    return any(each.pools() for each in expressions_of(action))


def amounts(rolls: Sequence[Roll]) -> list[Roll]:
    """Those that can be applied as damage or healing."""
    return [roll for roll in rolls if kind_of(roll.expression) in _AMOUNTS]
