"""The arrays of a game, kept in parts so that one more round copies none of the distant past."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib._core.checks import Mask

# Arrays by name, each with one row for each round.
type Record = dict[str, NDArray[Any]]

MOST_LOOSE = 64


def joined(parts: tuple[Record, ...] | list[Record]) -> Record:
    """The records one after another."""
    if len(parts) == 1:
        return parts[0]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


@dataclass(slots=True)
class Ledger:
    """Records one after another. The latest lie loose, until enough have come to join them."""

    parts: tuple[Record, ...]
    loose: tuple[Record, ...] = ()

    def plus(self, more: Record) -> Ledger:
        if len(self.loose) < MOST_LOOSE:
            return Ledger(self.parts, (*self.loose, more))
        return Ledger((*self.parts, joined(self.loose)), (more,))

    def last(self) -> Record:
        return (self.loose or self.parts)[-1]

    def whole(self) -> Record:
        return joined(self.parts + self.loose)


def interleaved(hands: list[Record]) -> Record:
    """The record whose rounds were dealt in turn to these."""
    if len(hands) == 1:
        return hands[0]
    record = joined(hands)
    for name, array in record.items():
        for turn, hand in enumerate(hands):
            array[turn :: len(hands)] = hand[name]
    return record


def seen(record: Record) -> Mask | None:
    """After each round, who has been present so far. None if nobody can be absent."""
    return np.logical_or.accumulate(record["present"]) if "present" in record else None


def number_seen(record: Record) -> NDArray[Any] | int:
    """After each round, N_t: how many experts have been present so far."""
    mask = seen(record)
    return record["weights"].shape[1] if mask is None else mask.sum(axis=1)
