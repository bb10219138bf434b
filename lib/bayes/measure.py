"""A measure on sequences: three pure steps, and all that follows from them."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats, Ints, require_size, whole_number
from lib._core.logs import positive_exp, running_sum
from lib._core.randomness import Seed, as_generator
from lib.bayes._protocol import add_checks, chances_along, log_chances_along
from lib.bayes._states import no_history
from lib.bayes._tallying import State, final_tally, running_tallies, tally_after
from lib.bayes.strings import Symbols, as_symbol, as_symbols
from lib.bayes.tally import Tally


def chain_rule(x: Ints, log_predictions: Floats) -> Floats:
    """ln ρ(x_1:t) = Σ ln ρ(x_s | x_<s) over s ≤ t, for each row of x and t = 0, …, n."""
    rows, n = x.shape
    return running_sum(log_predictions[np.arange(rows)[:, None], np.arange(n), x])


class Measure:
    """A probability measure ρ on infinite sequences of the symbols 0, 1, …, K − 1.

    ρ(x) is the probability that the sequence starts with x, and its prediction for the next
    symbol is ρ(a | x) = ρ(xa)/ρ(x) (Hutter 2003, §2). A sequence may be a list, an array, a
    pandas series or a string of digits.

    A measure never changes. What it remembers of a history is a *state*, which can be kept, copied
    and pickled. A measure of your own sets ``alphabet_size`` and writes :meth:`start`,
    :meth:`chances` and :meth:`step`. It can then be sampled, mixed, totalled and used to compress.

    >>> import lib
    >>> class Succession(lib.Measure):
    ...     alphabet_size = 2
    ...     def start(self):
    ...         return 0, 0
    ...     def chances(self, state):
    ...         return [(count + 1) / (sum(state) + 2) for count in state]
    ...     def step(self, state, symbol):
    ...         zeros, ones = state
    ...         return zeros + 1 - symbol, ones + symbol
    >>> Succession().predict("111")
    array([0.2, 0.8])

    If a function of the whole history will do, :class:`Custom` is shorter. For speed, write one of
    two methods that take many histories at once, with or without the three above:

    ``_log_predictions(x)``
        takes m sequences (m × n) and returns ln ρ(a | x_<t) (m × n × K).
    ``_from_tally(tally)``
        takes the counts of m histories and returns ln ρ(x) (m) and ln ρ(a | x) (m × K).
        Set ``state`` to ``"counts"`` if these depend only on ``tally.counts``, or to
        ``"transitions"`` if they need ``tally.table`` and ``tally.context`` (see
        ``lib.bayes.tally.Tally``). Exact totals then merge the histories that share a tally.

    Every prediction must sum to one. Those after a history of probability zero are ignored, but
    must not be NaN. Write ``_max_surprise`` to let exact totals skip rare histories.
    """

    alphabet_size: int
    state: State = "history"

    # The work of one prediction, in coins. It sizes the blocks and the limits of exact totals.
    _cost: int = 1

    # ln ρ(a | context), for a measure that is no more than such a table.
    _log_table: Floats | None = None

    def start(self) -> Any:
        """The state before the first symbol.

        >>> import lib
        >>> xi = lib.coins([0.25, 0.75])
        >>> xi.chances(xi.start())
        [0.5, 0.5]
        """
        if self.state == "history":
            return no_history()
        return final_tally(no_history().symbols, self.alphabet_size, self.state)

    def chances(self, state: Any) -> list[float]:
        """ρ(· | x), for the history x that led to this state. Only an impossible symbol gets 0.

        >>> import lib
        >>> rho = lib.Laplace(alphabet_size=3)
        >>> rho.chances(rho.step(rho.start(), 2))
        [0.25, 0.25, 0.5]
        """
        if self.state != "history":
            return positive_exp(self._from_tally(state)[1][0]).tolist()
        if type(self)._log_predictions is Measure._log_predictions:
            raise TypeError(f"{self!r} cannot predict: write its start, chances and step")
        return positive_exp(self._after(state.symbols)[1][0]).tolist()

    def step(self, state: Any, symbol: int) -> Any:
        """The state after one more symbol, which must be possible. The old state stays as it is.

        >>> import lib
        >>> rho = lib.KT()
        >>> state = rho.start()
        >>> [rho.chances(rho.step(state, symbol)) for symbol in (0, 1)]
        [[0.75, 0.25], [0.25, 0.75]]
        """
        symbol = as_symbol(symbol, self.alphabet_size)
        return state.then(symbol) if self.state == "history" else tally_after(state, symbol)

    def predict(self, x: Symbols = ()) -> Floats:
        """The distribution ρ(· | x) of the symbol that follows x.

        >>> import lib
        >>> lib.coins([0.25, 0.75]).predict("1")
        array([0.375, 0.625])
        """
        x = as_symbols(x, self.alphabet_size)
        log_prob, log_next = self._after(x)
        if log_prob[0] == -np.inf:
            self._refuse(x)
        return np.exp(log_next[0])

    def predictions(self, x: Symbols) -> Floats:
        """Every prediction along x, as n × K: row t − 1 is ρ(· | x_<t).

        >>> import lib
        >>> lib.coins([0.25, 0.75]).predictions("11")
        array([[0.5  , 0.5  ],
               [0.375, 0.625]])
        """
        return np.exp(self.log_predictions(x))

    def log_predictions(self, x: Symbols) -> Floats:
        """ln ρ(· | x_<t) in row t − 1, right even where the probability would underflow.

        >>> import lib
        >>> lib.Bernoulli(1).log_predictions("1")
        array([[-inf,   0.]])
        """
        x = as_symbols(x, self.alphabet_size)
        require_size(len(x) * self.alphabet_size, "len(x) × alphabet_size", mend="shorten x")
        rows = self._log_predictions(x[None])[0]
        self._require_possible(x[:-1], rows[:-1])
        return rows

    def prob(self, x: Symbols) -> float:
        """ρ(x). It underflows to 0 after about a thousand symbols, as :meth:`log_prob` does not.

        >>> import lib
        >>> round(lib.Bernoulli(0.75).prob("110"), 6)
        0.140625
        """
        return math.exp(self.log_prob(x))

    def log_prob(self, x: Symbols) -> float:
        """ln ρ(x), which is −∞ if x is impossible.

        >>> import lib
        >>> round(lib.Bernoulli(0.5).log_prob([0, 1] * 5000), 2)
        -6931.47
        """
        return self._log_prob(as_symbols(x, self.alphabet_size))

    def log_probs(self, x: Symbols) -> Floats:
        """ln ρ(x_1:t) for t = 1, …, n.

        >>> import lib
        >>> lib.Bernoulli(0.5).log_probs("011").round(3)
        array([-0.693, -1.386, -2.079])
        """
        return self._log_probs(as_symbols(x, self.alphabet_size))[1:]

    def sample(self, n: int, rng: Seed) -> Ints:
        """The first n symbols of a sequence drawn from ρ. `rng` is a seed or a NumPy generator.

        >>> import lib
        >>> lib.Bernoulli(0.7).sample(8, rng=0)
        array([1, 0, 0, 0, 1, 1, 1, 1])
        """
        require_size(n := whole_number(n, "n"), "n")
        return self._sample(n, as_generator(rng))

    # The rest takes checked arguments. A subclass replaces any of it that it can do faster.

    def _log_predictions(self, x: Ints) -> Floats:
        if self.state == "history":
            return log_chances_along(self, x)
        rows = np.empty((*x.shape, self.alphabet_size))
        for stretch, tally in running_tallies(x, self.alphabet_size, self.state, self._cost):
            rows[:, stretch] = self._from_tally(tally)[1].reshape(len(x), -1, self.alphabet_size)
        return rows

    def _from_tally(self, tally: Tally) -> tuple[Floats, Floats]:
        raise TypeError(f"{self!r} has the state {self.state!r}: write its _from_tally")

    def _after(self, x: Ints) -> tuple[Floats, Floats]:
        """ln ρ(x) and ln ρ(· | x), shaped as `_from_tally` gives them for one history."""
        if self.state != "history":
            return self._from_tally(final_tally(x, self.alphabet_size, self.state))
        # No prediction depends on the symbol it is about, so any symbol can stand in.
        rows = self._log_predictions(np.append(x, 0)[None])
        return chain_rule(x[None], rows)[:, -1], rows[:, -1]

    def _sample(self, n: int, rng: np.random.Generator) -> Ints:
        x: list[int] = []
        for p, uniform in zip(chances_along(self, x, n), rng.random(n).tolist(), strict=True):
            cumulative = list(accumulate(p))
            x.append(bisect_right(cumulative, uniform * cumulative[-1]))
        return np.array(x, dtype=np.int64)

    def _advance(self, state: Any, symbol: int) -> Any:
        """:meth:`step`, for a loop that drops the old state, which therefore need not be copied."""
        return self.step(state, symbol)

    def _chances_along(self, x: Ints) -> Iterable[list[float]]:
        """The chances before each symbol of x: the very floats that a decoder gets by stepping."""
        return chances_along(self, x.tolist(), len(x))

    def _require_room(self, n: int) -> None:
        """Refuse n steps, if their state might not fit in memory."""

    def _max_surprise(self, n: int) -> float:
        """An upper bound on −ln ρ(x) for x of length n. If finite, totals may skip rare states."""
        return math.inf if self._log_table is None else -n * float(self._log_table.min())

    def _max_step_surprise(self, n: int) -> float:
        """The same for any one of the first n symbols, given those before it."""
        return self._max_surprise(n if self._log_table is None else 1)

    def _log_prob(self, x: Ints) -> float:
        if self.state == "history":
            return float(self._log_probs(x)[-1])
        return float(self._from_tally(final_tally(x, self.alphabet_size, self.state))[0][0])

    def _log_probs(self, x: Ints) -> Floats:
        """ln ρ(x_1:t) for t = 0, …, n."""
        return chain_rule(x[None], self._log_predictions(x[None]))[0]

    def _require_possible(self, x: Ints, log_predictions: Floats) -> None:
        impossible = np.flatnonzero(log_predictions[np.arange(len(x)), x] == -np.inf)
        if impossible.size:
            raise ValueError(
                f"x[{impossible[0]}] is {x[impossible[0]]}, which has probability zero there under "
                f"{self!r}, so nothing can be inferred after it: mix in a measure that allows it"
            )

    def _refuse(self, x: Ints) -> None:
        """Raise at the symbol that makes x impossible."""
        self._require_possible(x, self._log_predictions(x[None])[0])

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        add_checks(cls)

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self):
            raise AttributeError(f"{name} cannot change, as measures are immutable: make a new one")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def frozen(array: Floats) -> Floats:
    """A read-only copy, which later changes to the caller's array cannot reach."""
    copy = array.copy()
    copy.setflags(write=False)
    return copy


def brief(array: ArrayLike) -> str:
    """A small array in full, and a large one by its shape."""
    array = np.asarray(array)
    if array.size > 16:
        return f"<{' × '.join(map(str, array.shape))} numbers>"
    if array.ndim == 0:
        return f"{array.item():.6g}"
    return f"[{', '.join(map(brief, array))}]"


def common_alphabet(measures: dict[str, Measure]) -> int:
    """The alphabet size that these named arguments, all measures, must share."""
    first = next(iter(measures))
    for name, measure in measures.items():
        if not isinstance(measure, Measure):
            raise TypeError(f"{name} must be a measure, such as Bernoulli(0.7), not {measure!r}")
        if measure.alphabet_size != measures[first].alphabet_size:
            raise ValueError(
                f"{name} has {measure.alphabet_size} symbols, but {first} has "
                f"{measures[first].alphabet_size}: give them the same alphabet"
            )
    return measures[first].alphabet_size
