"""Long curves cut down to what a screen can show, with spikes and gaps kept."""

import numpy as np
from numpy.typing import NDArray

from lib._core.checks import Floats, Mask

COLUMNS = 400
COLUMNS_OF_A_BUNDLE = 120

Indices = NDArray[np.intp]


def _among(n: int, *chosen: Indices | int) -> Indices:
    """These places out of n, in order and each once. Marking them is quicker than sorting."""
    marked = np.zeros(n, dtype=bool)
    for places in chosen:
        marked[places] = True
    return marked.nonzero()[0]


def _column_starts(x: Floats, columns: int) -> Indices:
    """Where each column of the screen begins. A short or winding curve keeps every point."""
    if len(x) <= 2 * columns:
        return np.arange(len(x))
    # Only a log axis hides points of an increasing x, and only the first few.
    hidden = int(np.argmin(np.isnan(x)))
    shown = x[hidden:]
    if not (np.diff(shown) >= 0).all():
        return np.arange(len(x))
    edges = np.linspace(shown[0], shown[-1], columns, endpoint=False)
    return _among(len(x), 0, hidden + np.searchsorted(shown, edges), -1)


def _around_gaps(gaps: Mask, starts: Indices) -> Indices:
    """The first and the last gap in each column, with the points on either side of them."""
    found = np.flatnonzero(gaps)
    if not found.size:
        return found
    opens = np.diff(np.searchsorted(starts, found, side="right"), prepend=0) > 0
    ends = found[opens | np.roll(opens, -1)]
    return np.clip(np.r_[ends - 1, ends, ends + 1], 0, len(gaps) - 1)


def outline(x: Floats, paths: list[Floats]) -> list[Indices]:
    """For each path, the points that are lowest and highest in a column of the screen."""
    starts = _column_starts(x, COLUMNS if len(paths) == 1 else COLUMNS_OF_A_BUNDLE)
    if len(starts) == len(x):
        return [starts] * len(paths)
    widths, index = np.diff(starts, append=len(x)), np.arange(len(x))

    def first_to_attain(y: Floats, extreme: np.ufunc) -> Indices:
        attained = y == np.repeat(extreme.reduceat(y, starts), widths)
        first = np.minimum.reduceat(np.where(attained, index, len(x)), starts)
        return np.where(first < len(x), first, starts)  # a column of gaps keeps one gap

    def kept(y: Floats) -> Indices:
        extremes = first_to_attain(y, np.fmin), first_to_attain(y, np.fmax)
        return _among(len(x), 0, *extremes, _around_gaps(np.isnan(y), starts))

    return [kept(y) for y in paths]


def envelope(x: Floats, low: Floats, high: Floats) -> tuple[Indices, Floats, Floats]:
    """The first point of each column of the screen, and the band's full extent in that column."""
    starts = _column_starts(x, COLUMNS)
    if len(starts) == len(x):
        return starts, low, high
    bottom, top = np.minimum(low, high), np.maximum(low, high)
    starts = _among(len(x), starts, _around_gaps(np.isnan(top), starts))
    return starts, np.fmin.reduceat(bottom, starts), np.fmax.reduceat(top, starts)
