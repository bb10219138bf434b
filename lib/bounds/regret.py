"""Bounds on the regret of forecasters that combine experts.

Throughout, n is the number of rounds, N the number of experts, η the learning rate, and ``width``
the length of the interval that holds the losses. Under a prior, N may be 1/π_i, which gives the
bound against expert i. Arguments broadcast, so ``n`` may be a whole array of rounds.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import (
    Floats,
    numbers,
    probabilities,
    require,
    require_broadcast,
    require_size,
    whole_number,
)
from lib._core.logs import log

__all__ = [
    "adahedge",
    "anytime",
    "doubling",
    "fixed_rate",
    "fixed_share",
    "halving",
    "hoeffding",
    "minimax",
    "ml_poly",
    "older",
    "older_anytime",
    "randomised",
    "regret_floor",
    "small_loss",
    "small_loss_regret",
    "tracking",
    "varying_rate",
]

STIRLING_FROM = 100_000
MOST_TOSSES = 10**7


def at_least(least: float, value: ArrayLike, name: str, *, infinite: bool = False) -> Floats:
    """Numbers no smaller than `least`."""
    array = numbers(value, name, infinite=infinite)
    require(array >= least, array, name, f"it must be at least {least}")
    return array


def non_increasing(eta: ArrayLike) -> Floats:
    """A list of learning rates, none negative and none above the one before."""
    rates = at_least(0, numbers(eta, "eta", ndim=1, infinite=True), "eta", infinite=True)
    rule = "a rate may not exceed the one before it: use np.minimum.accumulate(eta)"
    require(np.append(True, rates[1:] <= rates[:-1]), rates, "eta", rule)
    return rates


def _count(value: ArrayLike, name: str) -> Floats:
    array = at_least(0, value, name)
    require(array == np.floor(array), array, name, "it must be a whole number")
    return array


def _log_experts(N: ArrayLike) -> Floats:
    return np.log(at_least(1, N, "N"))


def _times(a: Floats, b: Floats) -> Floats:
    """a·b for non-negative numbers, with 0·∞ = 0: fmax passes over the NaN."""
    with np.errstate(invalid="ignore"):
        return np.fmax(a * b, 0.0)


def _running_total(rates: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.cumsum(rates)


def _fall(rates: Floats) -> Floats:
    """η_t/η_1, which is 1 for equal rates even if they are 0 or ∞."""
    return np.divide(rates, rates[:1], out=np.ones_like(rates), where=rates < rates[:1])


def _trade_off(cost: Floats, eta: Floats, total_eta: Floats, width: float) -> Floats:
    """cost/η + width²·Σ η / 8, where no cost means no first term, even at η = 0."""
    with np.errstate(divide="ignore", over="ignore"):
        return _times(cost, 1 / eta) + _times(at_least(0, width, "width") ** 2, total_eta) / 8


def halving(N: ArrayLike) -> Floats:
    """The most mistakes of the halving algorithm, log₂ N, if one of the experts is never wrong.

    Source: the book's ``halving``.

    >>> import lib
    >>> float(lib.bounds.halving(8))
    3.0
    """
    return np.log2(at_least(1, N, "N"))


def hoeffding(eta: ArrayLike, mean: ArrayLike, *, width: float = 1.0) -> Floats:
    """Hoeffding's lemma: ln E exp(−ηX) ≤ −η·E X + η²·width²/8.

    Source: Cesa-Bianchi and Lugosi (2006), Lemma A.1.

    >>> import lib
    >>> float(lib.bounds.hoeffding(2, mean=0.5))
    -0.5
    """
    require_broadcast(eta=eta, mean=mean, width=width)
    rate = numbers(eta, "eta")
    return -rate * numbers(mean, "mean") + (rate * at_least(0, width, "width")) ** 2 / 8


def fixed_rate(n: ArrayLike, N: ArrayLike, eta: ArrayLike, *, width: float = 1.0) -> Floats:
    """The bound ln N/η + n·η·width²/8 for a constant rate η.

    Source: Cesa-Bianchi and Lugosi (2006), Theorem 2.2.

    >>> import lib
    >>> round(float(lib.bounds.fixed_rate(n=80, N=2, eta=0.5)), 3)
    6.386
    """
    require_broadcast(n=n, N=N, eta=eta, width=width)
    rate = at_least(0, eta, "eta", infinite=True)
    return _trade_off(_log_experts(N), rate, _times(_count(n, "n"), rate), width)


def randomised(n: ArrayLike, delta: ArrayLike) -> Floats:
    """√((n/2)·ln(1/δ)): how far a drawn total exceeds its mean, except with probability δ.

    Source: the book's ``randomised``.

    >>> import lib
    >>> round(float(lib.bounds.randomised(100, delta=0.05)), 2)
    12.24
    """
    require_broadcast(n=n, delta=delta)
    risk = probabilities(delta, "delta")
    require(risk > 0, risk, "delta", "it must be positive")
    return np.sqrt(_count(n, "n") / 2 * np.abs(np.log(risk)))


def varying_rate(eta: ArrayLike, N: ArrayLike, *, width: float = 1.0) -> Floats:
    """The bound ln N/η_n + width²·(η_1 + … + η_n)/8 after each round n, for η_1 ≥ η_2 ≥ ….

    Source: Chernov, Theorem 1, eq. (1).

    >>> import lib
    >>> lib.bounds.varying_rate([1, 0.5], N=2).round(3).tolist()
    [0.818, 1.574]
    """
    rates = non_increasing(eta)
    require_broadcast(eta=eta, N=N, width=width)
    return _trade_off(_log_experts(N), rates, _running_total(rates), width)


def anytime(n: ArrayLike, N: ArrayLike) -> Floats:
    """The bound √(n ln N), for the rate η_t = √(4 ln N / t).

    Source: Chernov, Theorem 1.

    >>> import lib
    >>> round(float(lib.bounds.anytime(9000, 2)), 1)
    79.0
    """
    require_broadcast(n=n, N=N)
    return np.sqrt(_count(n, "n") * _log_experts(N))


def older(eta: ArrayLike, N: ArrayLike, *, width: float = 1.0) -> Floats:
    """The bound (2/η_n − 1/η_1)·ln N + width²·(η_1 + … + η_n)/8 after each round n.

    Source: the proof of Theorem 2.3 in Cesa-Bianchi and Lugosi (2006), as Chernov states it.

    >>> import lib
    >>> lib.bounds.older([1, 0.5], N=2).round(3).tolist()
    [0.818, 2.267]
    """
    rates = non_increasing(eta)
    require_broadcast(eta=eta, N=N, width=width)
    decay = _fall(rates)
    return _trade_off((2 - decay) * _log_experts(N), rates, _running_total(rates), width)


def older_anytime(n: ArrayLike, N: ArrayLike) -> Floats:
    """The bound √(2n ln N) + √(ln N / 8), for the rate η_t = √(8 ln N / t).

    Source: Cesa-Bianchi and Lugosi (2006), Theorem 2.3.

    >>> import lib
    >>> round(float(lib.bounds.older_anytime(9000, 2)), 1)
    112.0
    """
    return math.sqrt(2) * anytime(n, N) + np.sqrt(_log_experts(N) / 8)


def doubling(n: ArrayLike, N: ArrayLike) -> Floats:
    """The doubling trick's bound, √2/(√2 − 1) · √(n ln N / 2).

    Source: Cesa-Bianchi and Lugosi (2006), section 2.3.

    >>> import lib
    >>> round(float(lib.bounds.doubling(9000, 2)), 1)
    190.7
    """
    return anytime(n, N) / (math.sqrt(2) - 1)


def minimax(n: ArrayLike) -> Floats:
    """The least worst-case regret of any forecaster that has two experts and knows n.

    It is half the mean distance of a random walk from its start after n steps:
    m·C(2m, m)/4^m, with m = ⌈n/2⌉. Source: Cover (1965), *Behavior of sequential predictors of
    binary sequences*.

    >>> import lib
    >>> lib.bounds.minimax([5, 10, 100]).round(5).tolist()
    [0.9375, 1.23047, 3.97946]
    """
    m = np.ceil(_count(n, "n") / 2)
    log_gamma = np.vectorize(math.lgamma, otypes=[np.float64])
    # For large m the logarithms cancel, and two terms of Stirling's series are more accurate.
    low, high = np.minimum(m, STIRLING_FROM), np.maximum(m, STIRLING_FROM)
    exact = low * np.exp(log_gamma(2 * low + 1) - 2 * log_gamma(low + 1) - low * math.log(4))
    return np.where(m < STIRLING_FROM, exact, np.sqrt(high / np.pi) * (1 - 0.125 / high))[()]


def regret_floor(n: int, N: float) -> float:
    """n/2 − Σ_(k=1..n) P(Bin(n, ½) ≥ k)^N: any forecaster's mean regret on fair tosses.

    So no forecaster can promise less. n may be at most 10⁷. Source: the book's ``regret-floor``.

    >>> import lib
    >>> round(lib.bounds.regret_floor(2, 2), 6)
    0.375
    """
    n = whole_number(n, "n")
    require_size(n, "n", MOST_TOSSES)
    experts = at_least(1, numbers(N, "N", ndim=0), "N")
    heads = np.arange(n)
    log_ways = np.append(0, np.cumsum(np.log((n - heads) / (heads + 1))))
    fewer = np.cumsum(np.exp(log_ways - log_ways.max()))
    # The chance of fewer than k is tiny where it matters, so 1 minus it must not be rounded.
    with np.errstate(divide="ignore", over="ignore"):
        return float(n / 2 - np.exp(experts * np.log1p(-fewer[:-1] / fewer[-1])).sum())


def small_loss(best: ArrayLike, N: ArrayLike, eta: ArrayLike) -> Floats:
    """The bound (η·L* + ln N)/(1 − exp(−η)) on the total loss, if the best expert loses L*.

    The rate η is constant. Source: Freund and Schapire (1997); the book's ``small-loss``.

    >>> import lib
    >>> round(float(lib.bounds.small_loss(10, 2, eta=1)), 2)
    16.92
    """
    require_broadcast(best=best, N=N, eta=eta)
    rate = numbers(eta, "eta")
    require(rate > 0, rate, "eta", "it must be positive")
    return (rate * at_least(0, best, "best") + _log_experts(N)) / -np.expm1(-rate)


def small_loss_regret(L: ArrayLike, N: ArrayLike) -> Floats:
    """The bound √(2L ln N) + ln N, at :func:`lib.rates.small_loss`, if an expert loses at most L.

    Source: Freund and Schapire (1997); the book's ``small-loss``.

    >>> import lib
    >>> round(float(lib.bounds.small_loss_regret(10, 2)), 3)
    4.416
    """
    require_broadcast(L=L, N=N)
    return np.sqrt(2 * at_least(0, L, "L") * _log_experts(N)) + _log_experts(N)


def adahedge(gaps: ArrayLike) -> Floats:
    """AdaHedge's bound 2·(δ_1 + … + δ_n) after each round n, where δ_t is the mixability gap.

    Source: de Rooij, van Erven, Grünwald and Koolen (2014), *Follow the leader if you can, hedge
    if you must*.

    >>> import lib
    >>> lib.bounds.adahedge([0.5, 0.25]).tolist()
    [1.0, 1.5]
    """
    return 2 * np.cumsum(at_least(0, numbers(gaps, "gaps", ndim=1), "gaps"))


def path_cost(n: ArrayLike, N: ArrayLike, alpha: ArrayLike, switches: ArrayLike) -> Floats:
    """−ln of fixed share's prior probability for a sequence of experts with so many switches."""
    steps = np.maximum(_count(n, "n") - 1, 0)
    moves = np.minimum(_count(switches, "switches"), steps)
    share, experts = probabilities(alpha, "alpha"), at_least(1, N, "N")
    with np.errstate(divide="ignore"):
        move, stay = -np.log(share / experts), -np.log1p(share / experts - share)
    return np.log(experts) + _times(moves, move) + (steps - moves) * stay


def fixed_share(
    n: ArrayLike,
    N: ArrayLike,
    eta: ArrayLike,
    alpha: ArrayLike,
    switches: ArrayLike,
    *,
    width: float = 1.0,
) -> Floats:
    """Fixed share's bound against every sequence of experts with at most k switches.

    It is (ln N + k·ln(N/α) − (n − 1 − k)·ln(1 − α + α/N))/η + n·η·width²/8, where α is the
    share and k is ``switches``, or n − 1 if that is less. For log loss at η ≤ 1, take width 0.
    Source: proved in the book, for the forecaster of Herbster and Warmuth (1998), *Tracking the
    best expert*.

    >>> import lib
    >>> round(float(lib.bounds.fixed_share(100, 2, eta=1, alpha=0.01, switches=1)), 2)
    18.98
    """
    require_broadcast(n=n, N=N, eta=eta, alpha=alpha, switches=switches, width=width)
    rate = at_least(0, eta, "eta")
    return _trade_off(path_cost(n, N, alpha, switches), rate, _count(n, "n") * rate, width)


def tracking(
    eta: ArrayLike,
    N: ArrayLike,
    switches: ArrayLike,
    *,
    alpha: float | None = None,
    width: float = 1.0,
) -> Floats:
    """Fixed share's bound after each round n, with the share α_t = 1/(t + 1) and η_1 ≥ η_2 ≥ ….

    It is ((k + 2)/η_n − 1/η_1)·ln(Nn) + width²·(η_1 + … + η_n)/8, against every sequence of experts
    with at most k switches. For a constant share α, the first term is
    C/η_n + (1/η_n − 1/η_1)·ln(N/α), with the cost C of :func:`fixed_share`, by the same proof.
    Source: proved in the book.

    >>> import lib
    >>> lib.bounds.tracking([1, 0.5], N=2, switches=1).round(3).tolist()
    [1.511, 7.119]
    """
    rates = non_increasing(eta)
    require_broadcast(eta=eta, N=N, switches=switches, width=width)
    n = np.arange(1, len(rates) + 1)
    if alpha is None:
        log_floor = _log_experts(N) + np.log(n)
        path = (_count(switches, "switches") + 1) * log_floor
    else:
        path = path_cost(n, N, alpha, switches)
        log_floor = _log_experts(N) - log(np.asarray(alpha, dtype=np.float64))
    cost = path + _times(1 - _fall(rates), log_floor)
    return _trade_off(cost, rates, _running_total(rates), width)


def ml_poly(n: ArrayLike, N: ArrayLike, squares: ArrayLike, *, width: float = 1.0) -> Floats:
    """ML-Poly's bound √(N·(1 + ln(1 + n))·(width² + Σ r_t²)) against one expert.

    ``squares`` is Σ r_t², where r_t is the regret to that expert in round t. Source: Gaillard,
    Stoltz and van Erven (2014), *A second-order bound with excess losses*.

    >>> import lib
    >>> round(float(lib.bounds.ml_poly(100, 2, squares=3)), 2)
    6.7
    """
    require_broadcast(n=n, N=N, squares=squares, width=width)
    spread = at_least(0, width, "width") ** 2 + at_least(0, squares, "squares")
    return np.sqrt(at_least(1, N, "N") * (1 + np.log1p(_count(n, "n"))) * spread)
