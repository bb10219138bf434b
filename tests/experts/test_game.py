"""A game that goes on: updates, labelled rows and dates."""

import datetime
import math
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lib
from lib.losses import brier, hellinger, log, square

DAYS = pd.date_range("2024-03-04", periods=4)
FRAME = pd.DataFrame({"model": [10.0, 11, 12, 13], "vendor": [20.0, 21, 22, 23]}, DAYS)
GAME = lib.combine(FRAME[:1], [12])


@pytest.mark.parametrize(
    "row",
    [
        [0, 10],
        {"vendor": 10, "model": 0},
        pd.Series({"actual": None, "vendor": 10, "model": 0}),
        pd.DataFrame({"vendor": [10], "model": [0]}),
    ],
)
def test_a_row_is_matched_by_its_labels(row):
    assert GAME.predict(row) == pytest.approx(2)


def test_rows_for_experts_who_have_no_names_or_the_same_one():
    game = lib.combine([[10, 20]], [12], absent=True)
    assert game.predict({"expert 2": 10, "expert 1": 0}) == pytest.approx(2)
    assert game.predict(pd.Series({"b": 0, "a": 10})) == pytest.approx(2)
    assert game.predict({"expert 2": 7}) == 7
    twins = lib.combine(pd.DataFrame([[10, 20]], columns=["a", "a"]), [12])
    assert twins.predict(pd.Series([0, 10], ["a", "a"])) == pytest.approx(2)
    with pytest.raises(ValueError, match="repeated labels"):
        twins.predict({"a": 1})


def test_updates_carry_the_dates_on():
    game = GAME.update(FRAME.iloc[1], 13).update(FRAME[2:3], 14)
    assert game.index.equals(DAYS[:3])
    assert game.update([1, 2], 3).index is None
    assert lib.hedge([[0, 1]]).update(pd.Series([0, 1], name=DAYS[0])).index is None
    for stale in (GAME.update(FRAME.iloc[2], 14), lib.combine(FRAME[:3], [1, 2, 3])):
        with pytest.raises(ValueError, match=r"2024-03-05.* after 2024-03-06"):
            stale.update(FRAME.iloc[1], 13)


@pytest.mark.parametrize(
    "index",
    [
        DAYS,
        DAYS.tz_localize("Europe/London"),
        DAYS.to_period("D"),
        DAYS - DAYS[0],
        [datetime.date(2024, 3, day) for day in (4, 5, 6, 7)],
        ["2024-9-30", "2024-10-01 09:00", "2024-10-01 10:00", "2025-01"],
        ["30/12/2023", "31/12/2023", "1/1/2024 9:00", "1/1/2024 10:00"],
        ["1/30/2024", "1/31/2024", "2/1/2024", "2/2/2024"],
        ["30.1.2024", "31.1.2024", "1.2.2024", "2.2.2024"],
    ],
)
def test_dates_must_rise(index):
    series = pd.Series([1.0, 2, 3, 4], index)
    calls = [
        lambda s: lib.combine(s.to_frame(), s.to_numpy()).predictions,
        lambda s: lib.experts.recent_mean(s, 1),
        lambda s: lib.experts.similar_mean(s, [0] * 4),
    ]
    for call in calls:
        assert len(call(series)) == 4
        for rows in ([3, 2, 1, 0], [0, 1, 1, 2], [0, 3, 2, 3]):
            with pytest.raises(ValueError, match="dates must rise"):
                call(series.iloc[rows])


@pytest.mark.parametrize("index", [[3, 2, 1, 1], list("dcba"), ["2024-02", "2024-01", "x", "y"]])
def test_other_labels_may_come_in_any_order(index):
    assert list(lib.adahedge(FRAME.set_axis(index)).index) == index


@pytest.mark.parametrize("play", [lib.hedge, lib.fixed_share])
def test_an_update_copies_none_of_the_distant_past(play):
    losses = np.random.default_rng(0).random((1002, 300))
    game = play(losses[:1000])
    tracemalloc.start()
    longer = game.update(losses[1000]).update(losses[1001])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < losses.nbytes / 20
    assert_allclose(longer.regret, play(losses).regret)


def test_a_pickled_game_is_still_frozen():
    assert GAME.regret[0] == 5
    twin = pickle.loads(pickle.dumps(GAME))
    for array in (twin.regret, twin.weights, twin.prior, twin.bound, twin.best_loss):
        assert not array.flags.writeable
    assert_array_equal(twin.next_weights, GAME.next_weights)


def test_regret_that_an_update_leaves_undefined_is_refused():
    game = lib.forecast([[1, 0.5], [0, 0.5]], [1, 1], log, eta=math.inf)
    with pytest.raises(ValueError, match=r"outcomes\[2\].*undefined"):
        game.update([0.5, 0], 1)
    game = lib.fixed_share([[1, 0], [0, 1]], [1, 1], log)
    assert game.regret[-1] == -math.inf


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lib.combine([[0.2, 0.5]], [1], log).predict([70, 40]), r"\[0, 1\]"),
        (lambda: lib.combine([[0.2, 0.5]], [1], hellinger).predict([-1, 0]), r"\[0, 1\]"),
        (lambda: lib.combine([[[0.5, 0.5]]], [1], brier).predict([[0.7, 0.7]]), "sum of"),
        (lambda: GAME.predict({"model": 1}), r"lacks \['vendor'\]"),
        (lambda: lib.hedge(FRAME / 30, absent=True).predict({"model": 1, "vender": 0}), "lacks"),
        (lambda: GAME.predict(pd.Series([1, 2, 3], ["model", "vendor", "model"])), "repeated"),
        (lambda: GAME.predict([1, math.inf]), "column 'vendor'"),
        (lambda: GAME.predict([1, 2], ahead=2), "delay=1"),
        (lambda: GAME.predict([1, 2], ahead=0), "ahead is 0"),
        (lambda: GAME.update([1, 2]), "outcome is None"),
        (lambda: GAME.update([1, 2], math.nan), "finite outcome"),
        (lambda: GAME.update([1, 2], [1, 2]), "shape of the earlier"),
        (lambda: lib.combine([[[0, 1]]], [1], lambda p, x: 0).update([[0, 1]], [0, 1]), "earlier"),
        (lambda: GAME.update([1, 2, 3], 1), "one round's advice"),
        (lambda: lib.hedge([[0, 1]]).update([0, 1], 1), "only losses"),
        (lambda: lib.hedge([[0, 1]]).update([0, 2]), "must lie in"),
        (lambda: lib.hedge([[0, 1]], delay=-1), "delay is -1"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_a_table_that_was_read_names_the_experts(tmp_path):
    path = tmp_path / "demand.csv"
    path.write_text("date,actual,model,vendor\n2024-03-04,12,10,20\n")
    table = lib.read_table(path, outcome="actual")
    game = lib.combine(table.advice, table.outcomes)
    assert game.names == ("model", "vendor")
    assert game.predict({"vendor": 10, "model": 0}) == pytest.approx(2)
    assert lib.combine(table.advice[:, ::-1], table.outcomes).names == ("expert 1", "expert 2")


def test_many_updates_are_kept_in_few_parts():
    losses = np.random.default_rng(0).random((200, 3))
    frame = pd.DataFrame(losses, pd.date_range("2024", periods=200))
    game = lib.hedge(frame[:1])
    for t in range(1, 200):
        game = game.update(frame.iloc[t])
    assert len(game._ledger.parts + game._ledger.loose) < 20
    assert_allclose(game.weights, lib.hedge(losses).weights)
    assert game.index.equals(frame.index)


@pytest.mark.parametrize("loss", [square, brier, hellinger], ids=str)
@pytest.mark.parametrize("eta", [None, 2, 0, math.inf, 1e308, lambda t: 1 / t])
@pytest.mark.parametrize("prior", [None, [0.7, 0.2, 0.1]])
def test_an_update_by_array_or_by_list_equals_a_replay(loss, eta, prior):
    rng = np.random.default_rng(1)
    advice, outcomes = rng.random((30, 3)), rng.integers(2, size=30).astype(float)
    whole = lib.forecast(advice, outcomes, loss, eta, prior=prior)
    for rows in (advice, advice.tolist()):
        game = lib.forecast(advice[:1], outcomes[:1], loss, eta, prior=prior)
        for row, outcome in zip(rows[1:], outcomes[1:], strict=True):
            game = game.update(row, outcome)
        for name in ("weights", "predictions", "outcomes", "expert_losses", "eta", "regret"):
            assert_allclose(getattr(game, name), getattr(whole, name), atol=1e-13, strict=True)


@pytest.mark.parametrize(
    ("advice", "outcome", "message"),
    [
        ([0.5, math.nan], 1.0, "'expert 2' .* is nan"),
        ([0.5, math.inf], 1.0, "must be a finite number"),
        ([0.5, 0.5], math.nan, "finite outcome"),
        ([0.5, 3.0], 1.0, r"is 4.0, but losses must lie in \[0, 1\]"),
        ([0.5], 1.0, "one round's advice"),
        (np.ma.masked_equal([0.5, 1.0], 1), 1.0, "is nan"),
    ],
)
def test_a_bad_round_is_refused_as_an_array_too(advice, outcome, message):
    with pytest.raises(ValueError, match=message):
        lib.forecast([[0, 1]], [1]).update(np.asanyarray(advice), outcome)


def test_a_sound_round_takes_the_short_way(monkeypatch):
    game = lib.forecast([[0, 1]], [1], eta=math.log(3))
    monkeypatch.delattr("lib.experts._rounds.Terms.read")
    assert_allclose(game.update(np.array([0.0, 1.0]), 0.0).losses, [0.25, 0.75**2])


def test_a_loss_that_is_infinite_between_the_experts_is_refused():
    def gap(y, x):
        return np.where((y > 0) & (y < 1), np.inf, 0 * x)

    game = lib.forecast([[0, 0]], [1], lib.losses.Loss("gap", gap, None))
    with pytest.raises(ValueError, match="is inf"):
        game.update(np.array([0.0, 1.0]), 1.0)


def test_a_game_of_distributions_takes_no_round_of_numbers():
    game = lib.forecast([[[0.5, 0.5], [1, 0]]], [1], brier)
    with pytest.raises(ValueError, match="one round's advice"):
        game.update(np.array([0.5, 0.5]), 1.0)


def test_an_update_may_not_raise_the_rate():
    game = lib.forecast([[0, 1]], [1], eta=lambda t: np.where(t < 3, 1, 2))
    with pytest.raises(ValueError, match="may not exceed"):
        game.update(np.array([0.0, 1.0]), 1.0)


def test_a_delay_longer_than_the_game_leaves_nothing_to_learn_from():
    game = lib.adahedge([[0, 1], [0, 3]], delay=10**12).update([0, 5])
    assert (game.weights.tolist(), game.bound.tolist()) == ([[0.5, 0.5]] * 3, [1, 4, 9])


def test_what_a_game_of_losses_lacks():
    game = lib.hedge([[0, 1]], absent=True)
    lacking = game.predictions, game.outcomes, game.gaps, game.counted, game.present, game.loss
    assert (*lacking, game.index, game.delay, game.width) == (*[None] * 7, 0, 1)
    assert game.update([None, 1]).present.tolist() == [[True, True], [False, True]]


def test_dates_as_text_are_read_whole():
    def accepts(*dates):
        try:
            return bool(lib.hedge(pd.DataFrame([[0]] * len(dates), dates)))
        except ValueError:
            return False

    assert accepts("5/5/2024 9:00", "5/5/2024 10:00")
    assert not accepts("5/5/2024 10:00", "5/5/2024 9:00")
    assert not accepts("1/1/2025", "2/2/2024")
    assert not accepts("2/1/2024", "1/2/2024", "3/1/2024", "2/1/2024")
