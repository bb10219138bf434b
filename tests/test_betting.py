"""Wealth, confidence sequences and portfolios, against fractions, enumeration and known values."""

import math
from fractions import Fraction
from itertools import accumulate, product
from operator import mul

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

import lib
from lib import betting

FAIR, KT = lib.Bernoulli(0.5), lib.KT()
STICKY = lib.Markov([[0.8, 0.2], [0.4, 0.6]], initial=[0.3, 0.7])
SEESAW = [[1, 2], [1, 0.5]]


def kt_path(x):
    steps = (Fraction(2 * x[:t].count(symbol) + 1, 2 * t + 2) for t, symbol in enumerate(x))
    return list(accumulate(steps, mul))


def test_wealth_is_the_ratio_in_exact_fractions():
    for x in product((0, 1), repeat=5):
        coin = accumulate((Fraction(3 if symbol else 7, 10) for symbol in x), mul)
        expected = [float(above / below) for above, below in zip(kt_path(x), coin, strict=True)]
        assert_allclose(betting.wealth(KT, lib.Bernoulli(0.3), x), expected, rtol=1e-12)


def test_wealth_on_three_symbols():
    rho, mu = lib.Categorical([0.5, 0.3, 0.2]), lib.Categorical([0.25, 0.25, 0.5])
    assert_allclose(betting.wealth(rho, mu, "021"), [2, 0.8, 0.96])


def test_the_first_impossible_symbol_settles_the_bet():
    heads, tails = lib.Bernoulli(1), lib.Bernoulli(0)
    assert betting.wealth(heads, tails, "011").tolist() == [0, 0, 0]
    assert betting.wealth(heads, tails, "100").tolist() == [math.inf] * 3
    assert_allclose(betting.wealth(FAIR, heads, "101"), [0.5, math.inf, math.inf])


def test_logarithms_survive_where_wealth_overflows():
    x = [1] * 5000
    assert betting.wealth(lib.Bernoulli(1), FAIR, x)[-1] == math.inf
    assert_allclose(betting.log_wealth(lib.Bernoulli(1), FAIR, x)[-1], 5000 * math.log(2))


@pytest.mark.parametrize("mu", [FAIR, STICKY])
@pytest.mark.parametrize("rho", [KT, lib.KT(order=1), lib.Bernoulli(1)])
def test_a_true_forecast_keeps_the_mean_at_one_and_obeys_ville(rho, mu):
    strings = lib.sequences(7)
    chances = np.array([mu.prob(x) for x in strings])
    paths = np.array([betting.wealth(rho, mu, x) for x in strings])
    assert_allclose(chances @ paths, 1)
    for target in (1.5, 2, 4, 20):
        assert chances[paths.max(axis=1) >= target].sum() <= 1 / target + 1e-12


@pytest.mark.parametrize("rho", [KT, STICKY, lib.Mixture([STICKY, FAIR])])
def test_expected_log_wealth_is_the_mean_over_all_strings(rho):
    mean = sum(STICKY.prob(x) * betting.log_wealth(rho, FAIR, x) for x in lib.sequences(6))
    assert_allclose(betting.expected_log_wealth(rho, FAIR, truth=STICKY, n=6), mean, atol=1e-12)


def test_a_gambler_who_can_be_ruined_expects_minus_infinity():
    expected = betting.expected_log_wealth(lib.Bernoulli(1), FAIR, truth=STICKY, n=2)
    assert expected.tolist() == [-math.inf] * 2


def test_false_alarms_from_peeking():
    log_gamma = np.array([math.lgamma(k + 0.5) for k in range(1001)])

    def rich(k, t):
        log_kt = log_gamma[k] + log_gamma[t - k] - math.lgamma(t + 1) - math.log(math.pi)
        return log_kt + t * math.log(2) >= math.log(20)

    textbook = betting.alarm_chance(lambda k, t: abs(2 * k - t) >= 1.96 * t**0.5, 0.5, 1000)
    assert_allclose(textbook[[99, 999]], [0.36375, 0.52408], atol=5e-6)
    assert_allclose(betting.alarm_chance(rich, 0.5, 1000)[[99, 999]], [0.03107, 0.03655], atol=5e-6)


def test_alarm_chance_matches_enumeration():
    strings, t = lib.sequences(8), np.arange(1, 9)
    chances = np.where(strings, 0.3, 0.7).prod(axis=1)
    raised = np.logical_or.accumulate(2 * strings.cumsum(axis=1) - t == 2, axis=1)
    assert_allclose(betting.alarm_chance(lambda k, t: 2 * k - t == 2, 0.3, 8), chances @ raised)


def test_seventy_ones_in_a_hundred():
    low, high = betting.confidence_sequence("1" * 70 + "0" * 30, alpha=0.05)
    assert_allclose([low[-1], high[-1]], [0.537160, 0.834348], atol=5e-7)


@pytest.mark.parametrize("alpha", [1e-200, 0.05, 0.999])
def test_a_run_has_its_interval_in_closed_form(alpha):
    end = [(alpha * float(kt)) ** (1 / t) for t, kt in enumerate(kt_path([1] * 30), start=1)]
    assert_allclose(betting.confidence_sequence([1] * 30, alpha), [end, np.ones(30)], rtol=1e-12)
    low, high = betting.confidence_sequence([0] * 30, alpha)
    assert not low.any()
    assert_allclose(high, 1 - np.array(end))


def test_the_interval_holds_just_the_coins_that_meet_the_inequality():
    theta = np.linspace(0.003, 0.997, 60)
    for x in product((0, 1), repeat=5):
        ends = zip(*betting.confidence_sequence(x, 0.3), kt_path(x), strict=True)
        for t, (low, high, kt) in enumerate(ends, start=1):
            k = sum(x[:t])
            kept = float(kt) < theta**k * (1 - theta) ** (t - k) / 0.3
            assert np.array_equal((low < theta) & (theta < high), kept)


def test_cash_and_a_share_that_doubles_and_halves():
    assert_allclose(betting.universal_portfolio(SEESAW * 10)[[1, 19]], [13 / 12, 2.339442633])


def test_the_portfolio_is_the_integral_of_a_polynomial():
    relatives = np.random.default_rng(0).uniform(0, 2, (9, 2))
    splits = accumulate((Polynomial([r0, r1 - r0]) for r0, r1 in relatives), mul)
    assert_allclose(betting.universal_portfolio(relatives), [p.integ()(1) for p in splits])


def test_covers_bound_is_attained_when_one_asset_always_fails():
    assert_allclose(betting.universal_portfolio([[0, 1]] * 50), 1 / np.arange(2, 52))


def test_money_too_small_for_a_float_can_recover():
    relatives = [[1e-200, 1]] * 5 + [[1, 0]] * 3 + [[1, 1e-200]] * 5
    assert_allclose(
        betting.log_universal_portfolio(relatives)[-1],
        math.log(math.factorial(5) * math.factorial(8) / math.factorial(14)),
    )
    assert_allclose(betting.universal_portfolio([[1e-200] * 2] * 3 + [[1e200] * 2] * 3)[-1], 1)
    assert betting.universal_portfolio([[0, 0], [1, 2]]).tolist() == [0, 0]


def test_nothing_seen_gives_empty_answers():
    assert betting.wealth(KT, FAIR, "").shape == (0,)
    assert np.shape(betting.confidence_sequence([])) == (2, 0)
    assert betting.universal_portfolio(np.empty((0, 2))).shape == (0,)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: betting.wealth(KT, 0.5, "01"), "mu must be a measure"),
        (lambda: betting.wealth(KT, lib.KT(alphabet_size=3), "01"), "same alphabet"),
        (lambda: betting.wealth(KT, FAIR, "012"), r"x\[2\] is 2"),
        (lambda: betting.wealth(lib.Bernoulli(1), lib.Bernoulli(1), "10"), r"x\[1\] is 0.*both"),
        (lambda: betting.expected_log_wealth(KT, lib.Bernoulli(1), truth=FAIR, n=2), "length 1"),
        (lambda: betting.confidence_sequence("01", 0), "alpha is 0"),
        (lambda: betting.confidence_sequence("01", 1), "alpha is 1.*use 0.05"),
        (lambda: betting.confidence_sequence("01", [0.05, 0.1]), "one number"),
        (lambda: betting.confidence_sequence("012"), r"x\[2\] is 2"),
        (lambda: betting.alarm_chance(np.equal, [0.5], 3), "theta must be one number"),
        (lambda: betting.confidence_sequence([0, 0.5]), r"x\[1\] is 0.5"),
        (lambda: betting.confidence_sequence(np.zeros(10**6 + 1)), "limit is 1,000,000"),
        (lambda: betting.universal_portfolio([1, 2]), "must be a table"),
        (lambda: betting.universal_portfolio([[1, 2, 3]]), "2 columns"),
        (lambda: betting.universal_portfolio([[1, -0.05]]), r"relatives\[0, 1\] is -0.05"),
        (lambda: betting.universal_portfolio([[1, math.nan]]), "finite"),
        (lambda: betting.universal_portfolio(np.ones((20_001, 2))), "limit is 20,000"),
        (lambda: betting.alarm_chance(0.05, 0.5, 3), "alarm must be a function"),
        (lambda: betting.alarm_chance(lambda k, t: k, 0.5, 3), "True or False for each k"),
        (lambda: betting.alarm_chance(lambda k, t: True, 0.5, 3), "True or False for each k"),
        (lambda: betting.alarm_chance(np.equal, 1.5, 3), "theta is 1.5"),
        (lambda: betting.alarm_chance(np.equal, 0.5, 20_001), "limit is 20,000"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
