"""The settings of exponential weights, checked: the rate, the prior and the range of losses."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib import rates
from lib._core.checks import Floats, numbers, require, shares
from lib.bounds.regret import at_least
from lib.experts._labels import by_name
from lib.experts._rounds import Rounds
from lib.experts._scoring import is_log

type Rate = ArrayLike | Callable[[Any], Any] | None
type Rates = Floats | Callable[[Any], Any]
type Range = tuple[float, float] | None


def read_rate(eta: Rate, n: int, delay: int = 0) -> Rates | None:
    """A function of the round, or a list whose last rate serves for ever. None is left to stand."""
    if eta is None or callable(eta):
        return eta
    values = at_least(0, eta, "eta", infinite=True)
    if values.ndim and delay:
        raise ValueError("eta lists a rate for each round, but with a delay it must be a function")
    if values.shape not in [(), (n,), (n + 1,)] or values.size == 0:
        raise ValueError(f"eta has shape {values.shape}: give one rate for each of the {n} rounds")
    return values.flatten()


def default_rate(N: int, width: float | None) -> Rates:
    """Chernov's rate over the width, or 1 for log loss."""
    return np.ones(1) if width is None else rates.Schedule(rates.chernov(N).first / width)


def rates_after(played: int, eta: Rates, count: int) -> Floats:
    """The rates of the next rounds, when so many have been played."""
    if not callable(eta):
        listed = eta[played : played + count]
        return np.concatenate([listed, np.full(count - len(listed), eta[-1])])
    try:
        values = eta(np.arange(played + 1.0, played + count + 1))
    except TypeError, ValueError, IndexError:  # written for one t at a time
        values = [eta(played + t) for t in range(1, count + 1)]
    values = at_least(0, values, "eta", infinite=True)
    if values.shape not in [(), (count,)]:
        raise ValueError(f"eta gave shape {values.shape} for {count} rounds: give one rate to each")
    return np.full(count, values)


def known_rate(played: int, eta: Rates) -> float | None:
    """The next rate, unless it comes from a reader's function, whose every answer needs a check."""
    if isinstance(eta, rates.Schedule):
        return eta._at(played + 1)
    return None if callable(eta) else eta.item(min(played, len(eta) - 1))


def read_prior(prior: ArrayLike | None, rounds: Rounds) -> Floats:
    """A positive weight for each expert, uniform by default."""
    if prior is None:
        return np.full(rounds.N, 1 / rounds.N)
    weights = shares(by_name(prior, rounds.terms.columns, rounds.N, "prior"), "prior", ndim=1)
    if len(weights) != rounds.N:
        raise ValueError(
            f"prior has {len(weights)} weights: give one to each of {rounds.N} experts"
        )
    rule = "every expert needs a positive weight: raise it, or leave that expert out"
    require(weights >= np.finfo(np.float64).tiny, weights, "prior", rule)
    return weights / weights.sum()


def read_range(loss_range: Range, loss: object = None) -> Range:
    """The range of the losses. Unless it is stated, log loss has none and any other has [0, 1]."""
    if loss_range is None:
        return None if is_log(loss) else (0.0, 1.0)
    ends = numbers(loss_range, "loss_range")
    if ends.shape != (2,) or ends[0] >= ends[1]:
        raise ValueError(f"loss_range is {loss_range}, but it must be (low, high) with low < high")
    return float(ends[0]), float(ends[1])
