"""What every forecaster can do."""

from typing import Protocol, Self

from lib._core.checks import Floats
from lib.experts._arrays import Here
from lib.experts._record import Record
from lib.experts._rounds import Rounds


class Forecaster(Protocol):
    """The state of a rule for weights. It never changes, so it can be shared and pickled."""

    def weights(self, here: Here, /) -> Floats:
        """The weights, in the coming round, of those who are present."""

    def play(self, rounds: Rounds, /) -> tuple[Record, Self]:
        """The weights and rates in these rounds, and the state after them."""

    def bound(self, record: Record, /) -> Floats | None:
        """The bound on the regret after each round, from the whole record, for a convex loss."""
