"""AdaHedge: exponential weights at the rate η_t = ln N / G_(t−1), where G is the total gap."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats
from lib._core.logs import log_sum_exp
from lib.bounds import regret
from lib.experts._arrays import Here, charged
from lib.experts._record import Record, number_seen
from lib.experts._rounds import Feedback, Rounds, read_rounds
from lib.experts._scoring import LossFunction
from lib.experts.exponential_weights import log_weights, weights
from lib.experts.game import Game, play
from lib.experts.tangents import choose_feedback
from lib.losses import square


@dataclass(frozen=True, eq=False)
class AdaHedge:
    """The experts have lost L, and the gaps add up to G."""

    log_N: float
    feedback: Feedback
    L: Floats
    G: float = 0.0

    def rate(self, G: float) -> float:
        return self.log_N / G if G else math.inf

    @np.errstate(over="ignore")  # η·(L_i − min L) may be ∞, for a weight of 0
    def play(self, rounds: Rounds) -> tuple[Record, Self]:
        L, G = self.L.copy(), self.G
        W, etas, gaps = np.zeros(rounds.losses.shape), np.empty(rounds.n), np.empty(rounds.n)
        for t, here, lesson, row in rounds.lessons(self.feedback):
            etas[t] = eta = self.rate(G)
            W[t, here] = w = weights(L[here], eta)
            losses, mean, _ = lesson(row, here, w)
            gaps[t] = gap = max(mean - mix_loss(w, losses, eta, L, here), 0.0)
            L += charged(here, losses, mean)
            G += gap
        return {"weights": W, "eta": etas, "gaps": gaps}, replace(self, L=L, G=G)

    def weights(self, here: Here) -> Floats:
        with np.errstate(over="ignore"):
            return weights(self.L[here], self.rate(self.G))

    @classmethod
    def start(cls, feedback: Feedback, N: int, first_N: int) -> Self:
        return cls(math.log(first_N), feedback, np.zeros(N))

    def bound(self, record: Record) -> Floats | None:
        if isinstance(self.feedback, partial):
            return None  # nothing shows that the reader's own tangents lie below the loss
        return regret.adahedge(record["gaps"]) * self.newcomers(record)

    def newcomers(self, record: Record) -> Floats | float:
        """The factor that turns 2·G into (1 + ln N_t / ln N_1)·G, if experts have joined late."""
        return (1 + np.log(number_seen(record)) / self.log_N) / 2 if self.log_N else 1.0


def mix_loss(w: Floats, losses: Floats, eta: float, L: Floats, here: Here) -> float:
    """m = −(1/η)·ln Σ_i w_i·exp(−η·ℓ_i), for losses that are not negative."""
    if eta < math.inf:
        logs = losses * np.array(-eta)
        if (mean := float(w.dot(np.exp(logs, logs)))) > 1e-200:
            return -math.log(mean) / eta
    # Here a weight that has underflowed may matter, but the totals L still know it.
    return soft_minimum(L[here] + losses, eta) - soft_minimum(L[here], eta)


def soft_minimum(L: Floats, eta: float) -> float:
    """F(η) = −(1/η)·ln Σ_i exp(−η·L_i)."""
    return float(L.min() - log_sum_exp(log_weights(L, eta)) / eta)


def adahedge(
    table: ArrayLike,
    outcomes: ArrayLike | None = None,
    loss: LossFunction = square,
    *,
    gradient: bool | LossFunction = False,
    absent: bool = False,
    delay: int = 0,
) -> Game:
    """Exponential weights at the rate η_t = ln N / (δ_1 + … + δ_(t−1)), for losses of any scale.

    The mixability gap δ_t = Σ_i w_i·ℓ_i + ln(Σ_i w_i·exp(−η_t·ℓ_i))/η_t is the price of round t.
    The game has them as ``gaps``, and twice their sum as ``bound``. Source: de Rooij, van Erven,
    Grünwald and Koolen (2014), *Follow the leader if you can, hedge if you must*.

    :param table: losses as in :func:`hedge`, or advice as in :func:`forecast` if there are
        outcomes.
    :param gradient: whether to learn from the tangent of the loss at the prediction p, so that
        expert i loses ∇ℓ(p, x)·f_i. The bound then holds against every fixed weighted mean of
        the experts. For a loss of your own, pass its gradient as a function of (prediction,
        outcome); no bound is then reported.
    :param absent: as in :func:`hedge`. With N_1 experts in the rate and N_t seen so far, the bound
        is 1 + ln N_t / ln N_1 times the sum of the gaps.
    :param delay: as in :func:`hedge`.

    >>> import lib
    >>> game = lib.adahedge([[0, 100], [100, 0]])
    >>> game.weights.round(2).tolist(), game.gaps.round(2).tolist()
    ([[0.5, 0.5], [0.8, 0.2]], [50.0, 13.9])
    """
    rounds = read_rounds(table, outcomes, loss, absent, finite=True)
    return play(partial(AdaHedge.start, choose_feedback(gradient), rounds.N), rounds, delay)
