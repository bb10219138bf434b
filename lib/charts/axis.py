"""One axis of a panel: where values fall on it, and the range that shows them all."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats
from lib.charts import dates

MARGIN = 0.04
# An axis that reaches past these writes all its ticks as powers of ten.
SMALLEST_IN_FULL, LARGEST_IN_FULL = 1e-4, 999_999


class Axis:
    """Collects the extent of the marks as they are placed."""

    def __init__(self, label: str, log: bool, limits: tuple[Any, Any] | None) -> None:
        days = None if limits is None else dates.as_days(np.array(limits))
        self.dates = days is not None
        if limits is not None:
            limits = low, high = limits if days is None else days.tolist()
            if not (np.isfinite(limits).all() and low < high) or (log and low <= 0):
                raise ValueError(
                    f"the limits of the axis {label!r} are {limits}, but they must be finite,"
                    " increasing, and positive on a log axis"
                )
        self.label, self.log, self.limits = label, log, limits
        self.categories: dict[str, int] = {}
        self._extent: list[float] = []
        self._flush: set[float] = set()
        self._whole = True

    def place(self, values: ArrayLike) -> Floats:
        """Positions on the axis: names count from 0, dates are days, and what is hidden is NaN."""
        array = np.atleast_1d(values)
        if (days := dates.as_days(array)) is not None:
            array, self.dates = days, True
        elif array.dtype.kind in "UO" and all(isinstance(name, str) for name in array.flat):
            names = self.categories
            array = np.array([names.setdefault(str(name), len(names)) for name in array])
        positions = array.astype(np.float64)
        if hasattr(positions, "filled"):  # a masked array; naming its type would import numpy.ma
            positions = positions.filled(np.nan)
        visible = np.isfinite(positions)
        if self.log:
            visible &= positions > 0
        shown = positions[visible]
        if shown.size:
            self._extent += [shown.min(), shown.max()]
            self._whole = self._whole and bool((shown == np.rint(shown)).all())
        return positions if shown.size == positions.size else np.where(visible, positions, np.nan)

    def reach(self, *ends: float, flush: bool = False) -> None:
        """Extend the axis to these positions, with no margin beyond them if `flush`."""
        self._extent += ends
        if flush:
            self._flush.update(ends)

    def to_screen(self, positions: ArrayLike) -> Floats:
        """A scale on which equal differences look equal."""
        values = np.asarray(positions, dtype=np.float64)
        return np.log10(values) if self.log else values

    def from_screen(self, scaled: Floats) -> Floats:
        return 10 ** np.clip(scaled, -323, 308) if self.log else scaled

    def domain(self) -> list[float]:
        if self.limits is not None:
            return [float(limit) for limit in self.limits]
        ends = np.array([min(self._extent, default=1), max(self._extent, default=1)], dtype=float)
        scaled = self.to_screen(ends)
        span = scaled[1] - scaled[0]
        # A range that is only rounding error is drawn as the flat line that it is.
        if span <= 1e-12 * max(np.abs(scaled).max(), 1e-3):
            width = 4 if self.dates else max(1, abs(scaled[0]))
            return self.from_screen(scaled + np.array([-0.5, 0.5]) * width).tolist()
        padded = self.from_screen(scaled + np.array([-MARGIN, MARGIN]) * span)
        return np.where([end in self._flush for end in ends], ends, padded).tolist()

    def describe(self) -> dict[str, Any]:
        low, high = domain = self.domain()
        ticks: list[tuple[float, str]] | None = None
        if self.categories:
            ticks = [(position, name) for name, position in self.categories.items()]
        elif self.dates:
            ticks = dates.ticks(low, high)
        elif self._whole and not self.log and 1.5 < high - low < 9:
            # There is no round 2.5.
            ticks = [(tick, str(tick)) for tick in range(int(np.ceil(low)), int(high // 1) + 1)]
        largest = max(abs(low), abs(high))
        powers = largest > LARGEST_IN_FULL or (low if self.log else largest) < SMALLEST_IN_FULL
        return {
            "label": self.label,
            "log": self.log,
            "domain": domain,
            "ticks": ticks and [list(tick) for tick in ticks],
            **({"dates": True} if self.dates else {}),
            **({"powers": True} if powers else {}),
        }
