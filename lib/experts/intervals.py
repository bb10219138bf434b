"""A forecast interval: two quantiles learnt by the pinball loss, each with a margin."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats, numbers, require
from lib.experts._record import Ledger
from lib.experts.combining import combine
from lib.experts.game import Game
from lib.experts.margins import Margin
from lib.losses import pinball


def interval(
    advice: ArrayLike,
    outcomes: ArrayLike,
    *,
    level: float = 0.8,
    absent: bool = False,
    delay: int = 0,
) -> Interval:
    """An interval for each outcome, which holds about the share ``level`` of them.

    :func:`combine` predicts the quantiles (1 − level)/2 and (1 + level)/2. A low pinball loss does
    not make the share of misses right, and a blend cannot leave the range of its advice. So each
    end also has a margin, which grows when the outcome falls beyond it, and otherwise shrinks a
    little. That steers the share over many rounds, and promises nothing about any one of them.

    >>> import numpy as np, lib
    >>> outcomes = np.random.default_rng(0).normal(size=1000)
    >>> band = lib.interval([[0, 0.1]] * 1000, outcomes, level=0.8)
    >>> round(band.coverage, 2)
    0.8
    """
    aim = numbers(level, "level", ndim=0)
    require(0 < aim < 1, aim, "level", "it must lie strictly between 0 and 1, as 0.8 does")
    low, high = (pinball((1 + sign * float(aim)) / 2) for sign in (-1, 1))
    lower, upper = (combine(advice, outcomes, q, absent=absent, delay=delay) for q in (low, high))
    x = np.asarray(lower.outcomes)
    margins = (Margin(),) * (2 * math.prod(x.shape[1:]))
    unplayed = Interval((lower, upper), (1 - float(aim)) / 2, margins, (), Ledger(()))
    return unplayed._after((lower, upper), lower.predictions, upper.predictions, x)


@dataclass(frozen=True, eq=False, repr=False)
class Interval:
    """The two ends of a forecast interval in each round. Ends that would cross meet halfway.

    >>> import lib
    >>> band = lib.interval([[0, 10]], [2]).update([0, 10], 7)
    >>> band.low.round(1).tolist(), band.high.round(1).tolist()
    ([5.0, -3.4], [5.0, 1.4])
    """

    #: The games for the low quantile and for the high one, without the margins.
    games: tuple[Game, Game]
    _tail: float
    _margins: tuple[Margin, ...]  # of each coordinate of the low end, and then of the high end
    _sizes: tuple[list[float], ...]  # theirs after each of the last delay + 1 rounds
    _ledger: Ledger

    @property
    def low(self) -> Floats:
        """The lower end in each round."""
        return self._ledger.whole()["low"].copy()

    @property
    def high(self) -> Floats:
        """The upper end in each round."""
        return self._ledger.whole()["high"].copy()

    @property
    def coverage(self) -> float:
        """The share of the outcomes that fell within their intervals, ends included."""
        outcomes = np.asarray(self.games[0].outcomes)
        if not outcomes.size:
            raise ValueError("the interval has no rounds, so it has no coverage")
        return float(np.mean((self.low <= outcomes) & (outcomes <= self.high)))

    def predict(self, advice: Any, *, ahead: int = 1) -> tuple[Floats, Floats]:
        """(low, high) for the coming round, from advice as in :meth:`lib.Game.predict`."""
        low, high = (game.predict(advice, ahead=ahead) for game in self.games)
        return _widened(low, high, self._known(self._sizes, ahead))

    def update(self, advice: Any, outcome: ArrayLike) -> Interval:
        """The interval with one more round, as in :meth:`lib.Game.update`."""
        lower, upper = (game.update(advice, outcome) for game in self.games)
        low, high = (game._ledger.last() for game in (lower, upper))
        return self._after((lower, upper), low["predictions"], high["predictions"], low["outcomes"])

    def __repr__(self) -> str:
        return f"Interval(level={1 - 2 * self._tail:g}, games={self.games})"

    def _known(self, sizes: Sequence[list[float]], ahead: int = 1) -> list[float]:
        """The margins for a round to come, from the outcomes known when it is predicted."""
        back = self.games[0].delay + 2 - ahead
        return sizes[-back] if back <= len(sizes) else [0.0] * len(self._margins)

    def _after(self, games: tuple[Game, Game], low: Any, high: Any, x: Floats) -> Interval:
        margins, sizes, used = self._margins, list(self._sizes), []
        for excesses in np.column_stack([low - x, x - high]).tolist():
            used.append(known := self._known(sizes))
            margins = tuple(map(Margin.after, margins, excesses, known, repeat(self._tail)))
            sizes.append([margin.size for margin in margins])
        record = dict(zip(("low", "high"), _widened(low, high, used), strict=True))
        ledger = self._ledger.plus(record) if self._sizes else Ledger((record,))
        return Interval(games, self._tail, margins, tuple(sizes[-1 - games[0].delay :]), ledger)


def _widened(low: Floats, high: Floats, sizes: ArrayLike) -> tuple[Floats, Floats]:
    """The ends moved outwards by their margins, which lie side by side on the last axis."""
    down, up = (half.reshape(np.shape(low)) for half in np.split(np.asarray(sizes), 2, axis=-1))
    low, high = low - down, high + up
    middle = low / 2 + high / 2
    return np.minimum(low, middle), np.maximum(high, middle)
