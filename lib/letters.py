"""A small model of English that predicts the next letter, from counts in the US Constitution."""

import functools
import re
import unicodedata
from string import ascii_lowercase

import numpy as np

from lib import data
from lib._core.checks import Floats, Ints, require_size, whole_number

__all__ = ["ALPHABET", "chances", "plain", "predictions"]

#: The symbols, in the order of their chances: a space, and then a to z.
ALPHABET = " " + ascii_lowercase
LONGEST_MEMORY = 3

# A context's counts are topped up by this many imagined letters, which follow the shorter context.
IMAGINED = 20


def plain(text: str) -> str:
    """The text in small letters without accents, with one space for each run of anything else.

    >>> import lib
    >>> lib.letters.plain("Café, anyone?")
    'cafe anyone '
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {text!r}")
    parts = unicodedata.normalize("NFKD", text).casefold()
    return re.sub("[^a-z]+", " ", "".join(c for c in parts if not unicodedata.combining(c)))


def predictions(text: str, memory: int = LONGEST_MEMORY) -> Floats:
    """The chances of each letter of ``ALPHABET``, before each letter of ``plain(text)``.

    The model remembers the last ``memory`` letters, at most 3, and starts as if after spaces.

    >>> import lib
    >>> lib.letters.ALPHABET[lib.letters.predictions("qu", memory=1)[1].argmax()]
    'u'
    """
    return _smoothed(_symbols(text), memory, np.arange(len(ALPHABET)))


def chances(text: str, memory: int = LONGEST_MEMORY) -> Floats:
    """The chance that the model gives to each letter of ``plain(text)``, as it comes.

    >>> import lib
    >>> lib.letters.chances("the", memory=2).round(1)
    array([0.2, 0.7, 0.8])
    """
    x = _symbols(text)
    return _smoothed(x, memory, x[:, None])[:, 0]


def _smoothed(x: Ints, memory: int, letters: Ints) -> Floats:
    """The chances of these letters at each place: the same for all places, or a row for each."""
    require_size(memory := whole_number(memory, "memory"), "memory", LONGEST_MEMORY)
    p = np.array(1 / len(ALPHABET))
    for length in range(memory + 1):
        (counts, visits), contexts = _counts(length), _contexts(x, length)[:, None]
        p = (counts[contexts, letters] + IMAGINED * p) / (visits[contexts] + IMAGINED)
    return p


def _symbols(text: str) -> Ints:
    codes = np.frombuffer(plain(text).encode(), dtype=np.uint8).astype(np.int64)
    return np.maximum(codes - ord("a") + 1, 0)


def _contexts(x: Ints, length: int) -> Ints:
    """The `length` letters before each one, as a single number."""
    padded, contexts = np.pad(x, (length, 0)), np.zeros_like(x)
    for start in range(length):
        contexts = contexts * len(ALPHABET) + padded[start : start + len(x)]
    return contexts


@functools.cache
def _counts(length: int) -> tuple[Ints, Ints]:
    """How often each letter followed each context, and how often the context came."""
    x, size = _symbols(data.constitution()), len(ALPHABET)
    pairs = _contexts(x, length) * size + x
    counts = np.bincount(pairs, minlength=size ** (length + 1)).reshape(-1, size)
    return counts, counts.sum(axis=1)
