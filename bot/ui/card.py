"""A reply, before it is Discord's or the terminal's."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.ui.charts.panels import Panel
from bot.ui.taps import Tap

MAX_TEXT = 4000
SPARE = 150  # characters, for a sealed roll's number
MAX_PLAIN_TEXT = 2000
MAX_BUTTON_LABEL = 80
BUTTONS_IN_A_ROW = 5
MAX_MENU_ENTRIES = 25


class Colour(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x3BA55D
    GOLD = 0xF0B232
    BAD = 0xED4245
    QUIET = 0x80848E


class Button(Struct, frozen=True):
    label: str
    tap: Tap
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class MenuEntry(Struct, frozen=True):
    label: str
    value: str
    note: str | None = None
    chosen: bool = False


class Menu(Struct, frozen=True):
    prompt: str
    tap: Tap
    entries: tuple[MenuEntry, ...]
    most: int = 1  # entries that can be chosen at once


class Field(Struct, frozen=True):
    label: str  # up to 45 characters
    example: str | None = None
    text: str | None = None  # what it starts with
    required: bool = True
    long: bool = False


class Form(Struct, frozen=True):
    title: str  # up to 45 characters
    tap: Tap
    fields: tuple[Field, ...]


class Picture(Struct, frozen=True):
    png: bytes
    description: str  # for people who cannot see it


class Card(Struct, frozen=True):
    """Discord takes 40 components: the frame, its text, a picture, a file, and each row, button and menu."""

    text: str  # Discord's markdown
    colour: Colour = Colour.PLAIN
    buttons: tuple[Button, ...] = ()  # five to a row, below `rows`
    panels: tuple[Panel, ...] = ()  # a chart that is yet to be drawn
    picture: Picture | None = None
    file: tuple[str, bytes] | None = None
    rows: tuple[tuple[Button, ...] | Menu, ...] = ()
    # A plain message has no frame, up to 2,000 characters and five rows. Only its text reaches a push
    # notification or is read aloud, so `pings` and `spoken` are for it alone.
    plain: bool = False
    pings: int | None = None  # the one person whose mention notifies them
    spoken: bool = False
    speech: str | None = None  # what to read aloud about its rolls, if their totals are not the point

    @property
    def room(self) -> int:
        """The most characters that its text may have."""
        return MAX_PLAIN_TEXT if self.plain else MAX_TEXT

    def followed_by(self, line: "Card") -> "Card":
        """That line with this card's next steps, which the newest message must have."""
        rows = (row for row in (*self.rows, self.buttons) if not isinstance(row, Menu))
        kept = (tuple(replace(b, tap=tap) for b in row if (tap := b.tap.carried())) for row in rows)
        return replace(line, rows=tuple(filter(None, kept)))


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def first_that_fits(versions: Iterable[str], limit: int = MAX_TEXT) -> str:
    """Takes ever shorter versions of a text. The last is used whatever its length."""
    text = ""
    for text in versions:
        if length(text) <= limit:
            break
    return text


def lines(*texts: str | None) -> str:
    return "\n".join(text for text in texts if text)


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(text for text in texts if text)
