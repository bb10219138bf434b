"""A canvas that shapes each word once, and then copies it.

Lettering is half the work of a still, and a move of a control leaves most words as they were.
"""

# matplotlib's Agg backend has no type annotations.
# mypy: allow-untyped-calls

import functools
import math
import unicodedata
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray


class Stamp(NamedTuple):
    """A word on a clear ground, which starts `margin` pixels in from the left and the bottom."""

    pixels: NDArray[np.uint8]
    margin: int


class Extent(NamedTuple):
    """In pixels. The `advance` is the way to the start of the next word."""

    width: float
    ascent: float
    descent: float
    advance: float


@functools.lru_cache(maxsize=4096)
def _extent(word: str, font: FontProperties, dpi: float) -> Extent:
    measure = functools.partial(
        RendererAgg(1, 1, dpi).get_text_width_height_descent, prop=font, ismath=False
    )
    width, height, descent = measure(word)
    # Only ink can be measured, so the word and its space are put between two bars.
    return Extent(width, height - descent, descent, measure(f"|{word} |")[0] - measure("||")[0])


@functools.lru_cache(maxsize=2048)
def _stamp(word: str, font: FontProperties, colour: Any, dpi: float) -> Stamp:
    extent = _extent(word, font, dpi)
    margin = math.ceil(max(extent.descent, 0) + font.get_size_in_points() * dpi / 72 / 4)
    width, height = (math.ceil(side) + 2 * margin for side in (extent.advance, extent.ascent))
    paper = RendererAgg(width, max(height, 2 * margin), dpi)
    pen = paper.new_gc()
    pen.set_foreground(colour)
    paper.draw_text(pen, margin, paper.height - margin, word, font, 0)
    return Stamp(np.array(paper.buffer_rgba())[::-1].copy(), margin)


def _words(line: str) -> list[str]:
    """A line with any script that runs from right to left must be shaped whole."""
    leftward = {"R", "AL"}.intersection(map(unicodedata.bidirectional, line))
    return [line] if leftward else line.split(" ")


class _Renderer(RendererAgg):
    """A font is copied before it is a key, since a text can change its own."""

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        font = prop.copy()
        extents = [_extent(word, font, self.dpi) for word in _words(s)]
        widths, ascents, descents, advances = zip(*extents, strict=True)
        return sum(advances[:-1]) + widths[-1], max(ascents) + max(descents), max(descents)

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, *rest: Any, **named: Any
    ) -> None:
        if angle not in (0, 90) or named.get("ismath"):
            super().draw_text(gc, x, y, s, prop, angle, *rest, **named)
            return
        # Text is placed from the top of the canvas, and images from the bottom.
        font, y = prop.copy(), self.height - y
        for word in _words(s):
            pixels, margin = _stamp(word, font, gc.get_rgb(), self.dpi)
            advance = _extent(word, font, self.dpi).advance
            if angle:
                left = round(x) + margin - len(pixels)
                self.draw_image(gc, left, round(y) - margin, np.rot90(pixels, -1))
                y += advance
            else:
                self.draw_image(gc, round(x) - margin, round(y) - margin, pixels)
                x += advance


class Canvas(FigureCanvasAgg):
    _kept: _Renderer | None = None

    def get_renderer(self) -> RendererAgg:
        shape = (*self.get_width_height(physical=True), self.figure.dpi)
        if not self._kept or shape != (self._kept.width, self._kept.height, self._kept.dpi):
            self._kept = _Renderer(*shape)
        return self._kept
