"""Cells as dates. The whole column settles whether 3/4/2025 is in March."""

import re
from datetime import UTC, datetime

import numpy as np
from numpy.typing import NDArray

from lib.tables._columns import Column

MAX_LENGTH = 80
# What a date with no year gets. It is a leap year that no table holds.
NO_YEAR = datetime(4, 1, 1)
DAY_AND_MONTH = re.compile(
    r"(?:\D*+|[\d:]+:\d\d\D++)"  # a weekday or a time may come first
    r"(\d\d?)([/. -]) ?(\d\d?)(?:\2 ?(\d+))?(?![\d:])"
)
# The usual ways to write a whole date in figures, which dateutil would read twenty times as slowly.
YEAR_LAST = re.compile(r"(\d\d?)([/.-])(\d\d?)\2([12]\d{3})(?: (\d\d?):(\d\d)(?::(\d\d))?)?")
ISO = re.compile(r"(?a)[12]\d{3}-\d\d-\d\d([ T](?!24)\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?)?")
KEEP_ORDER = "pass date=False to take the rows as they stand"


def _day_comes_first(column: Column, stated: bool | None) -> bool:
    forms = {
        row: form for row, cell in enumerate(column.cells) if (form := DAY_AND_MONTH.match(cell))
    }
    day_first = [row for row, form in forms.items() if int(form[1]) > 12]
    month_first = [row for row, form in forms.items() if int(form[3]) > 12]
    if stated is None:
        # Short years that change more often than the first field does may really be days.
        years = {form[4] for form in forms.values() if len(form[4] or "") == 2}
        if day_first and len(years) > len({form[1] for form in forms.values()}):
            raise column.unsettled(
                day_first[0],
                "which may start with its day or its year",
                "pass dayfirst=True, or write years with four digits",
                "dayfirst",
            )
        # Dates with dots are written day first wherever they are usual.
        unclear = [
            row for row, form in forms.items() if form[2] != "." and int(form[1]) != int(form[3])
        ]
        if unclear and not day_first and not month_first:
            raise column.unsettled(
                unclear[0],
                "and no date shows whether the day or the month comes first",
                "pass dayfirst=True or dayfirst=False",
                "dayfirst",
            )
    answer = bool(day_first or not month_first) if stated is None else stated
    if against := month_first if answer else day_first:
        cause = f"dayfirst is {stated}" if stated is not None else "other dates have the day first"
        raise column.error(against[0], f"but {cause}: write all the dates in one order")
    return answer


def _stated_offset(name: str | None, offset: int | None) -> int | None:
    """A zone's bare name is passed over, so that the machine's own zone plays no part."""
    return offset


def _moment(cell: str, dayfirst: bool) -> datetime:
    if ISO.fullmatch(cell):
        return datetime.fromisoformat(cell)
    if found := YEAR_LAST.fullmatch(cell):
        one, _, other, year, hour, minute, second = found.groups("0")
        month, day = (other, one) if dayfirst else (one, other)
        return datetime(int(year), int(month), int(day), int(hour), int(minute), int(second))

    from dateutil import parser

    # dateutil would swap the month and day of 2025/03/04 too.
    swap = dayfirst and bool(DAY_AND_MONTH.match(cell))
    text = cell if len(cell) <= MAX_LENGTH else ""
    return parser.parse(text, default=NO_YEAR, dayfirst=swap, tzinfos=_stated_offset)


def read_dates(column: Column, dayfirst: bool | None) -> NDArray[np.datetime64]:
    """Days, or instants if any has a time. A time with an offset is given in UTC."""
    dayfirst = _day_comes_first(column, dayfirst)
    moments = []
    for row, cell in enumerate(column.cells):
        try:
            moment = _moment(cell, dayfirst)
            moments.append(moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment)
        except ValueError, ArithmeticError:
            problem = "but it must be a date such as 2025-03-04"
            raise column.unsettled(row, problem, f"correct it, or {KEEP_ORDER}", "date") from None
    instants = np.array(moments, dtype="datetime64[us]")
    days = instants.astype("datetime64[D]")
    return days if (days == instants).all() else instants


def has_years(column: Column, dates: NDArray[np.datetime64]) -> bool:
    """Whether the dates have years. They must all have one, or none."""
    given = dates >= np.datetime64(NO_YEAR.replace(year=NO_YEAR.year + 1))
    if given.any() and not given.all():
        raise column.error(int(np.argmin(given)), "with no year, unlike other dates: complete it")
    return bool(given.any())
