"""Which columns tell the time, and the order of rows that they give."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.tables._columns import Column
from lib.tables._dates import KEEP_ORDER, has_years, read_dates
from lib.tables._errors import UnsettledError
from lib.tables._numbers import is_number, read_numbers

MONTH = (
    "(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])"
)
LIKE_A_DATE = re.compile(
    rf"(\w+,? )?\d{{1,4}}(/\d|-\d|\. ?\d\d?\. ?\d)|(?=.{{,30}}\d).{{,20}}{MONTH}"
    r"|.{,20}[^\d\s.,+−$£€'-][ .,-]*(19|20)\d\d\b|(19|20)\d\d[ -]?[qwm]\d"
    r"|(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d$",
    re.IGNORECASE,
)
LIKE_A_TIME = re.compile(r"\d\d?:\d\d(:[\d.]+)? ?([ap]m)?$", re.IGNORECASE)
DATE_NAME = re.compile(r"(.*[ _])?(date|datetime|timestamp|datum|fecha)([ _].*)?", re.IGNORECASE)
# From the longest unit to the shortest.
COUNTERS = (
    "year",
    "quarter",
    "month",
    "week",
    "day",
    "hour",
    "period",
    "round",
    "step",
    "time",
    "t",
)


@dataclass(frozen=True)
class Timeline:
    """The rows in order, with the date and the description of each row as it stands."""

    order: NDArray[np.intp]
    dates: NDArray[Any] | None
    labels: list[str]


def _is_counter(column: Column) -> bool:
    """Whether it holds plain numbers. Eight digits in a row are a date."""
    return all(is_number(cell) and not re.fullmatch(r"\d{8}", cell) for cell in column.cells)


def _joined(columns: list[Column]) -> Column:
    cells = list(map(" ".join, zip(*(column.cells for column in columns), strict=True)))
    return Column(" and ".join(column.name for column in columns), cells, columns[0].lines)


def tells_time(column: Column) -> bool:
    """Whether a column is no expert's. A column called week may hold the mean of a week."""
    if DATE_NAME.fullmatch(column.name) or column.mostly(LIKE_A_DATE) or column.mostly(LIKE_A_TIME):
        return any(column.cells)
    name, cells = column.name.lower(), [cell for cell in column.cells if cell]
    counts = is_number if name in ("time", "t") else str.isdecimal
    return name in COUNTERS and bool(cells) and all(map(counts, cells))


def find_clock(columns: list[Column]) -> list[Column]:
    """The columns that order the rounds, when the reader has named none."""
    found = [column for column in columns if tells_time(column)]
    times = [column for column in found if column.mostly(LIKE_A_TIME)][:1]
    dated = [c for c in found if DATE_NAME.fullmatch(c.name) or c.mostly(LIKE_A_DATE)]
    dated = [column for column in dated if not column.mostly(LIKE_A_TIME)]
    dated = [column for column in dated if column.name.lower() == "date"] or dated
    if len(dated) > 1:
        names = [column.name for column in dated]
        mend = "name the one to go by with date="
        raise UnsettledError(f"the columns {names} all hold dates", mend, "date")
    if dated or times:
        hours = [column for column in found if column.name.lower() in ("hour", "period", "time")]
        return dated + (times or [column for column in hours if column not in dated][:1])
    return sorted(found, key=lambda column: COUNTERS.index(column.name.lower()))


def timeline(clock: list[Column], lines: list[int], dayfirst: bool | None, named: bool) -> Timeline:
    """`named` says that the reader chose these columns, so they may shuffle the rows."""
    as_given = np.arange(len(lines))
    if not clock:
        return Timeline(as_given, None, [f"line {line}" for line in lines])
    for column in clock:
        if "" in column.cells:
            problem, mend = "but every round needs its date", f"fill it in, or {KEEP_ORDER}"
            raise column.unsettled(column.cells.index(""), problem, mend, "date")
    counters = [column for column in clock if _is_counter(column)]
    written = [column for column in clock if column not in counters]
    keys: list[NDArray[Any]] = list(read_numbers(counters, None, ",").T) if counters else []
    joined = _joined(clock)
    labels, dates = joined.cells, keys[0] if len(keys) == 1 else None
    # Weeks 52, 1, 2 must not become 1, 2, 52, nor December follow January.
    trusted, allowed = named, [as_given, as_given[::-1]]
    if written:
        moments = read_dates(_joined(written), dayfirst)
        keys.insert(0, moments)
        trusted, allowed = has_years(joined, moments), [as_given]
        dates = moments if trusted else None
        if trusted and not counters:
            labels = [text.removesuffix(".000000") for text in moments.astype(str).tolist()]
    order = np.lexsort(keys[::-1])
    repeats = np.flatnonzero(np.all([key[order[1:]] == key[order[:-1]] for key in keys], axis=0))
    if repeats.size:
        first, second = order[repeats[0] : repeats[0] + 2]
        mend = f"keep one row for each date, or {KEEP_ORDER}"
        raise joined.unsettled(second, f"as on line {lines[first]}", mend, "date")
    if not trusted and not any((order == rows).all() for rows in allowed):
        mend = f"pass date={clock[0].name!r} to sort by it" if len(allowed) > 1 else "add the years"
        row = int(np.argmax(order != as_given))
        raise joined.unsettled(row, "out of order", f"{mend}, or {KEEP_ORDER}", "date")
    return Timeline(order, dates, labels)
