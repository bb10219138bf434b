"""The exponentially weighted average forecaster: w_i ∝ π_i·exp(−η·L_i)."""

from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats
from lib._core.logs import log, log_sum_exp, to_shares
from lib.bounds import regret
from lib.experts import _arrays as arrays
from lib.experts import _settings as settings
from lib.experts._record import Record, number_seen, seen
from lib.experts._rounds import Rounds, read_rounds
from lib.experts._scoring import LossFunction
from lib.experts.game import Game, play
from lib.losses import square

# While η·width is below this, η·(L_i − min L) cannot overflow in any number of rounds.
LARGEST_STEP = 1e200


def weights(L: Floats, eta: Floats | float, prior: Floats | None = None) -> Floats:
    """w_i = π_i·exp(−η·L_i) / Σ_j π_j·exp(−η·L_j), for one round or for a row each."""
    logs = log_weights(L, eta, prior)
    return to_shares(logs, -1, logs)


def log_weights(L: Floats, eta: Floats | float, prior: Floats | None = None) -> Floats:
    """ln π_i − η·L_i. The totals are measured from the leader, whose weight cannot underflow."""
    if isinstance(eta, float) and 0 < eta < inf:
        logs = L - (L[L.argmin(), ...] if L.ndim == 1 else L.min(axis=-1, keepdims=True))
        logs *= np.array(-eta)  # NumPy takes a lone number twice as quickly in an array
    else:
        logs = arrays.minus_times(eta, arrays.behind(L, eta))  # the same, with 0·∞ = ∞ − ∞ = 0
    if prior is not None:
        logs += log(prior)
    return logs


def mixture_loss(log_w: Floats, losses: Floats) -> Floats:
    """−ln Σ_i w_i·exp(−ℓ_i): the log loss of a mixture, even where its probability underflows."""
    return log_sum_exp(log_w) - log_sum_exp(log_w - losses)


def hedge(
    losses: ArrayLike,
    *,
    eta: settings.Rate = None,
    prior: ArrayLike | None = None,
    loss_range: settings.Range = (0, 1),
    absent: bool = False,
    delay: int = 0,
) -> Game:
    """Exponential weights on a table of losses: w_(i,t) ∝ π_i·exp(−η_t·L_(i,t−1)).

    L_(i,t−1) is expert i's whole loss before round t, and the forecaster loses Σ_i w_(i,t)·ℓ_(i,t).
    The game's ``bound`` is ln(1/π_i)/η_t + width²·(η_1 + … + η_t)/8, where i is the best expert
    after round t, against whom ``regret`` is measured. It is None for a rate of 0 or ∞.
    Source: Chernov, Theorem 1.

    :param losses: rounds × experts, as lists, an array or a data frame, whose dates must rise.
    :param eta: a number, one number for each round, or a function of t = 1, 2, …; never
        increasing. ∞ follows the leader. The default is √(4 ln N / t) / width. A rate that you
        give is used as it is, and the last of a list also serves for later rounds.
    :param prior: the positive weights π, uniform by default.
    :param loss_range: an interval that holds every loss. Its length is the width.
    :param absent: whether NaN marks an absent expert, who then gets no weight in that round and
        is charged the weighted mean loss of the others. The N of the default rate is then the
        number present in round 1, or 2, so one who joins later changes no earlier prediction.
    :param delay: how many more rounds are predicted before a round's outcome is known. Forecasts
        made h rounds ahead have a delay of h − 1. See :attr:`Game.delay`.

    >>> import lib
    >>> lib.hedge([[0, 1], [0, 1], [1, 0]], eta=1).weights.round(2).tolist()
    [[0.5, 0.5], [0.73, 0.27], [0.88, 0.12]]
    """
    rounds = read_rounds(losses, None, absent=absent, loss_range=settings.read_range(loss_range))
    return Hedge.game(rounds, eta, prior, delay)


def forecast(
    advice: ArrayLike,
    outcomes: ArrayLike,
    loss: LossFunction = square,
    eta: settings.Rate = None,
    *,
    prior: ArrayLike | None = None,
    loss_range: settings.Range = None,
    absent: bool = False,
    delay: int = 0,
) -> Game:
    """Predict the weighted mean of the advice, Σ_i w_(i,t)·f_(i,t), with :func:`hedge`'s weights.

    The range of the losses is [0, 1] unless stated. Log loss needs none: its default rate is 1,
    which gives the Bayes mixture, and for rates up to 1 its bound is ln(1/π_i)/η_t.
    Source: Chernov, Theorem 1. The other arguments are those of :func:`hedge`.

    :param advice: rounds × experts, or rounds × experts × vector.
    :param outcomes: one for each round. Vectors are scored by the sum over their coordinates,
        except that ``log`` and ``brier`` score a distribution against a symbol.
    :param loss: one of :mod:`lib.losses` whose predictions are not labels, or any function of one
        prediction and one outcome. The bound needs convexity: a function of your own gets one if,
        in every round played, the loss of the mean was at most the mean of the losses.

    >>> import lib
    >>> lib.forecast([[0, 1], [0, 1]], [1, 1], eta=1).predictions.round(2).tolist()
    [0.5, 0.73]
    """
    if outcomes is None:
        raise TypeError("outcomes is None: give one for each round, or call hedge on the losses")
    ends = settings.read_range(loss_range, loss)
    return Hedge.game(
        read_rounds(advice, outcomes, loss, absent, loss_range=ends), eta, prior, delay
    )


@dataclass(slots=True, eq=False)
class Hedge:
    """Exponential weights after t rounds, in which the experts have lost L."""

    eta: settings.Rates
    prior: Floats
    uneven: Floats | None  # the prior, unless its weights are equal and so cancel
    width: float | None  # None for log loss
    L: Floats
    t: int = 0

    @classmethod
    def game(cls, rounds: Rounds, eta: settings.Rate, prior: ArrayLike | None, delay: int) -> Game:
        rate, pi = settings.read_rate(eta, rounds.n, delay), settings.read_prior(prior, rounds)
        width = rounds.terms.width
        return play(partial(cls.start, rate, pi, width), rounds, delay, prior=pi, width=width)

    @classmethod
    def start(cls, eta: settings.Rates | None, prior: Floats, width: float | None, N: int) -> Self:
        rate = settings.default_rate(N, width) if eta is None else eta
        return cls(rate, prior, prior if np.ptp(prior) else None, width, np.zeros_like(prior))

    @np.errstate(over="ignore")  # η·(L_i − min L) may be ∞, for a weight of 0
    def weights(self, here: arrays.Here) -> Floats:
        prior = None if self.uneven is None else self.uneven[here]
        return weights(self.L[here], self._known_rate() or self.rates(1), prior)

    def _known_rate(self) -> float | None:
        """The next rate of a list or a schedule, if play has begun and so has checked it."""
        return settings.known_rate(self.t, self.eta) if self.t else None

    def rates(self, count: int) -> Floats:
        return regret.non_increasing(settings.rates_after(self.t, self.eta, count))

    def play(self, rounds: Rounds) -> tuple[Record, Self]:
        """The weights depend only on totals, so a whole block of rounds is weighed at once."""
        if rounds.n == 1 and rounds.present is None and (played := self.play_one(rounds.losses[0])):
            return played
        eta = self.rates(rounds.n + 1)[:-1]  # the rate after these must not rise either
        losses = rounds.losses if rounds.present is None else self._charge_absentees(rounds, eta)
        w, best = np.empty(losses.shape, order=arrays.layout(losses)), np.empty(rounds.n)
        record = {"weights": w, "eta": eta, "best_loss": best}
        if self.width is None:
            record["losses"] = np.empty(rounds.n)
        final = self.L
        for rows, L in arrays.running_totals(losses, self.L):
            prior = self.uneven if rounds.present is None else self.prior * rounds.present[rows]
            logs = log_weights(arrays.among(rounds.present, rows, L[:-1]), eta[rows, None], prior)
            to_shares(logs, out=w[rows])
            if self.width is None:
                record["losses"][rows] = mixture_loss(logs, losses[rows])
            best[rows], final = L[1:].min(axis=1), L[-1].copy()
            del L, logs  # so that the next block takes their place, in memory and in the cache
        return record, replace(self, L=final, t=self.t + rounds.n)

    def play_one(self, losses: Floats) -> tuple[Record, Self] | None:
        """A lone round, without the setting up of a block. None if it needs what `play` adds."""
        eta = self._known_rate()
        if not (eta and self.width and eta * self.width < LARGEST_STEP):
            return None
        w, L = weights(self.L, eta, self.uneven), self.L + losses
        record = {
            "weights": w[None],
            "eta": np.array([eta]),
            "best_loss": np.array([L[L.argmin()]]),
        }
        return record, type(self)(self.eta, self.prior, self.uneven, self.width, L, self.t + 1)

    def bound(self, record: Record) -> Floats | None:
        # For log loss, exp(−η·ℓ) is concave up to η = 1, which replaces Hoeffding's lemma.
        if self.width is None and record["eta"][0] > 1:
            return None
        N, so_far = number_seen(record), seen(record)
        if self.uneven is not None:
            mass = 1 if so_far is None else so_far @ self.prior
            N = np.maximum(
                mass * arrays.at_leader(record["expert_losses"], 1 / self.prior, so_far), 1
            )
        return regret.varying_rate(record["eta"], N, width=self.width or 0)

    def _charge_absentees(self, rounds: Rounds, eta: Floats) -> Floats:
        """Charge an absent expert the mean loss of those present, so that absence gains nothing."""
        losses, L = rounds.losses.copy(), self.L.copy()
        for t, here in rounds.each():
            if not isinstance(here, slice):
                logs, own = log_weights(L[here], eta[t, None], self.prior[here]), losses[t, here]
                losses[t, ~here] = to_shares(logs) @ own if self.width else mixture_loss(logs, own)
            L += losses[t]
        return losses
