"""One call for combining forecasts: AdaHedge on the tangents, with wild rounds scaled down."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats
from lib.experts._arrays import charged
from lib.experts._record import Record
from lib.experts._rounds import Rounds, read_rounds
from lib.experts._scoring import LossFunction, is_log
from lib.experts.exponential_weights import forecast, weights
from lib.experts.game import Game, play
from lib.experts.self_tuning import AdaHedge, mix_loss
from lib.experts.tangents import best_feedback
from lib.losses import square


@dataclass(frozen=True, eq=False)
class Clipped(AdaHedge):
    """AdaHedge, where no round counts for more than twice the largest before it."""

    M: float = 0.0  # the largest range of losses that has counted
    lessons: int = 0  # the rounds whose losses were not all equal

    @np.errstate(over="ignore")
    def play(self, rounds: Rounds) -> tuple[Record, Self]:
        L, G, M, lessons = self.L.copy(), self.G, self.M, self.lessons
        W, counted = np.zeros(rounds.losses.shape), np.ones(rounds.n)
        etas, gaps, total_gaps, unpaid = np.zeros((4, rounds.n))
        for t, here, lesson, row in rounds.lessons(self.feedback):
            etas[t] = eta = self.rate(G)
            W[t, here] = w = weights(L[here], eta)
            losses, mean, B = lesson(row, here, w)  # the least loss is 0, so max_i r_i is the mean
            if 0 < 2 * M < B:
                counted[t] = c = 2 * M / B
                unpaid[t], losses, mean, B = (1 - c) * mean, c * losses, c * mean, c * B
            elif lessons == 1 and 0 < 2 * B < M:
                # The first round is judged against the second. No weight so far depends on its
                # unit, and at an infinite rate its gap G was max_i r_i.
                c = 2 * B / M
                unpaid[t], L, G, M = (1 - c) * G, c * L, c * G, c * M
                etas[t] = eta = self.rate(G)
            gaps[t] = gap = max(mean - mix_loss(w, losses, eta, L, here), 0.0)
            L += charged(here, losses, mean)
            total_gaps[t] = G = G + gap
            M, lessons = max(M, B), lessons + (B > 0)
        record = {"weights": W, "eta": etas, "gaps": gaps, "counted": counted}
        state = replace(self, L=L, G=G, M=M, lessons=lessons)
        return record | {"G": total_gaps, "unpaid": unpaid}, state

    def bound(self, record: Record) -> Floats:
        return 2 * record["G"] * self.newcomers(record) + np.cumsum(record["unpaid"])


def combine(
    advice: ArrayLike,
    outcomes: ArrayLike,
    loss: LossFunction = square,
    *,
    absent: bool = False,
    delay: int = 0,
) -> Game:
    """Combine forecasts in their natural units, with nothing to tune.

    This is :func:`adahedge` with the gradient trick, so it competes with the best weighted mean
    of the experts as well as the best one of them. A loss of your own gets its slope from a small
    difference. Under log loss it is the Bayes mixture. The arguments are those of :func:`forecast`.
    Under square, absolute, power or pinball loss, turning every number u into a·u + b, with a > 0,
    changes no weight.

    One wild value must not slow the rate for good. So if round t's tangent losses have the range
    B_t, they are multiplied by c_t = min(1, 2M/B_t), where M is the largest c_s·B_s so far. The
    first round with a range is judged against the second. The game has the factors as ``counted``.
    Its ``bound`` is 2·G_t + Σ_s (1 − c_s)·max_i r_(i,s), where G is the total gap and r is a
    round's regret on the tangents. Source: proved in the book.

    >>> import lib
    >>> game = lib.combine([[280, 290], [282, 292], [281, 291]], [283, 285, 284])
    >>> game.predictions.round(1).tolist()
    [285.0, 284.0, 284.4]
    """
    if is_log(loss) or outcomes is None:
        return forecast(advice, outcomes, loss, absent=absent, delay=delay)
    rounds = read_rounds(advice, outcomes, loss, absent)
    return play(partial(Clipped.start, best_feedback(loss), rounds.N), rounds, delay)
