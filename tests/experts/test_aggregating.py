"""The aggregating algorithm keeps under the mix loss, and so under ln(1/π)/η."""

import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lib
from lib.losses import absolute, brier, hellinger, log, power, square


def mix(game, losses):
    eta = game.eta[0]
    return -np.log((game.weights * np.exp(-eta * losses)).sum(axis=1)) / eta


def test_the_worked_example():
    game = lib.aggregate([[0, 1]], [1], square, prior=[0.75, 0.25])
    assert game.predictions[0] == pytest.approx(0.299504209, abs=1e-9)
    assert game.eta.tolist() == [2]
    assert game.bound[0] == pytest.approx(math.log(4) / 2)


@pytest.mark.parametrize("loss", [square, brier, log, hellinger, power(1.5), power(4)], ids=str)
@pytest.mark.parametrize("share", [1, 0.3])
def test_no_outcome_would_have_cost_more_than_the_mix_loss(loss, share):
    rng = np.random.default_rng(0)
    advice, outcomes = rng.beta(0.5, 0.5, (60, 3)), rng.integers(2, size=60)
    game = lib.aggregate(advice, outcomes, loss, share * loss.mixability)
    for x in np.linspace(0, 1, 11 if loss is square else 2):
        every = np.full(advice.shape, x)
        assert np.all(loss(game.predictions, every[:, 0]) <= mix(game, loss(advice, every)) + 1e-12)
    raw = np.exp(-game.eta[0] * loss(advice, outcomes[:, None] + 0 * advice)[:-1].sum(axis=0))
    assert_allclose(game.weights[-1], raw / raw.sum())
    assert_allclose(game.bound, math.log(3) / (share * loss.mixability))


def test_distributions_on_four_symbols():
    rng = np.random.default_rng(1)
    advice = rng.dirichlet(np.full(4, 0.2), size=(50, 3))
    game = lib.aggregate(advice, rng.integers(4, size=50), brier)
    assert_allclose(game.predictions.sum(axis=1), 1)
    assert game.predictions.min() == 0
    for x in range(4):
        assert np.all(brier(game.predictions, x) <= mix(game, brier(advice, x)) + 1e-12)


def test_bisection_agrees_with_the_formula():
    advice, outcomes = np.random.default_rng(2).random((20, 3)), [0, 1] * 10
    expected = lib.aggregate(advice, outcomes).predictions
    assert_allclose(lib.aggregate(advice, outcomes, power(2)).predictions, expected)


def test_every_short_sequence_keeps_the_bound():
    advice = np.random.default_rng(3).random((7, 3))
    for x in lib.sequences(7):
        assert lib.aggregate(advice, x).regret.max() <= math.log(3) / 2


def test_the_bound_is_nearly_attained():
    game = lib.aggregate([[0.49, 0.51]] * 1000, [1] * 1000, prior=[0.9, 0.1])
    assert 0.999 * math.log(10) / 2 < game.regret[-1] <= game.bound[-1]


def test_a_vanishing_rate_gives_the_mean():
    game = lib.aggregate([[0, 1]], [1], eta=1e-14, prior=[0.75, 0.25])
    assert game.predictions[0] == pytest.approx(0.25)


def test_log_loss_gives_the_bayes_mixture():
    game = lib.aggregate([[0.25, 0.75]] * 3, [1, 1, 0], log)
    assert_allclose(game.predictions, [1 / 2, 5 / 8, 7 / 10])


def test_log_loss_keeps_the_prior_the_absences_and_the_delay():
    advice = [[0.2, 0.8], [0.2, np.nan], [0.2, 0.8]]
    game = lib.aggregate(advice, [1, 1, 1], log, prior=[0.75, 0.25], absent=True, delay=1)
    # Round 3 knows only round 1, after which the weights are as 0.75·0.2 to 0.25·0.8.
    assert_allclose(game.predictions, [0.35, 0.2, (0.15 * 0.2 + 0.2 * 0.8) / 0.35])


def test_the_game_has_its_prior():
    assert lib.aggregate([[0, 1]], [1], prior=[0.75, 0.25]).prior.tolist() == [0.75, 0.25]


def test_another_range_is_a_change_of_unit():
    advice, outcomes = np.random.default_rng(4).random((2, 30, 3))
    game = lib.aggregate(advice, outcomes[:, 0])
    wide = lib.aggregate(40 * advice - 10, 40 * outcomes[:, 0] - 10, outcome_range=(-10, 30))
    assert_allclose(wide.predictions, 40 * game.predictions - 10)
    assert_allclose(wide.bound, 1600 * game.bound)


def test_an_expert_who_joins_late_costs_no_more():
    advice = [[0.49, np.nan]] * 300 + [[0.49, 0.51]] * 1000
    game = lib.aggregate(advice, [1] * 1300, absent=True)
    assert_allclose(game.bound[[299, -1]], [0, math.log(2) / 2])
    assert 0.999 * game.bound[-1] < game.regret[-1] <= game.bound[-1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"loss": absolute}, "not mixable"),
        ({"loss": lib.losses.error}, "not mixable"),
        ({"loss": lambda y, x: (y - x) ** 2}, "mixability is unknown"),
        ({"eta": 2.01}, "up to 2"),
        ({"eta": 0}, "here square is mixable at positive"),
        ({"eta": [1, 1]}, "eta must be one number"),
        ({"advice": pd.DataFrame({"a": [0], "b": [2]})}, "column 'b'"),
        ({"eta": 1.5, "loss": log}, "up to 1"),
        ({"outcomes": None}, "outcomes is None"),
        ({"outcomes": [1.5]}, r"outcomes\[0\].*outcome_range"),
        ({"outcomes": [0.5], "loss": power(3)}, "0 and 1 only"),
        ({"advice": [[0, -0.1]]}, "row 0, column 1.*outcome_range"),
        ({"advice": [[np.nan, 2]], "absent": True}, "row 0, column 1"),
        ({"advice": [[[0, 1]]], "outcomes": [[0, 1]]}, "one number"),
        ({"outcome_range": (1, 0)}, "outcome_range is"),
        ({"outcome_range": (0, 2), "loss": brier}, "square loss only"),
    ],
)
def test_bad_input(changes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lib.aggregate(**{"advice": [[0, 1]], "outcomes": [1]} | changes)


def test_later_rounds_are_checked_too():
    game = lib.aggregate([[0, 1]], [1])
    with pytest.raises(ValueError, match="outcome_range"):
        game.update([0, 1], 2)
    with pytest.raises(ValueError, match="outcome_range"):
        game.predict([0, 2])
