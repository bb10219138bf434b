"""Cells as numbers. The whole table settles whether 1,250 is a little over one."""

import math
import re
from collections.abc import Sequence

import numpy as np

from lib._core.checks import Floats
from lib.tables._columns import TRUTH, Column

SPELLINGS = str.maketrans("−–－．，％\u00a0\u202f\u2009’", "---.,%   '", "£$€¥")


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+|[1-9]\d?(?:[{thousands}]\d\d)+,\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-+]?) *(?=[{decimal}]?\d)(?P<whole>\d*|{grouped})"
        rf"(?:[{decimal}](?P<part>\d*))?(?:[eE](?P<power>[-+]?\d{{1,3}}))? *(?P<percent>%?)"
    )


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
# Most cells are only digits and a mark, which can part thousands only if it stands as in 1,250.
PLAIN = re.compile(r"-?(?:[1-9]\d{0,2}[.,]\d{3}|\d{1,30}(?:([.,])\d+)?)")


def _readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes sense of it."""
    if plain := PLAIN.fullmatch(cell):
        if plain[1]:
            return {plain[1]: float(cell.replace(",", "."))}
        return {
            ".": float(cell.replace(",", "")),
            ",": float(cell.replace(".", "").replace(",", ".")),
        }
    if not cell or cell.lower() in TRUTH:
        return dict.fromkeys(PATTERNS, TRUTH.get(cell.lower(), math.nan))
    text = cell.translate(SPELLINGS).lstrip("'").strip()
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"  # as accountants write it
    values = {}
    for mark, pattern in PATTERNS.items():
        if found := pattern.fullmatch(text):
            whole = re.sub(r"\D", "", found["whole"])
            power = int(found["power"] or 0) - 2 * bool(found["percent"])
            value = float(f"{found['sign']}0{whole}.{found['part'] or 0}e{power}")
            if math.isfinite(value):
                values[mark] = value
    return values


def is_number(cell: str) -> bool:
    return bool(cell and _readings(cell))


def _evident_mark(readings: list[dict[str, float]], cells: list[str], separator: str) -> str | None:
    marks = {next(iter(reading)) for reading in readings if len(reading) == 1}
    if marks:
        return marks.pop() if len(marks) == 1 else None
    if any("," in cell for cell in cells):
        return None
    # Those who write 1.250 for 1250 do not separate by commas, and write 980 with no point.
    all_have_points = all("." in cell for cell in cells if cell)
    return "." if separator == "," or (separator != ";" and all_have_points) else None


def _require_one_scale(column: Column, values: Floats) -> None:
    if "%" in "".join(column.cells):
        for row in np.flatnonzero(np.abs(values) > 1).tolist():
            if "%" not in column.cells[row]:
                raise column.error(row, "among percentages: give all of them a % sign, or none")


def read_numbers(columns: Sequence[Column], decimal: str | None, separator: str) -> Floats:
    """Rows × columns, with NaN for a blank."""
    cells = [cell for column in columns for cell in column.cells]
    known = {cell: _readings(cell) for cell in set(cells)}
    mark = decimal or _evident_mark([*known.values()], [*known], separator)

    def value(column: Column, row: int) -> float:
        reading = known[column.cells[row]]
        if mark in reading:
            return reading[mark]
        if not reading or decimal:
            kind = f"a number with the decimal mark {decimal!r}" if reading else "a number"
            raise column.unsettled(
                row,
                f"but it must be {kind}",
                "correct it, list it in missing=[...] if it means a blank, or leave the column "
                "out with experts=[...]",
                "decimal" if reading else "missing",
            )
        first, *others = reading.values()
        if others and others[0] != first and not math.isnan(first):
            problem = f"which may be {first:g} or {others[0]:g}"
            raise column.unsettled(row, problem, "pass decimal='.' or decimal=','", "decimal")
        return first

    values = np.array(
        [[value(column, row) for row in range(len(column.cells))] for column in columns]
    )
    for column, row in zip(columns, values, strict=True):
        _require_one_scale(column, row)
    return values.T
