"""Checks on arguments. Each error names the argument, the position and the mend."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib._core.labels import by_symbol, labels, require_same_labels

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Mask = NDArray[np.bool_]

# Wide enough for sums of doubles, too narrow for probabilities typed as 0.33.
SUM_TOLERANCE = 1e-9

# The largest array that a size given as an argument may ask for: 800 MB of doubles.
MOST_NUMBERS = 10**8

# The most rounds of a job whose time grows as their square.
MOST_QUADRATIC = 50_000


def all_true(valid: Any) -> bool:
    """`np.all`, at a quarter of its cost on the short rows that one round brings."""
    valid = np.asarray(valid)
    return bool(np.count_nonzero(valid) == valid.size)


def first_bad(valid: Any) -> tuple[int, ...]:
    """The position of the first false entry, row by row."""
    return tuple(map(int, np.unravel_index(np.argmin(valid), np.shape(valid))))


def require(valid: Any, values: NDArray[Any], name: str, rule: str) -> None:
    """Raise at the first entry of `values` where `valid` is false."""
    if not all_true(valid):
        index = first_bad(valid)
        position = f"[{', '.join(map(str, index))}]" if index else ""
        raise ValueError(f"{name}{position} is {values[index]}, but {rule}")


def numbers(value: Any, name: str, *, ndim: int | None = None, infinite: bool = False) -> Floats:
    """`value` as an array of floats, none NaN, and none infinite unless that is allowed."""
    # NumPy would drop an imaginary part, or count the days since 1970.
    if getattr(getattr(value, "dtype", None), "kind", "") in ("c", "m", "M"):
        raise TypeError(f"{name} holds {value.dtype} values: convert them to real numbers")
    try:
        array = np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must be numbers, in rows of equal length: {error}") from None
    if (hidden := masked(value, array.ndim)) is not None:
        rule = "every number is needed: fill it in or leave it out"
        require(~hidden, np.broadcast_to("masked", array.shape), name, rule)
    if ndim is not None and array.ndim != ndim:
        wanted = ["one number", "a flat list of numbers", "a table of numbers"][ndim]
        raise ValueError(f"{name} must be {wanted}, but it has shape {array.shape}")
    if infinite:
        require(~np.isnan(array), array, name, "it must be a number")
    else:
        require(np.isfinite(array), array, name, "it must be a finite number")
    return array


def masked(value: Any, ndim: int) -> Mask | None:
    """Where a masked array, or a list of them, hides its entries. None if there is no mask."""
    if isinstance(value, np.ndarray):
        return np.ma.getmaskarray(value) if hasattr(value, "mask") else None
    if ndim < 2 or not isinstance(value, list | tuple):
        return None
    rows = [masked(row, ndim - 1) for row in value]
    found = next((row for row in rows if row is not None), None)
    if found is None:
        return None
    return np.array([np.zeros_like(found) if row is None else row for row in rows])


def symbols(values: Floats, size: int, name: str) -> NDArray[np.intp]:
    """`values` as indices into an alphabet of the given size."""
    valid = (values >= 0) & (values < size) & (values == np.floor(values))
    if not valid.all():
        shown = values.astype(object)
        index = first_bad(valid)
        shown[index] = f"{values[index]:.15g}"
        require(valid, shown, name, f"it must be a whole number from 0 to {size - 1}")
    return values.astype(np.intp)


def probabilities(value: Any, name: str, *, ndim: int | None = None) -> Floats:
    """Numbers in [0, 1]."""
    array = numbers(value, name, ndim=ndim)
    require((array >= 0) & (array <= 1), array, name, "a probability must lie in [0, 1]")
    return array


def distributions(value: Any, name: str, *, ndim: int | None = None) -> Floats:
    """The :func:`shares` of the symbols. Labels along the last axis say which symbol is which."""
    return shares(by_symbol(value, name), name, ndim=ndim)


def shares(value: Any, name: str, *, ndim: int | None = None) -> Floats:
    """Non-negative numbers that sum to one along the last axis, in the order they stand."""
    array = numbers(value, name, ndim=ndim)
    if array.ndim == 0:
        raise ValueError(f"{name} must list one probability for each outcome, not a lone number")
    require(array >= 0, array, name, "a probability cannot be negative")
    sums = np.asarray(array.sum(axis=-1))
    error = np.abs(sums - 1)
    if (error <= SUM_TOLERANCE).all():
        return array
    mend = "it must be 1: divide by the sum"
    require(error <= _sum_tolerance(value), sums, f"the sum of {name}", mend)
    return array / sums[..., None]


def two_distributions(p: Any, q: Any) -> tuple[Floats, Floats]:
    """Distributions on one alphabet, to be compared entry by entry."""
    # Any labels will do, if both have the same.
    if not labels(p) or labels(p) != labels(q):
        p, q = by_symbol(p, "p"), by_symbol(q, "q")
    require_same_labels(p=p, q=q)
    p, q = shares(p, "p"), shares(q, "q")
    if p.shape[-1] != q.shape[-1]:
        raise ValueError(
            f"p has shape {p.shape} and q has shape {q.shape}, but the last axis lists the "
            "outcomes: make them agree"
        )
    require_shapes({"p": p.shape, "q": q.shape})
    return p, q


def _sum_tolerance(value: Any) -> float:
    """How far from 1 the rounding of this type of number can carry a sum of probabilities."""
    dtype = np.asarray(value).dtype
    if dtype == np.float16:
        return 2e-3
    # Single precision is often widened on the way here, as by .tolist().
    wide = np.asarray(value, dtype=np.float64)
    with np.errstate(over="ignore"):
        return 2e-6 if (wide.astype(np.float32) == wide).all() else SUM_TOLERANCE


def amounts(**arguments: Any) -> list[Floats]:
    """Finite, non-negative arrays of one shape."""
    arrays = {name: numbers(value, name) for name, value in arguments.items()}
    for name, array in arrays.items():
        require(array >= 0, array, name, "it cannot be negative")
    require_same_labels(**arguments)
    require_broadcast(**arrays)
    return list(np.broadcast_arrays(*arrays.values()))


def require_broadcast(**arguments: Any) -> None:
    """Raise unless these arrays of numbers can be combined entry by entry."""
    shapes = {name: numbers(value, name, infinite=True).shape for name, value in arguments.items()}
    require_same_labels(**arguments)
    require_shapes(shapes)


def require_shapes(shapes: dict[str, tuple[int, ...]]) -> None:
    """Raise unless these named shapes broadcast."""
    try:
        np.broadcast_shapes(*shapes.values())
    except ValueError:
        found = " and ".join(f"{name} has shape {shape}" for name, shape in shapes.items() if shape)
        raise ValueError(f"{found}, but their shapes must match or broadcast") from None


def require_function(value: Any, name: str, of: str) -> None:
    """Raise unless `value` can be called. `of` says what it will be given."""
    if not callable(value):
        raise TypeError(f"{name} must be a function of {of}, not {value!r}")


def require_size(size: int, name: str, most: int = MOST_NUMBERS, mend: str = "lower it") -> None:
    """Refuse a job that is too large, before any of it is done."""
    if size > most:
        raise ValueError(f"{name} is {size:,}, but the limit is {most:,}: {mend}")


def whole_number(value: Any, name: str, *, least: int = 0) -> int:
    """An integer that is at least `least`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, such as 1000, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} is {number}, but it must be at least {least}")
    return number
