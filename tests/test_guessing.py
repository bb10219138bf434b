"""The guessing game is honest, and its players do what they say."""

from math import comb

import numpy as np
import pytest

import lib
from lib.classes import markov_orders
from lib.guessing import guesses, hits, read_bits, scores, seal, switcher

MACHINE = markov_orders(4)


def test_no_guess_changes_once_the_move_is_known():
    x = switcher([0.6]).sample(80, rng=0)
    assert guesses(MACHINE, x).tolist() == [guesses(MACHINE, x[:t])[-1] for t in range(81)]


def test_the_score_against_a_fair_coin_is_exactly_binomial():
    each = [hits(MACHINE, x).sum() for x in lib.sequences(8)]
    assert np.bincount(each).tolist() == [comb(8, k) for k in range(9)]
    assert scores(MACHINE, lib.sequences(8)).tolist() == each


def test_games_too_long_for_one_block_are_scored_in_their_order():
    games = [[1] * ones + [0] * (20_000 - ones) for ones in (5, 0, 20_000)]
    assert scores(lib.Bernoulli(0.9), games).tolist() == [5, 0, 20_000]


@pytest.mark.parametrize(
    ("games", "message"),
    [
        ([], "lengths"),
        ([""], "lengths"),
        (["1", "11"], "lengths"),
        (["11", "10"], "probability zero"),
    ],
)
def test_games_that_cannot_be_scored_are_refused(games, message):
    with pytest.raises(ValueError, match=message):
        scores(lib.Bernoulli(1), games)


def test_it_beats_a_player_who_switches_too_often():
    # The best possible score is 0.6, and the standard error is under 0.01.
    shares = [hits(MACHINE, switcher([0.6]).sample(300, rng=seed)).mean() for seed in range(20)]
    assert 0.55 < np.mean(shares) < 0.62


def test_the_contrarian_wins_every_round():
    assert hits(MACHINE, lib.adversaries.contrary(MACHINE, 60)).tolist() == [0] * 60


def test_rounding_does_not_break_a_tie():
    assert guesses(lib.Bernoulli(0.5 + 1e-15), "1").tolist() == [0, 0]


@pytest.mark.parametrize(
    ("x", "chance_of_one"),
    [("110", 0.1), ("100", 0.2), ("000", 0.3), ("00000", 0.3), ("001", 0.9), ("0111", 0.7)],
)
def test_switcher(x, chance_of_one):
    assert switcher([0.1, 0.2, 0.3]).predict(x)[1] == pytest.approx(chance_of_one)


@pytest.mark.parametrize("guess", [0, 1])
@pytest.mark.parametrize("n", [0, 1, 7, 50, 1000])
def test_a_seal_opens_in_one_way_only(guess, n):
    small, large = seal(guess, lib.Bernoulli(0.5).sample(n, rng=n))
    assert [k for k in range(2, 10_000) if small * large % k == 0] == [small, large]
    assert (len(str(small)), len(str(large)), str(small)[1]) == (3, 4, str(guess))


def test_seals_do_not_repeat_along_a_dull_game():
    assert len({seal(0, [0] * n) for n in range(20)}) == 20


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: read_bits("01 x"), "Move 3 is 'x'"),
        (lambda: read_bits(101), "must be a string"),
        (lambda: guesses(0.5, "01"), "must be a measure"),
        (lambda: guesses(lib.Categorical([0.2, 0.3, 0.5]), ""), "3 symbols"),
        (lambda: switcher([]), "from 1 to 12"),
        (lambda: seal(0, "2"), "from 0 to 1"),
        (lambda: seal(2, ""), "0 or 1"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_a_seal_is_the_same_each_time_and_its_small_factor_varies():
    assert seal(1, "0110") == seal(1, "0110")
    assert len({seal(1, [0] * n)[0] for n in range(20)}) > 5


def test_a_switcher_may_have_twelve_chances():
    assert switcher([0.1] * 11 + [0.7]).predict([0] * 12)[1] == pytest.approx(0.7)


def test_every_factor_of_a_seal_is_prime():
    factors = {factor for x in lib.sequences(8) for factor in seal(x[0], x)}
    assert all(factor % k for factor in factors for k in range(2, 100))
