"""Exercises that are answered by a function."""

import copy
import inspect
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lib.exercises.borrowing import calls_to_lib
from lib.exercises.verdict import BITS_FOR_NATS, Verdict

type Function = Callable[..., Any]


def _call(function: Function, case: Sequence[Any]) -> Any:
    # Copies keep an answer that changes its arguments from spoiling the next attempt.
    with np.errstate(all="ignore"):
        return function(*copy.deepcopy(case))


def _agree(result: Any, expected: Any) -> bool:
    if isinstance(expected, str):
        return isinstance(result, str) and result == expected
    try:
        result, expected = np.asarray(result, dtype=float), np.asarray(expected, dtype=float)
    except TypeError, ValueError, OverflowError:
        return False
    return result.shape == expected.shape and np.allclose(result, expected, rtol=1e-6, atol=1e-9)


def _show(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.7g}"
    if inspect.isfunction(value):
        return value.__name__
    if not isinstance(value, np.ndarray | np.generic | list | tuple):
        return text if len(text := repr(value)) <= 120 else f"{text[:117]}..."
    if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
        return _show(value.item())
    if len(items := list(value)) > 8:  # type: ignore[arg-type]
        return f"[{_show(items[:3])[1:-1]}, ... {len(items) - 5} more ..., {_show(items[-2:])[1:]}"
    return f"[{', '.join(map(_show, items))}]"


class Code:
    """An answer that is a function, which must agree with ``reference`` on every case.

    A case is a tuple of arguments. ``mistakes`` maps a remark to a wrong function: an answer
    that behaves like it gets the remark. Bits for nats are recognised without being listed.
    An answer may use what it is handed, but may not call ``lib`` itself unless ``uses_lib`` is set.

    >>> from lib.exercises import Code
    >>> exercise = Code("double", lambda x: 2 * x, [(2,), (3,)], {"That squares.": lambda x: x * x})
    >>> exercise.check(lambda x: x + x).correct
    True
    >>> exercise.check(lambda x: x**2)
    ✗ double(3) returned 9, but 6 was expected.
    That squares.
    """

    def __init__(
        self,
        name: str,
        reference: Function,
        cases: Sequence[tuple[Any, ...]],
        mistakes: Mapping[str, Function] | None = None,
        *,
        uses_lib: bool = False,
    ) -> None:
        if not cases or not all(isinstance(case, tuple) for case in cases):
            raise TypeError("cases must be a list of tuples of arguments, such as [(1,), (2,)]")
        self.name, self.cases, self.mistakes = name, cases, dict(mistakes or {})
        self.uses_lib = uses_lib
        self._expected = [_call(reference, case) for case in cases]

    def check(self, function: Function) -> Verdict:
        """Judge a function by the first case on which it fails."""
        borrowed = []
        for case, expected in zip(self.cases, self._expected, strict=True):
            call = f"{self.name}({', '.join(map(_show, case))})"
            try:
                with calls_to_lib(case, _call.__code__) as calls:
                    result = _call(function, case)
                borrowed += calls
            except Exception as error:
                trace = reader_traceback(error)
                return Verdict(False, f"{call} should give {_show(expected)}, but failed.\n{trace}")
            if not _agree(result, expected):
                failure = f"{call} returned {_show(result)}, but {_show(expected)} was expected."
                return Verdict(False, f"{failure}\n{self._remark(case, result, expected)}".strip())
        if borrowed and not self.uses_lib:
            source = f"The results are right, but they come from lib ({borrowed[0]})."
            return Verdict(False, f"{source} Work them out yourself, with Python and NumPy.")
        return Verdict(True, f"Right in all {len(self.cases)} cases.")

    def _remark(self, case: Sequence[Any], result: Any, expected: Any) -> str:
        if result is None or result is Ellipsis:
            return "The function does not return an answer yet."
        for remark, mistake in self.mistakes.items():
            try:
                wrong = _call(mistake, case)
            except ArithmeticError, ValueError:
                continue  # this mistake would have failed in another way
            if _agree(result, wrong) or _show(result) == _show(wrong):
                return remark
        if not isinstance(expected, str) and _agree(result, np.divide(expected, np.log(2))):
            return BITS_FOR_NATS
        return ""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        prompt = f"Complete {self.name} in the next cell, and run it."
        return {"text/plain": prompt}, {"lib": {"kind": "exercise"}}


def reader_traceback(error: BaseException) -> str:
    """The traceback from the reader's own code down, without the checker that called it."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals.get("__name__", "").startswith("lib."):
        trace = trace.tb_next
    return "".join(traceback.format_exception(type(error), error, trace, limit=12)).strip()
