import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lib
from lib._core.progress import Progress
from lib.neural import Dials, Network, Training, train, trained_bound, training
from lib.neural.network import gradient

TWO = lib.coins([0.25, 0.75])


def random_dials(m, K, seed=0):
    rng = np.random.default_rng(seed)
    return Dials(*(rng.uniform(-1, 1, shape) for shape in [(m, m), (K, m), (m, K), (K,)]))


def gap(xi, rho, n):
    return lib.total_distances(xi, rho, n).kl[-1]


def flat(rho):
    return np.concatenate(rho.dials, axis=None)


def test_one_unit_by_hand():
    rho = Network(Dials(keep=[[0.5]], read=[[-1], [2]], speak=[[0, 3]], lean=[0, -1]))
    memory = [0, math.tanh(2), math.tanh(0.5 * math.tanh(2) - 1)]
    assert_allclose(rho.predictions("100")[:, 1], [1 / (1 + math.exp(1 - 3 * r)) for r in memory])


def test_it_is_a_measure_by_steps_and_by_strings():
    rho = pickle.loads(pickle.dumps(Network(random_dials(4, 3))))
    assert sum(map(rho.prob, lib.sequences(4, 3))) == pytest.approx(1)
    x, state = rho.sample(20, rng=0), rho.start()
    for symbol, row in zip(x, rho.predictions(x), strict=True):
        rho.step(state, (symbol + 1) % 3)
        assert_allclose(rho.chances(state), row)
        state = rho.step(state, symbol)
    assert rho.prob([]) == 1
    assert lib.coding.decode(lib.coding.encode(x, rho), 20, rho).tolist() == x.tolist()
    both = lib.Mixture([rho, lib.KT(alphabet_size=3)])
    assert both.prob(x) == pytest.approx((rho.prob(x) + lib.KT(alphabet_size=3).prob(x)) / 2)


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1), [5, 5, 40, 4, 5, 80, 79]])
def test_rows_that_share_a_start_are_predicted_as_if_alone(order):
    rho, x = Network(random_dials(4, 3)), lib.sequences(4, 3)[order]
    assert_allclose(rho._log_predictions(x), [rho.log_predictions(row) for row in x])


def test_huge_dials_rule_nothing_out():
    rho = Network(Dials([[1e100]], [[-1e100], [1e100]], [[0, 1e100]], [0, 0]))
    assert min(rho.chances(rho.step(rho.start(), 1))) > 0
    assert rho.log_prob("10") == pytest.approx(-1e100)


@pytest.mark.parametrize(("m", "K", "n"), [(1, 2, 1), (2, 2, 2), (3, 4, 6)])
def test_the_gradient_matches_finite_differences(m, K, n):
    dials, x = random_dials(m, K), np.random.default_rng(1).integers(K, size=(3, n))
    for table, slopes in zip(dials, gradient(dials, x), strict=True):
        for place in np.ndindex(table.shape):
            losses, value = [], table[place]
            for shift in (1e-6, -1e-6):
                table[place] = value + shift
                losses.append(-np.mean([Network(dials).log_prob(row) for row in x]))
            table[place] = value
            assert slopes[place] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


def test_the_prior_decides_which_rule_is_learnt():
    for xi, other, after_three_heads in [
        (lib.Laplace(), lib.KT(), 4 / 5),
        (lib.KT(), lib.Laplace(), 7 / 8),
    ]:
        rho = train(xi, n=8, rng=0, steps=600)
        assert gap(xi, rho, 8) < min(0.02, gap(other, rho, 8) / 3)
        assert rho.predict("111")[1] == pytest.approx(after_three_heads, abs=0.02)


@pytest.mark.parametrize("most_listed", [0, 100])
def test_either_way_of_drawing_teaches_a_die(monkeypatch, most_listed):
    monkeypatch.setattr(training, "MOST_LISTED", most_listed)
    rho = train(lib.Categorical([0.3, 0.2, 0.5]), n=2, rng=0, steps=200, units=4)
    assert_allclose(rho.predictions("20"), [[0.3, 0.2, 0.5]] * 2, atol=0.04)


def test_the_first_step_moves_each_dial_by_the_learning_rate():
    # Adam's first mean is the slope, and its first mean square is the slope squared.
    run = Training(TWO, 5, 0, units=1)
    assert_allclose(abs(flat(run.after(1)) - flat(run.after(0))), 0.006, rtol=1e-3)
    assert_allclose([training.learning_rate(step) for step in (300, 600)], [0.003, 0.0012])


def test_every_seed_has_a_start_of_its_own():
    starts = {flat(Training(TWO, 1, seed, units=1).after(0))[0] for seed in range(60)}
    assert len(starts) == 60


def test_strings_too_many_to_list_are_drawn():
    rho = train(lib.Bernoulli(0.9), n=40, rng=0, steps=60, units=2)
    assert gap(lib.Bernoulli(0.9), rho, 6) < gap(lib.Bernoulli(0.9), lib.Bernoulli(0.5), 6) / 2


def test_progress_counts_only_the_steps_still_to_take(monkeypatch):
    run, shares = Training(TWO, 3, 0), []
    run.after(2)
    monkeypatch.setattr(Progress, "update", lambda self, share, work: shares.append(share))
    run.after(6)
    assert shares == [0.25, 0.5, 0.75, 1]


def test_the_order_of_looking_changes_nothing():
    rng = np.random.default_rng(3)
    run = Training(TWO, 5, rng)
    early = run.after(7)
    rng.random(10)
    assert_allclose(flat(run.after(20)), flat(train(TWO, 5, 3, steps=20)), rtol=0)
    assert_allclose(flat(run.after(7)), flat(early), rtol=0)
    assert not np.allclose(flat(early), flat(train(TWO, 5, 4, steps=7)))


def test_training_does_not_magnify_rounding():
    runs = [Training(lib.coins(np.arange(1, 10) / 10), 12, 0) for _ in range(2)]
    runs[1]._path[0] += np.random.default_rng(1).normal(0, 1e-13, len(runs[1]._path[0]))
    first, second = (flat(run.after(1000)) for run in runs)
    assert 0 < abs(first - second).max() < 1e-9


def test_the_bound_by_hand_and_for_untrained_networks():
    assert trained_bound(0.1, 0.02) == pytest.approx(math.log(10) + 1.2)
    for seed in range(10):
        rho, xi = Network(random_dials(3, 2, seed)), lib.coins([0, 0.4, 1], [0.1, 0.3, 0.6])
        for mu, w in zip(xi.measures, xi.weights, strict=True):
            assert gap(mu, rho, 5) <= trained_bound(w, gap(xi, rho, 5))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: train([0.5, 0.5], 4, 0), "xi must be a measure"),
        (lambda: train(TWO, 0, 0), "n is 0"),
        (lambda: train(TWO, 101, 0), "n is 101, but the limit is 100"),
        (lambda: train(TWO, 4.5, 0), "n must be a whole number"),
        (lambda: train(TWO, 4, None), "rng must be"),
        (lambda: train(TWO, 4, 0, steps=-1), "steps is -1"),
        (lambda: train(TWO, 4, 0, steps=10**9), "the limit is 10,000"),
        (lambda: train(TWO, 4, 0, units=0), "units is 0"),
        (lambda: train(TWO, 4, 0, units=65), "the limit is 64"),
        (lambda: train(lib.KT(alphabet_size=257), 1, 0), "the limit is 256"),
        (lambda: train(lib.KT(alphabet_size=256), 1, 0, steps=9000), "lower steps or units"),
        (lambda: Network([1, 2]), "dials must be Dials"),
        (lambda: Network(random_dials(2, 2)._replace(read=[[1, 2]])), r"read has shape \(1, 2\)"),
        (lambda: Network(random_dials(2, 2)._replace(lean=[0, np.nan])), r"lean\[1\] is nan"),
        (lambda: Network(random_dials(2, 2)._replace(lean=[0, 1e300])), r"lean\[1\].*no dial may"),
        (lambda: Network(random_dials(2, 2)._replace(lean=[[0, 1]])), "lean must be a flat list"),
        (lambda: Network(random_dials(2, 2)._replace(lean=[])), "lean is empty"),
        (lambda: Network(random_dials(2, 2)).step(np.zeros(2), -1), "symbol"),
        (lambda: trained_bound(0, 0.1), "weight"),
        (lambda: trained_bound(2, 0.1), "weight"),
        (lambda: trained_bound(0.5, -0.1), "gap is -0.1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
