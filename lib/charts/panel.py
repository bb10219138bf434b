"""A pair of axes and the marks on them."""

from collections.abc import Sequence
from typing import Any

from lib.charts.axis import Axis
from lib.charts.handle import Handle
from lib.charts.marks import Bars, Description, Heatmap, Labels, Line, Mark, Rule
from lib.charts.styles import ROLE_PATTERNS, Series


class Panel:
    """Marks on shared axes. ``x`` and ``y`` name the axes; labelled marks form the legend.

    Positions and limits may be numbers or dates. ``axes=False`` hides both axes, for a diagram.
    In an explorable, the reader can drag each of the ``handles``.
    """

    def __init__(
        self,
        *marks: Mark,
        x: str = "",
        y: str = "",
        title: str = "",
        xlog: bool = False,
        ylog: bool = False,
        xlim: tuple[float, float] | None = None,
        ylim: tuple[float, float] | None = None,
        axes: bool = True,
        handles: Sequence[Handle] = (),
    ) -> None:
        for name, text in {"x": x, "y": y, "title": title}.items():
            if not isinstance(text, str):
                raise TypeError(
                    f"a Panel's {name} is a label, so it must be a string, not"
                    f" {type(text).__name__}: data go in a mark, as in Panel(Line(x, y))"
                )
        for mark in marks:
            if not isinstance(mark, Mark):
                raise TypeError(f"a Panel holds marks such as Line, not {type(mark).__name__}")
            if mark.role is not None and mark.role not in ROLE_PATTERNS:
                raise ValueError(f"role is {mark.role!r}, but the roles are {list(ROLE_PATTERNS)}")
        self.marks, self.title, self.axes, self.handles = marks, title, axes, handles
        self._x, self._y = (x, xlog, xlim), (y, ylog, ylim)

    def look_alikes(self) -> list[list[Series]]:
        """The series in groups whose members only a dash or a shape can tell apart."""
        groups: dict[type, list[Series]] = {}
        for mark in self.marks:
            if not isinstance(mark, Heatmap | Labels):
                kind = Line if isinstance(mark, Rule) else type(mark)
                groups.setdefault(kind, []).append((mark.label, mark.role))
        return list(groups.values())

    def describe(self, styles: dict[Series, dict[str, Any]]) -> Description:
        x_axis, y_axis = Axis(*self._x), Axis(*self._y)
        bars = [mark for mark in self.marks if isinstance(mark, Bars)]
        marks = []
        for mark in self.marks:
            if isinstance(mark, Bars):
                drawn = mark.describe(x_axis, y_axis, bars.index(mark), len(bars))
            else:
                drawn = mark.describe(x_axis, y_axis)
            if isinstance(mark, Heatmap | Labels):
                style = {"colour": mark.role}
            else:
                style = styles[mark.label, mark.role]
            marks.append({**drawn, **style, "label": mark.label})
        # The legend lists each label once, by the position of its first mark.
        legend: dict[str, int] = {}
        for position, drawn in enumerate(marks):
            if drawn["label"] and drawn["kind"] != "heatmap":
                legend.setdefault(drawn["label"], position)
        return {
            "title": self.title,
            "axes": self.axes,
            "x": x_axis.describe(),
            "y": y_axis.describe(),
            "marks": marks,
            "legend": list(legend.values()),
            **({"handles": [handle.describe() for handle in self.handles]} if self.handles else {}),
        }
