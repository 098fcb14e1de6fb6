"""Draws panels as a PNG that can be read on a phone. Only workers and the terminal import this."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from textwrap import wrap
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.text import shorten
from bot.ui.charts.panels import Panel
from bot.ui.numbers import percent

_BACKGROUND, _INK, _FAINT = "#2b2d31", "#dbdee1", "#4e5058"
_BAR, _GOLD = "#7983f5", "#f0b232"
_CURVES = ((_GOLD, "-"), ("#56b4e9", "--"), ("#f47fb7", "-."), ("#57d9a3", ":"))  # told apart without colour
_MARKERS = "osD^"
_ROW_POINTS, _SMALLEST_FONT = 165, 8  # the height that all rows of lettering share
_SEPARATE_BARS = 60  # more are drawn as one outline, which is faster and has no moiré
_FONT, _AXIS_CHARACTERS = 16, 38
_FEW_BARS = 6  # get a label each, in smaller type if need be
_LINE_HEIGHT = 0.31  # inches, in a heading
_WIDTH, _PANEL_HEIGHT = 6.4, 4.0  # inches: small, so that the lettering stays large when a phone shrinks it


def draw(panels: Sequence[Panel]) -> bytes:
    colours = ("text.color", "axes.labelcolor", "xtick.color", "ytick.color")
    style: dict[Any, Any] = {"font.size": _FONT, "text.parse_math": False, **dict.fromkeys(colours, _INK)}
    with rc_context(style):
        heading = list(_heading_lines(panels[0].heading))
        height = _PANEL_HEIGHT * len(panels) + _LINE_HEIGHT * (len(heading) + 1 if heading else 0)
        share = _PANEL_HEIGHT / height  # of the picture, that one panel takes
        figure = Figure(figsize=(_WIDTH, height), dpi=125, facecolor=_BACKGROUND)
        for row, panel in enumerate(reversed(panels)):
            left, bottom, tall = (0.42, 0.03, 0.71) if panel.style == "rows" else (0.14, 0.18, 0.56)
            axes = figure.add_axes((left, (row + bottom) * share, 0.96 - left, tall * share))
            (_draw_rows if panel.style == "rows" else _draw_panel)(axes, panel)
            _head(axes, panel, left, tall)
        for row, (text, look) in enumerate(heading):
            figure.text(0.025, 1 - (row + 1.2) * _LINE_HEIGHT / height, text, **look)
        png = BytesIO()
        FigureCanvasAgg(figure).print_png(png)  # type: ignore[no-untyped-call]
    return png.getvalue()


def _heading_lines(heading: Sequence[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    for title in heading[:1]:
        look = {"fontsize": 18, "fontweight": "bold", "color": _GOLD}
        yield from ((line, look) for line in wrap(title, 34, max_lines=3, placeholder="…"))
    for text in heading[1:]:
        yield from ((line, {"fontsize": 14}) for line in wrap(text, 52, max_lines=2, placeholder="…"))


def _draw_panel(axes: Axes, panel: Panel) -> None:
    places = range(len(panel.labels))
    edges = [place - 0.5 for place in range(len(places) + 1)]
    for series, colour in ((panel.bars, _BAR), (panel.shaded, _GOLD)):
        if series and len(places) <= _SEPARATE_BARS:
            axes.bar(places, series[1], 0.7 if panel.band else 0.84, color=colour, label=series[0], zorder=2)
        elif series:
            axes.stairs(series[1], edges, fill=True, color=colour, label=series[0], zorder=2)
    for (name, heights), (colour, dashes), marker in zip(panel.curves, _CURVES, _MARKERS, strict=False):
        look: dict[str, Any] = {
            "label": shorten(name, 18),
            "color": colour,
            "ls": dashes,
            "lw": 2.6,
            "zorder": 4,
        }
        if panel.style == "lines":
            axes.plot(places, heights, marker=marker, clip_on=False, **look)
        else:
            axes.stairs(heights, edges, baseline=None, **look)
    for place, leader in enumerate(panel.leaders or ()):
        if leader is not None:
            axes.axvspan(place - 0.5, place + 0.5, color=_CURVES[leader][0], alpha=0.2, lw=0)
    if panel.band:
        lows, highs = zip(*panel.band[1], strict=True)
        axes.stairs(
            highs, edges, baseline=lows, fill=True, color="white", alpha=0.2, label=panel.band[0], zorder=3
        )
    _decorate(axes, panel)


def _draw_rows(axes: Axes, panel: Panel) -> None:
    """Names are too long to stand under bars."""
    several, places = len(panel.curves), range(len(panel.labels))
    thickness = 0.8 / several
    size = min(_FONT, _ROW_POINTS / len(places) / several)
    for order, (name, shares) in enumerate(panel.curves):
        middles = [place - 0.4 + (order + 0.5) * thickness for place in places]
        colour = _CURVES[order][0] if several > 1 else _BAR
        bars = axes.barh(middles, shares, thickness, color=colour, label=shorten(name, 18))
        if size >= _SMALLEST_FONT:
            axes.bar_label(bars, list(map(percent, shares)), padding=4, fontsize=size)
    axes.set_yticks(places, [shorten(label, 19) for label in panel.labels], fontsize=min(15, size * several))
    axes.set_ylim(len(places) - 0.5, -0.5)
    axes.set_xlim(0, 1.4 * max(max(shares) for _, shares in panel.curves) or 1)
    axes.set_xticks([])


def _decorate(axes: Axes, panel: Panel) -> None:
    axes.set_xlabel(panel.caption, fontsize=14)
    axes.set_xlim(-0.7, len(panel.labels) - 0.3)
    axes.set_ylim(bottom=0)
    _label_bars(axes, panel.labels)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=not panel.shares, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(_percent if panel.shares else _short_count)
    axes.grid(axis="y", color=_FAINT, linewidth=0.8)


def _head(axes: Axes, panel: Panel, left: float, tall: float) -> None:
    """The title and the legend, at the same place whatever share of the panel the axes take."""
    wide = 0.96 - left
    axes.set_facecolor(_BACKGROUND)
    title = shorten(panel.title, 34)
    axes.set_title(
        title, loc="left", fontweight="bold", fontsize=18, y=1 + 0.146 / tall, x=(0.025 - left) / wide
    )
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)
    if entries := len(axes.get_legend_handles_labels()[0]):
        spacing = {"columnspacing": 1.1, "handlelength": 1.4, "handletextpad": 0.4, "labelspacing": 0.1}
        columns = 2 if entries == 4 or len(panel.curves) > 2 else entries
        axes.legend(
            loc="center left",
            bbox_to_anchor=((0.005 - left) / wide, 1 + 0.078 / tall),
            ncols=columns,
            frameon=False,
            fontsize=14,
            **spacing,
        )


def _percent(value: float, _: object) -> str:
    return f"{value * 100:.3g}%"


def _short_count(value: float, _: object) -> str:
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:g}{letter}"
    return f"{value:g}"


def _label_bars(axes: Axes, labels: list[str]) -> None:
    width = max(map(len, labels)) + 2
    if len(labels) <= _FEW_BARS and width * len(labels) <= 2 * _AXIS_CHARACTERS:
        axes.set_xticks(
            range(len(labels)), labels, fontsize=_FONT * min(_AXIS_CHARACTERS / width / len(labels), 1)
        )
        return
    # A label is centred on its bar, and one that ran off the picture would show a wrong number.
    last = (len(labels) + 0.4) * (1.045 - (width - 2) / 2 / _AXIS_CHARACTERS) - 0.7
    ticks = [tick for tick in _ticks(labels) if tick <= last]
    axes.set_xticks(ticks, [labels[tick] for tick in ticks])


def _ticks(labels: list[str]) -> list[int]:
    """As many as fit, starting on the roundest label."""
    room = max(_AXIS_CHARACTERS // (max(map(len, labels)) + 2), 1)
    stride = next(size for size in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if len(labels) <= size * room)

    def roundness(first: int) -> float:
        chosen = [label for label in labels[first::stride] if label != "0"]
        return -sum(len(label.rstrip("0")) for label in chosen) / max(len(chosen), 1)

    return list(range(max(range(min(stride, len(labels))), key=roundness), len(labels), stride))
