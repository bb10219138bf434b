"""Surprise, its averages, and the codes whose lengths it gives. Everything is in nats."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import (
    Floats,
    Ints,
    distributions,
    probabilities,
    require,
    two_distributions,
    whole_number,
)

__all__ = [
    "cross_entropy",
    "entropy",
    "perplexity",
    "prefix_code",
    "shannon_lengths",
    "surprise",
]

# Enough for the Shannon length of the smallest positive double.
LONGEST_WORD = 1100


def surprise(chance: ArrayLike) -> Floats:
    """ln(1/q), for each chance q that was given to something that then happened.

    >>> import lib
    >>> lib.information.surprise([1, 0.5, 0]).round(4)
    array([0.    , 0.6931,    inf])
    """
    q = probabilities(chance, "chance")
    with np.errstate(divide="ignore"):
        return np.abs(np.log(q))


def cross_entropy(p: ArrayLike, q: ArrayLike) -> Floats:
    """H(p, q) = Σ p·ln(1/q): the mean surprise of a belief q under the truth p, on the last axis.

    >>> import lib
    >>> print(lib.information.cross_entropy([0.9, 0.1], [0.5, 0.5]).round(4))
    0.6931
    """
    p, q = two_distributions(p, q)
    return (p * np.where(p > 0, surprise(np.minimum(q, 1)), 0)).sum(axis=-1)


def entropy(p: ArrayLike) -> Floats:
    """H(p) = Σ p·ln(1/p): the mean surprise of someone who knows p.

    >>> import lib
    >>> lib.information.entropy([[0.5, 0.5], [1, 0]]).round(4)
    array([0.6931, 0.    ])
    """
    return cross_entropy(p, p)


def perplexity(chances: ArrayLike) -> float:
    """exp(mean surprise), from the chances that were given to the symbols that came.

    >>> import lib
    >>> round(lib.information.perplexity([1 / 2, 1 / 8]), 9)
    4.0
    """
    surprises = surprise(probabilities(chances, "chances", ndim=1))
    if not surprises.size:
        raise ValueError("chances is empty, but a mean needs at least one")
    return float(np.exp(surprises.mean()))


def shannon_lengths(p: ArrayLike) -> Ints:
    """⌈log₂(1/p)⌉ for each symbol: lengths in bits that always have a prefix code.

    >>> import lib
    >>> lib.information.shannon_lengths([0.5, 0.3, 0.2])
    array([1, 2, 3])
    """
    p = distributions(p, "p", ndim=1)
    require(p > 0, p, "p", "a symbol that cannot occur needs no word: leave it out")
    return np.ceil(-np.log2(p)).astype(np.int64)


def prefix_code(lengths: Iterable[int]) -> list[str]:
    """Binary words of these lengths, none of which begins another. It needs Σ 2^−length ≤ 1.

    >>> import lib
    >>> lib.information.prefix_code([2, 1, 3, 3])
    ['10', '0', '110', '111']
    """
    sizes = [whole_number(length, f"lengths[{x}]") for x, length in enumerate(lengths)]
    if max(sizes, default=0) > LONGEST_WORD:
        raise ValueError(f"a length is {max(sizes):,}, but the limit is {LONGEST_WORD:,}")
    words, free, previous = [""] * len(sizes), 0, 0
    for x in sorted(range(len(sizes)), key=sizes.__getitem__):
        free <<= sizes[x] - previous  # the first string of this length that no word begins
        if free >= 1 << sizes[x]:
            raise ValueError("no prefix code has these lengths: Σ 2^−length is above 1")
        words[x] = bin(free + (1 << sizes[x]))[3:]
        free, previous = free + 1, sizes[x]
    return words
