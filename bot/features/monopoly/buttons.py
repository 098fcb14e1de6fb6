"""The buttons of a Monopoly game, with the keypad for real dice."""

from collections.abc import Iterator

from bot.features.monopoly.state import Board
from bot.table.guest_cards import claim_buttons
from bot.table.stored.players import Player
from bot.ui.card import Button
from bot.ui.taps import Tap

# A throw in one tap: a row for each lower die. A row holds five, so 1+1 is with the last doubles.
_KEYS = ("12 13 14 15 16", "22 23 24 25 26", "33 34 35 36", "44 45 46", "55 56 66 11")


class StartOver(Tap, tag="monopoly-restart"):
    proposal: int


class CarryOn(Tap, tag="monopoly-status"):
    """Posts the running game's card."""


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


class UndoStep(Tap, tag="monopoly-undo"):
    step: int


class UndoAnyway(Tap, tag="monopoly-undo-anyway"):
    step: int


class NotPlaying(Tap, tag="monopoly-bystander"):
    player: int


class EndGame(Tap, tag="monopoly-end"):
    step: int


class Resume(Tap, tag="monopoly-resume"):
    step: int


def button_rows(board: Board, *guests: Player | None) -> tuple[tuple[Button, ...], ...]:
    """A chat grows upwards, so the buttons that come and go are on top, and the rest stay under the thumb."""
    game, step = board.now.game, board.now.step
    rows = [(*_changing_buttons(board), *claim_buttons(*guests))]
    if board.has_keypad:
        rows += [tuple(_key(step, faces) for faces in row.split()) for row in _KEYS]
    if not game.real_dice:
        rows.append((Button("Roll", ThrowDice(step), "secondary" if board.has_keypad else "primary"),))
    return tuple(rows)


def _key(step: int, faces: str) -> Button:
    low, high = faces[0], faces[1]
    return Button(f"{low}+{high}", ThrowDice(step, faces), "success" if low == high else "primary")


def _changing_buttons(board: Board) -> Iterator[Button]:
    game, step = board.now.game, board.now.step
    if (due := game.token(game.due)) and due.in_jail:
        yield Button("Pay $50", Pay(step))
        yield Button("Use card", UseCard(step))
    if game.last_mover is not None:
        # A button cannot show a mention, and someone who was only mentioned has no name here.
        place = [token.player for token in game.order].index(game.last_mover) + 1
        name = board.players[game.last_mover].name or f"player {place}"
        yield Button(f"Sent to jail: {name}", SentToJail(board.now.throw_step))
    yield Button("Undo", UndoStep(step)) if board.can_undo else Button("End game", EndGame(step))
    if board.seated_by_roll and board.actor:
        yield Button("Not playing", NotPlaying(board.actor))
