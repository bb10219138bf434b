"""A recurrent network as a measure, and the gradient of its log loss."""

from typing import NamedTuple

import numpy as np

from lib._core.checks import Floats, Ints, numbers, require, require_size
from lib._core.logs import positive_exp
from lib.bayes.measure import Measure, frozen

# Sums of products of such dials stay far from overflow.
LARGEST_DIAL = 1e100


class Dials(NamedTuple):
    """The parameters of a network with m units of memory, on K symbols.

    >>> import lib
    >>> dials = lib.neural.train(lib.KT(), n=2, rng=0, steps=0).dials
    >>> [table.shape for table in dials]
    [(16, 16), (2, 16), (16, 2), (2,)]
    """

    keep: Floats
    """m × m: how the old memory enters the new."""
    read: Floats
    """K × m: what each symbol adds to the memory."""
    speak: Floats
    """m × K: how the memory enters each symbol's score."""
    lean: Floats
    """K: each symbol's score when the memory is blank."""


def remember(dials: Dials, memory: Floats, symbol: int | Ints) -> Floats:
    """The memory after one more symbol, for one sequence or for a row each of many."""
    return np.tanh(memory @ dials.keep + dials.read.take(symbol, axis=0))


def log_chances(dials: Dials, memory: Floats) -> Floats:
    """ln of each symbol's chance, which is in proportion to exp(its score)."""
    scores = memory @ dials.speak + dials.lean
    scores -= scores.max(axis=-1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True))


def memories(dials: Dials, x: Ints) -> Floats:
    """The memory before each symbol of each row of x, as steps × rows × units."""
    memory = np.zeros((x.shape[1], len(x), len(dials.keep)))
    for t in range(1, len(memory)):
        memory[t] = remember(dials, memory[t - 1], x[:, t - 1])
    return memory


def gradient(dials: Dials, x: Ints) -> Dials:
    """The slope in each dial of −ln ρ(x), averaged over the rows of x, by back-propagation."""
    memory, came = memories(dials, x), np.eye(len(dials.lean)).take(x.T, axis=0)
    by_score = (np.exp(log_chances(dials, memory)) - came) / len(x)

    # The slope in what goes into tanh. A memory acts on its own scores and on the next memory.
    by_input, tanh_slope = by_score @ dials.speak.T, 1 - memory**2
    by_input[-1] *= tanh_slope[-1]
    for t in range(len(memory) - 2, 0, -1):
        by_input[t] = (by_input[t] + by_input[t + 1] @ dials.keep.T) * tanh_slope[t]

    steps_and_rows = ((0, 1), (0, 1))
    return Dials(
        keep=np.tensordot(memory[:-1], by_input[1:], steps_and_rows),
        read=np.tensordot(came[:-1], by_input[1:], steps_and_rows),
        speak=np.tensordot(memory, by_score, steps_and_rows),
        lean=by_score.sum(axis=(0, 1)),
    )


class Network(Measure):
    """The measure ρ that a recurrent network with these dials defines (Elman 1990).

    Its state is a memory, which starts at zero. Every symbol always has a positive chance.

    >>> import lib
    >>> dials = lib.neural.Dials(keep=[[0]], read=[[-1], [1]], speak=[[0, 1]], lean=[0, 0])
    >>> lib.neural.Network(dials).predictions("100")[:, 1].round(2)  # it expects a repeat
    array([0.5 , 0.68, 0.32])
    """

    def __init__(self, dials: Dials) -> None:
        self.dials = _checked(dials)
        self.alphabet_size = len(self.dials.lean)
        self._cost = len(self.dials.keep)

    def start(self) -> Floats:
        return np.zeros(len(self.dials.keep))

    def chances(self, state: Floats) -> list[float]:
        return positive_exp(log_chances(self.dials, state)).tolist()

    def step(self, state: Floats, symbol: int) -> Floats:
        return remember(self.dials, state, symbol)

    def _log_predictions(self, x: Ints) -> Floats:
        require_size(x.size * len(self.dials.keep), "len(x) × units", mend="shorten x")
        if len(x) == 1:
            return log_chances(self.dials, memories(self.dials, x)).swapaxes(0, 1)
        # Exact totals list histories in order. A row has the memory of the row above until their
        # symbols differ, and only from then on does it lead, with a memory of its own.
        rows = np.empty((*x.shape, self.alphabet_size))
        leads = np.arange(len(x)) == 0
        memory, leader = self.start()[None], np.zeros(len(x), dtype=np.intp)
        for t in range(x.shape[1]):
            if t:
                leads[1:] |= x[1:, t - 1] != x[:-1, t - 1]
                memory = remember(self.dials, memory.take(leader[leads], axis=0), x[leads, t - 1])
                leader = leads.cumsum() - 1
            rows[:, t] = log_chances(self.dials, memory).take(leader, axis=0)
        return rows

    def __repr__(self) -> str:
        return f"Network(<{len(self.dials.keep)} units, {self.alphabet_size} symbols>)"


def _checked(dials: Dials) -> Dials:
    if not isinstance(dials, Dials):
        raise TypeError(f"dials must be Dials(keep, read, speak, lean), not {dials!r:.60}")
    tables = {
        name: numbers(table, name, ndim=1 if name == "lean" else 2)
        for name, table in dials._asdict().items()
    }
    m, K = len(tables["keep"]), len(tables["lean"])
    if not K:
        raise ValueError("lean is empty, but it needs a score for each symbol")
    for (name, table), shape in zip(tables.items(), [(m, m), (K, m), (m, K), (K,)], strict=True):
        require(np.abs(table) <= LARGEST_DIAL, table, name, f"no dial may pass {LARGEST_DIAL}")
        if table.shape != shape:
            raise ValueError(
                f"{name} has shape {table.shape}, but {m} units and {K} symbols need {shape}"
            )
    return Dials(*map(frozen, tables.values()))
