"""The gradient trick: expert i loses g_t·f_(i,t), where g_t is the slope at our own prediction.

Each function here takes the rounds, and gives what a forecaster learns from in each of them. Losses
are measured from the round's least, so that equal losses leave no rounding error to learn.
"""

from functools import partial
from typing import Any

import numpy as np

from lib._core.checks import Floats, numbers
from lib._core.ties import tied
from lib.experts._arrays import Here
from lib.experts._rounds import Feedback, Lesson, Rounds
from lib.experts._scoring import LossFunction, own_losses
from lib.losses import Loss

# A prediction that misses by less than this part of its size is a hit. A forecaster that adapts to
# the scale would magnify the sign of that rounding error, which changes with the unit.
HIT = 1e-13
# How far to step towards each expert for a slope, and the error that rounding may leave in it.
STEP, SLOPE_ERROR = 1e-5, 1e-6


def tangent_losses(rounds: Rounds, gradient: LossFunction | None = None) -> Lesson:
    """g·f_i, with the slope g of the loss, or of the reader's own gradient."""
    advice, outcomes = _advice_and_outcomes(rounds)
    slope = _slope(rounds, gradient)
    lowest, highest = advice.min(axis=1), advice.max(axis=1)
    above, below = advice - lowest[:, None], advice - highest[:, None]
    lows, spreads = lowest.tolist(), (highest - lowest).tolist()  # quicker to take one by one
    noise = (HIT * np.maximum(highest, -lowest)).tolist()

    def of_numbers(t: int, here: Here, w: Floats) -> tuple[Floats, float, float]:
        f, x = above[t, here], outcomes[t]
        rise, spread = float(w.dot(f)), spreads[t]
        y = lows[t] + (rise if rise < spread else spread)
        g = float(slope(x if abs(y - x) <= noise[t] else np.float64(y), x))
        if g >= 0:
            return np.array(g) * f, g * rise, g * spread
        return np.array(g) * below[t, here], -g * max(spread - rise, 0.0), -g * spread

    def of_vectors(t: int, here: Here, w: Floats) -> tuple[Floats, float, float]:
        f, x = above[t, here], outcomes[t].copy()
        y = lowest[t] + w @ f
        g = slope(np.where(abs(y - x) <= noise[t], x, y) if x.ndim else y, x)
        return _summed_up(w, _excess(f @ g, (f @ np.abs(g)).max()))

    return of_numbers if advice.ndim == 2 else of_vectors


def measured_tangents(rounds: Rounds) -> Lesson:
    """For a loss that has only a formula: its slope from our prediction towards each expert.

    A round in which these slopes understate our regret, as they never do if the loss is convex,
    teaches the plain losses instead.
    """
    advice, outcomes = _advice_and_outcomes(rounds)
    loss: Any = rounds.terms.loss
    plain = plain_losses(rounds)

    def lesson(t: int, here: Here, w: Floats) -> tuple[Floats, float, float]:
        f = advice[t, here]
        y = np.clip(w @ f, f.min(axis=0), f.max(axis=0))
        nearby = own_losses(loss, np.concatenate([[y], y + STEP * (f - y)]), outcomes[t])
        slopes, rises = (nearby[1:] - nearby[0]) / STEP, rounds.losses[t, here] - nearby[0]
        size = np.abs(rises).max()
        if np.abs(slopes).max() <= 2 * STEP * size:  # only the bend at the bottom of the loss
            slopes = np.zeros_like(w)
        below = np.all(slopes - w @ slopes <= rises + SLOPE_ERROR * size)
        return _summed_up(w, slopes - slopes.min()) if below else plain(t, here, w)

    return lesson


def plain_losses(rounds: Rounds) -> Lesson:
    """The experts' own losses."""
    # Scoring advice can magnify its rounding. Losses that were given have only their own.
    size = np.abs(rounds.losses) * (1e-3 if rounds.advice is None else 1)
    excess = _excess(rounds.losses, size)
    largest, table = excess.max(axis=1).tolist(), np.ascontiguousarray(excess)

    def lesson(t: int, here: Here, w: Floats) -> tuple[Floats, float, float]:
        losses = table[t, here]
        return losses, float(w.dot(losses)), largest[t]

    return lesson


def choose_feedback(gradient: bool | LossFunction) -> Feedback:
    """What the argument ``gradient`` asks for."""
    if callable(gradient):
        return partial(tangent_losses, gradient=gradient)
    return tangent_losses if gradient else plain_losses


def best_feedback(loss: LossFunction) -> Feedback:
    """Tangents, unless the loss says that it has no bounded slope."""
    return (
        choose_feedback(loss.gradient is not None) if isinstance(loss, Loss) else measured_tangents
    )


def _summed_up(w: Floats, losses: Floats) -> tuple[Floats, float, float]:
    return losses, float(w.dot(losses)), float(losses.max())


def _excess(losses: Floats, size: Floats) -> Floats:
    least = losses.min(axis=-1, keepdims=True)
    return np.where(tied(losses, least, size), 0.0, losses - least)


def _advice_and_outcomes(rounds: Rounds) -> tuple[Floats, Floats]:
    if rounds.advice is None or rounds.outcomes is None:
        raise TypeError("gradient needs advice and outcomes: a table of losses has no gradient")
    return rounds.advice, rounds.outcomes


def _slope(rounds: Rounds, gradient: LossFunction | None) -> LossFunction:
    if gradient is not None:
        return partial(_checked_slope, gradient)
    loss = rounds.terms.loss
    if not isinstance(loss, Loss) or loss.gradient is None:
        raise TypeError(
            f"loss {loss} has no bounded gradient built in: "
            "pass a function of (prediction, outcome) as gradient, or leave it False"
        )
    return loss.gradient


def _checked_slope(gradient: LossFunction, y: Floats, x: Floats) -> Floats:
    value = numbers(gradient(y, x), f"gradient({y}, {x})")
    if value.shape != y.shape:
        raise ValueError(f"gradient has shape {value.shape}: give it a prediction's, {y.shape}")
    return value
