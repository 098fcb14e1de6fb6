"""What a fight adds to the reply to a plain roll."""

from msgspec.structs import replace

from bot.features.fights.actions.plain_rolls import Beside
from bot.features.fights.cards.buttons import Apply, next_steps
from bot.features.fights.cards.change_cards import told, undo_button
from bot.ui.card import Button, Card, lines


def with_fight(card: Card, roll: int, beside: Beside) -> Card:
    if beside.counted:
        steps = next_steps(beside.state, *undo_button(beside.counted))
        return replace(card, text=lines(card.text, told(beside.counted)), buttons=steps)
    apply = (Button("Apply", Apply(roll), "success"),) * beside.can_be_applied
    return replace(card, rows=(*card.rows, card.buttons), buttons=(*apply, *next_steps(beside.state)))
