"""The buttons of a Monopoly game, with the keypad for real dice."""

from collections.abc import Iterator

from bot.features.monopoly.state import Board
from bot.ui.card import Button
from bot.ui.taps import Tap

# A throw in one tap: a row for each lower die. A row holds five, so 1+1 is with the last doubles.
_KEYS = ("12 13 14 15 16", "22 23 24 25 26", "33 34 35 36", "44 45 46", "55 56 66 11")


class StartOver(Tap, tag="monopoly-restart"):
    proposal: int


class ThrowDice(Tap, tag="monopoly-roll"):
    step: int
    faces: str | None = None  # of real dice


class GoAhead(Tap, tag="monopoly-anyway"):
    step: int
    faces: str | None
    for_whoever_is_due: bool


class Pay(Tap, tag="monopoly-pay"):
    step: int


class UseCard(Tap, tag="monopoly-card"):
    step: int


class SentToJail(Tap, tag="monopoly-jail"):
    throw_step: int


class Undo(Tap, tag="monopoly-undo"):
    step: int


def keypad(board: Board) -> tuple[tuple[Button, ...], ...]:
    def key(faces: str) -> Button:
        low, high = faces[0], faces[1]
        return Button(
            f"{low}+{high}", ThrowDice(board.now.step, faces), "success" if low == high else "primary"
        )

    return tuple(tuple(map(key, row.split())) for row in _KEYS) if board.has_keypad else ()


def controls(board: Board) -> Iterator[Button]:
    game, step = board.now.game, board.now.step
    if not game.real_dice:
        yield Button("Roll", ThrowDice(step), "secondary" if board.has_keypad else "primary")
    if any(token.in_jail for token in game.order if token.player == game.due or not game.fixed_order):
        yield Button("Pay $50", Pay(step))
        yield Button("Use card", UseCard(step))
    if game.last_mover is not None:
        # A button cannot show a mention, and someone who was only mentioned has no name here.
        place = [token.player for token in game.order].index(game.last_mover) + 1
        name = board.players[game.last_mover].name or f"player {place}"
        yield Button(f"Sent to jail: {name}", SentToJail(board.now.throw_step))
    if board.can_undo:
        yield Button("Undo", Undo(step))
