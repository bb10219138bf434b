"""A still's words and legends, against matplotlib's own way of drawing them."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from lib.charts import Band, Chart, Line, Panel, Points
from lib.display import still
from lib.display.canvas import Canvas


def ink(canvas_type, text, **look):
    """How much blue is missing from each pixel."""
    canvas = canvas_type(Figure(figsize=(5, 5), dpi=150))
    canvas.figure.text(0.5, 0.5, text, color="red", **look)
    canvas.draw()
    return 255.0 - np.asarray(canvas.buffer_rgba())[..., 2]


@pytest.mark.parametrize("text", ["jog by  ξ ≤ 1,000 ", "−0.5", "_ Ǻ'", "שלום עולם וי", "a\n\nb"])
@pytest.mark.parametrize("rotation", [0, 25, 90])
@pytest.mark.parametrize("ha", ["left", "right"])
def test_copied_words_put_the_same_ink_in_the_same_place(text, rotation, ha):
    ours, theirs = (ink(c, text, rotation=rotation, ha=ha) for c in (Canvas, FigureCanvasAgg))
    assert ours.sum() == pytest.approx(theirs.sum(), rel=0.02)
    for axis in (0, 1):
        # Where each tenth of the ink has been reached, to within the rounding of a word's place.
        tenths = np.arange(0.05, 1, 0.1)
        a, b = (
            np.searchsorted(image.sum(axis).cumsum() / image.sum(), tenths)
            for image in (ours, theirs)
        )
        assert np.median(np.abs(a - b)) <= 1.5


def test_a_legend_shows_each_mark_as_it_is_drawn_and_clear_of_the_next():
    marks = Line([0, 1], [0, 1], "WWWWWW"), Points([0], [1], "i"), Band([0, 1], [0, 0], [1, 1], "m")
    figure = still.draw(Chart(Panel(*marks), alt="Three marks.").describe())
    (line, points), (band,) = figure.axes[0].lines, figure.axes[0].collections
    first, second, third = figure.artists
    assert (first.get_color(), second.get_marker()) == (line.get_color(), points.get_marker())
    assert third.get_facecolor() == tuple(band.get_facecolor()[0])
    names = figure.texts[:3]
    assert [name.get_text() for name in names] == ["WWWWWW", "i", "m"]
    parts = [part for pair in zip(figure.artists, names, strict=True) for part in pair]
    edges = [x for part in parts for x in part.get_window_extent().intervalx]
    assert edges == sorted(edges)
