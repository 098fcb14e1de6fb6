"""What `adv`, `dis`, `crit`, a repeat, and extra dice to hit or to damage do to a roll that has been read."""

from collections.abc import Callable, Collection
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.rewriting import add, critical, each_pool, each_strike
from bot.engine.tree import (
    D20,
    Attack,
    Comparison,
    Dice,
    Expression,
    Keep,
    Node,
    Part,
    Save,
    Strike,
    SystemRoll,
    Turn,
    Typed,
    pools,
)
from bot.errors import Refusal
from bot.text import MAX_LABEL, one_line

S = TypeVar("S", bound=Strike)
P = TypeVar("P", bound=Part)

_NEEDS_A_D20 = (
    "`adv` and `dis` need a single d20 that does not explode. "
    "For other dice, keep the higher or lower yourself, as in `2d12kh1` or `2d12kl1`."
)


def apply_keywords(expression: Expression, words: Collection[str]) -> Expression:
    advantage, disadvantage = (any(word.startswith(stem) for word in words) for stem in ("adv", "dis"))
    if advantage or disadvantage:
        expression = _with_edge(expression, advantage - disadvantage)
    if "crit" not in words:
        return expression
    if isinstance(expression.total, Turn):
        return each_attack(expression, lambda attack: replace(attack, always_crit=True), "`crit`")
    return replace(expression, total=critical(expression.total))


def adjusted(
    parts: list[Part], *, advantage: bool = False, disadvantage: bool = False, bonus: Node | None = None
) -> list[Part]:
    """Each attack and each check with a d20, changed. Damage, and the target's saves, stay as they are."""

    def change(expression: Expression) -> Expression:
        if not rolls_a_d20(expression):
            return expression
        if advantage or disadvantage:
            expression = on_d20_rolls(expression, lambda node: _edged(node, advantage - disadvantage))
        return on_d20_rolls(expression, lambda node: add([node, bonus])) if bonus else expression

    if (advantage or disadvantage or bonus) and not any(rolls_a_d20(part.expression) for part in parts):
        raise Refusal("That roll has no attack and no single d20 to give advantage or a bonus to.")
    return [replace(part, expression=change(part.expression)) for part in parts]


def is_check(node: Node) -> bool:
    """Whether its one d20 pool comes down to a single die, as in a roll to hit, a save or a skill check."""
    d20s = [pool for pool in pools(node) if pool.die == D20]
    return len(d20s) == 1 and d20s[0].kept == 1 and not d20s[0].explode


def rolls_a_d20(expression: Expression) -> bool:
    """Whether the roller has an attack or a check to make."""
    if isinstance(expression.total, Turn | SystemRoll):
        return bool(strikes_in(expression, Attack))
    return is_check(expression.total)


def strikes_in(expression: Expression, kind: type[S]) -> list[S]:
    strikes = expression.total.strikes if isinstance(expression.total, Turn) else ()
    return [strike for strike in strikes if isinstance(strike, kind)]


def on_d20_rolls(expression: Expression, change: Callable[[Node], Node]) -> Expression:
    """With each roll to hit changed, or else the total."""
    if isinstance(expression.total, Turn):
        return each_attack(expression, lambda attack: replace(attack, to_hit=change(attack.to_hit)), "That")
    return replace(expression, total=change(expression.total))


def each_attack(expression: Expression, change: Callable[[Attack], Attack], what: str) -> Expression:
    if not rolls_a_d20(expression):
        raise Refusal(f"{what} belongs to an attack, and this has no roll to hit.")
    return each_strike(expression, lambda strike: change(strike) if isinstance(strike, Attack) else strike)


def repeated(part: P, times: int) -> P:
    """A turn's strikes repeat within it, so that their damage adds up."""
    if not isinstance(part.expression.total, Turn):
        return replace(part, times=part.times * times)
    return replace(part, expression=each_strike(part.expression, lambda s: replace(s, times=s.times * times)))


def relabelled(part: P, *labels: str | None) -> P:
    label = one_line(", ".join(dict.fromkeys(filter(None, labels))), MAX_LABEL)
    return replace(part, expression=replace(part.expression, label=label or None))


def joined(nodes: list[Node]) -> Node:
    """Their sum, in which numbers after the last damage type join it: `8d6 fire + 4` is all fire."""
    terms = list(add(nodes).terms)
    if typed := [place for place, term in enumerate(terms) if isinstance(term, Typed)]:
        last, *flat = terms[typed[-1] :]
        if isinstance(last, Typed) and flat and not pools(add(flat)):
            terms[typed[-1] :] = [replace(last, operand=add([last.operand, *flat]))]
    return terms[0] if len(terms) == 1 else add(terms)


def untyped(node: Node) -> Node:
    return joined([term.operand if isinstance(term, Typed) else term for term in add([node]).terms])


def _with_edge(expression: Expression, edge: int) -> Expression:
    """`edge` is 1 for advantage, -1 for disadvantage, and 0 for both."""
    total, test = expression.total, expression.test
    if isinstance(total, Turn) and not rolls_a_d20(expression):
        return each_strike(expression, lambda strike: _saved_with_edge(strike, edge))
    if isinstance(test, Comparison) and any(pool.die == D20 for pool in pools(test.target)):
        if any(pool.die == D20 for pool in pools(total)):
            raise Refusal(_NEEDS_A_D20)
        return replace(expression, test=replace(test, target=_edged(test.target, edge)))
    return on_d20_rolls(expression, lambda node: _edged(node, edge))


def _saved_with_edge(strike: Strike, edge: int) -> Strike:
    if not isinstance(strike, Save):
        return strike
    if not strike.saving_roll:
        raise Refusal("`adv` and `dis` need the target's roll, as in `8d6 save d20+2 adv dc 15 half`.")
    return replace(strike, saving_roll=_edged(strike.saving_roll, edge))


def _edged(node: Node, edge: int) -> Node:
    """Advantage does not stack, and cancels with disadvantage, also where the dice have one already."""

    def change(pool: Dice) -> Node:
        had = 0 if pool.count == 1 or not pool.keep else 1 if pool.keep.keeps_high else -1
        if pool.die != D20 or (edge and had == edge):
            return pool
        if had or not edge:
            return replace(pool, count=1, keep=None)
        return replace(pool, count=2, keep=Keep(1, edge > 0, drop=False))

    if not is_check(node):
        raise Refusal(_NEEDS_A_D20)
    return each_pool(node, change)
