"""Arithmetic on log-probabilities, where −∞ is an ordinary value."""

import numpy as np

from lib._core.checks import Floats

# Stands in for −∞ as a term to subtract, since −∞ − (−∞) is NaN.
LOWEST = -1e300


def log(p: Floats) -> Floats:
    """ln p, with ln 0 = −∞."""
    with np.errstate(divide="ignore"):
        return np.log(p)


def positive_exp(log_p: Floats) -> Floats:
    """exp(log_p), but never rounded down to zero: what is possible stays possible."""
    p = np.exp(log_p)
    if not p.all():
        p[(p == 0) & (log_p > -np.inf)] = np.finfo(np.float64).smallest_subnormal
    return p


def log_sum_exp(log_p: Floats, axis: int = -1) -> Floats:
    """ln Σp along an axis."""
    return np.asarray(np.logaddexp.reduce(log_p, axis=axis))


def to_shares(log_p: Floats, axis: int = -1, out: Floats | None = None) -> Floats:
    """p/Σp along an axis, from logarithms whose largest is safe to exponentiate."""
    p = np.exp(log_p, out=out)
    if p.ndim > 1:
        p /= p.sum(axis=axis, keepdims=True)
    else:  # Python has added up a short row before NumPy has started
        p /= np.array(sum(p.tolist()) if len(p) < 32 else np.add.reduce(p))
    return p


def normalise(log_p: Floats, axis: int = -1) -> tuple[Floats, Floats]:
    """ln Σp and ln(p/Σp) along an axis. Both are −∞ where every p is zero."""
    top = log_p.max(axis=axis, keepdims=True, initial=LOWEST)
    shifted = log_p - top
    log_sum = log(np.exp(shifted).sum(axis=axis, keepdims=True))
    return (top + log_sum).squeeze(axis), shifted - np.maximum(log_sum, LOWEST)


def coarse_and_fine(terms: Floats) -> tuple[Floats, Floats]:
    """Each term in two parts: those of one kind add up exactly, the rest are too small to drift."""
    coarse = np.rint(terms * 2.0**20) / 2.0**20
    coarse[np.isinf(terms)] = 0
    return coarse, terms - coarse


def running_sum(terms: Floats) -> Floats:
    """Sums of the first 0, 1, …, n terms of each row, without the drift of a plain cumsum."""
    coarse, fine = coarse_and_fine(terms)
    sums = np.zeros((len(terms), terms.shape[1] + 1))
    sums[:, 1:] = coarse.cumsum(axis=1) + fine.cumsum(axis=1)
    return sums
