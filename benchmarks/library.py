"""The library beside its peers and baselines. Results that disagree stop the run."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import astuple
from functools import partial

import numpy as np

import lib
from benchmarks import peers, plain
from benchmarks.measuring import require_agreement, timed
from benchmarks.row import Row, duration
from lib import coding
from lib._core.checks import Floats

NINE = np.arange(1, 10) / 10


def rows() -> Iterator[Row]:
    for n, N in [(10**4, 10), (10**5, 10), (10**4, 1000)]:
        yield _forecast(n, N)
    yield _update(100)
    yield _loop("AdaHedge", lib.adahedge, plain.adahedge)
    share = partial(lib.fixed_share, eta=0.5, alpha=0.01)
    yield _loop("Fixed share", share, partial(plain.fixed_share, eta=0.5, alpha=0.01))
    yield _loop("ML-Poly", partial(lib.ml_poly, loss_range=(0, 1)), plain.ml_poly)
    yield _coin_totals(10_000)
    yield _chain_totals(300, prefix=100)
    yield _context_tree(10)
    yield _coder(10)
    yield _import()


def _race(what: str, ours: float, peer: str, theirs: float) -> Row:
    ratio = theirs / ours
    shown = f"{ratio:.0f}" if ratio >= 20 else f"{ratio:.2f}"
    beside = f"{peer}: {duration(theirs)}"
    return Row(what, f"{duration(ours)}, {shown}× as fast", beside)


def _forecast(n: int, N: int) -> Row:
    what = f"`forecast`, {n:,} rounds × {N:,} experts"
    rng = np.random.default_rng(0)
    advice, outcomes = rng.random((n, N)), rng.random(n)
    eta = float(lib.rates.best_fixed(N=N, n=n)(1))

    def play() -> tuple[Floats | None, Floats]:
        game = lib.forecast(advice, outcomes, eta=eta)
        return game.predictions, game.regret

    ours, (predictions, _) = timed(play)
    assert predictions is not None
    prefix = min(n, 10**6 // N)
    features = [dict(enumerate(row)) for row in advice[:prefix].tolist()]
    theirs, expected = timed(
        partial(peers.river_predictions, features, outcomes[:prefix].tolist(), eta), patience=2
    )
    require_agreement(what, predictions[1:prefix], expected[1:])
    peer = "river" if prefix == n else f"river, scaled up from the first {prefix:,} rounds"
    return _race(what, ours, peer, theirs * n / prefix)


def _update(N: int, n: int = 1000) -> Row:
    """Each update makes and records the round's prediction, as river's `predict_one` makes it."""
    what, rng = f"`game.update`, one round of `forecast` with {N} experts", np.random.default_rng(0)
    advice, outcomes = rng.random((n, N)), rng.random(n).tolist()
    eta = float(lib.rates.best_fixed(N=N, n=n)(1))

    def play() -> lib.Game:
        game = lib.forecast(advice[:0], [], eta=eta)
        for row, outcome in zip(advice, outcomes, strict=True):
            game = game.update(row, outcome)
        return game

    ours, game = timed(play)
    features = [dict(enumerate(row)) for row in advice.tolist()]
    theirs, expected = timed(partial(peers.river_predictions, features, outcomes, eta))
    require_agreement(what, np.asarray(game.predictions)[1:], expected[1:])
    return _race(what, ours / n, "river's `predict_one` and `learn_one`", theirs / n)


def _loop(
    name: str, forecaster: Callable[[Floats], lib.Game], baseline: Callable[[Floats], Floats]
) -> Row:
    what, losses = (
        f"{name}, 10,000 rounds × 10 experts",
        np.random.default_rng(0).random((10**4, 10)),
    )
    ours, regret = timed(lambda: forecaster(losses).regret)
    theirs, expected = timed(lambda: baseline(losses))
    require_agreement(what, regret, expected, within=1e-8)
    return _race(what, ours, "bare NumPy loop", theirs)


def _coin_totals(n: int) -> Row:
    what = f"`total_distances`, nine coins, n = {n:,}"
    ours, totals = timed(lambda: lib.total_distances(lib.Bernoulli(0.7), lib.coins(NINE), n), 2)
    theirs, expected = timed(lambda: plain.coin_totals(0.7, NINE, n))
    require_agreement(what, astuple(totals), expected)
    return _race(what, ours, "recursion over all counts", theirs)


def _chain_totals(n: int, prefix: int) -> Row:
    what = f"`total_distances`, 81 binary chains, n = {n}"
    mu = lib.Markov([[0.7, 0.3], [0.4, 0.6]])
    ours, totals = timed(lambda: lib.total_distances(mu, lib.chains(NINE), n))
    chains = np.array([[after_0, after_1] for after_0 in NINE for after_1 in NINE])
    theirs, expected = timed(lambda: plain.chain_totals(mu.transition[:, 1], chains, prefix))
    require_agreement(what, np.array(astuple(totals))[:, :prefix], expected)
    beside = f"recursion over all transition counts, to n = {prefix} only: {duration(theirs)}"
    return Row(what, duration(ours), beside)


def _context_tree(depth: int) -> Row:
    what, x = f"`ContextTree.log_prob`, the genome, depth {depth}", lib.data.lambda_phage()
    ours, log_prob = timed(lambda: lib.ContextTree(depth, 4, past=x[:depth]).log_prob(x[depth:]))
    theirs, expected = timed(lambda: peers.bayesml_log_prob(x, depth, 4))
    require_agreement(what, log_prob, expected, within=1e-7)
    return _race(what, ours, "bayesml", theirs)


def _coder(depth: int) -> Row:
    what = f"Arithmetic coder, the genome, context tree of depth {depth}"
    x, model = lib.data.lambda_phage(), lib.ContextTree(depth, 4)
    encoding, bits = timed(lambda: coding.encode(x, model))
    decoding, decoded = timed(lambda: coding.decode(bits, len(x), model))
    require_agreement(what, decoded, x, within=0)
    ideal = -model.log_prob(x) / np.log(2)
    require_agreement(what, len(bits), ideal + 1, within=1)  # from 0 to 2 bits over
    ours = f"{duration(encoding)} to encode, {duration(decoding)} to decode; {len(bits):,} bits"
    return Row(what, ours, f"−log₂ ξ(x) = {ideal:,.1f}")


def _import() -> Row:
    def seconds(module: str, cache: str) -> float:
        clock = "time.perf_counter()"
        code = f"import time; start = {clock}; import {module}; print({clock} - start)"
        # Both load from bytecode after the first run, even if the environment turns that off.
        python = [sys.executable, "-E", "-X", f"pycache_prefix={cache}"]
        return float(subprocess.check_output([*python, "-c", code]))

    with tempfile.TemporaryDirectory() as cache:
        runs = [(seconds("lib", cache), seconds("numpy", cache)) for _ in range(10)]
    ours, theirs = np.min(runs, axis=0).tolist()
    shown = f"{duration(ours)}, {ours / theirs:.2f}× as long"
    beside = f"`import numpy`: {duration(theirs)}"
    return Row("`import lib`", shown, beside)
