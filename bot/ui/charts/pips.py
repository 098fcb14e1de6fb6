"""A picture of two six-sided dice. The Unicode dice are too small to read on a phone."""

from functools import cache
from io import BytesIO

from bot.ui.card import Picture

_SIDE, _GAP = 96, 16
_OVERSAMPLING = 3  # Pillow does not smooth edges, so draw large and shrink
_CENTRE, _DIAGONAL, _CROSSING, _SIDES = [(0, 0)], [(-1, 1), (1, -1)], [(-1, -1), (1, 1)], [(-1, 0), (1, 0)]


@cache  # 36 throws
def two_dice(first: int, second: int) -> Picture:
    from PIL import Image, ImageDraw  # only a Monopoly table waits for it

    side, gap = _SIDE * _OVERSAMPLING, _GAP * _OVERSAMPLING
    image = Image.new("RGBA", (2 * side + gap, side))
    pen = ImageDraw.Draw(image)
    for left, face in ((0, first), (side + gap, second)):
        pen.rounded_rectangle(
            (left, 0, left + side - 1, side - 1), side / 6, "#fffdf7", "#80848e", side // 48
        )
        for across, down in _pips(face):
            pen.circle(
                (left + side * (0.5 + 0.25 * across), side * (0.5 + 0.25 * down)), side / 10.5, "#1e1f22"
            )
    png = BytesIO()
    image.reduce(_OVERSAMPLING).save(png, "PNG")
    return Picture(png.getvalue(), f"Two dice, showing {first} and {second}")


def _pips(face: int) -> list[tuple[int, int]]:
    return _CENTRE * (face % 2) + _DIAGONAL * (face >= 2) + _CROSSING * (face >= 4) + _SIDES * (face == 6)
