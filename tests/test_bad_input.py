"""A sweep of the mathematics: spoil one argument of a good call, or push it to an extreme."""

import dataclasses
import itertools
import math
import traceback
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lib
from lib import (
    adversaries,
    betting,
    bounds,
    classes,
    coding,
    decisions,
    excess,
    experts,
    guarantees,
    guessing,
    losses,
    modes,
    plots,
    programs,
    simplex,
)

COIN, XI, X, P = lib.Bernoulli(0.7), lib.coins([0.3, 0.7]), "011", [0.4, 0.6]
TABLE, WORLD = [[0, 1], [1, 0]], [[0.6, 0.4], [0.9, 0.1]]
SQUARE, SPIKES, HUGE = losses.square, modes.Spikes(1, 0.5), 10**12
GAME = lib.combine(WORLD, P)


def kt(alphabet_size, order=0):
    return lib.KT(alphabet_size=alphabet_size, order=order)


# Each row holds functions that accept the same arguments, and then those arguments.
GOOD = [
    ([kt, lib.ContextTree, lib.sequences, simplex.grid], 2, 2),
    ([lib.all_trees, partial(excess.hard_decisions, rng=0)], 1, 2),
    ([lib.coins, lib.distances], P, P),
    ([lib.chains, lib.Categorical, guessing.switcher, bounds.adahedge, losses.log.action], P),
    ([lib.Markov], WORLD, P),
    ([lib.total_distances, lib.expected_log_ratio, classes.overlap], COIN, XI, 3),
    ([partial(lib.estimate_distances, paths=3, rng=0)], COIN, XI, 3),
    ([lib.total_loss, partial(lib.estimate_loss, paths=3, rng=0)], COIN, XI, SQUARE, 3),
    ([lib.path_distances, modes.ratios], COIN, XI, X),
    ([lib.path_losses], COIN, XI, SQUARE, X),
    ([modes.total_of_ratio], COIN, XI, np.sqrt, 3),
    ([lib.hedge, lib.adahedge, lib.doubling_trick, lib.fixed_share, lib.ml_poly], WORLD),
    ([lib.forecast, lib.combine, experts.baselines], WORLD, [0, 1], SQUARE),
    ([experts.best_sequence], WORLD, 1),
    ([experts.log_mgf], 1.0, P, P),
    ([experts.proof, plots.overview], lib.hedge(WORLD)),
    ([plots.lead], GAME, {"a rival": P}),
    ([SQUARE, losses.log, losses.brier, losses.hellinger, losses.error], P, [0, 1]),
    ([bounds.complexity, bounds.absolute_log_ratio, bounds.deterministic_loss], 0.5),
    ([bounds.deviation_count, bounds.excess_sharp, bounds.no_better_scheme], 0.5, 0.1),
    ([bounds.anytime, bounds.older_anytime, bounds.doubling, bounds.merhav_feder], 3, 2),
    ([bounds.fixed_rate, bounds.ml_poly], 3, 2, 0.5),
    ([bounds.varying_rate, bounds.older], [1, 0.5], 2),
    ([bounds.fixed_share], 3, 2, 1.0, 0.1, 1),
    ([bounds.linear, excess.lowest_margin, excess.tilted_loss], 0.5, 0.5, 0.5),
    ([bounds.minimax, classes.fractions, classes.fraction_coins, experts.worst_case], 3),
    ([classes.GridChains, classes.markov_orders], 1, P),
    ([classes.expected_doubt], XI, 0, 3),
    ([coding.encode, coding.intervals, coding.surprises], X, XI),
    ([decisions.step_loss, decisions.excess], P, P, SQUARE),
    ([decisions.search_action, lib.bayes_action], P, SQUARE),
    ([decisions.minimise], lambda y: y.sum(axis=-1), 1),
    ([decisions.scheme_loss], COIN, lambda past: 0, TABLE, 2),
    ([decisions.every_scheme], COIN, TABLE, 2),
    ([decisions.reactive_totals], WORLD, [WORLD], TABLE, 3),
    ([guarantees.contest], XI, X, SQUARE),
    ([guarantees.expected_hedge_loss], 0.5, P, SQUARE, 3),
    ([adversaries.contrary], XI, 3),
    ([guessing.guesses, guessing.hits], XI, X),
    ([adversaries.cover_weights], TABLE),
    ([adversaries.turns_then_run], 3, 2, 1),
    ([betting.wealth], XI, COIN, X),
    ([betting.confidence_sequence], X, 0.05),
    ([betting.universal_portfolio], WORLD),
    ([programs.run], "0(F)", 3),
]
CALLS = [
    pytest.param(f, arguments, id=getattr(getattr(f, "func", f), "__name__", None))
    for functions, *arguments in GOOD
    for f in functions
]


def spoiled(value):
    yield from (math.nan, "да")
    if isinstance(value, int):
        yield -1
    elif isinstance(value, list):
        yield from (np.full(np.shape(value), math.nan), [[1], [1, 0]])
    elif isinstance(value, str):
        yield from ("2", [0, -1], [0.5])


def extremes(value):
    if isinstance(value, lib.Measure):
        return [*map(lib.Bernoulli, [0, 1, 1e-300]), lib.Categorical([1]), lib.coins([1e-300, 1])]
    if isinstance(value, list):
        array = np.array(value)
        pairs = ([0, 1], [1, 0], [1e-300, 1], [1, 1e-300])
        ends = [np.broadcast_to(pair, array.shape) for pair in pairs]
        return [array[:0], array[:1], np.ones_like(array[..., :1]), *ends]
    return {
        int: [0, 1],
        float: [0.0, 1.0, 1e-300],
        str: ["", "1"],
        losses.Loss: [losses.log, losses.brier, losses.hellinger, losses.error],
    }.get(type(value), [])


def variations(arguments, values):
    for i, argument in enumerate(arguments):
        for value in values(argument):
            yield [*arguments[:i], value, *arguments[i + 1 :]]


def is_deliberate(error):
    """Whether the library raised it, and did not merely let NumPy's or Python's own through."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    return Path(lib.__file__).parent in Path(last.filename).parents and "raise" in last.line


def has_nan(result):
    if isinstance(result, lib.Measure):
        return has_nan(result.predictions(result.sample(3, rng=0)))
    if isinstance(result, lib.Game):
        return has_nan([result.weights, result.regret, result.bound, result.next_weights])
    if dataclasses.is_dataclass(result):
        return has_nan(vars(result))
    if isinstance(result, dict | list | tuple):
        return any(map(has_nan, result.values() if isinstance(result, dict) else result))
    return isinstance(result, float | np.ndarray) and np.isnan(result).any()


@pytest.mark.parametrize(("function", "arguments"), CALLS)
def test_a_spoiled_argument_is_refused_by_a_check(function, arguments):
    function(*arguments)
    for changed in variations(arguments, spoiled):
        with pytest.raises((ValueError, TypeError)) as refusal:
            function(*changed)
        assert is_deliberate(refusal.value), changed


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("function", "arguments"), CALLS)
def test_an_extreme_argument_gives_numbers_or_is_refused_by_a_check(function, arguments):
    for changed in variations(arguments, extremes):
        try:
            sound = not has_nan(function(*changed))
        except (ValueError, TypeError) as error:
            sound = is_deliberate(error)
        assert sound, changed


@pytest.mark.parametrize(
    ("function", "arguments", "named"),
    [
        (SQUARE, (P, [0, 1, 1]), "prediction"),
        (losses.log, (WORLD, [0, 1, 1]), "prediction"),
        (losses.matrix(TABLE), ([0, 1], [0, 1, 1]), "prediction"),
        (SQUARE.expected, (WORLD, [0, 1, 1]), "mu"),
        (decisions.step_loss, (WORLD, [P] * 3, SQUARE), "p"),
        (experts.log_mgf, ([1, 2, 3], WORLD, P), "eta"),
        (bounds.hoeffding, (P, [0, 1, 1]), "eta"),
        (bounds.anytime, ([1, 2], [2, 3, 4]), "n"),
        (bounds.fixed_rate, ([1, 2], 2, [1, 1, 1]), "n"),
        (bounds.varying_rate, ([1, 1], [2, 3, 4]), "eta"),
        (bounds.older, ([1, 1], [2, 3, 4]), "eta"),
        (bounds.fixed_share, (9, 2, 1, P, [1, 2, 3]), "alpha"),
        (bounds.ml_poly, (9, [2, 3], [1, 2, 3]), "N"),
    ],
)
def test_shapes_that_clash_are_named(function, arguments, named):
    with pytest.raises(ValueError, match=rf"^{named}\b.* has shape .* must match or broadcast"):
        function(*arguments)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (COIN.sample, (HUGE, 0)),
        (kt, (HUGE,)),
        (lib.ContextTree, (HUGE,)),
        (lib.all_trees, (1, 1001)),
        (partial(lib.estimate_distances, rng=0), (COIN, XI, HUGE)),
        (experts.best_sequence, (np.tile(TABLE, (10_000, 1)), HUGE)),
        (classes.fractions, (10**6 + 1,)),
        (classes.Truncated, (lambda k: COIN, 10**6 + 1)),
        (decisions.scheme_loss, (lib.Categorical([1]), len, [[0]], 1001)),
        (decisions.reactive_totals, (WORLD, [WORLD], TABLE, HUGE)),
        (partial(excess.hard_decisions, rng=0), (HUGE,)),
        (guarantees.expected_hedge_loss, (0.5, P, SQUARE, HUGE)),
        (adversaries.contrary, (XI, HUGE)),
        (adversaries.cover_weights, (np.zeros((50_001, 2)),)),
        (adversaries.turns_then_run, (10**6, 10**6, 0)),
        (SPIKES.mean_square, (HUGE,)),
        (SPIKES.sample, (10**6, 10**6, 0)),
        (programs.run, ("0(C)", 10**8 + 1)),
    ],
)
def test_a_job_too_large_is_refused_with_its_limit(function, arguments):
    with pytest.raises(ValueError, match=r"but the limit is [\d,]+: \w"):
        function(*arguments)


@pytest.mark.parametrize("n", [199_998, 200_000, 10**12, 10**18])
def test_the_minimax_regret_is_right_for_long_games(n):
    assert_allclose(bounds.minimax(n), math.sqrt(n / (2 * math.pi)) * (1 - 0.25 / n), rtol=1e-8)


def test_ratios_keep_a_mean_of_one_where_a_chance_underflows():
    total = modes.total_of_ratio(lib.coins([1e-300, 1]), XI, lambda ratio: ratio, 4)
    assert_allclose(total, [1, 2, 3, 4])


def test_what_a_double_cannot_hold_is_infinite_without_a_warning():
    assert modes.ratios(lib.coins([1e-300, 1]), XI, "110")[-1] == math.inf
    assert modes.Spikes(0, 1000).sample(3, 1, rng=0)[-1, 0] == math.inf
    assert modes.Spikes(0, 1000).mean_square(3)[-1] == math.inf
    assert modes.Spikes(0, 1000).deviation_chance(3, 1)[-1] == 1


def test_expected_hedge_loss_reads_advice_as_chances_under_every_loss():
    under = partial(guarantees.expected_hedge_loss, 0.7, [0.2, 0.8], n=4)
    assert_allclose(under(losses.brier), under(SQUARE))
    assert_allclose(under(losses.log)[0], math.log(2))


@pytest.mark.parametrize("dtype", ["complex128", "datetime64[D]", "timedelta64[s]"])
def test_arrays_that_numpy_would_silently_make_real_are_refused(dtype):
    with pytest.raises(TypeError, match=r"^p holds .* convert them to real numbers"):
        lib.Categorical(np.array([0, 1], dtype=dtype))


@pytest.mark.parametrize(
    ("function", "arguments", "named"),
    [
        (lib.Dirichlet, (P,), "pseudocount"),
        (lib.Mixture, ([COIN], [[1]]), "weights"),
        (lib.chains, (WORLD,), "thetas"),
        (lib.coins, (WORLD,), "thetas"),
        (lib.Bernoulli, (P,), "theta"),
        (lib.Categorical, (WORLD,), "p"),
        (bounds.adahedge, (WORLD,), "gaps"),
        (decisions.every_scheme, (COIN, P, 1), "loss"),
        (partial(lib.total_expectation, bound=P), (COIN, XI, max, 3), "bound"),
        (lib.Custom(lambda x: WORLD).predict, (), "the rule's answer at t = 1"),
        (losses.power, (P,), "alpha"),
        (losses.pinball, (P,), "q"),
        (losses.matrix, (P,), "loss"),
        (losses.threshold, (P,), "loss"),
        (partial(lib.hedge, prior=WORLD), (TABLE,), "prior"),
        (partial(lib.fixed_share, alpha=P), (TABLE,), "alpha"),
        (bounds.varying_rate, (WORLD, 2), "eta"),
        (adversaries.cover_weights, ([0, 1],), "losses"),
        (classes.GridChains, (1, WORLD), "thetas"),
        (classes.Truncated, (lib.Bernoulli, 1, lambda k: P), r"\[weight.*"),
        (decisions.quadratic_action, (WORLD, [[[1]]] * 2, [[0]] * 2), "rho"),
        (decisions.quadratic_action, (P, [[[1]]] * 2, P), "vectors"),
        (decisions.reactive_totals, (P, [WORLD], TABLE, 3), "truth"),
        (partial(decisions.reactive_totals, opening=1), (WORLD, [WORLD], TABLE, 3), "opening"),
        (excess.tight_mixture, (P, 0, 3), "mixture_loss"),
        (excess.tight_mixture, (1, P, 3), "informed_loss"),
        (guarantees.expected_hedge_loss, (P, P, SQUARE, 3), "theta"),
        (guarantees.expected_hedge_loss, (0.5, WORLD, SQUARE, 3), "advice"),
        (guessing.switcher, (WORLD,), "chances"),
        (modes.Spikes, (P,), "decay"),
        (modes.Spikes, (1, P), "growth"),
        (SPIKES.deviation_chance, (2, P), "epsilon"),
    ],
)
def test_an_argument_with_the_wrong_number_of_axes_is_named(function, arguments, named):
    with pytest.raises(ValueError, match=rf"^{named} must be .*, but it has shape"):
        function(*arguments)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (bounds.hoeffding, {"eta": 1, "mean": 1, "width": 1}),
        (bounds.fixed_rate, {"n": 2, "N": 2, "eta": 1, "width": 1}),
        (bounds.varying_rate, {"eta": [1], "N": 2, "width": 1}),
        (bounds.older, {"eta": [1], "N": 2, "width": 1}),
        (bounds.ml_poly, {"n": 2, "N": 2, "squares": 1, "width": 1}),
        (bounds.fixed_share, {"n": 2, "N": 2, "eta": 1, "alpha": 1, "switches": 1, "width": 1}),
    ],
)
def test_any_two_arguments_of_a_bound_that_clash_are_named(function, arguments):
    for one, other in itertools.combinations(arguments, 2):
        with pytest.raises(ValueError, match=rf"\b{one} has shape \(2,\) and {other} has shape"):
            function(**arguments | {one: [1, 1], other: [1, 1, 1]})


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (lib.sequences, (21,)),
        (kt, (2, 100_001)),
        (lib.Dirichlet, (1e101,)),
        (partial(lib.estimate_distances, paths=2, rng=0), (COIN, XI, 10**7 + 1)),
        (adversaries.contrary, (COIN, 50_001)),
        (decisions.reactive_totals, (WORLD, [WORLD], TABLE, 100_001)),
        (partial(excess.hard_decisions, rng=0), (5 * 10**6 + 1,)),
        (excess.tight_mixture, (1, 1, 13)),
        (guessing.switcher, ([0.5] * 13,)),
        (simplex.Triangle, (1291,)),
        (simplex.Triangle, (0,)),
        (lib.sequences, (2, 0)),
        (lib.Deterministic, (abs, 0)),
        (lib.Custom, (abs, 0)),
    ],
)
def test_a_size_just_past_its_limit_is_refused(function, arguments):
    with pytest.raises(ValueError, match=r"limit|too many|at most|at least 1|from 1"):
        function(*arguments)


def test_rates_whose_sum_overflows_follow_the_leader_with_no_bound():
    game = lib.hedge([[0, 1]] * 3, eta=1e308)
    assert (game.weights[:, 0].tolist(), game.bound) == ([0.5, 1, 1], None)


@pytest.mark.parametrize(
    ("function", "names", "rest"),
    [
        (lib.path_distances, ["mu", "xi"], {"x": "01"}),
        (lib.path_losses, ["mu", "rho"], {"x": "01", "loss": SQUARE}),
        (lib.betting.log_wealth, ["rho", "mu"], {"x": "01"}),
        (lib.betting.expected_log_wealth, ["rho", "mu", "truth"], {"n": 2}),
    ],
)
def test_the_argument_that_is_no_measure_is_the_one_named(function, names, rest):
    for name in names:
        with pytest.raises(TypeError, match=f"^{name} must be a measure"):
            function(**dict.fromkeys(names, COIN) | {name: 0.5}, **rest)
