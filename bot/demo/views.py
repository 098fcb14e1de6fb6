"""Messages and forms as the page draws them: Discord's components, with HTML for markdown."""

from io import BytesIO
from typing import Any, TypeAlias
from urllib.parse import urlencode

from discord import ComponentType, MessageFlags
from PIL import Image
from simcord import MemberActor
from simcord.backend.models import Message

from bot.demo.channel import Channel
from bot.demo.to_html import to_html

Json: TypeAlias = dict[str, Any]


def message_view(channel: Channel, message: Message, viewer: MemberActor) -> Json:
    cause = message.interaction_metadata or {}
    asker = int(cause["user"]["id"]) if cause else None
    parts = list(message.components)
    if not message.flags & MessageFlags.components_v2.flag:
        parts = [*_plain_parts(message), *parts]
    return {
        "id": str(message.id),  # too large for a JavaScript number
        "time": message.timestamp,
        "asker": channel.names.get(asker or 0),
        "command": cause.get("name"),  # without its options, which may be secret
        "private": message.is_ephemeral,
        "thinking": bool(message.flags & MessageFlags.loading.flag),
        "spoken": message.tts,
        "pings": viewer.id in message.ping_user_ids,
        "parts": [_part(channel, part) for part in parts],
    }


def form_view(channel: Channel, form: Json) -> Json:
    return {"title": form["title"], "parts": [_part(channel, part) for part in form["components"]]}


def _plain_parts(message: Message) -> list[Json]:
    """A plain message's text and files, as the components that look the same."""
    parts: list[Json] = []
    if message.content:
        parts.append({"type": ComponentType.text_display.value, "content": message.content})
    for file in message.attachments:
        if file["content_type"].startswith("image/"):
            item = {"media": file, "description": file["description"]}
            parts.append({"type": ComponentType.media_gallery.value, "items": [item]})
        else:
            kind = ComponentType.file.value
            parts.append({"type": kind, "file": file, "name": file["filename"], "size": file["size"]})
    return parts


def _part(channel: Channel, component: Json) -> Json:
    kind = ComponentType(component["type"])
    part: Json = component | {"type": kind.name}
    if "components" in part:
        part["components"] = [_part(channel, child) for child in part["components"]]
    for only_child in part.keys() & {"accessory", "component"}:
        part[only_child] = _part(channel, part[only_child])
    match kind:
        case ComponentType.text_display:
            part["html"] = to_html(part.pop("content"), channel.names)
        case ComponentType.media_gallery:
            part["items"] = [_picture(channel, item) for item in part["items"]]
        case ComponentType.thumbnail:
            part |= _picture(channel, part)
        case ComponentType.file:
            part["address"] = _address(part.pop("file")["url"])
        case ComponentType.user_select:
            part["options"] = [{"label": name, "value": name} for name in channel.players]
    return part


def _picture(channel: Channel, item: Json) -> Json:
    """Its size lets the page leave room, so that nothing moves when it loads."""
    url = item["media"]["url"]
    data = channel.attachment(url)
    width, height = Image.open(BytesIO(data)).size if data else (0, 0)
    return {"address": _address(url), "alt": item.get("description") or "", "width": width, "height": height}


def _address(url: str) -> str:
    return "/attachment?" + urlencode({"url": url})
