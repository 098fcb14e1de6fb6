"""The keys of a keypad for one die."""

from collections.abc import Callable
from math import ceil

from bot.engine.tree import Die
from bot.ui.card import BUTTONS_IN_A_ROW, Button
from bot.ui.taps import Tap


def keys(die: Die, tap_for: Callable[[int], Tap]) -> tuple[tuple[Button, ...], ...]:
    """One for each face, in rows of even length."""
    buttons = tuple(Button(str(face), tap_for(face), "primary") for face in dict.fromkeys(die.faces))
    across = ceil(len(buttons) / ceil(len(buttons) / BUTTONS_IN_A_ROW))
    return tuple(buttons[start : start + across] for start in range(0, len(buttons), across))
