"""A picture of the board, with a chance on every square."""

import re
from collections.abc import Collection, Sequence
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

from bot.features.monopoly.squares import COLOURS, GO_TO_JAIL, IN_JAIL, JUST_VISITING, Edition, name_of
from bot.ui.card import Picture
from bot.ui.numbers import fixed

_CELL, _CELLS, _STRIP = 92, 11, 14
_BACKGROUND, _COLD, _HOT, _INK, _FAINT, _GOLD = (
    "#2b2d31",
    "#35373c",
    "#4752c4",
    "#ffffff",
    "#b5bac1",
    "#f0b232",
)
_PAINT = ("#955436", "#aae0fa", "#d93a96", "#f7941d", "#ed1b24", "#fef200", "#1fb25a", "#2f6fe0")
_STRIPS = {
    square: paint for paint, squares in zip(_PAINT, COLOURS.values(), strict=True) for square in squares
}
_UNTELLING = re.compile(
    r"^(?:First|Second|Third|The|Just) |Community | (?:Avenue|Street|Road|Square|Gardens|Islington|Company)"
    r"| Station| Railroad|(?<=es) Place"
)


def board_picture(
    shares: Sequence[float],
    edition: Edition,
    heading: Sequence[str],
    start: int | None,
    targets: Collection[int],
) -> Picture:
    """The last of `shares` is that of In Jail. `heading` is a large line and then smaller ones."""
    side = _CELL * _CELLS
    image = Image.new("RGB", (side, side), _BACKGROUND)
    pen = ImageDraw.Draw(image)
    hottest = max(shares[:IN_JAIL])
    for square, share in enumerate(shares):
        left, top = _corner(square)
        box = (left + 2, top + 2, left + _CELL - 3, top + _CELL - 3)
        pen.rectangle(box, _heat(min(share / hottest, 1)))
        if square in _STRIPS:
            pen.rectangle((*box[:3], top + _STRIP), _STRIPS[square])
        if square in targets or square == start:
            pen.rectangle(box, outline=_GOLD if square in targets else _INK, width=5)
        middle = left + _CELL // 2
        _write(pen, (middle, top + 29), _UNTELLING.sub("", name_of(square, edition)), 20, _CELL - 16, _INK)
        if square != GO_TO_JAIL:
            _write(pen, (middle, top + 62), _figure(share), 38, _CELL - 12, _INK if share else _FAINT)
    key = ["Each square's chance, in %", *(["A white frame is the start"] if start is not None else [])]
    room = side - 4 * _CELL
    _write(pen, (side // 2, 380), heading[0], 110, room, _GOLD if targets else _INK)
    for row, line in enumerate(heading[1:]):
        _write(pen, (side // 2, 480 + 54 * row), line, 42, room, _INK)
    for row, line in enumerate(key):
        _write(pen, (side // 2, 700 + 44 * row), line, 34, room, _FAINT)
    png = BytesIO()
    image.save(png, "PNG")
    likeliest = sorted(range(len(shares)), key=lambda square: -shares[square])[:5]
    tops = ", ".join(f"{name_of(square, edition)} {_figure(shares[square])}%" for square in likeliest)
    return Picture(png.getvalue(), f"The board, with the chance on each square. The highest are {tops}.")


def _corner(square: int) -> tuple[int, int]:
    """Go is at the bottom right, and In Jail just inside its own corner."""
    if square == IN_JAIL:
        left, top = _corner(JUST_VISITING)
        return left + _CELL, top - _CELL
    side, along = divmod(square, 10)
    column, row = ((10 - along, 10), (0, 10 - along), (along, 0), (10, along))[side]
    return column * _CELL, row * _CELL


def _heat(warmth: float) -> tuple[int, ...]:
    ends = zip(ImageColor.getrgb(_COLD), ImageColor.getrgb(_HOT), strict=True)
    return tuple(round(cold + (hot - cold) * warmth**2) for cold, hot in ends)


def _figure(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1"
    return fixed(100 * share, 1) if share else "0"


def _write(
    pen: ImageDraw.ImageDraw, middle: tuple[int, int], text: str, size: float, room: int, ink: str
) -> None:
    """In smaller type if need be."""
    size = min(size, size * room / ImageFont.load_default(size).getlength(text))
    pen.text(middle, text, ink, ImageFont.load_default(size), anchor="mm")
