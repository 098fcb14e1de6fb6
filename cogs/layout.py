"""A card as Discord's message components."""

from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.present.card import Button, Card

_BUTTONS_IN_A_ROW = 5
_PICTURE = "picture.png"


class Layout(discord.ui.LayoutView):
    """Writes the JSON itself. Taps are routed by id, so discord.py's tree of items would only slow a roll."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._card = card
        self.stop()  # or discord.py would remember it

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[dict[str, Any]]:
        card = self._card
        parts = [_component(ComponentType.text_display, content=card.text)]
        if card.picture:
            parts.append(_component(ComponentType.media_gallery, items=[{"media": _link(_PICTURE)}]))
        if card.file:
            parts.append(_component(ComponentType.file, file=_link(card.file[0])))
        buttons = list(map(_button, card.buttons))
        rows = (
            buttons[start : start + _BUTTONS_IN_A_ROW] for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)
        )
        return [
            _component(ComponentType.container, accent_color=int(card.colour), components=parts),
            *(_component(ComponentType.action_row, components=row) for row in rows),
        ]


def attachments(card: Card) -> list[discord.File]:
    files = [(_PICTURE, card.picture) if card.picture else None, card.file]
    return [discord.File(BytesIO(data), name) for name, data in filter(None, files)]


def _button(button: Button) -> dict[str, Any]:
    style = ButtonStyle[button.style].value
    return _component(ComponentType.button, style=style, label=button.label, custom_id=button.action)


def _component(kind: ComponentType, **fields: object) -> dict[str, Any]:
    return {"type": kind.value, **fields}


def _link(filename: str) -> dict[str, str]:
    return {"url": f"attachment://{filename}"}
