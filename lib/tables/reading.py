"""From columns to rounds."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np

from lib._core.tagged import tagged
from lib.tables._columns import LIKE_A_NUMBER, Column, key, named, split
from lib.tables._numbers import read_numbers
from lib.tables._text import text_of
from lib.tables._timeline import find_clock, tells_time, timeline
from lib.tables.table import Table

ROW_NUMBERS = {"", "#", "id", "index", "no", "no.", "row", "unnamed:0"}


def read_table(
    source: Any,
    *,
    outcome: str,
    experts: Sequence[str] | None = None,
    date: str | Sequence[str] | Literal[False] | None = None,
    dayfirst: bool | None = None,
    decimal: Literal[".", ","] | None = None,
    missing: Sequence[str | float] = (),
    skip_unknown: bool = False,
    separator: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a table of up to 5 MB, with a row for each round, and put the rounds in order.

    ``source`` is a path, an open file, bytes, the text of a CSV file, or a data frame. ``outcome``
    and ``experts`` name columns, in any case. The experts are by default all other columns of
    numbers, except dates and row numbers. ``date`` names the column, or columns, that give the
    order. It is found if not given, and ``False`` takes the rows as they stand.

    Titles, notes, empty rows and a row labelled Total are passed over, and 10% is 0.1. What could
    be read in two ways is refused: ``dayfirst`` settles 3/4/2025, and ``decimal`` settles 1,250.
    ``missing`` lists further marks of a blank, such as -999. ``skip_unknown`` leaves out a row
    whose outcome is blank although a later one's is known. ``separator`` is needed only if it is
    not a comma, semicolon, tab or bar, and ``encoding`` if not Unicode or Western Windows.

    >>> from lib.tables import read_table
    >>> text = '''Date;Model;Vendor;Actual
    ... 15/01/2025;12,5;14;
    ... 14/01/2025;11,5;13;12
    ... 13/01/2025;10,5;12;11'''
    >>> table = read_table(text, outcome="actual")
    >>> table
    2 rounds, 2025-01-13 to 2025-01-14. Experts: Model, Vendor.
    >>> table.outcomes, table.coming
    (array([11., 12.]), array([12.5, 14. ]))
    """
    _require_settings(dayfirst, decimal, separator)
    text = text_of(source, encoding)
    columns, separator = split(text, outcome, separator, {str(mark) for mark in _listed(missing)})
    target = named(columns, outcome, "outcome")
    listed = [named(columns, name, "experts") for name in _listed(experts)]
    others = [column for column in columns if column not in (target, *listed)]
    clock = [named(columns, name, "date") for name in _listed(date)]
    if date is None:
        clock = find_clock(others)
    advisers = listed if experts is not None else find_experts(others, clock)
    used = [target, *advisers, *clock]
    _require_distinct(used, advisers, columns)

    values = read_numbers([target, *advisers], decimal, separator)
    numeric_marks = [mark for mark in _listed(missing) if not isinstance(mark, str)]
    values[np.isin(values, numeric_marks)] = np.nan
    # A date with nothing beside it, or a footnote, is no round.
    kept = np.flatnonzero(~np.isnan(values).all(axis=1)).tolist()
    if np.isnan(values[:, 0]).all():
        raise ValueError(f"the column {target.name!r} is blank, so no round has an outcome")
    target, clock = target.rows(kept), [column.rows(kept) for column in clock]
    when = timeline(clock, target.lines, dayfirst, named=date is not None)
    known = ~np.isnan(values[kept, 0][when.order])
    gaps = np.flatnonzero(~known[: np.flatnonzero(known)[-1]])
    if gaps.size and not skip_unknown:
        problem, mend = "but a later round has its outcome", "fill it in, or delete the row"
        raise target.unsettled(when.order[gaps[0]], problem, mend, "skip_unknown")
    order, n = np.delete(when.order, gaps), int(known.sum())
    values = values[kept][order]
    dates = None if when.dates is None else when.dates[order]
    coming = n < len(values)
    names = tuple(column.name for column in advisers)
    return Table(
        advice=tagged(values[:n, 1:], columns=names),
        outcomes=values[:n, 0],
        outcome=target.name,
        experts=names,
        dates=None if dates is None else dates[:n],
        left_out=tuple(column.name for column in others if column.name and column not in used),
        _coming=values[n, 1:] if coming else None,
        _coming_date=dates[n] if coming and dates is not None else None,
        labels=tuple(when.labels[row] for row in order[:n].tolist()),
    )


def _listed(given: Any) -> list[Any]:
    """One value may stand for a list of one."""
    if given is None or given is False:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def find_experts(columns: list[Column], clock: list[Column]) -> list[Column]:
    numeric = (column for column in columns if column.mostly(LIKE_A_NUMBER))
    return [c for c in numeric if not (c in clock or key(c.name) in ROW_NUMBERS or tells_time(c))]


def _require_settings(dayfirst: object, decimal: object, separator: object) -> None:
    if dayfirst not in (None, True, False):
        raise ValueError(f"dayfirst is {dayfirst!r}, but it must be True or False")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal is {decimal!r}, but it must be '.' or ','")
    if separator is not None and not (isinstance(separator, str) and len(separator) == 1):
        raise ValueError(f"separator is {separator!r}, but it must be one character")


def _require_distinct(used: list[Column], advisers: list[Column], columns: list[Column]) -> None:
    if not advisers:
        names = [column.name for column in columns]
        raise ValueError(f"none of the columns {names} holds advice: name some with experts=[...]")
    seen = set()
    for column in used:
        if key(column.name) in seen:
            raise ValueError(
                f"{column.name!r} stands twice among the outcome, the experts and the date: give "
                "each column one name and one part"
            )
        seen.add(key(column.name))
