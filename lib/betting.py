"""Betting against a forecast: tests that allow peeking, confidence sequences and portfolios."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lib._core import checks
from lib._core.checks import Floats, Ints
from lib._core.logs import log, normalise
from lib.bayes import KT, Measure, expected_log_ratio
from lib.bayes.counting import counting_rule
from lib.bayes.measure import common_alphabet
from lib.bayes.strings import Symbols, as_symbols

__all__ = [
    "alarm_chance",
    "confidence_sequence",
    "expected_log_wealth",
    "log_universal_portfolio",
    "log_wealth",
    "universal_portfolio",
    "wealth",
]

MOST_TOSSES = 1_000_000
# The work grows as the square. This is about eighty years of trading days.
MOST_PERIODS = 20_000


def wealth(rho: Measure, mu: Measure, x: Symbols) -> Floats:
    """M_t = ρ(x_1:t)/μ(x_1:t) for t = 1, …, n: what £1 becomes, if staked by ρ at the odds of μ.

    If μ is the truth, M_t ever reaches 1/α with probability at most α (Ville 1939). Past about
    10³⁰⁸ it overflows to ∞, as :func:`log_wealth` does not.

    >>> import lib
    >>> lib.betting.wealth(lib.Bernoulli(0.75), lib.Bernoulli(0.5), "110")
    array([1.5  , 2.25 , 1.125])
    """
    return _money(log_wealth(rho, mu, x))


def log_wealth(rho: Measure, mu: Measure, x: Symbols) -> Floats:
    """ln M_t = ln ρ(x_1:t) − ln μ(x_1:t) for t = 1, …, n.

    It is −∞ from the first symbol that ρ rules out, or ∞ from the first that μ does, whichever
    comes sooner. If that is the same symbol, the bet has no value, and x is refused.

    >>> import lib
    >>> lib.betting.log_wealth(lib.Bernoulli(1), lib.Bernoulli(0.5), "110").round(3)
    array([0.693, 1.386,  -inf])
    """
    x = as_symbols(x, common_alphabet({"rho": rho, "mu": mu}))
    with np.errstate(invalid="ignore"):
        log_M = rho.log_probs(x) - mu.log_probs(x)
    if not np.isfinite(log_M).all():
        (end,) = checks.first_bad(np.isfinite(log_M))
        if np.isnan(log_M[end]):
            raise ValueError(
                f"x[{end}] is {x[end]}, which both rho and mu rule out there, so the wealth is "
                "0/0: use a rho that allows it"
            )
        log_M[end:] = log_M[end]
    return log_M


def expected_log_wealth(rho: Measure, mu: Measure, *, truth: Measure, n: int) -> Floats:
    """E ln M_t = KL_t(truth‖μ) − KL_t(truth‖ρ) for t = 1, …, n, at the odds of μ (Kelly 1956).

    μ must allow whatever the truth does. The limits on n are those of :func:`lib.total_distances`.

    >>> import lib
    >>> coin = lib.Bernoulli(0.75)
    >>> lib.betting.expected_log_wealth(coin, lib.Bernoulli(0.5), truth=coin, n=2).round(4)
    array([0.1308, 0.2616])
    """
    common_alphabet({"rho": rho, "mu": mu, "truth": truth})
    forecast_error = expected_log_ratio(truth, mu, n)
    if np.isinf(forecast_error).any():
        raise ValueError(
            f"mu rules out a string of length {np.isinf(forecast_error).argmax() + 1} that truth "
            "allows, so its odds are infinite: use a mu that allows it"
        )
    return forecast_error - expected_log_ratio(truth, rho, n)


def confidence_sequence(x: Symbols, alpha: float = 0.05) -> tuple[Floats, Floats]:
    """After each toss, the ends of the interval of θ with KT(x_1:t) < θᵏ(1 − θ)ᵗ⁻ᵏ/α.

    Here k of the first t tosses are ones. If x comes from a coin, then with probability at least
    1 − α every one of the intervals holds its θ (Robbins 1970). It takes up to a million tosses.

    >>> import lib
    >>> low, high = lib.betting.confidence_sequence("1" * 70 + "0" * 30)
    >>> print(low[-1].round(3), high[-1].round(3))
    0.537 0.834
    """
    level = checks.numbers(alpha, "alpha", ndim=0)
    rule = "it must lie strictly between 0 and 1: for 95% confidence use 0.05"
    checks.require((level > 0) & (level < 1), level, "alpha", rule)
    x = as_symbols(x, 2)
    checks.require_size(len(x), "len(x)", MOST_TOSSES, "shorten x")
    ones, zeros = x.cumsum(), (1 - x).cumsum()
    floor = KT().log_probs(x) + np.log(level)
    return _lowest_coin(ones, zeros, floor), 1 - _lowest_coin(zeros, ones, floor)


def universal_portfolio(relatives: ArrayLike) -> Floats:
    """∫ Π_s ((1 − θ)·r_s,0 + θ·r_s,1) dθ over s ≤ t, for t = 1, …, n (Cover 1991).

    It is what £1 becomes if spread evenly over all constant splits θ between two assets, and is at
    least 1/(t + 1) of the best split's wealth. `relatives` has a row for each of up to 20,000
    periods: each asset's price at the end over its price at the start. Past about 10³⁰⁸ the wealth
    overflows to ∞, as :func:`log_universal_portfolio` does not.

    >>> import lib
    >>> lib.betting.universal_portfolio([[1, 2], [1, 0.5]]).round(4)
    array([1.5   , 1.0833])
    """
    return _money(log_universal_portfolio(relatives))


def log_universal_portfolio(relatives: ArrayLike) -> Floats:
    """The logarithm of :func:`universal_portfolio`, with the integral done exactly.

    >>> import lib
    >>> lib.betting.log_universal_portfolio([[2, 2]] * 2000)[-1].round(1).item()
    1386.3
    """
    r = checks.numbers(relatives, "relatives", ndim=2)
    if r.shape[1] != 2:
        raise ValueError(
            f"relatives has shape {r.shape}, but it needs a row for each period and 2 columns, one "
            "for each asset"
        )
    checks.require_size(len(r), "len(relatives)", MOST_PERIODS, "use fewer, longer periods")
    checks.require(r >= 0, r, "relatives", "a price ratio cannot be negative: a 5% fall is 0.95")
    # Entry k is the money that has spent k periods in asset 1. Laplace's rule deals it out again.
    log_money, totals = np.zeros(1), np.empty(len(r))
    for t, (log_r0, log_r1) in enumerate(log(r)):
        log_share = np.log(counting_rule(np.arange(t + 1), t, 1, 2))
        in_0, in_1 = log_money + log_share[::-1] + log_r0, log_money + log_share + log_r1
        log_money = np.logaddexp(np.append(in_0, -np.inf), np.append(-np.inf, in_1))
        totals[t] = normalise(log_money)[0]
    return totals


def alarm_chance(alarm: Callable[[Ints, int], ArrayLike], theta: float, n: int) -> Floats:
    """The exact chance that a test of the coin θ has raised its alarm by toss t = 1, …, n.

    ``alarm(k, t)`` gets the array k = 0, …, t, and says for each whether k ones in t tosses raise
    the alarm. n may be up to 20,000.

    >>> import lib
    >>> lib.betting.alarm_chance(lambda k, t: k == 2, theta=0.5, n=3)
    array([0.  , 0.25, 0.5 ])
    """
    checks.require_function(alarm, "alarm", "the counts k and the time t")
    heads = float(checks.probabilities(theta, "theta", ndim=0))
    checks.require_size(n := checks.whole_number(n, "n"), "n", MOST_PERIODS)
    quiet, first_alarm = np.ones(1), np.empty(n)
    for t in range(1, n + 1):
        quiet = np.convolve(quiet, [1 - heads, heads])
        raised = np.asarray(alarm(np.arange(t + 1), t))
        if raised.dtype != bool or raised.shape != quiet.shape:
            raise ValueError(
                f"alarm(k, {t}) gave {raised!r:.60}, but it must give True or False for each k"
            )
        first_alarm[t - 1] = quiet[raised].sum()
        quiet[raised] = 0
    return first_alarm.cumsum()


def _money(log_money: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(log_money)


def _lowest_coin(ones: Ints, zeros: Ints, floor: Floats) -> Floats:
    """The θ below the share of ones at which ones·ln θ + zeros·ln(1 − θ) falls to `floor`."""
    # Bisecting ln θ keeps the digits of a tiny θ. The start is so low that its θ rounds to 0.
    outside = np.full(len(ones), -750.0)
    inside = np.log(np.maximum(ones, 1) / (ones + zeros))
    for _ in range(64):
        middle = (outside + inside) / 2
        kept = ones * middle + zeros * np.log1p(-np.exp(middle)) > floor
        outside, inside = np.where(kept, outside, middle), np.where(kept, middle, inside)
    return np.exp(outside)
