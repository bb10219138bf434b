"""Fixed share: v_i ∝ w_i·exp(−η_t·ℓ_i), and then w_i = (1 − α_t)·v_i + α_t/N."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats, probabilities, require, whole_number
from lib._core.logs import log
from lib.bounds import regret
from lib.experts import _settings as settings
from lib.experts._arrays import Here, charged
from lib.experts._record import Record, number_seen
from lib.experts._rounds import Rounds, read_rounds
from lib.experts._scoring import LossFunction
from lib.experts.exponential_weights import Hedge, log_weights, mixture_loss
from lib.experts.game import Game, play
from lib.losses import square


@dataclass(frozen=True, eq=False)
class FixedShare:
    """The weights w after t rounds. None falls below α/N, so they need no logarithms."""

    eta: settings.Rates
    alpha: float | None  # None for α_t = 1/(t + 1)
    width: float | None  # None for log loss
    w: Floats
    t: int = 0

    def play(self, rounds: Rounds) -> tuple[Record, Self]:
        eta, N = self._rates(rounds.n), rounds.N
        factors = np.exp(log_weights(rounds.losses, eta[:, None]), order="C")  # ∝ exp(−η_t·ℓ_i)
        w, weights = self.w, np.empty(factors.shape)
        for t, here in rounds.each():
            weights[t], factor = w, factors[t]
            if not isinstance(here, slice):  # the absent keep their weight through the loss
                factor = charged(here, factor[here], w[here].dot(factor[here]) / w[here].sum())
            alpha = self.alpha or 1 / (self.t + t + 2)
            w = w * factor * np.array((1 - alpha) / w.dot(factor)) + np.array(alpha / N)
        return self._record(rounds, weights, eta), replace(self, w=w, t=self.t + rounds.n)

    def weights(self, here: Here) -> Floats:
        return self.w[here] / self.w[here].sum()

    def bound(self, record: Record) -> Floats | None:
        if self.width is None and record["eta"][0] > 1:
            return None
        N, width = number_seen(record), self.width or 0
        return regret.tracking(record["eta"], N, switches=0, alpha=self.alpha, width=width)

    @classmethod
    def start(
        cls,
        eta: settings.Rates | None,
        alpha: float | None,
        switches: int,
        width: float | None,
        N: int,
        first_N: int,
    ) -> Self:
        if eta is None and width is not None:
            eta = partial(tracking_rate, max(first_N, 2), switches, alpha, width)
        return cls(np.ones(1) if eta is None else eta, alpha, width, np.full(N, 1 / N))

    def _rates(self, count: int) -> Floats:
        eta = regret.non_increasing(settings.rates_after(self.t, self.eta, count + 1))
        require((eta > 0) & (eta < np.inf), eta, "eta", "fixed share needs a finite, positive rate")
        return eta[:-1]

    def _record(self, rounds: Rounds, weights: Floats, eta: Floats) -> Record:
        if rounds.present is not None:
            weights *= rounds.present
            weights /= np.where(rounds.present.all(axis=1), 1, weights.sum(axis=1))[:, None]
        exact = {"losses": mixture_loss(log(weights), rounds.losses)} if self.width is None else {}
        return {"weights": weights, "eta": eta, **exact}


def tracking_rate(N: int, k: int, alpha: float | None, width: float, t: Floats) -> Floats:
    """Chernov's rate √(4 ln N / t), with the cost of a path with k switches in place of ln N."""
    cost = (k + 2) * np.log(N * t) if alpha is None else (k + 2) * np.log(N / alpha) + alpha * t
    return np.sqrt(4 * cost / t) / width


def fixed_share(
    table: ArrayLike,
    outcomes: ArrayLike | None = None,
    loss: LossFunction = square,
    *,
    eta: settings.Rate = None,
    alpha: float | None = None,
    switches: int = 1,
    loss_range: settings.Range = None,
    absent: bool = False,
    delay: int = 0,
) -> Game:
    """Exponential weights that share out a part α of the weight after every round.

    With v_i ∝ w_i·exp(−η·ℓ_i) summing to one, the next weights are (1 − α)·v_i + α/N. The game's
    ``regret`` and ``bound`` are against the best single expert. To compare it with sequences of
    experts, use :func:`lib.experts.best_sequence` and :func:`lib.bounds.tracking`. With the
    defaults, the regret to any with k switches is at most width·√((k + 2)·n·ln(Nn)), for every n.
    Source: Herbster and Warmuth (1998), *Tracking the best expert*. They share only with the
    other N − 1 experts, so their α is this one times (N − 1)/N.

    :param table: losses as in :func:`hedge`, or advice as in :func:`forecast` if there are
        outcomes. ``loss_range``, ``absent`` and ``delay`` are as there, except that an absent
        expert is charged the mix loss.
    :param eta: a positive rate, in any form that :func:`hedge` takes. The default is 1 for log
        loss, and otherwise √(4C/t) / width, where C is (k + 2)·ln(Nt), or (k + 2)·ln(N/α) + αt if
        you give α.
    :param alpha: a constant share, where 0 gives :func:`hedge`. By default the share after
        round t is 1/(t + 1).
    :param switches: the number of switches k that the default rate is tuned for.

    >>> import lib
    >>> losses = [[0, 1]] * 50 + [[1, 0]] * 50
    >>> round(float(lib.fixed_share(losses, eta=1, alpha=0.01).cumulative_loss[-1]), 1)
    6.7
    """
    ends = settings.read_range(loss_range, loss)
    rounds = read_rounds(table, outcomes, loss, absent, loss_range=ends)
    k = whole_number(switches, "switches")
    if alpha is not None:
        alpha = float(probabilities(alpha, "alpha", ndim=0))
        if alpha / rounds.N < np.finfo(np.float64).tiny:  # with no floor, weights need logarithms
            return Hedge.game(rounds, eta, None, delay)
    rate = settings.read_rate(eta, rounds.n, delay)
    return play(
        partial(FixedShare.start, rate, alpha, k, rounds.terms.width, rounds.N), rounds, delay
    )
