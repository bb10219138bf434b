"""The guessing game that opens the book: a measure guesses each bit before a player shows it."""

from collections.abc import Iterable
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from lib._core.checks import Floats, Ints, probabilities, whole_number
from lib.bayes._tallying import rows_per_block
from lib.bayes.actions import bayes_action
from lib.bayes.markov import Markov
from lib.bayes.measure import Measure, common_alphabet
from lib.bayes.strings import Symbols, as_symbols, sequences
from lib.losses import error

__all__ = ["guesses", "hits", "read_bits", "scores", "seal", "switcher"]

# A switcher's table has a row for every context, so its size doubles with each chance.
MOST_CHANCES = 12


def read_bits(text: str) -> Ints:
    """The bits in what a reader typed. Spaces and line breaks are skipped.

    >>> import lib
    >>> lib.guessing.read_bits("01 1")
    array([0, 1, 1])
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, such as '0110', not {text!r}")
    moves = "".join(text.split())
    for position, move in enumerate(moves, start=1):
        if move not in "01":
            raise ValueError(f"Move {position} is {move!r}. Delete it, and play only 0 and 1.")
    return as_symbols(moves, 2)


def guesses(machine: Measure, x: Symbols) -> Ints:
    """The likelier bit before each move of x, and before the next: n + 1 guesses. Ties go to 0.

    >>> import lib
    >>> lib.guessing.guesses(lib.coins([0.25, 0.75]), "100")
    array([0, 1, 0, 0])
    """
    # No prediction depends on the bit it is about, so any bit can stand in for the next.
    p: Floats = _binary(machine).predictions(np.append(as_symbols(x, 2), 0))
    return bayes_action(p, error).astype(np.int64)


def hits(machine: Measure, x: Symbols) -> Ints:
    """1 for each move of x that the machine guesses, and 0 for each that it misses.

    >>> import lib
    >>> lib.guessing.hits(lib.coins([0.25, 0.75]), "100")
    array([0, 0, 1])
    """
    return (guesses(machine, x)[:-1] == as_symbols(x, 2)).astype(np.int64)


def scores(machine: Measure, games: Iterable[Symbols]) -> Ints:
    """How many :func:`hits` the machine makes in each game. The games must be equally long.

    >>> import lib
    >>> lib.guessing.scores(lib.coins([0.25, 0.75]), ["100", "000"])
    array([1, 3])
    """
    played = [as_symbols(x, 2) for x in games]
    if len(lengths := {len(x) for x in played}) != 1 or 0 in lengths:
        raise ValueError(f"games have the lengths {sorted(lengths)}, but need one, of at least 1")
    moves, step, right = np.array(played), rows_per_block(len(played[0]), 2), []
    for x in np.split(moves, range(step, len(moves), step)):
        log_p = _binary(machine)._log_predictions(x)
        for game, predictions in zip(x, log_p, strict=True):
            machine._require_possible(game, predictions)
        right.append(bayes_action(np.exp(log_p).reshape(-1, 2), error).reshape(x.shape) == x)
    return np.concatenate(right).sum(axis=1, dtype=np.int64)


def switcher(chances: ArrayLike) -> Markov:
    """A player who, after a run of r equal bits, switches with probability ``chances[r - 1]``.

    The last chance serves for all longer runs. With k chances, the first k bits are fair.

    >>> import lib
    >>> lib.guessing.switcher([0.5, 0.7, 0.9]).predict("011")
    array([0.7, 0.3])
    """
    switch = probabilities(chances, "chances", ndim=1)
    if not 1 <= (order := len(switch)) <= MOST_CHANCES:
        raise ValueError(f"chances has {order} entries, but it needs from 1 to {MOST_CHANCES}")
    contexts = sequences(order)
    last = contexts[:, -1:]
    runs = (contexts[:, ::-1] == last).cumprod(axis=1).sum(axis=1, keepdims=True)
    table = np.where(last == np.arange(2), 1 - switch[runs - 1], switch[runs - 1])
    return Markov(table.reshape((2,) * (order + 1)))


def seal(guess: int, x: Symbols) -> tuple[int, int]:
    """Two primes whose product commits to a guess about the move after x.

    The first has three digits, and its middle digit is the guess. The second has four. A number
    has only one factorisation, so showing the product fixes the guess. It hides the guess from
    mental arithmetic, and from nothing stronger.

    >>> import lib
    >>> small, large = lib.guessing.seal(1, "0110")
    >>> str(small)[1], len(str(large))
    ('1', 4)
    """
    if whole_number(guess, "guess") > 1:
        raise ValueError(f"guess is {guess}, but it must be 0 or 1")
    # The leading 1 tells apart histories that differ only by zeros at the start.
    rng = np.random.default_rng(int("1" + "".join(map(str, as_symbols(x, 2).tolist())), 2))
    smalls = [k for k in range(100, 1000) if k // 10 % 10 == guess and _is_prime(k)]
    small, large = smalls[int(rng.random() * len(smalls))], 1000 + int(rng.random() * 8900)
    while not _is_prime(large):
        large += 1
    return small, large


def _is_prime(k: int) -> bool:
    return all(k % divisor for divisor in range(2, isqrt(k) + 1))


def _binary(machine: Measure) -> Measure:
    if common_alphabet({"machine": machine}) != 2:
        raise ValueError(f"machine has {machine.alphabet_size} symbols, but the game needs 2")
    return machine
