"""Rolls as JSON."""

from collections.abc import Sequence

from bot.engine.damage import Blow, settle
from bot.engine.notation import reading
from bot.engine.rolled import Roll
from bot.engine.tree import Attack, SystemRoll
from bot.ui.as_json import Json
from bot.ui.numbers import digits


def rolls(rolled: Sequence[Roll], suggestions: Sequence[str] = ()) -> Json:
    """`suggestions` are what the same text means to other bots."""
    answer: Json = {"rolls": [_roll(roll) for roll in rolled]}
    return answer | {"suggestions": list(suggestions)} if suggestions else answer


def _roll(roll: Roll) -> Json:
    return {
        "reading": reading(roll.expression),
        "label": roll.expression.label,
        "total": roll.total,
        "success": roll.success,
        **_particulars(roll),
        "product": digits(roll.product()),
        "dice": [{"die": die.name, "face": face, "kept": kept} for die, face, kept in roll.throws()],
    }


def _particulars(roll: Roll) -> Json:
    """What only a turn, another game's roll or typed damage has."""
    if roll.turn:
        turn = settle(roll.turn)
        return {
            "to_hit": _to_hit(turn.blows[0]) if len(turn.blows) == 1 else None,
            "outcome": roll.outcome,
            "attacks": [_blow(blow) for blow in turn.blows],
            "subtotals": {kind: amount for kind, amount in turn.by_type.items() if kind},
        }
    if isinstance(roll.expression.total, SystemRoll):
        return {"outcome": roll.outcome}
    return {"subtotals": dict(roll.subtotals)} if roll.subtotals else {}


def _blow(blow: Blow) -> Json:
    name = blow.rolled.strike.name
    return {"name": name, "to_hit": _to_hit(blow), "outcome": blow.outcome, "damage": blow.damage}


def _to_hit(blow: Blow) -> int | None:
    check = blow.rolled.check
    return check.total if check and isinstance(blow.rolled.strike, Attack) else None
