"""Arithmetic on tables of rounds × experts, in blocks small enough to stay in the cache."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

import numpy as np

from lib._core.checks import Floats, Mask
from lib._core.ties import leaders

BLOCK_CELLS = 2**15
# From this many experts on, adding row to row beats cumsum, which takes one number at a time.
WIDE = 256

# Who is present in a round, as an index into a row.
type Here = Mask | slice
EVERYONE = slice(None)


def blocks(table: Floats) -> Iterator[slice]:
    """Consecutive runs of rounds that cover the table."""
    n, length = len(table), max(1, BLOCK_CELLS // table.shape[1])
    return (slice(start, min(start + length, n)) for start in range(0, n, length))


def layout(table: Floats) -> Literal["C", "F"]:
    """The memory order that is quick to reduce over the experts: NumPy is slow along short rows."""
    return "F" if table.shape[1] < 64 else "C"


def running_totals(losses: Floats, start: Floats | float = 0.0) -> Iterator[tuple[slice, Floats]]:
    """Block by block, the experts' total losses before its first round and after each round."""
    N = losses.shape[1]
    for rows in blocks(losses):
        block = losses[rows]
        totals = np.empty((len(block) + 1, N))
        totals[0] = start
        if N >= WIDE:
            for (before, after), row in zip(pairwise(totals), block, strict=True):
                np.add(before, row, after)
        else:
            totals[1:] = block
            # Taken as complex numbers, two columns are added up in the time of one.
            kind = np.float64 if N % 2 else np.complex128
            np.add.accumulate(totals.view(kind), out=totals.view(kind))
        start, totals = totals[-1].copy(), np.asarray(totals, order=layout(losses))
        yield rows, totals
        del totals


def extremes(table: Floats) -> tuple[float, float]:
    """The least and the greatest entry of a table that has some. A NaN makes both NaN."""
    cells = table.ravel("K")
    return cells.item(cells.argmin()), cells.item(cells.argmax())  # quicker to start than min


def among(mask: Mask | None, rows: slice, totals: Floats) -> Floats:
    """The totals in these rounds, where an expert outside the mask is infinitely far behind."""
    return totals if mask is None else np.where(mask[rows], totals, np.inf)


def at_leader(losses: Floats, values: Floats, seen: Mask | None = None) -> Floats:
    """After each round, the value of the best expert seen so far; the least such value in a tie."""
    values = np.broadcast_to(values, losses.shape)
    chosen = np.empty(len(losses))
    for rows, totals in running_totals(losses):
        leading = leaders(among(seen, rows, totals[1:]))
        chosen[rows] = np.where(leading, values[rows], np.inf).min(axis=1)
    return chosen


def behind(L: Floats, eta: Floats | float) -> Floats:
    """L_i − min L along the last axis, where ∞ − ∞ = 0."""
    least = L.min(axis=-1, keepdims=True)
    if math.isinf(least.max(initial=0)) or np.isinf(eta).any():
        # An infinite rate would turn rounding in the totals into a clear lead.
        level = np.where(np.isinf(eta), leaders(L), least == L)
        return np.subtract(L, least, out=np.zeros_like(L), where=~level)
    return L - least


def minus_times(eta: Floats | float, L: Floats) -> Floats:
    """−η·L for η, L ≥ 0, where 0·∞ = 0. It overwrites L."""
    with np.errstate(invalid="ignore", over="ignore"):
        L *= -eta
    return L if np.all((eta > 0) & (eta < math.inf)) else np.fmin(L, 0, out=L)


def charged(here: Here, losses: Floats, charge: float) -> Floats:
    """The losses of those present, in a row for all experts in which the absent are charged."""
    if isinstance(here, slice):
        return losses
    row = np.full(len(here), charge)
    row[here] = losses
    return row


def average(weights: Floats, advice: Floats) -> Floats:
    """Σ_i w_i·f_i in each round, kept within the advice: rounding could carry a chance past 1."""
    if len(advice) == 1 and advice.ndim == 2:
        return np.array([average_of_row(weights[0], advice[0], *extremes(advice))])
    means = np.empty(advice.shape[:1] + advice.shape[2:])
    for rows in blocks(advice):
        block = np.asarray(advice[rows], order=layout(advice))
        mean = np.einsum("ti,ti...->t...", weights[rows], block)
        np.minimum(np.maximum(mean, block.min(axis=1)), block.max(axis=1), out=means[rows])
    return means


def average_of_row(w: Floats, advice: Floats, lowest: float, highest: float) -> float:
    return min(max(float(w.dot(advice)), lowest), highest)
