"""ML-Poly: polynomial weights w_i ∝ max(R_i, 0)/V_i, with a rate 1/V_i for each expert."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats
from lib.bounds import regret
from lib.experts._arrays import Here, at_leader, charged
from lib.experts._record import Record, number_seen, seen
from lib.experts._rounds import Feedback, Rounds, read_rounds
from lib.experts._scoring import LossFunction
from lib.experts._settings import Range, read_range
from lib.experts.game import Game, play
from lib.experts.tangents import choose_feedback
from lib.losses import square

# Regrets below this part of V/B are rounding, whose sign changes with the unit.
NO_REGRET = 1e-10
ZERO = np.array(0.0)


def weights(R: Floats, V: Floats, B: float) -> Floats:
    """w_i ∝ max(R_i, 0)/V_i, or equal weights if no R_i is positive."""
    if B:
        terms = np.maximum(R, ZERO) / V
        if (total := np.add.reduce(terms)) * B > NO_REGRET:
            return terms / np.array(total)
    return np.full(len(R), 1 / len(R))


@dataclass(frozen=True, eq=False)
class MLPoly:
    """Our regret to expert i is R_i = Σ r_i, and V_i = B² + Σ r_i²."""

    feedback: Feedback
    width: float | None  # None if B is the largest size of any r_i
    B: float
    R: Floats
    V: Floats

    def play(self, rounds: Rounds) -> tuple[Record, Self]:
        B, R, V = self.B, self.R.copy(), self.V
        W, after = np.zeros(rounds.losses.shape), np.empty(rounds.losses.shape)
        for t, here, lesson, row in rounds.lessons(self.feedback):
            W[t, here] = w = weights(R[here], V[here], B)
            losses, mean, most = lesson(row, here, w)
            r = charged(here, np.array(mean) - losses, 0.0)
            if self.width is None and (size := max(mean, most - mean)) > B:
                B, V = size, V + (size**2 - B**2)
            R += r
            V = np.add(V, r * r, after[t])
        eta = np.vstack([self.V, after])[:-1]
        with np.errstate(divide="ignore"):
            np.reciprocal(eta, out=eta)
        return {"weights": W, "eta": eta, "V": after}, replace(self, B=B, R=R, V=V.copy())

    def weights(self, here: Here) -> Floats:
        return weights(self.R[here], self.V[here], self.B)

    @classmethod
    def start(cls, feedback: Feedback, width: float | None, N: int, first_N: int) -> Self:
        B = width or 0.0
        return cls(feedback, width, B, np.zeros(N), np.full(N, B**2))

    def bound(self, record: Record) -> Floats | None:
        if self.width is None:
            return None
        squares = at_leader(record["expert_losses"], record["V"], seen(record)) - self.width**2
        t = np.arange(1, len(squares) + 1)
        return regret.ml_poly(t, number_seen(record), squares, width=self.width)


def ml_poly(
    table: ArrayLike,
    outcomes: ArrayLike | None = None,
    loss: LossFunction = square,
    *,
    loss_range: Range = None,
    gradient: bool | LossFunction = False,
    absent: bool = False,
    delay: int = 0,
) -> Game:
    """Weights w_i ∝ η_i·max(R_i, 0), with η_i = 1/(B² + Σ r_i²); equal if no R_i is positive.

    Here r_i = Σ_j w_j·ℓ_j − ℓ_i is one round's regret to expert i, and R_i is its sum so far.
    If ``loss_range`` is stated, B is its width and the game has the bound
    :func:`lib.bounds.ml_poly`; the paper's case is (0, 1). Otherwise B is the largest size of any
    r_i so far, which makes the weights independent of the unit, and no bound is reported.
    The other arguments are those of :func:`adahedge`.
    Source: Gaillard, Stoltz and van Erven (2014), *A second-order bound with excess losses*.

    >>> import lib
    >>> lib.ml_poly([[0, 0.5, 1], [1, 0, 0], [0, 0, 0]]).weights.round(2).tolist()
    [[0.33, 0.33, 0.33], [1.0, 0.0, 0.0], [0.36, 0.45, 0.2]]
    """
    if gradient and loss_range is not None:
        raise ValueError("loss_range does not bound the tangents that gradient uses: leave it out")
    ends = None if loss_range is None else read_range(loss_range)
    rounds = read_rounds(table, outcomes, loss, absent, loss_range=ends, finite=True)
    start = partial(MLPoly.start, choose_feedback(gradient), rounds.terms.width, rounds.N)
    return play(start, rounds, delay)
