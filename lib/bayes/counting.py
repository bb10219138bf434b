"""Mixtures over every die, or every Markov chain, which come down to counting."""

import math
from collections import deque
from collections.abc import Iterable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib._core.checks import Floats, Ints, numbers, require, require_size, whole_number
from lib._core.logs import running_sum
from lib.bayes._contexts import Indices, Visits, levels, log_rising, refine
from lib.bayes._states import NOTHING, look_up, with_entry
from lib.bayes.measure import Measure, brief
from lib.bayes.strings import Symbols, as_symbols
from lib.bayes.tally import Tally

# A tally of transitions takes K² numbers, however short the sequence.
MOST_TALLIED_SYMBOLS = 256

# A prediction makes a pass over the sequence for each symbol of context.
LONGEST_CONTEXT = 100_000


def counting_rule(n_a: Any, n: Any, beta: float, K: int) -> Any:
    """ξ(a | x) = (n_a + β)/(n + Kβ), if n_a of n symbols were a. It takes numbers or arrays."""
    return (n_a + beta) / (n + K * beta)


class Counting(Measure):
    """A measure built of one :func:`counting_rule` for each context.

    Unless a subclass says otherwise, the context is the last ``len(past)`` symbols. The state holds
    those symbols as a number in base K, and the count of each symbol in each context.
    """

    def __init__(
        self, memory: int, alphabet_size: int, past: Symbols | None, pseudocount: float
    ) -> None:
        self.alphabet_size = size = whole_number(alphabet_size, "alphabet_size", least=1)
        require_size(size, "alphabet_size")
        require_size(memory, "the depth or order", LONGEST_CONTEXT)
        beta = numbers(pseudocount, "pseudocount", ndim=0)
        rule = "it must be positive, from 1e-100 to 1e100"
        require((beta >= 1e-100) & (beta <= 1e100), beta, "pseudocount", rule)
        self.pseudocount = float(beta)
        given = as_symbols(np.zeros(memory) if past is None else past, size, "past")
        if len(given) < memory:
            raise ValueError(
                f"past has {len(given)} symbols, but the longest context has {memory}: "
                "give that many, oldest first, or leave it out for zeros"
            )
        self.past = given[len(given) - memory :]
        self._cost = 4 * (memory + 1)
        self._windows = size**memory

    def start(self) -> Any:
        return self._as_number(self.past.tolist()), {}

    def chances(self, state: Any) -> list[float]:
        recent, seen = state
        counts = look_up(seen, self._context(recent), NOTHING)
        n, beta, K = sum(counts.values()), self.pseudocount, self.alphabet_size
        p = [counting_rule(0, n, beta, K) if len(counts) < K else 0.0] * K
        for a, n_a in counts.items():
            p[a] = counting_rule(n_a, n, beta, K)
        return p

    def step(self, state: Any, symbol: int) -> Any:
        recent, seen = state
        counts = look_up(seen, context := self._context(recent), NOTHING)
        seen = with_entry(seen, context, counts | {symbol: counts.get(symbol, 0) + 1})
        return (recent * self.alphabet_size + symbol) % self._windows, seen

    def _advance(self, state: Any, symbol: int) -> Any:
        recent, seen = state
        if (counts := look_up(seen, self._context(recent), NOTHING)) is NOTHING:
            return self.step(state, symbol)
        counts[symbol] = counts.get(symbol, 0) + 1
        return (recent * self.alphabet_size + symbol) % self._windows, seen

    def _as_number(self, symbols: Iterable[int]) -> int:
        return reduce(lambda number, symbol: number * self.alphabet_size + symbol, symbols, 0)

    def _numbering(self, x: Ints) -> Indices:
        return deque(levels(x, self.past, self.alphabet_size), maxlen=1)[0][0]

    def _context(self, recent: int) -> int:
        return recent

    def _rule(self, counts: NDArray[Any], visits: NDArray[Any]) -> Floats:
        return counting_rule(counts, visits, self.pseudocount, self.alphabet_size)

    def _given(self, x: Ints, numbering: Indices, visits: Visits) -> Floats:
        """What the rule of each position's context gave to the symbol that came."""
        alike = Visits(refine(numbering, x, self.alphabet_size)[0])
        return self._rule(alike.earlier, visits.earlier)

    def _log_blocks(self, x: Ints, numbering: Indices) -> Floats:
        """For each context, ln of the probability that its rule gives to all its symbols."""
        cells, context = refine(numbering, x, self.alphabet_size)
        counts, visits = np.bincount(cells), np.bincount(numbering)
        above = log_rising(self.pseudocount, int(counts.max()))[counts]
        below = log_rising(self.alphabet_size * self.pseudocount, int(visits.max()))[visits]
        return np.bincount(context, above, len(visits)) - below

    def _rules(self, x: Ints, visits: Visits, last: bool) -> Floats:
        """What the rule of each position's context, or only the last's, gives to every symbol."""
        counts = (visits.last_counts if last else visits.counts)(x.ravel(), self.alphabet_size)
        return self._rule(counts, visits.earlier[-len(counts) :, None])

    def _predictions(self, x: Ints, last: bool = False) -> Floats:
        """ρ(a | x_<t) for the rows of x laid end to end. Like the next two, it needs a symbol."""
        return self._rules(x, Visits(self._numbering(x)), last)

    def _path(self, x: Ints) -> Floats:
        """ρ(x_t | x_<t), at a cost that does not grow with the alphabet."""
        numbering = self._numbering(x[None])
        return self._given(x, numbering, Visits(numbering))

    def _log_whole(self, x: Ints) -> float:
        """ln ρ(x), from the final counts alone."""
        return float(self._log_blocks(x, self._numbering(x[None])).sum())

    def _log_predictions(self, x: Ints) -> Floats:
        shape = (*x.shape, self.alphabet_size)
        return np.log(self._predictions(x)).reshape(shape) if x.size else np.empty(shape)

    def _after(self, x: Ints) -> tuple[Floats, Floats]:
        if self.state != "history":
            return super()._after(x)
        p = self._predictions(np.append(x, 0)[None], last=True)
        return np.array([self._log_prob(x)]), np.log(p)

    def _log_probs(self, x: Ints) -> Floats:
        return running_sum(np.log(self._path(x))[None])[0] if x.size else np.zeros(1)

    def _log_prob(self, x: Ints) -> float:
        return self._log_whole(x) if x.size else 0.0

    def _max_surprise(self, n: int) -> float:
        return n * math.log(n / self.pseudocount + self.alphabet_size)

    def _describe(self, *arguments: str) -> str:
        past = [f"past={brief(self.past)}"] if self.past.any() else []
        shown = [*arguments, f"alphabet_size={self.alphabet_size}", *past]
        return f"{type(self).__name__}({', '.join(shown)})"


class Dirichlet(Counting):
    """The mixture of all dice under a Dirichlet(β, …, β) prior: ξ(a | x) = (n_a + β)/(n + Kβ).

    Here β is the `pseudocount`, and n_a of the n symbols of x are a. With `order` k, only the
    symbols that followed the present last k are counted, which mixes all chains of order k.
    `past` holds the symbols before the first, oldest first, and is all zeros by default. Exact
    totals merge histories for orders 0 and 1.

    >>> import lib
    >>> lib.Dirichlet(2, alphabet_size=3).predict("0010")
    array([0.5, 0.3, 0.2])
    """

    def __init__(
        self,
        pseudocount: float,
        *,
        alphabet_size: int = 2,
        order: int = 0,
        past: Symbols | None = None,
    ) -> None:
        self.order = whole_number(order, "order")
        super().__init__(self.order, alphabet_size, past, pseudocount)
        if self.order == 0:
            self.state = "counts"
        elif self.order == 1 and self.alphabet_size <= MOST_TALLIED_SYMBOLS:
            self.state = "transitions"

    def _from_tally(self, tally: Tally) -> tuple[Floats, Floats]:
        size = self.alphabet_size
        if self.order == 0:
            table, counts = tally.counts.T[None], tally.counts
        else:
            # The tally keeps the first symbol apart, and here it follows the past.
            table = tally.table[:size].copy()
            table[self.past[0]] += tally.table[size]
            context = np.where(tally.context == size, self.past[0], tally.context)
            counts = table[context, :, np.arange(len(context))]
        visits = table.sum(axis=1).astype(np.intp)
        most = int(visits.max(initial=0))
        above = log_rising(self.pseudocount, most)[table.astype(np.intp)].sum(axis=(0, 1))
        below = log_rising(size * self.pseudocount, most)[visits].sum(axis=0)
        return above - below, np.log(self._rule(counts, counts.sum(axis=1, keepdims=True)))

    def __repr__(self) -> str:
        beta = [brief(self.pseudocount)] if type(self) is Dirichlet else []
        return self._describe(*beta, f"order={self.order}")


class Laplace(Dirichlet):
    """Laplace's rule ξ(a | x) = (n_a + 1)/(n + K): every die, under the uniform prior.

    For `order` and `past`, see :class:`Dirichlet`.

    >>> import lib
    >>> lib.Laplace().predict("111")
    array([0.2, 0.8])
    """

    def __init__(
        self, *, alphabet_size: int = 2, order: int = 0, past: Symbols | None = None
    ) -> None:
        super().__init__(1, alphabet_size=alphabet_size, order=order, past=past)


class KT(Dirichlet):
    """The rule ξ(a | x) = (n_a + ½)/(n + K/2) of Krichevsky and Trofimov (1981).

    For `order` and `past`, see :class:`Dirichlet`. A plain mixture learns the order:

    >>> import lib
    >>> lib.KT().predict("111")
    array([0.125, 0.875])
    >>> lib.Mixture(lib.KT(order=k) for k in range(3)).posterior("011" * 10).round(3)
    array([0., 0., 1.])
    """

    def __init__(
        self, *, alphabet_size: int = 2, order: int = 0, past: Symbols | None = None
    ) -> None:
        super().__init__(0.5, alphabet_size=alphabet_size, order=order, past=past)
