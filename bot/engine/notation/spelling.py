"""A tree as text. The canonical reading parses back to the same tree.

Databases and posted buttons hold readings, so `recall` must read every spelling that was ever written.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import assert_never

from bot.engine.notation.asides import TYPE, is_plain
from bot.engine.notation.events.clauses import event_words
from bot.engine.notation.scanner import SIGNS, fold
from bot.engine.rewriting import add
from bot.engine.tree import (
    Attack,
    Between,
    Comparison,
    Dice,
    Die,
    Event,
    Expression,
    Extreme,
    Group,
    Keep,
    Negate,
    Node,
    Number,
    OneOf,
    Part,
    Product,
    Quotient,
    Save,
    Strike,
    Sum,
    SureHit,
    SystemRoll,
    Trigger,
    Turn,
    Typed,
    pools,
)

# Many games read these with a die for each digit, so a die that really has so many sides lists its faces.
DIGIT_DICE = {"d44": "d4*10+d4", "d66": "d6*10+d6", "d88": "d8*10+d8", "d666": "d6*100+d6*10+d6"}


@lru_cache(maxsize=512)  # a roll needs its reading for the history, the tallies and the reply
def reading(dice: Expression | Node) -> str:
    """Without the label."""
    if not isinstance(dice, Expression):
        text = spell(dice, _pool)
        # A leading -d20 is disadvantage in other bots, and the parser would ask.
        return "-1" + text[1:] if text.startswith("-d") else text
    total = f"({reading(dice.total)})" if could_count_dice(dice) else reading(dice.total)
    gap = " " if re.search("[!<>=]", total) else ""  # a sign that touches "!" would be its trigger
    match dice.test:
        case None:
            return total
        case Comparison(sign, target):
            return f"{total}{gap}{sign}{gap}{spell(target, _pool)}"
        case OneOf(totals):
            return f"{total}{gap}={gap}{','.join(map(str, totals))}"
        case Between(low, high):
            return f"{total} between {low} and {high}"
        case Event(condition, _, rolled):
            if rolled:
                total = reading(Expression(dice.total, Comparison(SIGNS[condition[0][0].words], rolled)))
            return f"{total} {event_words(dice.test)}"
        case _:
            assert_never(dice.test)


def could_count_dice(roll: Expression) -> bool:
    """Whether its test is one that other bots make of each die, as Roll20 does for `5d10>7`."""
    match roll:
        case Expression(Dice(counting=None) as pool, Comparison(sign, Number(number))):
            top = pool.die.faces[-1]
            if pool.kept < 3:  # two dice are mostly thrown for their total
                is_a_count = sign[0] == ">" or (sign != "=" and top == 20)
                return pool.kept == 2 and is_a_count and 0 < number < top - 1
            if sign[0] == "<":
                return 0 < number < top or number == top < pool.kept
            return number == top > 1 or (sign != "=" and 0 < number < top)
    return False


def written(parts: Iterable[Part]) -> str:
    """A whole command, with its repeats and labels."""
    return "; ".join(map(_part, parts))


def _part(part: Part) -> str:
    text = reading(part.expression)
    if label := part.expression.label:
        text = f"({text}) # {label}" if text.isdecimal() else f"{text} # {label}"  # `70 #` is a repeat
    if isinstance(part.expression.total, Turn):  # where `2#` would make one longer turn
        return "; ".join([text] * part.times)
    return _repeat(part.times) + text


def spell(node: Node, pool: Callable[[Dice], str], gap: str = "", signs: str = "+-*/") -> str:
    """The arithmetic with as few brackets as it needs. `pool` writes each pool, in the order rolled.

    A turn and a system's roll are not arithmetic, and are always written as they are typed.
    """
    plus, minus, times, over = list(signs)

    def write(node: Node, *bracketed: type) -> str:
        match node:
            case _ if isinstance(node, bracketed):
                return f"({write(node)})"
            case Dice():
                return pool(node)
            case Number(value):
                return str(value)
            case Negate(operand):
                return minus + write(operand, Sum, Product, Quotient)
            case Sum() | Typed():
                text = ""
                for (first, *others), word in _by_type(add([node]).terms):
                    text += signed(first, " ") if text else write(first)
                    text += "".join([signed(term, gap) for term in others]) + word
                return text
            case Product(left, right):
                return f"{write(left, Sum)}{gap}{times}{gap}{write(right, Sum, Product, Quotient)}"
            case Quotient(left, right):  # `d8/d10` would ask
                return f"{write(left, Sum)}{gap}{over}{gap}{write(right, Sum, Product, Quotient, Dice)}"
            case Extreme(pick, options):
                return f"{pick}({f',{gap}'.join(map(write, options))})"
            case Group(options, keep):
                return f"{{{f',{gap}'.join(map(write, options))}}}{_keep(keep)}"
            case Turn() | SystemRoll():
                return _turn(node) if isinstance(node, Turn) else node.rule.reading()
            case _:
                assert_never(node)

    def signed(term: Node, gap: str) -> str:
        if isinstance(term, Negate):
            return f"{gap}{minus}{gap}{write(term.operand, Sum)}"
        return f"{gap}{plus}{gap}{write(term)}"

    return write(node)


def _by_type(terms: tuple[Node, ...]) -> list[tuple[tuple[Node, ...], str]]:
    """Runs of terms, each with the word that ends it. `damage` keeps the next type off an untyped run."""
    runs: list[tuple[tuple[Node, ...], str]] = []
    untyped: list[Node] = []
    for term in terms:
        if isinstance(term, Typed):
            runs += [(tuple(untyped), " damage")] if untyped else []
            runs.append((add([term.operand]).terms, f" {term.damage_type}"))
            untyped = []
        else:
            untyped.append(term)
    return [*runs, (tuple(untyped), "")] if untyped else runs


def _turn(turn: Turn) -> str:
    strikes = " & ".join(_repeat(s.times) + _strike(s) + _name(s.name) for s in turn.strikes)
    return f"{strikes} once {_damage(turn.once)}" if turn.once else strikes


def _strike(strike: Strike) -> str:
    damage = _damage(strike.damage)
    match strike:
        case Attack():
            ac = "" if strike.ac is None else f" vs {strike.ac}"
            crits = "" if strike.crit_from == 20 else f" crit>={strike.crit_from}"
            crits += " crit" if strike.always_crit else ""
            return f"{reading(strike.to_hit)}{ac} for {damage}{crits}"
        case Save():
            roll = reading(strike.saving_roll) if strike.saving_roll else None
            effect = "half" if strike.half else "negates"
            return " ".join(filter(None, (damage, strike.ability, "save", roll, f"dc {strike.dc}", effect)))
        case SureHit():
            return damage
        case _:
            assert_never(strike)


def _damage(node: Node) -> str:
    """A bare number would be the start of a label, as in `for 3 goblins`."""
    last = add([node]).terms[-1]
    return reading(node) if pools(node) or isinstance(last, Typed) else f"{reading(node)} damage"


def _name(name: str | None) -> str:
    if not name:
        return ""
    plain = is_plain(fold(name)) and not re.fullmatch(TYPE, fold(name)) and name[0] != "#"
    return f" [{name}]" if plain else f" [# {name}]"


def _repeat(times: int) -> str:
    return f"{times}#" if times > 1 else ""


def _pool(dice: Dice) -> str:
    text = f"d{{1..{dice.die.name[1:]}}}" if dice.die.name in DIGIT_DICE else dice.die.name
    text = text if dice.count == 1 else f"{dice.count}{text}"
    if dice.reroll:
        text += ("ro" if dice.reroll.once else "rr") + _trigger(dice.reroll.on, dice.die).removeprefix("=")
    if explode := dice.explode:
        flags = {"!": explode.compound, "o": explode.once, "p": explode.penetrating}
        text += "!" + "".join(letter for letter, is_set in flags.items() if is_set)
        text += "" if explode.on.low == dice.die.faces[-1] else _trigger(explode.on, dice.die)
    if dice.minimum is not None:
        text += f"mi{dice.minimum}"
    if dice.maximum is not None:
        text += f"ma{dice.maximum}"
    if dice.keep:
        text += _keep(dice.keep)
    if counting := dice.counting:
        text += f"t{counting.success}" + ("" if counting.failure is None else f"f{counting.failure}")
    return text


def _keep(keep: Keep) -> str:
    return f"{'d' if keep.drop else 'k'}{'h' if keep.highest else 'l'}{keep.count}"


def _trigger(on: Trigger, die: Die) -> str:
    if on.low == on.high:
        return f"={on.low}"
    return f"<={on.high}" if on.low == die.faces[0] else f">={on.low}"
