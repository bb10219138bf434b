"""Entropy and prefix codes, against closed forms and enumeration."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
import scipy.stats

from lib import information

LN2 = math.log(2)


def test_powers_of_two_give_whole_bits():
    p = [1 / 2, 1 / 4, 1 / 8, 1 / 8]
    assert information.surprise(p) / LN2 == pytest.approx([1, 2, 3, 3])
    assert information.entropy(p) / LN2 == pytest.approx(7 / 4)
    assert information.cross_entropy(p, p[::-1]) / LN2 == pytest.approx(21 / 8)
    assert information.shannon_lengths(p).tolist() == [1, 2, 3, 3]
    assert information.perplexity(p) == pytest.approx(2 ** (9 / 4))


def test_cross_entropy_is_entropy_plus_relative_entropy():
    p, q = np.random.default_rng(0).dirichlet(np.ones(5), size=(2, 50))
    expected = scipy.stats.entropy(p, axis=1) + scipy.stats.entropy(p, q, axis=1)
    assert information.cross_entropy(p, q) == pytest.approx(expected)


def test_only_a_symbol_that_can_occur_makes_it_infinite():
    assert information.cross_entropy([1, 0], [1, 0]) == 0
    assert information.cross_entropy([0.5, 0.5], [1, 0]) == math.inf


def test_lengths_get_a_code_exactly_when_kraft_allows():
    for lengths in itertools.product(range(5), repeat=4):
        if sum(Fraction(1, 2**length) for length in lengths) > 1:
            with pytest.raises(ValueError, match="above 1"):
                information.prefix_code(lengths)
            continue
        words = information.prefix_code(lengths)
        assert tuple(map(len, words)) == lengths
        assert set("".join(words)) == {"0", "1"}
        assert not any(a.startswith(b) for a, b in itertools.permutations(words, 2))


def test_the_shortest_code_and_the_longest_word():
    assert information.prefix_code([]) == []
    assert information.prefix_code([1100]) == ["0" * 1100]


def test_a_belief_may_pass_one_by_rounding():
    assert information.cross_entropy([1, 0], [1 + 1e-12, 0]) == 0


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (information.surprise, [1.5], "chance is 1.5"),
        (information.entropy, [[0.5, 0.6]], "the sum of p"),
        (information.cross_entropy, [[0.5, 0.5], [1]], r"q has shape \(1,\)"),
        (information.cross_entropy, [[[1, 0]] * 2, [[1, 0]] * 3], "must match or broadcast"),
        (information.perplexity, [[[0.5]]], "flat list"),
        (information.shannon_lengths, [[[0.5, 0.5]]], "flat list"),
        (information.prefix_code, [[1101]], "limit is 1,100"),
        (information.perplexity, [[]], "empty"),
        (information.shannon_lengths, [[1, 0]], r"p\[1\] is 0"),
        (information.prefix_code, [[1, -1]], r"lengths\[1\]"),
        (information.prefix_code, [[10**12]], "limit"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
