"""A tray of one-tap rolls."""

from msgspec.structs import replace

from bot.engine.notation import written
from bot.features.rolling.saved_cards import tip_line
from bot.features.rolling.trays import TrayButton
from bot.ui.card import MAX_BUTTON_LABEL, Button, Card, cut, lines
from bot.ui.taps import Tap

_MOST_TIPS = 3


class TrayRoll(Tap, tag="tray"):
    counts_every_time = True

    place: int
    key: str


def tray_card(buttons: list[TrayButton]) -> Card:
    tips = list(dict.fromkeys(tip_line(tip) for button in buttons for tip in button.tips))
    return Card(
        lines("### 🎲 Dice tray", "Anyone can tap to roll. Pin this to keep it at hand.", *tips[:_MOST_TIPS]),
        buttons=tuple(
            Button(label, TrayRoll(place, button.key))
            for place, (button, label) in enumerate(zip(buttons, _labels(buttons), strict=True))
        ),
    )


def _labels(buttons: list[TrayButton]) -> list[str]:
    """Different rolls of one name get their dice after it, or if those are cut, their place before it."""
    labels = [_name(button) or _dice(button) for button in buttons]
    for place in _alike(buttons, labels):
        labels[place] = f"{_name(buttons[place])} {_dice(buttons[place])}".strip()
    for place in _alike(buttons, labels):
        labels[place] = f"{place + 1}. {labels[place]}"
    return [cut(label, MAX_BUTTON_LABEL) for label in labels]


def _alike(buttons: list[TrayButton], labels: list[str]) -> list[int]:
    shown = [
        (cut(label, MAX_BUTTON_LABEL), button.parts) for label, button in zip(labels, buttons, strict=True)
    ]
    return [
        place
        for place, (label, parts) in enumerate(shown)
        if any(label == other and parts != others for other, others in shown)
    ]


def _name(button: TrayButton) -> str:
    return button.called or ", ".join(dict.fromkeys(filter(None, (p.expression.label for p in button.parts))))


def _dice(button: TrayButton) -> str:
    return written(replace(part, expression=replace(part.expression, label=None)) for part in button.parts)
