"""Shtarkov's sum and the capacity, against fractions, enumeration and closed forms."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lib
from lib.minimax import blahut_arimoto, capacity, shtarkov

NINE = lib.coins(np.arange(1, 10) / 10)


@pytest.mark.parametrize(("n", "total"), [(0, 1), (1, 2), (2, 5 / 2), (3, 26 / 9), (4, 103 / 32)])
def test_small_sums_for_coins(n, total):
    assert math.exp(shtarkov(n)) == pytest.approx(total, rel=1e-14)


@pytest.mark.parametrize(("n", "K"), list(product([1, 2, 5], [1, 2, 3, 5])))
def test_the_sum_is_that_over_every_string(n, K):
    counts = (Counter(x).values() for x in product(range(K), repeat=n))
    total = sum(math.prod(Fraction(k, n) ** k for k in row) for row in counts)
    assert shtarkov(n, alphabet_size=K) == pytest.approx(math.log(total), abs=1e-13)


def test_long_horizons_and_large_alphabets():
    assert shtarkov(100) == pytest.approx(2.580971, abs=1e-6)
    assert shtarkov(10_000) == pytest.approx(4.836275, abs=1e-6)
    assert math.exp(shtarkov(10**6)) == pytest.approx(math.sqrt(math.pi * 5e5) + 2 / 3, abs=1e-3)
    K = 10**9  # K doubles have chance 1 at best, and the other pairs ¼
    assert shtarkov(2, K) == pytest.approx(math.log(K + K * (K - 1) / 4))


@pytest.mark.parametrize(
    ("n", "value"), [(0, 0), (1, 0.3680642), (10, 0.8835974), (100, 1.6977252)]
)
def test_the_capacity_of_nine_coins(n, value):
    assert capacity(NINE.measures, n=n).value == pytest.approx(value, abs=1e-7)


def test_the_best_prior_for_ten_tosses_uses_three_coins():
    expected = [0.3626, 0, 0, 0, 0.2749, 0, 0, 0, 0.3626]
    assert_allclose(capacity(NINE, n=10).prior, expected, atol=1e-4)
    assert_allclose(blahut_arimoto(NINE, n=10, steps=2000).prior, expected, atol=1e-4)


def test_closed_forms():
    z_channel = capacity(lib.coins([0, 0.5]), n=1)
    assert z_channel.value == pytest.approx(math.log(5 / 4))
    assert_allclose(z_channel.prior, [0.6, 0.4])
    assert capacity(lib.coins([0, 1, 1]), n=7).value == pytest.approx(math.log(2))
    assert capacity(NINE, n=20_000).value == pytest.approx(math.log(9))
    assert capacity([lib.KT()], n=3).value == pytest.approx(0, abs=1e-15)
    assert capacity([lib.Categorical([1])] * 2, n=3).value == pytest.approx(0, abs=1e-15)


def random_dice(seed):
    rng = np.random.default_rng(seed)
    p = rng.dirichlet(np.full(3, 0.3), size=2 + seed)
    return [lib.Categorical(row) for row in p]


CLASSES = [
    *map(random_dice, range(6)),
    lib.chains([0, 0.3, 1]).measures,
    [lib.KT(), lib.Laplace(), lib.Bernoulli(1), lib.coins([0.2, 0.4])],
    [lib.KT(alphabet_size=3), lib.Laplace(alphabet_size=3, order=1), lib.Categorical([0, 0, 1])],
]


@pytest.mark.parametrize("models", CLASSES)
def test_no_model_has_a_larger_error_than_the_mean_by_enumeration(models):
    best = capacity(models, n=4)
    strings = lib.sequences(4, models[0].alphabet_size)
    table = np.array([[nu.prob(x) for x in strings] for nu in models])
    xi = best.prior @ table
    errors = [sum(p * math.log(p / q) for p, q in zip(row, xi, strict=True) if p) for row in table]
    assert best.prior.sum() == pytest.approx(1)
    assert_allclose(best.errors, errors, atol=1e-12)
    assert max(errors) == pytest.approx(best.value, abs=1e-9)


@pytest.mark.parametrize("n", [1, 2, 30, 300])
def test_many_similar_coins(n):
    best = capacity(lib.coins(np.linspace(0, 1, 101)), n=n)
    assert best.worst - best.value <= 1e-10
    assert best.value <= shtarkov(n) + 1e-12


def test_the_iteration_climbs_and_encloses_the_capacity():
    found = [blahut_arimoto(NINE, n=10, steps=steps) for steps in range(6)]
    assert_allclose(found[0].prior, 1 / 9)
    raw = found[2].prior * np.exp(found[2].errors)
    assert_allclose(found[3].prior, raw / raw.sum())
    assert np.all(np.diff([step.value for step in found]) > 0)
    assert all(step.value < 0.8835974 < step.worst for step in found)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: shtarkov(-1), "n "),
        (lambda: shtarkov(2.5), "n "),
        (lambda: shtarkov(10**7 + 1), "n "),
        (lambda: shtarkov(3, 0), "alphabet_size"),
        (lambda: shtarkov(3, 10**400), "alphabet_size"),
        (lambda: shtarkov(3, 10**15 + 1), "alphabet_size"),
        # Nine coins have n + 1 sets of counts, and three dice have (n + 1)(n + 2)/2.
        (lambda: capacity(NINE, n=233_016), "is 2,097,153, .* lower n"),
        (lambda: capacity([lib.Categorical([0.5, 0.25, 0.25])] * 3, n=1199), "is 2,161,800"),
        (lambda: capacity([], n=1), "empty"),
        (lambda: capacity([0.1, 0.9], n=1), "must be a measure"),
        (lambda: capacity(lib.KT(), n=1), "models must be a list"),
        (lambda: capacity([lib.KT(), lib.KT(alphabet_size=3)], n=1), "same alphabet"),
        (lambda: capacity(NINE, n=10**6), "sets of counts"),
        (lambda: capacity([lib.Categorical(np.full(500, 0.002))], n=10**6), "sets of counts"),
        (lambda: capacity([lib.KT()], n=17), "models × strings .* lower n"),
        (lambda: capacity([lib.KT()] * 1001, n=1), "number of models"),
        (lambda: blahut_arimoto(NINE, n=1, steps=10**9), "steps"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
