"""Counting symbols by context, with room only for the contexts that occur.

The positions of m sequences of length n are laid end to end. A *numbering* gives each of these
m·n positions the number of its context, and no two sequences share a number.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lib._core.checks import Floats, Ints
from lib._core.logs import coarse_and_fine, running_sum

type Indices = NDArray[np.intp]


def renumber(keys: Ints, span: int) -> tuple[Indices, Ints]:
    """The rank of each key among the distinct keys, and those keys. All are below `span`."""
    if span > 8 * len(keys):
        distinct, ranks = np.unique(keys, return_inverse=True)
        return ranks, distinct
    present = np.zeros(span, dtype=bool)
    present[keys] = True
    found = np.flatnonzero(present)
    rank = np.empty(span, dtype=np.intp)
    rank[found] = np.arange(len(found))
    return rank[keys], found.astype(np.int64, copy=False)


def refine(numbering: Indices, symbols: Ints, size: int) -> tuple[Indices, Indices]:
    """Split each context by a symbol: the new numbering, and the parent of each new context."""
    keys = numbering.astype(np.int64, copy=False) * size + symbols
    finer, distinct = renumber(keys, (int(numbering.max()) + 1) * size)
    return finer, (distinct // size).astype(np.intp, copy=False)


def levels(x: Ints, past: Ints, size: int) -> Iterator[tuple[Indices, Indices]]:
    """The numbering and the parents of the contexts of length 0, 1, …, len(past).

    It stops early once no context occurs twice, since longer ones then split nothing.
    """
    rows, n = x.shape
    padded = np.hstack([np.broadcast_to(past, (rows, len(past))), x])
    numbering, parents = np.arange(rows).repeat(n), np.zeros(rows, dtype=np.intp)
    yield numbering, parents
    for start in reversed(range(len(past))):
        if len(parents) == x.size:
            return
        numbering, parents = refine(numbering, padded[:, start : start + n].ravel(), size)
        yield numbering, parents


def most_contexts(x: Ints, past: Ints, size: int) -> Iterator[tuple[int, int]]:
    """At most how many contexts `levels` will have made by a length, and that length.

    The length doubles each time, so this takes a few passes however long the contexts are.
    """
    padded = np.hstack([np.broadcast_to(past, (len(x), len(past))), x]).ravel()
    names, distinct = renumber(padded, size)
    total, length = len(x) * (1 + len(distinct)), 1
    while length < len(past):
        # Two windows that end `shift` symbols apart make up one longer window.
        shift = min(length, len(past) - length)
        pairs = names[shift:].astype(np.int64) * len(distinct) + names[:-shift]
        names, distinct = renumber(pairs, len(distinct) ** 2)
        total, length = total + shift * min(len(x) * len(distinct), x.size), length + shift
        yield total, length
        if np.bincount(names[len(past) - length : -1]).max() == 1:
            return


def log_rising(start: float, most: int) -> Floats:
    """ln(start · (start + 1) ⋯ (start + j − 1)) for j = 0, …, most."""
    return running_sum(np.log(start + np.arange(most))[None])[0]


class Visits:
    """The positions grouped by context, for sums over the earlier visits to the same context."""

    def __init__(self, numbering: Indices) -> None:
        sizes = np.bincount(numbering)
        # NumPy sorts 16-bit keys in linear time, so sort by one such digit after another.
        shifts = range(0, len(sizes).bit_length() or 1, 16)
        self._order = np.lexsort([(numbering >> shift).astype(np.uint16) for shift in shifts])
        self._place = np.empty_like(self._order)
        self._place[self._order] = np.arange(len(numbering))
        self._first = (sizes.cumsum() - sizes)[numbering]
        self.earlier = self._place - self._first

    def counts(self, symbols: Ints, size: int) -> NDArray[np.int32]:
        """How often each symbol came at the earlier visits: positions × K."""
        running = np.zeros((len(symbols) + 1, size), dtype=np.int32)
        running[self._place + 1, symbols] = 1
        running.cumsum(axis=0, out=running)
        return running.take(self._place, axis=0) - running.take(self._first, axis=0)

    def last_counts(self, symbols: Ints, size: int) -> Indices:
        """The last row of `counts`, as 1 × K, without room for the others."""
        earlier = self._order[self._first[-1] : self._place[-1]]
        return np.bincount(symbols[earlier].astype(np.intp), minlength=size)[None]

    def sums(self, terms: Floats) -> Floats:
        """The sum of the terms at the earlier visits."""
        # The coarse parts add and cancel exactly, so other contexts cost this one no digits.
        total = np.zeros(len(terms))
        for part in coarse_and_fine(terms[self._order]):
            running = part.cumsum() - part
            total += running[self._place] - running[self._first]
        return total

    def sums_in_turn(self, terms: Floats) -> Floats:
        """The same, with the rounding of a loop that adds one term at a time."""
        previous, again = np.roll(terms[self._order], 1), self.earlier[self._order] > 0
        total, pairs = 0.0, zip(previous.tolist(), again.tolist(), strict=True)
        sums = [total := total + term if later else 0.0 for term, later in pairs]
        return np.fromiter(sums, np.float64, len(sums))[self._place]
