"""Each kind of mark, as matplotlib's artists."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba

from lib.charts.marks import Description
from lib.charts.styles import COLOURS
from lib.display.style import FONT_SIZE, INK

POINTS_PER_PIXEL = 0.72
MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "cross": "P", "star": "*"}


def _floats(values: list[Any]) -> Any:
    return np.array(values, dtype=float)  # None becomes NaN, which matplotlib skips


def _colour(mark: Description) -> str:
    return COLOURS[mark["colour"]][0] if mark["colour"] else INK


def _dash(mark: Description) -> Any:
    return (0, tuple(POINTS_PER_PIXEL * part for part in mark["dash"])) if mark["dash"] else "-"


def _line(axes: Axes, mark: Description) -> Artist:
    x, y = ([value for path in mark["paths"] for value in [*path[name], None]] for name in "xy")
    look: Any = {"lw": 0.7, "alpha": 0.4} if mark["faint"] else {"lw": 1.5, "ls": _dash(mark)}
    return axes.plot(_floats(x), _floats(y), color=_colour(mark), **look)[0]


def _rule(axes: Axes, mark: Description) -> Artist:
    across = axes.axvline if mark["axis"] == "x" else axes.axhline
    return across(float(_floats(mark["at"])), color=_colour(mark), lw=1.2, ls=_dash(mark))


def _band(axes: Axes, mark: Description) -> Artist:
    x, low, high = (_floats(mark[name]) for name in ("x", "low", "high"))
    fill, edge = to_rgba(_colour(mark), 0.2), to_rgba(_colour(mark), 0.6)
    return axes.fill_between(x, low, high, facecolor=fill, edgecolor=edge, lw=0.6, ls=_dash(mark))


def _points(axes: Axes, mark: Description) -> Artist:
    size = 2 * POINTS_PER_PIXEL * mark["radius"]
    look: Any = {"marker": MARKERS[mark["shape"]], "markersize": size, "mew": 0, "ls": ""}
    return axes.plot(_floats(mark["x"]), _floats(mark["y"]), color=_colour(mark), **look)[0]


def _bars(axes: Axes, mark: Description) -> Artist:
    base = axes.get_ylim()[0] if axes.get_yscale() == "log" else 0
    corners = [
        [(left, base), (left, y), (right, y), (right, base)]
        for left, right, y in zip(mark["left"], mark["right"], mark["y"], strict=True)
        if None not in (left, y)
    ]
    fill = to_rgba(_colour(mark), mark["opacity"])
    bars = PolyCollection(corners, facecolor=fill, edgecolor=_colour(mark), linewidth=0.7)
    return axes.add_collection(bars, autolim=False)


def _labels(axes: Axes, mark: Description) -> None:
    right, up = mark["shift"]
    for x, y, text in zip(mark["x"], mark["y"], mark["texts"], strict=True):
        if None not in (x, y):
            axes.annotate(
                text,
                (x, y),
                (5 * right, 4 * up),
                textcoords="offset points",
                size=FONT_SIZE * mark["size"],
                ha=("center", "left", "right")[right],
                va=("center", "bottom", "top")[up],
                color=_colour(mark),
            )


def _heatmap(axes: Axes, mark: Description) -> None:
    levels = np.ma.masked_less(mark["levels"], 0)  # type: ignore[no-untyped-call,unused-ignore]
    x, y = (
        np.geomspace(start, end, cells + 1)
        if scale == "log"
        else np.linspace(start, end, cells + 1)
        for (start, end), scale, cells in (
            (mark["x"], axes.get_xscale(), levels.shape[1]),
            (mark["y"], axes.get_yscale(), levels.shape[0]),
        )
    )
    axes.pcolormesh(x, y, levels, cmap=mark["scheme"], vmin=0, vmax=255, rasterized=True)
    for at_x, at_y, text, ink in mark["texts"]:
        axes.text(at_x, at_y, text, color=ink, ha="center", va="center", size=9.5)


PAINTERS: dict[str, Any] = {
    "line": _line,
    "rule": _rule,
    "band": _band,
    "points": _points,
    "bars": _bars,
    "labels": _labels,
    "heatmap": _heatmap,
}
