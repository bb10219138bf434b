"""The things that a panel can draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats
from lib.charts.axis import Axis
from lib.charts.thinning import envelope, outline

Description = dict[str, Any]

MAX_POINTS = 20_000
MAX_CELLS_PER_SIDE = 400


def _listed(values: Floats) -> list[Any]:
    """JSON has no NaN, so a gap is None."""
    gaps = np.isnan(values)
    return (np.where(gaps, None, values) if gaps.any() else values).tolist()  # type: ignore[call-overload]


def _placed(mark: Mark, x_axis: Axis, x: ArrayLike, y_axis: Axis, *ys: ArrayLike) -> list[Floats]:
    """x and each y on their axes. A lone y stands for every x."""
    columns = [x_axis.place(x)]
    for y in ys:
        column = y_axis.place(y)
        if np.ndim(y) == 0:
            column = np.repeat(column, len(columns[0]))
        deepest = 2 if isinstance(mark, Line) else 1
        if columns[0].ndim != 1 or len(column) != len(columns[0]) or column.ndim > deepest:
            raise ValueError(
                f"{type(mark).__name__} {mark.label!r} has x of shape {columns[0].shape} and y of"
                f" shape {column.shape}, but it needs one y for each x"
            )
        columns.append(column)
    return columns


@dataclass(frozen=True, eq=False)
class Line:
    """A curve. If ``y`` has several columns, they are drawn as one faint bundle of paths.

    >>> from lib.charts import Line
    >>> Line([1, 2, 3], [0.5, 0.6, 0.7], "forecast", role="mixture").label
    'forecast'
    """

    x: ArrayLike
    y: ArrayLike
    label: str = ""
    role: str | None = None

    def describe(self, x_axis: Axis, y_axis: Axis) -> Description:
        x, y = _placed(self, x_axis, self.x, y_axis, self.y)
        paths = [y] if y.ndim == 1 else list(y.T)
        kept = outline(x_axis.to_screen(x), paths)
        return {
            "kind": "line",
            "faint": y.ndim > 1,
            "paths": [
                {"x": _listed(x[keep]), "y": _listed(path[keep])}
                for path, keep in zip(paths, kept, strict=True)
            ],
        }


def lines(x: ArrayLike, columns: ArrayLike, labels: Sequence[str]) -> list[Line]:
    """One labelled :class:`Line` for each column."""
    ys = np.transpose(columns)
    if len(ys) != len(labels):
        raise ValueError(f"there are {len(labels)} labels for {len(ys)} columns: give one for each")
    return [Line(x, y, str(name)) for y, name in zip(ys, labels, strict=True)]


@dataclass(frozen=True, eq=False)
class Band:
    """The region between two curves."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    label: str = ""
    role: str | None = None

    def describe(self, x_axis: Axis, y_axis: Axis) -> Description:
        x, low, high = _placed(self, x_axis, self.x, y_axis, self.low, self.high)
        keep, low, high = envelope(x_axis.to_screen(x), low, high)
        return {"kind": "band", "x": _listed(x[keep]), "low": _listed(low), "high": _listed(high)}


@dataclass(frozen=True, eq=False)
class Points:
    """A marker at each point, for at most 20,000 points."""

    x: ArrayLike
    y: ArrayLike
    label: str = ""
    role: str | None = None

    def describe(self, x_axis: Axis, y_axis: Axis) -> Description:
        x, y = _placed(self, x_axis, self.x, y_axis, self.y)
        if x.size > MAX_POINTS:
            raise ValueError(f"Points takes {MAX_POINTS:,} points, not {x.size:,}: draw a sample")
        radius = 4.0 if x.size <= 40 else 2.5 if x.size <= 400 else 1.5
        return {"kind": "points", "x": _listed(x), "y": _listed(y), "radius": radius}


@dataclass(frozen=True, eq=False)
class Bars:
    """A bar at each ``x``, which may be a name. Several sets in a panel stand side by side."""

    x: ArrayLike
    y: ArrayLike
    label: str = ""
    role: str | None = None

    def describe(self, x_axis: Axis, y_axis: Axis, slot: int = 0, slots: int = 1) -> Description:
        x, y = _placed(self, x_axis, self.x, y_axis, self.y)
        screen = x_axis.to_screen(x)
        gaps = np.diff(np.unique(screen[~np.isnan(screen)]))
        width = 0.8 * (gaps.min() if gaps.size else 1) / slots
        left = screen + (slot - slots / 2) * width
        left, right = x_axis.from_screen(left), x_axis.from_screen(left + width)
        if not np.isnan(x).all():
            x_axis.reach(np.nanmin(left), np.nanmax(right))
        if not y_axis.log:
            y_axis.reach(0, flush=True)
        return {
            "kind": "bars",
            "x": _listed(x),
            "left": _listed(left),
            "right": _listed(right),
            "y": _listed(y),
            "opacity": (0.85, 0.15, 0.5)[slot % 3],
        }


@dataclass(frozen=True, eq=False)
class Labels:
    """A short text beside each point: ``above``, ``below``, ``left``, ``right`` or ``on`` it.

    ``size`` is a multiple of the size of the chart's other text.
    """

    x: ArrayLike
    y: ArrayLike
    texts: Sequence[str]
    side: str = "above"
    role: str | None = None
    size: float = 1.0
    label = ""

    def describe(self, x_axis: Axis, y_axis: Axis) -> Description:
        sides = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0), "on": (0, 0)}
        if self.side not in sides:
            raise ValueError(f"side is {self.side!r}, but it must be one of {list(sides)}")
        x, y = _placed(self, x_axis, self.x, y_axis, self.y)
        texts = [str(text) for text in self.texts]
        if len(texts) != len(x):
            raise ValueError(
                f"Labels has {len(texts)} texts for {len(x)} points: give one for each"
            )
        look = {"shift": list(sides[self.side]), "size": self.size}
        return {"kind": "labels", "x": _listed(x), "y": _listed(y), "texts": texts, **look}


@dataclass(frozen=True, eq=False, kw_only=True)
class Rule:
    """A straight line across the whole panel: vertical at ``x``, or horizontal at ``y``."""

    x: float | None = None
    y: float | None = None
    label: str = ""
    role: str | None = "guide"

    def describe(self, x_axis: Axis, y_axis: Axis) -> Description:
        if (self.x is None) == (self.y is None):
            raise ValueError("a Rule takes either x or y")
        name, axis = ("y", y_axis) if self.x is None else ("x", x_axis)
        return {"kind": "rule", "axis": name, "at": _listed(axis.place(getattr(self, name)))[0]}


@dataclass(frozen=True, eq=False)
class Heatmap:
    """The colour of ``z[row, column]`` at ``(x[column], y[row])``, for up to 400 of each.

    ``x`` and ``y`` are names, or increase in steps that look even on their axes. A ``diverging``
    scale is red below zero and blue above it. ``texts``, shaped like ``z``, go into the cells.
    """

    x: ArrayLike
    y: ArrayLike
    z: ArrayLike
    label: str = ""
    limits: tuple[float, float] | None = None
    diverging: bool = False
    texts: Sequence[Sequence[str]] | None = None
    role = None

    def describe(self, x_axis: Axis, y_axis: Axis) -> Description:
        x, y = x_axis.place(self.x), y_axis.place(self.y)
        z = np.asarray(self.z, dtype=np.float64)
        if (
            z.shape != (len(y), len(x))
            or not 0 < min(z.shape) <= max(z.shape) <= MAX_CELLS_PER_SIDE
        ):
            raise ValueError(
                f"z has shape {z.shape}, but it must be (len(y), len(x)) = {len(y), len(x)},"
                f" with 1 to {MAX_CELLS_PER_SIDE} cells a side"
            )
        low, high = self.limits or self._range(z[np.isfinite(z)])
        if not -np.inf < low < high < np.inf:
            raise ValueError(f"limits is {self.limits}, but they must be finite and increasing")
        # Levels of a 256-colour ramp are all that a screen shows, and a tenth of the data to send.
        levels = np.round(255 * (np.clip(z, low, high) - low) / (high - low))
        levels = np.nan_to_num(levels, nan=-1).astype(int)
        description: Description = {
            "kind": "heatmap",
            "x": self._edges(x_axis, x),
            "y": self._edges(y_axis, y),
            "levels": levels.tolist(),
            "limits": [float(low), float(high)],
            "clipped": [bool((z < low).any()), bool((z > high).any())],
            "scheme": "RdBu" if self.diverging else "viridis",
            "texts": [],
        }
        if self.texts is not None:
            if len(self.texts) > len(y) or any(len(row) > len(x) for row in self.texts):
                raise ValueError(f"texts does not fit in z, which has shape {z.shape}")
            dark = np.abs(levels - 128) > 80 if self.diverging else levels < 140
            description["texts"] = [
                [
                    float(x[column]),
                    float(y[row]),
                    str(text),
                    "white" if dark[row, column] else "black",
                ]
                for row, texts in enumerate(self.texts)
                for column, text in enumerate(texts)
                if levels[row, column] >= 0
            ]
        return description

    def _range(self, finite: Floats) -> tuple[float, float]:
        if self.diverging:
            reach = np.abs(finite).max(initial=0) or 1
            return -reach, reach
        low, high = (finite.min(), finite.max()) if finite.size else (0, 1)
        return (low, high) if low < high else (low, low + max(1, abs(low)))

    @staticmethod
    def _edges(axis: Axis, centres: Floats) -> list[float]:
        screen = axis.to_screen(centres)
        steps = np.diff(screen) if len(screen) > 1 else np.ones(1)
        if not (steps[0] > 0 and np.allclose(steps, steps[0], rtol=1e-6, atol=0)):
            raise ValueError(f"a Heatmap's {axis.label!r} must increase in even steps on its axis")
        # Rounded, or an edge at 1e-17 would hide the tick at 0.
        ends = np.round(screen[[0, -1]] / steps[0] + np.array([-0.5, 0.5]), 12)
        edges = [float(f"{edge:.12g}") for edge in axis.from_screen(ends * steps[0])]
        axis.reach(*edges, flush=True)
        return edges


Mark = Line | Band | Points | Bars | Labels | Rule | Heatmap
