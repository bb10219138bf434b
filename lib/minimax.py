"""The least that any predictor can pay for not knowing which member of a class is right."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lib._core.checks import Floats, require_size, whole_number
from lib._core.logs import LOWEST, log, normalise
from lib.bayes.iid import Categorical
from lib.bayes.measure import Measure, chain_rule, frozen
from lib.bayes.mixture import Mixture
from lib.bayes.strings import every_count, sequences

__all__ = ["Capacity", "blahut_arimoto", "capacity", "shtarkov"]

MOST_MODELS, MOST_CELLS, MOST_WORK = 1000, 2**21, 2**28
TOLERANCE = 1e-10


def errors(log_nu: Floats, log_w: Floats) -> Floats:
    """KL_n(ν‖ξ) = Σ_x ν(x)·ln(ν(x)/ξ(x)) for each row ln ν, where ξ = Σ_ν w_ν·ν."""
    log_xi, _ = normalise(log_w[:, None] + log_nu, axis=0)
    return (np.exp(log_nu) * (log_nu - log_xi)).sum(axis=1)


def shtarkov(n: int, alphabet_size: int = 2) -> float:
    """ln Σ_x max_ν ν(x), over the strings x of length n and all i.i.d. measures ν on K symbols.

    This is the least worst-case regret under log loss. The sum over Kⁿ strings equals
    Σ_k C(K − 2 + k, k)·n!/((n − k)!·nᵏ) over k = 0, …, n. n may be 10⁷, and K may be 10¹⁵.
    Source: Shtarkov (1987).

    >>> import math, lib
    >>> round(math.exp(lib.minimax.shtarkov(2)), 6)
    2.5
    """
    n, K = whole_number(n, "n"), whole_number(alphabet_size, "alphabet_size", least=1)
    require_size(n, "n", 10**7)
    require_size(K, "alphabet_size", 10**15)
    k = np.arange(float(n))
    ratios = (K - 1 + k) / (k + 1) * (n - k) / n  # of each term to the one before
    return float(normalise(np.append(0, log(ratios).cumsum()))[0])


@dataclass(frozen=True, eq=False)
class Capacity:
    """A prior and its mixture's errors. The capacity lies between ``value`` and ``worst``."""

    #: The weight w_ν of each model.
    prior: Floats
    #: KL_n(ν‖ξ) for each model ν.
    errors: Floats

    @property
    def value(self) -> float:
        """The mean error, Σ_ν w_ν·KL_n(ν‖ξ)."""
        return float(self.prior @ self.errors)

    @property
    def worst(self) -> float:
        """The largest error."""
        return float(self.errors.max())


def blahut_arimoto(models: Iterable[Measure] | Mixture, n: int, *, steps: int) -> Capacity:
    """From equal weights, repeat w_ν ← w_ν·exp(KL_n(ν‖ξ)), rescaled to sum to one.

    The limits are those of :func:`capacity`, and steps × the size of its table may be about 2²⁸.
    Source: Blahut (1972) and Arimoto (1972).

    >>> import lib
    >>> found = lib.minimax.blahut_arimoto(lib.coins([0, 0.5, 1]), n=1, steps=2)
    >>> found.prior.round(3).tolist()
    [0.444, 0.111, 0.444]
    """
    steps, log_nu = whole_number(steps, "steps"), _table(models, n)
    require_size(steps, "steps", MOST_WORK // (log_nu.size + 1000), "lower it, or call capacity")
    log_w = np.full(len(log_nu), -math.log(len(log_nu)))
    for _ in range(steps):
        _, log_w = normalise(log_w + errors(log_nu, log_w))
    return _judged(log_nu, log_w)


def capacity(models: Iterable[Measure] | Mixture, n: int) -> Capacity:
    """max_w Σ_ν w_ν·KL_n(ν‖ξ_w), which is min_ρ max_ν KL_n(ν‖ρ), with a prior that attains it.

    The result's ``value`` and ``worst`` enclose the capacity, and differ by at most 10⁻¹⁰. So a
    weight that should be zero is only tiny. Newton's method finds the prior, since
    :func:`blahut_arimoto` can need millions of steps where models are alike.

    :param models: up to 1,000 measures, or a mixture, whose own weights are ignored.
    :param n: the horizon. A table of models × strings may have 2²¹ cells. For coins and dice the
        strings with the same counts share a column, so nine coins reach n = 200,000. Nine other
        measures on bits reach n = 16.

    >>> import lib
    >>> best = lib.minimax.capacity(lib.coins([0.1, 0.3, 0.5, 0.7, 0.9]), n=10)
    >>> round(best.value, 4), best.prior.round(3).tolist()
    (0.8836, [0.363, 0.0, 0.275, 0.0, 0.363])
    """
    log_nu = _table(models, n)
    w, slack = np.full(len(log_nu), 1 / len(log_nu)), np.ones(len(log_nu))
    for _ in range(200):
        found = _judged(log_nu, np.log(w))
        if found.worst - found.value <= TOLERANCE:
            return found
        w, slack = _newton_step(log_nu, found, slack)
    raise ValueError(
        f"the capacity lies between {found.value} and {found.worst}, but rounding hides the best "
        "prior: lower n, or drop models that are nearly the same"
    )


def _judged(log_nu: Floats, log_w: Floats) -> Capacity:
    return Capacity(frozen(np.exp(log_w)), frozen(np.maximum(errors(log_nu, log_w), 0)))


def _newton_step(log_nu: Floats, found: Capacity, slack: Floats) -> tuple[Floats, Floats]:
    """A primal-dual step towards error + slack = constant, with weight × slack = 0 for each ν."""
    w = found.prior
    log_joint = np.log(w)[:, None] + log_nu
    curvature = np.exp(normalise(log_joint, axis=0)[1]) @ np.exp(log_joint).T + np.diag(w * slack)
    target = max((w * slack).mean() / 5, TOLERANCE / len(w) / 100)
    sides = np.column_stack([w * (found.errors - found.value) + target, w])
    free, back = np.linalg.solve(curvature, sides).T
    growth = free - back * (w @ free) / (w @ back)  # relative changes that keep Σw = 1
    slack_growth = target / (w * slack) - 1 - growth
    length = 0.9 / max(0.9, -growth.min(), -slack_growth.min())  # which keeps both positive
    w = w * (1 + length * growth)
    return w / w.sum(), slack * (1 + length * slack_growth)


def _table(models: Iterable[Measure] | Mixture, n: int) -> Floats:
    """ln ν(x), with a row for each model and a column for each string, or each set of counts."""
    if not isinstance(models, Iterable | Mixture):
        raise TypeError(f"models must be a list of measures, or a mixture, not {models!r}")
    xi, n = models if isinstance(models, Mixture) else Mixture(models), whole_number(n, "n")
    N, K, mend = len(xi.measures), xi.alphabet_size, "lower n, or use fewer models"
    require_size(N, "the number of models", MOST_MODELS)
    require_size(n, "n", MOST_CELLS)
    dice = [nu.p for nu in xi.measures if isinstance(nu, Categorical)]
    if len(dice) == N:
        # The cap keeps this test cheap, and binds only far past the limit.
        columns = math.comb(n + K - 1, min(n, K - 1, 12))
        require_size(max(N, K) * columns, "models × sets of counts", MOST_CELLS, mend)
        table = _by_counts(np.array(dice), n)
    else:
        columns = K ** min(n, 22)
        require_size(max(N, n * K) * columns, "models × strings", MOST_CELLS, mend)
        x = sequences(n, K)
        table = np.array([chain_rule(x, nu._log_predictions(x))[:, -1] for nu in xi.measures])
    # With a finite stand-in for ln 0, the terms 0·ln 0 need no case of their own.
    return np.maximum(normalise(table)[1], LOWEST)


def _by_counts(p: Floats, n: int) -> Floats:
    """ln of the multinomial probabilities. Strings with equal counts have equal ratios ν/ξ."""
    counts = every_count(n, p.shape[1])
    log_factorial = np.array([math.lgamma(k + 1) for k in range(n + 1)])
    ways = log_factorial[n] - log_factorial[counts].sum(axis=1)
    return ways + np.maximum(log(p), LOWEST) @ counts.T
