"""The board of a guessing game: the score, the latest moves, and the weights of the theories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from lib.charts.marks import Bars, Description, Labels
from lib.charts.panel import Panel

MOVES_SHOWN = 8


@dataclass(frozen=True)
class Guesser:
    """A row of a :class:`Board`: a guess for each move, and what to show of the ``coming`` one."""

    name: str
    guesses: Sequence[int]
    role: str = "mixture"
    coming: str = "?"


@dataclass(frozen=True, kw_only=True, eq=False)
class Board:
    """The state of a game, which a page shows above the keys and a still as two panels.

    ``news`` says what has just happened, and is read aloud with the ``score``. ``weights`` are
    between 0 and 1, and are drawn as bars under ``title``. Each of the ``remarks`` is a line of
    small print under the last eight moves.

    >>> from lib.charts import Board, Guesser
    >>> board = Board(
    ...     score={"Machine": 1, "You": 1},
    ...     news="Its point.",
    ...     moves=[1, 0],
    ...     guessers=[Guesser("machine", [0, 0])],
    ...     title="Its theories",
    ...     weights={"coin": 0.4, "habit": 0.6},
    ... )
    >>> board.describe()["rows"][1]["right"][-3:]
    [False, True, False]
    """

    score: Mapping[str, int]
    news: str
    moves: Sequence[int]
    guessers: Sequence[Guesser]
    title: str
    weights: Mapping[str, float]
    remarks: Sequence[str] = ()

    def __post_init__(self) -> None:
        for guesser in self.guessers:
            if len(guesser.guesses) != len(self.moves):
                raise ValueError(
                    f"{guesser.name!r} has {len(guesser.guesses)} guesses, but it needs one for"
                    f" each of the {len(self.moves)} moves"
                )
        for name, weight in self.weights.items():
            if not 0 <= weight <= 1 + 1e-9:
                raise ValueError(f"the weight of {name!r} is {weight}, but it must be from 0 to 1")

    def _rows(self) -> list[Description]:
        """Rows of equal length, whose last cell is the move to come."""

        def recent(values: Sequence[int]) -> list[str]:
            return ([""] * MOVES_SHOWN + [*map(str, values[-MOVES_SHOWN:])])[-MOVES_SHOWN:]

        moves = [*recent(self.moves), ""]
        rows = [{"name": "you", "colour": None, "cells": moves, "right": [False] * len(moves)}]
        for guesser in self.guessers:
            cells = [*recent(guesser.guesses), guesser.coming]
            right = [bool(move) and move == cell for move, cell in zip(moves, cells, strict=True)]
            rows.append(
                {"name": guesser.name, "colour": guesser.role, "cells": cells, "right": right}
            )
        return rows

    def panels(self) -> list[Panel]:
        """The board as a still draws it."""
        marks, columns = [Labels([-3.5], [0], [self.news], "right", size=1.15)], MOVES_SHOWN + 1
        for line, row in enumerate(rows := self._rows(), start=1):
            ticks = np.flatnonzero(row["right"])
            marks += [
                Labels([-0.3], -line, [row["name"]], "left"),
                Labels(range(columns), -line, row["cells"], "on", row["colour"], 1.4),
                Labels(ticks, -line - 0.45, ["✓"] * len(ticks), "on", row["colour"]),
            ]
        for line, remark in enumerate(self.remarks):
            marks.append(Labels([-3.5], -len(rows) - 1.3 - 0.6 * line, [remark], "right"))
        score = ", ".join(f"{name} {points}" for name, points in self.score.items())
        depth = len(rows) + 1.3 + 0.6 * len(self.remarks)
        bars = Bars(list(self.weights), list(self.weights.values()), role="mixture")
        return [
            Panel(*marks, title=score, xlim=(-3.5, columns), ylim=(-depth, 0.6), axes=False),
            Panel(bars, title=self.title, y="trust", ylim=(0, 1)),
        ]

    def describe(self) -> Description:
        return {
            "score": [[name, int(points)] for name, points in self.score.items()],
            "news": self.news,
            "rows": self._rows(),
            "remarks": list(self.remarks),
            "title": self.title,
            "weights": [[name, float(weight)] for name, weight in self.weights.items()],
        }
