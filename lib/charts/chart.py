"""A figure: panels, a description for those who cannot see it, and a note."""

from collections.abc import Sequence
from typing import Any

from lib.charts.board import Board
from lib.charts.extras import Download, Results
from lib.charts.marks import Description
from lib.charts.panel import Panel
from lib.charts.sketch import sketch
from lib.charts.styles import assign_styles

Bundle = tuple[dict[str, Any], dict[str, Any]]


def _described(panels: Sequence[Panel]) -> list[Description]:
    styles = assign_styles([group for panel in panels for group in panel.look_alikes()])
    return [panel.describe(styles) for panel in panels]


class Chart:
    """One to four panels, side by side as far as there is room.

    ``alt`` says what the picture shows. ``note`` is printed under it, and is the place for its
    numbers. A game's ``board`` comes before the panels, and a ``table`` and a ``download`` after
    the note. A chart draws itself when it is the last expression of a notebook cell.

    >>> from lib.charts import Chart, Line, Panel
    >>> chart = Chart(Panel(Line([1, 2], [3, 5], "rise"), x="t"), alt="A rising line.")
    >>> chart.describe()["panels"][0]["marks"][0]["paths"]
    [{'x': [1.0, 2.0], 'y': [3.0, 5.0]}]
    """

    def __init__(
        self,
        *panels: Panel,
        alt: str,
        note: str = "",
        board: Board | None = None,
        table: Results | None = None,
        download: Download | None = None,
    ) -> None:
        if not 1 <= len(panels) <= 4 or not all(isinstance(panel, Panel) for panel in panels):
            raise TypeError("a Chart holds one to four panels: Chart(Panel(Line(x, y)), alt=...)")
        if not alt.strip():
            raise ValueError("alt is empty, but it must say what the chart shows")
        self.panels, self.alt, self.note = panels, alt, note
        self.board, self.table, self.download = board, table, download

    def describe(self) -> Description:
        """The chart as lists, numbers and strings, ready for JSON."""
        extras = {"board": self.board, "table": self.table, "download": self.download}
        carried = {name: extra.describe() for name, extra in extras.items() if extra}
        if self.board:
            carried["board"]["panels"] = _described(self.board.panels())
        return {"alt": self.alt, "note": self.note, "panels": _described(self.panels), **carried}

    def save(self, path: str) -> None:
        """Write the chart to a file whose ending names the format: .pdf, .svg or .png."""
        from lib.display import still

        still.draw(self.describe()).savefig(path)

    def __repr__(self) -> str:
        return "\n".join(str(part) for part in (self.alt, self.note, self.table) if part).strip()

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        from lib.display import still

        description = self.describe()
        image, details = still.png(description)
        return (
            {"image/png": image, "text/plain": repr(self)},
            {
                "image/png": details,
                "lib": {"kind": "chart", "chart": description},
                "sketch": sketch([*self.panels, *(self.board.panels() if self.board else [])]),
            },
        )
