"""The record of a game, which every forecaster returns."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib._core.checks import Floats, Mask, whole_number
from lib.experts._arrays import EVERYONE, among, running_totals
from lib.experts._forecaster import Forecaster
from lib.experts._labels import RowLabels, names_of
from lib.experts._record import Ledger, Record, interleaved, seen
from lib.experts._rounds import Rounds, Terms
from lib.experts._scoring import LossFunction, score
from lib.experts._shortcut import has_shortcut, usual_round
from lib.experts._tables import read_cells, read_experts, read_row
from lib.losses import Loss


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """What happened in n rounds with N experts. Row t − 1 of every array holds round t.

    A game never changes. It can be pickled, if its loss and its rate can.

    >>> import lib
    >>> game = lib.hedge([[0, 1], [0, 1], [1, 0]])
    >>> game.regret.round(2).tolist(), game.bound.round(2).tolist()
    ([0.5, 0.74, 0.61], [0.62, 0.94, 1.2])
    """

    #: How many more rounds are predicted before a round's outcome is known. The rounds are dealt
    #: in turn to delay + 1 copies of the forecaster, each of which counts its own rounds.
    delay: int
    _setup: _Setup
    _copies: dict[int, Forecaster]
    _ledger: Ledger
    _n: int
    _labels: RowLabels | None
    _ruined: bool  # whether the forecaster's total loss is infinite

    @cached_property
    def regret(self) -> Floats:
        """R_t = L̂_t − min_i L_(i,t) after each round."""
        return _frozen(self.cumulative_loss - self.best_loss)

    @cached_property
    def cumulative_loss(self) -> Floats:
        """The forecaster's total loss after each round, L̂_t."""
        return _frozen(np.cumsum(self.losses))

    @cached_property
    def cumulative_expert_losses(self) -> Floats:
        """Each expert's total loss after each round, L_(i,t)."""
        return _frozen(np.cumsum(self.expert_losses, axis=0))

    @cached_property
    def best_loss(self) -> Floats:
        """min_i L_(i,t) after each round, over the experts who have been present so far."""
        if "best_loss" in self._record and not (self.delay or self._setup.terms.absent):
            return self._record["best_loss"]  # the forecaster has already added up the losses
        best, so_far = np.empty(self._n), seen(self._record)
        for rows, totals in running_totals(self.expert_losses):
            best[rows] = among(so_far, rows, totals[1:]).min(axis=1)
        return _frozen(best)

    @cached_property
    def bound(self) -> Floats | None:
        """A proven bound on :attr:`regret` after each round, or None where none is known to hold.

        With a delay it is the sum of the bounds of the copies.
        """
        if not (getattr(self.loss, "convex", True) and np.all(self._record.get("convex", True))):
            return None
        turns, rises = self.delay + 1, np.zeros(self._n)
        for turn, copy in self._copies.items():
            own = copy.bound({name: array[turn::turns] for name, array in self._record.items()})
            if own is None or not np.isfinite(own).all():
                return None
            if not self.delay:
                return _frozen(own)
            rises[turn::turns] = np.diff(own, prepend=0)
        return _frozen(rises.cumsum())

    @property
    def weights(self) -> Floats:
        """The weights used in each round, chosen before its outcome: rounds × experts."""
        return self._record["weights"]

    @property
    def losses(self) -> Floats:
        """The forecaster's loss in each round."""
        return self._record["losses"]

    @property
    def expert_losses(self) -> Floats:
        """Each expert's loss in each round.

        An absent expert shows the forecaster's loss, so that regret to an expert counts only the
        rounds in which that expert was present.
        """
        return self._record["expert_losses"]

    @property
    def eta(self) -> Floats:
        """The rate in each round. ML-Poly has one for each expert."""
        return self._record["eta"]

    @property
    def predictions(self) -> Floats | None:
        """The forecaster's predictions, or None if the game was given only losses."""
        return self._record.get("predictions")

    @property
    def outcomes(self) -> Floats | None:
        """The outcomes, or None if the game was given only losses."""
        return self._record.get("outcomes")

    @property
    def gaps(self) -> Floats | None:
        """AdaHedge's mixability gap in each round."""
        return self._record.get("gaps")

    @property
    def counted(self) -> Floats | None:
        """The factor c_t of :func:`combine`, as it stood when each round was played."""
        return self._record.get("counted")

    @property
    def present(self) -> Mask | None:
        """Who was present in each round, or None if nobody was ever absent: rounds × experts."""
        present = self._record.get("present")
        return None if present is None or present.all() else present

    @property
    def prior(self) -> Floats:
        """The weights before any round is played."""
        return _frozen(self._setup.prior)

    @property
    def width(self) -> float | None:
        """The width of the range of losses, in the games that Chernov's proof describes."""
        return None if self.delay or self.present is not None else self._setup.width

    @property
    def loss(self) -> LossFunction | None:
        """The loss function, or None if the game was given only losses."""
        return self._setup.terms.loss

    @property
    def names(self) -> tuple[str, ...]:
        """A data frame's column names, or else "expert 1", "expert 2", …."""
        return names_of(self._setup.terms.columns, len(self._setup.prior))

    @cached_property
    def index(self) -> Any:
        """The row labels, if every round came with one, as from a data frame."""
        return None if self._labels is None else self._labels.whole()

    @property
    def next_weights(self) -> Floats:
        """The weights for round n + 1, if every expert is present."""
        return self._copy(1, len(self._setup.prior)).weights(EVERYONE)

    def predict(self, advice: Any, *, ahead: int = 1) -> Floats:
        """The prediction for round n + 1, from one piece of advice for each expert.

        :param advice: a list in the order of the experts, or a dict or a series by name. NaN marks
            an absent expert if the game was played with ``absent=True``.
        :param ahead: predict round n + ahead instead, which may be at most n + delay + 1.

        >>> import lib
        >>> game = lib.forecast([[0, 1]], [1], eta=float("inf"))
        >>> float(game.predict([0.25, 0.75]))
        0.75
        """
        if whole_number(ahead, "ahead", least=1) > self.delay + 1:
            raise ValueError(f"ahead is {ahead}: play the game with delay={ahead - 1} or more")
        table, present = read_experts(self._row(advice), "advice", True, self._setup.terms.columns)
        if isinstance(self.loss, Loss):  # which refuses advice that it cannot score
            outcome = np.zeros((1, *self._ledger.last()["outcomes"].shape[1:]))
            score(self.loss, table, outcome, self._setup.terms.columns)
        here = EVERYONE if present is None else present[0]
        table = table[:, here]
        weights = self._copy(ahead, table.shape[1]).weights(here)
        return self._setup.terms.prediction(weights[None], table)[0]

    def update(self, advice: Any, outcome: ArrayLike | None = None) -> Game:
        """The game with one more round, at a cost that does not grow with the past.

        ``advice`` is as in :meth:`predict`. A game of losses takes the round's losses alone.

        >>> import lib
        >>> game = lib.combine([[10, 20]], [12]).update([11, 21], 13)
        >>> game.predictions.round(1).tolist()
        [15.0, 13.0]
        """
        terms = self._setup.terms
        labels = None if self._labels is None else self._labels.plus(advice)
        if self._setup.shortcut and (
            played := usual_round(self._copies.get(0), terms, advice, outcome)
        ):
            record, copy = played
            ledger = self._ledger.plus(record)
            return Game(0, self._setup, {0: copy}, ledger, self._n + 1, labels, self._ruined)
        if terms.loss is None and outcome is not None:
            raise TypeError("outcome was given, but this game has only losses: leave it out")
        if terms.loss is not None and outcome is None:
            raise TypeError("outcome is None: give the round's outcome, or call predict")
        outcomes = None if outcome is None else read_cells([outcome], "outcome")
        if (
            self._n
            and outcomes is not None
            and outcomes.ndim != self._ledger.last()["outcomes"].ndim
        ):
            raise ValueError(f"outcome is {outcome!r}: give it the shape of the earlier outcomes")
        return self._after(terms.read(self._row(advice), outcomes), labels)

    def __repr__(self) -> str:
        regret = f", regret={self.regret[-1]:.4g}" if self._n else ""
        bound = f", bound={self.bound[-1]:.4g}" if self._n and self.bound is not None else ""
        return f"Game(rounds={self._n}, experts={len(self._setup.prior)}{regret}{bound})"

    def __getstate__(self) -> dict[str, Any]:
        """Cached arrays are left behind, since they would come back writeable."""
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @cached_property
    def _record(self) -> Record:
        return {name: _frozen(array) for name, array in self._ledger.whole().items()}

    def _copy(self, ahead: int, first_N: int) -> Forecaster:
        """The copy of the forecaster whose turn comes in round n + ahead."""
        copy = self._copies.get((self._n + ahead - 1) % (self.delay + 1))
        return self._setup.start(first_N) if copy is None else copy

    def _row(self, advice: Any) -> Floats:
        """One round's advice as a table with one row."""
        predictions = self._ledger.last().get("predictions")
        vector = None if predictions is None else predictions.shape[1:]
        return read_row(
            advice,
            self._setup.terms.columns,
            len(self._setup.prior),
            vector,
            self._setup.terms.absent,
        )

    def _after(self, rounds: Rounds, labels: RowLabels | None) -> Game:
        n, turns, copies, hands = rounds.n, self.delay + 1, self._copies.copy(), []
        for turn in range(min(turns, n)):
            hand = rounds[turn::turns] if self.delay else rounds
            record, copies[(self._n + turn) % turns] = self._copy(turn + 1, hand.first_N).play(hand)
            hands.append(record)
        record = rounds.scored(interleaved(hands or [self._setup.start(rounds.N).play(rounds)[0]]))
        ledger = self._ledger.plus(record) if self._n else Ledger((record,))
        ruined = self._ruined or bool(np.count_nonzero(np.isinf(record["losses"])))
        game = Game(self.delay, self._setup, copies, ledger, self._n + n, labels, ruined)
        if ruined and (lost := np.isinf(game.cumulative_loss) & np.isinf(game.best_loss)).any():
            raise ValueError(
                f"by outcomes[{np.argmax(lost)}] the forecaster and every expert have infinite "
                "loss, so regret is undefined: add an expert who never gives probability 0"
            )
        return game


class _Setup(NamedTuple):
    """What stays the same from round to round."""

    terms: Terms
    start: Callable[[int], Forecaster]  # from the number present in its first round
    prior: Floats
    width: float | None
    shortcut: bool


def play(
    start: Callable[[int], Forecaster],
    rounds: Rounds,
    delay: int = 0,
    *,
    prior: Floats | None = None,
    width: float | None = None,
) -> Game:
    """The game of the forecaster ``start(N_1)``, where N_1 experts are in its first round."""
    delay = whole_number(delay, "delay")
    prior = np.full(rounds.N, 1 / rounds.N) if prior is None else prior
    setup = _Setup(rounds.terms, start, prior, width, not delay and has_shortcut(rounds))
    unplayed = Game(delay, setup, {}, Ledger(()), 0, None, False)
    return unplayed._after(rounds, None if rounds.index is None else RowLabels(rounds.index))


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
