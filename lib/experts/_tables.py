"""Lists, arrays and data frames as arrays of floats."""

from typing import Any

import numpy as np

from lib._core.checks import Floats, Mask, all_true, first_bad, masked
from lib.experts._labels import Names, by_name, columns_of, names_of


def _cell(name: str, position: tuple[Any, ...], columns: Names) -> str:
    where = f"{name}[{', '.join(map(str, position))}]"
    if len(position) < 2:
        return where
    column = position[1] if columns is None else repr(columns[position[1]])
    return f"{where} (row {position[0]}, column {column})"


def require_cells(valid: Mask, values: Floats, name: str, columns: Names, rule: str) -> None:
    """Raise at the first invalid cell, naming its row and column."""
    if not all_true(valid):
        position = first_bad(valid)
        raise ValueError(f"{_cell(name, position, columns)} is {values[position]}, but {rule}")


def read_cells(table: Any, name: str) -> Floats:
    """`table` as floats, with NaN wherever a value is missing. A string is a row of digits."""
    if type(table) is np.ndarray and table.dtype == np.float64:
        return table
    if isinstance(table, str):
        table = list(table)
    try:
        array = np.asarray(table)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths: make them equal") from None
    if array.dtype.kind in "biuf":
        hidden = masked(table, array.ndim) if _may_be_masked(table) else None
        return (
            array.astype(np.float64, copy=False)
            if hidden is None
            else np.where(hidden, np.nan, array)
        )
    if array.dtype.kind in "mM":
        raise TypeError(f"{name} holds dates or durations: convert them to numbers")
    floats = np.empty(array.shape)
    for position, cell in np.ndenumerate(np.asarray(table, dtype=object)):
        try:
            floats[position] = np.nan if str(cell) in ("None", "<NA>") else float(cell)
        except TypeError, ValueError:
            raise TypeError(
                f"{_cell(name, position, columns_of(table))} is {cell!r}, but it must be a "
                "number: correct it, or leave out a column that is not an expert's"
            ) from None
    return floats


def _may_be_masked(table: Any) -> bool:
    """A quick look, which spares a long list of plain rows the full search."""
    return not isinstance(table, list | tuple) or any(hasattr(row, "mask") for row in table)


def read_row(
    advice: Any, columns: Names, N: int, vector: tuple[int, ...] | None, absent: bool
) -> Floats:
    """One round's advice as a table with one row. Each piece has the shape `vector`, if known."""
    if hasattr(advice, "iloc") and advice.ndim == 2:
        if len(advice) != 1:
            raise TypeError("advice is a data frame: pass one row of it, such as advice.iloc[-1]")
        advice = advice.iloc[0]
    row = read_cells(by_name(advice, columns, N, "advice", absent), "the coming round's advice")
    shape = (N, *(row.shape[1:] if vector is None else vector))
    if row.shape != shape:
        raise ValueError(f"advice has shape {row.shape}, but one round's advice has {shape}")
    if not absent and np.count_nonzero(blank := np.isnan(row)):
        raise ValueError(
            f"the advice of {names_of(columns, N)[first_bad(~blank)[0]]!r} for the coming round is "
            "nan, but it must be a finite number: if that expert is absent, play with absent=True"
        )
    return row[None]


def read_experts(table: Any, name: str, absent: bool, columns: Names) -> tuple[Floats, Mask | None]:
    """A table of rounds × experts, and who is present in each round if anyone is ever absent.

    An absent expert's cell is filled from a present one's, so that any loss can score it.
    """
    cells = read_cells(table, name)
    vectors = name == "advice"
    if not 2 <= cells.ndim <= 2 + vectors or 0 in cells.shape[1:]:
        shapes = "rounds × experts" + " or rounds × experts × vector" * vectors
        raise ValueError(
            f"{name} has shape {cells.shape}, but it must be {shapes}, with "
            "at least one expert: a single expert is a table with one column"
        )
    if all_true(np.isfinite(cells)):
        return cells, None
    missing = np.isnan(cells).all(axis=tuple(range(2, cells.ndim)), keepdims=True)
    rule = "it must be a finite number"
    if not absent:
        rule += ": if NaN means that the expert is absent, pass absent=True"
    require_cells(np.isfinite(cells) | (missing & absent), cells, name, columns, rule)
    present: Mask = ~np.reshape(missing, cells.shape[:2])
    anyone = present.any(axis=1)
    if not anyone.all():
        raise ValueError(f"every expert is absent in row {np.argmin(anyone)} of {name}: drop it")
    stand_in = cells[np.arange(len(cells)), present.argmax(axis=1)]
    return np.where(missing, stand_in[:, None], cells), present
