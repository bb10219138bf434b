"""The simplex of all distributions on an alphabet: grids over it, and pictures of it."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats, distributions, whole_number
from lib.bayes.divergences import distances
from lib.bayes.strings import every_count

__all__ = ["Triangle", "grid", "tightness"]

MOST_ENTRIES = 5_000_000
HEIGHT = math.sqrt(3) / 2


def grid(alphabet_size: int, steps: int) -> Floats:
    """Every distribution whose entries are multiples of 1/`steps`, one to a row.

    >>> import lib
    >>> lib.simplex.grid(2, steps=2).tolist()
    [[0.0, 1.0], [0.5, 0.5], [1.0, 0.0]]
    """
    size = whole_number(alphabet_size, "alphabet_size", least=1)
    steps = whole_number(steps, "steps", least=1)
    if size * math.comb(steps + size - 1, min(size - 1, steps, 32)) > MOST_ENTRIES:
        raise ValueError(
            f"steps is {steps}, but on {size} symbols the grid would pass the limit of "
            f"{MOST_ENTRIES:,} numbers: lower it"
        )
    return every_count(steps, size) / steps


def tightness(p: ArrayLike, q: ArrayLike) -> dict[str, Floats]:
    """The left side of each entropy inequality (Hutter 2003, eq. 4), divided by its right side.

    A value near 1 means that the inequality is nearly an equality. The result is NaN where it has
    no meaning: where p = q, and for b − d where both are infinite.

    >>> import lib
    >>> for name, share in lib.simplex.tightness([0.5, 0.5], [0.4, 0.6]).items():
    ...     print(f"{name}: {share:.3f}")
    s ≤ d: 0.980
    h ≤ d: 0.496
    b − d ≤ a: 0.912
    a ≤ √(2d): 0.990
    """
    gaps = distances(p, q)
    with np.errstate(invalid="ignore", divide="ignore"):
        return {
            "s ≤ d": gaps.square / gaps.kl,
            "h ≤ d": gaps.hellinger / gaps.kl,
            "b − d ≤ a": (gaps.absolute_divergence - gaps.kl) / gaps.absolute,
            "a ≤ √(2d)": gaps.absolute / np.sqrt(2 * gaps.kl),
        }


class Triangle:
    """The distributions on three symbols, as a picture of `side` × `side` pixels.

    Symbol 0 is certain at the lower left corner, 1 at the lower right and 2 at the top. ``x`` and
    ``y`` are the centres of the pixels, and ``points`` has a distribution for each centre inside.

    >>> import lib
    >>> triangle = lib.simplex.Triangle(3)
    >>> triangle.image(triangle.points[:, 2]).round(2)
    array([[0.17, 0.17, 0.17],
           [ nan, 0.5 ,  nan],
           [ nan, 0.83,  nan]])
    """

    def __init__(self, side: int) -> None:
        side = whole_number(side, "side", least=1)
        if 3 * side * side > MOST_ENTRIES:
            raise ValueError(f"side is {side}, but that is too many pixels: a few hundred will do")
        self.x = (np.arange(side) + 0.5) / side
        self.y = HEIGHT * self.x
        across, up = np.meshgrid(self.x, self.x)
        everywhere = np.stack([1 - across - up / 2, across - up / 2, up], axis=-1)
        self._inside = (everywhere > 0).all(axis=-1)
        self.points = everywhere[self._inside]

    def image(self, values: ArrayLike) -> Floats:
        """One value for each of ``points``, laid out for a heatmap, with NaN outside."""
        values = np.ma.asarray(values, dtype=np.float64).filled(np.nan)
        if values.shape != (len(self.points),):
            raise ValueError(
                f"values has shape {values.shape}, but it needs one number for each of the "
                f"{len(self.points)} points"
            )
        image = np.full(self._inside.shape, np.nan)
        image[self._inside] = values
        return image

    @staticmethod
    def locate(p: ArrayLike) -> tuple[Floats, Floats]:
        """The x and y at which the distributions p are drawn.

        >>> import lib
        >>> lib.simplex.Triangle.locate([[0.5, 0.5, 0]])
        (array([0.5]), array([0.]))
        """
        p = distributions(p, "p")
        if p.shape[-1] != 3:
            raise ValueError(f"p has {p.shape[-1]} symbols, but a triangle shows exactly 3")
        return p[..., 1] + p[..., 2] / 2, HEIGHT * p[..., 2]
