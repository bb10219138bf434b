"""Time and peak memory at each feature's usual size and at ten times that."""

from collections.abc import Callable, Iterator
from functools import partial, reduce

import numpy as np

import lib
from benchmarks.measuring import peak_bytes, timed
from benchmarks.row import Row, duration
from lib import betting, coding, information, letters, minimax, neural
from lib._core.checks import Floats, Ints, Mask
from lib.tables import Table

# A job's input is made beforehand, and so is not measured.
type Job = Callable[[], object]
type Setup = Callable[[int], Job]

NINE = np.arange(1, 10) / 10


def rows() -> Iterator[Row]:
    yield from _experts()
    yield from _own_data()
    yield from _mixtures()
    yield from _information()
    yield from _beyond_the_papers()
    yield _largest(10**6, 100)


def _experts() -> Iterator[Row]:
    yield _growth("`forecast`, 10 experts", 10**4, partial(_game, lib.forecast, N=10))
    yield _growth("`forecast`, 10,000 rounds", 100, partial(_game, lib.forecast, 10**4), of="N")
    for forecaster in (lib.adahedge, lib.fixed_share, lib.ml_poly, lib.combine, lib.aggregate):
        yield _growth(f"`{forecaster.__name__}`, 10 experts", 2000, partial(_game, forecaster))
    yield _growth("`game.update`, 100 rounds more for `combine`", 2000, _updates)
    yield _growth("`combine` with `delay=6`", 2000, partial(_game, partial(lib.combine, delay=6)))
    yield _growth("`forecast` and its bound, 20,000 rounds", 30, _delayed, of="delay")
    yield _growth("`interval`, 10 experts", 1000, lambda n: partial(lib.interval, *_advice(n)))
    yield _growth("`experts.halving`, 10 experts", 1000, _halving)
    yield _growth("`experts.drawn_totals`, 1,000 runs", 100, _drawn_totals)


def _own_data() -> Iterator[Row]:
    yield _growth("`read_table`, six columns", 2000, lambda n: partial(_read, _csv(n)))
    for report in (lib.report.standings, lib.report.as_csv):
        yield _growth(f"`report.{report.__name__}`", 2000, partial(_report, report))


def _mixtures() -> Iterator[Row]:
    coin, coins = lib.Bernoulli(0.7), lib.coins(NINE)
    chain, chains = lib.Markov([[0.7, 0.3], [0.4, 0.6]]), lib.chains(NINE)
    tree, text_tree = lib.ContextTree(10, 4), lib.ContextTree(3, 256)

    yield _growth("`total_distances`, nine coins", 1000, _to(lib.total_distances, coin, coins))
    yield _growth(
        "`total_loss`, nine coins", 1000, _to(lib.total_loss, coin, coins, lib.losses.error)
    )
    yield _growth("`total_distances`, 81 chains", 30, _to(lib.total_distances, chain, chains))
    estimate = partial(lib.estimate_distances, coin, coins, paths=200, rng=0)
    yield _growth("`estimate_distances`, 200 paths", 1000, _to(estimate))

    yield _growth("`Mixture.posteriors`, nine coins", 10**4, _on_symbols(coins.posteriors, 2))
    yield _growth("`Mixture.predictions`, nine coins", 10**4, _on_symbols(coins.predictions, 2))
    yield _growth("`KT.sample`, step by step", 5000, _to(partial(lib.KT().sample, rng=0)))
    yield _growth("`ContextTree.log_prob`, depth 10", 50_000, _on_symbols(tree.log_prob, 4))
    yield _growth("`ContextTree.predictions`, depth 10", 50_000, _on_symbols(tree.predictions, 4))
    yield _growth("`ContextTree.predict`, 256 symbols", 20_000, _on_symbols(text_tree.predict, 256))
    encode = partial(coding.encode, model=lib.ContextTree(5, 4))
    yield _growth("`coding.encode`, depth 5", 5000, _on_symbols(encode, 4))


def _information() -> Iterator[Row]:
    for job in (information.entropy, information.perplexity):
        yield _growth(f"`information.{job.__name__}`", 10**4, partial(_on_chances, job))
    what = "`information.prefix_code` of Shannon's lengths"
    yield _growth(what, 1000, partial(_on_chances, _shannon_code))
    text = lib.data.constitution()
    for model in (letters.predictions, letters.chances):
        yield _growth(f"`letters.{model.__name__}`", 4000, partial(_on_text, model, text))


def _beyond_the_papers() -> Iterator[Row]:
    coin, coins, kt = lib.Bernoulli(0.5), lib.coins(NINE), lib.KT()
    yield _growth("`minimax.shtarkov`", 10**5, _to(minimax.shtarkov))
    yield _growth("`minimax.capacity`, nine coins", 1000, _to(minimax.capacity, coins))
    iterate = partial(minimax.blahut_arimoto, coins, steps=100)
    yield _growth("`minimax.blahut_arimoto`, nine coins, 100 steps", 100, _to(iterate))

    yield _growth("`betting.wealth`", 10**4, _on_symbols(partial(betting.wealth, kt, coin), 2))
    yield _growth(
        "`betting.confidence_sequence`", 2000, _on_symbols(betting.confidence_sequence, 2)
    )
    expected = partial(betting.expected_log_wealth, kt, coin, truth=lib.Bernoulli(0.7))
    yield _growth("`betting.expected_log_wealth`", 500, lambda n: partial(expected, n=n))
    yield _growth("`betting.alarm_chance`", 500, _to(betting.alarm_chance, _leads_by_far, 0.5))
    yield _growth("`betting.universal_portfolio`", 250, _portfolio)

    train = partial(neural.train, coins, rng=0)
    yield _growth("`neural.train`, n = 12", 100, lambda s: partial(train, 12, steps=s), "steps")
    yield _growth("`neural.train`, 20 steps", 10, _to(partial(train, steps=20)))


def _advice(n: int, N: int = 10) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(0)
    return rng.random((n, N)), rng.random(n)


def _game(forecaster: Callable[[Floats, Floats], lib.Game], n: int, N: int = 10) -> Job:
    advice, outcomes = _advice(n, N)
    return lambda: forecaster(advice, outcomes).regret


def _updates(n: int) -> Job:
    advice, outcomes = _advice(n + 100)
    start = lib.combine(advice[:n], outcomes[:n])
    rounds = list(zip(advice[n:], outcomes[n:], strict=True))
    return lambda: reduce(lambda game, row: game.update(*row), rounds, start)


def _delayed(delay: int) -> Job:
    advice, outcomes = _advice(20_000)
    return lambda: lib.forecast(advice, outcomes, delay=delay).bound


def _halving(n: int) -> Job:
    bits = _advice(n)[0].round()
    return partial(lib.experts.halving, bits, bits[:, 0])


def _drawn_totals(n: int) -> Job:
    return partial(lib.experts.drawn_totals, lib.hedge(_advice(n)[0]), runs=1000, rng=0)


def _csv(n: int) -> bytes:
    days, numbers = np.arange(n).astype("datetime64[D]"), 200 * _advice(n, 5)[0]
    lines = (
        ",".join([str(day), *map("{:.2f}".format, row)])
        for day, row in zip(days, numbers, strict=True)
    )
    return "\n".join(["date,actual,a,b,c,d", *lines]).encode()


def _read(file: bytes) -> Table:
    return lib.read_table(file, outcome="actual")


def _report(report: Callable[..., object], n: int) -> Job:
    table = _read(_csv(n))
    rounds = table.advice, table.outcomes
    return partial(report, table, lib.combine(*rounds), lib.experts.baselines(*rounds))


def _shannon_code(p: Floats) -> list[str]:
    return information.prefix_code(information.shannon_lengths(p))


def _on_chances(job: Callable[[Floats], object], K: int) -> Job:
    return partial(job, np.random.default_rng(0).dirichlet(np.ones(K)))


def _on_text(model: Callable[[str], object], text: str, n: int) -> Job:
    return partial(model, text[:n])


def _leads_by_far(k: Ints, t: int) -> Mask:
    return np.abs(2 * k - t) > 3 * t**0.5


def _portfolio(n: int) -> Job:
    return partial(betting.universal_portfolio, 0.95 + _advice(n, 2)[0] / 10)


def _to(total: Callable[..., object], *arguments: object) -> Setup:
    return lambda n: partial(total, *arguments, n)


def _on_symbols(method: Callable[..., object], alphabet_size: int) -> Setup:
    return lambda n: partial(method, np.random.default_rng(0).integers(alphabet_size, size=n))


def _cost(job: Job) -> tuple[float, int]:
    """Time and memory come from separate runs, since tracing slows the job."""
    return timed(job, patience=0.2)[0], peak_bytes(job)


def _shown(seconds: float, size: int) -> str:
    return f"{duration(seconds)}, {size / 1e6:,.1f} MB"


def _growth(what: str, n: int, setup: Setup, of: str = "n") -> Row:
    usual, large = _cost(setup(n)), _cost(setup(10 * n))
    time, memory = large[0] / usual[0], large[1] / usual[1]
    return Row(
        f"{what}, {of} = {10 * n:,}",
        f"{_shown(*large)} ({time:.1f}×, {memory:.1f}×)",
        f"{of} = {n:,}: {_shown(*usual)}",
    )


def _largest(n: int, N: int) -> Row:
    seconds, peak = _cost(_game(lib.forecast, n, N))
    given = 8 * n * (N + 1)
    return Row(
        f"`forecast`, {n:,} rounds × {N} experts",
        f"{_shown(seconds, peak)} ({peak / given:.2f}× the input)",
        f"the input: {given / 1e6:,.0f} MB",
    )
