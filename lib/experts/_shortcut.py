"""A short way through `Game.update` for the usual round: an array of advice, and a bounded loss.

The full checks cost more than such a round does. Whatever is unusual or wrong takes the long way,
which alone has the error messages.
"""

import math
from typing import Any

import numpy as np

from lib.experts._arrays import average_of_row, extremes
from lib.experts._forecaster import Forecaster
from lib.experts._record import Record
from lib.experts._rounds import Rounds
from lib.losses import Loss


def has_shortcut(rounds: Rounds) -> bool:
    """Whether the game that starts with these rounds can have usual ones."""
    terms, numbers = rounds.terms, rounds.advice is not None and rounds.advice.ndim == 2
    return numbers and isinstance(terms.loss, Loss) and bool(terms.loss_range) and not terms.absent


def usual_round(
    forecaster: Any, terms: Any, advice: Any, outcome: Any
) -> tuple[Record, Forecaster] | None:
    """The scored record of one round and the forecaster after it, or None for the long way."""
    if not (
        hasattr(forecaster, "play_one")
        and isinstance(outcome, float)
        and type(advice) is np.ndarray
        and advice.dtype.char == "d"
        and advice.shape == forecaster.L.shape
    ):
        return None
    formula, (low, high) = terms.loss.formula, terms.loss_range
    lowest, highest = extremes(advice)
    if not math.isfinite(lowest + highest + outcome):
        return None
    outcomes = np.array([outcome])
    losses = formula(advice.copy(), outcomes.copy())  # copies, which it may overwrite
    least, most = extremes(losses)
    if not (low <= least and most <= high and (played := forecaster.play_one(losses))):
        return None
    record = played[0]
    predictions = np.array([average_of_row(record["weights"][0], advice, lowest, highest)])
    record["losses"] = own = formula(predictions.copy(), outcomes.copy())
    record["outcomes"], record["predictions"] = outcomes, predictions
    record["expert_losses"] = losses[None]
    return played if math.isfinite(own[0]) else None
