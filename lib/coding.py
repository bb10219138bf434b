"""Arithmetic coding, which turns any measure into a compressor, and text into symbols.

A measure ρ gives each string x an interval of length ρ(x) inside [0, 1). The codeword of x is the
shortest string of bits whose own interval, that of the binary fractions that start with it, fits
inside. See Witten, Neal and Cleary (1987) for the method.

>>> import lib
>>> x, alphabet = lib.coding.to_symbols("да, да, да, да")
>>> model = lib.ContextTree(2, len(alphabet))
>>> bits = lib.coding.encode(x, model)
>>> lib.coding.to_text(lib.coding.decode(bits, len(x), model), alphabet)
'да, да, да, да'

Encoder and decoder do the same arithmetic in the same order, so they get the same floats
and round them to the same whole numbers. Another platform's logarithms may differ in
the last digit, so decode where you encoded: the bits are not a format for archives.
"""

import math
from bisect import bisect_right

import numpy as np

from lib._core.checks import Floats, Ints, whole_number
from lib.bayes._protocol import chances_along
from lib.bayes.measure import Measure, common_alphabet
from lib.bayes.strings import Symbols, as_symbols

__all__ = ["decode", "encode", "intervals", "surprises", "to_symbols", "to_text"]

# A probability is rounded up to a multiple of 1/SCALE, so what is possible can be coded.
SCALE = 2.0**48
# The coder holds this many binary places of the interval. Those before them are written out.
WINDOW = 128
NARROW = 1 << (WINDOW - 8)


def encode(x: Symbols, model: Measure) -> str:
    """The codeword of x, as a string of 0s and 1s. Its length is below −log₂ ρ(x) + 2.

    Rounding can add 1.5 K·2⁻⁴⁸ bits a symbol to that bound. Among strings of one length, no
    codeword starts another. The time is linear in len(x) for all the library's measures.

    >>> import lib
    >>> lib.coding.encode("010", lib.Bernoulli(0.25))
    '1001'
    """
    x = as_symbols(x, common_alphabet({"model": model}))
    written, low, width, symbols = bytearray(), 0, 1 << WINDOW, x.tolist()
    for t, p in enumerate(model._chances_along(x)):
        symbol, edges = symbols[t], _edges(p)
        unit = width // edges[-1]
        width = unit * (edges[symbol + 1] - edges[symbol])
        if not width:
            raise ValueError(
                f"x[{t}] is {symbol}, which has probability zero there under {model!r}, so it has "
                "no codeword: mix in a measure that allows it"
            )
        low = _carry(written, low + unit * edges[symbol])
        while width < NARROW:
            byte, low = divmod(low, NARROW)
            written.append(byte)
            low, width = low << 8, width << 8

    # The largest aligned block that fits is as wide as the interval's leading bit, or half that.
    block = 1 << (width.bit_length() - 1)
    if -low % block + block > width:
        block >>= 1
    start = _carry(written, low + -low % block)
    written += start.to_bytes(WINDOW // 8, "big")
    bits = f"{int.from_bytes(written, 'big'):0{8 * len(written)}b}"
    return bits[: len(bits) - block.bit_length() + 1]


def decode(bits: str, n: int, model: Measure) -> Ints:
    """The n symbols whose codeword under the model starts `bits`. Later bits are ignored.

    >>> import lib
    >>> lib.coding.decode("1001", 3, lib.Bernoulli(0.25))
    array([0, 1, 0])
    """
    common_alphabet({"model": model})
    n = whole_number(n, "n")
    if not isinstance(bits, str):
        raise TypeError(f"bits must be a string of 0s and 1s, not {type(bits).__name__}")
    as_symbols(bits, 2, "bits")
    x: list[int] = []
    # How far the bits, continued with zeros, lie above the low end of the interval.
    offset, width, read = int(bits[:WINDOW].ljust(WINDOW, "0"), 2), 1 << WINDOW, WINDOW
    for t, p in enumerate(chances_along(model, x, n)):
        edges = _edges(p)
        unit = width // edges[-1]
        symbol = bisect_right(edges, offset // unit, 0, len(p)) - 1
        offset, width = offset - unit * edges[symbol], unit * (edges[symbol + 1] - edges[symbol])
        if offset + (1 << (read - len(bits)) if read > len(bits) else 1) > width:
            raise ValueError(
                f"bits does not determine x[{t}]: give all of the codeword, with the length and "
                "the model that it was made with"
            )
        x.append(symbol)
        while width < NARROW:
            offset = offset << 8 | int(bits[read : read + 8].ljust(8, "0"), 2)
            width, read = width << 8, read + 8
    return np.array(x, dtype=np.int64)


def _edges(p: list[float]) -> list[int]:
    """The K + 1 cumulative frequencies of a prediction."""
    edges = [edge := 0]
    for chance in p:
        edges.append(edge := edge + math.ceil(chance * SCALE))
    return edges


def _carry(written: bytearray, low: int) -> int:
    """What is left of `low`, once any overflow from the window is added to the written bytes."""
    if low >> WINDOW:
        place = len(written) - 1
        while written[place] == 255:
            written[place] = 0
            place -= 1
        written[place] += 1
        low -= 1 << WINDOW
    return low


def intervals(x: Symbols, model: Measure) -> Floats:
    """The ends of the interval of x_1:t in row t, for t = 0, …, n, in floats for drawing.

    Under a fair coin, these are the intervals of a codeword's bits.

    >>> import lib
    >>> lib.coding.intervals("010", lib.Bernoulli(0.25)) * 64
    array([[ 0., 64.],
           [ 0., 48.],
           [36., 48.],
           [36., 45.]])
    """
    x = as_symbols(x, common_alphabet({"model": model}))
    below = (model.predictions(x) * (np.arange(model.alphabet_size) < x[:, None])).sum(axis=1)
    widths = np.exp(model._log_probs(x))
    lows = np.append(0, np.cumsum(widths[:-1] * below))
    return np.column_stack([lows, lows + widths])


def surprises(x: Symbols, model: Measure) -> Floats:
    """−log₂ ρ(x_t | x_<t) for t = 1, …, n: what each symbol costs, in bits and not nats.

    >>> import lib
    >>> lib.coding.surprises("110", lib.Laplace()).round(3)
    array([1.   , 0.585, 2.   ])
    """
    x = as_symbols(x, common_alphabet({"model": model}))
    log_probs = model._log_probs(x)
    if len(x) > 1 and log_probs[-2] == -np.inf:
        model._refuse(x)
    return (log_probs[:-1] - log_probs[1:]) / math.log(2)


def to_symbols(text: str, alphabet: str | None = None) -> tuple[Ints, str]:
    """Any text as symbols, and the alphabet: symbol a stands for the character ``alphabet[a]``.

    By default the alphabet is the text's own characters, sorted. A decoder needs it too, so count
    it as part of a compressed size. A character is one Unicode code point.

    >>> import lib
    >>> lib.coding.to_symbols("banana")
    (array([1, 0, 2, 0, 2, 0]), 'abn')
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    alphabet = "".join(sorted(set(text))) if alphabet is None else alphabet
    number = _numbers(alphabet)
    if stray := set(text) - number.keys():
        at = min(map(text.index, stray))
        raise ValueError(f"text[{at}] is {text[at]!r}, which is not in the alphabet: add it")
    return np.fromiter(map(number.get, text), dtype=np.int64, count=len(text)), alphabet


def to_text(x: Symbols, alphabet: str) -> str:
    """The text that these symbols stand for, which undoes :func:`to_symbols`.

    >>> import lib
    >>> lib.coding.to_text(lib.data.lambda_phage()[:8], "ACGT")
    'GGGCGGCG'
    """
    return "".join([alphabet[a] for a in as_symbols(x, len(_numbers(alphabet))).tolist()])


def _numbers(alphabet: str) -> dict[str, int]:
    if not isinstance(alphabet, str):
        raise TypeError(f"alphabet must be a string, such as 'ACGT', not {alphabet!r}")
    number: dict[str, int] = {}
    for a, character in enumerate(alphabet):
        if number.setdefault(character, a) != a:
            raise ValueError(f"alphabet[{a}] is {character!r} again: list each character once")
    return number
