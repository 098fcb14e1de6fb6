"""Cards and forms as discord.py's components."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zlib import crc32

import discord
from discord import ui

from bot.ui.card import BUTTONS_IN_A_ROW, Button, Card, Form, Menu, cut

_PICTURE = "picture.png"
_MAX_DESCRIPTION = 1024


def message(card: Card) -> dict[str, Any]:
    """The arguments for sending it. Taps are routed by id, so every view is stopped: none is remembered."""
    files = [(_PICTURE, card.picture.png) if card.picture else None, card.file]
    parts: dict[str, Any] = {
        "files": [discord.File(BytesIO(data), name) for name, data in filter(None, files)]
    }
    if not card.plain:
        return parts | {"view": _framed(card)}
    if card.pings:
        parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(card.pings)])
    return parts | {"content": card.text, "view": _bare(card), "tts": card.spoken}


def edit(card: Card) -> dict[str, Any]:
    """The arguments for putting it in another message's place."""
    parts = message(card)
    return {"content": parts.get("content"), "view": parts["view"], "attachments": parts["files"]}


def text_of(posted: discord.Message) -> str:
    frames = (each for each in posted.components if isinstance(each, discord.Container))
    texts = (each for frame in frames for each in frame.children if isinstance(each, discord.TextDisplay))
    return next((each.content for each in texts), posted.content)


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


def _framed(card: Card) -> ui.LayoutView:
    parts: list[ui.Item[ui.LayoutView]] = [ui.TextDisplay(card.text)]
    if card.picture:
        description = cut(card.picture.description, _MAX_DESCRIPTION)
        picture = discord.MediaGalleryItem(f"attachment://{_PICTURE}", description=description)
        parts.append(ui.MediaGallery(picture))
    if card.file:
        parts.append(ui.File(f"attachment://{card.file[0]}"))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*parts, accent_colour=int(card.colour)))
    for row in _rows(card):
        view.add_item(ui.ActionRow(*row))
    view.stop()
    return view


def _bare(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for place, row in enumerate(_rows(card)):
        for item in row:
            item.row = place
            view.add_item(item)
    view.stop()
    return view


def _rows(card: Card) -> Iterator[list[ui.Item[Any]]]:
    for row in (*card.rows, card.buttons):
        if isinstance(row, Menu):
            yield [_select(row)]
        else:
            for start in range(0, len(row), BUTTONS_IN_A_ROW):
                yield [_button(button) for button in row[start : start + BUTTONS_IN_A_ROW]]


def _button(button: Button) -> ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=button.label, custom_id=button.tap.id, style=style)


def _select(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=entry.label, value=entry.value, description=entry.note, default=entry.chosen
        )
        for entry in menu.entries
    ]
    most = min(menu.most, len(options))
    return ui.Select(custom_id=menu.tap.id, placeholder=menu.prompt, options=options, max_values=most)
