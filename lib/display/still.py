"""A chart description drawn by matplotlib."""

import io
import textwrap
from collections.abc import Iterator
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from lib.charts.marks import Description
from lib.display import fonts, legend
from lib.display.axis import set_axis, slant_labels
from lib.display.canvas import Canvas
from lib.display.painters import PAINTERS
from lib.display.style import LETTER, STYLE, TEXT_LINE

# Lengths are in inches.
WIDTH, PLOT_HEIGHT = 7.6, 2.3
LEFT, RIGHT, BOTTOM, COLOUR_BAR = 0.76, 0.16, 0.52, 0.8
DPI = 150
NO_TEXT = {int, float, type(None)}


def blank() -> Figure:
    """A figure to draw on again and again, which saves making its axes and ticks each time."""
    with mpl.rc_context(STYLE):
        return Canvas(Figure(dpi=DPI, facecolor="white")).figure


def png(chart: Description, figure: Figure | None = None) -> tuple[bytes, dict[str, Any]]:
    """The image, with its alt text and the size in CSS pixels at which to show it."""
    canvas: Any = draw(chart, figure).canvas
    with mpl.rc_context(STYLE):
        canvas.draw()
    size = canvas.get_width_height()
    image = Image.frombytes("RGB", size, canvas.buffer_rgba(), "raw", "RGBX")
    file = io.BytesIO()
    # A palette makes the stored notebooks a third of the size. White must stay exactly white.
    palette = image.quantize(method=Image.Quantize.FASTOCTREE)
    palette.putpalette([255 if value > 250 else value for value in palette.getpalette() or []])
    palette.save(file, "png")
    width, height = (round(100 * side / DPI) for side in size)
    return file.getvalue(), {"width": width, "height": height, "alt": chart["alt"]}


def draw(chart: Description, figure: Figure | None = None) -> Figure:
    """The figure, laid out by arithmetic: a layout engine would double the time of a redraw."""
    panels = chart.get("board", {}).get("panels", []) + chart["panels"]
    rows = [panels[start : start + 2] for start in range(0, len(panels), 2)]
    headers = [
        0.14
        + TEXT_LINE
        * max(bool(panel["title"]) + legend.lines(panel, WIDTH / len(row)) for panel in row)
        for row in rows
    ]
    note = [part for line in chart["note"].splitlines() for part in textwrap.wrap(line, 108)]
    table = chart.get("table")
    lines = len(note) + (len(table["rows"]) + 2.5 if table else 0)
    height = sum(headers) + len(rows) * (PLOT_HEIGHT + BOTTOM) + TEXT_LINE * lines + 0.08

    figure = figure or blank()
    with mpl.rc_context(STYLE):
        figure.set_size_inches(WIDTH, height)
        frames, top = iter(_empty_frames(figure, len(panels))), height
        for row, header in zip(rows, headers, strict=True):
            width, bottom = WIDTH / len(row), top - header - PLOT_HEIGHT
            for column, panel in enumerate(row):
                _draw_panel(next(frames), panel, column * width, bottom, width, top)
            top = bottom - BOTTOM
        inches = figure.dpi_scale_trans
        figure.text(0.1, top - 0.04, "\n".join(note), va="top", linespacing=1.4, transform=inches)
        if table:
            _draw_table(figure, table, top - TEXT_LINE * (len(note) + 1))
        if extra := fonts.extra_families("".join(_strings_in(chart))):
            for text in figure.findobj(Text):
                # Another font may have no bold.
                if text.get_fontweight() != "bold" or fonts.extra_families(text.get_text()):
                    text.set(fontfamily=[fonts.USUAL, *extra], fontweight="normal")
    return figure


def _strings_in(part: object) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict):
        yield from _strings_in([value for key, value in part.items() if key != "download"])
    elif isinstance(part, list | tuple) and not set(map(type, part)) <= NO_TEXT:
        for item in part:
            yield from _strings_in(item)


def _draw_table(figure: Figure, table: Description, top: float) -> None:
    """The first column is set flush left, and the others flush right in equal shares."""
    place: Any = {"transform": figure.dpi_scale_trans, "va": "baseline"}
    figure.text(0.1, top, table["caption"], style="italic", **place)
    others = len(table["columns"]) - 1
    share = min(1.8, (WIDTH - 0.2) / (others + 1.5))
    for line, cells in enumerate([table["columns"], *table["rows"]], start=1):
        for column, cell in enumerate(cells):
            room = int((share if column else 1.5 * share) / LETTER) - 1
            text = " ".join(cell.split())
            figure.text(
                0.1 + (share * (column + 1.5) if column else 0),
                top - TEXT_LINE * line,
                text if len(text) <= room else f"{text[: room - 1]}…",
                ha="right" if column else "left",
                weight="bold" if line == 1 else "normal",
                **place,
            )


def _empty_frames(figure: Figure, count: int) -> list[Axes]:
    """Wipe the figure, but keep the axes of its panels."""
    frames = [axes for axes in figure.axes if axes.get_label() == "panel"][:count]
    marks = [mark for axes in frames for mark in [*axes.lines, *axes.collections, *axes.texts]]
    others = [axes for axes in figure.axes if axes not in frames]
    for artist in [*marks, *others, *figure.texts, *figure.artists]:
        artist.remove()
    return frames + [
        figure.add_axes((0, 0, 1, 1), label="panel") for _ in range(count - len(frames))
    ]


def _draw_panel(
    axes: Axes, panel: Description, left: float, bottom: float, width: float, top: float
) -> None:
    figure: Any = axes.figure
    inches, height = figure.dpi_scale_trans, figure.get_figheight()

    def box(start: float, end: float) -> tuple[float, float, float, float]:
        return start / WIDTH, bottom / height, (end - start) / WIDTH, PLOT_HEIGHT / height

    heatmap = next((mark for mark in panel["marks"] if mark["kind"] == "heatmap"), None)
    right = left + width - (COLOUR_BAR if heatmap else RIGHT)
    names = [len(name) for _, name in panel["y"]["ticks"] or []]
    margin = max(LEFT, 0.35 + LETTER * max(names, default=0)) if panel["axes"] else RIGHT
    axes.set_position(box(left + margin, right))
    axes.axison = panel["axes"]
    set_axis(axes, "x", panel["x"])
    set_axis(axes, "y", panel["y"])
    slant_labels(axes, panel["x"], room=right - left - margin)
    axes.xaxis.set_label_coords((left + margin + right) / 2, bottom - 0.29, inches)
    axes.yaxis.set_label_coords(left + 0.2, bottom + PLOT_HEIGHT / 2, inches)
    artists = [PAINTERS[mark["kind"]](axes, mark) for mark in panel["marks"]]

    if heatmap:
        scale = ScalarMappable(Normalize(*heatmap["limits"]), heatmap["scheme"])
        bar = figure.add_axes(box(right + 0.06, right + 0.16))
        figure.colorbar(scale, bar, label=heatmap["label"])
    top -= 0.05
    if panel["title"]:
        figure.text(left + 0.1, top, panel["title"], weight="bold", va="top", transform=inches)
        top -= TEXT_LINE
    legend.draw(figure, panel, artists, left + 0.1, top, width)
