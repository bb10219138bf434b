"""Controls that offer a list of values."""

import math
import operator
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import numpy as np

from lib.explore.control import Control


def _tidy(value: Any) -> Any:
    """Rounding turns the 0.30000000000000004 of np.arange into the 0.3 that was meant."""
    value = value.item() if isinstance(value, np.number | np.bool | np.str_) else value
    return float(f"{value:.12g}") if isinstance(value, float) else value


def _number_name(number: float, separator: str) -> str:
    if isinstance(number, float) and not math.isfinite(number):
        return str(number).replace("inf", "∞").replace("-", "−")
    style = f"{separator}f" if number == 0 or 1e-6 <= abs(number) < 1e15 else "e"
    return format(Decimal(str(number)).normalize(), style).replace("e+", "e").replace("-", "−")


class Choice(Control):
    """A menu of names, numbers or other values. It starts at ``value``, or else at the first.

    >>> import numpy as np
    >>> from lib.explore import Choice
    >>> Choice("Rate", [0.5, np.int64(2), np.inf]).names
    ['0.5', '2', '∞']
    """

    _thousands = ""

    def __init__(self, label: str, options: Iterable[Any], value: Any = None) -> None:
        self.options = list(options)
        if not self.options:
            raise ValueError(f"{label!r} has no options")
        # A page knows an option only by its name, so no two may share one.
        self.names: list[str] = []
        for place, name in enumerate(map(self._name, self.options), start=1):
            self.names.append(f"{name} ({place})" if name in self.names else name)
        super().__init__(label, self.options[0])
        if value is not None:
            self.value = self.read(value)

    def _name(self, option: Any) -> str:
        if type(option := _tidy(option)) in (int, float):
            return _number_name(option, self._thousands)
        return getattr(option, "__name__", None) or str(option)

    def position(self, value: Any) -> int:
        """Where a value stands among the options."""
        for same in (operator.is_, lambda a, b: np.array_equal(_tidy(a), _tidy(b))):
            for place, option in enumerate(self.options):
                if same(option, value):
                    return place
        raise ValueError(f"{self.label!r} is set to {value!r}, which is not one of its options")

    def read(self, value: Any) -> Any:
        return self.options[self.position(value)]

    def meant_by(self, value: Any) -> Any:
        return dict(zip(self.names, self.options, strict=True)).get(value, value)

    def first_moves(self) -> list[Any]:
        start = self.position(self.value)
        nearest = sorted(range(len(self.options)), key=lambda stop: abs(stop - start))
        return [self.names[stop] for stop in nearest[1:]]

    def describe(self) -> dict[str, Any]:
        start = self.names[self.position(self.value)]
        kind = type(self).__name__.lower()
        return {"kind": kind, "label": self.label, "options": self.names, "value": start}


class Slider(Choice):
    """A slider that stops at each of the given numbers, which need not be evenly spaced.

    With ``play``, it has a button that goes through the stops in order. That takes about so many
    ``seconds``, or longer if the charts are slow to compute: none is skipped.
    """

    _thousands = ","

    def __init__(
        self,
        label: str,
        options: Iterable[float],
        value: float | None = None,
        *,
        play: bool = False,
        seconds: float = 10,
    ) -> None:
        stops = [
            _tidy(stop if isinstance(stop, int | np.integer) else float(stop)) for stop in options
        ]
        if not all(map(math.isfinite, stops)):
            raise ValueError(f"the stops of {label!r} must be finite numbers: use a Choice")
        if not seconds > 0:
            raise ValueError(f"seconds is {seconds!r}, but Play on {label!r} needs some time")
        super().__init__(label, stops, value)
        self.play = play
        self.seconds_per_stop = min(max(seconds / len(stops), 0.12), 0.8)

    def describe(self) -> dict[str, Any]:
        pace = {"secondsPerStop": self.seconds_per_stop} if self.play else {}
        return {**super().describe(), **pace}
