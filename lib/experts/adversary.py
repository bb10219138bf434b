"""The worst sequence of 0/1 losses for exponential weights with two experts."""

from typing import NamedTuple

import numpy as np

from lib._core.checks import MOST_QUADRATIC, Floats, whole_number
from lib.bounds.regret import non_increasing
from lib.experts._settings import Rate, default_rate, rates_after, read_rate


class WorstCase(NamedTuple):
    """The largest regret after n rounds, and a table of losses that attains it.

    >>> import lib
    >>> lib.experts.worst_case(1)
    WorstCase(regret=0.5, losses=array([[0., 1.]]))
    """

    regret: float
    losses: Floats


def worst_case(n: int, eta: Rate = None) -> WorstCase:
    """The exact worst regret of ``hedge(losses, eta=eta)`` in n rounds of 0/1 losses, for N = 2.

    The state is the lead k of the better expert. With q = 1/(1 + exp(η_t·k)) the weight of the
    other, the adversary may widen the lead (regret rises by q), narrow it (regret falls by q), or
    give both the same loss. So the most regret still to come obeys the backward induction
    V_t(k) = max(q + V_(t+1)(k + 1), −q + V_(t+1)(k − 1), V_(t+1)(k)), with V_(n+1) = 0.
    Time and memory grow as n², and n may be at most 50,000.

    >>> import lib
    >>> worst = lib.experts.worst_case(100)
    >>> round(worst.regret, 3), round(float(lib.hedge(worst.losses).regret[-1]), 3)
    (7.284, 7.284)
    """
    n = whole_number(n, "n")
    if n > MOST_QUADRATIC:  # the adversary's choices take n²/8 bytes: 300 MB at the limit
        raise ValueError(
            f"n is {n}, but the exact solution stops at {MOST_QUADRATIC}: "
            "lib.bounds.varying_rate bounds the regret for any n"
        )
    rate = read_rate(eta, n)
    etas = non_increasing(rates_after(0, default_rate(2, 1.0) if rate is None else rate, n + 1))
    leads, value = np.arange(1.0, n + 1), np.zeros(n + 1)
    choices = []
    for played in reversed(range(n)):  # after so many rounds, the lead is at most as many
        if played + 1 == n or etas[played] != etas[played + 1]:
            with np.errstate(over="ignore"):
                trailing = 1 / (1 + np.exp(etas[played] * leads[:played]))
        q = trailing[:played]
        widen = np.concatenate([[0.5], q]) + value[1:]
        narrow = np.concatenate([[-np.inf], value[:-2] - q])
        value = np.maximum(np.maximum(widen, narrow), value[:-1])
        choices.append(np.packbits([widen == value, narrow == value], axis=1))

    losses, lead = np.zeros((n, 2)), 0
    for row, packed in zip(losses, reversed(choices), strict=True):
        widens, narrows = np.unpackbits(packed[:, lead // 8, None], axis=1)[:, lead % 8]
        if widens:
            row[1], lead = 1, lead + 1
        elif narrows:
            row[0], lead = 1, lead - 1
    return WorstCase(float(value[0]), losses)
