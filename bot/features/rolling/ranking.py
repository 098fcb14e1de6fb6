"""How good a roll was."""

from collections.abc import Sequence

from bot.engine.chances import odds_within
from bot.engine.rolled import Roll
from bot.engine.tree import Expression
from bot.features.rolling.details import details_card, separate_rolls
from bot.ui.card import Card

_RANKED = 10  # different expressions


def details(rolls: Sequence[Roll]) -> Card:
    nodes = list(dict.fromkeys(part.expression.total for roll in rolls for part in separate_rolls(roll)))[
        :_RANKED
    ]
    return details_card(rolls, {node: odds_within(Expression(node), 0.5 / len(nodes)) for node in nodes})
