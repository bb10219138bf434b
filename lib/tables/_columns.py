"""The text of a table as named columns, without its title, notes and totals."""

import contextlib
import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from lib.tables._errors import UnsettledError
from lib.tables._text import require_small

# In order of preference: a comma is the likeliest to be part of a name.
SEPARATORS = "\t;|,"
MAX_TITLE_LINES = 100
BLANKS = {"", "-", "--", "–", "—", ".", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"}
TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
SUMMARY = re.compile(r"(grand |sub-?)?(total|sum|average|mean)s?:?", re.IGNORECASE)
COMMENT = re.compile(r"#(\s|$)")
LIKE_A_NUMBER = re.compile(r"[-−–+(£$€¥ ']*[.,]?\d")


def key(name: object) -> str:
    """What is left of a name without its case and spacing."""
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", str(name)).casefold())


@dataclass(frozen=True, eq=False)
class Column:
    """Its cells are stripped, and a blank is the empty string."""

    name: str
    cells: list[str]
    lines: list[int]
    _verdicts: dict[re.Pattern[str], bool] = field(default_factory=dict)

    def error(self, row: int, problem: str) -> ValueError:
        cell = repr(self.cells[row][:60]) if self.cells[row] else "blank"
        return ValueError(f"line {self.lines[row]}, column {self.name!r}, is {cell}, {problem}")

    def unsettled(self, row: int, problem: str, mend: str, setting: str) -> UnsettledError:
        return UnsettledError(str(self.error(row, problem)), mend, setting)

    def rows(self, kept: list[int]) -> Column:
        return Column(self.name, [self.cells[i] for i in kept], [self.lines[i] for i in kept])

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        """Whether at least half of the cells that are filled match. It stops once that is clear."""
        if pattern not in self._verdicts:
            filled = list(filter(None, self.cells))
            half = (len(filled) + 1) // 2
            found = sum(map(bool, map(pattern.match, filled[: half + 1])))
            if 0 < found < half:
                found += sum(map(bool, map(pattern.match, filled[half + 1 :])))
            self._verdicts[pattern] = found >= max(half, 1)
        return self._verdicts[pattern]


def named(columns: list[Column], name: object, argument: str) -> Column:
    found = [column for column in columns if key(column.name) == key(name)]
    if len(found) != 1:
        count = "several columns have" if found else "no column has"
        names = [column.name for column in columns]
        raise ValueError(f"{argument} names {name!r}, but {count} that name: the header is {names}")
    return found[0]


def _openings(lines: list[str], separator: str | None) -> Iterator[tuple[int, str, list[str]]]:
    """The position, separator and cells of each line that could be the header."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    for position, line in enumerate(lines[:MAX_TITLE_LINES]):
        if marks := set(line) & set(separator or SEPARATORS):
            with contextlib.suppress(csv.Error):
                mark = (
                    sniffer.sniff(line[:500], SEPARATORS).delimiter
                    if len(marks) > 1
                    else marks.pop()
                )
                cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
                yield position, mark, cells


def _guess_header(lines: list[str], separator: str | None) -> tuple[int, str]:
    """The first line with most names that stand over numbers, and fewest over nothing."""
    candidates = []
    for position, mark, cells in _openings(lines, separator):
        names = {at for at, cell in enumerate(cells) if _is_name(cell.strip())}
        if not names:
            continue
        with contextlib.suppress(csv.Error):
            below = csv.reader(lines[position + 1 :][:MAX_TITLE_LINES], delimiter=mark)
            filled = [(at, cell.strip()) for row in below for at, cell in enumerate(row)]
            if fitting := names & {at for at, cell in filled if _is_value(cell)}:
                score = len(fitting) - len(names - {at for at, _ in filled})
                # A title that has commas in it is given away by the gap below it.
                gap = not lines[position + 1].strip(f"{mark} \r\n")
                candidates.append((gap - score, gap, position, mark))
    if not candidates:
        raise ValueError(
            "no line of names has numbers under it: save the table as CSV, with a first line such "
            "as date,actual,model,vendor"
        )
    return min(candidates)[2:]


def _find_header(lines: list[str], outcome: str, separator: str | None) -> tuple[int, str]:
    """The position and separator of the widest line that names the outcome. A title may too."""
    candidates = [
        (-sum(map(bool, names)), position, mark)
        for position, mark, names in _openings(lines, separator)
        if key(outcome) in (key(name.lstrip("# ")) for name in names)
    ]
    if not candidates:
        start = [line.strip()[:200] for line in lines[:MAX_TITLE_LINES] if line.strip()][:3]
        raise ValueError(
            f"outcome names {outcome!r}, but no header has that name beside another. The table "
            f"starts {start}: correct the name, or pass separator= or encoding="
        )
    return min(candidates)[1:]


def _is_value(cell: str) -> bool:
    return bool(LIKE_A_NUMBER.match(cell)) or cell.lower() in TRUTH


def _is_name(cell: str) -> bool:
    return cell.casefold() not in BLANKS and not _is_value(cell)


def _is_round(cells: list[str]) -> bool:
    """Notes, rows of units and repeated headers hold no numbers, and a total says what it is."""
    first = next(filter(None, cells), "")
    return not (SUMMARY.fullmatch(first) or COMMENT.match(first)) and any(map(_is_value, cells))


def split(
    text: str, outcome: str | None, separator: str | None, missing: set[str]
) -> tuple[list[Column], str]:
    """The columns, and the separator between them."""
    lines = io.StringIO(text, newline="").readlines()
    start, separator = (
        _guess_header(lines, separator)
        if outcome is None
        else _find_header(lines, outcome, separator)
    )
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    blanks = BLANKS | {mark.strip().casefold() for mark in missing}
    rows, places, line = [], [], start + 1
    try:
        names = [" ".join(name.split()) for name in next(reader)]
        names[0] = names[0].removeprefix("# ")
        line = start + reader.line_num + 1
        for row in reader:
            cells = ["" if cell.casefold() in blanks else cell for cell in map(str.strip, row)]
            if _is_round(cells):
                if any(cells[len(names) :]):
                    raise ValueError(
                        f"line {line} has {len(cells)} cells, but the header has {len(names)}: "
                        f"name every column, and put quotes round a cell that holds {separator!r}"
                    )
                rows.append(cells + [""] * (len(names) - len(cells)))
                places.append(line)
                require_small(len(rows) * len(names))
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line} is not valid CSV ({error}): check its quotes") from None
    if not rows:
        raise ValueError(f"no row of numbers follows the header on line {start + 1}")
    columns = [Column(name, [row[at] for row in rows], places) for at, name in enumerate(names)]
    return columns, separator
