"""Scoring advice against outcomes, by one of the library's losses or by the reader's own."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lib._core.checks import Floats
from lib.experts._labels import Names, columns_of
from lib.experts._tables import read_cells, require_cells
from lib.losses import Loss

type LossFunction = Callable[[Any, Any], Any]


def is_log(loss: object) -> bool:
    """Whether this says that it is log loss. A plain function says nothing."""
    return isinstance(loss, Loss) and loss.is_log


def score(loss: LossFunction, advice: Floats, outcomes: Floats, columns: Names) -> Floats:
    """The table of ℓ(advice[t, i], outcomes[t]). No loss can overwrite the caller's data."""
    table = unchecked_score(loss, advice, outcomes)
    require_finite(loss, table, columns)
    return table


def unchecked_score(loss: LossFunction, advice: Floats, outcomes: Floats) -> Floats:
    if isinstance(loss, Loss):
        table = _by_formula(loss, advice, outcomes[:, None])
        if table.ndim == 3:
            table = table.sum(axis=2)
    else:
        rows = [own_losses(loss, *pair) for pair in zip(advice, outcomes, strict=True)]
        table = np.reshape(rows, advice.shape[:2])
    return table


def require_finite(loss: LossFunction | None, table: Floats, columns: Names) -> None:
    if not is_log(loss):
        rule = "only lib.losses.log may be other than a finite number: check the loss function"
        require_cells(np.isfinite(table), table, "losses", columns, rule)


def _by_formula(loss: Loss, advice: Floats, outcomes: Floats) -> Floats:
    """Most formulas only read their arguments, so copies are made only for one that fails."""
    advice, outcomes = advice.view(), outcomes.view()
    advice.setflags(write=False)
    outcomes.setflags(write=False)
    try:
        table = np.asarray(loss.formula(advice, outcomes))
    except ValueError:  # a real fault is raised again
        return loss.formula(advice.copy(), outcomes.copy())
    return table if table.flags.writeable else table.copy()


def own_losses(loss: LossFunction, predictions: Floats, outcome: Any) -> Floats:
    """The reader's loss of each prediction in one round. It sees one at a time, and no others."""
    # An outcome that is a symbol must be able to index the prediction.
    if predictions.ndim == 2 and outcome.ndim == 0 and 0 <= outcome < predictions.shape[1]:
        outcome = outcome.astype(np.int64) if outcome.is_integer() else outcome
    if outcome.ndim:
        values = [loss(prediction, outcome.copy()) for prediction in predictions.copy()]
    else:
        values = [loss(prediction, outcome) for prediction in predictions.copy()]
    if np.ndim(values[0]):
        raise ValueError("loss must return one number for one prediction: sum over the vector")
    return np.array(values, dtype=np.float64)


def read_outcomes(outcomes: Any, advice: Floats, loss: LossFunction) -> Floats:
    """One finite outcome for each round, in the shape that the loss needs."""
    values = read_cells(outcomes, "outcomes")
    per_round, per_coordinate = advice.shape[:1], advice.shape[:1] + advice.shape[2:]
    shapes = [per_round, per_coordinate]
    if isinstance(loss, Loss):
        shapes = [per_round if loss.vector else per_coordinate]
    if values.shape not in shapes:
        raise ValueError(
            f"outcomes has shape {values.shape}, but advice of shape {advice.shape} under this "
            f"loss needs {shapes[0]}: give one outcome for each round, flatten a column with "
            "np.ravel, and score distributions with lib.losses.log or lib.losses.brier"
        )
    rule = "every round needs a finite outcome: drop that round, or use game.predict for it"
    require_cells(np.isfinite(values), values, "outcomes", columns_of(outcomes), rule)
    return values
