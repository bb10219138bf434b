"""Sequences over the alphabet 0, 1, …, K − 1: reading one, and listing them all."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Ints, numbers, symbols, whole_number

type Symbols = ArrayLike

MOST_SYMBOLS = 2**25


def as_symbol(symbol: int, alphabet_size: int, name: str = "symbol") -> int:
    """One symbol, as a plain integer."""
    if type(symbol) is int and 0 <= symbol < alphabet_size:
        return symbol
    return int(symbols(numbers(symbol, name, ndim=0), alphabet_size, name))


def as_symbols(x: Symbols, alphabet_size: int, name: str = "x") -> Ints:
    """A list, array, series or string of digits as a new, read-only array of symbols."""
    if isinstance(x, str):
        codes = np.fromiter(map(ord, x), dtype=np.int64, count=len(x)) - ord("0")
        stray = np.flatnonzero((codes < 0) | (codes > 9))
        if stray.size:
            raise ValueError(
                f"{name}[{stray[0]}] is {x[stray[0]]!r}, but a string may hold only the digits "
                f"from 0 to {min(alphabet_size - 1, 9)}"
            )
        x = codes
    checked = symbols(numbers(x, name, ndim=1), alphabet_size, name).astype(np.int64, copy=False)
    checked.setflags(write=False)
    return checked


def sequences(n: int, alphabet_size: int = 2) -> Ints:
    """All Kⁿ strings of length n over K symbols, one to a row, in dictionary order.

    The table may hold 2²⁵ symbols, which is n = 20 for bits.

    >>> import lib
    >>> lib.sequences(2).tolist()
    [[0, 0], [0, 1], [1, 0], [1, 1]]
    """
    n = whole_number(n, "n")
    size = whole_number(alphabet_size, "alphabet_size", least=1)
    # Capping the exponent keeps the test itself cheap for an absurd n.
    if n * size ** min(n, 64) > MOST_SYMBOLS:
        raise ValueError(
            f"n is {n}, but the {size}^{n} strings pass the limit of {MOST_SYMBOLS:,} symbols: "
            "lower n, or draw some of them with a measure's sample method"
        )
    place_values = size ** np.arange(n - 1, -1, -1, dtype=np.int64)
    return np.arange(size**n, dtype=np.int64)[:, None] // place_values % size


def every_count(n: int, alphabet_size: int) -> Ints:
    """Each way that n symbols can be shared among the alphabet, as a row of counts."""
    # A row of n counters is cut into K heaps by K − 1 dividers.
    places = n + alphabet_size - 1
    dividers = np.array(list(combinations(range(places), alphabet_size - 1)), dtype=np.int64)
    return np.diff(dividers, prepend=-1, append=places) - 1
