"""The arithmetic coder against exact intervals, and the round trip of any text."""

import math
from fractions import Fraction
from itertools import count, pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lib
from lib import coding

DIE = [Fraction(1, 8), Fraction(5, 8), Fraction(1, 4)]


def exact_interval(x):
    low, width = Fraction(0), Fraction(1)
    for symbol in x:
        low, width = low + width * sum(DIE[:symbol]), width * DIE[symbol]
    return low, low + width


def test_the_codeword_is_the_shortest_that_fits():
    model = lib.Categorical(DIE)
    for x in lib.sequences(5, 3):
        low, high = exact_interval(x)
        m = next(m for m in count() if math.ceil(low * 2**m) + 1 <= high * 2**m)
        assert coding.encode(x, model) == f"{math.ceil(low * 2**m):0{m}b}"
        assert_allclose(coding.intervals(x, model)[-1], [float(low), float(high)], atol=1e-15)


def test_a_fair_coin_copies_its_input():
    for bits in ["", "0" * 500, "1" * 500, "0" + "1" * 300 + "0110" * 50]:
        assert coding.encode(bits, lib.Bernoulli(0.5)) == bits
        assert "".join(map(str, coding.decode(bits, len(bits), lib.Bernoulli(0.5)))) == bits


def test_no_codeword_starts_another_and_later_bits_are_ignored():
    model, strings = lib.ContextTree(2), lib.sequences(8)
    words = [coding.encode(x, model) for x in strings]
    assert not any(later.startswith(word) for word, later in pairwise(sorted(words)))
    for x, word in zip(strings, words, strict=True):
        assert_array_equal(coding.decode(word + "1" * 200, 8, model), x)
        with pytest.raises(ValueError, match="does not determine"):
            coding.decode(word[:-1], 8, model)


def test_a_carry_runs_through_many_bytes():
    # The middle symbol keeps the interval astride ½, until the last symbol picks a side.
    model = lib.Categorical([0.25, 0.5, 0.25])
    assert coding.encode([1] * 400 + [2], model) == "1" + "0" * 400 + "1"
    assert coding.encode([1] * 400 + [0], model) == "0" + "1" * 400 + "0"


@pytest.mark.parametrize(
    "model",
    [lib.ContextTree(4, 4), lib.Mixture(lib.KT(alphabet_size=4, order=k) for k in range(4))],
    ids=["tree", "orders"],
)
def test_the_genome(model):
    x = lib.data.lambda_phage()[:10_000]
    bits = coding.encode(x, model)
    assert_array_equal(coding.decode(bits, len(x), model), x)
    assert 0 <= len(bits) - coding.surprises(x, model).sum() < 2


GENOME = lib.data.lambda_phage()[:1500]


@pytest.mark.parametrize(
    ("model", "x"),
    [
        (lib.ContextTree(0, 4), GENOME),
        (lib.ContextTree(10, 4, past=GENOME[-10:]), GENOME),
        (lib.ContextTree(40, 4, pseudocount=0.03), GENOME[:400]),
        (lib.ContextTree(3), [0, 1, 1] * 1500 + [0] * 300),  # odds that pass e^±600
        (lib.ContextTree(6), [0] * 300 + [1]),
        (lib.ContextTree(2, 3, pseudocount=1e-100), GENOME % 3),
        (lib.ContextTree(2, 1), [0] * 300),
        (lib.ContextTree(3, 128, pseudocount=0.01), list(lib.data.constitution()[:900].encode())),
    ],
    ids=lambda value: repr(value) if isinstance(value, lib.Measure) else "",
)
def test_the_encoder_gets_the_very_floats_that_the_decoder_steps_to(model, x):
    state, stepped = model.start(), []
    for symbol in x:
        stepped.append(model.chances(state))
        state = model.step(state, symbol)
    assert list(model._chances_along(np.array(x))) == stepped
    assert_array_equal(coding.decode(coding.encode(x, model), len(x), model), x)


def test_a_symbol_whose_probability_underflows():
    model, x = lib.Mixture([lib.coins([1, 0.5]), lib.Bernoulli(1)]), [1] * 3000 + [0, 1, 0]
    bits = coding.encode(x, model)
    assert_array_equal(coding.decode(bits, len(x), model), x)
    assert len(bits) < -model.log_prob(x) / math.log(2)


def test_the_decoder_asks_once_for_each_symbol():
    asked = []
    model = lib.Mixture([lib.Custom(lambda x: asked.append(len(x)) or 0.5), lib.KT()])
    coding.decode("01" * 100, 100, model)
    assert asked == list(range(100))


@pytest.mark.parametrize(
    "text", ["a", "naïve\r\n\0", "床前明月光，明月", "مرحبا 👩‍👧 e\u0301\ud800"]
)
def test_any_text_comes_back(text):
    x, alphabet = coding.to_symbols(text)
    model = lib.ContextTree(2, len(alphabet))
    assert coding.to_text(coding.decode(coding.encode(x, model), len(x), model), alphabet) == text


def test_the_empty_text_and_a_given_alphabet():
    assert coding.to_text(*coding.to_symbols("")) == ""
    assert coding.surprises("", lib.KT()).shape == (0,)
    assert_array_equal(coding.to_symbols("GAT", "TGCA")[0], [1, 3, 0])
    assert_array_equal(coding.surprises("10", lib.Bernoulli(1)), [0, np.inf])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: coding.encode("110", lib.Bernoulli(1)), ValueError, r"x\[2\] is 0, .* zero"),
        (lambda: coding.surprises("101", lib.Bernoulli(1)), ValueError, r"x\[1\] is 0"),
        (lambda: coding.surprises("01", lib.Bernoulli(1)), ValueError, r"x\[0\] is 0"),
        (lambda: coding.decode("1" * 200, 1, lib.Bernoulli(0.3)), ValueError, "not determine"),
        (lambda: coding.encode("01", 0.5), TypeError, "model must be a measure"),
        (lambda: coding.decode("012", 1, lib.KT()), ValueError, r"bits\[2\] is 2"),
        (lambda: coding.decode(b"01", 1, lib.KT()), TypeError, "bits must be a string"),
        (lambda: coding.decode("01", -1, lib.KT()), ValueError, "n is -1"),
        (lambda: coding.to_symbols(b"ab"), TypeError, "text must be a string"),
        (lambda: coding.to_symbols("GAUX", "ACGT"), ValueError, r"text\[2\] is 'U'"),
        (lambda: coding.to_symbols("a", "aba"), ValueError, r"alphabet\[2\] is 'a' again"),
        (lambda: coding.to_text([0, 2], "ab"), ValueError, r"x\[1\] is 2"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_lone_impossible_symbol_is_infinitely_surprising():
    assert coding.surprises("0", lib.Bernoulli(1)).tolist() == [math.inf]
