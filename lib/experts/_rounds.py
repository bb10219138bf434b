"""What a forecaster is given: the experts' losses, or their advice with the outcomes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count, repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats, Mask
from lib._core.progress import Progress
from lib.experts._arrays import EVERYONE, Here, average, blocks, extremes, layout
from lib.experts._labels import Names, columns_of, index_of, require_aligned, require_date_order
from lib.experts._record import Record
from lib.experts._scoring import (
    LossFunction,
    is_log,
    read_outcomes,
    require_finite,
    score,
    unchecked_score,
)
from lib.experts._tables import read_experts, require_cells
from lib.losses import Loss, square

# The units of work in one round of a sequential forecaster, and those that each expert adds.
ROUND_WORK, EXPERT_WORK = 4000, 5

# From a row number, who is present and their weights, to their losses above the least of them, with
# the weighted mean and the largest of those.
type Lesson = Callable[[int, Here, Floats], tuple[Floats, float, float]]
type Feedback = Callable[[Rounds], Lesson]


@dataclass(frozen=True)
class Terms:
    """What every round of one game must keep to."""

    loss: LossFunction | None  # None if the game is given only losses
    absent: bool
    columns: Names
    loss_range: tuple[float, float] | None
    finite: bool  # whether even log loss must be finite

    @property
    def width(self) -> float | None:
        return None if self.loss_range is None else self.loss_range[1] - self.loss_range[0]

    def prediction(self, weights: Floats, advice: Floats) -> Floats:
        """What the forecaster says in each round."""
        return average(weights, advice)

    def read(self, table: ArrayLike, outcomes: ArrayLike | None) -> Rounds:
        """`table` holds advice if the game has a loss, and otherwise losses."""
        name = "losses" if self.loss is None else "advice"
        cells, present = read_experts(table, name, self.absent, self.columns)
        require_date_order(index := index_of(table), name)
        if self.loss is None:
            rounds = Rounds(self, cells.copy(layout(cells)), None, None, present, index)
        else:
            observed = read_outcomes(outcomes, cells, self.loss)
            require_aligned(table, outcomes)
            require_date_order(index_of(outcomes), "outcomes")
            losses = unchecked_score(self.loss, cells, observed)
            rounds = Rounds(self, losses, cells, observed, present, index)
        self._require_range(rounds.losses, present)
        return rounds

    def _require_range(self, losses: Floats, present: Mask | None) -> None:
        low, high = self.loss_range or (0, 0)
        # A loss that is in range in exact arithmetic may have been rounded out of it.
        margin = 1e-12 * (high - low)
        if self.loss_range and losses.size:
            least, most = extremes(losses)
            if low - margin <= least and most <= high + margin:
                return
        require_finite(self.loss, losses, self.columns)
        if self.finite and is_log(self.loss):
            rule = "this forecaster needs finite losses: use lib.forecast for log loss"
            require_cells(np.isfinite(losses), losses, "losses", self.columns, rule)
        if self.loss_range is None:
            return
        inside = (losses >= low - margin) & (losses <= high + margin)
        rule = (
            f"losses must lie in [{low:g}, {high:g}]: state their range with "
            "loss_range=(low, high), or use lib.combine or lib.adahedge, which need none"
        )
        if present is not None:
            inside |= ~present
        require_cells(inside, losses, "losses", self.columns, rule)


@dataclass(slots=True)
class Rounds:
    """Checked input. Where an expert is absent, `losses` and `advice` hold another's values."""

    terms: Terms
    losses: Floats
    advice: Floats | None
    outcomes: Floats | None
    present: Mask | None
    index: Any = None

    @property
    def n(self) -> int:
        return self.losses.shape[0]

    @property
    def N(self) -> int:
        return self.losses.shape[1]

    @property
    def first_N(self) -> int:
        """N_1, which sets the default rates: the number present in the first round, or 2."""
        return self.N if self.present is None else max(int(self.present[0].sum()), 2)

    def __getitem__(self, rows: slice) -> Rounds:
        tables = self.advice, self.outcomes, self.present
        cut: list[Any] = [None if table is None else table[rows] for table in tables]
        return Rounds(self.terms, self.losses[rows], *cut)

    def each(self) -> Iterator[tuple[int, Here]]:
        """Row numbers with who is present, for a forecaster that takes them one at a time."""
        return chain.from_iterable(enumerate(who, rows.start) for rows, who in self._blocks())

    def lessons(self, feedback: Feedback) -> Iterator[tuple[int, Here, Lesson, int]]:
        """The same, each with the lesson of its block and its row there, which keeps memory low."""
        if not self.n:
            feedback(self)  # which refuses a game that cannot give it
        return chain.from_iterable(
            zip(count(rows.start), who, repeat(feedback(self[rows])), count())
            for rows, who in self._blocks()
        )

    def _blocks(self) -> Iterator[tuple[slice, list[Here]]]:
        progress = Progress("Forecaster")
        for rows in blocks(self.losses):
            company: list[Here] = [EVERYONE] * (rows.stop - rows.start)
            if self.present is not None:
                for row in np.flatnonzero(~self.present[rows].all(axis=1)):
                    company[row] = self.present[rows.start + row]
            yield rows, company
            progress.update(rows.stop / self.n, self.n * (ROUND_WORK + EXPERT_WORK * self.N))

    def scored(self, record: Record) -> Record:
        """A forecaster's record of its weights, completed with what they led to.

        The forecaster's own ``losses`` are kept, where it knows them more exactly.
        """
        record, loss, weights = dict(record), self.terms.loss, record["weights"]
        if loss is None or self.advice is None or self.outcomes is None:
            record["losses"] = average(weights, self.losses)
        else:
            record["outcomes"] = self.outcomes.copy()
            record["predictions"] = predictions = self.terms.prediction(weights, self.advice)
            if "losses" not in record:
                record["losses"] = score(loss, predictions[:, None], self.outcomes, None)[:, 0]
            if not isinstance(loss, Loss):
                # The proofs use convexity only at the predictions made, where it can be checked.
                mean = average(weights, self.losses) + 1e-12 * np.abs(self.losses).max(axis=1)
                record["convex"] = record["losses"] <= mean
        record["expert_losses"] = self.losses
        if self.present is not None:
            record["expert_losses"] = np.where(self.present, self.losses, record["losses"][:, None])
        if self.terms.absent:
            record["present"] = (
                np.ones(weights.shape, bool) if self.present is None else self.present
            )
        return record


def read_rounds(
    table: ArrayLike,
    outcomes: ArrayLike | None,
    loss: LossFunction = square,
    absent: bool = False,
    *,
    loss_range: tuple[float, float] | None = None,
    finite: bool = False,
    labels: bool = False,
) -> Rounds:
    """The first rounds of a game. `labels` lets the loss be one whose actions are labels."""
    if not callable(loss):
        raise TypeError(
            f"loss is {loss!r}, but it must be a function of (prediction, outcome), "
            "such as lib.losses.square"
        )
    if outcomes is None and getattr(loss, "formula", None) is not square.formula:
        raise TypeError("loss was given without outcomes: pass them, or give only the losses")
    if isinstance(loss, Loss) and loss.discrete and not labels:
        raise ValueError(
            f"loss is {loss!r}, whose predictions are labels, which cannot be averaged: give "
            "probabilities with lib.losses.brier, or pass the experts' losses to lib.hedge"
        )
    terms = Terms(None if outcomes is None else loss, absent, columns_of(table), loss_range, finite)
    return terms.read(table, outcomes)
