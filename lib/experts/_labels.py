"""The names of the experts and the dates of the rounds. Frames are known by their attributes."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from lib._core.checks import Mask, first_bad
from lib.experts._record import Ledger

type Names = tuple[str, ...] | None

YEAR_FIRST = re.compile(r"\d{4}[-/.]\d\d?([-/.]\d\d?[\d :T]*)?")
YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}[\d :]*")


def columns_of(table: Any) -> Names:
    """The column names of a data frame."""
    return tuple(map(str, table.columns)) if hasattr(table, "columns") else None


def index_of(table: Any) -> Any:
    """The row labels of a data frame or series. A list's `index` is a method, and is not one."""
    index = getattr(table, "index", None)
    return index if hasattr(index, "equals") else None


def names_of(columns: Names, N: int) -> tuple[str, ...]:
    """The column names, or else "expert 1", "expert 2", …."""
    return columns or tuple(f"expert {i + 1}" for i in range(N))


def require_aligned(advice: Any, outcomes: Any) -> None:
    """Refuse to pair rows by position when their labels say otherwise."""
    ours, theirs = index_of(advice), index_of(outcomes)
    if ours is None or theirs is None or ours.equals(theirs):
        return
    for row, (one, other) in enumerate(zip(ours, theirs, strict=True)):
        if one != other:
            raise ValueError(
                f"row {row} is labelled {one} in advice but {other} in outcomes: pass "
                "outcomes.loc[advice.index], or outcomes.to_numpy() to pair them by position"
            )


def require_date_order(index: Any, name: str) -> None:
    """Refuse rows whose labels are dates that do not rise, since they would leak the future."""
    if index is not None and not (rising := _rising(index)).all():
        (row,) = first_bad(rising)
        raise ValueError(
            f"{name} has the date {index[row + 1]} after {index[row]}, but the dates must rise: "
            "sort the rows by date, and keep one row for each"
        )


def _rising(index: Any) -> Mask:
    """Whether each label comes after the one before. True if the labels are not dates."""
    kind = getattr(getattr(index, "dtype", None), "kind", "O")
    if kind in "mM":
        return np.asarray(index[1:] > index[:-1])
    readings = _readings(list(index)) if kind == "O" else []
    orders = [np.array([a < b for a, b in pairwise(dates)], dtype=bool) for dates in readings]
    return max(orders, key=np.count_nonzero, default=np.ones(0, dtype=bool))


def _readings(labels: list[Any]) -> list[list[Any]]:
    """Each way to read the labels as dates. Text such as 3/4/2025 has two."""
    dates = (datetime.date, np.datetime64)
    if all(isinstance(label, dates) or hasattr(label, "to_timestamp") for label in labels):
        return [labels]
    texts = [str(label) for label in labels]
    parts = [[int(part) for part in re.findall(r"\d+", text)] for text in texts]
    if all(map(YEAR_FIRST.fullmatch, texts)):
        return [parts]
    if all(map(YEAR_LAST.fullmatch, texts)):
        return [[[p[2], p[month], p[1 - month], *p[3:]] for p in parts] for month in (0, 1)]
    return []


def by_name(row: Any, columns: Names, N: int, name: str, absent: bool = False) -> Any:
    """One entry for each expert, in order, from a dict or a series. Other rows are left alone.

    Other labels, such as the outcome's, are passed over. A missing expert is None if that is
    allowed, unless a stray label could be a misspelling.
    """
    if not hasattr(row, "items") or not (isinstance(row, Mapping) or columns):
        return row
    names, pairs = names_of(columns, N), [(str(label), value) for label, value in row.items()]
    if tuple(label for label, _ in pairs) == names:
        return [value for _, value in pairs]
    given = dict(pairs)
    if len(given) < len(pairs) or len(set(names)) < N:
        raise ValueError(f"{name} cannot be matched by repeated labels: give it in order, {names}")
    missing = [expert for expert in names if expert not in given]
    if missing and not (absent and given.keys() <= set(names)):
        raise ValueError(f"{name} is labelled {list(given)}, which lacks {missing}: add them")
    return [given.get(expert) for expert in names]


@dataclass(frozen=True, eq=False)
class RowLabels:
    """A frame's index, and the labels of the rows that have been added to it one at a time."""

    first: Any
    later: Ledger | None = None

    def plus(self, row: Any) -> RowLabels | None:
        """With this row's label, which a series has as its name. None if it has no label."""
        label = row.index[0] if hasattr(row, "columns") else getattr(row, "name", None)
        if label is None:
            return None
        earlier = self.first if self.later is None else self.later.last()["label"]
        require_date_order([*earlier[-1:], label], "advice")
        more = {"label": np.fromiter([label], object)}
        return RowLabels(
            self.first, Ledger((more,)) if self.later is None else self.later.plus(more)
        )

    def whole(self) -> Any:
        if self.later is None:
            return self.first
        return self.first.append(self.first[:0].reindex(self.later.whole()["label"].tolist())[0])
