"""`combine` and `interval`: wild values, losses of one's own, and ends that never cross."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lib
from lib.losses import absolute, hellinger, pinball, square

POLLS = lib.data.approval_polls()
ADVICE, OUTCOMES = POLLS.advice[:300], POLLS.outcomes[:300]


@pytest.mark.parametrize("row", [0, 1, 10, 90])
@pytest.mark.parametrize("wild", [4500, -999, 1e12])
@pytest.mark.parametrize("column", [0, None])
def test_one_wild_value_is_soon_forgotten(row, wild, column):
    advice, outcomes = ADVICE.copy(), OUTCOMES.copy()
    (outcomes if column is None else advice[:, column])[row] = wild
    game = lib.combine(advice, outcomes)
    assert game.losses[100:].mean() < 1.4 * lib.combine(ADVICE, OUTCOMES).losses[100:].mean()
    assert np.all(game.regret <= game.bound)


@pytest.mark.parametrize(
    "spreads", [[1, 1, 9, 1, 30, 9], [50, 1, 3, 7, 1, 1], [0, 8, 0, 3, 20, 1], [0.4, 0.25, 0.01]]
)
def test_combine_is_adahedge_on_the_scaled_tangents(spreads):
    # The outcome is below all advice, so under absolute loss each tangent is the advice itself.
    B = np.array(spreads, dtype=float)
    advice = B[:, None] * np.eye(3)[np.arange(len(B)) % 3]
    game, c = lib.combine(advice, -np.ones(len(B)), absolute), np.ones(len(B))
    first, *later = np.flatnonzero(B)
    c[first] = min(1, 2 * B[later[0]] / B[first])
    for t in later:
        c[t] = min(1, 2 * max((c * B)[:t]) / B[t])
    plain = lib.adahedge(c[:, None] * advice)
    assert_allclose(game.weights, plain.weights)
    assert_allclose(game.counted[later], c[later])
    assert_allclose([game.eta[later], game.gaps[later]], [plain.eta[later], plain.gaps[later]])
    unpaid = np.cumsum((1 - c) * game.predictions)
    assert_allclose(game.bound[later], (plain.bound + unpaid)[later])


def test_clipping_does_not_bend_a_rare_quantile():
    outcomes = np.random.default_rng(0).normal(size=2000)
    game = lib.combine([[-4, 4]] * 2000, outcomes, pinball(0.99))
    assert np.mean(outcomes < game.predictions) == pytest.approx(0.99, abs=0.007)


def test_an_expert_who_never_comes_counts_for_nothing():
    game = lib.combine([[10, 20, math.nan]] * 3, [12] * 3, absent=True)
    assert_allclose(game.predictions, [15, 12, 12])
    game = lib.combine([[0, 20, math.nan]], [10], absent=True)
    best = lib.experts.baselines([[0, 20, math.nan]], [10], absent=True)["best expert"]
    assert game.regret.tolist() == (game.losses - best).tolist() == [-100]


@pytest.mark.parametrize(
    ("own", "loss"), [(lambda p, x: (p - x) ** 2, square), (lambda p, x: abs(p - x), absolute)]
)
def test_a_loss_of_ones_own_blends_as_the_built_in_one_does(own, loss):
    ours, theirs = (lib.combine(ADVICE[:40], OUTCOMES[:40], f) for f in (own, loss))
    assert_allclose(ours.weights, theirs.weights, atol=1e-3)
    assert_allclose(ours.bound, theirs.bound, rtol=1e-3)


def test_a_loss_of_ones_own_finds_a_perfect_blend_and_learns_nothing_from_a_hit():
    def own(p, x):
        return (p - x) ** 2

    assert lib.combine([[0, 3]] * 100, [1] * 100, own).losses.mean() == pytest.approx(0.0054, 0.01)
    assert lib.combine([[0, 1, 5]], [2], own).bound.tolist() == [0]


def test_a_loss_with_no_useful_slope_is_learnt_from_its_values():
    game = lib.combine([[0, 10]] * 20, [0] * 20, lambda p, x: float(abs(p - x) > 1))
    assert_allclose(game.weights[:3], lib.adahedge([[0, 1]] * 3).weights)
    assert game.losses.sum() == 2
    assert game.bound is None
    advice = [[0.2, 0.7], [0.3, 0.6]]
    assert_allclose(*(f(advice, [1, 0], hellinger).weights for f in (lib.combine, lib.adahedge)))


def test_an_interval_starts_from_two_quantiles_and_its_ends_never_cross():
    band = lib.interval(ADVICE, OUTCOMES)
    for game, q in zip(band.games, (0.1, 0.9), strict=True):
        expected = lib.combine(ADVICE, OUTCOMES, pinball(q)).predictions
        assert_allclose(game.predictions, expected, atol=1e-6)
    assert np.all(band.low <= band.high)
    assert band.coverage == np.mean((band.low <= OUTCOMES) & (band.high >= OUTCOMES))
    assert repr(band).startswith("Interval(level=0.8, ")


def test_the_margins_by_hand():
    # The lone expert says 0. The steps are 2 and √2, and a quarter may miss on each side.
    band = lib.interval([[0]] * 3, [0, 4, -1], level=0.5)
    assert_allclose([band.low, band.high], [[0, 0, 2], [0, 0, 6]])
    reaches = np.array([-0.5 + 0.75 * 2**0.5, 1.5 - 0.25 * 2**0.5])
    assert_allclose(band.predict([10]), 10 + reaches * [-2.5, 2.5])


def test_ends_that_would_cross_meet_halfway():
    # The outcome 4 lifts the ends to 4·0.9 and 4·1.1. Then 4 falls between them, so each moves
    # inwards by 4·0.45·√2, which takes it past the other.
    band = lib.interval([[0]] * 2, [4, 4], level=0.1)
    assert_allclose([band.low[1], band.high[1]], [3.6, 4.4])
    assert_allclose(band.predict([0]), [4, 4])


NOISE = np.random.default_rng(2).normal(size=1000)
HARD_CASES = {
    "polls": lambda: (lib.data.approval_polls().advice, lib.data.approval_polls().outcomes),
    "experts who all but agree": lambda: ([[0, 0.01]] * 1000, NOISE),
    "experts who are all too high": lambda: ([[5, 6]] * 1000, NOISE),
    "noise that grows": lambda: ([[-1, 1]] * 1000, NOISE * np.geomspace(0.01, 100, 1000)),
    "a wild first outcome": lambda: ([[-1, 1]] * 1000, np.append(1e9, NOISE[1:])),
    "vectors": lambda: ([[[0, 0], [1, 1]]] * 1000, np.column_stack([NOISE, 100 * NOISE[::-1]])),
}


@pytest.mark.parametrize("case", HARD_CASES.values(), ids=HARD_CASES)
@pytest.mark.parametrize(("level", "delay"), [(0.5, 0), (0.8, 0), (0.8, 3), (0.95, 0)])
def test_an_interval_misses_on_each_side_as_often_as_its_level_allows(case, level, delay):
    advice, x = case()
    band = lib.interval(advice, x, level=level, delay=delay)
    misses = [np.mean(x < band.low, axis=0), np.mean(x > band.high, axis=0)]
    assert_allclose(misses, (1 - level) / 2, atol=0.025)


def test_an_interval_follows_a_change_of_unit_and_forgets_a_wild_value():
    advice, x = np.tile([-1.0, 1.0], (300, 1)), np.append(1e9, NOISE[:299])
    band, converted = lib.interval(advice, x), lib.interval(1.8 * advice + 32, 1.8 * x + 32)
    assert_allclose(converted.high, 1.8 * band.high + 32, rtol=1e-6)
    assert np.max((band.high - band.low)[10:]) < 15


@pytest.mark.parametrize("delay", [0, 2])
def test_an_outcome_moves_no_interval_until_it_is_known(delay):
    x = OUTCOMES.copy()
    x[10] += 100
    before, after = (lib.interval(ADVICE, each, delay=delay).high for each in (OUTCOMES, x))
    assert np.flatnonzero(before != after)[0] == 11 + delay


def test_an_interval_goes_on_round_by_round():
    advice = np.where(np.eye(12, 5), np.nan, ADVICE[:12])
    whole = lib.interval(advice, OUTCOMES[:12], level=0.5, absent=True, delay=1)
    assert [repr(game.loss) for game in whole.games] == ["pinball(0.25)", "pinball(0.75)"]
    band = lib.interval(advice[:0], [], level=0.5, absent=True, delay=1)
    for t in range(11):
        assert_allclose(band.predict(advice[t + 1], ahead=2), [whole.low[t + 1], whole.high[t + 1]])
        band = band.update(advice[t], OUTCOMES[t])
    assert_allclose(band.high, whole.high[:11])


def test_updates_to_an_interval_equal_a_replay_under_a_long_delay():
    whole, band = (lib.interval(ADVICE[:n], OUTCOMES[:n], delay=3) for n in (12, 6))
    for t in range(6, 12):
        band = band.update(ADVICE[t], OUTCOMES[t])
    assert_allclose([band.low, band.high], [whole.low, whole.high])


def test_an_outcome_on_an_end_is_no_miss():
    # The upper end stands at 6 after the outcome 4. A hit shrinks its reach from 1.5 by √2/4.
    high = lib.interval([[0]] * 2, [4, 6], level=0.5).predict([0])[1]
    assert high == pytest.approx((1.5 - 2**0.5 / 4) * 5)


def test_an_interval_refuses_a_blank_unless_told_what_it_means():
    with pytest.raises(ValueError, match="absent=True"):
        lib.interval([[0, np.nan]], [1])


def test_coverage_includes_the_ends():
    assert lib.interval([[1, 1]] * 4, [1, 1, 1, 2]).coverage == 0.75
    with pytest.raises(ValueError, match="no rounds"):
        _ = lib.interval(np.zeros((0, 2)), []).coverage


@pytest.mark.parametrize("level", [0, 1, 80, [0.5]])
def test_a_level_is_one_probability(level):
    with pytest.raises(ValueError, match=r"^level"):
        lib.interval([[0, 1]], [1], level=level)


def test_a_slope_that_is_measured_stays_within_the_advice():
    def own(p, x):
        assert np.all((p >= 0.1) & (p <= 0.7))
        return np.sum((p - x) ** 2)

    advice, outcomes = np.tile([[0.1, 0.7], [0.1, 0.1], [0.1, 0.4]], (6, 1, 1)), [[1, 0.25]] * 6
    assert_allclose(*(lib.combine(advice, outcomes, f).weights for f in (own, square)), atol=1e-3)


def test_the_bound_of_combine_pays_for_experts_who_join_late():
    game = lib.combine([[0, 1, None, None], [0] * 4], [-1, -1], absolute, absent=True)
    assert_allclose(game.bound, [1, 1.5])


@pytest.mark.parametrize("n", [1, 2, 3])
def test_an_update_clips_as_a_replay_does(n):
    advice, outcomes = np.array([[0, 50], [1, 0], [0, 9], [30, 0]]), [-1] * 4
    game = lib.combine(advice[:n], outcomes[:n], absolute)
    for row in advice[n:]:
        game = game.update(row, -1)
    assert_allclose(game.counted, [1, 1, 4 / 9, 8 / 30])
    assert_allclose(game.bound, lib.combine(advice, outcomes, absolute).bound)
