"""An attack, a save or a whole turn: the roll to hit, the outcome, the damage by type, and then the dice."""

from collections.abc import Iterator
from typing import assert_never

from bot.engine.attacks import CRITICAL_HIT, FAILED_SAVE, HIT, MISS, SAVED
from bot.engine.damage import Blow, TurnDamage, settle
from bot.engine.rolled import RolledTurn
from bot.engine.tree import Attack, Save, SureHit
from bot.ui.card import Colour
from bot.ui.markdown import escape
from bot.ui.rolls.faces import typed_amounts, working

MARKS = {HIT: "✅", MISS: "❌", CRITICAL_HIT: "🌟", SAVED: "🛡️", FAILED_SAVE: "✅", None: "🎲"}
TO_HIT = {HIT: "hits", MISS: "misses", CRITICAL_HIT: "is a critical hit", None: "to hit"}


def turn_summary(turn: RolledTurn) -> str:
    """One line with no markdown, such as "19 hits · 11 slashing"."""
    result = settle(turn)
    if len(result.blows) == 1:
        return _verdict(result.blows[0], settle(turn, saved=True).total)
    if any(blow.outcome is None for blow in result.blows):
        amount = _amount(result.total, result.by_type)
        # With both forms of `once` rolled, a miss can raise the total by leaving it to a critical hit.
        return f"{amount} if the rest land too" if turn.once and turn.once_critical else f"Up to {amount}"
    attacks = [blow.outcome != MISS for blow in result.blows if isinstance(blow.rolled.strike, Attack)]
    landed = f"{sum(attacks)} of {len(attacks)} hit · " if attacks else ""
    return landed + _amount(result.total, result.by_type)


def turn_lines(turn: RolledTurn, most: int, beside: str = "") -> Iterator[str]:
    """With up to `most` dice of each pool. `beside` ends the heading."""
    result = settle(turn)
    first, *others = result.blows
    yield f"## {'' if others else _mark(first)}{turn_summary(turn)}{beside}"
    if len(by_type := result.by_type) > 1:
        yield f"**{typed_amounts(by_type)}**"
    if others:
        yield from _rows(turn, result, most)
    else:
        yield from (f"{what[0].upper()}{what[1:]} {dice}" for what, dice in _dice(first, most))


def every_blow(turn: RolledTurn) -> str | None:
    """Each roll to hit or to save and its damage, for a turn too long to give each a row."""
    if len(blows := settle(turn).blows) == 1:
        return None
    rolled = (f"{blow.rolled.check.total}→" if blow.rolled.check else "" for blow in blows)
    dealt = ("miss" if blow.outcome == MISS else blow.damage for blow in blows)
    return "Roll→damage: " + ", ".join(f"{roll}{damage}" for roll, damage in zip(rolled, dealt, strict=True))


def turn_colour(turn: RolledTurn) -> Colour:
    outcomes = {blow.outcome for blow in settle(turn).blows}
    if CRITICAL_HIT in outcomes:
        return Colour.GOLD
    if outcomes == {MISS}:
        return Colour.BAD
    return Colour.GOOD if outcomes & {HIT, FAILED_SAVE} else Colour.PLAIN


def _rows(turn: RolledTurn, result: TurnDamage, most: int) -> Iterator[str]:
    # Until it is known which attack lands first, the extra damage belongs to none of them.
    adrift = any(blow.once and blow.outcome is None for blow in result.blows)
    shown = RolledTurn(turn.strikes) if adrift else turn
    if_saved = settle(shown, saved=True).blows
    for blow, saved in zip(settle(shown).blows, if_saved, strict=True):
        name = f"{escape(name)}: " if (name := blow.rolled.strike.name) else ""
        yield f"{_mark(blow)}{name}**{_verdict(blow, saved.damage)}**"
        if most:
            yield "-# " + " · ".join(f"{what} {dice}" for what, dice in _dice(blow, most))
    for extra, case in ((turn.once, ""), (turn.once_critical, ", if it is critical")):
        if adrift and extra:
            yield f"On the first to land{case}: **{extra.total} more**"
            if most:
                yield f"-# {working(extra, most)}"


def _mark(blow: Blow) -> str:
    return f"{MARKS[blow.outcome]} "


def _verdict(blow: Blow, if_saved: int) -> str:
    check, damage = blow.rolled.check, _amount(blow.damage, blow.by_type)
    match strike := blow.rolled.strike:
        case Attack():
            assert check
            to_hit = f"{check.total} {TO_HIT[blow.outcome]}"
            return to_hit if blow.outcome == MISS else f"{to_hit} · {damage}"
        case Save():
            if blow.outcome is None:
                return f"{damage} · {if_saved or 'none'} on a save"
            assert check
            return f"{check.total} {'saves' if blow.outcome == SAVED else 'fails the save'} · {damage}"
        case SureHit():
            return damage
        case _:
            assert_never(strike)


def _amount(damage: int, by_type: dict[str | None, int]) -> str:
    only = next(iter(by_type)) if len(by_type) == 1 else None
    return f"{damage or 'no'} {only or 'damage'}"


def _dice(blow: Blow, most: int) -> Iterator[tuple[str, str]]:
    """What each roll was for, and its dice."""
    if not most:
        return
    rolled, strike = blow.rolled, blow.rolled.strike
    if isinstance(strike, Attack) and rolled.check:
        if rolled.natural == 1 or (blow.outcome == CRITICAL_HIT and not strike.always_crit):
            why = f", a natural {rolled.natural}"
        else:
            why = "" if strike.ac is None else f", against AC\u00a0{strike.ac}"
        yield "to hit", working(rolled.check, most) + why
    if isinstance(strike, Save):
        save, dc = f"{(strike.ability or '').title()} save".lstrip(), f"DC\u00a0{strike.dc}"
        yield save, f"{working(rolled.check, most)}, against {dc}" if rolled.check else dc
    if rolled.damage and blow.outcome != MISS:
        halved = isinstance(strike, Save) and strike.half and blow.outcome == SAVED
        change = f" = {rolled.damage.total}, halved" if halved else ""
        change += ", dice doubled" if rolled.critical else ""
        yield "damage", working(rolled.damage, most) + change
    if blow.once:
        yield "once a turn", working(blow.once, most)
