"""One roll of damage that several targets save against, each with a roll of its own."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.engine.rolled import Roll
from bot.engine.tree import Comparison, Expression, Node, Number, Save, Strike, Turn


def saving_rolls(expression: Expression) -> list[tuple[Node, int]]:
    """Each with its DC, and with repeats written out."""
    return [
        (strike.saving_roll, strike.dc)
        for strike in _strikes(expression)
        if isinstance(strike, Save) and strike.saving_roll
    ]


def without_saving_rolls(expression: Expression) -> Expression:
    if not isinstance(turn := expression.total, Turn):
        return expression
    strikes = (replace(each, saving_roll=None) if isinstance(each, Save) else each for each in turn.strikes)
    return replace(expression, total=replace(turn, strikes=tuple(strikes)))


def tests(expressions: Sequence[Expression], name: str) -> list[Expression]:
    """What one target rolls."""
    return [test(roll, dc, name) for expression in expressions for roll, dc in saving_rolls(expression)]


def test(roll: Node, dc: int, name: str) -> Expression:
    return Expression(roll, Comparison(">=", Number(dc)), f"save: {name}")


def met_by(rolls: Sequence[Roll], expressions: Sequence[Expression], tested: Iterable[Roll]) -> list[Roll]:
    """The shared rolls with one target's saving rolls put back where `expressions` had them."""
    checks = (replace(roll, expression=Expression(roll.expression.total)) for roll in tested)

    def met(roll: Roll, expression: Expression) -> Roll:
        if not roll.turn:
            return roll
        strikes = [
            replace(rolled, check=next(checks)) if isinstance(strike, Save) and strike.saving_roll else rolled
            for rolled, strike in zip(roll.turn.strikes, _strikes(expression), strict=True)
        ]
        return replace(roll, turn=replace(roll.turn, strikes=strikes))

    return list(map(met, rolls, expressions))


def _strikes(expression: Expression) -> list[Strike]:
    turn = expression.total
    return [each for each in turn.strikes for _ in range(each.times)] if isinstance(turn, Turn) else []
