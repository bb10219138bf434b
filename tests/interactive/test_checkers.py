import math
from decimal import Context

import numpy as np
import pytest

from lib import page
from lib.display import widgets
from lib.exercises import Code, MultipleChoice, Number
from lib.exercises.typed_number import read_number


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1/3", 1 / 3),
        (" 0,333 ", 0.333),
        (".5", 0.5),
        ("−2,5", -2.5),
        ("25 %", 0.25),
        ("1e-3", 0.001),
        ("1,000,000", 1e6),
        ("1,234.5", 1234.5),
        ("10\u202f000", 1e4),
        ("2^10", 1024),
        ("2²", 4),
        ("3×10⁻²", 0.03),
        ("1½", 1.5),
        ("１２", 12),
        ("ln 9", math.log(9)),
        ("LN(16/9)", math.log(16 / 9)),
        ("√2/2", 0.5**0.5),
        ("ln 10^3", math.log(1000)),
        ("ln 10³", math.log(1000)),
        ("ln(10)^2", math.log(10) ** 2),
        ("ln 1e3", math.log(1000)),
        ("ln 1,000,000", math.log(1e6)),
        ("ln 2/ln 6", math.log(2, 6)),
        ("ln 9 / 2", math.log(3)),
        ("ln ln 10", math.log(math.log(10))),
        ("log 1000", math.log(1000)),
        ("log100", math.log(100)),
        ("3log2", math.log(8)),
        ("log2(8)", 3),
        ("log₂ 8", 3),
        ("log_2 8", 3),
        ("np.log10(1000)", 3),
        ("0·7", 0.7),
        ("2·10^3", 2000),
        ("2 · 3", 6),
        ("0.5·3", 1.5),
        ("7.35 x 10^-1", 0.735),
        ("10^{-3}", 0.001),
        ("-2^2", -4),
        ("2**3**2", 512),
        ("1 - 2 - 3", -4),
        ("8/4/2", 1),
        ("£160", 160),
        ("-$5", -5),
        ("160 €", 160),
        ("5 bits", 5),
        ("0.5 nats per symbol", 0.5),
        ("56 tosses.", 56),
        ("n=56", 56),
        ("L_n ≈ 2.5", 2.5),
        ("η₁ = 0.5", 0.5),
        ("≈0.735", 0.735),
        ("about 12 per cent", 0.12),
        ("50 ln 100", 50 * math.log(100)),
        ("½ ln 9", math.log(3)),
        ("ln ½", -math.log(2)),
        ("4/(2√2)", 2**0.5),
        ("2π", math.tau),
        ("2e", 2 * math.e),
        ("(1-1/e)(1+1/e)", 1 - math.exp(-2)),
        ("np.sqrt(2)", 2**0.5),
        ("math.exp(-1)", 1 / math.e),
        ("007", 7),
    ],
)
def test_numbers_as_people_type_them(typed, value):
    assert read_number(typed).value == pytest.approx(value)


@pytest.mark.parametrize(
    "typed",
    [
        "abc",
        "1/0",
        "nan",
        "1e999",
        "9^9^9",
        "ln(-1)",
        "(-1)^0.5",
        "1 1/2",
        "1;2",
        "True",
        "\0",
        "f(1)",
        "3 million",
        "5k",
        "log 10 100",
        "3 errors per thousand",
        "2 thirds",
        "2n",
        "n >= 56",
        "2n = 56",
        "101₂",
        "log_3 9",
        "5!",
        "3:1",
        "1.234.567",
        "0.666...",
        "(1+2",
        "ln",
        "bits",
    ],
)
def test_what_is_not_a_number_gets_advice(typed):
    verdict = Number(0.5).check(typed)
    assert not verdict.correct
    assert "Type a number such as" in verdict.message


@pytest.mark.parametrize(
    "typed",
    [
        "ln 16/9",
        "1/2 ln 3",
        "4/2√2",
        "√2π",
        "ln 2√2",
        "e^2ln3",
        "2^1/2",
        "√1/2",
        "1/2%",
        "2·3",
        "log(8,2)",
        "0.(3)",
    ],
)
def test_what_has_two_readings_is_given_neither(typed):
    with pytest.raises(ValueError, match="can be read in two ways"):
        read_number(typed)


def test_an_ambiguous_comma_is_not_guessed():
    assert "could mean 1250 or 1.250" in Number(1.25).check("1,250").message


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (2 / 3, ["0.667", "0.66667", "66.7%", "2/3"], ["0.67", "0.666", "0.6670", "66.69%"]),
        (0.5, ["1/2", "0.5", "0.50000"], ["0.501", "0.499", "0.5004"]),
        (25 / 34, ["0.735", "0.7353", repr(25 / 34)], ["0.736", "0.7352", "7.354×10⁻¹"]),
        (50 * math.log(100), ["230", "230.3", "50*4.605"], ["231", "230.0", "230.2"]),
        (160.0, ["160", "160.0"], ["160.9", "160.1"]),
        (1e-13, ["1e-13", "10^-13"], ["0", "1-1", "2e-13"]),
        (1 / 32, ["0.0312", "0.0313"], ["0.031", "0.0314"]),
        (0.9996, ["1.00", "0.9996"], ["0.999", "1.001"]),
        (1234, ["1234", "1234.0"], ["1233", "1234.4"]),
        (0.0, ["0", "-0", "ln 8 - 3 ln 2"], ["0.001", "1e-14"]),
        (-6931.47, ["-6930"], ["6930", "-6900"]),
    ],
)
def test_three_digits_or_an_exact_whole_number(answer, right, wrong):
    assert [typed for typed in right + wrong if Number(answer).check(typed).correct] == right


def test_a_decimal_passes_exactly_when_it_is_the_rounded_answer():
    rng = np.random.default_rng(0)
    for answer in rng.uniform(1, 9, 200) * 10.0 ** rng.integers(-20, 20, 200):
        digits = Context(prec=int(rng.integers(3, 9)))
        rounded = digits.create_decimal(answer)
        near = [digits.next_minus(rounded), rounded, digits.next_plus(rounded)]
        verdicts = [Number(answer).check(f"{typed:e}").correct for typed in near]
        assert verdicts == [False, True, False]


def test_a_named_unit_of_information_is_converted():
    three_bits = Number(math.log(8), unit="nats")
    typed = ["2.08", "2.08 nats", "3 bits", "2.08 bits", "3"]
    assert [three_bits.check(text).correct for text in typed] == [True, True, True, False, False]


def judged(answer, checker="Code('f', lambda w: -math.log(w), [(0.5,), (0.1,)])"):
    imports = "import math\nimport lib\nfrom lib.exercises import Code\n"
    request = {"source": imports + checker, "imports": imports, "answer": answer}
    return page.respond({"task": "check", **request})


@pytest.mark.parametrize(
    "answer",
    [
        "f = lambda w: -lib.Bernoulli(w).log_prob('1')",
        "import lib as ours\nf = lambda w: -ours.Bernoulli(w).log_prob('1')",
        "def f(w):\n from lib.bayes import Bernoulli as B\n return -B(w).log_prob('1')",
        "f = lambda w: -__import__('l' + 'ib').Bernoulli(w).log_prob('1')",
        "coins = {w: lib.Bernoulli(w) for w in (0.5, 0.1)}\nf = lambda w: -coins[w].log_prob('1')",
        "helper = lambda w: lib.losses.log(w, 1)\nf = lambda w: helper(w)",
    ],
)
def test_an_answer_from_the_library_passes_only_where_that_is_meant(answer):
    reply = judged(answer)
    assert not reply["correct"]
    assert "they come from lib" in reply["message"]
    assert judged(answer, "Code('f', lambda w: -math.log(w), [(0.5,)], uses_lib=True)")["correct"]


def test_the_library_may_be_tried_beside_an_answer():
    assert judged("print(lib.KT().prob('1'))\nf = lambda w: -math.log(w)")["correct"]


def test_an_answer_may_use_the_measure_that_it_is_handed_and_no_more():
    checker = "Code('f', lambda mu: 0.0, [(lib.Bernoulli(0.5),)])"
    assert judged("f = lambda mu: mu.predict('1')[0] - 0.5", checker)["correct"]
    borrowed = judged("f = lambda mu: lib.total_distances(mu, mu, n=1).kl[-1]", checker)
    assert "they come from lib (total_distances)" in borrowed["message"]


def test_bits_for_nats_are_recognised():
    assert "in bits" in Number(math.log(8)).check("3").message
    assert "in bits" in Code("f", math.log, [(8,)]).check(math.log2).message


def test_a_mistake_may_not_be_the_answer():
    with pytest.raises(ValueError, match="gives the right answer"):
        Number(0.5, {"remark": 0.5001})


def test_an_answer_that_changes_its_input_spoils_nothing():
    def in_place(x):
        x *= 2
        return x

    exercise = Code("double", lambda x: 2 * x, [(np.ones(2),)])
    assert [exercise.check(in_place).correct for _ in range(2)] == [True, True]


@pytest.mark.parametrize("result", [1.0, [1.0], [[1.0, 1.0]], [1.0, np.nan], "11", {}, [1, [1]]])
def test_a_result_of_the_wrong_shape_or_kind_fails(result):
    assert "but [1, 1] was expected" in Code("f", np.ones, [(2,)]).check(lambda _: result).message


def test_a_crash_names_the_input_and_the_readers_line():
    message = Code("f", abs, [(1,), (0,)]).check(lambda x: 1 / x).message
    assert message.startswith("f(0) should give 0")
    assert "ZeroDivisionError" in message
    assert "lib/exercises" not in message


def test_the_widgets_give_the_same_verdicts():
    answer, _, message = widgets.question(Number(1 / 3)).children
    answer.value = "0,333"
    assert "✓" in message.value
    answer, _, message = widgets.question(MultipleChoice({"a": "Yes", "b": "No"}, "a")).children
    answer.value = "b"
    assert "✗ No" in message.value


def test_a_function_among_the_arguments_is_shown_by_its_name():
    def double(x):
        return 2 * x

    verdict = Code("apply", lambda f: f(1), [(double,)]).check(lambda f: 0)
    assert verdict.message.startswith("apply(double) returned 0")


def test_a_result_too_large_for_a_float_gets_a_verdict():
    verdict = Code("power", lambda n: 2**n, [(10,)]).check(lambda n: 2**2**n)
    assert not verdict.correct
    assert "power(10) returned 179769313486" in verdict.message
    assert "but 1024 was expected" in verdict.message
