"""Cards and forms as Discord's components."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zlib import crc32

import discord
from discord import ComponentType, ui

from bot.ui.as_json import Json
from bot.ui.card import BUTTONS_IN_A_ROW, Button, Card, Form, Menu, cut

_PICTURE = "picture.png"
_MAX_DESCRIPTION = 1024


class _CardView(ui.LayoutView):
    """Taps are routed by id, so a view is only its JSON. discord.py's items are slow to build."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._card = card
        self.stop()  # so that discord.py does not remember it

    def has_components_v2(self) -> bool:
        return not self._card.plain

    def to_components(self) -> list[Json]:
        return components(self._card)


def components(card: Card) -> list[Json]:
    rows = [{"type": ComponentType.action_row.value, "components": row} for row in _rows(card)]
    return rows if card.plain else [_frame(card), *rows]


def message(card: Card) -> dict[str, Any]:
    """The arguments for sending it."""
    files = [(_PICTURE, card.picture.png) if card.picture else None, card.file]
    parts: dict[str, Any] = {
        "files": [discord.File(BytesIO(data), name) for name, data in filter(None, files)]
    }
    if not card.plain:
        return parts | {"view": _CardView(card)}
    if card.pings:
        parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(card.pings)])
    return parts | {"content": card.text, "view": _CardView(card), "tts": card.spoken}


def edit(card: Card) -> dict[str, Any]:
    """The arguments for putting it in another message's place."""
    parts = message(card)
    return {"content": parts.get("content"), "view": parts["view"], "attachments": parts["files"]}


def text_of(posted: discord.Message) -> str:
    frames = (each for each in posted.components if isinstance(each, discord.Container))
    texts = (each for frame in frames for each in frame.children if isinstance(each, discord.TextDisplay))
    return "\n".join(each.content for each in texts) or posted.content


def modal(form: Form, interaction: int) -> ui.Modal:
    """A phone refills a form from the last one that had its id, so each has a serial before its tap."""
    made = ui.Modal(title=form.title, custom_id=f"{crc32(str(interaction).encode()):x}/{form.tap.id}")
    for place, field in enumerate(form.fields):
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(place),
            placeholder=field.example,
            default=field.text,
            required=field.required,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        )
        made.add_item(ui.Label(text=field.label, component=box))
    made.stop()
    return made


def tap_of_form(custom_id: str) -> str:
    return custom_id.partition("/")[2]


def _frame(card: Card) -> Json:
    """A table goes below the picture, which it would otherwise push off a phone's screen."""
    text, fence, rest = card.text.partition("\n```") if card.picture else (card.text, "", "")
    parts: list[Json] = [{"type": ComponentType.text_display.value, "content": text}]
    if card.picture:
        description = cut(card.picture.description, _MAX_DESCRIPTION)
        picture = {"media": {"url": f"attachment://{_PICTURE}"}, "description": description}
        parts.append({"type": ComponentType.media_gallery.value, "items": [picture]})
    if fence:
        parts.append({"type": ComponentType.text_display.value, "content": fence.lstrip() + rest})
    if card.file:
        parts.append({"type": ComponentType.file.value, "file": {"url": f"attachment://{card.file[0]}"}})
    return {"type": ComponentType.container.value, "accent_color": int(card.colour), "components": parts}


def _rows(card: Card) -> Iterator[list[Json]]:
    """Discord refuses a message with an id twice. Such buttons do the same, so the first stands for both."""
    offered: set[str] = set()
    for row in (*card.rows, card.buttons):
        if isinstance(row, Menu):
            yield [_select(row)]
            continue
        buttons = []
        for button in map(_button, row):
            if button["custom_id"] not in offered:
                offered.add(button["custom_id"])
                buttons.append(button)
        for start in range(0, len(buttons), BUTTONS_IN_A_ROW):
            yield buttons[start : start + BUTTONS_IN_A_ROW]


def _button(button: Button) -> Json:
    return {
        "type": ComponentType.button.value,
        "style": discord.ButtonStyle[button.style].value,
        "label": button.label,
        "custom_id": button.tap.id,
    }


def _select(menu: Menu) -> Json:
    options = [
        discord.SelectOption(
            label=entry.label, value=entry.value, description=entry.note, default=entry.chosen
        ).to_dict()
        for entry in menu.entries
    ]
    return {
        "type": ComponentType.select.value,
        "custom_id": menu.tap.id,
        "placeholder": menu.prompt,
        "options": options,
        "min_values": 1,
        "max_values": min(menu.most, len(options)),
    }
