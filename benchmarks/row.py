"""A line of the benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: str
    beside: str = ""

    def __str__(self) -> str:
        return f"| {self.what} | {self.ours} | {self.beside} |"


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
