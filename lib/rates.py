"""Learning rates for N experts and losses in [0, 1].

A schedule is a function from the round t = 1, 2, … to η_t.
For losses in an interval of another width, divide the rate by the width.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats, numbers, require, whole_number
from lib.bounds.regret import at_least

__all__ = ["Schedule", "best_fixed", "chernov", "inverse_sqrt", "older", "small_loss"]


@dataclass(frozen=True)
class Schedule:
    """The rate η_t = η_1/√t, or η_1 for ever. Call it on a round t, or on an array of rounds.

    >>> import lib
    >>> lib.rates.Schedule(3.0)([1, 4]).tolist()
    [3.0, 1.5]
    """

    first: float
    falling: bool = True

    def __call__(self, t: ArrayLike) -> Floats:
        rounds = at_least(1, t, "t")
        return self.first / np.sqrt(rounds) if self.falling else np.full_like(rounds, self.first)

    def _at(self, t: int) -> float:
        """The same for one round, without NumPy's cost of starting."""
        return self.first / math.sqrt(t) if self.falling else float(self.first)


def inverse_sqrt(N: int, c: float) -> Schedule:
    """The rate η_t = c·√(ln N / t), whose regret is at most (1/c + c/4)·√(n ln N).

    Source: Chernov, Theorem 1, with Σ 1/√t ≤ 2√n.

    >>> import lib
    >>> lib.rates.inverse_sqrt(2, c=1)([1, 4]).round(3).tolist()
    [0.833, 0.416]
    """
    scale = float(at_least(0, numbers(c, "c", ndim=0), "c"))
    return Schedule(scale * math.sqrt(math.log(whole_number(N, "N", least=1))))


def chernov(N: int) -> Schedule:
    """The rate η_t = √(4 ln N / t), whose regret is at most √(n ln N).

    Source: Chernov, Theorem 1.

    >>> import lib
    >>> round(float(lib.rates.chernov(2)(4)), 3)
    0.833
    """
    return inverse_sqrt(N, 2)


def older(N: int) -> Schedule:
    """The rate η_t = √(8 ln N / t).

    Source: Cesa-Bianchi and Lugosi (2006), Theorem 2.3.

    >>> import lib
    >>> round(float(lib.rates.older(2)(8)), 3)
    0.833
    """
    return inverse_sqrt(N, math.sqrt(8))


def best_fixed(*, N: int, n: int) -> Schedule:
    """The constant rate η = √(8 ln N / n), whose regret after n rounds is at most √(n ln N / 2).

    Source: Cesa-Bianchi and Lugosi (2006), Theorem 2.2.

    >>> import lib
    >>> lib.rates.best_fixed(N=2, n=8)([1, 100]).round(3).tolist()
    [0.833, 0.833]
    """
    return Schedule(float(older(N)(whole_number(n, "n", least=1))), falling=False)


def small_loss(*, N: int, L: float) -> float:
    """The constant rate η = ln(1 + √(2 ln N / L)), for a best expert who loses at most L.

    Its regret is at most :func:`lib.bounds.small_loss_regret`. Source: Freund and Schapire (1997).

    >>> import lib
    >>> round(lib.rates.small_loss(N=2, L=10), 4)
    0.3165
    """
    most = numbers(L, "L", ndim=0)
    require(most > 0, most, "L", "it must be positive: if an expert never loses, follow the leader")
    return math.log1p(math.sqrt(2 * math.log(whole_number(N, "N", least=2)) / float(most)))
