"""A margin that grows after each miss and shrinks after each hit, until misses are rare enough."""

import math
from statistics import median
from typing import NamedTuple

MEMORY = 50
LEAST_STEP = 0.25


class Margin(NamedTuple):
    """How far to move one end of an interval outwards: `reach` times its typical error.

    With a constant step γ, the misses in n rounds would number exactly n·tail + reach/γ, whatever
    the outcomes. The first steps are longer, so that a short game comes near its level too.
    """

    reach: float = 0.0
    errors: tuple[float, ...] = ()  # the sizes of the latest that were not zero
    t: int = 0

    @property
    def size(self) -> float:
        return self.reach * median(self.errors) if self.errors else 0.0

    def after(self, excess: float, size: float, tail: float) -> Margin:
        """The outcome lay `excess` beyond the end, which had been given a margin of `size`."""
        errors = (*self.errors, abs(excess))[-MEMORY:] if excess else self.errors
        if not errors:  # with no unit yet, the reach would drift unchecked
            return self
        step = max(2 / math.sqrt(self.t + 1), LEAST_STEP)
        return Margin(self.reach + step * ((excess > size) - tail), errors, self.t + 1)
