"""A panel's legend, laid out by arithmetic. matplotlib's own took a quarter of a redraw."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from lib.charts.marks import Description
from lib.display import fonts
from lib.display.style import LETTER, TEXT_LINE

# In inches: a sample of the mark, the gap before its name, and the gap after that.
SAMPLE_WIDTH, SAMPLE_HEIGHT, GAP, BETWEEN = 0.325, 0.088, 0.05, 0.125


def lines(panel: Description, width: float) -> int:
    """The lines that the legend fills, in a panel so many inches wide."""
    longest = max((len(panel["marks"][entry]["label"]) for entry in panel["legend"]), default=0)
    columns = max(1, int((width - 0.2) / (SAMPLE_WIDTH + GAP + BETWEEN + LETTER * longest)))
    return math.ceil(len(panel["legend"]) / columns)


def draw(
    figure: Figure, panel: Description, marks: Sequence[Any], left: float, top: float, width: float
) -> None:
    """`marks` holds the artist of each of the panel's marks."""
    inches = figure.dpi_scale_trans
    for column in itertools.batched(panel["legend"], lines(panel, width) or 1, strict=False):
        names = []
        for line, entry in enumerate(column, start=1):
            baseline, name = top + 0.09 - TEXT_LINE * line, panel["marks"][entry]["label"]
            sample = _sample(marks[entry], left, baseline)
            sample.set_transform(inches)
            figure.add_artist(sample)
            look: Any = {"transform": inches, "family": [fonts.USUAL, *fonts.extra_families(name)]}
            names.append(figure.text(left + SAMPLE_WIDTH + GAP, baseline, name, **look))
        left = max(name.get_window_extent().x1 for name in names) / figure.dpi + BETWEEN


def _sample(mark: Any, left: float, bottom: float) -> Artist:
    if not isinstance(mark, Line2D):
        fill, edge, (width,) = mark.get_facecolor(), mark.get_edgecolor(), mark.get_linewidth()
        ((offset, dashes),) = mark.get_linestyle()
        look = {
            "fc": fill[0],
            "ec": edge[0],
            "lw": width,
            "ls": (offset, dashes) if dashes else "-",
        }
        return Rectangle((left, bottom), SAMPLE_WIDTH, SAMPLE_HEIGHT, **look)
    x = [left, left + SAMPLE_WIDTH / 2, left + SAMPLE_WIDTH]
    sample = Line2D(x, [bottom + SAMPLE_HEIGHT / 2] * 3, markevery=[1])
    sample.update_from(mark)
    sample.set_clip_on(False)
    return sample
